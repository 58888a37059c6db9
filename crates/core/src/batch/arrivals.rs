//! Taking in entries from another system as they stand there. Capacity and one entry each hold for them too; opening
//! times do not, and nobody is mailed.

use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::arrival::{Arrival, Arrivals, History, Landing, Referrer};
use crate::ask::Choice;
use crate::changes::DetailsChange;
use crate::command::{ListPatch, Outcome};
use crate::entry::{Channel, Entry, Offer, OfferReach, OfferState};
use crate::event::{Actor, EventKind, Reason};
use crate::fault::Fault;
use crate::flaw::Flaw;
use crate::id::{EntryId, PoolId};
use crate::input::{Invalid, Object, check_count};
use crate::list::{Terms, Tried};
use crate::person::Person;
use crate::refusal::{Refusal, Rejection};
use crate::status::Status;

impl Batch {
    pub(super) fn take_in(&mut self, actor: Actor, arrivals: Arrivals) -> Result<Outcome, Rejection> {
        check_count("entries", arrivals.entries.len(), Arrival::STEP)?;
        let (events, messages) = (self.changes.events.len(), self.changes.messages.len());
        for (id, referrer) in arrivals.referrals {
            self.link(actor, id, referrer);
        }
        let mut paused = false;
        let mut landings = Vec::with_capacity(arrivals.entries.len());
        for arrival in arrivals.entries {
            let landing =
                self.land(actor, arrival).unwrap_or_else(|rejection| Landing::Refused(rejection.into_refusals()));
            // An offer would mail them, and would go out before the rest of the line has arrived.
            if matches!(landing, Landing::Created(id) if self.would_be_served(id)) {
                paused = self.set_paused(actor, true);
            }
            landings.push(landing);
        }
        // Whoever arrives may also let others through, by moving their group's turn back or taking a better choice.
        if self.list.settings().grants_automatically() && self.could_seat_anyone() {
            paused = self.set_paused(actor, true);
        }
        if arrivals.resume {
            paused = self.could_seat_anyone() || !self.set_paused(actor, false);
        }
        self.mark_imported(events, messages);
        Ok(Outcome::Arrived { landings, paused })
    }

    /// Gives the events from this one on their reason, and takes back the messages.
    pub(super) fn mark_imported(&mut self, events: usize, messages: usize) {
        self.changes.events[events..].iter_mut().for_each(|event| event.reason = Some(Reason::Imported));
        self.changes.messages.truncate(messages);
    }

    fn would_be_served(&self, id: EntryId) -> bool {
        let entry = self.get(id);
        self.list.settings().grants_automatically()
            && entry.status == Status::Waiting
            && self.list.seats_for(&entry, self.list.promotion_terms()).is_some()
    }

    fn could_seat_anyone(&self) -> bool {
        let mut tried = Tried::default();
        self.list.pools_with_lines().any(|pool| self.list.next_for(pool, &mut tried).is_some())
    }

    pub(super) fn set_paused(&mut self, actor: Actor, paused: bool) -> bool {
        let settings = Object::from_iter([("paused".to_owned(), paused.into())]);
        self.update_list(actor, ListPatch { settings, ..ListPatch::default() }).is_ok()
    }

    fn land(&mut self, actor: Actor, arrival: Arrival) -> Result<Landing, Rejection> {
        arrival.check()?;
        let Arrival { contact, status, ask, tier, rank, boost, referral_count, history, .. } = arrival;
        if ask.choice.pools().iter().chain(&arrival.seat).any(|pool| pool.index() >= self.list.pool_count()) {
            return Err(Invalid::new("pools", Flaw::UnknownPool).into());
        }
        let contact = contact.normalised(self.list.head());
        let person = self.list.owner_of(&contact).unwrap_or(self.list.next_person());
        let mut entry = Entry { status, tier, rank, boost, referral_count, ..self.draft(person, ask, actor) };
        if let Some(existing) = self.list.same_thing(&entry).filter(|_| status.is_live()) {
            return Ok(Landing::Known(existing));
        }
        if status.is_live() && entry.ask.choice.pools().iter().any(|pool| self.list.is_cancelled(*pool)) {
            return Err(Invalid::new("pools", Flaw::CancelledPool).into());
        }
        entry.set_group(arrival.group.map(String::from));
        self.crowding(entry.group()).filter(|_| status == Status::Waiting).map_or(Ok(()), Err)?;
        if status.holds_seats() {
            entry.granted = self.seats_on_arrival(&entry, arrival.seat)?;
            entry.set_blocks(self.take_blocks(&entry, &entry.granted, None));
        }
        entry.code = arrival.code.filter(|code| self.list.holder_of(*code).is_none()).unwrap_or(entry.code);
        self.backdate(&mut entry, history, contact.email.is_some());
        entry.referrer = match arrival.referrer {
            Some(Referrer::Counted(referrer)) => Some(referrer).filter(|referrer| *referrer < entry.id),
            Some(Referrer::Code(code)) => {
                self.list.referrer(code).filter(|other| other.person != person).map(|other| other.id)
            }
            None => None,
        };

        if self.list.person(person).is_none() {
            self.settle_in(Person::new(person), contact);
        }
        let is_counted = matches!(arrival.referrer, Some(Referrer::Counted(_))) && entry.referrer.is_some();
        entry.credited = is_counted && self.may_count(&entry);
        if entry.credited || arrival.unsubscribed {
            self.change_person(person, |person| {
                person.credited |= entry.credited;
                person.unsubscribed |= arrival.unsubscribed;
            });
        }
        let id = entry.id;
        entry.annotated = arrival.details.is_some();
        self.changes.details.extend(arrival.details.map(|details| (id, DetailsChange::Merge(details))));
        self.write(None, entry, EventKind::Created, Cause::by(actor));
        if !is_counted && status.earns_credit() {
            self.credit_referrer(id, actor);
        }
        Ok(Landing::Created(id))
    }

