//! Addresses that take no mail, and owners who want none.

use super::offer::redirect;
use super::{Batch, Cause};
use crate::command::{AddressNews, Effect, Outcome};
use crate::contact::Email;
use crate::entry::{Entry, OfferReach};
use crate::event::{Actor, EventKind, Reason};
use crate::id::PersonId;
use crate::list::List;
use crate::message::MessageKind;
use crate::refusal::Rejection;
use crate::status::Status;

impl List {
    /// Whether their address is dead, and nothing else can tell them of an offer.
    pub fn is_cut_off(&self, entry: &Entry) -> bool {
        let settings = self.settings();
        let is_cut_off = |person| settings.channel_to(person, true).is_none();
        !settings.own_notifications
            && !settings.host_stand
            && self.person(entry.person).filter(|person| person.has_bounced).is_some_and(is_cut_off)
    }
}

impl Batch {
    pub(super) fn hear_of_address(
        &mut self,
        actor: Actor,
        id: PersonId,
        address: &Email,
        news: AddressNews,
    ) -> Result<Outcome, Rejection> {
        let before = self.list.person(id).cloned().ok_or(Rejection::NotFound("person"))?;
        let is_theirs =
            self.contact(id).email.is_some_and(|own| own.routable().eq_ignore_ascii_case(&address.routable()));
        self.change_person(id, |person| match news {
            _ if !is_theirs => {}
            AddressNews::Dead | AddressNews::Mended => person.has_bounced = news == AddressNews::Dead,
            AddressNews::Complaint => person.unsubscribed = true,
        });
        if self.list.person(id) == Some(&before) {
            return Ok(Outcome::Person { person: id, effect: Effect::Unchanged });
        }
        let (kind, cause) = match news {
            AddressNews::Dead => (EventKind::Bounced, Cause::by(actor)),
            AddressNews::Mended => (EventKind::AddressMended, Cause::by(actor)),
            AddressNews::Complaint => (EventKind::Unsubscribed, Cause::by(actor).because(Reason::Complaint)),
        };
        let entries: Vec<_> = self.list.entries_of(id).map(|entry| entry.id).collect();
        if entries.is_empty() || before.student.is_some() {
            self.record_person(id, kind, cause, None);
        } else {
            entries.into_iter().for_each(|entry| self.change(entry, kind, cause.clone(), |_| {}));
        }
        self.follow_channel(id, &Cause::by(actor));
        Ok(Outcome::Person { person: id, effect: Effect::Changed })
    }

    /// Sends their open offers by whatever reaches them now. Seats that they never heard of are open to them again.
    pub(super) fn follow_channel(&mut self, person: PersonId, cause: &Cause) {
        let channel = self.channel_to(person);
        for entry in self.list.entries_of(person).cloned().collect::<Vec<_>>() {
            let Some(offer) = entry.offer.as_deref() else { continue };
            let still_works =
                offer.channel.zip(self.list.person(person)).is_some_and(|(used, person)| person.has(used));
            if entry.status == Status::Invited && offer.reach != OfferReach::Told && !still_works {
                self.reroute(&entry, offer.number, channel, cause.clone());
                self.tell(entry.id, MessageKind::Offer);
            } else if entry.status == Status::Waiting && offer.was_undeliverable() && channel.is_some() {
                self.change(entry.id, EventKind::Rerouted, cause.clone(), |entry| {
                    entry.offer.iter_mut().for_each(|offer| redirect(offer, channel));
                    entry.set_passes(Default::default());
                });
            }
        }
    }
}
