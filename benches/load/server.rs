//! The release binary, as a child process.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::DirEntry;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use seatline_rehearse::Process;
use tempfile::{NamedTempFile, TempDir};

use crate::client::between;

/// A site's storage, under the build folder so that it is on a real disk and not in memory.
pub struct Site {
    folder: TempDir,
    /// PostgreSQL's, or else the site is on SQLite.
    database_url: Option<String>,
    /// The header line that carries its API key.
    pub authorization: String,
}

impl Site {
    pub fn new(database_url: Option<String>) -> Result<Self> {
        let mut site =
            Self { folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?, database_url, authorization: String::new() };
        site.authorization =
            format!("authorization: Bearer {}\r\n", site.run(&["key", "create", "--name", "bench"])?.trim());
        Ok(site)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_seatline"));
        command.env_clear().arg("--data").arg(self.folder.path()).args(["--log-level", "error"]);
        command.envs(self.database_url.iter().map(|url| ("SEATLINE_DATABASE", url)));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Result<String> {
        let output = self.command().args(arguments).stderr(Stdio::inherit()).output()?;
        let text = String::from_utf8(output.stdout)?;
        ensure!(output.status.success(), "`seatline {}` failed: {text}", arguments.join(" "));
        Ok(text)
    }

    /// With the most resident memory that the command had, as of two milliseconds before its end.
    pub fn run_watching_memory(&self, arguments: &[&str]) -> Result<(String, f64)> {
        let output = NamedTempFile::new_in(self.folder.path())?;
        let (mut child, mut peak) = (self.command().args(arguments).stdout(output.reopen()?).spawn()?, 0.0);
        while child.try_wait()?.is_none() {
            peak = peak_megabytes(&child).unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(2));
        }
        ensure!(child.wait()?.success() && peak > 0.0, "`seatline {}` failed", arguments.join(" "));
        Ok((std::fs::read_to_string(output.path())?, peak))
    }

    pub fn serve(&self) -> Result<Server> {
        self.serve_with(&[])
    }

    pub fn serve_with(&self, flags: &[&str]) -> Result<Server> {
        let mut child = self
            .command()
            .args(["serve", "--listen", "127.0.0.1:0", "--webhook-networks", "127.0.0.1"])
            .args(flags)
            .stdout(Stdio::piped())
            .spawn()?;
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        Ok(Server { address: between(&line, "http://", '\n')?.to_owned(), child })
    }
}

/// The most resident memory that it has had. Only Linux tells.
fn peak_megabytes(child: &Child) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    Ok(between(&status, "VmHWM:", 'k')?.trim().parse::<f64>()? * 1_024.0 / 1e6)
}

/// Dropping it is `kill -9`.
pub struct Server {
    child: Child,
    pub address: String,
}

impl Server {
    pub fn peak_megabytes(&self) -> Result<f64> {
        peak_megabytes(&self.child)
    }

    pub fn megabytes(&self) -> Result<f64> {
        Process(self.child.id()).megabytes().context("the server's memory cannot be read")
    }

    /// Finer than [`cpu_seconds`](Self::cpu_seconds), but a thread that ends takes its share with it.
    pub fn cpu_seconds_by_thread(&self) -> Result<HashMap<OsString, f64>> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id()))?.flatten();
        let seconds = |thread: DirEntry| {
            let times = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
            Some((thread.file_name(), times.split(' ').next()?.parse::<f64>().ok()? / 1e9))
        };
        Ok(threads.filter_map(seconds).collect())
    }

    pub fn cpu_seconds(&self) -> Result<f64> {
        Process(self.child.id()).cpu_seconds().context("the server's processor time cannot be read")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
