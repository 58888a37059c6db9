//! An SMTP server on loopback that accepts everything, and notes when.

use std::cell::RefCell;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Instant;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

const MOST_BYTES: u64 = 1 << 20;

pub(crate) struct Accepted {
    /// The part of the recipient's address before the `@`.
    pub mailbox: String,
    pub text: String,
    pub at: Instant,
}

#[derive(Clone)]
pub struct MailSink {
    address: SocketAddr,
    accepted: Rc<RefCell<Vec<Accepted>>>,
}

impl MailSink {
    pub async fn start() -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let sink = Self { address: listener.local_addr()?, accepted: Rc::default() };
        let own = sink.clone();
        tokio::task::spawn_local(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::task::spawn_local(own.clone().converse(stream));
            }
        });
        Ok(sink)
    }

    pub fn url(&self) -> String {
        format!("smtp://{}", self.address)
    }

    /// What has arrived since the last time.
    pub(crate) fn take(&self) -> Vec<Accepted> {
        self.accepted.take()
    }

    async fn converse(self, stream: TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let (mut stream, mut line, mut mailbox) = (BufReader::new(stream), String::new(), String::new());
        stream.write_all(b"220 rehearsal\r\n").await?;
        while (&mut stream).take(MOST_BYTES).read_line(&mut line).await? > 0 {
            match line.get(..4).unwrap_or_default().to_ascii_uppercase().as_str() {
                "QUIT" => return stream.write_all(b"221 bye\r\n").await,
                "RCPT" => mailbox = line.split(['<', '@']).nth(1).unwrap_or_default().to_owned(),
                "DATA" => {
                    stream.write_all(b"354 go on\r\n").await?;
                    let (mut bytes, mut rest) = (Vec::new(), (&mut stream).take(MOST_BYTES));
                    while !bytes.ends_with(b"\r\n.\r\n") {
                        if rest.read_buf(&mut bytes).await? == 0 {
                            return Ok(());
                        }
                    }
                    let (mailbox, text) = (std::mem::take(&mut mailbox), String::from_utf8_lossy(&bytes).into_owned());
                    self.accepted.borrow_mut().push(Accepted { mailbox, text, at: Instant::now() });
                }
                _ => {}
            }
            line.clear();
            stream.write_all(b"250 ok\r\n").await?;
        }
        Ok(())
    }
}
