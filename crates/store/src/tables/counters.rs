//! `counters`: the ids of lists, API keys, staff and webhooks, which must never come to name something else.
//!
//! They count from one. Once the database may have gone back in time, they leap past whatever it may have forgotten.
//! The leap is of random length, so two restores of one backup do not land on the same ids either.

use aws_lc_rs::rand::{SecureRandom, SystemRandom};
use seatline_core::ListId;

use crate::journal::Fact;
use crate::parts::SiteTables;
use crate::sql::{Conflict, Table, values};
use crate::{Error, Result};

const COUNTERS: Table = Table { name: "counters", key_columns: 1, columns: &["name", "last_id"] };

const SHORTEST_LEAP: u32 = 1 << 17;
const LONGEST_LEAP: u32 = 1 << 23;
/// A leap takes no more than this share of the ids that are left, so they last for thousands of leaps.
const LEAP_SHARE: u32 = 512;

#[derive(Clone, Copy)]
pub(crate) enum Counted {
    Lists,
    Keys,
    Staff,
    Webhooks,
}

impl Counted {
    const ALL: [Self; 4] = [Self::Lists, Self::Keys, Self::Staff, Self::Webhooks];

    fn table(self) -> &'static str {
        match self {
            Self::Lists => "lists",
            Self::Keys => "api_keys",
            Self::Staff => "staff",
            Self::Webhooks => "webhooks",
        }
    }
}

fn exhausted() -> Error {
    Error::Failed("the site has run out of ids".into())
}

fn leap_from(id: u32) -> Result<u32> {
    let mut random = [0; 4];
    SystemRandom::new().fill(&mut random).map_err(|_| Error::Failed("the system gave no randomness".into()))?;
    let longest = LONGEST_LEAP.min((u32::MAX - id) / LEAP_SHARE).max(64);
    let shortest = SHORTEST_LEAP.min(longest / 64);
    id.checked_add(shortest + u32::from_le_bytes(random) % (longest - shortest)).ok_or_else(exhausted)
}

impl SiteTables<'_> {
    /// The id for a list that this transaction is about to create.
    pub fn new_list_id(&self) -> Result<ListId> {
        ListId::new(self.new_id(Counted::Lists)?).ok_or_else(exhausted)
    }

    /// The id for a row that this transaction is about to write. It locks the site.
    pub(crate) fn new_id(&self, counted: Counted) -> Result<u32> {
        self.watch_for_rewinds()?;
        let here = self.tx.sql.incarnation()?;
        if self.incarnation()?.is_some_and(|known| known != here) {
            for counted in Counted::ALL {
                self.set_last_id(counted, leap_from(self.last_id(counted)?)?)?;
            }
            self.set_incarnation(&here)?;
        }
        let id = self.last_id(counted)?.checked_add(1).ok_or_else(exhausted)?;
        self.tx.journal().journal([Fact::IdGiven { table: counted.table().into(), id }])?;
        Ok(id)
    }

    /// Notes which database this is, unless that is known, so that a copy of it will find that it is another.
    pub fn watch_for_rewinds(&self) -> Result<()> {
        self.lock_site()?;
        if self.incarnation()?.is_some() { Ok(()) } else { self.set_incarnation(&self.tx.sql.incarnation()?) }
    }

    /// The database has gone back in time, so the next ids must leap.
    pub fn note_rewind(&self) -> Result<()> {
        self.lock_site()?;
        self.set_incarnation("rewound")
    }

    /// Before rows are deleted, so that their ids stay taken.
    pub(crate) fn keep_ids(&self, counted: Counted) -> Result<()> {
        self.set_last_id(counted, self.last_id(counted)?)
    }

    fn last_id(&self, counted: Counted) -> Result<u32> {
        let table = counted.table();
        let deleted = match counted {
            Counted::Lists => "UNION ALL SELECT max(list_id) FROM deleted_lists",
            _ => "",
        };
        let statement = format!(
            "SELECT coalesce(max(id), 0) FROM (
                 SELECT max(id) AS id FROM {table} UNION ALL SELECT last_id FROM counters WHERE name = ?1 {deleted}
             ) AS ids"
        );
        Ok(self.tx.one(&statement, &values![table], |row| row.take())?.unwrap_or(0))
    }

    fn set_last_id(&self, counted: Counted, id: u32) -> Result<()> {
        self.tx.put(&COUNTERS, Conflict::Replace, [values![counted.table(), id]])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_thousands_of_leaps_each_is_still_long() {
        let last = (0..3_000).fold(0, |id, _| leap_from(id).unwrap());

        assert!(leap_from(last).unwrap() - last > 3_000);
    }
}
