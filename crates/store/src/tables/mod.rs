//! One module for each table or close-knit group of them, with its columns, its writer and its queries.

pub mod actions;
pub mod activity;
pub mod announcements;
pub mod answers;
pub mod attempts;
pub mod attention;
pub mod backups;
pub mod claims;
pub mod counters;
pub mod deleted_lists;
pub mod details;
pub mod draws;
pub mod entries;
pub mod erasure;
pub mod events;
pub mod history;
pub mod homes;
pub mod id_runs;
pub mod images;
pub mod import_mappings;
pub mod imports;
pub mod journal;
pub mod keys;
pub mod lists;
pub mod mail_health;
pub mod messages;
pub mod namesakes;
pub mod origins;
pub mod outbox;
pub mod password_links;
pub mod people;
pub mod pools;
pub mod recipients;
mod record_views;
pub mod referrals;
pub mod replies;
pub mod site;
pub mod staff;
pub mod staff_factors;
pub mod staff_sessions;
pub mod templates;
pub mod texts;
pub mod traffic;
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
    /// Many ids with no gap, as an import leaves them, are read as a range, which needs neither seeking nor sorting.
    fn ends_of_run(ids: &[Id]) -> Option<[Id; 2]> {
        const SHORTEST: usize = 64;
        let follows = |pair: &[Id]| match (pair[0].into(), pair[1].into()) {
            (Value::Integer(id), Value::Integer(next)) => next == id + 1,
            _ => false,
        };
        (ids.len() >= SHORTEST && ids.windows(2).all(follows)).then(|| [ids[0], ids[ids.len() - 1]])
    }

    /// The `WHERE` clause for `table`, and its parameters.
    fn clause(self, table: &str, list: ListId) -> (String, Vec<Value<'a>>) {
        let Self::These(ids) = self else { return (format!("{table}.list_id = ?1"), vec![list.into()]) };
        match Self::ends_of_run(ids) {
            Some([first, last]) => (
                format!("{table}.list_id = ?1 AND {table}.id BETWEEN ?2 AND ?3"),
                vec![list.into(), first.into(), last.into()],
            ),
            None => (
                format!("({table}.list_id, {table}.id) IN (SELECT ?1, unnest(?2))"),
                vec![list.into(), Value::ids(ids.iter().copied())],
            ),
        }
    }
}
