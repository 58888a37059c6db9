//! Ids as the API spells them. A student goes by their roster id, and anything else by its [`PublicId`].

use seatline_core::{Actor, Entry, List, Person, PersonId, PublicId};
use seatline_engine::{Engine, Result};

pub const PERSON_PREFIX: &str = PublicId::PERSON_PREFIX;

pub fn person_text(list: &List, person: PersonId) -> String {
    match list.person(person).and_then(|person| person.student.as_ref()) {
        Some(student) => student.id.to_string(),
        None => list.person_id(person).to_string(),
    }
}

/// An entry's person. A roster id is personal data, so an erased entry shows none.
pub fn holder_text(list: &List, entry: &Entry) -> String {
    if entry.is_erased() { list.person_id(entry.person).to_string() } else { person_text(list, entry.person) }
}

pub fn person<'a>(list: &'a List, text: &str) -> Option<&'a Person> {
    list.student(text).or_else(|| list.person(list.person_with_id(text)?))
}

/// `guest`, `student`, `system`, `command_line`, or `key:` or `staff:` and a name.
pub async fn actor_text(engine: &Engine, actor: Actor) -> Result<String> {
    Ok(match engine.name_of(actor).await? {
        Some(name) => format!("{}:{name}", actor.kind()),
        None => actor.kind().to_owned(),
    })
}
