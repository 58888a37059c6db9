//! A live page's stream of events.

use std::time::Duration;

use super::client::RUNTIME;
use super::{Reply, TIMEOUT};

pub struct Stream {
    pub response: reqwest::Response,
    unread: Vec<u8>,
}

impl Stream {
    pub(super) fn new(response: reqwest::Response) -> Self {
        Self { response, unread: Vec::new() }
    }

    /// The next event's name and data. `None` if the stream ends, or is silent for that long.
    fn next_within(&mut self, timeout: Duration) -> Option<(String, String)> {
        loop {
            if let Some(end) = self.unread.windows(2).position(|bytes| bytes == b"\n\n") {
                let event = String::from_utf8(self.unread.drain(..end + 2).collect()).expect("UTF-8");
                let field = |name| event.lines().find_map(|line| line.strip_prefix(name)).expect("a field").to_owned();
                return Some((field("event: "), field("data: ")));
            }
            let chunk = RUNTIME.block_on(async { tokio::time::timeout(timeout, self.response.chunk()).await });
            self.unread.extend(chunk.ok()?.expect("a stream that ends cleanly")?);
        }
    }

    /// The next event but for heartbeats.
    fn news(&mut self) -> Option<(String, String)> {
        std::iter::from_fn(|| self.next_within(TIMEOUT)).take(3).find(|(name, _)| name != "beat")
    }

    #[track_caller]
    pub fn page(&mut self) -> Reply {
        let (name, data) = self.news().expect("another event");
        assert_eq!(name, "page");
        let body = serde_json::from_str(&data).expect("a JSON string");
        Reply { request: "a stream".into(), status: 200, headers: self.response.headers().clone(), body }
    }

    /// Skips pages until one says this, and gives how many it skipped.
    #[track_caller]
    pub fn comes_to_say(&mut self, words: &str) -> usize {
        std::iter::repeat_with(|| self.page()).take_while(|page| !page.words().contains(words)).count()
    }

    #[track_caller]
    pub fn is_silent_for(&mut self, duration: Duration) {
        assert_eq!(self.next_within(duration).filter(|(name, _)| name != "beat"), None);
    }

    /// The names of its remaining events.
    pub fn rest(mut self) -> Vec<String> {
        std::iter::from_fn(|| self.news()).map(|(name, _)| name).collect()
    }
}
