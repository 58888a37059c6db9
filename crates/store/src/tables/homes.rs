//! `homes`: which node each list's changes are forwarded to.

use seatline_core::{ListId, Time};

use crate::Result;
use crate::parts::SiteTables;
use crate::sql::values;

impl SiteTables<'_> {
    /// Does nothing while another node's lease runs.
    pub fn claim_home(&self, list: ListId, address: &str, now: Time, until: Time) -> Result<()> {
        let statement = "INSERT INTO homes (list_id, address, until) SELECT id, ?2, ?4 FROM lists WHERE id = ?1
                         ON CONFLICT (list_id) DO UPDATE SET address = excluded.address, until = excluded.until
                         WHERE homes.address = excluded.address OR homes.until <= ?3";
        self.tx.sql.execute(statement, &values![list, address, now, until]).map(drop)
    }

    /// The slug, the address and the end of each lease that runs.
    pub fn homes(&self, now: Time) -> Result<Vec<(String, String, Time)>> {
        let statement =
            "SELECT slug, address, until FROM homes JOIN lists ON lists.id = homes.list_id WHERE until > ?1";
        self.tx.all(statement, &values![now], |row| Ok((row.take()?, row.take()?, row.take()?)))
    }
}
