//! Backups that are proven to restore.
//!
//! Whichever database it came from, a backup is a gzipped tar of a manifest and a SQLite file. So one format restores
//! into either database, and a backup from an earlier release is brought up to date by the ordinary migrations.

mod archive;
mod copy;
mod encryption;
mod place;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use seatline_core::Time;
use tempfile::TempDir;

pub use self::archive::Manifest;
pub use self::encryption::{Identities, Recipient};
pub use self::place::{Folder, Place};
use crate::{Database, Digest, Store};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Database(#[from] crate::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Place(String),
    #[error("the backup is damaged: {0}")]
    Damaged(String),
    #[error("the backup is encrypted: {0}")]
    Locked(&'static str),
    #[error("the backup is from a newer release of Seatline. Restore it with that release or a later one")]
    Newer,
    #[error("the invariants do not hold in the copy: {0}")]
    Unsound(String),
    #[error(
        "the target already holds data. Nothing was changed. Restore only into a folder or database that no server has used"
    )]
    NotEmpty,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Told what is being done, and how many rows or bytes of it have been done, many times a second.
pub type Progress<'a> = &'a dyn Fn(&str, u64);

/// What a backup needs besides the database.
#[derive(Clone, Copy)]
pub struct BackupContext<'a> {
    /// A folder with room for about twice the database, in which temporary files are made and removed.
    pub scratch: &'a Path,
    pub progress: Progress<'a>,
}

impl BackupContext<'_> {
    fn folder(&self) -> Result<TempDir> {
        const PREFIX: &str = ".seatline-backup-";
        const ABANDONED: Duration = Duration::from_secs(86_400);
        // A process that was killed leaves its folder behind.
        for entry in std::fs::read_dir(self.scratch)?.flatten() {
            let age =
                entry.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
            if entry.file_name().to_string_lossy().starts_with(PREFIX) && age.is_some_and(|age| age > ABANDONED) {
                let _ = std::fs::remove_dir_all(entry.path());
            }
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(builder.prefix(PREFIX).tempdir_in(self.scratch)?)
    }
}

const DATABASE_FILE: &str = "seatline.db";

/// Whom a backup is encrypted to, and the secret that can therefore go inside.
pub struct Encryption {
    pub recipients: Vec<Recipient>,
    pub secret: Option<String>,
}

impl Store {
    /// Takes a consistent copy while writes go on, and stores it. Gives the key with which to read it back.
    pub fn back_up(
        &self,
        to: &Place,
        encryption: Option<&Encryption>,
        now: Time,
        context: BackupContext<'_>,
    ) -> Result<Identities> {
        to.check_unused()?;
        let folder = context.folder()?;
        let copy = folder.path().join(DATABASE_FILE);
        (context.progress)("Copying the database", 0);
        match &self.database {
            Database::Sqlite(sqlite) => sqlite.copy_to(&copy)?,
            Database::Postgres(_) => {
                let target = Store::open(&copy)?;
                target
                    .read(copy::tables)
                    .and_then(|tables| copy::all_rows(self, &target, &tables, context.progress))?;
            }
        }
        let rows = Store::open(&copy)?.read(copy::count_rows)?;
        let archive = folder.path().join("archive");
        let mut file = BufWriter::new(File::create(&archive)?);
        let identities = match encryption {
            Some(Encryption { recipients, secret }) => {
                let (mut encrypted, identities) = encryption::encrypt(&mut file, recipients)?;
                archive::pack(&mut encrypted, &copy, secret.as_deref(), rows, now, context.progress)?;
                encrypted.finish()?;
                identities
            }
            None => {
                archive::pack(&mut file, &copy, None, rows, now, context.progress)?;
                Identities::default()
            }
        };
        file.flush()?;
        std::fs::remove_file(copy)?;
        to.put(&archive, context.progress)?;
        Ok(identities)
    }
}

/// A backup that has been fetched, verified and restored to a scratch place.
pub struct Unpacked {
    pub manifest: Manifest,
    /// The site's secret, if it travelled inside.
    pub secret: Option<String>,
    store: Store,
    folder: TempDir,
}

impl Unpacked {
    /// Reads a backup from where it is kept, and refuses one that is damaged in any way.
    pub fn fetch(from: &Place, identities: &Identities, context: BackupContext<'_>) -> Result<Self> {
        let folder = context.folder()?;
        let archive = from.get(&folder.path().join("archive"), context.progress)?;
        let copy = folder.path().join(DATABASE_FILE);
        let (manifest, secret) = archive::unpack(encryption::decrypt(archive, identities)?, &copy, context.progress)?;
        (context.progress)("Checking the copy's pages and indexes", 0);
        let of_the_copy = |error| match error {
            crate::Error::Damaged(fault) => Error::Damaged(fault),
            other => other.into(),
        };
        let store = Store::open(&copy).map_err(of_the_copy)?;
        let verdict = store
            .read(|tx| tx.one("PRAGMA integrity_check(1)", &[], |row| row.take::<String>()))
            .map_err(of_the_copy)?;
        if let Some(fault) = verdict.filter(|verdict| verdict != "ok") {
            return Err(Error::Damaged(fault));
        }
        // A migration may have added or reshaped tables since the manifest counted them.
        if manifest.schema == crate::sqlite::SCHEMA && store.read(copy::count_rows)? != manifest.rows {
            return Err(Error::Damaged("it does not hold the rows that its manifest lists".into()));
        }
        Ok(Self { manifest, secret, store, folder })
    }

    /// Loads every list as a server would, and checks its invariants.
    pub fn prove(&self, progress: Progress<'_>) -> Result<()> {
        for (done, head) in self.store.read(|tx| tx.heads(None, usize::MAX))?.iter().enumerate() {
            progress("Checking the invariants, list by list", done as u64);
            let fault = match self.store.read(|tx| tx.load(head.id).and_then(|_| tx.audit(head.id))) {
                Err(crate::Error::Damaged(fault)) => Some(fault),
                violations => violations?.first().map(ToString::to_string),
            };
            if let Some(fault) = fault {
                return Err(Error::Unsound(format!("{}: {fault}", head.slug)));
            }
        }
        Ok(())
    }

    /// Identifies the secret that the backup's links were made with.
    pub fn secret_fingerprint(&self) -> Result<Option<Digest>> {
        Ok(self.store.read(|tx| tx.site().secret_fingerprint())?)
    }

    /// The scratch copy, to change before it is restored.
    pub fn open(&self) -> Result<Store> {
        Ok(Store::open(&self.folder.path().join(DATABASE_FILE))?)
    }

    pub fn check_empty(&self, target: &Store) -> Result<()> {
        let tables = self.store.read(copy::tables)?;
        if target.read(|tx| copy::is_empty(tx, &tables))? { Ok(()) } else { Err(Error::NotEmpty) }
    }

    /// Fills an empty database in one transaction, so that a restore which fails leaves it empty.
    ///
    /// The new site may be a trial beside the one that was backed up, so it does not write to that one's journal.
    pub fn restore_into(&self, target: &Store, progress: Progress<'_>) -> Result<()> {
        self.store.write(|tx| {
            tx.site().note_rewind()?;
            tx.site().forget_site_id()?;
            tx.journal().forget_backup_folders()
        })?;
        let tables = self.store.read(copy::tables)?;
        copy::all_rows(&self.store, target, &tables, progress)?.ok_or(Error::NotEmpty)
    }
}
