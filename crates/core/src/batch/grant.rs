//! Giving seats: moving the line, and inviting by hand.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use crate::command::Effect;
use thin_vec::ThinVec;

use super::offer::Offered;
use super::{Batch, Cause};
use crate::command::{Invitees, Outcome};
use crate::entry::{Block, Entry};
use crate::event::{Actor, EventKind, Reason};
use crate::fault::Fault;
use crate::flaw::Flaw;
use crate::id::{EntryId, PoolId};
use crate::input::{Invalid, check_count, check_range, limit};
use crate::list::{Seating, Terms, Tried};
use crate::message::MessageKind;
use crate::refusal::{Refusal, Rejection};
use crate::settings::Fit;
use crate::status::{Status, Transition};

impl Batch {
    /// Moves every woken line until no waiting entry can have a seat. False if the batch ran out of room first.
    pub(super) fn settle(&mut self) -> bool {
        if std::mem::take(&mut self.needs_review) {
            self.review();
            if !self.end_overtaken() {
                return false;
            }
        }
        if !self.finish_cancellations() {
            return false;
        }
        if !self.list.settings().grants_automatically() {
            self.list.unsettled.clear();
        }
        let (mut dead_ends, mut skips_left) = (Default::default(), self.list.skips_allowed());
        while !self.budget.has_broken_off && self.serve_lines(&mut skips_left) {
            let Some(&pool) = self.stirred.first() else {
                self.list.note_walks(true);
                if self.share_offers() {
                    continue;
                }
                return true;
            };
            let Some(ring) = self.list.within_skips(&mut skips_left, || self.list.ring_through(pool, &mut dead_ends))
            else {
                self.break_off();
                break;
            };
            self.stirred.remove(&pool);
            if let Some(ring) = ring {
                // This brings the search back here, in a later batch if need be.
                self.list.unsettled.insert(pool);
                if !self.take_step() {
                    break;
                }
                self.exchange(&ring);
                dead_ends = Default::default();
            }
        }
        self.list.unsettled.extend(std::mem::take(&mut self.stirred));
        false
    }

    fn break_off(&mut self) {
        self.budget.has_broken_off = true;
        self.list.note_walks(false);
    }

    fn serve_lines(&mut self, skips_left: &mut usize) -> bool {
        let mut tried = Tried::default();
        while let Some(&pool) = self.list.unsettled.get_min() {
            let Some(next) = self.list.within_skips(skips_left, || self.list.next_for(pool, &mut tried)) else {
                self.break_off();
                return false;
            };
            let Some(seating) = next else {
                self.list.unsettled.remove(&pool);
                self.stir(pool);
                continue;
            };
            if !self.take_step() {
                return false;
            }
            self.serve(&seating, self.list.promotion_terms(), &Cause::by(Actor::System).because(Reason::NextInLine));
            if let [(only, _)] = seating.grants[..] {
                self.to_share.extend((self.list.settings().offer_to > 1).then_some(only));
            }
            for (id, _) in seating.grants {
                self.tell(id, MessageKind::Joined);
                if self.may_have_helped_others(&self.get(id)) {
                    tried = Tried::default();
                }
            }
        }
        true
    }

    /// A grant only uses seats up, unless it is a swap or a better choice, moves the head of a strict line, or supplies a co-requisite.
    fn may_have_helped_others(&self, granted: &Entry) -> bool {
        let mut waiting = self.list.entries_of(granted.person).filter(|entry| entry.status == Status::Waiting);
        granted.replaces.is_some()
            || granted.rank.is_some() && granted.status == Status::Joined
            || self.list.settings().fit == Fit::Strict
            || waiting.any(|entry| self.list.seats_for(entry, self.list.promotion_terms()).is_some())
    }

    /// Grants a turn that was found by the line's order, and records whom it passes over.
    fn serve(&mut self, seating: &Seating, terms: Terms, cause: &Cause) {
        let (passed_over, events) = (self.list.passed_over_by(seating), self.changes.events.len());
        self.grant_all(seating, terms, cause);
        for event in self.changes.events[events..].iter_mut().filter(|event| !event.facts.granted.is_empty()) {
            event.facts.passed_over = passed_over.as_slice().into();
        }
    }

    fn grant_all(&mut self, seating: &Seating, terms: Terms, cause: &Cause) -> usize {
        for (id, seats) in &seating.grants {
            self.grant(*id, seats.clone(), terms, cause.clone());
        }
        seating.grants.len()
    }

    /// Joins the entry, or offers it the seats, as the terms say.
    pub(super) fn grant(&mut self, id: EntryId, seats: ThinVec<PoolId>, terms: Terms, cause: Cause) {
        let (now, entry) = (self.now, self.get(id));
        let replaced = entry.replaces.filter(|_| terms.at_once).and_then(|old| self.list.entry(old)).cloned();
        let blocks = self.take_blocks(&entry, &seats, replaced.as_deref());
        if terms.at_once {
            self.end_replaced(id, cause.actor);
            return self.transit(id, Transition::Admit, EventKind::Joined, cause, |entry| {
                (entry.granted, entry.joined_at) = (seats, Some(now));
                entry.set_blocks(blocks);
            });
        }
        self.offer(id, Offered::Held { seats, blocks }, terms, cause);
    }

