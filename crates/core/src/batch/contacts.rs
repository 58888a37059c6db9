//! The stored contacts that a command needs. Memory holds only their keys.

use super::Batch;
use crate::action::Action;
use crate::command::{Command, Who};
use crate::contact::Contact;
use crate::id::PersonId;
use crate::person::Person;
use crate::settings::{Capability, Confirm};

impl Batch {
    /// Someone whose stored contact must be [recalled](Self::recall_contact) before the command can be decided. It is
    /// asked once nothing is [`missing`](Self::missing), and until it names nobody.
    pub fn missing_contact(&self, command: &Command) -> Option<PersonId> {
        let is_unproven = |id: &PersonId| self.list.person(*id).is_some_and(Person::is_unproven);
        let people = match command {
            Command::Entry { id, action: Action::Edit(edit), .. } if !edit.contact.is_empty() => {
                vec![self.find(*id)?.person]
            }
            Command::Entry { id, action: Action::Confirm | Action::Reinstate, .. } => {
                vec![Some(self.find(*id)?.person).filter(is_unproven)?]
            }
            Command::Entry { id, action: Action::Erase, .. } if self.list.settings().confirm == Confirm::None => {
                vec![self.find(*id)?.person]
            }
            Command::HearOfAddress { person, .. } => vec![*person],
            Command::Join(signup) if self.confirmation_of(signup) == Confirm::None => {
                let who = self.normalised(signup.who.clone());
                let mut people = self.confirmable_by(&who);
                people.extend(self.confirmable_by(&self.told_apart(who)));
                // A student's own requests are hot, and say nothing of their contact.
                people.retain(|id| matches!(signup.who, Who::Contact(_)) || is_unproven(id));
                people
            }
            Command::Join(signup) if self.list.head().preset.has(Capability::Appointments) => {
                self.confirmable_by(&self.normalised(signup.who.clone()))
            }
            _ => return None,
        };
        let holders = people.iter().filter_map(|id| self.holder_of_claim(*id)).map(|holder| holder.id);
        people.iter().copied().chain(holders).find(|id| !self.contacts.contains_key(id))
    }

    pub fn recall_contact(&mut self, person: PersonId, stored: Contact) {
        self.contacts.insert(person, stored);
    }

    pub(super) fn contact(&self, person: PersonId) -> Contact {
        self.recalled_contact(person).expect("a contact is recalled before it is used")
    }

    /// With whatever this batch has done to it. A trial or a preview has recalled none.
    pub(super) fn recalled_contact(&self, person: PersonId) -> Option<Contact> {
        let stored = self.contacts.get(&person)?;
        let latest = self.changes.contacts.iter().rfind(|(id, _)| *id == person);
        Some(latest.map_or(stored, |(_, contact)| contact).clone())
    }
}
