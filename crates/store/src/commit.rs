//! Writing a batch, and the log of recent batches from which other processes catch up.

use seatline_core::{Changes, EntryId, List, ListId, PersonId, PoolId, Time};
use serde::{Deserialize, Serialize};

use crate::sql::{Conflict, Table, values};
use crate::value::Json;
use crate::{Result, Transaction};

const BATCHES: Table =
    Table { name: "batches", key_columns: 2, columns: &["list_id", "version", "batch_id", "touched"] };

/// A process that has fallen further behind than this loads the list afresh.
const BATCHES_KEPT: u64 = 4_096;
const PRUNE_EVERY: u64 = 256;

/// A point in a list's history. The random batch id tells apart two histories of one length, which a database that
/// has gone back in time can produce.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version {
    pub count: u64,
    pub batch_id: u64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Touched {
    pub pools: Vec<PoolId>,
    pub people: Vec<PersonId>,
    pub entries: Vec<EntryId>,
}

impl Transaction<'_> {
    /// Writes the changes that took a list from version `from` to its present state. A new list is at the default
    /// version.
    pub fn commit_batch(
        &self,
        list: &List,
        changes: &Changes,
        from: Version,
        batch_id: u64,
        now: Time,
    ) -> Result<Version> {
        let id = list.head().id;
        let version = Version { count: from.count + 1, batch_id };
        if changes.head {
            self.put_head(list.head())?;
        }
        self.draws().put_earlier_draws(id, &changes.earlier_draws)?;
        self.advance(list, from, version, now)?;
        self.put_pools(id, changes.pools.iter().map(|pool| list.pool(*pool)))?;
        let owners = self.owners_of_erased(id, changes)?;
        self.release_keys(id, &(&changes.erased.people | &changes.corrected))?;
        self.put_people(list, changes)?;
        self.put_contacts(id, &changes.contacts)?;
        self.put_former_keys(id, &changes.former_keys)?;
        self.put_entries(id, &changes.entries)?;
        self.put_id_run(id, changes.id_run)?;
        self.put_offers(id, &changes.offers)?;
        self.put_details(id, &changes.details)?;
        self.answers().index_answers(list, changes)?;
        self.put_events(id, &changes.events)?;
        self.outbox().put_messages(id, &changes.messages)?;
        self.erase(list, &changes.erased)?;
        self.erase_origins(id, &changes.erased.entries, &owners)?;

        let touched = Touched {
            pools: changes.pools.iter().copied().collect(),
            people: changes.people.iter().copied().collect(),
            entries: changes.entries.keys().copied().collect(),
        };
        self.put(&BATCHES, Conflict::Fail, [values![id, version.count, batch_id, Json(touched)]])?;
        if version.count > BATCHES_KEPT && version.count.is_multiple_of(PRUNE_EVERY) {
            let statement = "DELETE FROM batches WHERE list_id = ?1 AND version < ?2";
            self.sql.execute(statement, &values![id, version.count - BATCHES_KEPT])?;
        }
        Ok(version)
    }

    /// The rows that batches after `version` touched, or `None` if the log does not hold that version.
    pub(crate) fn touched_since(&self, list: ListId, version: Version) -> Result<Option<Touched>> {
        let statement = "SELECT 1 FROM batches WHERE list_id = ?1 AND version = ?2 AND batch_id = ?3";
        if self.one(statement, &values![list, version.count, version.batch_id], |_| Ok(()))?.is_none() {
            return Ok(None);
        }
        let mut all = Touched::default();
        self.each(
            "SELECT touched FROM batches WHERE list_id = ?1 AND version > ?2",
            &values![list, version.count],
            |row| {
                let touched: Touched = row.json()?;
                all.pools.extend(touched.pools);
                all.people.extend(touched.people);
                all.entries.extend(touched.entries);
                Ok(())
            },
        )?;
        Ok(Some(all))
    }
}
