//! `entry_answers`, an index of the metadata keys that a list declares, and `answer_indexes`, how complete each is.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use seatline_core::{Changes, DetailsChange, EntryId, List, ListId, Object, answer_text, limit};

use super::lists::missing;
use crate::Result;
use crate::parts::AnswerTables;
use crate::sql::{Conflict, Row, Table, values};
use crate::value::Value;

const ANSWERS: Table =
    Table { name: "entry_answers", key_columns: 3, columns: &["list_id", "entry_id", "key", "value"] };

const INDEXES: Table =
    Table { name: "answer_indexes", key_columns: 2, columns: &["list_id", "key", "declared", "unfilled"] };

/// Entries indexed in one transaction, which holds the list's lock.
const FILL_STEP: u32 = 1_000;
/// Entries read in one query where there is no index.
const SCAN_STEP: u32 = 20_000;

/// Part of a search, in the order of ids.
pub struct Matches {
    pub entries: Vec<EntryId>,
    /// Where to go on from, unless that was all.
    pub resume_after: Option<u32>,
}

/// PostgreSQL bounds the size of an index's rows, and has no NUL in its text.
fn is_indexable(text: &str) -> bool {
    text.chars().nth(limit::LINE).is_none() && !text.contains('\0')
}

fn read_metadata(row: &mut Row<'_>) -> Result<(EntryId, Object)> {
    Ok((row.take()?, row.json()?))
}

