//! `replies`: first outcomes, by idempotency key.

use std::collections::HashMap;

use seatline_core::{Outcome, Refusal, Time};

use crate::sql::{Conflict, Table, values};
use crate::value::{Json, Value};
use crate::{Result, Transaction};

const REPLIES: Table =
    Table { name: "replies", key_columns: 0, columns: &["key", "fingerprint", "outcome", "created_at"] };

/// A keyed hash, which stands for a key or a request without disclosing it.
pub type Digest = [u8; 16];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// Of the request that first used the key.
    pub fingerprint: Digest,
    pub outcome: std::result::Result<Outcome, Vec<Refusal>>,
}

impl Transaction<'_> {
    pub fn replies(&self, keys: &[Digest]) -> Result<HashMap<Digest, Reply>> {
        if keys.is_empty() {
            return Ok(HashMap::new());
        }
        let keys = Value::Blobs(keys.iter().map(Digest::as_slice).collect());
        self.all("SELECT key, fingerprint, outcome FROM replies WHERE key = ANY(?1)", &[keys], |row| {
            Ok((row.take()?, Reply { fingerprint: row.take()?, outcome: row.take::<Json<_>>()?.0 }))
        })
    }

    pub fn put_replies<'a>(&self, replies: impl IntoIterator<Item = (&'a Digest, &'a Reply)>, now: Time) -> Result<()> {
        let rows = replies.into_iter().map(|(key, reply)| values![key, &reply.fingerprint, Json(&reply.outcome), now]);
        // A client that sends one key to two lists at once must not fail the batch of everyone else.
        self.put(&REPLIES, Conflict::Keep, rows)
    }

    /// Deletes up to `limit` replies made before `cutoff`, and says how many.
    pub fn forget_replies(&self, cutoff: Time, limit: usize) -> Result<usize> {
        let statement =
            "DELETE FROM replies WHERE id IN (SELECT id FROM replies ORDER BY id LIMIT ?2) AND created_at < ?1";
        self.sql.execute(statement, &values![cutoff, limit])
    }
}
