//! What reports read of `events`, `entries` and `offers`: narrow rows, with no contact in them.

use std::collections::HashMap;

use seatline_core::{
    Channel, EntryId, EventKind, Facts, Head, ListId, Object, OfferState, PoolId, Progress, Reason, ReferralHold,
    Status, Time, Utm,
};

use super::lists::missing;
use crate::Result;
use crate::parts::HistoryTables;
use crate::sql::values;
use crate::value::Value;

pub struct PastEvent {
    pub entry: EntryId,
    pub at: Time,
    pub kind: EventKind,
    pub reason: Option<Reason>,
    pub status: Option<Status>,
    pub position_before: Option<u32>,
    pub facts: Facts,
}

pub struct PastEntry {
    pub id: EntryId,
    pub status: Status,
    /// Those asked for by name.
    pub pools: Vec<PoolId>,
    pub tier: i16,
    pub boost: i32,
    pub referrer: Option<EntryId>,
    pub referral_hold: Option<ReferralHold>,
    pub signup_time: Time,
    pub joined_at: Option<Time>,
    pub source: Option<String>,
    pub utm: Utm,
    pub metadata: Object,
}

pub struct PastOffer {
    pub entry: EntryId,
    pub number: u32,
    pub state: OfferState,
    pub pools: Vec<PoolId>,
    pub channel: Option<Channel>,
    pub invited_at: Time,
}

impl HistoryTables<'_> {
    pub fn head_and_progress(&self, list: ListId) -> Result<(Head, Progress)> {
        self.tx.list_row(list)?.map(|(head, _, progress)| (head, progress)).ok_or_else(|| missing(list))
    }

    /// In the order of their ids.
    pub fn pool_codes(&self, list: ListId) -> Result<Vec<String>> {
        self.tx.all("SELECT code FROM pools WHERE list_id = ?1 ORDER BY id", &values![list], |row| row.take::<String>())
    }

    pub fn time_of_event(&self, list: ListId, id: u64) -> Result<Option<Time>> {
        self.tx.one("SELECT at FROM events WHERE list_id = ?1 AND id = ?2", &values![list, id], |row| row.take())
    }

    /// The events about entries that come after this one, oldest first.
    pub fn each_past_event(&self, list: ListId, after: u64, mut each: impl FnMut(PastEvent)) -> Result<()> {
        let statement = "SELECT entry_id, at, kind, reason, status, position_before, facts FROM events
                         WHERE list_id = ?1 AND id > ?2 ORDER BY id";
        self.tx.each(statement, &values![list, after], |row| {
            if let Some(entry) = row.take()? {
                each(PastEvent {
                    entry,
                    at: row.take()?,
                    kind: row.take()?,
                    reason: row.take()?,
                    status: row.take()?,
                    position_before: row.take()?,
                    facts: row.json()?,
                });
            }
            Ok(())
        })
    }

    /// Metadata is the bulk of a row, and is left empty unless it is wanted.
    pub fn each_past_entry(
        &self,
        list: ListId,
        ids: &[EntryId],
        with_metadata: bool,
        mut each: impl FnMut(PastEntry),
    ) -> Result<()> {
        let parameters = [list.into(), Value::ids(ids.iter().copied())];
        // Not a join, for which PostgreSQL may read the details of the whole list.
        let statement = format!(
            "SELECT entry_id, source, utm, {} FROM entry_details WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2))",
            if with_metadata { "metadata" } else { "CAST(NULL AS TEXT)" }
        );
        let mut details: HashMap<EntryId, (Option<String>, Utm, Object)> =
            self.tx.all(&statement, &parameters, |row| Ok((row.take()?, (row.take()?, row.json()?, row.json()?))))?;
        let statement =
            "SELECT id, status, pools, tier, priority_boost, referrer_id, referral_hold, signup_time, joined_at
                         FROM entries WHERE (list_id, id) IN (SELECT ?1, unnest(?2))";
        self.tx.each(statement, &parameters, |row| {
            let id = row.take()?;
            let (source, utm, metadata) = details.remove(&id).unwrap_or_default();
            each(PastEntry {
                id,
                status: row.take()?,
                pools: row.json()?,
                tier: row.take()?,
                boost: row.take()?,
                referrer: row.take()?,
                referral_hold: row.take()?,
                signup_time: row.take()?,
                joined_at: row.take()?,
                source,
                utm,
                metadata,
            });
            Ok(())
        })
    }

    /// Every offer ever made to these entries, in no particular order.
    pub fn each_past_offer(&self, list: ListId, ids: &[EntryId], mut each: impl FnMut(PastOffer)) -> Result<()> {
        let statement = "SELECT entry_id, number, state, pools, channel, invited_at FROM offers
                         WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2))";
        self.tx.each(statement, &[list.into(), Value::ids(ids.iter().copied())], |row| {
            each(PastOffer {
                entry: row.take()?,
                number: row.take()?,
                state: row.take()?,
                pools: row.json()?,
                channel: row.take()?,
                invited_at: row.take()?,
            });
            Ok(())
        })
    }
}
