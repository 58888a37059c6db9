//! Files that were uploaded for an import. They are kept in the database, so that any node can go on with one.

use seatline_core::ListId;
use seatline_engine::{Engine, Result};
use seatline_store::{ImportStage, StoredImport};

pub async fn uploads(engine: &Engine, list: ListId) -> Result<Vec<StoredImport>> {
    engine.read(move |tx| tx.imports(list)).await
}

pub async fn upload(engine: &Engine, list: ListId, id: i64) -> Result<Option<StoredImport>> {
    engine.read(move |tx| tx.import(list, id)).await
}

pub async fn upload_part(engine: &Engine, upload: i64, number: u32) -> Result<Option<Vec<u8>>> {
    engine.read(move |tx| tx.import_part(upload, number)).await
}

/// Those that have waited longest make way. False if one that would have to is being imported.
pub async fn add_upload(engine: &Engine, new: StoredImport, most_unfinished: usize) -> Result<bool> {
    let done = engine.write(move |tx| {
        let unfinished = tx.imports(new.list)?.into_iter().filter(|import| import.stage != ImportStage::Done);
        for old in unfinished.skip(most_unfinished - 1) {
            if old.stage == ImportStage::Importing {
                return Ok(false);
            }
            tx.update_import(
                &StoredImport { stage: ImportStage::Discarded, turn: old.turn + 1, ..old.clone() },
                old.turn,
            )?;
        }
        tx.add_import(&new).map(|()| true)
    });
    done.await
}

pub async fn add_upload_part(engine: &Engine, upload: StoredImport, number: u32, bytes: Vec<u8>) -> Result<()> {
    let done = engine.write(move |tx| {
        tx.update_import(&upload, upload.turn)?;
        tx.add_import_part(upload.id, number, &bytes)
    });
    done.await
}

/// False if someone else has taken a turn since.
pub async fn update_upload(engine: &Engine, upload: StoredImport, from_turn: u32) -> Result<bool> {
    engine.write(move |tx| tx.update_import(&upload, from_turn)).await
}
