//! Swapping: a new entry that ends the old one at the moment when it is joined, and not before.

use std::sync::Arc;

use super::objections::Vetted;
use super::{Batch, Cause};
use crate::ask::{Ask, Booking, Wants};
use crate::changes::DetailsChange;
use crate::command::Effect;
use crate::course::Credits;
use crate::entry::Entry;
use crate::event::{Actor, EventKind, Reason};
use crate::fault::Fault;
use crate::flaw::Flaw;
use crate::id::{EntryId, PoolId};
use crate::input::Invalid;
use crate::list::{List, Terms};
use crate::message::MessageKind;
use crate::refusal::Rejection;
use crate::status::{Status, Transition};

impl Batch {
    pub(super) fn swap(
        &mut self,
        old: &Entry,
        pools: &[String],
        wait: Option<bool>,
        credits: Option<Credits>,
        cause: Cause,
    ) -> Result<(EntryId, Effect), Rejection> {
        if pools.is_empty() {
            return Err(Invalid::new("pools", Flaw::NoPool).into());
        }
        let ask = self.list.ask(pools, None, old.ask.party_size)?;
        let carried = old.ask.credits.filter(|credits| self.list.credit_range(ask.choice.pools()).contains(credits));
        let ask = self.list.for_credits(ask, credits.or(carried))?;
        self.list.check_credit_step(ask.choice.pools(), credits.filter(|credits| Some(*credits) != carried))?;
        self.swap_to(old, Arc::new(ask), wait, credits.is_some(), cause)
    }

    /// `old` is the seat, or a swap of it that is still waiting.
    pub(super) fn swap_for_any(
        &mut self,
        old: &Entry,
        wants: Wants,
        earlier_only: bool,
        cause: Cause,
    ) -> Result<(EntryId, Effect), Rejection> {
        let seat = self.list.replaced_by(old).unwrap_or(old);
        if seat.status != Status::Joined {
            return Err(Fault::NotSwappable { status: old.status }.into());
        }
        let start = |pool: &PoolId| self.list.pool(*pool).spec.starts_at;
        let booking = match (&seat.granted[..], earlier_only) {
            ([pool], _) if !earlier_only || start(pool).is_some() => {
                Booking { pool: *pool, before: start(pool).filter(|_| earlier_only) }
            }
            (_, true) => return Err(Invalid::new("earlier_only", Flaw::NoStartToBeat).into()),
            (_, false) => return Err(Fault::SeatsWereNamed.into()),
        };
        let ask = Ask { instead_of: Some(booking), ..List::ask_for_any(wants, old.ask.party_size)? };
        self.swap_to(old, Arc::new(ask), Some(true), false, cause)
    }

