//! The ids that the outside world knows entries, people and events by.
//!
//! Rows are numbered without gaps, so a database that is restored or rewound gives its lost numbers out again. An id
//! therefore also carries a random mark. One mark serves a run of rows, for as long as one writer has made every
//! commit of the list and so knows that none was lost.

use std::fmt;

use crate::code::ReferralCode;
use crate::event::Event;
use crate::id::{EntryId, ListId, PersonId};
use crate::list::List;

/// The entries and people from these on, up to those of the next run. Rows from before the first run have no mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IdRun {
    pub first_entry: EntryId,
    pub first_person: PersonId,
    pub mark: u64,
}

/// Such as `ent_2_7_K3X9Q2MV`: entry 7 of list 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicId {
    prefix: &'static str,
    list: ListId,
    number: u64,
    mark: Option<u64>,
}

impl PublicId {
    /// Roster ids may not begin with this, so that they cannot be mistaken for the ids that we give out.
    pub const PERSON_PREFIX: &str = "per_";
    const ENTRY_PREFIX: &str = "ent_";
    const EVENT_PREFIX: &str = "evt_";

    /// For a caller that has the mark of the entry's run, and not the list.
    pub fn of_entry(list: ListId, entry: EntryId, mark: Option<u64>) -> Self {
        Self { prefix: Self::ENTRY_PREFIX, list, number: entry.get().into(), mark }
    }

    pub fn of_event(list: ListId, event: &Event) -> Self {
        Self::of_sequence(list, event.sequence)
    }

    fn of_sequence(list: ListId, sequence: u64) -> Self {
        Self { prefix: Self::EVENT_PREFIX, list, number: sequence, mark: None }
    }

    fn is_spelled(self, text: &str) -> bool {
        self.to_string() == text
    }
}

impl fmt::Display for PublicId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}_{}", self.prefix, self.list, self.number)?;
        self.mark.map_or(Ok(()), |mark| write!(formatter, "_{}", ReferralCode::from_random(mark)))
    }
}

impl serde::Serialize for PublicId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn number_in<Number: std::str::FromStr>(text: &str) -> Option<Number> {
    text.split('_').nth(2)?.parse().ok()
}

impl List {
    pub fn entry_id(&self, entry: EntryId) -> PublicId {
        PublicId::of_entry(self.head().id, entry, self.mark_where(|run| run.first_entry <= entry))
    }

    /// Of someone who is not on the roster, or whose roster id may not be shown.
    pub fn person_id(&self, person: PersonId) -> PublicId {
        let mark = self.mark_where(|run| run.first_person <= person);
        PublicId { prefix: PublicId::PERSON_PREFIX, list: self.head().id, number: person.get().into(), mark }
    }

    /// The entry, live or ended, that has exactly this id.
    pub fn entry_with_id(&self, text: &str) -> Option<EntryId> {
        let entry = EntryId::new(number_in(text)?)?;
        (entry < self.next_entry() && self.entry_id(entry).is_spelled(text)).then_some(entry)
    }

    pub fn person_with_id(&self, text: &str) -> Option<PersonId> {
        let person = PersonId::new(number_in(text)?)?;
        (person < self.next_person() && self.person_id(person).is_spelled(text)).then_some(person)
    }

    /// The `sequence` that an event with this id would have.
    pub fn sequence_with_id(&self, text: &str) -> Option<u64> {
        number_in(text).filter(|sequence| PublicId::of_sequence(self.head().id, *sequence).is_spelled(text))
    }

    fn mark_where(&self, has_begun: impl Fn(&IdRun) -> bool) -> Option<u64> {
        let begun = self.id_runs.partition_point(has_begun);
        Some(self.id_runs[begun.checked_sub(1)?].mark)
    }
}
