//! Ids as the API spells them. They carry their list, so one list's id never names a row of another.

use std::fmt::Display;
use std::str::FromStr;

use seatline_core::{Actor, Entry, EntryId, List, ListId, Person, PersonId};
use seatline_engine::Engine;

use crate::problem::Result;

/// Roster ids may not begin with this, so that they cannot be mistaken for the ids that we give out.
pub(crate) const PERSON_PREFIX: &str = "per_";
const ENTRY_PREFIX: &str = "ent_";
const EVENT_PREFIX: &str = "evt_";

fn parse<Row: FromStr + Display>(prefix: &str, list: ListId, text: &str) -> Option<Row> {
    let (_, row) = text.rsplit_once('_')?;
    row.parse().ok().filter(|row| text == format!("{prefix}{list}_{row}"))
}

pub(crate) struct EntryText(pub ListId, pub EntryId);

impl Display for EntryText {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{ENTRY_PREFIX}{}_{}", self.0, self.1)
    }
}

impl serde::Serialize for EntryText {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

pub(crate) fn entry_text(list: ListId, entry: EntryId) -> String {
    EntryText(list, entry).to_string()
}

pub(crate) fn entry(list: &List, text: &str) -> Option<EntryId> {
    EntryId::new(parse(ENTRY_PREFIX, list.head().id, text)?)
}

pub(crate) fn event_text(list: ListId, event: u64) -> String {
    format!("{EVENT_PREFIX}{list}_{event}")
}

pub(crate) fn event(list: &List, text: &str) -> Option<u64> {
    parse(EVENT_PREFIX, list.head().id, text)
}

pub(crate) fn person_text(list: &List, person: PersonId) -> String {
    match list.person(person).and_then(|person| person.student.as_ref()) {
        Some(student) => student.id.to_string(),
        None => guest_text(list, person),
    }
}

fn guest_text(list: &List, person: PersonId) -> String {
    format!("{PERSON_PREFIX}{}_{person}", list.head().id)
}

/// An entry's person. A roster id is personal data, so an erased entry shows none.
pub(crate) fn holder_text(list: &List, entry: &Entry) -> String {
    if entry.is_erased() { guest_text(list, entry.person) } else { person_text(list, entry.person) }
}

pub(crate) fn person<'a>(list: &'a List, text: &str) -> Option<&'a Person> {
    list.student(text).or_else(|| list.person(PersonId::new(parse(PERSON_PREFIX, list.head().id, text)?)?))
}

/// `guest`, `student`, `system`, `command_line`, or `key:` or `staff:` and a name.
pub(crate) async fn actor_text(engine: &Engine, actor: Actor) -> Result<String> {
    Ok(match engine.name_of(actor).await? {
        Some(name) => format!("{}:{name}", actor.kind()),
        None => actor.kind().to_owned(),
    })
}
