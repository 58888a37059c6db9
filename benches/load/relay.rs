//! An SMTP server that takes every message at once, and notes when.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// Addresses that begin with this have their arrival timed. The others are only counted.
pub const TIMED: &str = "timed";

#[derive(Default)]
struct Taken {
    others: AtomicUsize,
    timed: Mutex<HashMap<String, Instant>>,
}

pub struct Relay {
    pub url: String,
    taken: Arc<Taken>,
}

impl Relay {
    pub fn start() -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let relay = Self { url: format!("smtp://{}", listener.local_addr()?), taken: Arc::default() };
        let taken = relay.taken.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let taken = taken.clone();
                std::thread::spawn(move || converse(&stream, &taken));
            }
        });
        Ok(relay)
    }

    pub fn others(&self) -> usize {
        self.taken.others.load(Ordering::Relaxed)
    }

    pub fn arrival(&self, address: &str) -> Option<Instant> {
        self.taken.timed.lock().expect("no holder panics").get(address).copied()
    }
}

fn converse(mut stream: &TcpStream, taken: &Taken) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.write_all(b"220 relay\r\n")?;
    let (mut reader, mut line, mut to, mut is_in_message) =
        (BufReader::new(stream), String::new(), String::new(), false);
    while reader.read_line(&mut line)? > 0 {
        let answer = match (is_in_message, line.trim_end()) {
            (true, ".") => {
                is_in_message = false;
                if to.starts_with(TIMED) {
                    taken.timed.lock().expect("no holder panics").insert(to.clone(), Instant::now());
                } else {
                    taken.others.fetch_add(1, Ordering::Relaxed);
                }
                "250 taken\r\n"
            }
            (true, _) => "",
            (false, "DATA") => {
                is_in_message = true;
                "354 go on\r\n"
            }
            (false, "QUIT") => "221 bye\r\n",
            (false, command) => {
                if let Some(address) = command.strip_prefix("RCPT TO:<") {
                    to = address.trim_end_matches('>').into();
                }
                "250 ok\r\n"
            }
        };
        stream.write_all(answer.as_bytes())?;
        line.clear();
    }
    Ok(())
}
