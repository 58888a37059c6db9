//! `imports` that are being made in the browser, and the `import_parts` of their files.

use seatline_core::{ListId, Time, words};

use crate::parts::UploadTables;
use crate::sql::{Conflict, Row, Table, values};
use crate::value::{Cell, Value};
use crate::{Error, Result};

const IMPORTS: Table = Table {
    name: "imports",
    key_columns: 1,
    columns: &["id", "list_id", "file_name", "stage", "turn", "choices", "findings", "touched_at"],
};

const PARTS: Table = Table { name: "import_parts", key_columns: 2, columns: &["import_id", "number", "bytes"] };

words! {
    pub enum ImportStage {
        Uploading = "uploading",
        Checking = "checking",
        Checked = "checked",
        Importing = "importing",
        Done = "done",
        Discarded = "discarded",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredImport {
    /// Random, so that an old page never leads to a later import.
    pub id: i64,
    pub list: ListId,
    pub file_name: String,
    pub stage: ImportStage,
    pub turn: u32,
    /// These two are JSON, which means nothing here.
    pub choices: String,
    pub findings: Option<String>,
    pub touched_at: Time,
}

fn read_import(row: &mut Row<'_>) -> Result<StoredImport> {
    Ok(StoredImport {
        id: row.take()?,
        list: row.take()?,
        file_name: row.take()?,
        stage: row.take()?,
        turn: row.take()?,
        choices: row.take()?,
        findings: row.take()?,
        touched_at: row.take()?,
    })
}

impl UploadTables<'_> {
    pub fn add_import(&self, import: &StoredImport) -> Result<()> {
        let StoredImport { id, list, turn, touched_at, stage, .. } = *import;
        let (name, choices, findings) = (&*import.file_name, &*import.choices, import.findings.as_deref());
        self.tx.put(&IMPORTS, Conflict::Fail, [values![id, list, name, stage, turn, choices, findings, touched_at]])
    }

    /// False, with nothing changed, unless it is still at turn `from`.
    pub fn update_import(&self, import: &StoredImport, from: u32) -> Result<bool> {
        let statement = "UPDATE imports SET stage = ?3, turn = ?4, choices = ?5, findings = ?6, touched_at = ?7
                         WHERE id = ?1 AND turn = ?2";
        let StoredImport { id, stage, turn, touched_at, .. } = *import;
        let (choices, findings) = (&*import.choices, import.findings.as_deref());
        Ok(self.tx.sql.execute(statement, &values![id, from, stage, turn, choices, findings, touched_at])? > 0)
    }

    pub fn find(&self, list: ListId, id: i64) -> Result<Option<StoredImport>> {
        let statement = format!("SELECT {} FROM imports WHERE list_id = ?1 AND id = ?2", IMPORTS.select(0));
        self.tx.one(&statement, &values![list, id], read_import)
    }

    /// The latest first, without their findings.
    pub fn of_list(&self, list: ListId) -> Result<Vec<StoredImport>> {
        let statement =
            "SELECT id, list_id, file_name, stage, turn, choices, CAST(NULL AS TEXT), touched_at FROM imports
                         WHERE list_id = ?1 AND stage <> 'discarded' ORDER BY touched_at DESC";
        self.tx.all(statement, &values![list], read_import)
    }

    pub fn add_import_part(&self, import: i64, number: u32, bytes: &[u8]) -> Result<()> {
        self.tx.put(&PARTS, Conflict::Fail, [[import.into(), number.into(), Value::Blob(bytes.into())]])
    }

    pub fn import_part(&self, import: i64, number: u32) -> Result<Option<Vec<u8>>> {
        let statement = "SELECT bytes FROM import_parts WHERE import_id = ?1 AND number = ?2";
        self.tx.one(statement, &values![import, number], |row| match row.cell(0)? {
            Cell::Blob(bytes) => Ok(bytes.to_vec()),
            _ => Err(Error::Damaged("part of an upload is not bytes".into())),
        })
    }

    /// A file in any format may name someone who is being erased, so none that is waiting is kept. One that is being
    /// imported is deleted when that ends.
    pub(crate) fn discard_uploads(&self, list: ListId) -> Result<()> {
        let waiting = "FROM imports WHERE list_id = ?1 AND stage NOT IN ('importing', 'done')";
        self.tx
            .sql
            .execute(&format!("DELETE FROM import_parts WHERE import_id IN (SELECT id {waiting})"), &values![list])?;
        self.tx.sql.execute(&format!("DELETE {waiting}"), &values![list]).map(drop)
    }

    /// Deletes unfinished imports that have lain since `abandoned`, finished ones since `old`, and a few of the parts
    /// that nothing needs. True if there may be more of those.
    pub fn forget_imports(&self, abandoned: Time, old: Time) -> Result<bool> {
        let statement =
            "DELETE FROM imports WHERE stage = 'discarded' OR touched_at < ?2 OR stage <> 'done' AND touched_at < ?1";
        self.tx.sql.execute(statement, &values![abandoned, old])?;
        let statement = "DELETE FROM import_parts WHERE (import_id, number) IN (
                             SELECT import_id, number FROM import_parts
                             WHERE import_id NOT IN (SELECT id FROM imports WHERE stage <> 'done') LIMIT 4)";
        Ok(self.tx.sql.execute(statement, &[])? > 0)
    }
}
