//! Files that were uploaded for an import. They are kept in the database, so that any node can go on with one.

use seatline_core::ListId;
use seatline_engine::{Engine, Result};
use seatline_store::{ImportStage, StoredImport};

pub async fn uploads(engine: &Engine, list: ListId) -> Result<Vec<StoredImport>> {
    engine.read(move |tx| tx.uploads().of_list(list)).await
}

pub async fn upload(engine: &Engine, list: ListId, id: i64) -> Result<Option<StoredImport>> {
    engine.read(move |tx| tx.uploads().find(list, id)).await
}

pub async fn upload_part(engine: &Engine, upload: i64, number: u32) -> Result<Option<Vec<u8>>> {
    engine.read(move |tx| tx.uploads().import_part(upload, number)).await
}

/// Those that have waited longest make way. False if one that would have to is being imported.
pub async fn add_upload(engine: &Engine, new: StoredImport, most_unfinished: usize) -> Result<bool> {
    let done = engine.write(move |tx| {
        let unfinished = tx.uploads().of_list(new.list)?.into_iter().filter(|import| import.stage != ImportStage::Done);
        for old in unfinished.skip(most_unfinished - 1) {
            if old.stage == ImportStage::Importing {
                return Ok(false);
            }
            tx.uploads().update_import(
                &StoredImport { stage: ImportStage::Discarded, turn: old.turn + 1, ..old.clone() },
                old.turn,
            )?;
        }
        tx.uploads().add_import(&new).map(|()| true)
    });
    done.await
}

pub async fn add_upload_part(engine: &Engine, upload: StoredImport, number: u32, bytes: Vec<u8>) -> Result<()> {
    let done = engine.write(move |tx| {
        tx.uploads().update_import(&upload, upload.turn)?;
        tx.uploads().add_import_part(upload.id, number, &bytes)
    });
    done.await
}

/// False if someone else has taken a turn since.
pub async fn update_upload(engine: &Engine, upload: StoredImport, from_turn: u32) -> Result<bool> {
    engine.write(move |tx| tx.uploads().update_import(&upload, from_turn)).await
}
