//! `id_runs`: the marks that keep the ids of entries and people apart from those that a lost history gave out.

use seatline_core::{EntryId, IdRun, List, ListId, PublicId};

use crate::sql::{Conflict, Table, values};
use crate::{Result, Transaction};

const ID_RUNS: Table =
    Table { name: "id_runs", key_columns: 3, columns: &["list_id", "first_entry", "first_person", "mark"] };

impl Transaction<'_> {
    pub(crate) fn put_id_run(&self, list: ListId, run: Option<IdRun>) -> Result<()> {
        self.put(&ID_RUNS, Conflict::Fail, run.map(|run| values![list, run.first_entry, run.first_person, run.mark]))
    }

    /// Oldest first, the runs of the rows that this state of a list does not have yet.
    pub(crate) fn id_runs_after(&self, known: &List) -> Result<Vec<IdRun>> {
        let statement = "SELECT first_entry, first_person, mark FROM id_runs
                         WHERE list_id = ?1 AND first_entry >= ?2 AND first_person >= ?3
                         ORDER BY first_entry, first_person";
        self.all(statement, &values![known.head().id, known.next_entry(), known.next_person()], |row| {
            Ok(IdRun { first_entry: row.take()?, first_person: row.take()?, mark: row.take()? })
        })
    }

    /// For a caller that does not have the list in memory.
    pub fn entry_id(&self, list: ListId, entry: EntryId) -> Result<PublicId> {
        let statement = "SELECT mark FROM id_runs WHERE list_id = ?1 AND first_entry <= ?2
                         ORDER BY first_entry DESC, first_person DESC LIMIT 1";
        Ok(PublicId::of_entry(list, entry, self.one(statement, &values![list, entry], |row| row.take())?))
    }
}
