//! Rehearsals: an open-loop load generator, the scenarios that it plays, and an audit of what the server then holds.
//!
//! It is an outside HTTP client and shares no code with the server, so a fault there cannot hide itself here.
//! Everything runs on one thread, inside [`tokio::task::LocalSet`], which leaves the other cores to the server.

mod api;
mod curve;
pub mod enrollment;
mod generator;
mod http;
pub mod launch;
mod mail_sink;
mod process;
mod provider;
mod report;
mod tally;

use std::rc::Rc;

pub use api::Api;
pub use curve::Curve;
pub use generator::Pacing;
pub use http::Origin;
pub use mail_sink::MailSink;
pub use process::Process;
pub use provider::Provider;
pub use report::{Check, Report};
pub use tally::{Figures, Moment};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Unusable(String),
    #[error("{what} was answered {status}: {detail}")]
    Refused { what: String, status: u16, detail: String },
    #[error("{what} did not reach the server")]
    Unreachable { what: String, source: std::io::Error },
    #[error("{what} got an answer that could not be read")]
    Unreadable { what: String, source: serde_json::Error },
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The server under load, and what else of it can be seen.
#[derive(Clone)]
pub struct Stage {
    pub api: Api,
    /// The provider that it trusts. Without one, students are signed in by API key.
    pub provider: Option<Rc<Provider>>,
    /// Where its mail goes. Without one, addresses are such that the server sends them nothing.
    pub mail: Option<MailSink>,
    /// Its processes, if they are on this machine.
    pub processes: Vec<Process>,
    pub progress: Rc<dyn Fn(Progress<'_>)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// Work before or after the load, and how much of it is done.
    Step(&'a str, usize),
    /// The latest stretch of the load, and the seconds that all of it takes.
    Load(&'a Moment, f64),
}

impl Stage {
    fn address(&self, name: impl std::fmt::Display) -> String {
        format!("{name}@rehearsal.{}", if self.mail.is_some() { "test" } else { "invalid" })
    }

    fn step(&self, name: &str, done: usize) {
        (self.progress)(Progress::Step(name, done));
    }
}
