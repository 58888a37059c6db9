//! What a simulated node runs on: a clock of its own, seeded randomness, and an unreliable way to the database.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use rusqlite::Connection;
use seatline_core::{Changes, List, ListId, Outcome, Time};
use seatline_engine::Host;
use seatline_store::{Error, Loaded, Result, Store, Transaction};
use tempfile::TempDir;

use crate::Dice;

type Answer = seatline_engine::Result<Outcome>;

pub struct Disk {
    pub store: Store,
    outsider: Connection,
    _folder: TempDir,
}

impl Disk {
    /// In memory where that can be had, since waiting for a real disk would show nothing here.
    pub fn new() -> Self {
        let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).expect("a temporary folder");
        let path = folder.path().join("seatline.db");
        let store = Store::open(&path).expect("a store");
        Self { store, outsider: Connection::open(path).expect("a connection"), _folder: folder }
    }

    /// Keeps a copy of the list's rows, to [go back](Self::rewind) to.
    pub fn copy(&self, list: ListId) {
        for (table, column) in self.tables() {
            let copy = format!(
                "DROP TABLE IF EXISTS temp.old_{table};
                 CREATE TEMP TABLE old_{table} AS SELECT * FROM {table} WHERE {column} = {list}"
            );
            self.outsider.execute_batch(&copy).expect("the rows can be copied");
        }
    }

    /// As a restore does, or a failover to a standby that was behind.
    pub fn rewind(&self, list: ListId) {
        for (table, column) in self.tables() {
            let rewind =
                format!("DELETE FROM {table} WHERE {column} = {list}; INSERT INTO {table} SELECT * FROM old_{table}");
            self.outsider.execute_batch(&rewind).expect("the rows can be put back");
        }
    }

    /// Each table that has a list's rows, and the column that says whose they are.
    fn tables(&self) -> Vec<(String, &'static str)> {
        let statement = "SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                         WHERE tables.type = 'table' AND columns.name = 'list_id'";
        let mut statement = self.outsider.prepare(statement).expect("a query");
        let tables = statement.query_map([], |row| row.get(0)).expect("the tables");
        tables.map(|table| (table.expect("a name"), "list_id")).chain([("lists".into(), "id")]).collect()
    }

    /// As if every node that is behind had fallen too far behind to catch up.
    pub fn prune_log(&self, list: ListId) {
        let statement =
            "DELETE FROM batches WHERE list_id = ?1 AND version < (SELECT version FROM lists WHERE id = ?1)";
        self.outsider.execute(statement, [list.get()]).expect("the log can be pruned");
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Unreachable,
    /// After the work, and before the commit.
    Aborted,
    /// The connection breaks before the commit arrives.
    LostCommit,
    /// It breaks after.
    LostReply,
    /// Lies, which the engine cannot survive. They are here to show that the simulation would notice.
    FalseSuccess,
    FalseFailure,
}

impl Fault {
    pub const ALL: &[Self] = &[Self::Unreachable, Self::Aborted, Self::LostCommit, Self::LostReply];

    pub fn name(self) -> &'static str {
        match self {
            Self::Unreachable => "turns with the database away",
            Self::Aborted => "aborted transactions",
            Self::LostCommit => "lost commits",
            Self::LostReply => "lost replies to commits",
            Self::FalseSuccess | Self::FalseFailure => "lies",
        }
    }
}

pub struct Machine<'a> {
    store: &'a Store,
    dice: RefCell<Dice>,
    pub now: Time,
    pub fault: Option<Fault>,
    published: Cell<Option<Loaded>>,
}

impl<'a> Machine<'a> {
    pub fn new(disk: &'a Disk, seed: u64, now: Time) -> Self {
        Self { store: &disk.store, dice: Dice(seed).into(), now, fault: None, published: Cell::new(None) }
    }

    /// What it has shown to readers since this was last asked.
    pub fn published(&self) -> Option<Loaded> {
        self.published.take()
    }

    fn roll_back<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> T {
        let mut value = None;
        let rolled_back = self.store.write(|tx| {
            value = Some(work(tx).expect("the store takes the batch"));
            Err::<(), _>(Error::Failed(String::new()))
        });
        assert!(rolled_back.is_err());
        value.expect("the work was done")
    }
}

impl Host for Machine<'_> {
    fn read<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        match self.fault {
            Some(Fault::Unreachable) => Err(Error::Failed("it is away".into())),
            _ => Ok(self.store.read(work).expect("the store can be read")),
        }
    }

    fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        let value = match self.fault {
            Some(Fault::Unreachable) => return Err(Error::Failed("it is away".into())),
            Some(Fault::Aborted | Fault::LostCommit | Fault::FalseSuccess) => self.roll_back(work),
            None | Some(Fault::LostReply | Fault::FalseFailure) => {
                self.store.write(work).expect("the store takes the batch")
            }
        };
        match self.fault {
            None | Some(Fault::FalseSuccess) => Ok(value),
            Some(Fault::LostCommit | Fault::LostReply) => Err(Error::OutcomeUnknown("the connection broke".into())),
            Some(_) => Err(Error::Failed("the transaction was aborted".into())),
        }
    }

    fn now(&self) -> Time {
        self.now
    }

    fn random<const BYTES: usize>(&self) -> [u8; BYTES] {
        std::array::from_fn(|_| self.dice.borrow_mut().below(256) as u8)
    }

    fn can_text(&self) -> bool {
        true
    }

    fn room_to_wait(&self, _: &List) -> usize {
        usize::MAX
    }

    fn publish(&self, state: &Loaded) {
        self.published.set(Some(state.clone()));
    }

    fn follow_up<'a>(&self, _: &List, _: &Changes, _: impl ExactSizeIterator<Item = &'a Answer>, _: Duration) {}
}
