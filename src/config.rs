//! The global flags, and opening what they point at.

use std::fs::DirBuilder;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use seatline_engine::{Engine, Secret, system_clock};
use seatline_notify::{Rate, Sender, Smtp};
use seatline_store::Store;
use url::Url;

use crate::logging;

#[derive(Args, Clone)]
#[command(next_help_heading = "Global options")]
pub struct Config {
    /// The folder for the SQLite database and the generated secret
    #[arg(long, global = true, env = "SEATLINE_DATA", value_name = "DIR", default_value = "./seatline-data")]
    pub data: PathBuf,
    /// Reserved for PostgreSQL, which this version does not support
    #[arg(long, global = true, env = "SEATLINE_DATABASE", value_name = "URL", hide = true)]
    pub database: Option<String>,
    /// The address to listen on
    #[arg(long, global = true, env = "SEATLINE_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    pub listen: String,
    /// The address that guests reach, for links [default: the listening address]
    #[arg(long, global = true, env = "SEATLINE_PUBLIC_URL", value_name = "URL", value_parser = parse_public_url)]
    pub public_url: Option<Url>,
    /// smtp://HOST:PORT, with ?tls=required for STARTTLS, or smtps://HOST:PORT; USER:PASSWORD@ may precede the host
    #[arg(long, global = true, env = "SEATLINE_SMTP_URL", value_name = "URL", hide_env_values = true)]
    pub smtp_url: Option<String>,
    /// The sender, such as "Acme <hello@example.com>" [default: seatline at the public URL's host]
    #[arg(long, global = true, env = "SEATLINE_MAIL_FROM", value_name = "ADDRESS")]
    pub mail_from: Option<Sender>,
    /// The most mail to send, such as 14/s, 600/m or 5000/h [default: no limit]
    #[arg(long, global = true, env = "SEATLINE_MAIL_RATE", value_name = "RATE")]
    pub mail_rate: Option<Rate>,
    /// What links are derived from: 32 characters or more [default: generated under --data]
    #[arg(long, global = true, env = "SEATLINE_SECRET", value_name = "VALUE", hide_env_values = true)]
    pub secret: Option<String>,
    #[command(flatten)]
    pub logging: logging::Options,
}

fn parse_public_url(text: &str) -> Result<Url, &'static str> {
    let is_origin = |url: &Url| {
        matches!(url.scheme(), "http" | "https") && url.as_str() == format!("{}/", url.origin().ascii_serialization())
    };
    Url::parse(text)
        .ok()
        .filter(is_origin)
        .ok_or("must be a scheme and host with no path, like https://waitlist.example.com")
}

impl Config {
    fn database_file(&self) -> Result<PathBuf> {
        ensure!(
            self.database.is_none(),
            "this version keeps its data in SQLite under --data, and cannot use --database"
        );
        Ok(self.data.join("seatline.db"))
    }

    /// Opens the database, creating it if there is none.
    pub fn create_engine(&self) -> Result<Engine> {
        let file = self.database_file()?;
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.data).with_context(|| format!("cannot create {}", self.data.display()))?;
        Ok(Engine::new(Store::open(&file)?, system_clock()))
    }

    /// Opens a database that must already exist, so that a mistyped `--data` is not taken for an empty site.
    pub fn open_engine(&self) -> Result<Engine> {
        ensure!(self.database_file()?.exists(), "there is no database in {}; check --data", self.data.display());
        self.create_engine()
    }

    /// The secret that was given, or else the one under `--data`, which is generated on first use.
    pub fn secret(&self) -> Result<Secret> {
        if let Some(secret) = &self.secret {
            return secret.parse().map_err(|why| anyhow!("--secret {why}"));
        }
        let path = self.data.join("secret");
        if !path.exists() {
            // Written whole and then linked into place, so that two processes starting together agree on one.
            let mut draft = tempfile::NamedTempFile::new_in(&self.data)?;
            writeln!(draft, "{}", Secret::generate())?;
            draft.as_file().sync_all()?;
            match draft.persist_noclobber(&path) {
                Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
                    bail!("cannot write {}: {}", path.display(), failure.error)
                }
                _ => {}
            }
            #[cfg(unix)]
            std::fs::File::open(&self.data)?.sync_all()?;
        }
        let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        text.trim().parse().map_err(|why| anyhow!("the secret in {} {why}", path.display()))
    }

    pub fn smtp(&self, public_url: &Url) -> Result<Option<Smtp>> {
        let Some(url) = self.smtp_url.as_deref().filter(|url| !url.is_empty()) else { return Ok(None) };
        let sender = match &self.mail_from {
            Some(sender) => sender.clone(),
            None => format!("seatline@{}", public_url.domain().unwrap_or("localhost"))
                .parse()
                .map_err(|why| anyhow!("--mail-from {why}"))?,
        };
        Smtp::new(url, sender).map(Some).map_err(|why| anyhow!("--smtp-url cannot be used: {why}"))
    }
}
