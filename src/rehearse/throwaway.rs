//! A server of this same binary, with its shipped settings, that lasts for one rehearsal.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::rc::Rc;

use anstream::eprint;
use anyhow::{Context, Result, anyhow, ensure};
use seatline_rehearse::{Api, Check, MailSink, Process, Progress, Provider, Stage};
use tempfile::TempDir;

use crate::config::Config;

pub struct Throwaway {
    server: Child,
    folder: TempDir,
}

/// No `SEATLINE_` variable reaches it, so it cannot touch a real database or mail server.
fn command(folder: &Path) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    let others = std::env::vars_os().filter(|(name, _)| !name.as_encoded_bytes().starts_with(b"SEATLINE_"));
    command.env_clear().envs(others).arg("--data").arg(folder).args(["--log-level", "error"]).stdin(Stdio::null());
    Ok(command)
}

impl Throwaway {
    /// Its data lies where a real server's would, since the system's temporary folder is often in memory, where
    /// syncing costs nothing.
    pub async fn start(config: &Config, progress: Rc<dyn Fn(Progress<'_>)>) -> Result<(Self, Stage)> {
        let parent = if config.data.is_dir() { &config.data } else { Path::new(".") };
        let folder = tempfile::Builder::new().prefix("seatline-rehearsal-").tempdir_in(parent);
        let folder =
            folder.with_context(|| format!("cannot make a folder in {}; choose one with --data", parent.display()))?;
        let Output { status, stdout, stderr } =
            command(folder.path())?.args(["key", "create", "--name", "rehearsal"]).output()?;
        ensure!(status.success(), "the throwaway server could not be set up: {}", String::from_utf8_lossy(&stderr));

        let (provider, mail) = (Provider::start().await?, MailSink::start().await?);
        let mut serve = command(folder.path())?;
        serve.args(["serve", "--listen", "127.0.0.1:0", "--smtp-url", &mail.url(), "--oidc-issuer", provider.issuer()]);
        serve.args(["--oidc-client-id", "seatline", "--oidc-portal", Provider::PORTAL]);
        let mut throwaway = Self { server: serve.stdout(Stdio::piped()).spawn()?, folder };
        let mut line = String::new();
        BufReader::new(throwaway.server.stdout.as_mut().context("the server has no output")?).read_line(&mut line)?;
        let url = line.split_whitespace().next_back().context("the throwaway server did not start")?;
        let api = Api::new(
            url.parse().map_err(|why| anyhow!("the server's address {why}"))?,
            str::from_utf8(&stdout)?.trim(),
        )?;
        let processes = vec![Process(throwaway.server.id())];
        Ok((throwaway, Stage { api, provider: Some(Rc::new(provider)), mail: Some(mail), processes, progress }))
    }

    /// Kills it outright, and audits the rows that it leaves.
    pub fn stop_and_check(mut self) -> Result<Check> {
        self.server.kill().and_then(|()| self.server.wait())?;
        let output = command(self.folder.path())?.arg("check").output()?;
        if !output.status.success() {
            eprint!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        }
        let holds = output.status.success();
        Ok(Check::new("The invariants, by seatline check", if holds { "hold" } else { "broken" }, "hold", holds))
    }
}

impl Drop for Throwaway {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
