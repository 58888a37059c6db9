//! A person's ranked choices, which together are their application.

use std::sync::Arc;

use crate::entry::Entry;
use crate::list::List;
use crate::settings::{OneEntryPer, Settings};

impl Settings {
    /// Whether a person's ranked entries are alternatives, of which they keep only the best that they get.
    pub fn ranks_choices(&self) -> bool {
        self.one_entry_per == OneEntryPer::Pool
    }

    /// Of two entries of one person, whether they would rather have the first.
    pub(crate) fn ranks_above(&self, entry: &Entry, other: &Entry) -> bool {
        self.ranks_choices() && entry.rank.zip(other.rank).is_some_and(|(rank, other)| rank < other)
    }
}

impl Entry {
    /// Whether both are choices of one signup.
    pub fn came_with(&self, other: &Self) -> bool {
        self.rank.is_some()
            && other.rank.is_some()
            && (self.person, self.signup_time, self.entered_by) == (other.person, other.signup_time, other.entered_by)
    }
}

impl List {
    /// The live choices of the person whose choice this is, best first. Empty if it is no ranked choice.
    pub fn choices_beside(&self, entry: &Entry) -> Vec<&Arc<Entry>> {
        let is_ranked = |entry: &Entry| self.settings().ranks_choices() && entry.rank.is_some();
        let mut choices: Vec<_> =
            self.entries_of(entry.person).filter(|other| is_ranked(entry) && is_ranked(other)).collect();
        choices.sort_by_key(|choice| choice.rank);
        choices
    }

    /// Whether the person has a seat or an offer that they ranked higher.
    pub fn is_outranked(&self, entry: &Entry) -> bool {
        let mut seated = self.entries_of(entry.person).filter(|other| other.status.holds_seats());
        seated.any(|other| self.settings().ranks_above(other, entry) && !entry.supersedes(other))
    }
}
