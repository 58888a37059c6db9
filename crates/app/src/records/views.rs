//! Who has been shown a student's record.

use seatline_core::{Actor, List, PersonId, Time};
use seatline_engine::{Engine, Result};

/// Called before the record is shown, so that no view goes unrecorded. A guest has no record.
pub async fn note_view(engine: &Engine, list: &List, person: PersonId, actor: Actor) -> Result<()> {
    let (id, now) = (list.head().id, engine.now());
    match list.student_of(person) {
        Some(_) => engine.write(move |tx| tx.history().record_view(id, person, actor, now)).await,
        None => Ok(()),
    }
}

/// Newest first, to the minute.
pub async fn views(
    engine: &Engine,
    list: &List,
    person: PersonId,
    skip: usize,
    limit: usize,
) -> Result<Vec<(Time, Actor)>> {
    let list = list.head().id;
    engine.read(move |tx| tx.history().record_views(list, person, skip, limit)).await
}
