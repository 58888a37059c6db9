//! `site`, and what else belongs to the database as a whole: its lock and its clock.

use seatline_core::Time;

use crate::sql::{Conflict, Table, values};
use crate::{Digest, Result, Transaction};

const SITE: Table = Table { name: "site", key_columns: 1, columns: &["name", "value"] };

impl Transaction<'_> {
    /// Serialises the rare changes that no list's writer makes, such as creating a list or changing an account.
    pub fn lock_site(&self) -> Result<()> {
        self.sql.lock_site()
    }

    /// The time that all nodes agree on, if the database is shared between machines.
    pub fn clock(&self) -> Result<Option<Time>> {
        self.sql.clock()
    }

    /// Identifies the secret from which this site's links are made.
    pub fn secret_fingerprint(&self) -> Result<Option<Digest>> {
        self.one("SELECT value FROM site WHERE name = 'secret_fingerprint'", &[], |row| row.take())
    }

    pub fn set_secret_fingerprint(&self, fingerprint: &Digest) -> Result<()> {
        self.put(&SITE, Conflict::Replace, [values!["secret_fingerprint", fingerprint]])
    }
}
