//! Correcting a person's name, address or number.

use thin_vec::ThinVec;

use super::offer::redirect;
use super::{Batch, Cause};
use crate::action::Correction;
use crate::contact::{Contact, ContactKey};
use crate::entry::{Entry, Nonce};
use crate::event::EventKind;
use crate::fault::Fault;
use crate::flaw::Flaw;
use crate::input::Invalid;
use crate::message::MessageKind;
use crate::refusal::Rejection;
use crate::revision::Revision;
use crate::settings::Confirm;
use crate::status::Status;

impl Batch {
    /// The person's contact before and after, unless the correction changes nothing.
    pub(super) fn check_correction(
        &self,
        entry: &Entry,
        correction: Correction,
    ) -> Result<Option<[Contact; 2]>, Rejection> {
        if correction.is_empty() {
            return Ok(None);
        }
        let old = self.contact(entry.person);
        let new = Contact {
            email: correction.email.unwrap_or_else(|| old.email.clone()),
            phone: correction.phone.unwrap_or_else(|| old.phone.clone()),
            name: correction.name.unwrap_or_else(|| old.name.clone()),
            applicant: correction.applicant.unwrap_or_else(|| old.applicant.clone()),
            language: correction.language.unwrap_or_else(|| old.language.clone()),
        };
        let new = if new.phone == old.phone { new } else { new.normalised(self.list.head()) };
        if new == old {
            return Ok(None);
        }
        if self.list.student_of(entry.person).is_some() {
            return Err(Fault::ContactIsRosters.into());
        }
        new.check()?;
        if let Contact { email: None, phone: None, name: None, .. } = new {
            return Err(Invalid::new("name", Flaw::NobodyLeft).into());
        }
        let salt = self.list.head().salt;
        let taken = |fault: Fault, old: Option<ContactKey>, new: Option<ContactKey>| {
            self.list.person_with(new).filter(|owner| new != old && owner.id != entry.person)?;
            Some(fault.into())
        };
        let email = taken(Fault::AddressTaken, old.email_key(salt), new.email_key(salt));
        let phone = taken(Fault::NumberTaken, old.phone_key(salt), new.phone_key(salt));
        Rejection::unless_empty(email.into_iter().chain(phone).collect())?;
        Ok(Some([old, new]))
    }

    /// A mistyped address or number may be a stranger's, so the links that went to it end, and new ones are sent.
    pub(super) fn correct(&mut self, entry: &Entry, [old, new]: [Contact; 2], cause: Cause) {
        let (id, salt) = (entry.person, self.list.head().salt);
        let reach = |contact: &Contact| {
            let contact = Contact { applicant: None, ..contact.clone() };
            [contact.email_key(salt), contact.phone_key(salt)]
        };
        let ([old_email, old_phone], [email, phone]) = (reach(&old), reach(&new));
        let was_misdirected = old_email.is_some() && old_email != email || old_phone.is_some() && old_phone != phone;
        let had_bounced = self.list.person(id).is_some_and(|person| person.has_bounced);
        let is_mended = had_bounced && old.email != new.email;
        let needs_links = was_misdirected || is_mended || old_email.or(old_phone) != email.or(phone);
        let fields = [
            ("name", old.name != new.name),
            ("applicant", old.applicant != new.applicant),
            ("email", old.email != new.email),
            ("phone", old.phone != new.phone),
            ("language", old.language != new.language),
        ];
        let revisions: ThinVec<_> =
            fields.into_iter().filter(|(_, differs)| *differs).map(|(field, _)| Revision::of(field)).collect();

        let Some(mut person) = self.list.person(id).cloned() else { return };
        if let Some(claim) = person.claim.as_mut().filter(|claim| claim.submission.is_some()) {
            let by_text = self.list.settings().confirm == Confirm::Sms;
            let (address, number) = (new.email_key(salt), new.phone_key(salt));
            claim.key = if by_text { number.or(address) } else { address.or(number) }.unwrap_or(claim.key);
        }
        person.has_bounced &= !is_mended;
        self.set_contact(person, new);
        let channel = self.channel_to(id);
        self.changes.corrected.insert(id);
        for own in self.history(id).into_iter().filter(|own| !own.is_erased()) {
            let nonce = if was_misdirected { Nonce(self.random()) } else { own.nonce };
            self.change(own.id, EventKind::Edited, cause.clone(), |own| {
                own.nonce = nonce;
                let was_cut_off =
                    own.status == Status::Waiting && own.offer.as_ref().is_some_and(|offer| offer.was_undeliverable());
                if let Some(offer) =
                    own.offer.as_mut().filter(|_| needs_links && (own.status == Status::Invited || was_cut_off))
                {
                    redirect(offer, channel);
                }
                // They never turned those seats down.
                if needs_links && was_cut_off {
                    own.set_passes(ThinVec::new());
                }
            });
            self.revised(revisions.clone());
            if needs_links {
                let kind = match own.status {
                    Status::Unconfirmed => MessageKind::Confirm,
                    Status::Invited => MessageKind::Offer,
                    _ => MessageKind::Link,
                };
                self.tell(own.id, kind);
            }
        }
        let has_moved =
            old_email != email && !had_bounced && entry.status.is_live() && entry.status != Status::Unconfirmed;
        if let Some(address) = old.email.filter(|_| has_moved) {
            let cause = Cause { note: Some(address.to_string()), ..cause };
            self.change(entry.id, EventKind::Readdressed, cause, |_| {});
            self.tell(entry.id, MessageKind::AddressChanged);
        }
        self.wake_person(id);
    }

    /// Says of the latest event which fields it changed.
    pub(super) fn revised(&mut self, revisions: ThinVec<Revision>) {
        if let Some(event) = self.changes.events.last_mut() {
            event.facts.revisions = revisions;
        }
    }
}
