//! How much of someone's data their link reaches, in words. They never depend on what lies beyond it, since whoever
//! holds the link may have typed a stranger's address.

use seatline_core::{Confirm, GuestField};
use seatline_words::Case;

use super::Visit;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// One that has yet to be confirmed.
    Signup,
    /// Its own entry, because the link was handed to whoever typed the contact.
    Entry,
    /// The same, where a host shows people in.
    Visit,
    /// All of a person's entries, and their contact.
    Person,
    /// All of a student's entries, and not the roster.
    Student,
}

impl Scope {
    pub fn of(visit: &Visit, is_proven: bool) -> Self {
        if visit.is_unproven() {
            Self::Signup
        } else if !is_proven {
            if visit.head().settings.host_stand { Self::Visit } else { Self::Entry }
        } else if visit.list().student_of(visit.entry().person).is_some() {
            Self::Student
        } else {
            Self::Person
        }
    }

    pub fn case(self) -> Case {
        Case(match self {
            Self::Signup => "signup",
            Self::Entry => "entry",
            Self::Visit => "visit",
            Self::Person => "person",
            Self::Student => "student",
        })
    }

    pub fn limit(self, visit: &Visit) -> Option<String> {
        match self {
            Self::Signup => Some(visit.words.data_only_signup()),
            Self::Entry => Some(visit.words.data_only_entry()),
            Self::Visit => Some(visit.words.data_only_visit()),
            Self::Person | Self::Student => None,
        }
    }

    pub fn what_stays(self, visit: &Visit) -> String {
        let (words, settings) = (visit.words, &visit.head().settings);
        let others = match self {
            Self::Student => return words.erase_keeps_record(),
            Self::Signup => "signups",
            Self::Entry => "entries",
            Self::Visit => "visits",
            Self::Person if settings.asks_for(GuestField::Applicant) => "applications",
            Self::Person if settings.confirm == Confirm::Email => "addresses",
            Self::Person => "names",
        };
        let remedy = if settings.host_stand { words.erase_ask_staff() } else { words.erase_ask_organiser() };
        format!("{} {remedy}", words.erase_keeps_others(Case(others)))
    }
}
