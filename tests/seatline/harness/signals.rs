//! Signals, for processes that a test started.

use std::process::Command;

/// The standard library sends no signal but SIGKILL, and every shell has `kill` built in.
pub(super) fn signal(name: &str, processes: &[u32]) -> bool {
    let ids: Vec<_> = processes.iter().map(u32::to_string).collect();
    let sent = Command::new("sh").arg("-c").arg(format!("kill -{name} {}", ids.join(" "))).output();
    sent.expect("a shell").status.success()
}

/// Processes under SIGSTOP, which carry on when this is dropped.
#[must_use]
pub struct Frozen(Vec<u32>);

impl Frozen {
    pub(super) fn new(processes: Vec<u32>) -> Self {
        signal("STOP", &processes);
        Self(processes)
    }
}

impl Drop for Frozen {
    fn drop(&mut self) {
        signal("CONT", &self.0);
    }
}
