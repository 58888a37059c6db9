//! `lists`: what each list is, and the version row that its writers take turns on.

use seatline_core::{Head, ImportHold, List, ListId, Object, Progress, Salt, Settings, Time};

use crate::sql::{Conflict, Row, Table, values};
use crate::value::{Json, Value};
use crate::{Error, Pulse, Result, Transaction, Version};

const LISTS: Table = Table {
    name: "lists",
    key_columns: 1,
    columns: &["id", "slug", "name", "preset", "time_zone", "settings", "salt", "created_at", "draw"],
};

fn read_head(row: &mut Row<'_>) -> Result<Head> {
    let (id, slug, name, preset, time_zone) = (row.take()?, row.take()?, row.take()?, row.take()?, row.take()?);
    let mut stored: Object = row.json()?;
    // A list that is older than these periods keeps everything, and everyone, until its owner chooses otherwise.
    for period in ["keep_unconfirmed", "keep_ended", "keep_joined", "longest_stay"] {
        stored.entry(period).or_insert(serde_json::Value::Null);
    }
    // Nor does a list begin to refuse guests whom it used to take.
    stored.entry("required").or_insert(serde_json::Value::Array(Vec::new()));
    stored.entry("largest_party").or_insert(serde_json::Value::Null);
    // Its own texts and templates are in one language, and so it stays in that.
    stored.entry("languages").or_insert(serde_json::json!([seatline_core::Language::default()]));
    // A term whose staff have no habit of reading a queue does not begin to invite petitions.
    stored.entry("deciders").or_insert(serde_json::json!({}));
    // An owner who lifted the limit by IP address wants none.
    if stored.get("limit_per_ip").is_some_and(serde_json::Value::is_null) {
        stored.entry("limit_unconfirmed_per_ip").or_insert(serde_json::Value::Null);
    }
    // Laid over the preset's, so that a setting added by a later release has a value in an older list.
    let settings = Settings::of(preset).with(&stored).map_err(|invalid| Error::Damaged(invalid.to_string()))?;
    let (salt, created_at, draw) = (Salt(row.take()?), row.take()?, row.json()?);
    Ok(Head { id, slug, name, preset, time_zone, settings, salt, created_at, draw })
}

fn read_version(row: &mut Row<'_>) -> Result<Version> {
    Ok(Version { count: row.take()?, batch_id: row.take()? })
}

pub(crate) fn missing(list: ListId) -> Error {
    Error::Damaged(format!("list {list} has no row"))
}

impl Transaction<'_> {
    pub fn list_id(&self, slug: &str) -> Result<Option<ListId>> {
        // PostgreSQL cannot even compare text that has a NUL in it.
        if slug.contains('\0') {
            return Ok(None);
        }
        self.one("SELECT id FROM lists WHERE slug = ?1", &values![slug], |row| row.take())
    }

    pub fn head(&self, list: ListId) -> Result<Option<Head>> {
        Ok(self.list_row(list)?.map(|(head, ..)| head))
    }

    /// Lists in the order of their ids.
    pub fn heads(&self, after: Option<ListId>, limit: usize) -> Result<Vec<Head>> {
        let statement = format!("SELECT {} FROM lists WHERE id > ?1 ORDER BY id LIMIT ?2", LISTS.select(0));
        self.all(&statement, &values![after.map_or(0, ListId::get), limit], read_head)
    }

    /// The slug of the list that the site's root shows.
    pub fn list_at_root(&self) -> Result<Option<String>> {
        let statement = r#"SELECT slug FROM lists WHERE settings LIKE '%"at_root":true%' ORDER BY id LIMIT 1"#;
        self.one(statement, &[], |row| row.take())
    }

    /// The version of a list, which nobody else can move until this writing transaction ends.
    pub fn lock(&self, list: ListId) -> Result<Version> {
        self.one("SELECT version, batch_id FROM lists WHERE id = ?1 FOR UPDATE", &values![list], read_version)?
            .ok_or_else(|| missing(list))
    }

    pub fn version(&self, list: ListId) -> Result<Option<Version>> {
        self.one("SELECT version, batch_id FROM lists WHERE id = ?1", &values![list], read_version)
    }

    /// Zero if it has none.
    pub(crate) fn last_event(&self, list: ListId) -> Result<u64> {
        Ok(self.one("SELECT event_count FROM lists WHERE id = ?1", &values![list], |row| row.take())?.unwrap_or(0))
    }

    /// The lists that are due or have been written to since `recent`, together with those named.
    pub fn pulses(&self, now: Time, recent: Time, lists: &[ListId]) -> Result<Vec<Pulse>> {
        let statement = "SELECT id, version, batch_id, due_at, written_at FROM lists
                         WHERE due_at <= ?1 OR written_at >= ?2 OR id = ANY(?3)";
        self.all(statement, &[now.into(), recent.into(), Value::ids(lists.iter().copied())], |row| {
            Ok(Pulse { list: row.take()?, version: read_version(row)?, due_at: row.take()?, written_at: row.take()? })
        })
    }

    pub(crate) fn list_row(&self, list: ListId) -> Result<Option<(Head, Version, Progress)>> {
        let statement = format!(
            "SELECT {}, version, batch_id, entry_count, event_count, sequence, import_id, import_until, unsettled,
                    due_at, review_at, written_at
             FROM lists WHERE id = ?1",
            LISTS.select(0)
        );
        self.one(&statement, &values![list], |row| {
            let (head, version) = (read_head(row)?, read_version(row)?);
            Ok((
                head,
                version,
                Progress {
                    entries: row.take()?,
                    events: row.take()?,
                    sequence: row.take()?,
                    import: Option::zip(row.take()?, row.take()?).map(|(import, until)| ImportHold { import, until }),
                    unsettled: row.take()?,
                    due_at: row.take()?,
                    review_at: row.take()?,
                    as_of: row.take()?,
                },
            ))
        })
    }

    pub(crate) fn put_head(&self, head: &Head) -> Result<()> {
        let Head { id, slug, name, preset, time_zone, settings, salt, created_at, draw } = head;
        let row = values![
            *id,
            slug.as_str(),
            name.as_str(),
            *preset,
            time_zone.to_string(),
            Json(settings),
            &salt.0,
            *created_at,
            draw.as_ref().map(Json),
        ];
        self.put(&LISTS, Conflict::Replace, [row])
    }

    /// Fails unless the list is still at `from`.
    pub(crate) fn advance(&self, state: &List, from: Version, to: Version, now: Time) -> Result<()> {
        let (list, progress) = (state.head().id, state.progress());
        let Progress { entries, events, sequence, import, unsettled, due_at, review_at, .. } = progress;
        let changed = self.sql.execute(
            "UPDATE lists SET version = ?4, batch_id = ?5, entry_count = ?6, event_count = ?7, unsettled = ?8,
                 due_at = ?9, written_at = ?10, review_at = ?11, sequence = ?12, import_id = ?13, import_until = ?14,
                 draw_due_at = ?15
             WHERE id = ?1 AND version = ?2 AND batch_id = ?3",
            &values![
                list,
                from.count,
                from.batch_id,
                to.count,
                to.batch_id,
                entries,
                events,
                unsettled,
                due_at,
                now,
                review_at,
                sequence,
                import.map(|hold| hold.import),
                import.map(|hold| hold.until),
                state.draw_due_at(),
            ],
        )?;
        if changed == 1 { Ok(()) } else { Err(Error::Failed(format!("list {list} changed under its writer"))) }
    }
}
