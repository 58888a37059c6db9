//! Mail, as the outbox shows it.

use std::ops::Deref;

use serde_json::Value;
use url::{Position, Url};

use super::{Client, Fields};

#[derive(Debug)]
pub struct Mail(Value);

impl Mail {
    pub(super) fn all(staff: &Client, query: &str) -> Vec<Self> {
        staff.all(&format!("/api/v1/outbox?{query}")).into_iter().rev().map(Self).collect()
    }

    pub fn urls(&self) -> impl Iterator<Item = &str> {
        self.text("text").lines().filter(|line| line.starts_with("http"))
    }

    /// The path of the link whose first segment is this, such as `confirm`.
    #[track_caller]
    pub fn link(&self, segment: &str) -> String {
        let path = self.urls().map(path_of).find(|path| path.starts_with(&format!("/{segment}/")));
        let Some(path) = path else { panic!("no {segment} link in {}", self.text("text")) };
        path
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.text("text").contains(words), "expected {words:?} in {}", self.text("text"));
        self
    }
}

impl Deref for Mail {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

/// A link's path and query, which stay good when a restart changes the port.
pub fn path_of(url: &str) -> String {
    Url::parse(url).expect("a link")[Position::BeforePath..].to_owned()
}
