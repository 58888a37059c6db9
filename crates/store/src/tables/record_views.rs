//! `record_views`: who has been shown each student's record.

use seatline_core::{Actor, ListId, PersonId, Time};

use crate::Result;
use crate::parts::HistoryTables;
use crate::sql::{Conflict, Table, values};

const RECORD_VIEWS: Table =
    Table { name: "record_views", key_columns: 5, columns: &["list_id", "person_id", "minute", "actor", "actor_id"] };

impl HistoryTables<'_> {
    pub fn record_view(&self, list: ListId, student: PersonId, actor: Actor, at: Time) -> Result<()> {
        let minute = Time::from_millis(at.millis() - at.millis().rem_euclid(60_000));
        let row = |_| values![list, student, minute, actor.kind(), actor.id().unwrap_or(0)];
        self.tx.put(&RECORD_VIEWS, Conflict::Keep, self.tx.version(list)?.map(row))
    }

    /// Newest first.
    pub fn record_views(
        &self,
        list: ListId,
        student: PersonId,
        skip: usize,
        limit: usize,
    ) -> Result<Vec<(Time, Actor)>> {
        let statement = "SELECT minute, actor, actor_id FROM record_views WHERE list_id = ?1 AND person_id = ?2
                         ORDER BY minute DESC, actor DESC, actor_id DESC LIMIT ?3 OFFSET ?4";
        self.tx.all(statement, &values![list, student, limit, skip], |row| Ok((row.take()?, row.actor()?)))
    }
}
