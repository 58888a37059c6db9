//! How offers and entries end: accepting, declining, lapsing and leaving.

use super::{Batch, Cause};
use crate::command::Effect;
use crate::entry::{Entry, OfferState};
use crate::event::{Actor, EventKind, Reason};
use crate::fault::Fault;
use crate::id::EntryId;
use crate::message::MessageKind;
use crate::refusal::Rejection;
use crate::settings::{OnDecline, OnFreeSeat};
use crate::status::{Status, Transition};
use crate::time::Time;

impl Batch {
    pub(super) fn accept(&mut self, entry: &Entry, offer: Option<u32>, cause: Cause) -> Result<Effect, Rejection> {
        if entry.status == Status::Joined && entry.answered(offer, OfferState::Accepted) {
            return Ok(Effect::Unchanged);
        }
        entry.open_offer(offer, self.now)?;
        if self.list.settings().activation_url.is_some() && !cause.actor.is_staff() {
            return Err(Fault::ActivationRequired.into());
        }
        self.requalify(entry)?;
        self.take_up(entry.id, cause);
        self.tell(entry.id, MessageKind::Joined);
        Ok(Effect::Changed)
    }

    /// Sends no mail: from here on, the operator's own product does the talking.
    pub(super) fn redeem(&mut self, entry: &Entry, offer: u32, cause: Cause) -> Result<Effect, Rejection> {
        entry.check_redeemable(offer, self.now)?;
        self.requalify(entry)?;
        self.take_up(entry.id, cause.because(Reason::Redeemed));
        Ok(Effect::Changed)
    }

