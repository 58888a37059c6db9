//! What serves a test's site.

use std::net::SocketAddr;
use std::ops::{Deref, DerefMut};

use seatline::InProcess;

use super::{Client, Server};

pub enum Node {
    /// `None` once it has stopped.
    InProcess(Option<InProcess>),
    Process(Server),
}

impl Node {
    pub fn address(&self) -> SocketAddr {
        match self {
            Self::InProcess(server) => server.as_ref().expect("a server that is running").address,
            Self::Process(server) => server.address(),
        }
    }

    pub fn client(&self) -> Client {
        Client::new(self.address())
    }

    pub fn stop(&mut self) {
        match self {
            Self::InProcess(server) => server.take().map_or(Ok(()), InProcess::stop).expect("a clean stop"),
            Self::Process(server) => server.stop(),
        }
    }
}

const NO_PROCESS: &str = "only a site from `Site::spawn` has a process, with its signals and its output";

impl Deref for Node {
    type Target = Server;

    fn deref(&self) -> &Server {
        let Self::Process(server) = self else { panic!("{NO_PROCESS}") };
        server
    }
}

impl DerefMut for Node {
    fn deref_mut(&mut self) -> &mut Server {
        let Self::Process(server) = self else { panic!("{NO_PROCESS}") };
        server
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        if let Self::InProcess(server) = self {
            drop(server.take().map(InProcess::stop));
        }
    }
}
