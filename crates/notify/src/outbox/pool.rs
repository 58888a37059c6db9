//! The count of connections to the mail server. One counts from before it is opened until after it is closed.

use std::time::Duration;

use tokio::time::Instant;

use crate::smtp::Connection;

const LONGEST_IDLE: Duration = Duration::from_secs(10);
/// How long to make do with fewer connections, after the server has turned one away.
const MAKING_DO: Duration = Duration::from_secs(10);
/// From this many connections on, one is kept for people who wait at a screen.
const ENOUGH_TO_KEEP_ONE: usize = 4;

pub(super) struct Pool {
    most: usize,
    /// What the server seems to allow, and until when that is believed.
    allowed: Option<(usize, Instant)>,
    /// The longest idle first.
    idle: Vec<(Connection, Instant)>,
    opening: usize,
    sending: usize,
    closing: usize,
}

impl Pool {
    pub fn new(most: usize) -> Self {
        Self { most, allowed: None, idle: Vec::new(), opening: 0, sending: 0, closing: 0 }
    }

    fn limit(&self, is_for_screen: bool) -> usize {
        let most = self.allowed.filter(|(_, until)| Instant::now() < *until).map_or(self.most, |(allowed, _)| allowed);
        most - usize::from(most >= ENOUGH_TO_KEEP_ONE && !is_for_screen)
    }

    fn open(&self) -> usize {
        self.idle.len() + self.sending
    }

    pub fn is_sending(&self) -> bool {
        self.sending > 0
    }

    /// The caller must then call [`put_back`](Self::put_back) or [`spent`](Self::spent).
    pub fn take(&mut self, is_for_screen: bool) -> Option<Connection> {
        if self.sending >= self.limit(is_for_screen) {
            return None;
        }
        let (connection, _) = self.idle.pop()?;
        self.sending += 1;
        Some(connection)
    }

    pub fn put_back(&mut self, connection: Connection) {
        self.sending -= 1;
        self.idle.push((connection, Instant::now()));
    }

    /// The caller must close it, and then call [`closed`](Self::closed).
    pub fn spent(&mut self) {
        self.sending -= 1;
        self.closing += 1;
    }

    /// One that has been idle too long, or any idle one if `at_once`. The caller must close it, as for `spent`.
    pub fn retire(&mut self, at_once: bool) -> Option<Connection> {
        self.idle.first().filter(|(_, since)| at_once || since.elapsed() > LONGEST_IDLE)?;
        self.closing += 1;
        Some(self.idle.remove(0).0)
    }

    pub fn closed(&mut self) {
        self.closing -= 1;
    }

    /// Whether the caller is to open another. Their number doubles at most, so a server that is down gets one try.
    pub fn begin_opening(&mut self, mails_waiting: usize, is_for_screen: bool) -> bool {
        let has_room = self.open() + self.opening + self.closing < self.limit(is_for_screen);
        let may_open = has_room && self.opening < mails_waiting.min(self.open().max(1));
        self.opening += usize::from(may_open);
        may_open
    }

    pub fn opened(&mut self, connection: Connection) {
        self.opening -= 1;
        self.idle.push((connection, Instant::now()));
    }

    /// Whether that means an outage. While other connections work, it means only that the server allows no more.
    pub fn failed_to_open(&mut self) -> bool {
        self.opening -= 1;
        let others = self.open() + self.opening + self.closing;
        self.allowed = (others > 0).then(|| (others, Instant::now() + MAKING_DO));
        others == 0
    }
}
