//! A server's tasks that keep each copy of the journal up to date.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use seatline_engine::{Engine, Reapplied};
use seatline_store::backup::{self, Place};
use tokio::sync::mpsc;

use super::{Mirror, catch_up, data_folder, is_within_reach, loose_ends};
use crate::config::Config;

/// How soon sign-outs, and lines that other processes wrote, are copied.
const POLL: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_secs(10);
const SWEEP: Duration = Duration::from_secs(60);
/// The longest that an erasure's answer waits for a disk to take its line.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

impl Mirror {
    /// Updates the folder, and applies whatever it has that the database has lost.
    async fn exchange(&mut self, engine: &Engine) -> Result<()> {
        let lost = self.update(engine).await.inspect_err(|_| self.cursor = None)?;
        if lost.is_empty() {
            return Ok(());
        }
        // Should applying them fail, they are found again.
        self.cursor = None;
        log_applied(&engine.apply_journal(lost).await?);
        Ok(())
    }
}

fn log_applied(done: &Reapplied) {
    tracing::warn!(applied = done.summary(), "the database had gone back in time, so the journal was applied");
    loose_ends(done).iter().for_each(|note| tracing::warn!("{note}"));
}

/// Each kind has a task of its own, so that one which hangs holds up no other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    DataFolder,
    BackupFolders,
    Buckets,
}

/// Keeps the copies of one kind up to date, in a server.
struct Keeper {
    kind: Kind,
    engine: Engine,
    /// The data folder, or where the schedule's backups go. Lines that the database has lost are taken back only from
    /// here, since a copy of the database may be writing to the other folders.
    own: Option<Place>,
    /// Once is enough, or nodes with different schedules would take turns to name theirs.
    has_named_own: bool,
    copies: BTreeMap<Place, Mirror>,
    swept_at: Instant,
}

impl Keeper {
    async fn take_turn(&mut self) -> Result<()> {
        if self.kind == Kind::DataFolder { self.keep_data_folder().await } else { self.keep_backup_folders().await }
    }

    async fn keep_data_folder(&mut self) -> Result<()> {
        if self.swept_at.elapsed() > SWEEP {
            self.swept_at = Instant::now();
            let now = self.engine.now();
            self.engine.write(move |tx| tx.journal().forget_expired_lines(now)).await?;
        }
        let Some(place) = &self.own else { return Ok(()) };
        self.copies.entry(place.clone()).or_insert_with(|| Mirror::within(place)).exchange(&self.engine).await
    }

    async fn keep_backup_folders(&mut self) -> Result<()> {
        let mut folders = self.engine.read(|tx| tx.journal().backup_folders()).await?;
        if let Some(place) = self.own.as_ref().map(Place::to_string)
            && !folders.iter().any(|folder| folder.place == place && (folder.is_scheduled || self.has_named_own))
        {
            let (own, now) = (place, self.engine.now());
            let remember = self.engine.write(move |tx| {
                tx.journal().remember_backup_folder(&own, now)?;
                tx.journal().set_scheduled_backup_folder(&own)?;
                tx.journal().backup_folders()
            });
            folders = remember.await?;
        }
        self.has_named_own = true;
        for stored in folders {
            let Ok(place) = stored.place.parse::<Place>() else { continue };
            if matches!(place, Place::File(_)) != (self.kind == Kind::BackupFolders) {
                continue;
            }
            let is_own = self.own.as_ref() == Some(&place);
            let error = if is_own || is_within_reach(&place) {
                let copy = self.copies.entry(place).or_insert_with_key(Mirror::within);
                if copy.failed_at.is_some_and(|time| time.elapsed() < RETRY) {
                    continue;
                }
                let updated =
                    if is_own { copy.exchange(&self.engine).await } else { copy.update(&self.engine).await.map(drop) };
                let error = match updated {
                    Ok(()) => None,
                    Err(error) => Some(error.downcast::<backup::Error>()?.to_string()),
                };
                copy.failed_at = error.is_some().then(Instant::now);
                error
            } else if self.copies.remove(&place).is_some() {
                None
            } else {
                continue;
            };
            if error.is_some() != stored.error.is_some() {
                if let Some(error) = &error {
                    tracing::error!(error, "the journal cannot be written beside the backups");
                }
                self.engine
                    .write(move |tx| tx.journal().set_backup_folder_error(&stored.place, error.as_deref()))
                    .await?;
            }
        }
        Ok(())
    }

