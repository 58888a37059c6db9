//! `replies`: first outcomes, by idempotency key.

use seatline_core::{Outcome, Refusal, Time};

use crate::sql::{Conflict, Table, values};
use crate::value::Json;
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
    pub fn reply(&self, key: &Digest) -> Result<Option<Reply>> {
        self.one("SELECT fingerprint, outcome FROM replies WHERE key = ?1", &values![key], |row| {
            Ok(Reply { fingerprint: row.take()?, outcome: row.take::<Json<_>>()?.0 })
        })
    }

    pub fn put_replies<'a>(&self, replies: impl IntoIterator<Item = (&'a Digest, &'a Reply)>, now: Time) -> Result<()> {
        let rows = replies.into_iter().map(|(key, reply)| values![key, &reply.fingerprint, Json(&reply.outcome), now]);
        self.put(&REPLIES, Conflict::Fail, rows)
    }

    /// Deletes up to `limit` replies made before `cutoff`, and says how many.
    pub fn forget_replies(&self, cutoff: Time, limit: usize) -> Result<usize> {
        let statement =
            "DELETE FROM replies WHERE id IN (SELECT id FROM replies ORDER BY id LIMIT ?2) AND created_at < ?1";
        self.sql.execute(statement, &values![cutoff, limit])
    }
}
