//! Reading how a list differed at an earlier time. It costs as much as has happened since.

use std::collections::BTreeMap;

use seatline_core::{EntryId, EventKind, Facts, ListId, Past, Time};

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
        if past.last_entry.is_none() {
            return Ok(past);
        }
        let statement = "SELECT facts FROM events WHERE (list_id, id) IN (
                             SELECT list_id, id FROM events WHERE list_id = ?1 AND entry_id IS NULL AND id <= ?2
                         ) AND kind IN ('list_created', 'list_changed') ORDER BY id DESC LIMIT 1";
        let facts = self.one(statement, &values![list, event], |row| row.json::<Facts>())?;
        past.awaiting_draw = facts.as_ref().is_some_and(|facts| facts.awaiting_draw);
        past.spots_per_referral = facts.and_then(|facts| facts.spots_per_referral).unwrap_or(0);

        let (kept_order, changed) = self.changed_since(list, event, past.last_entry)?;
        past.were_waiting = kept_order;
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

    /// The entries up to `last` that have changed since an event: first those that were waiting and have only been
    /// offered or given seats, of which nothing more need be read, and then the others.
    fn changed_since(&self, list: ListId, event: u64, last: Option<EntryId>) -> Result<(Vec<EntryId>, Vec<EntryId>)> {
        // The `+ 0` keeps the planner on the range of events, and off the index of every entry's events.
        let statement = "SELECT entry_id, kind, position_before FROM events
                         WHERE list_id = ?1 AND id > ?2 AND entry_id + 0 <= ?3 ORDER BY id";
        let mut was_only_served = BTreeMap::<EntryId, bool>::new();
        self.each(statement, &values![list, event, last], |row| {
            let (entry, kind, position) = (row.take()?, row.take()?, row.take::<Option<u32>>()?);
            let is_serving =
                matches!(kind, EventKind::Invited | EventKind::Reached | EventKind::Extended | EventKind::Joined);
            *was_only_served.entry(entry).or_insert(position.is_some()) &= is_serving;
            Ok(())
        })?;
        let those = |wanted| was_only_served.iter().filter(|(_, was)| **was == wanted).map(|(id, _)| *id).collect();
        Ok((those(true), those(false)))
    }

    /// Events have no gaps and are in order of time, so they are halved and need no index on it. Zero if none.
    fn last_event_by(&self, list: ListId, time: Time) -> Result<u64> {
        let (mut known, mut latest) = (0_u64, self.last_event(list)?);
        while known < latest {
            let middle = (known + latest).div_ceil(2);
            if self.history().time_of_event(list, middle)? <= Some(time) { known = middle } else { latest = middle - 1 }
        }
        Ok(known)
    }
}
