//! Copying the journal out of the database: to the data folder, and to each folder that backups go to.

mod keeper;

use std::collections::HashSet;
use std::time::Instant;

use anstream::eprintln;
use anyhow::{Context, Result};
use seatline_engine::{Engine, Reapplied, random};
use seatline_store::NumberedLine;
use seatline_store::backup::{self, Place};
use seatline_store::journal::{Contents, Fact, Folder, Line};
use tokio::task::spawn_blocking;

pub use self::keeper::start;
use crate::config::Config;

/// After this many files a folder is read again, which merges them.
const FILES_PER_READING: usize = 256;

/// One folder's copy of the journal.
struct Mirror {
    folder: Folder,
    /// `None` until the folder has been compared with the whole journal.
    cursor: Option<Cursor>,
    failed_at: Option<Instant>,
}

struct Cursor {
    site: String,
    /// The folder has every line up to this one.
    last: Option<NumberedLine>,
    files_written: usize,
    may_lack_barred_keys: bool,
}

impl Mirror {
    fn within(parent: &Place) -> Self {
        Self { folder: Folder::within(parent), cursor: None, failed_at: None }
    }

    /// Gives the lines that the folder has and the database has lost.
    async fn update(&mut self, engine: &Engine) -> Result<Vec<Line>> {
        let mut lost = self.copy_lines(engine).await?;
        if let Some(cursor) = self.cursor.as_mut().filter(|cursor| cursor.may_lack_barred_keys) {
            let (folder, site, barred) =
                (self.folder.clone(), cursor.site.clone(), engine.read(|tx| tx.journal().barred_keys()).await?);
            let unknown = spawn_blocking(move || folder.merge_barred(&site, barred)).await??;
            if !unknown.is_empty() {
                // Another node may have committed them just now.
                let stored = engine.read(|tx| tx.journal().barred_keys()).await?;
                lost.extend(unknown.into_iter().filter(|line| stored.lacks(line)));
            }
            cursor.may_lack_barred_keys = false;
        }
        Ok(lost)
    }

    async fn copy_lines(&mut self, engine: &Engine) -> Result<Vec<Line>> {
        if let Some(cursor) = self.cursor.as_mut().filter(|cursor| cursor.files_written < FILES_PER_READING) {
            let from = cursor.last.as_ref().map_or(0, |(id, _)| *id);
            let mut lines = engine.read(move |tx| tx.journal().journal_from(from)).await?;
            let is_intact = cursor.last.is_none() || lines.first() == cursor.last.as_ref() && self.folder.may_exist();
            if is_intact {
                let new = lines.iter().filter(|(id, _)| *id > from).map(|(_, line)| line.clone());
                let (folder, site, new) = (self.folder.clone(), cursor.site.clone(), new.collect::<Vec<_>>());
                if !new.is_empty() {
                    let is_erasure =
                        |line: &Line| matches!(line.fact, Fact::EntryErased { .. } | Fact::StudentErased { .. });
                    cursor.may_lack_barred_keys |= new.iter().any(is_erasure);
                    spawn_blocking(move || folder.add(&site, &new)).await??;
                    cursor.last = lines.pop();
                    cursor.files_written += 1;
                }
                return Ok(Vec::new());
            }
        }
        self.compare_all(engine).await
    }

    async fn compare_all(&mut self, engine: &Engine) -> Result<Vec<Line>> {
        self.cursor = None;
        let site = site_id(engine).await?;
        // The folder is read first, so that a line which is only there was not just committed by someone else.
        let (folder, own_site) = (self.folder.clone(), site.clone());
        let contents = spawn_blocking(move || folder.read(Some(&own_site))).await??;
        let stored = engine.read(|tx| tx.journal().journal_from(0)).await?;
        let (folder, own_site, now, last) = (self.folder.clone(), site.clone(), engine.now(), stored.last().cloned());
        let lost = spawn_blocking(move || {
            let stored: Vec<_> = stored.into_iter().map(|(_, line)| line).collect();
            let lacking = |lines: &[Line], others: &[Line]| -> Vec<Line> {
                let others: HashSet<_> = others.iter().map(Line::text).collect();
                lines.iter().filter(|line| !line.has_expired(now) && !others.contains(&line.text())).cloned().collect()
            };
            folder.add(&own_site, &lacking(&stored, &contents.lines))?;
            folder.tidy(&own_site, &contents, now)?;
            Ok::<_, backup::Error>(lacking(&contents.lines, &stored))
        });
        let lost = lost.await??;
        self.cursor = Some(Cursor { site, last, files_written: 0, may_lack_barred_keys: true });
        Ok(lost)
    }
}