    /// The reserved blocks that the entry is to count against, once others have made room for it.
    pub(super) fn take_blocks(&mut self, entry: &Entry, seats: &[PoolId], replaced: Option<&Entry>) -> ThinVec<Block> {
        let (blocks, moves) = self.list.blocks_filled_by(entry, seats, replaced);
        if moves.is_empty() {
            return blocks;
        }
        for moved in moves {
            self.amend(moved.entry, |entry| {
                let mut blocks = ThinVec::from(entry.blocks());
                if let Some(own) = blocks.iter_mut().find(|own| own.is(moved.from.pool, &moved.from.group)) {
                    *own = moved.to;
                }
                entry.set_blocks(blocks);
            });
        }
        self.list.blocks_for(entry, seats, replaced)
    }

    pub(super) fn invite(&mut self, cause: &Cause, whom: Invitees) -> Result<Outcome, Rejection> {
        match whom {
            Invitees::Top(count) => {
                check_range("count", count, 1..=limit::BULK_STEP)?;
                Ok(Outcome::Invited {
                    count: self.invite_top(&cause.clone().because(Reason::TopOfLine), count),
                    skipped: Vec::new(),
                })
            }
            Invitees::Chosen(ids) => {
                check_count("entries", ids.len(), limit::BULK_STEP)?;
                if let Some(index) = ids.iter().position(|id| *id >= self.list.next_entry()) {
                    return Err(Invalid::new(format!("entries[{index}]"), Flaw::NotAnEntry).into());
                }
                let (mut companions, mut count, mut skipped) = (BTreeSet::new(), 0, Vec::new());
                for id in ids {
                    if companions.remove(&id) {
                        continue;
                    }
                    match self.seating_out_of_turn(id) {
                        Ok(seating) => {
                            count += self.grant_all(&seating, Terms::CHOSEN, &cause.clone().because(Reason::Chosen));
                            companions
                                .extend(seating.grants.iter().map(|(other, _)| *other).filter(|other| *other != id));
                        }
                        Err(refusal) => skipped.push((id, refusal)),
                    }
                }
                Ok(Outcome::Invited { count, skipped })
            }
            Invitees::NextFor(code) => {
                let pool = code.map(|code| self.list.named_pool("pool", &code)).transpose()?;
                let seating = self.list.next_to_call(pool);
                if let Some(seating) = &seating {
                    self.serve(seating, Terms::TOP_OF_LINE, &cause.clone().because(Reason::TopOfLine));
                }
                Ok(Outcome::Invited { count: seating.map_or(0, |seating| seating.grants.len()), skipped: Vec::new() })
            }
        }
    }

    pub(super) fn invite_one(&mut self, entry: &Entry, cause: &Cause) -> Result<Effect, Rejection> {
        if entry.status == Status::Invited {
            return Ok(Effect::Unchanged);
        }
        let seating = self.seating_out_of_turn(entry.id)?;
        self.grant_all(&seating, Terms::CHOSEN, &cause.clone().because(Reason::Chosen));
        Ok(Effect::Changed)
    }

    /// Those whom their last offer could not reach keep their places, and are invited when nobody else is left. Those
    /// whose only address is dead keep theirs until it is corrected.
    pub(super) fn invite_top(&mut self, cause: &Cause, count: usize) -> usize {
        let can_be_reached = |entry: &Entry| !entry.offer.as_ref().is_some_and(|offer| offer.was_undeliverable());
        let (invited, has_skipped) = self.invite_first(cause, count, can_be_reached);
        invited + if has_skipped && invited < count { self.invite_first(cause, count - invited, |_| true).0 } else { 0 }
    }

    /// Also says whether anyone was skipped for not being `wanted`.
    ///
    /// Merges the lanes from their heads. Offers only use seats up, so a lane is done once an entry does not fit for a
    /// reason that it shares with those behind it. A group is never split, so the last may take it past `count`.
    fn invite_first(&mut self, cause: &Cause, count: usize, wanted: fn(&Entry) -> bool) -> (usize, bool) {
        let lanes = self.list.lanes().filter_map(|(key, lane)| Some(Reverse((lane.iter(None).next()?, key.clone()))));
        let mut heads: BinaryHeap<_> = lanes.collect();
        let (mut invited, mut has_skipped) = (0, false);
        while invited < count
            && let Some(Reverse((head, key))) = heads.pop()
        {
            let entry = self.get(head.entry);
            let is_their_turn = self.list.turn(&entry) == head;
            match is_their_turn.then(|| self.list.seating(&entry, Terms::TOP_OF_LINE)).flatten() {
                Some(_) if self.list.is_cut_off(&entry) => {}
                Some(_) if !wanted(&entry) => has_skipped = true,
                Some(seating) => invited += self.grant_all(&seating, Terms::TOP_OF_LINE, cause),
                None if key.grouped && self.list.has_room_for(&key.ask) => {}
                None if self.list.is_held_back(&entry) => {}
                None => continue,
            }
            let next = self.list.lane(&key).and_then(|lane| lane.iter(Some(head)).next());
            heads.extend(next.map(|next| Reverse((next, key))));
        }
        (invited, has_skipped)
    }

    fn seating_out_of_turn(&self, id: EntryId) -> Result<Seating, Refusal> {
        let entry: &Entry =
            (self.list.entry(id).filter(|entry| entry.status == Status::Waiting)).ok_or(Fault::NotWaiting)?;
        self.list.obstacles(entry, self.now).into_iter().next().map_or(Ok(()), Err)?;
        self.list
            .seating(entry, Terms::CHOSEN)
            .ok_or_else(|| Fault::NoSeatsToInvite { is_group: self.list.companions(entry).next().is_some() }.into())
    }
}
