//! Claims to priority that staff have yet to look at.

use seatline_core::{EntryId, ListId};

use crate::sql::values;
use crate::{Result, Transaction};

impl Transaction<'_> {
    /// Oldest first, whatever has become of the entries since.
    pub fn unreviewed_claims(&self, list: ListId) -> Result<Vec<EntryId>> {
        let statement = "SELECT entry_id FROM entry_details
                         WHERE list_id = ?1 AND priority_reason IS NOT NULL AND priority_verified IS NULL ORDER BY entry_id";
        self.all(statement, &values![list], |row| row.take::<EntryId>())
    }
}