    fn start(mut self) -> Waker {
        let (wake, mut woken) = mpsc::unbounded_channel();
        let waker = Waker { wake, is_waited_for: Arc::new(AtomicBool::new(self.kind != Kind::Buckets)) };
        let (is_waited_for, mut stopping) = (waker.is_waited_for.clone(), self.engine.stopping());
        tokio::spawn(async move {
            let (mut waiting, mut was_working) = (Vec::new(), true);
            loop {
                // One more turn follows the signal to stop, for whatever the last requests did.
                let (is_last, began) = (*stopping.borrow(), Instant::now());
                let result = self.take_turn().await;
                waiting.clear();
                is_waited_for.store(self.kind != Kind::Buckets && began.elapsed() < LONGEST_WAIT, Ordering::Relaxed);
                if let Some(error) = result.as_ref().err().filter(|_| was_working) {
                    tracing::error!(error = format!("{error:#}"), "keeping the journal failed");
                }
                was_working = result.is_ok();
                if is_last {
                    return;
                }
                tokio::select! {
                    _ = stopping.wait_for(|stopping| *stopping) => {}
                    _ = woken.recv_many(&mut waiting, usize::MAX) => {}
                    () = tokio::time::sleep(POLL) => {}
                }
            }
        });
        waker
    }
}

struct Waker {
    /// What is sent is dropped once a turn that began after it has ended.
    wake: mpsc::UnboundedSender<Option<std::sync::mpsc::Sender<()>>>,
    /// False while turns are slow.
    is_waited_for: Arc<AtomicBool>,
}

/// Blocks until the disks have the journal's newest lines, or for [`LONGEST_WAIT`].
fn wait_for_copies(wakers: &[Waker]) {
    let (ticket, all_dropped) = std::sync::mpsc::channel();
    for waker in wakers {
        let _ = waker.wake.send(waker.is_waited_for.load(Ordering::Relaxed).then(|| ticket.clone()));
    }
    drop(ticket);
    if all_dropped.recv_timeout(LONGEST_WAIT) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
        wakers.iter().for_each(|waker| waker.is_waited_for.store(false, Ordering::Relaxed));
    }
}

/// Applies what the journal has and the database lacks, and then keeps every copy up to date.
pub async fn start(config: &Config, engine: &Engine, scheduled: Option<Place>) -> Result<()> {
    // A keeper reads only the lines that bear the site's id.
    if engine.read(|tx| tx.site().site_id()).await?.is_none() {
        let (done, _) = catch_up(config, engine).await?;
        if done.summary().is_some() {
            log_applied(&done);
        }
    }
    let keeper = |kind, own| Keeper {
        kind,
        engine: engine.clone(),
        own,
        has_named_own: false,
        copies: BTreeMap::new(),
        swept_at: Instant::now(),
    };
    let scheduled = scheduled.as_ref().map(Place::normalised);
    let mut keepers = [
        keeper(Kind::DataFolder, data_folder(config)),
        keeper(Kind::BackupFolders, scheduled.clone()),
        keeper(Kind::Buckets, scheduled),
    ];
    // A bucket that is slow or a folder that cannot be written is no reason to stay down. The next turn logs it.
    for keeper in keepers.iter_mut().filter(|keeper| keeper.kind != Kind::Buckets) {
        match keeper.take_turn().await {
            Err(error) if !error.is::<backup::Error>() => return Err(error.context("the journal could not be applied")),
            _ => {}
        }
    }
    let wakers = keepers.map(Keeper::start);
    Ok(engine.with_store(move |store| store.after_journalling(move || wait_for_copies(&wakers))).await?)
}