async fn site_id(engine: &Engine) -> Result<String> {
    if let Some(id) = engine.read(|tx| tx.site().site_id()).await? {
        return Ok(id);
    }
    engine
        .write(|tx| tx.site().give_site_id(&random()).and_then(|()| tx.site().site_id()))
        .await?
        .context("the site got no id")
}

/// A site on PostgreSQL need not have one.
pub fn data_folder(config: &Config) -> Option<Place> {
    config.data.is_dir().then(|| Place::File(config.data.clone()))
}

/// A folder that a backup once went to may be another machine's, or in storage that this process was not set up for.
fn is_within_reach(place: &Place) -> bool {
    match place {
        Place::File(_) => Folder::within(place).may_exist(),
        Place::Object { .. } => std::env::vars_os().any(|(name, _)| name.to_string_lossy().starts_with("AWS_")),
    }
}

/// Writes the journal into a folder of backups, and has it kept up to date there from now on.
pub async fn keep_beside_backups(engine: &Engine, folder: &Place) -> Result<()> {
    let (place, now) = (folder.normalised().to_string(), engine.now());
    engine.write(move |tx| tx.journal().remember_backup_folder(&place, now)).await?;
    Mirror::within(folder).update(engine).await.map(drop)
}

/// For a command that has revoked something, since no server may be running to do it.
pub async fn copy_everywhere(config: &Config, engine: &Engine) -> Result<()> {
    let folders = engine.read(|tx| tx.journal().backup_folders()).await?;
    let places = folders.iter().filter_map(|folder| folder.place.parse().ok()).filter(is_within_reach);
    for place in data_folder(config).into_iter().chain(places) {
        if let Err(error) = Mirror::within(&place).update(engine).await {
            eprintln!("warning: a restore from {place} may undo this, as the journal there was not written: {error:#}");
        }
    }
    Ok(())
}

/// Applies what the database has lost, from the folders that a server would take it from. It writes to none of them.
async fn catch_up(config: &Config, engine: &Engine) -> Result<(Reapplied, Vec<backup::Error>)> {
    let (site, folders, was_served) = engine
        .read(|tx| {
            Ok((tx.site().site_id()?, tx.journal().backup_folders()?, tx.site().secret_fingerprint()?.is_some()))
        })
        .await?;
    let scheduled = folders.iter().filter(|folder| folder.is_scheduled).filter_map(|folder| folder.place.parse().ok());
    let places: Vec<_> = data_folder(config).into_iter().chain(scheduled.filter(is_within_reach)).collect();
    let found = spawn_blocking(move || {
        let mut found = Contents::default();
        for folder in places.iter().map(Folder::within) {
            let read = match &site {
                Some(site) => folder.read_with_barred(site),
                // It may have gone back to before it was given an id.
                None if was_served => folder.read(None),
                None => continue,
            };
            match read {
                Ok(contents) => found.add(contents),
                Err(fault) => found.faults.push(fault),
            }
        }
        found
    });
    let Contents { lines, faults, .. } = found.await?;
    if lines.is_empty() {
        return Ok((Reapplied::default(), faults));
    }
    Ok((engine.apply_journal(lines).await.context("the journal could not be applied")?, faults))
}

/// So that no command shows, copies or acts on what a database that has gone back in time has brought back.
pub async fn apply_before_command(config: &Config, engine: &Engine) -> Result<()> {
    let (done, faults) = catch_up(config, engine).await?;
    faults.iter().for_each(|fault| eprintln!("warning: part of the journal could not be read: {fault}"));
    if let Some(summary) = done.summary() {
        eprintln!("warning: the database had gone back in time, so the journal was applied ({summary})");
    }
    loose_ends(&done).iter().for_each(|note| eprintln!("warning: {note}"));
    Ok(())
}

/// What the journal could not put right by itself.
pub fn loose_ends(done: &Reapplied) -> Vec<String> {
    let passwords = done.without_password.iter().map(|email| {
        let email = email.as_str();
        format!("{email} had changed their password, so now has none. `seatline staff reset {email}` makes a link.")
    });
    let webhooks = done.paused_webhooks.iter().map(|(slug, id)| {
        format!("Webhook {id} of {slug} is turned off, since its address or what it sends had been changed.")
    });
    let contacts = done.uncorrected.iter().map(|(slug, number)| {
        format!("Entry {number} of {slug} has an address or number that had been corrected. Correct it again.")
    });
    passwords.chain(webhooks).chain(contacts).collect()
}
