//! A throwaway Redis server of a test's own.

use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::eventually;
use super::postgres::free_port;

pub struct Redis {
    child: Option<Child>,
    folder: TempDir,
    port: u16,
    appendfsync: &'static str,
    is_clustered: bool,
}

impl Redis {
    pub fn durable() -> Self {
        Self::syncing("always")
    }

    pub fn syncing(appendfsync: &'static str) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let mut redis = Self { child: None, folder, port: free_port(), appendfsync, is_clustered: false };
        redis.resume();
        redis
    }

    /// In cluster mode, as some hosts run even a single node.
    pub fn clustered() -> Self {
        let mut redis = Self::durable();
        redis.kill();
        redis.is_clustered = true;
        redis.resume();
        redis.ask(&["CLUSTER", "ADDSLOTSRANGE", "0", "16383"]);
        eventually("the cluster to form", || {
            redis.ask(&["CLUSTER", "INFO"]).contains("cluster_state:ok").then_some(())
        });
        redis
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    /// Starts it, and waits until it has read its data back.
    pub fn resume(&mut self) {
        let mut command = Command::new("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &self.port.to_string(), "--save", ""]);
        command.args(["--appendonly", "yes", "--appendfsync", self.appendfsync]);
        if self.is_clustered {
            command.args(["--cluster-enabled", "yes", "--cluster-port", &free_port().to_string()]);
        }
        command.current_dir(self.folder.path()).stdin(Stdio::null()).stdout(Stdio::null());
        self.child = Some(command.spawn().expect("redis-server is needed"));
        eventually("Redis to start", || (self.ask(&["PING"]) == "PONG").then_some(()));
    }

    /// Sends SIGKILL.
    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = child.kill();
            let _ = child.wait();
        }
    }

    pub fn ask(&self, words: &[&str]) -> String {
        let mut command = Command::new("redis-cli");
        let output = command.args(["-h", "127.0.0.1", "-p", &self.port.to_string()]).args(words).output();
        String::from_utf8_lossy(&output.expect("redis-cli is needed").stdout).trim().to_owned()
    }

    /// How many signups it holds.
    pub fn backlog(&self) -> usize {
        let length = |stream| self.ask(&["XLEN", stream]).parse::<usize>().expect("a length");
        self.ask(&["KEYS", "seatline:*:signups"]).lines().map(length).sum()
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.kill();
    }
}
