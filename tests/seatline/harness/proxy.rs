//! A stretch of network between a node and a test's PostgreSQL, which fails at the moment that the test chooses.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{JoinHandle, JoinSet};

use super::Postgres;
use super::client::RUNTIME;

/// What happens to the next batch that a list's writer sends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// It commits, and the connection breaks before the node hears so.
    LoseReply,
    /// It commits and the node hears so, but nothing more gets through until the proxy is mended.
    CutAfterReply,
    /// The node falls silent part way through sending a statement, with the list locked.
    StallInStatement,
}

#[derive(Default)]
struct State {
    fault: Option<Fault>,
    is_cut: bool,
    delay: Duration,
}

#[derive(Clone, Default)]
struct Line(Arc<Mutex<State>>);

impl Line {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("an unpoisoned lock")
    }
}

pub struct Proxy {
    port: u16,
    line: Line,
    listening: JoinHandle<()>,
}

impl Proxy {
    pub fn to(postgres: &Postgres) -> Self {
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).expect("a free port");
        let (port, upstream) = (listener.local_addr().expect("a bound socket").port(), postgres.port);
        let line = Line::default();
        let shared = line.clone();
        let listening = RUNTIME.spawn(async move {
            let mut relays = JoinSet::new();
            while let Ok((node, _)) = listener.accept().await {
                relays.spawn(relay(node, upstream, shared.clone()));
            }
        });
        Self { port, line, listening }
    }

    pub fn url(&self) -> String {
        format!("postgres://seatline@127.0.0.1:{}/postgres", self.port)
    }

    pub fn arm(&self, fault: Fault) {
        self.line.state().fault = Some(fault);
    }

    pub fn has_struck(&self) -> bool {
        self.line.state().fault.is_none()
    }

    /// Holds back each of the database's answers.
    pub fn delay(&self, delay: Duration) {
        self.line.state().delay = delay;
    }

    pub fn mend(&self) {
        *self.line.state() = State::default();
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.listening.abort();
    }
}

async fn relay(mut node: TcpStream, upstream: u16, line: Line) -> io::Result<()> {
    let mut database = TcpStream::connect(("127.0.0.1", upstream)).await?;
    node.set_nodelay(true).and(database.set_nodelay(true))?;
    let (mut question, mut answer) = (vec![0; 65_536], vec![0; 65_536]);
    let (mut fault, mut is_committing) = (None, false);
    loop {
        tokio::select! {
            length = node.read(&mut question) => {
                let question = &question[..length?];
                if question.is_empty() || line.state().is_cut {
                    return Ok(());
                }
                let says = |words: &[u8]| question.windows(words.len()).any(|window| window == words);
                if says(b"UPDATE lists SET version") {
                    fault = line.state().fault.take();
                }
                if fault == Some(Fault::StallInStatement) {
                    database.write_all(&question[..question.len() - 50]).await?;
                    // The database is never told that the node has gone.
                    return tokio::io::copy(&mut database, &mut tokio::io::sink()).await.map(drop);
                }
                is_committing = says(b"COMMIT\0");
                database.write_all(question).await?;
            }
            length = database.read(&mut answer) => {
                let answer = &answer[..length?];
                match fault.filter(|_| is_committing) {
                    _ if answer.is_empty() => return Ok(()),
                    Some(Fault::LoseReply) => return Ok(()),
                    Some(Fault::CutAfterReply) => (line.state().is_cut, fault) = (true, None),
                    _ => {}
                }
                let delay = line.state().delay;
                if !delay.is_zero() {
                    tokio::time::sleep(delay).await;
                }
                node.write_all(answer).await?;
            }
        }
    }
}
