//! How much of someone's data their link reaches, in words. They never depend on what lies beyond it, since whoever
//! holds the link may have typed a stranger's address.

use seatline_core::{Confirm, GuestField, Head};

use super::Visit;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// One that has yet to be confirmed.
    Signup,
    /// Its own entry, because the link was handed to whoever typed the contact.
    Entry,
    /// All of a person's entries, and their contact.
    Person,
    /// All of a student's entries, and not the roster.
    Student,
}

fn entry_word(head: &Head) -> &'static str {
    if head.settings.host_stand { "visit" } else { "entry" }
}

fn staff_word(head: &Head) -> &'static str {
    if head.settings.host_stand { "the staff" } else { "the organiser" }
}

impl Scope {
    pub fn of(visit: &Visit, is_proven: bool) -> Self {
        if visit.is_unproven() {
            Self::Signup
        } else if !is_proven {
            Self::Entry
        } else if visit.list().student_of(visit.entry().person).is_some() {
            Self::Student
        } else {
            Self::Person
        }
    }

    pub fn limit(self, head: &Head) -> Option<String> {
        let (entry, staff) = (entry_word(head), staff_word(head));
        match self {
            Self::Signup => Some("This signup is not confirmed, so this covers nothing else.".into()),
            Self::Entry => Some(format!(
                "We never confirmed your contact details, so this covers only this {entry}. For anything else, ask {staff}."
            )),
            Self::Person | Self::Student => None,
        }
    }

    pub fn question(self, head: &Head) -> String {
        match self {
            Self::Signup => "Erase this signup?".into(),
            Self::Entry => format!("Erase this {}?", entry_word(head)),
            Self::Person => "Erase your data?".into(),
            Self::Student => "Erase your entries?".into(),
        }
    }

    pub fn outcome(self, head: &Head) -> String {
        match self {
            Self::Signup => "That signup is deleted".into(),
            Self::Entry => format!("This {} is erased", entry_word(head)),
            Self::Person => "Your data is erased".into(),
            Self::Student => "Your entries are erased".into(),
        }
    }

    pub fn what_goes(self, head: &Head) -> String {
        let deleted = match self {
            Self::Signup => "The contact details, answers and notes in this signup".into(),
            Self::Entry => format!("The contact details, answers and notes for this {}", entry_word(head)),
            Self::Person => "Your contact details, your answers and any notes about you".into(),
            Self::Student => "The answers and notes in all of your entries".to_owned(),
        };
        let links = if matches!(self, Self::Signup | Self::Entry) { "its" } else { "your" };
        format!("{deleted} are deleted, and {links} links stop working. This cannot be undone.")
    }

    pub fn what_stays(self, head: &Head) -> String {
        let (entry, staff, settings) = (entry_word(head), staff_word(head), &head.settings);
        let other = match self {
            Self::Student => {
                return "Your student record, with your name and contact details, is the registrar's and stays. Ask them about it.".into();
            }
            Self::Signup => "Any other signup of yours".into(),
            Self::Entry => format!("Any other {entry} of yours"),
            Self::Person if settings.asks_for(GuestField::Applicant) => {
                "Any application for someone else, or with other contact details,".into()
            }
            Self::Person if settings.confirm == Confirm::Email => format!("Any {entry} with another address or number"),
            Self::Person => format!("Any {entry} with another name, address or number"),
        };
        format!(
            "{other} keeps its own contact details and answers. Erase it from its own link, or ask {staff} to erase everything with your address or number."
        )
    }
}
