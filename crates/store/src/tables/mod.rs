//! One module for each table or close-knit group of them, with its columns, its writer and its queries.

pub mod actions;
pub mod activity;
pub mod answers;
pub mod attempts;
pub mod backups;
mod claims;
pub mod details;
pub mod draws;
pub mod entries;
pub mod erasure;
pub mod events;
pub mod history;
pub mod imports;
pub mod keys;
pub mod lists;
pub mod mail_health;
pub mod messages;
pub mod outbox;
pub mod password_links;
pub mod people;
pub mod pools;
pub mod referrals;
pub mod replies;
pub mod staff;
pub mod templates;
pub mod texts;
pub mod webhook_deliveries;
pub mod webhooks;

use seatline_core::ListId;

use crate::value::Value;

/// Which of a list's rows to read.
#[derive(Clone, Copy)]
pub(crate) enum Only<'a, Id> {
    All,
    These(&'a [Id]),
}

impl<'a, Id: Copy + Into<Value<'a>>> Only<'_, Id> {
    /// The `WHERE` clause for `table`, and its parameters.
    fn clause(self, table: &str, list: ListId) -> (String, Vec<Value<'a>>) {
        match self {
            Self::All => (format!("{table}.list_id = ?1"), vec![list.into()]),
            Self::These(ids) => (
                format!("({table}.list_id, {table}.id) IN (SELECT ?1, unnest(?2))"),
                vec![list.into(), Value::ids(ids.iter().copied())],
            ),
        }
    }
}
