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
    rule: Option<Rule>,
    open: usize,
    most_open: usize,
    commands: Vec<String>,
}

type Rule = Box<dyn FnMut(&Turn<'_>) -> Option<Answer> + Send>;

/// What the server is about to answer.
pub struct Turn<'a> {
    /// The first four letters of a command, or `OPEN` for the greeting, or `.` for the end of a message.
    pub command: &'a str,
    pub to: &'a str,
    /// Connections that are open, with this one.
    pub open: usize,
}

/// What to say, and how long to wait first.
pub struct Answer(pub &'static str, pub Duration);

impl Answer {
    pub fn now(words: &'static str) -> Self {
        Self(words, Duration::ZERO)
    }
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
            while let Ok((mut stream, _)) = listener.accept().await {
                let mut state = script.state();
                (state.connections, state.open) = (state.connections + 1, state.open + 1);
                state.most_open = state.most_open.max(state.open);
                let script = script.clone();
                tokio::spawn(async move {
                    drop(converse(&mut stream, &script).await);
                    script.state().open -= 1;
                });
            }
        }));
    }

    /// How many have ever been opened.
    pub fn connections(&self) -> usize {
        self.script.state().connections
    }

    pub fn most_open_at_once(&self) -> usize {
        self.script.state().most_open
    }

    /// Every command that it has been sent.
    pub fn commands(&self) -> Vec<String> {
        self.script.state().commands.clone()
    }

    /// Where the rule gives an answer, that is said in place of the usual one.
    pub fn follow(&self, rule: impl FnMut(&Turn<'_>) -> Option<Answer> + Send + 'static) {
        self.script.state().rule = Some(Box::new(rule));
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

async fn converse(stream: &mut TcpStream, script: &Script) -> std::io::Result<()> {
    let (reader, mut writer) = stream.split();
    let mut lines = BufReader::new(reader).lines();
    let mut answer = script.state().greeting.clone().unwrap_or_else(|| "220 ready".into());
    let (mut command, mut from, mut to, mut data) = ("OPEN".to_owned(), String::new(), String::new(), String::new());
    loop {
        let delay = {
            let mut state = script.state();
            let turn = Turn { command: &command, to: &to, open: state.open };
            let ruled = state.rule.as_mut().and_then(|rule| rule(&turn));
            answer = ruled.as_ref().map_or(answer, |ruled| ruled.0.into());
            if command == "." {
                answer = state.verdicts.pop_front().unwrap_or(answer);
                let (from, to, data) = (from.clone(), to.clone(), std::mem::take(&mut data));
                state.attempts.push(Attempt {
                    from,
                    to,
                    data,
                    is_accepted: answer.starts_with('2'),
                    at: Instant::now(),
                });
            }
            ruled.map_or(state.delay, |ruled| ruled.1)
        };
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        writer.write_all(format!("{answer}\r\n").as_bytes()).await?;
        if answer.starts_with("421") {
            return Ok(());
        }
        if answer.starts_with("354") {
            loop {
                let Some(line) = lines.next_line().await? else { return Ok(()) };
                if line == "." {
                    break;
                }
                data.extend([line.strip_prefix('.').unwrap_or(&line), "\r\n"]);
            }
            (command, answer) = (".".into(), "250 ok".into());
            continue;
        }
        let Some(line) = lines.next_line().await? else { return Ok(()) };
        script.state().commands.push(line.clone());
        let mailbox = || line.split(['<', '>']).nth(1).unwrap_or_default().to_owned();
        (command, answer) = (line.get(..4).unwrap_or_default().into(), "250 ok".into());
        match command.as_str() {
            "EHLO" => answer = "250-hello\r\n250 8BITMIME".into(),
            "MAIL" => from = mailbox(),
            "RCPT" => to = mailbox(),
            "DATA" => answer = "354 go on".into(),
            "QUIT" => return writer.write_all(b"221 bye\r\n").await,
            _ => {}
        }
    }
}
