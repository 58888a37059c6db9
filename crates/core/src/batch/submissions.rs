//! Signups whose contact has yet to be proven.
//!
//! Anyone can type anyone's address. So each submission is a person of its own, with its own spelling, details and
//! request, whom nothing else finds by that address. Confirming it is what joins it to the address's owner.

use std::sync::Arc;

use super::{Batch, Cause};
use crate::command::{Signup, Who};
use crate::contact::{Contact, ContactKey};
use crate::entry::{Channel, Entry};
use crate::event::{Actor, Reason};
use crate::id::{EntryId, PersonId};
use crate::input::Invalid;
use crate::person::{Claim, Person};
use crate::refusal::Refusal;
use crate::settings::Confirm;
use crate::status::{Status, Transition};
use crate::time::Time;

impl Batch {
    /// How the signup has to be confirmed.
    pub(super) fn confirmation_of(&self, signup: &Signup) -> Confirm {
        if signup.vouched { Confirm::None } else { self.list.settings().confirm }
    }

    /// What a signup with a normalised contact claims, if that has to be proven.
    pub(super) fn claim_of(&self, signup: &Signup) -> Result<Option<Claim>, Invalid> {
        let (Who::Contact(contact), salt) = (&signup.who, self.list.head().salt) else { return Ok(None) };
        let key = match self.proof(self.confirmation_of(signup), contact.email.is_some(), contact.phone.is_some())? {
            Some(Channel::Email) => contact.email_key(salt),
            Some(Channel::Sms) => self.key_of_number(contact),
            None => None,
        };
        let submission = || Some(ContactKey::of_text(salt, "submission", &typed_in(signup)).0);
        Ok(key.map(|key| Claim { key, submission: submission() }))
    }

    /// As its owner has it.
    fn key_of_number(&self, contact: &Contact) -> Option<ContactKey> {
        let owned = self.list.person_with_phone(contact).and_then(|owner| owner.phone_key);
        owned.or_else(|| contact.phone_key(self.list.head().salt))
    }

    /// The submission that this is an exact repeat of.
    pub(super) fn twin_of(&self, claim: Claim) -> Option<PersonId> {
        let mut submissions = self.list.submissions(Some(claim.key));
        submissions.find(|person| person.claim.as_deref() == Some(&claim)).map(|person| person.id)
    }

    pub(super) fn submissions_with(&self, contact: &Contact) -> impl Iterator<Item = &Person> {
        let keys = [contact.email_key(self.list.head().salt), self.key_of_number(contact)];
        keys.into_iter().flat_map(|key| self.list.submissions(key))
    }

    /// Those whose unconfirmed entry might be confirmed by vouching for this signup.
    pub(super) fn confirmable_by(&self, who: &Who) -> Vec<PersonId> {
        let mut people = Vec::from_iter(self.identify(who, Confirm::None).ok().flatten());
        if let Who::Contact(contact) = who {
            people.extend(self.submissions_with(contact).map(|person| person.id));
        }
        people
    }

    /// The submission that a caller vouches for: one that is spelled as they spell it, and asks what they ask.
    pub(super) fn vouched_for(&self, signup: &Signup, asks_the_same: impl Fn(PersonId) -> bool) -> Option<PersonId> {
        let Who::Contact(given) = &signup.who else { return None };
        let is_spelled_alike = |typed: Contact| {
            let address = |contact: &Contact| contact.email.as_ref().map(|email| email.as_str().to_lowercase());
            address(given) == address(&typed) && given.could_be_named_as(&typed)
        };
        let mut submissions = self.submissions_with(given).map(|person| person.id).filter(|_| signup.vouched);
        submissions.find(|id| asks_the_same(*id) && self.recalled_contact(*id).is_some_and(is_spelled_alike))
    }

    /// Whoever is recognised by the contact that this person has yet to prove.
    pub(super) fn holder_of_claim(&self, person: PersonId) -> Option<&Person> {
        let claim = self.list.person(person).filter(|person| person.is_unproven())?.claim.as_ref()?;
        self.list.person_with(Some(claim.key))
    }

    /// The person that a submission will be part of once it is confirmed, unless that is someone new.
    fn owner_of_submission(&self, claimant: PersonId) -> Option<PersonId> {
        let holder = self.holder_of_claim(claimant)?;
        let typed = self.contact(claimant);
        let is_by_address = holder.email_key.is_some() && holder.email_key == typed.email_key(self.list.head().salt);
        let has_same_number = || {
            !self.gave_number_unproven(holder, &typed)
                && (self.is_active(holder.id) || typed.could_be_named_as(&self.contact(holder.id)))
        };
        (is_by_address || has_same_number()).then_some(holder.id)
    }

    /// The entry as it will be once its submission is [bound](Self::bind), or why it cannot be.
    pub(super) fn as_bound(&self, entry: &Entry) -> Result<Entry, Refusal> {
        let Some(owner) = self.owner_of_submission(entry.person) else { return Ok(entry.clone()) };
        let has_confirmed = self.list.entries_of(owner).any(|other| other.status != Status::Unconfirmed);
        let mut submitted = self.list.entries_of(entry.person).map(Arc::as_ref).chain([entry]);
        match submitted.find_map(|own| self.rival_of(own, owner)).filter(|_| has_confirmed) {
            Some(rival) => Err(self.already_enrolled(&self.get(rival))),
            None => Ok(Entry { person: owner, ..entry.clone() }),
        }
    }

