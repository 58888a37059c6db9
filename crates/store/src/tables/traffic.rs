//! `traffic`: what each process counted of a term, minute by minute.

use std::collections::BTreeMap;

use seatline_core::{ListId, RefusalCode, Time};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::parts::HistoryTables;
use crate::sql::{Conflict, Table, values};
use crate::value::Json;

const TRAFFIC: Table = Table { name: "traffic", key_columns: 3, columns: &["list_id", "minute", "process", "counts"] };

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Traffic {
    /// Who made a request while signed in, each counted once.
    pub students: u64,
    pub carts_entered: u64,
    pub seats_given: u64,
    pub refusals: BTreeMap<RefusalCode, u64>,
    /// Requests that were answered 503 or 429.
    pub turned_away: u64,
    /// How many other requests were answered in under 1 ms, 2 ms, 4 ms and so on, and no sooner.
    pub answers: [u64; 17],
}

impl HistoryTables<'_> {
    /// Replaces what this process stored for the same minute.
    pub fn put_traffic(&self, list: ListId, minute: Time, process: u32, counts: &Traffic) -> Result<()> {
        let row = self.tx.version(list)?.map(|_| values![list, minute, process, Json(counts)]);
        self.tx.put(&TRAFFIC, Conflict::Replace, row)
    }

    pub fn forget_traffic(&self, list: ListId, before: Time) -> Result<()> {
        self.tx.sql.execute("DELETE FROM traffic WHERE list_id = ?1 AND minute < ?2", &values![list, before]).map(drop)
    }

    /// Every process's rows of the minutes that begin from one instant to another.
    pub fn traffic(&self, list: ListId, from: Time, until: Time) -> Result<Vec<(Time, Traffic)>> {
        let statement = "SELECT minute, counts FROM traffic WHERE list_id = ?1 AND minute BETWEEN ?2 AND ?3";
        self.tx.all(statement, &values![list, from, until], |row| Ok((row.take()?, row.json()?)))
    }
}
