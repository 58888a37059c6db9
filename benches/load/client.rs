//! A minimal HTTP/1.1 client. The generator shares its cores with the server, so it has to be cheap.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::{JoinSet, LocalSet};

pub const CONNECTIONS: usize = 256;

pub struct Call {
    text: String,
    expected_status: u16,
}

impl Call {
    /// `headers` are whole lines, each ending in CRLF.
    pub fn new(method_and_path: &str, headers: &str, body: &str, expected_status: u16) -> Self {
        let length = body.len();
        let text = format!(
            "{method_and_path} HTTP/1.1\r\nhost: bench\r\ncontent-type: application/json\r\n{headers}content-length: {length}\r\n\r\n{body}"
        );
        Self { text, expected_status }
    }
}

pub struct Connection {
    stream: TcpStream,
    buffer: Vec<u8>,
}

impl Connection {
    pub async fn open(address: &str) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, buffer: Vec::with_capacity(4_096) })
    }

    /// The answer's body. Any status but the expected one is an error, so a refusal is never counted as work.
    pub async fn send(&mut self, call: &Call) -> Result<&str> {
        self.stream.write_all(call.text.as_bytes()).await?;
        self.buffer.clear();
        let body_start = loop {
            self.read_more().await?;
            if let Some(end) = self.buffer.windows(4).position(|bytes| bytes == b"\r\n\r\n") {
                break end + 4;
            }
        };
        let head = str::from_utf8(&self.buffer[..body_start])?;
        let status: u16 = head.get(9..12).context("no status")?.parse()?;
        let length: usize = between(head, "content-length: ", '\r')?.parse()?;
        while self.buffer.len() < body_start + length {
            self.read_more().await?;
        }
        let body = str::from_utf8(&self.buffer[body_start..])?;
        ensure!(status == call.expected_status, "expected {} but got {status}: {body}", call.expected_status);
        Ok(body)
    }

    async fn read_more(&mut self) -> Result<()> {
        ensure!(self.stream.read_buf(&mut self.buffer).await? > 0, "the server closed the connection");
        Ok(())
    }
}

pub fn between<'a>(text: &'a str, before: &str, after: char) -> Result<&'a str> {
    let (_, rest) = text.split_once(before).with_context(|| format!("no `{before}` in {text}"))?;
    Ok(rest.split(after).next().unwrap_or(rest))
}

/// Does `count` tasks, each connection taking the next as soon as it has finished one. Connections are spread evenly
/// over the addresses. Returns tasks per second, and what each gave, in no particular order.
pub async fn drive<T: 'static>(
    addresses: &[&str],
    count: usize,
    task: impl AsyncFn(&mut Connection, usize) -> Result<T> + 'static,
) -> Result<(f64, Vec<T>)> {
    drive_over(CONNECTIONS, addresses, count, task).await
}

pub async fn drive_over<T: 'static>(
    connections: usize,
    addresses: &[&str],
    count: usize,
    task: impl AsyncFn(&mut Connection, usize) -> Result<T> + 'static,
) -> Result<(f64, Vec<T>)> {
    let shared = Rc::new((task, Cell::new(0), RefCell::new(Vec::with_capacity(count))));
    let (local, mut workers) = (LocalSet::new(), JoinSet::new());
    for address in addresses.iter().cycle().take(connections) {
        let (mut connection, shared) = (Connection::open(address).await?, shared.clone());
        let work = async move {
            let (task, next, results) = &*shared;
            while next.get() < count {
                let result = task(&mut connection, next.replace(next.get() + 1)).await?;
                results.borrow_mut().push(result);
            }
            anyhow::Ok(())
        };
        workers.spawn_local_on(work, &local);
    }
    let started = Instant::now();
    local.run_until(workers.join_all()).await.into_iter().collect::<Result<()>>()?;
    Ok((count as f64 / started.elapsed().as_secs_f64(), shared.2.take()))
}