    /// The person's live entry that leaves no room for this one beside it.
    fn rival_of(&self, entry: &Entry, person: PersonId) -> Option<EntryId> {
        let has_same_rank = |other: &&Arc<Entry>| {
            self.list.settings().ranks_choices() && other.rank.is_some() && other.rank == entry.rank
        };
        let same_rank = || self.list.entries_of(person).find(has_same_rank).map(|other| other.id);
        self.list.same_thing(&Entry { person, ..entry.clone() }).or_else(same_rank)
    }

    /// Makes the submission that an entry is part of count as the word of the contact's owner. What it says of them
    /// replaces what was known.
    pub(super) fn bind(&mut self, id: EntryId) {
        let claimant = self.get(id).person;
        let Some(person) = self.list.person(claimant).filter(|person| person.is_unproven()).cloned() else { return };
        let typed = self.contact(claimant);
        let Some(owner) = self.owner_of_submission(claimant) else {
            let key = person.claim.as_ref().map(|claim| claim.key);
            let mut person = Person { claim: None, ..person };
            self.take_key(key, &mut person);
            return self.settle_in(person, typed);
        };

        let mut moving: Vec<_> = self.list.entries_of(claimant).map(|entry| entry.id).collect();
        moving.extend((!moving.contains(&id)).then_some(id));
        for &own in &moving {
            while let Some(rival) = self.rival_of(&self.get(own), owner) {
                self.discard(rival, Some(id));
            }
        }
        let contact = if self.is_active(owner) { typed.or(self.contact(owner)) } else { typed };
        for own in moving {
            let referrer = self.get(own).referrer.and_then(|referrer| self.find(referrer));
            let is_own_referral = referrer.is_some_and(|referrer| referrer.person == owner);
            self.amend(own, |entry| {
                entry.person = owner;
                if is_own_referral {
                    (entry.referrer, entry.referral_hold) = (None, None);
                }
            });
        }
        self.clear_claimant(claimant);
        self.change_person(owner, |owner| {
            owner.unsubscribed |= person.unsubscribed;
            // A link that was followed has arrived.
            owner.has_bounced &= !person.has_email || person.has_bounced;
            owner.declines_texts = if person.has_phone { person.declines_texts } else { owner.declines_texts };
        });
        if let Some(owner) = self.list.person(owner).filter(|owner| owner.student.is_none()).cloned() {
            self.settle_in(owner, contact);
        }
    }

    /// Ends the submissions with this entry's contact that could no longer be confirmed beside it.
    pub(super) fn discard_rivals_of(&mut self, id: EntryId) {
        let person = self.get(id).person;
        let is_outdone = |claimant: &PersonId| {
            self.list.entries_of(*claimant).any(|submitted| self.rival_of(submitted, person).is_some())
        };
        for claimant in self.submissions_of(person).into_iter().filter(is_outdone).collect::<Vec<_>>() {
            self.discard_submission(claimant, Some(id));
        }
    }

    pub(super) fn submissions_of(&self, person: PersonId) -> Vec<PersonId> {
        let keys = self.list.person(person).into_iter().flat_map(|person| [person.email_key, person.phone_key]);
        keys.flat_map(|key| self.list.submissions(key)).map(|claimant| claimant.id).collect()
    }

    /// Nobody stands behind what it says, so none of that is kept.
    pub(super) fn discard_submission(&mut self, claimant: PersonId, kept: Option<EntryId>) {
        for id in self.list.entries_of(claimant).map(|entry| entry.id).collect::<Vec<_>>() {
            self.discard(id, kept);
        }
        self.clear_claimant(claimant);
    }

    /// Friends who came by the link on its thank-you page count for the entry that is `kept`.
    fn discard(&mut self, id: EntryId, kept: Option<EntryId>) {
        for friend in self.list.referred_by(id).filter(|_| kept.is_some()).collect::<Vec<_>>() {
            let referrer = kept.filter(|kept| self.get(*kept).person != self.get(friend).person);
            self.revoke_credit(friend, Actor::System);
            self.amend(friend, |friend| {
                (friend.referrer, friend.referral_hold) =
                    (referrer, friend.referral_hold.filter(|_| referrer.is_some()));
            });
            if self.get(friend).status.earns_credit() {
                self.credit_referrer(friend, Actor::System);
            }
        }
        let cause = Cause::by(Actor::System).because(Reason::Superseded);
        self.end(id, Transition::Cancel, cause.clone());
        self.changes.erased.with_answers.insert(id);
        self.strip(id, cause);
    }

    fn clear_claimant(&mut self, claimant: PersonId) {
        self.change_person(claimant, |person| *person = Person::new(claimant));
        self.changes.contacts.push((claimant, Contact::default()));
    }
}

/// All that the sender chose, and nothing of when or from where they sent it.
fn typed_in(signup: &Signup) -> String {
    let mut typed = Signup { network: Default::default(), muted: false, received_at: None, ..signup.clone() };
    typed.details.ip_hash = None;
    typed.details.consent.iter_mut().for_each(|consent| consent.at = Time::EARLIEST);
    serde_json::to_string(&typed).unwrap_or_default()
}
