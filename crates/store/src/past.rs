//! Reading how a list differed at an earlier time. It costs as much as has happened since.

use seatline_core::{EntryId, Facts, ListId, Past, Time};

use crate::sql::values;
use crate::{Result, Transaction};

const ENTRIES_AT_A_TIME: usize = 2_000;

impl Transaction<'_> {
    pub fn past(&self, list: ListId, time: Time) -> Result<Past> {
        let event = self.last_event_by(list, time)?;
        let mut past = Past::default();
        let statement =
            "SELECT entry_id FROM events WHERE list_id = ?1 AND id <= ?2 AND kind = 'created' ORDER BY id DESC LIMIT 1";
        past.last_entry = self.one(statement, &values![list, event], |row| row.take())?;
        let statement = "SELECT facts FROM events WHERE (list_id, id) IN (
                             SELECT list_id, id FROM events WHERE list_id = ?1 AND entry_id IS NULL AND id <= ?2
                         ) AND kind IN ('list_created', 'list_changed') ORDER BY id DESC LIMIT 1";
        let facts = self.one(statement, &values![list, event], |row| row.json::<Facts>())?;
        past.awaiting_draw = facts.as_ref().is_some_and(|facts| facts.awaiting_draw);
        past.spots_per_referral = facts.and_then(|facts| facts.spots_per_referral).unwrap_or(0);

        // The `+ 0` keeps the planner on the range of events, and off the index of every entry's events.
        let statement = "SELECT entry_id FROM events WHERE list_id = ?1 AND id > ?2 AND entry_id + 0 <= ?3";
        let mut changed: Vec<EntryId> =
            self.all(statement, &values![list, event, past.last_entry.map_or(0, EntryId::get)], |row| {
                row.take::<EntryId>()
            })?;
        changed.sort_unstable();
        changed.dedup();
        for ids in changed.chunks(ENTRIES_AT_A_TIME) {
            self.entries(list, ids)?.into_iter().for_each(|entry| past.rewind(entry));
            self.each_event_of(list, ids, |earlier| {
                if earlier.id <= event {
                    past.replay(&earlier);
                }
            })?;
        }
        Ok(past)
    }

    /// Events have no gaps and are in order of time, so they are halved and need no index on it. Zero if none.
    fn last_event_by(&self, list: ListId, time: Time) -> Result<u64> {
        let count = self.one("SELECT event_count FROM lists WHERE id = ?1", &values![list], |row| row.take())?;
        let (mut known, mut latest): (u64, u64) = (0, count.unwrap_or(0));
        while known < latest {
            let middle = (known + latest).div_ceil(2);
            let at: Option<Time> =
                self.one("SELECT at FROM events WHERE list_id = ?1 AND id = ?2", &values![list, middle], |row| {
                    row.take()
                })?;
            if at <= Some(time) { known = middle } else { latest = middle - 1 }
        }
        Ok(known)
    }
}