    fn may_count(&self, entry: &Entry) -> bool {
        entry.status.earns_credit() && self.list.person(entry.person).is_some_and(|person| !person.credited)
    }

    fn seats_on_arrival(&self, entry: &Entry, seat: Option<PoolId>) -> Result<ThinVec<PoolId>, Refusal> {
        let is_wanted = matches!(entry.ask.choice, Choice::Wants(_));
        let seats = match seat.filter(|_| is_wanted) {
            Some(seat) => self.list.can_seat(entry, &[seat], None).then(|| [seat].into()),
            None => self.list.seats_for(entry, Terms { heed_rules: false, ..Terms::CHOSEN }),
        };
        seats.ok_or_else(|| Fault::NoSeatsOnArrival { status: entry.status }.into())
    }

    /// A time that the status calls for and the history lacks is taken from the nearest one that it has.
    fn backdate(&self, entry: &mut Entry, history: History, has_email: bool) {
        let History { signup_time, invited_at, deadline, responded_at, joined_at, ended_at } = history;
        entry.signup_time = signup_time.or(invited_at).or(joined_at).unwrap_or(self.now);
        let has_joined = matches!(entry.status, Status::Joined | Status::Finished);
        let answered_at = responded_at.or(invited_at).unwrap_or(entry.signup_time);
        entry.joined_at =
            joined_at.filter(|_| !entry.status.is_live()).or(has_joined.then(|| joined_at.unwrap_or(answered_at)));
        // Retention counts from the end, so one that is unknown is not put in the past.
        let ended_at = match entry.status {
            Status::Declined => ended_at.or(responded_at),
            Status::Expired => ended_at.or(deadline.filter(|deadline| *deadline <= self.now)),
            _ => ended_at,
        };
        entry.ended_at = (!entry.status.is_live()).then(|| ended_at.unwrap_or(self.now));
        entry.end_reason = entry.ended_at.map(|_| Reason::Imported);

        let state = match entry.status {
            Status::Unconfirmed => return,
            Status::Invited => OfferState::Open,
            Status::Declined => OfferState::Declined,
            Status::Expired => OfferState::Lapsed,
            _ if invited_at.is_none() => return,
            _ if entry.joined_at.is_some() => OfferState::Accepted,
            Status::Waiting if responded_at.is_some() => OfferState::Declined,
            Status::Waiting => OfferState::Lapsed,
            _ => OfferState::Withdrawn,
        };
        let (window, is_open) = (self.list.settings().offer_window.duration(), state == OfferState::Open);
        let invited_at = invited_at.unwrap_or(if is_open { self.now } else { answered_at });
        // An open offer that lapsed on arrival would cause mail.
        let deadline = match is_open {
            true => deadline.filter(|deadline| *deadline > self.now).unwrap_or(self.now.plus(window)),
            false => deadline.unwrap_or(invited_at.plus(window)),
        };
        entry.lapses = (state == OfferState::Lapsed).into();
        entry.offer = Some(Box::new(Offer {
            number: 1,
            state,
            pools: entry.pools().iter().copied().collect(),
            channel: has_email.then_some(Channel::Email),
            reach: OfferReach::Told,
            by_hand: false,
            invited_at,
            deadline,
            responded_at: responded_at.filter(|_| !is_open),
            announce_at: None,
            remind_at: None,
            held_by: None,
        }));
    }

    fn link(&mut self, actor: Actor, id: EntryId, referrer: EntryId) {
        let is_other = referrer != id && referrer < self.list.next_entry();
        let Some(entry) = self.find(id).filter(|entry| is_other && entry.referrer.is_none()) else { return };
        let (person, credited) = (entry.person, self.may_count(entry));
        self.change_person(person, |person| person.credited |= credited);
        self.change(id, EventKind::Edited, Cause::by(actor), |entry| {
            (entry.referrer, entry.credited) = (Some(referrer), credited);
        });
    }
}
