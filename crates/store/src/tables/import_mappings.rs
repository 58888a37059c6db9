//! `import_mappings`: how a list's earlier files were read. Each is JSON, which means nothing here.

use seatline_core::{ListId, Time};

use crate::Result;
use crate::parts::UploadTables;
use crate::sql::{Conflict, Table, values};

const MAPPINGS: Table =
    Table { name: "import_mappings", key_columns: 3, columns: &["list_id", "kind", "shape", "mapping", "used_at"] };

/// For each kind of file.
const MOST_KEPT: usize = 20;

impl UploadTables<'_> {
    /// The latest first.
    pub fn import_mappings(&self, list: ListId, kind: &str) -> Result<Vec<String>> {
        let statement = "SELECT mapping FROM import_mappings WHERE list_id = ?1 AND kind = ?2 ORDER BY used_at DESC";
        self.tx.all(statement, &values![list, kind], |row| row.take())
    }

    pub fn put_import_mapping(&self, list: ListId, kind: &str, shape: &str, mapping: &str, now: Time) -> Result<()> {
        self.tx.put(&MAPPINGS, Conflict::Replace, [values![list, kind, shape, mapping, now]])?;
        let statement = "DELETE FROM import_mappings WHERE list_id = ?1 AND kind = ?2 AND shape NOT IN (
                             SELECT shape FROM import_mappings WHERE list_id = ?1 AND kind = ?2
                             ORDER BY used_at DESC LIMIT ?3)";
        self.tx.sql.execute(statement, &values![list, kind, MOST_KEPT]).map(drop)
    }
}
