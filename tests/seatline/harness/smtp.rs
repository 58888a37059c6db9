//! A mail server on loopback that answers as a test tells it to.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio::task::JoinHandle;

use super::client::RUNTIME;
use super::eventually;

pub struct MailServer {
    address: SocketAddr,
    /// Bound but not listening, which keeps the port while connections to it are refused.
    closed: Option<TcpSocket>,
    listening: Option<JoinHandle<()>>,
    script: Script,
}

#[derive(Clone, Default)]
struct Script(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    greeting: Option<String>,
    verdicts: VecDeque<String>,
    attempts: Vec<Attempt>,
    connections: usize,
    delay: Duration,
}

impl Script {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("an unpoisoned lock")
    }
}

/// A message that was handed over, whether or not it was taken.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub from: String,
    pub to: String,
    pub data: String,
    pub is_accepted: bool,
    pub at: Instant,
}

impl Attempt {
    pub fn header(&self, name: &str) -> String {
        let head = self.data.split("\r\n\r\n").next().unwrap_or_default().replace("\r\n\t", " ").replace("\r\n ", " ");
        let mut fields = head.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(field, _)| field.eq_ignore_ascii_case(name)).map_or("", |(_, value)| value.trim()).to_owned()
    }

    /// Looks past the line breaks that quoted-printable adds.
    pub fn contains(&self, text: &str) -> bool {
        self.data.replace("=\r\n", "").contains(text)
    }
}

impl MailServer {
    pub fn down() -> Self {
        let socket = TcpSocket::new_v4().expect("a socket");
        socket.bind(([127, 0, 0, 1], 0).into()).expect("a free port");
        let address = socket.local_addr().expect("a bound socket");
        Self { address, closed: Some(socket), listening: None, script: Script::default() }
    }

    pub fn start() -> Self {
        let mut server = Self::down();
        server.come_up();
        server
    }

    pub fn come_up(&mut self) {
        let _runtime = RUNTIME.enter();
        let listener = self.closed.take().expect("a server that is down").listen(64).expect("a listener");
        let script = self.script.clone();
        self.listening = Some(tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                script.state().connections += 1;
                tokio::spawn(converse(stream, script.clone()));
            }
        }));
    }

    /// How many have ever been opened.
    pub fn connections(&self) -> usize {
        self.script.state().connections
    }

    pub fn url(&self) -> String {
        format!("smtp://{}", self.address)
    }

    pub fn greet_with(&self, greeting: &str) {
        self.script.state().greeting = Some(greeting.to_owned());
    }

    /// Waits this long before each of its answers.
    pub fn dawdle(&self, delay: Duration) {
        self.script.state().delay = delay;
    }

    /// Queues the answer to one message. With none queued, messages are accepted.
    pub fn answer_next(&self, verdict: &str) {
        self.script.state().verdicts.push_back(verdict.to_owned());
    }

    pub fn attempts(&self) -> Vec<Attempt> {
        self.script.state().attempts.clone()
    }

    /// Waits until at least this many messages have been accepted, and gives them all.
    #[track_caller]
    pub fn accepted(&self, count: usize) -> Vec<Attempt> {
        eventually(&format!("{count} messages to arrive"), || {
            let accepted: Vec<_> = self.attempts().into_iter().filter(|attempt| attempt.is_accepted).collect();
            (accepted.len() >= count).then_some(accepted)
        })
    }
}

impl Drop for MailServer {
    fn drop(&mut self) {
        self.listening.iter().for_each(JoinHandle::abort);
    }
}

async fn converse(stream: TcpStream, script: Script) -> std::io::Result<()> {
    let (reader, mut writer) = stream.into_split();
    let mut lines = BufReader::new(reader).lines();
    let mut answer = script.state().greeting.clone().unwrap_or_else(|| "220 ready".into());
    let (mut from, mut to) = (String::new(), String::new());
    loop {
        let delay = script.state().delay;
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        writer.write_all(format!("{answer}\r\n").as_bytes()).await?;
        let Some(line) = lines.next_line().await? else { return Ok(()) };
        let mailbox = || line.split(['<', '>']).nth(1).unwrap_or_default().to_owned();
        answer = "250 ok".into();
        match line.get(..4).unwrap_or_default() {
            "EHLO" => answer = "250-hello\r\n250 8BITMIME".into(),
            "MAIL" => from = mailbox(),
            "RCPT" => to = mailbox(),
            "QUIT" => return writer.write_all(b"221 bye\r\n").await,
            "DATA" => {
                writer.write_all(b"354 go on\r\n").await?;
                let mut data = String::new();
                while let Some(line) = lines.next_line().await?.filter(|line| line != ".") {
                    data.extend([line.strip_prefix('.').unwrap_or(&line), "\r\n"]);
                }
                let mut state = script.state();
                answer = state.verdicts.pop_front().unwrap_or(answer);
                let (from, to, is_accepted) = (from.clone(), to.clone(), answer.starts_with('2'));
                state.attempts.push(Attempt { from, to, data, is_accepted, at: Instant::now() });
            }
            _ => {}
        }
    }
}
