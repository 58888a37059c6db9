//! `images`.

use seatline_core::{ImageKind, ListId};

use crate::Result;
use crate::parts::ImageTables;
use crate::sql::{Conflict, Table, values};
use crate::value::{Cell, Value};

const IMAGES: Table = Table { name: "images", key_columns: 2, columns: &["list_id", "kind", "bytes"] };

impl ImageTables<'_> {
    pub fn get(&self, list: ListId, kind: ImageKind) -> Result<Option<Vec<u8>>> {
        let statement = "SELECT bytes FROM images WHERE list_id = ?1 AND kind = ?2";
        self.tx.one(statement, &values![list, kind], |row| {
            Ok(if let Cell::Blob(bytes) = row.cell(0)? { bytes.to_vec() } else { Vec::new() })
        })
    }

    pub fn set(&self, list: ListId, kind: ImageKind, bytes: Option<&[u8]>) -> Result<()> {
        self.tx.lock(list)?;
        match bytes {
            Some(bytes) => self.tx.put(&IMAGES, Conflict::Replace, [values![list, kind, Value::Blob(bytes.into())]]),
            None => self
                .tx
                .sql
                .execute("DELETE FROM images WHERE list_id = ?1 AND kind = ?2", &values![list, kind])
                .map(drop),
        }
    }
}
