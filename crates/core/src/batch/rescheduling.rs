//! What follows when pools move to another time or place: deadlines, wanted dates, and one message for each person.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Batch, Cause};
use crate::ask::{Ask, Booking, Choice};
use crate::entry::{Entry, OfferState};
use crate::event::{Actor, EventKind, Reason};
use crate::id::{EntryId, PoolId};
use crate::list::cost;
use crate::message::MessageKind;
use crate::pool::PoolSpec;
use crate::status::Status;

const DATE: &str = "date";

impl Batch {
    /// At the end of a command, for every pool that it has moved.
    pub(super) fn follow_moves(&mut self, actor: Actor) {
        let Some(first) = self.first_move.take() else { return };
        let events = self.changes.events.iter().rev().take_while(|event| event.id >= first);
        let moved = events.filter_map(|event| Some((event.pool?, *event.facts.was.clone()?)));
        let running = moved.filter(|(pool, _)| !self.list.is_cancelled(*pool));
        let old = BTreeMap::from_iter(running.map(|(id, was)| (id, self.list.pool(id).spec.with_schedule(was))));
        let live = self.list.entries().inspect(|_| self.list.charge(cost::LOOK));
        let concerned = live.filter(|entry| self.list.moves_concerning(entry, &old).next().is_some());
        let (cause, mut told) = (Cause::by(actor).because(Reason::Rescheduled), BTreeSet::new());
        let occasion = u32::try_from(first).unwrap_or(u32::MAX);
        for entry in concerned.cloned().collect::<Vec<_>>() {
            self.follow_date(&entry, &old, &cause);
            self.follow_wants(entry.id, &cause);
            self.follow_start(&self.get(entry.id), &cause);
            self.follow_booking(entry.id, &cause);
            // An offer that quiet hours have put off will say the new time.
            let has_ended = !self.get(entry.id).status.is_live();
            let is_unaware = self.get(entry.id).offer.as_ref().is_some_and(|offer| offer.announce_at.is_some());
            let is_owed = !(self.is_silent || entry.status == Status::Unconfirmed || has_ended || is_unaware);
            if !is_owed || !told.insert(entry.person) {
                continue;
            }
            if self.list.student_of(entry.person).is_some() {
                self.tell_person(entry.person, MessageKind::Rescheduled, occasion);
            } else {
                self.tell_of(entry.id, MessageKind::Rescheduled, occasion);
            }
        }
    }

    /// Someone who asked for the old date waits for the new one too, or instead if nothing of theirs is left on the old.
    fn follow_date(&mut self, entry: &Entry, old: &BTreeMap<PoolId, PoolSpec>, cause: &Cause) {
        let Choice::Wants(mut wants) = entry.ask.choice.clone() else { return };
        let zone = &self.list.head().time_zone;
        let Some(dates) = wants.0.get_mut(DATE) else { return };
        for pool in self.list.moves_concerning(entry, old) {
            let left = BTreeSet::from_iter(old[&pool].values_of(DATE, zone));
            let is_on_that_date = |other: &PoolId| {
                !self.list.is_cancelled(*other)
                    && self.list.pool(*other).spec.values_of(DATE, zone).any(|it| left.contains(&it))
            };
            if !self.list.serving(&entry.ask).iter().any(is_on_that_date) {
                dates.retain(|date| !left.contains(date));
            }
            dates.extend(self.list.pool(pool).spec.values_of(DATE, zone));
        }
        let is_empty = dates.is_empty();
        let ask = Ask { choice: Choice::Wants(wants), ..Ask::clone(&entry.ask) };
        if !is_empty && ask != *entry.ask {
            self.change(entry.id, EventKind::RequestChanged, cause.clone(), |entry| entry.ask = Arc::new(ask));
        }
    }

    /// Someone who waits for an earlier slot waits for one before their booking's new start or, if they have lost the
    /// booking, for any other.
    pub(super) fn follow_booking(&mut self, id: EntryId, cause: &Cause) {
        let booked = self.get(id);
        let is_its_swap = |other: &&Arc<Entry>| other.replaces == Some(id) && other.status != Status::Joined;
        let swap = self.list.entries_of(booked.person).find(is_its_swap);
        let Some((swap, held)) = swap.and_then(|swap| Some((swap.clone(), swap.ask.instead_of?))) else { return };
        let before = held.before.and(self.list.pool(held.pool).spec.starts_at).filter(|_| booked.status.is_live());
        if before != held.before && booked.end_reason != Some(Reason::Swapped) {
            let ask = Arc::new(Ask { instead_of: Some(Booking { before, ..held }), ..Ask::clone(&swap.ask) });
            self.change(swap.id, EventKind::RequestChanged, cause.clone(), |entry| entry.ask = ask);
            self.follow_wants(swap.id, cause);
        }
    }

    /// An offer that the line made for what someone wants goes to another once it is no longer that.
    fn follow_wants(&mut self, id: EntryId, cause: &Cause) {
        let (entry, zone) = (self.get(id), &self.list.head().time_zone);
        let is_the_lines = entry.status == Status::Invited && entry.offer.as_ref().is_some_and(|offer| !offer.by_hand);
        let suits = |pool: &PoolId| entry.ask.is_met_by(self.list.pool(*pool), zone);
        if is_the_lines && matches!(entry.ask.choice, Choice::Wants(_)) && !entry.offered().iter().all(suits) {
            self.withdraw_offer(id, cause.clone());
        }
    }

    /// No offer outlasts its pool's new start. One whose pool begins before they could hear of it ends at no cost to them.
    fn follow_start(&mut self, entry: &Entry, cause: &Cause) {
        let Some(offer) = entry.offer.as_ref().filter(|offer| offer.state == OfferState::Open) else { return };
        let Some(start) = self.list.cutoff_of(&offer.pools).filter(|start| *start < offer.deadline) else { return };
        if start <= offer.announce_at.unwrap_or(self.now) {
            return self.withdraw_offer(entry.id, cause.clone());
        }
        let window = self.list.head().window(self.now, Some(start), offer.by_hand || offer.announce_at.is_none());
        self.change(entry.id, EventKind::Extended, cause.clone(), |entry| {
            if let Some(offer) = &mut entry.offer {
                offer.deadline = window.deadline.min(start);
                offer.remind_at = offer.remind_at.and(window.remind_at);
            }
        });
    }
}
