//! Referral credit: given once per person, when they are confirmed, and taken back if they go. A doubtful
//! referral is held, and earns nothing unless staff approve it.

use std::time::Duration;

use super::{Batch, Cause};
use crate::abuse::{Network, ReferralHold, Verdict};
use crate::command::{Effect, Signup, Who};
use crate::contact::Email;
use crate::entry::Entry;
use crate::event::{Actor, EventKind};
use crate::fault::Fault;
use crate::id::EntryId;
use crate::message::MessageKind;
use crate::refusal::Rejection;

const BURST_WINDOW: Duration = Duration::from_secs(10 * 60);

impl Batch {
    pub(super) fn doubt_referral(&self, signup: &Signup) -> Option<ReferralHold> {
        let referrer = self.list.referrer(signup.referred_by.filter(|_| !signup.imported)?)?.id;
        // A backend that vouches for people and relays no visitor sends them at a pace of its own.
        let is_from_a_visitor = !signup.vouched || signup.network != Network::Unknown;
        if matches!(&signup.who, Who::Contact(contact) if contact.email.as_ref().is_some_and(Email::is_throwaway)) {
            Some(ReferralHold::ThrowawayDomain)
        } else if signup.network == Network::Referrers {
            Some(ReferralHold::SameIp)
        } else {
            (is_from_a_visitor && self.is_in_a_burst(referrer)).then_some(ReferralHold::Burst)
        }
    }

    fn is_in_a_burst(&self, referrer: EntryId) -> bool {
        let most = self.list.settings().referral_burst;
        let first = most.and_then(|most| self.list.referred_by(referrer).nth_back(usize::from(most).saturating_sub(1)));
        first.is_some_and(|first| self.now.since(self.get(first).signup_time) < BURST_WINDOW)
    }

    pub(super) fn hold_referral(&mut self, id: EntryId, doubt: Option<ReferralHold>) {
        if let Some(hold) = doubt.filter(|_| self.get(id).referrer.is_some()) {
            let cause = Cause { reason: hold.reason(), ..Cause::by(Actor::System) };
            self.change(id, EventKind::ReferralHeld, cause, |entry| entry.referral_hold = Some(hold));
        }
    }

    /// Either verdict can be given on any referral, held or not, and can be reversed by the other.
    pub(super) fn review_referral(
        &mut self,
        entry: &Entry,
        verdict: Verdict,
        cause: Cause,
    ) -> Result<Effect, Rejection> {
        if entry.referrer.is_none() {
            return Err(Fault::NotReferred.into());
        }
        let (kind, hold) = match verdict {
            Verdict::Approve => (EventKind::ReferralApproved, None),
            Verdict::Reject => (EventKind::ReferralRejected, Some(ReferralHold::Rejected)),
        };
        // It is the person who was referred, and their credit can pass from one of their entries to another.
        let others = self.list.entries_of(entry.person).filter(|other| other.id != entry.id).map(|other| &**other);
        let concerned = [entry].into_iter().chain(others).filter(|each| each.referrer == entry.referrer);
        let changed: Vec<_> = concerned.filter(|each| each.referral_hold != hold).map(|each| each.id).collect();
        for &id in &changed {
            self.change(id, kind, cause.clone(), |entry| entry.referral_hold = hold);
            match verdict {
                Verdict::Reject => self.revoke_credit(id, cause.actor),
                Verdict::Approve if self.get(id).status.earns_credit() => self.credit_referrer(id, cause.actor),
                Verdict::Approve => {}
            }
        }
        Ok(if changed.is_empty() { Effect::Unchanged } else { Effect::Changed })
    }

    pub(super) fn credit_referrer(&mut self, id: EntryId, actor: Actor) {
        let entry = self.get(id);
        let is_uncredited = self.list.person(entry.person).is_some_and(|person| !person.credited);
        let counts = is_uncredited && entry.referral_hold.is_none() && !entry.is_erased();
        // A cart can confirm an entry, and is tried and previewed where a referrer who has left cannot be recalled.
        let Some(referrer) = entry.referrer.filter(|referrer| counts && self.find(*referrer).is_some()) else { return };
        self.mark_credited(id, true);
        let position = self.list.position(&self.get(referrer));
        self.change(referrer, EventKind::ReferralCredited, Cause::by(actor), |referrer| referrer.referral_count += 1);
        if self.list.position(&self.get(referrer)) != position {
            self.tell(referrer, MessageKind::MovedUp);
        }
        self.reward(referrer);
    }

    /// A milestone stays earned when a referral is taken back, so that it cannot be earned again.
    fn reward(&mut self, id: EntryId) {
        let entry = self.get(id);
        let milestones = self.list.settings().milestones.iter().map(|milestone| milestone.referrals);
        let is_new = |referrals: &u32| entry.milestone() < *referrals && *referrals <= entry.referral_count;
        for referrals in milestones.filter(is_new).filter(|_| entry.status.earns_credit()).collect::<Vec<_>>() {
            self.change(id, EventKind::MilestoneReached, Cause::by(Actor::System), |entry| {
                entry.set_milestone(referrals)
            });
            if let Some(event) = self.changes.events.last_mut() {
                event.facts.milestone = Some(referrals);
            }
            self.tell_of(id, MessageKind::Milestone, referrals);
        }
    }

    pub(super) fn revoke_credit(&mut self, id: EntryId, actor: Actor) {
        let entry = self.get(id);
        let Some(referrer) = entry.referrer.filter(|_| entry.credited) else { return };
        self.mark_credited(id, false);
        self.change(referrer, EventKind::ReferralRevoked, Cause::by(actor), |referrer| {
            // An imported count may leave out someone who is linked to it.
            referrer.referral_count = referrer.referral_count.saturating_sub(1);
        });
    }

    /// The credit that a swapped entry earned its referrer stays with the entry that replaces it.
    pub(super) fn carry_credit(&mut self, from: EntryId, to: EntryId) {
        if self.get(from).credited {
            self.mark_credited(from, false);
            self.mark_credited(to, true);
        }
    }

    /// The event for this is on the referrer's timeline.
    fn mark_credited(&mut self, id: EntryId, credited: bool) {
        self.change_person(self.get(id).person, |person| person.credited = credited);
        self.amend(id, |entry| entry.credited = credited);
    }
}