    fn swap_to(
        &mut self,
        old: &Entry,
        ask: Arc<Ask>,
        wait: Option<bool>,
        has_credits: bool,
        cause: Cause,
    ) -> Result<(EntryId, Effect), Rejection> {
        let asks_the_same = |entry: &Entry| {
            entry.ask.choice.is_same_as(&ask.choice)
                && entry.ask.instead_of == ask.instead_of
                && (!has_credits || entry.ask.credits == ask.credits)
        };
        // A waiting swap that was changed gave way to another swap of the same seat.
        let seat = old.replaces.filter(|_| old.end_reason == Some(Reason::Swapped));
        let is_successor = |other: &&Arc<Entry>| other.replaces.is_some_and(|id| id == old.id || Some(id) == seat);
        let successors = self.list.entries_of(old.person).filter(is_successor).map(Arc::as_ref);
        if let Some(same) = successors.chain(old.status.is_live().then_some(old)).find(|entry| asks_the_same(entry)) {
            return Ok((same.id, Effect::Unchanged));
        }
        if !matches!(old.status, Status::Joined | Status::Waiting) {
            return Err(Fault::NotSwappable { status: old.status }.into());
        }

        let mut new = self.draft(old.person, ask.clone(), cause.actor);
        // Changing a swap that is still waiting is another swap of the seat that it was to replace.
        let replaced = self.list.replaced_by(old).filter(|_| old.status == Status::Waiting).unwrap_or(old).clone();
        (new.replaces, new.tier, new.rank) = (Some(replaced.id), old.tier, old.rank);
        (new.referrer, new.referral_hold, new.annotated) = (old.referrer, old.referral_hold, old.annotated);
        new.set_milestone(old.milestone());
        let wanted = new.ask.choice.pools();
        let only_gives_up = replaced.holds_all(wanted);
        let (superseded, kept) = self.earlier_swaps(&new, old);
        let mut refusals = self.objections(&new);
        refusals.extend(if only_gives_up { None } else { self.shortage(&new, wait, &superseded) });
        let repeated = kept.into_iter().chain([replaced.id]).find(|other| asks_the_same(&self.get(*other)));
        let conflict = self.list.rival_of(&new).or(repeated);
        refusals.extend(conflict.map(|other| self.already_enrolled(&self.get(other))));
        Rejection::unless_empty(refusals)?;

        let (id, actor, seats) = (new.id, cause.actor, wanted.into());
        // Found first, because seats that an earlier swap gives up are for the line.
        let walk_in_seats = self.walk_in_seats(&new, Vetted::Yes);
        for superseded in &superseded {
            self.end(*superseded, Transition::Cancel, Cause::by(actor).because(Reason::Swapped));
        }
        if old.annotated {
            self.changes.details.push((id, DetailsChange::CopyOf(old.id)));
        }
        self.write(None, new, EventKind::Created, cause);
        for superseded in superseded {
            self.carry_credit(superseded, id);
        }
        if replaced.status == Status::Waiting {
            // There is no seat to keep meanwhile, so this is a change of line.
            self.end_replaced(id, actor);
        }
        if only_gives_up {
            self.grant(id, seats, Terms { at_once: true, ..Terms::CHOSEN }, Cause::by(actor).because(Reason::Swapped));
            if actor.is_staff() {
                self.tell(id, MessageKind::Joined);
            }
        } else {
            self.arrive(id, walk_in_seats, actor);
        }
        Ok((id, Effect::Created))
    }

    /// The other swaps of the same seat: those that give way to the new one, and those that a student keeps beside it.
    fn earlier_swaps(&self, new: &Entry, changed: &Entry) -> (Vec<EntryId>, Vec<EntryId>) {
        let is_kept = |id: &EntryId| {
            let other = self.get(*id);
            let only_changes_credits =
                other.ask.choice.is_same_as(&new.ask.choice) && other.ask.credits != new.ask.credits;
            self.list.may_wait_for_several(new.person)
                && [&*other, new].iter().all(|entry| entry.ask.instead_of.is_none())
                && other.status == Status::Waiting
                && other.id != changed.id
                && !only_changes_credits
        };
        let swaps = self.list.entries_of(new.person).filter(|other| other.replaces == new.replaces);
        swaps.map(|other| other.id).partition(|id| !is_kept(id))
    }

    /// Every seat is given up before any is taken, so that no pool is over its capacity even between two events.
    pub(super) fn exchange(&mut self, ring: &[EntryId]) {
        for swap in ring {
            self.end_replaced(*swap, Actor::System);
        }
        for &swap in ring {
            let seats = self.get(swap).pools().into();
            self.grant(swap, seats, self.list.promotion_terms(), Cause::by(Actor::System).because(Reason::Swapped));
            self.tell(swap, MessageKind::Joined);
        }
    }

    pub(super) fn seat_to_give_up(&self, entry: &Entry, code: &str) -> Result<EntryId, Invalid> {
        let (person, pool) = (entry.person, self.list.named_pool("gives_up", code)?);
        let own = || self.list.entries_of(person);
        let can_stay =
            |other: &Entry| self.list.may_wait_for_several(person) && !other.ask.choice.is_same_as(&entry.ask.choice);
        let seat = own().find(|entry| entry.status == Status::Joined && entry.granted.contains(&pool));
        let may_have_another = |seat| own().filter(|other| other.replaces == Some(seat)).all(|other| can_stay(other));
        let free = seat.map(|seat| seat.id).filter(|seat| may_have_another(*seat));
        free.ok_or_else(|| Invalid::new("gives_up", Flaw::NotHeld))
    }

    /// Ends the entry that `id` replaces, if there is one and it is still live.
    pub(super) fn end_replaced(&mut self, id: EntryId, actor: Actor) {
        if let Some(old) = self.list.replaced_by(&self.get(id)).map(|old| old.id) {
            self.end(old, Transition::Cancel, Cause::by(actor).because(Reason::Swapped));
            self.carry_credit(old, id);
        }
    }
}
