//! Making a list and changing it.

use seatline_core::{Actor, Command, Invalid, ListPatch};
use seatline_engine::{Engine, Idempotency, ListHandle, NewList, Result};
use seatline_words::Words;

use crate::UseCase;

pub async fn create(
    engine: &Engine,
    actor: Actor,
    new: NewList,
    idempotency: Option<Idempotency>,
) -> Result<ListHandle> {
    Words::check_settings(&new.settings)?;
    engine.create_list(actor, new, idempotency).await
}

pub fn update(patch: ListPatch) -> Result<UseCase<()>, Invalid> {
    Words::check_settings(&patch.settings)?;
    Ok(UseCase::plain(Command::UpdateList(patch)))
}

/// Ends the service now, as its hours would later.
pub fn close() -> UseCase<()> {
    UseCase::plain(Command::Close)
}

/// Ends every wait and makes the list read-only or, with false, lets it be changed again.
pub fn archive(is_archived: bool) -> UseCase<()> {
    UseCase::plain(Command::Archive(is_archived))
}

/// Says what a text of the catalog's requirements means. An empty meaning asks for nothing, and `None` unsettles it.
pub fn settle(text: String, meaning: Option<String>) -> UseCase<()> {
    UseCase::plain(Command::Settle { text, meaning })
}
