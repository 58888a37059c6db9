//! What reviewing referrals needs of `entries` and `entry_details`.

use std::collections::HashMap;

use seatline_core::{EntryId, ListId};

use crate::value::Value;
use crate::{Result, Transaction};

impl Transaction<'_> {
    /// Of those of these entries that have one.
    pub fn ip_hashes(&self, list: ListId, entries: &[EntryId]) -> Result<HashMap<EntryId, String>> {
        let statement = "SELECT entry_id, ip_hash FROM entry_details
            WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2)) AND ip_hash IS NOT NULL";
        self.all(statement, &[list.into(), Value::ids(entries.iter().copied())], |row| Ok((row.take()?, row.take()?)))
    }

    /// The ended entries that any of these referred.
    pub fn ended_referrals(&self, list: ListId, referrers: &[EntryId]) -> Result<Vec<EntryId>> {
        let statement = "SELECT id FROM entries WHERE (list_id, referrer_id) IN (SELECT ?1, unnest(?2))
            AND ended_at IS NOT NULL";
        self.all(statement, &[list.into(), Value::ids(referrers.iter().copied())], |row| row.take::<EntryId>())
    }
}
