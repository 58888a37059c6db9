//! The keys by which imports leave erased people out.
//!
//! A line for each would tie it to the time of an erasure, and so to an entry. So they are not in the `journal` table:
//! a folder has one file of them all, made from `erased_keys` and replaced as that grows.
//!
//! A list that is lost to a restore may be made again, so its keys wait in `lost_erased_keys`.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;

use seatline_core::{ContactKey, ListId, Time};
use serde::{Deserialize, Serialize};

use super::{Fact, Line, Mark};
use crate::parts::JournalTables;
use crate::sql::{Conflict, Table, values};
use crate::{Digest, Result};

const LOST_KEYS: Table = Table { name: "lost_erased_keys", key_columns: 2, columns: &["list", "key"] };

/// A list's slug and salt, which only the site's secret reveals. With the salt in clear, a key could be guessed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SealedSalt {
    pub list: Mark,
    pub slug: Digest,
    pub salt: Digest,
}

/// The keys that a database has.
pub struct Barred {
    pub(super) keys: BTreeMap<Mark, BTreeSet<NonZeroU64>>,
    deleted_lists: BTreeSet<Mark>,
}

impl Barred {
    /// Whether this is a line of keys that the database should have, and does not.
    pub fn lacks(&self, line: &Line) -> bool {
        let Fact::BarredFromImports { list, keys } = &line.fact else { return false };
        !self.deleted_lists.contains(list) && self.keys.get(list).is_none_or(|stored| !keys.is_subset(stored))
    }
}

pub(super) fn line(list: Mark, keys: BTreeSet<NonZeroU64>) -> Line {
    Line { at: Time::EARLIEST, fact: Fact::BarredFromImports { list, keys } }
}

impl JournalTables<'_> {
    pub fn barred_keys(&self) -> Result<Barred> {
        let mut keys = BTreeMap::<Mark, BTreeSet<NonZeroU64>>::new();
        self.tx.each("SELECT list, key FROM lost_erased_keys", &[], |row| {
            keys.entry(Mark(row.take()?)).or_default().insert(row.take::<ContactKey>()?.0);
            Ok(())
        })?;
        for head in self.tx.heads(None, usize::MAX)? {
            keys.insert(Mark::of_list(head.salt), self.tx.erased_keys(head.id)?.into_iter().map(|key| key.0).collect());
        }
        let deleted = self.facts_of_kind("list_deleted")?.into_iter();
        let deleted = deleted.filter_map(|fact| if let Fact::ListDeleted { list } = fact { Some(list) } else { None });
        Ok(Barred { keys, deleted_lists: deleted.collect() })
    }

    pub fn keep_lost_keys(&self, list: &Mark, keys: &BTreeSet<NonZeroU64>) -> Result<()> {
        self.tx.put(&LOST_KEYS, Conflict::Keep, keys.iter().map(|key| values![list.0.as_str(), ContactKey(*key)]))
    }

    /// Removes them.
    pub fn take_lost_keys(&self, list: &Mark) -> Result<BTreeSet<NonZeroU64>> {
        let statement = "DELETE FROM lost_erased_keys WHERE list = ?1 RETURNING key";
        self.tx.all(statement, &values![list.0.as_str()], |row| Ok(row.take::<ContactKey>()?.0))
    }

    /// Oldest first.
    pub fn sealed_salts(&self) -> Result<Vec<SealedSalt>> {
        let facts = self.facts_of_kind("salt_sealed")?.into_iter();
        Ok(facts.filter_map(|fact| if let Fact::SaltSealed(sealed) = fact { Some(sealed) } else { None }).collect())
    }

    /// Of the latest list with this slug that was lost, if anyone had been erased from it.
    pub fn lost_salt(&self, slug: &Digest) -> Result<Option<SealedSalt>> {
        let lost: BTreeSet<_> =
            self.tx.all("SELECT DISTINCT list FROM lost_erased_keys", &[], |row| Ok(Mark(row.take()?)))?;
        if lost.is_empty() {
            return Ok(None);
        }
        Ok(self.sealed_salts()?.into_iter().rfind(|sealed| sealed.slug == *slug && lost.contains(&sealed.list)))
    }

    pub fn journal_salts(&self, salts: impl IntoIterator<Item = SealedSalt>) -> Result<()> {
        self.journal(salts.into_iter().map(Fact::SaltSealed))
    }

    pub fn bar_keys(&self, list: ListId, keys: &BTreeSet<NonZeroU64>) -> Result<()> {
        self.tx.put_erased_keys(list, keys.iter().copied().map(ContactKey))
    }
}
