//! `replies`: first outcomes, by idempotency key.

use std::collections::HashMap;

use seatline_core::{ListId, Outcome, Refusal, Time};

use crate::Result;
use crate::parts::ReplyTables;
use crate::sql::{Conflict, Table, values};
use crate::value::{Json, Value};

const REPLIES: Table =
    Table { name: "replies", key_columns: 0, columns: &["key", "fingerprint", "outcome", "created_at", "list_id"] };

/// A keyed hash, which stands for a key or a request without disclosing it.
pub type Digest = [u8; 16];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// Of the request that first used the key.
    pub fingerprint: Digest,
    pub outcome: std::result::Result<Outcome, Vec<Refusal>>,
}

fn blobs(keys: &[Digest]) -> Value<'_> {
    Value::Blobs(keys.iter().map(Digest::as_slice).collect())
}

impl ReplyTables<'_> {
    /// The reply stored under each of these keys, or `None` where it was of a list that has been deleted. One that
    /// names no list is taken to be such if it is older than `list_created_at`.
    pub fn find(&self, keys: &[Digest], list_created_at: Time) -> Result<HashMap<Digest, Option<Reply>>> {
        if keys.is_empty() {
            return Ok(HashMap::new());
        }
        let statement = "SELECT key, fingerprint, outcome, replies.created_at, list_id, lists.id
                         FROM replies LEFT JOIN lists ON lists.id = replies.list_id WHERE key = ANY(?1)";
        self.tx.all(statement, &[blobs(keys)], |row| {
            let (key, reply) = (row.take()?, Reply { fingerprint: row.take()?, outcome: row.take::<Json<_>>()?.0 });
            let (created_at, named, found): (Time, Option<ListId>, Option<ListId>) =
                (row.take()?, row.take()?, row.take()?);
            let counts = if named.is_some() { found.is_some() } else { created_at >= list_created_at };
            Ok((key, counts.then_some(reply)))
        })
    }

    pub fn delete_replies(&self, keys: &[Digest]) -> Result<()> {
        if !keys.is_empty() {
            self.tx.sql.execute("DELETE FROM replies WHERE key = ANY(?1)", &[blobs(keys)])?;
        }
        Ok(())
    }

    pub fn put_replies<'a>(
        &self,
        list: Option<ListId>,
        replies: impl IntoIterator<Item = (&'a Digest, &'a Reply)>,
        now: Time,
    ) -> Result<()> {
        let row =
            |(key, reply): (&'a Digest, &'a Reply)| values![key, &reply.fingerprint, Json(&reply.outcome), now, list];
        let rows = replies.into_iter().map(row);
        // A client that sends one key to two lists at once must not fail the batch of everyone else.
        self.tx.put(&REPLIES, Conflict::Keep, rows)
    }

    /// Deletes up to `limit` replies made before `cutoff`, and says how many.
    pub fn forget_replies(&self, cutoff: Time, limit: usize) -> Result<usize> {
        let statement =
            "DELETE FROM replies WHERE id IN (SELECT id FROM replies ORDER BY id LIMIT ?2) AND created_at < ?1";
        self.tx.sql.execute(statement, &values![cutoff, limit])
    }
}
