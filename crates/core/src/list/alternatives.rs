//! Which of a person's entries are for the same thing, and when a student may wait for several such.

use std::cmp::Reverse;
use std::sync::Arc;

use super::List;
use crate::ask::Choice;
use crate::entry::Entry;
use crate::id::{EntryId, PersonId, PoolId};
use crate::settings::OneEntryPer;
use crate::status::Status;

impl List {
    /// The person's other live entry for the same thing, preferring one that asks for the very same.
    pub(crate) fn same_thing(&self, entry: &Entry) -> Option<EntryId> {
        self.same_thing_among(entry, |_| true)
    }

    /// Likewise, but for the waits that a student's entry can stand beside.
    pub(crate) fn rival_of(&self, entry: &Entry) -> Option<EntryId> {
        self.same_thing_among(entry, |other| !self.can_stand_beside(entry, other))
    }

    fn same_thing_among(&self, entry: &Entry, counts: impl Fn(&Entry) -> bool) -> Option<EntryId> {
        let scope = self.settings().one_entry_per;
        let is_same_pool = |ours: &PoolId, theirs: &PoolId| {
            ours == theirs || scope == OneEntryPer::Course && self.are_beside(*ours, *theirs)
        };
        let is_identical = |other: &Entry| other.ask.choice.is_same_as(&entry.ask.choice);
        let overlaps = |other: &Entry| match (&entry.ask.choice, &other.ask.choice) {
            _ if scope == OneEntryPer::List => true,
            (Choice::Pools(ours), Choice::Pools(theirs)) => {
                ours.iter().any(|ours| theirs.iter().any(|theirs| is_same_pool(ours, theirs)))
            }
            // Wants could be served by any pool, so they cannot be shown to be for something else.
            _ => true,
        };
        let others = self.entries_of(entry.person).filter(|other| !entry.supersedes(other) && overlaps(other));
        let others = others.filter(|other| counts(other));
        others.max_by_key(|other| (is_identical(other), Reverse(other.id))).map(|other| other.id)
    }

    pub fn may_wait_for_several(&self, person: PersonId) -> bool {
        self.settings().one_entry_per == OneEntryPer::Course && self.student_of(person).is_some()
    }

    /// Whether `other` only waits for other sections of the same components, and neither is the swap of a seat.
    pub(crate) fn can_stand_beside(&self, entry: &Entry, other: &Entry) -> bool {
        let has_a_seat = |entry: &Entry| self.replaced_by(entry).is_some_and(|old| old.status.holds_seats());
        other.status == Status::Waiting
            && self.may_wait_for_several(entry.person)
            && !(has_a_seat(entry) || has_a_seat(other) || entry.ask.choice.is_same_as(&other.ask.choice))
            && self.are_of_the_same_components(entry, other)
    }

    /// Whether a student can have the seats of only one of two entries, of which neither is the other's swap.
    pub(crate) fn are_alternatives(&self, entry: &Entry, other: &Entry) -> bool {
        if entry.id == other.id || entry.replaces == Some(other.id) || other.replaces == Some(entry.id) {
            return false;
        }
        // These hold even if the setting or the catalog has changed since both were allowed.
        entry.replaces.is_some() && entry.replaces == other.replaces
            || entry.ask.choice.pools().iter().any(|pool| other.ask.choice.pools().contains(pool))
            || self.settings().one_entry_per != OneEntryPer::Pool && self.are_of_the_same_components(entry, other)
    }

    /// The student's other waits that end once this entry has its seats.
    pub fn alternatives_to<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = &'a Arc<Entry>> {
        let own = self.student_of(entry.person).into_iter().flat_map(|_| self.entries_of(entry.person));
        own.filter(|other| other.status == Status::Waiting && self.are_alternatives(entry, other))
    }

    fn are_of_the_same_components(&self, one: &Entry, other: &Entry) -> bool {
        let covers = |ours: &[PoolId], theirs: &[PoolId]| {
            ours.iter().all(|ours| theirs.iter().any(|theirs| ours == theirs || self.are_beside(*ours, *theirs)))
        };
        let (ours, theirs) = (one.ask.choice.pools(), other.ask.choice.pools());
        !ours.is_empty() && covers(ours, theirs) && covers(theirs, ours)
    }

    pub(crate) fn are_beside(&self, one: PoolId, other: PoolId) -> bool {
        self.pool(one).spec.is_section_beside(&self.pool(other).spec)
    }
}
