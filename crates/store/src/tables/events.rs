//! `events`, which are only ever appended, and their `notes`.

use seatline_core::{EntryId, Event, Facts, ListId};

use crate::sql::{Conflict, Row, Table, values};
use crate::value::{Json, Value};
use crate::{Result, Transaction};

#[rustfmt::skip]
const EVENTS: Table = Table {
    name: "events",
    key_columns: 2,
    columns: &[
        "list_id", "id", "at", "kind", "actor", "actor_id", "reason", "entry_id", "pool_id", "status",
        "position_before", "position_after", "facts",
    ],
};

const NOTES: Table = Table { name: "notes", key_columns: 2, columns: &["list_id", "event_id", "text"] };

fn select(rest: &str) -> String {
    format!(
        "SELECT {}, notes.text FROM events
         LEFT JOIN notes ON notes.list_id = events.list_id AND notes.event_id = events.id
         WHERE events.list_id = ?1 {rest}",
        EVENTS.select(1)
    )
}

fn read_event(row: &mut Row<'_>) -> Result<Event> {
    Ok(Event {
        id: row.take()?,
        at: row.take()?,
        kind: row.take()?,
        actor: row.actor()?,
        reason: row.take()?,
        entry: row.take()?,
        pool: row.take()?,
        status: row.take()?,
        position_before: row.take()?,
        position_after: row.take()?,
        facts: row.json()?,
        note: row.take()?,
    })
}

impl Transaction<'_> {
    pub(crate) fn put_events(&self, list: ListId, events: &[Event]) -> Result<()> {
        let rows = events.iter().map(|event| {
            values![
                list,
                event.id,
                event.at,
                event.kind,
                event.actor.kind(),
                event.actor.id(),
                event.reason,
                event.entry,
                event.pool,
                event.status,
                event.position_before,
                event.position_after,
                (event.facts != Facts::default()).then_some(Json(&event.facts)),
            ]
        });
        self.put(&EVENTS, Conflict::Fail, rows)?;
        let notes = events.iter().filter_map(|event| Some(values![list, event.id, event.note.as_deref()?]));
        self.put(&NOTES, Conflict::Fail, notes)
    }

    /// A page of one entry's events, oldest first.
    pub fn events_of(&self, list: ListId, entry: EntryId, after: u64, limit: usize) -> Result<Vec<Event>> {
        let page = "SELECT id FROM events WHERE list_id = ?1 AND entry_id = ?2 AND id > ?3 ORDER BY id LIMIT ?4";
        self.all(
            &select(&format!("AND events.id IN ({page}) ORDER BY events.id")),
            &values![list, entry, after, limit],
            read_event,
        )
    }

    pub(crate) fn each_event_of(&self, list: ListId, entries: &[EntryId], mut each: impl FnMut(Event)) -> Result<()> {
        let theirs = "SELECT id FROM events WHERE list_id = ?1 AND entry_id = ANY(?2)";
        let statement = select(&format!("AND events.id IN ({theirs}) ORDER BY events.id"));
        self.each(&statement, &[list.into(), Value::ids(entries.iter().copied())], |row| read_event(row).map(&mut each))
    }

    pub(crate) fn each_event(&self, list: ListId, mut each: impl FnMut(Event)) -> Result<()> {
        self.each(&select("ORDER BY events.id"), &values![list], |row| read_event(row).map(&mut each))
    }
}
