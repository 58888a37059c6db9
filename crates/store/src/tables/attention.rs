//! What waits for a list's staff, counted without loading the list.

use seatline_core::{ListId, ReferralHold, Time};

use crate::Result;
use crate::parts::HistoryTables;
use crate::sql::values;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attention {
    pub failed_messages: usize,
    /// Open offers that no message can tell of.
    pub unreached_offers: usize,
    pub dead_addresses: usize,
    pub recent_replies: usize,
    pub held_referrals: usize,
    pub unchecked_claims: usize,
}

impl Attention {
    /// Counting stops here.
    pub const MOST: usize = 1_000;
}

impl HistoryTables<'_> {
    pub fn attention(&self, list: ListId, replied_since: Time) -> Result<Attention> {
        let count = |rows: &str| {
            let statement = format!("SELECT count(*) FROM (SELECT 1 FROM {rows} LIMIT ?2) AS counted");
            Ok::<_, crate::Error>(
                self.tx.one(&statement, &values![list, Attention::MOST], |row| row.take())?.unwrap_or(0),
            )
        };
        let replies = self.tx.recipients().replies(list, Attention::MOST / 10)?;
        Ok(Attention {
            failed_messages: count("messages WHERE list_id = ?1 AND state = 'failed'")?,
            unreached_offers: count(
                "offers WHERE list_id = ?1 AND state = 'open' AND reach = 'pending' AND channel IS NULL",
            )?,
            dead_addresses: self.tx.recipients().bounced(list, Attention::MOST)?.len(),
            recent_replies: replies.iter().filter(|reply| reply.at >= replied_since).count(),
            held_referrals: count(&format!(
                "entries WHERE list_id = ?1 AND referral_hold IS NOT NULL AND ended_at IS NULL AND referral_hold <> '{}'",
                ReferralHold::Rejected
            ))?,
            unchecked_claims: count(
                "(SELECT DISTINCT person_id FROM entry_details JOIN entries ON entries.list_id = entry_details.list_id
                      AND entries.id = entry_details.entry_id
                  WHERE entry_details.list_id = ?1 AND priority_reason IS NOT NULL AND priority_verified IS NULL
                      AND ended_at IS NULL AND status <> 'unconfirmed') AS claimants",
            )?,
        })
    }
}