impl AnswerTables<'_> {
    /// Runs once the batch's details are written.
    pub(crate) fn index_answers(&self, list: &List, changes: &Changes) -> Result<()> {
        let id = list.head().id;
        let keys: Vec<_> = list.settings().fields.iter().map(|field| field.key.as_str()).collect();
        if changes.head {
            self.declare(id, &keys, list.progress().entries)?;
        }
        if keys.is_empty() {
            return Ok(());
        }
        // The last that each entry was given. What was copied from another, or added to, has to be read.
        let answered = changes.details.iter().filter_map(|(entry, change)| match change {
            DetailsChange::Merge(details) => Some((*entry, Some(details.metadata.as_ref()?))),
            DetailsChange::Fill(details) => details.metadata.as_ref().map(|_| (*entry, None)),
            DetailsChange::ClearSource | DetailsChange::ClearConsent => None,
            DetailsChange::CopyOf(_) => Some((*entry, None)),
        });
        let answered: BTreeMap<_, _> = answered.collect();
        let is_new = |entry: &EntryId| changes.entries.get(entry).is_some_and(|change| change.before.is_none());
        if !answered.keys().all(is_new) {
            let statement = "DELETE FROM entry_answers WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2))";
            self.tx.sql.execute(statement, &[id.into(), Value::ids(answered.keys().copied())])?;
        }
        let copies: Vec<_> = answered.iter().filter(|(_, given)| given.is_none()).map(|(entry, _)| *entry).collect();
        self.put_answers(id, &keys, &self.metadata_of(id, &copies)?)?;
        self.put_answers(id, &keys, &Vec::from_iter(answered.into_iter().filter_map(|(id, given)| Some((id, given?)))))
    }

    pub(super) fn put_answers(
        &self,
        list: ListId,
        keys: &[&str],
        metadata: &[(EntryId, impl Borrow<Object>)],
    ) -> Result<()> {
        let rows = metadata.iter().flat_map(|(entry, metadata)| {
            keys.iter().filter_map(move |key| {
                let text = answer_text(metadata.borrow().get(*key)?).filter(|text| is_indexable(text))?;
                Some(values![list, *entry, *key, text])
            })
        });
        self.tx.put(&ANSWERS, Conflict::Fail, rows)
    }

    /// A key that comes or goes leaves every entry so far to be gone through, to add its rows or to remove them.
    fn declare(&self, list: ListId, keys: &[&str], entries: u32) -> Result<()> {
        let statement = "SELECT key, declared FROM answer_indexes WHERE list_id = ?1";
        let known: BTreeMap<String, bool> =
            self.tx.all(statement, &values![list], |row| Ok((row.take()?, row.take()?)))?;
        let added = keys.iter().filter(|key| known.get(**key) != Some(&true)).map(|key| (*key, true));
        let removed = known.iter().filter(|(key, declared)| **declared && !keys.contains(&key.as_str()));
        let changed = added.chain(removed.map(|(key, _)| (key.as_str(), false)));
        self.tx.put(&INDEXES, Conflict::Replace, changed.map(|(key, declared)| values![list, key, declared, entries]))
    }

    /// A list with an index that has yet to be filled or emptied.
    pub fn list_to_index(&self) -> Result<Option<ListId>> {
        self.tx.one("SELECT list_id FROM answer_indexes WHERE unfilled > 0 LIMIT 1", &[], |row| row.take())
    }

    /// Takes one of the list's unfinished indexes a step further.
    pub fn fill_index(&self, list: ListId) -> Result<()> {
        self.tx.lock(list)?;
        let statement =
            "SELECT key, declared, unfilled FROM answer_indexes WHERE list_id = ?1 AND unfilled > 0 LIMIT 1";
        let next = self.tx.one(statement, &values![list], |row| Ok((row.take()?, row.take()?, row.take()?)))?;
        let Some((key, is_declared, last)): Option<(String, bool, u32)> = next else { return Ok(()) };
        let after = last.saturating_sub(FILL_STEP);
        let entries: Vec<_> = (after + 1..=last).filter_map(EntryId::new).collect();
        // The key is hidden from the planner, which would otherwise walk all of its rows.
        let statement =
            "DELETE FROM entry_answers WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2)) AND key || '' = ?3";
        self.tx.sql.execute(statement, &[list.into(), Value::ids(entries.iter().copied()), key.as_str().into()])?;
        if is_declared {
            self.put_answers(list, &[&key], &self.metadata_of(list, &entries)?)?;
        }
        self.tx.put(&INDEXES, Conflict::Replace, [values![list, key.as_str(), is_declared, after]])
    }

    pub fn metadata_of(&self, list: ListId, entries: &[EntryId]) -> Result<Vec<(EntryId, Object)>> {
        if entries.is_empty() {
            return Ok(Vec::new());
        }
        let statement =
            "SELECT entry_id, metadata FROM entry_details WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2))";
        self.tx.all(statement, &[list.into(), Value::ids(entries.iter().copied())], read_metadata)
    }

    fn can_look_up(&self, list: ListId, key: &str, value: &str) -> Result<bool> {
        let statement =
            "SELECT 1 FROM answer_indexes WHERE list_id = ?1 AND key = ?2 AND declared = 1 AND unfilled = 0";
        Ok(is_indexable(key) && is_indexable(value) && self.tx.exists(statement, &values![list, key])?)
    }

    /// Entries whose answer, as [`answer_text`] spells it, is exactly `value`, newest first. `None` if the key has no
    /// complete index, or the value is too long to be in one.
    pub fn entries_with_metadata(
        &self,
        list: ListId,
        key: &str,
        value: &str,
        before: Option<EntryId>,
        limit: usize,
    ) -> Result<Option<Vec<EntryId>>> {
        if !self.can_look_up(list, key, value)? {
            return Ok(None);
        }
        let statement = "SELECT entry_id FROM entry_answers WHERE list_id = ?1 AND key = ?2 AND value = ?3
                         AND entry_id < ?4 ORDER BY entry_id DESC LIMIT ?5";
        let before = before.map_or(u32::MAX, EntryId::get);
        self.tx.all(statement, &values![list, key, value, before, limit], |row| row.take::<EntryId>()).map(Some)
    }

    /// The next entries with this answer, for any key. With no index it reads a bounded stretch, which may hold none.
    pub fn search_metadata(&self, list: ListId, key: &str, value: &str, after: u32) -> Result<Matches> {
        if self.can_look_up(list, key, value)? {
            let statement = "SELECT entry_id FROM entry_answers WHERE list_id = ?1 AND key = ?2 AND value = ?3
                             AND entry_id > ?4 ORDER BY entry_id LIMIT ?5";
            let entries: Vec<EntryId> =
                self.tx.all(statement, &values![list, key, value, after, SCAN_STEP], |row| row.take::<EntryId>())?;
            return Ok(Matches { resume_after: entries.get(SCAN_STEP as usize - 1).map(|id| id.get()), entries });
        }
        let (last, mut entries) = (after.saturating_add(SCAN_STEP), Vec::new());
        let statement = "SELECT entry_id, metadata FROM entry_details
                         WHERE list_id = ?1 AND entry_id > ?2 AND entry_id <= ?3 AND metadata IS NOT NULL ORDER BY entry_id";
        self.tx.each(statement, &values![list, after, last], |row| {
            let (entry, metadata) = read_metadata(row)?;
            entries.extend((metadata.get(key).and_then(answer_text).as_deref() == Some(value)).then_some(entry));
            Ok(())
        })?;
        let (.., progress) = self.tx.list_row(list)?.ok_or_else(|| missing(list))?;
        Ok(Matches { entries, resume_after: (last < progress.entries).then_some(last) })
    }
}
