//! Giving seats: moving the line, and inviting by hand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::command::{Invitees, Outcome};
use crate::entry::{Channel, Entry, Offer, OfferState};
use crate::event::{Actor, EventKind, Reason};
use crate::id::{EntryId, PoolId};
use crate::input::{Invalid, check_count, check_range, limit};
use crate::list::{Terms, Tried};
use crate::message::MessageKind;
use crate::refusal::{Refusal, RefusalCode, Rejection};
use crate::settings::Fit;
use crate::status::{Status, Transition};

impl Batch {
    /// Moves every woken line until no waiting entry can have a seat. False if the batch ran out of steps first.
    pub(super) fn settle(&mut self) -> bool {
        if std::mem::take(&mut self.needs_review) {
            self.review();
        }
        if !self.list.settings().grants_automatically() {
            self.list.unsettled.clear();
        }
        while self.serve_lines() {
            let Some(pool) = self.stirred.pop_first() else { return true };
            if let Some(ring) = self.list.ring_through(pool) {
                // This brings the search back here, in a later batch if need be.
                self.list.unsettled.insert(pool);
                if !self.take_step() {
                    break;
                }
                self.exchange(&ring);
            }
        }
        self.list.unsettled.extend(std::mem::take(&mut self.stirred));
        false
    }

    fn serve_lines(&mut self) -> bool {
        let mut tried = Tried::default();
        while let Some(&pool) = self.list.unsettled.get_min() {
            let Some((id, seats)) = self.list.next_for(pool, &mut tried).map(|(entry, seats)| (entry.id, seats)) else {
                self.list.unsettled.remove(&pool);
                self.stir(pool);
                continue;
            };
            if !self.take_step() {
                return false;
            }
            self.grant(id, seats, self.list.promotion_terms(), Cause::by(Actor::System).because(Reason::NextInLine));
            self.tell(id, MessageKind::Joined);
            if self.may_have_helped_others(&self.get(id)) {
                tried = Tried::default();
            }
        }
        true
    }

    /// A grant only uses seats up, unless it is a swap, moves the head of a strict line, or supplies a co-requisite.
    fn may_have_helped_others(&self, granted: &Entry) -> bool {
        let mut waiting = self.list.entries_of(granted.person).filter(|entry| entry.status == Status::Waiting);
        granted.replaces.is_some()
            || self.list.settings().fit == Fit::Strict
            || waiting.any(|entry| self.list.seats_for(entry, self.list.promotion_terms()).is_some())
    }

    /// Joins the entry, or offers it the seats, as the terms say.
    pub(super) fn grant(&mut self, id: EntryId, seats: ThinVec<PoolId>, terms: Terms, cause: Cause) {
        let (now, entry) = (self.now, self.get(id));
        let blocks = self.list.blocks_for(&entry, &seats, self.list.replaced_by(&entry).filter(|_| terms.at_once));
        if terms.at_once {
            self.end_replaced(id, cause.actor);
            return self.transit(id, Transition::Admit, EventKind::Joined, cause, |entry| {
                (entry.granted, entry.blocks) = (seats, blocks);
                (entry.joined_at, entry.passes) = (Some(now), ThinVec::new());
            });
        }
        let deadline = now.plus(self.list.settings().offer_window.duration());
        let channel = self.list.person(entry.person).filter(|person| person.has_email).map(|_| Channel::Email);
        self.transit(id, Transition::Offer, EventKind::Invited, cause, |entry| {
            entry.offer = Some(Box::new(Offer {
                number: entry.offer.as_ref().map_or(1, |last| last.number + 1),
                state: OfferState::Open,
                pools: seats.clone(),
                channel,
                invited_at: now,
                deadline,
                responded_at: None,
            }));
            (entry.granted, entry.blocks) = (seats, blocks);
        });
        self.tell(id, MessageKind::Offer);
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
                    return Err(Invalid::new(format!("entries[{index}]"), "is not an entry of this list").into());
                }
                let refusal = |&id: &EntryId| Some((id, self.invite_chosen(cause, id).err()?));
                let skipped: Vec<_> = ids.iter().filter_map(refusal).collect();
                Ok(Outcome::Invited { count: ids.len() - skipped.len(), skipped })
            }
        }
    }

    /// Merges the lanes from their heads. Offers only use seats up, so a lane is done once an entry does not fit for a
    /// reason that it shares with those behind it.
    pub(super) fn invite_top(&mut self, cause: &Cause, count: usize) -> usize {
        let lanes = self.list.lanes().filter_map(|(key, lane)| Some(Reverse((lane.iter(None).next()?, key.clone()))));
        let mut heads: BinaryHeap<_> = lanes.collect();
        let mut invited = 0;
        while invited < count
            && let Some(Reverse((head, key))) = heads.pop()
        {
            let entry = self.get(head.entry);
            match self.list.seats_for(&entry, Terms::TOP_OF_LINE) {
                Some(seats) => {
                    self.grant(entry.id, seats, Terms::TOP_OF_LINE, cause.clone());
                    invited += 1;
                }
                None if self.list.is_held_back(&entry) => {}
                None => continue,
            }
            let next = self.list.lane(&key).and_then(|lane| lane.iter(Some(head)).next());
            heads.extend(next.map(|next| Reverse((next, key))));
        }
        invited
    }

    fn invite_chosen(&mut self, cause: &Cause, id: EntryId) -> Result<(), Refusal> {
        let entry: &Entry = (self.list.entry(id).filter(|entry| entry.status == Status::Waiting))
            .ok_or_else(|| Refusal::new(RefusalCode::InvalidTransition, "Only a waiting entry can be invited."))?;
        self.list.obstacles(entry, self.now).into_iter().next().map_or(Ok(()), Err)?;
        let seats = (self.list.seats_for(entry, Terms::CHOSEN))
            .ok_or_else(|| Refusal::new(RefusalCode::Full, "There are not enough free seats for this entry."))?;
        self.grant(id, seats, Terms::CHOSEN, cause.clone().because(Reason::Chosen));
        Ok(())
    }
}
