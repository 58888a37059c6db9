//! `site`, and what else belongs to the database as a whole: its lock and its clock.

use data_encoding::HEXLOWER;
use seatline_core::{SignInRule, Time};

use crate::journal::Fact;
use crate::parts::SiteTables;
use crate::sql::{Conflict, Table, values};
use crate::value::{Cell, Value};
use crate::{Digest, Error, Result};

const SITE: Table = Table { name: "site", key_columns: 1, columns: &["name", "value"] };

impl SiteTables<'_> {
    /// Serialises the rare changes that no list's writer makes, such as creating a list or changing an account.
    pub fn lock_site(&self) -> Result<()> {
        self.tx.sql.lock_site()
    }

    /// The time that all nodes agree on, if the database is shared between machines.
    pub fn clock(&self) -> Result<Option<Time>> {
        self.tx.sql.clock()
    }

    fn site_value(&self, name: &str) -> Result<Option<Digest>> {
        self.tx.one("SELECT value FROM site WHERE name = ?1", &values![name], |row| row.take())
    }

    /// Identifies the secret from which this site's links are made.
    pub fn secret_fingerprint(&self) -> Result<Option<Digest>> {
        self.site_value("secret_fingerprint")
    }

    /// Replacing one ends the sessions and password links of staff.
    pub fn set_secret_fingerprint(&self, new: &Digest) -> Result<()> {
        let old = self.secret_fingerprint()?.filter(|old| old != new);
        self.tx.put(&SITE, Conflict::Replace, [values!["secret_fingerprint", new]])?;
        let Some(old) = old else { return Ok(()) };
        self.tx.accounts().end_all_sessions_and_password_links()?;
        self.tx.journal().journal([Fact::SecretReplaced { old, new: *new }])
    }

    /// Whether the secret in use is known to be somewhere besides the server's disk.
    pub fn is_secret_saved(&self) -> Result<bool> {
        Ok(self.site_value("saved_secret")? == self.secret_fingerprint()?)
    }

    pub fn note_secret_saved(&self, fingerprint: &Digest) -> Result<()> {
        self.tx.put(&SITE, Conflict::Replace, [values!["saved_secret", fingerprint]])
    }

    pub fn sign_in_rule(&self) -> Result<SignInRule> {
        let word = self.site_text("sign_in_rule")?;
        word.map_or(Ok(SignInRule::Nothing), |word| {
            word.parse().map_err(|_| Error::Damaged(format!("`{word}` is no rule for signing in")))
        })
    }

    pub fn set_sign_in_rule(&self, rule: SignInRule) -> Result<()> {
        self.set_site_text("sign_in_rule", rule.as_str())?;
        if rule == SignInRule::SingleSignOn {
            self.tx.accounts().end_password_sessions()?;
        }
        self.tx.journal().journal([Fact::SignInRuleSet { rule }])
    }

    /// Names the site's files in a journal's folder. A restored site has a new one.
    pub fn site_id(&self) -> Result<Option<String>> {
        Ok(self.site_value("id")?.map(|id| HEXLOWER.encode(&id[..8])))
    }

    /// One that has an id keeps it.
    pub fn give_site_id(&self, random: &Digest) -> Result<()> {
        self.tx.put(&SITE, Conflict::Keep, [values!["id", random]])
    }

    pub(crate) fn forget_site_id(&self) -> Result<()> {
        self.tx.sql.execute("DELETE FROM site WHERE name = 'id'", &[]).map(drop)
    }

    /// The database in which ids were last given out.
    pub(super) fn incarnation(&self) -> Result<Option<String>> {
        self.site_text("incarnation")
    }

    pub(super) fn set_incarnation(&self, incarnation: &str) -> Result<()> {
        self.set_site_text("incarnation", incarnation)
    }

    fn site_text(&self, name: &str) -> Result<Option<String>> {
        self.tx.one("SELECT value FROM site WHERE name = ?1", &values![name], |row| match row.cell(0)? {
            Cell::Blob(bytes) => Ok(String::from_utf8_lossy(bytes).into_owned()),
            _ => Ok(String::new()),
        })
    }

    fn set_site_text(&self, name: &str, text: &str) -> Result<()> {
        self.tx.put(&SITE, Conflict::Replace, [[name.into(), Value::Blob(text.as_bytes().into())]])
    }
}
