//! What befalls a PostgreSQL server: crashing, freezing, failing over and going back in time.

use std::fs;

use super::signals::Frozen;
use super::{Postgres, eventually};

impl Postgres {
    /// The rows, one to a line, with `|` between columns.
    #[track_caller]
    pub fn sql(&self, statement: &str) -> String {
        self.tool("psql", &["--no-psqlrc", "--quiet", "--tuples-only", "--no-align", "--command", statement])
    }

    #[track_caller]
    pub fn count(&self, rows: &str) -> usize {
        self.sql(&format!("SELECT count(*) FROM {rows}")).parse().expect("a count")
    }

    /// Stops it with no checkpoint and no goodbye.
    pub fn crash(&self) {
        self.tool("pg_ctl", &["stop", "--wait", "--mode=immediate"]);
    }

    pub fn resume_if_stopped(&self) {
        if !self.command("pg_ctl", &["status"]).output().is_ok_and(|output| output.status.success()) {
            self.resume();
        }
    }

    /// The postmaster's.
    fn process_id(&self) -> u32 {
        let pid_file = fs::read_to_string(self.data_folder().join("postmaster.pid")).expect("a running server");
        pid_file.lines().next().and_then(|line| line.parse().ok()).expect("its process id")
    }

    /// The postmaster goes first, so that it starts no process that would be missed.
    pub fn freeze(&self) -> [Frozen; 2] {
        let postmaster = self.process_id();
        let parent = Frozen::new(vec![postmaster]);
        [Frozen::new(children_of(postmaster)), parent]
    }

    /// A server that has what this one has now, and has yet to be started.
    pub fn copy(&self) -> Self {
        self.copy_with(&[])
    }

    fn copy_with(&self, flags: &[&str]) -> Self {
        let (copy, port) = (Self::empty(), format!("--port={}", self.port));
        let folder = format!("--pgdata={}", copy.data_folder().display());
        copy.tool("pg_basebackup", &[&[&folder, &port, "--checkpoint=fast", "--no-sync"], flags].concat());
        copy
    }

    /// Crashes, and comes back on its own port with the data of a server that is not running.
    pub fn replace_with(&self, other: Self) {
        self.crash();
        fs::remove_dir_all(self.data_folder()).expect("the data can be removed");
        fs::rename(other.data_folder(), self.data_folder()).expect("the data can be moved");
        self.resume();
    }

    /// From now on, no commit here is acknowledged until the standby has it.
    pub fn synchronous_standby(&self) -> Self {
        let standby = self.copy_with(&["--write-recovery-conf"]);
        standby.resume();
        self.sql("ALTER SYSTEM SET synchronous_standby_names = '*'");
        self.sql("SELECT pg_reload_conf()");
        let is_in_step = || self.count("pg_stat_replication WHERE sync_state = 'sync' AND state = 'streaming'") == 1;
        eventually("the standby to be in step", || is_in_step().then_some(()));
        standby
    }

    pub fn promote(&self) {
        self.tool("pg_ctl", &["promote", "--wait"]);
    }
}

fn children_of(parent: u32) -> Vec<u32> {
    let child = |process: fs::DirEntry| {
        let status = fs::read_to_string(process.path().join("status")).ok()?;
        let its_parent = status.lines().find_map(|line| line.strip_prefix("PPid:"))?.trim().parse();
        process.file_name().to_str()?.parse().ok().filter(|_| its_parent == Ok(parent))
    };
    fs::read_dir("/proc").expect("the list of processes").flatten().filter_map(child).collect()
}