    /// A record can change while an offer is open. An offer made before a deadline can be taken up after it.
    pub(super) fn requalify(&self, entry: &Entry) -> Result<(), Rejection> {
        let applicant = self.list.applicant(entry.person, self.now);
        let breaches = applicant.taking(entry, entry.offered()).into_iter().filter(|breach| !breach.is_about_timing());
        Rejection::unless_empty(applicant.explain(breaches.filter(|breach| !breach.is_about_rank())))?;
        match entry.holder() {
            Some(holder) if !self.list.can_seat(entry, entry.offered(), Some(&self.get(holder))) => {
                Err(Fault::Full { pools: Vec::new() }.into())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn take_up(&mut self, id: EntryId, cause: Cause) {
        let now = self.now;
        self.take_over_seats(id);
        self.end_replaced(id, cause.actor);
        self.transit(id, Transition::Accept, EventKind::Joined, cause, |entry| {
            close_offer(entry, OfferState::Accepted, Some(now));
            entry.joined_at = Some(now);
        });
    }

    pub(super) fn decline(&mut self, entry: &Entry, offer: Option<u32>, cause: Cause) -> Result<Effect, Rejection> {
        // With `keep_place` a further offer may follow at once, and then declining without a link means that one.
        if matches!(entry.status, Status::Declined | Status::Waiting) && entry.answered(offer, OfferState::Declined) {
            return Ok(Effect::Unchanged);
        }
        entry.open_offer(offer, self.now)?;
        match self.list.settings().on_decline {
            OnDecline::Exit => self.end(entry.id, Transition::Decline, cause),
            OnDecline::KeepPlace => self.return_to_line(entry, OfferState::Declined, cause),
        }
        Ok(Effect::Changed)
    }

    pub(super) fn lapse(&mut self, id: EntryId) {
        let entry = self.get(id);
        let cause = Cause::by(Actor::System).because(Reason::NoResponse);
        if self.list.settings().max_offers.is_some_and(|most| entry.lapses.saturating_add(1) >= most) {
            self.end(id, Transition::Expire, cause);
            self.tell(id, MessageKind::Expired);
        } else {
            self.return_to_line(&entry, OfferState::Lapsed, cause);
            self.tell(id, MessageKind::Lapsed);
            self.alert_to_misses(&self.get(id));
        }
    }

    pub(super) fn return_to_line(&mut self, entry: &Entry, state: OfferState, cause: Cause) {
        // Invites by hand to a pool without limit, as at a launch, deny nobody anything.
        let is_manual = self.list.settings().on_free_seat == OnFreeSeat::Manual;
        let remembers = !is_manual || entry.offered().iter().any(|pool| self.list.available(*pool).is_some());
        // Nor has someone turned down a seat that another took.
        let remembers = remembers && !matches!(cause.reason, Some(Reason::Taken | Reason::RequestChanged));
        let standing = entry.passes().iter().map(|pass| pass.pool).filter(|pool| self.list.has_passed(entry, *pool));
        let fresh = entry.offered().iter().copied().filter(|pool| remembers && !self.list.has_passed(entry, *pool));
        let passes = standing.chain(fresh).map(|pool| self.list.pass_on(pool)).collect();
        let (kind, responded_at) = match state {
            OfferState::Declined => (EventKind::Declined, Some(self.now)),
            _ => (EventKind::Lapsed, None),
        };
        self.transit(entry.id, Transition::Return, kind, cause, |entry| {
            close_offer(entry, state, responded_at);
            entry.set_passes(passes);
        });
        self.end_if_too_late(entry.id);
    }

    /// They keep their place, and have missed nothing.
    pub(super) fn withdraw_offer(&mut self, id: EntryId, cause: Cause) {
        let entry = self.get(id);
        self.return_to_line(&entry, OfferState::Withdrawn, cause);
        // Quiet hours may have kept them from hearing of it at all.
        if let Some(offer) = entry.offer.as_ref().filter(|offer| offer.announce_at.is_none() || !offer.is_unreached()) {
            self.tell_of(id, MessageKind::OfferWithdrawn, offer.pools.first().map_or(0, |pool| pool.get()));
        }
    }

    pub(super) fn cancel(&mut self, entry: &Entry, cause: Cause) -> Result<Effect, Rejection> {
        Rejection::unless_empty(self.list.objections_to_leaving(entry, self.now))?;
        let cause = if cause.actor.is_staff() { cause } else { cause.because(Reason::Left) };
        for part in self.list.dropped_with(entry) {
            self.end_once(&self.get(part), Transition::Cancel, Status::Cancelled, cause.clone())?;
        }
        self.end_once(entry, Transition::Cancel, Status::Cancelled, cause)
    }

    /// Ends an entry, unless it has already ended in this very way.
    pub(super) fn end_once(
        &mut self,
        entry: &Entry,
        exit: Transition,
        status: Status,
        cause: Cause,
    ) -> Result<Effect, Rejection> {
        if entry.status == status {
            return Ok(Effect::Unchanged);
        }
        Self::allow(entry, exit)?;
        let actor = cause.actor;
        self.end(entry.id, exit, cause);
        if exit != Transition::Finish {
            self.revoke_credit(entry.id, actor);
        }
        Ok(Effect::Changed)
    }

    pub(super) fn end(&mut self, id: EntryId, exit: Transition, cause: Cause) {
        let now = self.now;
        let (kind, offer_state, responded_at) = match exit {
            Transition::Decline => (EventKind::Declined, OfferState::Declined, Some(now)),
            Transition::Expire => (EventKind::Expired, OfferState::Lapsed, None),
            Transition::Dismiss => (EventKind::Expired, OfferState::Withdrawn, None),
            Transition::Finish => (EventKind::Finished, OfferState::Withdrawn, None),
            Transition::Disqualify => (EventKind::Disqualified, OfferState::Withdrawn, None),
            _ => (EventKind::Cancelled, OfferState::Withdrawn, None),
        };
        let before = self.get(id);
        if before.status == Status::Joined {
            before.granted.iter().for_each(|pool| self.note_opening(*pool));
        }
        let reason = cause.reason;
        self.transit(id, exit, kind, cause, |entry| {
            close_offer(entry, offer_state, responded_at);
            (entry.ended_at, entry.end_reason) = (Some(now), reason);
        });
        if before.status == Status::Joined && exit != Transition::Finish {
            self.follow_booking(id, &Cause::by(Actor::System).because(Reason::RequestChanged));
        }
    }
}

pub(super) fn close_offer(entry: &mut Entry, state: OfferState, responded_at: Option<Time>) {
    if let Some(offer) = entry.offer.as_mut().filter(|offer| offer.state == OfferState::Open) {
        (offer.state, offer.responded_at) = (state, responded_at);
        (offer.announce_at, offer.remind_at) = (None, None);
        entry.lapses = entry.lapses.saturating_add((state == OfferState::Lapsed).into());
    }
}
