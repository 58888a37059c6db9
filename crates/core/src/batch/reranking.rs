//! Changing a person's ranked choices. Those that they keep stay where they are in line.

use std::sync::Arc;

use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::ask::{Ask, Choice};
use crate::changes::DetailsChange;
use crate::entry::Entry;
use crate::event::{EventKind, Reason};
use crate::fault::Fault;
use crate::flaw::Flaw;
use crate::id::{EntryId, PoolId};
use crate::input::{Invalid, check_count, limit};
use crate::message::MessageKind;
use crate::refusal::{RefusalCode, Rejection};
use crate::status::{Status, Transition};

impl Batch {
    pub(super) fn ranked_pools(&self, codes: &[String]) -> Result<Vec<PoolId>, Invalid> {
        check_count("choices", codes.len(), limit::POOLS_PER_ENTRY)?;
        let mut pools = Vec::new();
        for (index, code) in codes.iter().enumerate() {
            let field = format!("choices[{index}]");
            let pool = self.list.named_pool(&field, code)?;
            if pools.contains(&pool) {
                return Err(Invalid::new(field, Flaw::Repeated));
            }
            pools.push(pool);
        }
        Ok(pools)
    }

    /// The new ranking, unless it is the one that they have.
    pub(super) fn check_ranking(&self, entry: &Entry, codes: &[String]) -> Result<Option<Vec<PoolId>>, Rejection> {
        let (pools, choices) = (self.ranked_pools(codes)?, self.list.choices_beside(entry));
        if pools.is_empty() {
            return Err(Invalid::new("choices", Flaw::NoPool).into());
        }
        if choices.is_empty() || choices.iter().any(|choice| choice.pools().len() != 1 || choice.replaces.is_some()) {
            return Err(Invalid::new("choices", Flaw::NotRanked).into());
        }
        if choices.iter().map(|choice| choice.pools()[0]).eq(pools.iter().copied()) {
            return Ok(None);
        }
        if choices.iter().any(|choice| self.list.head().has_frozen(choice)) {
            return Err(Fault::ChoicesClosed.into());
        }
        self.check_changeable(entry)?;
        choices.iter().try_for_each(|choice| self.check_changeable(choice))?;
        if choices.iter().any(|choice| choice.status != Status::Waiting) {
            return Err(Fault::ChoicesHoldSeats.into());
        }
        for pool in pools.iter().filter(|pool| choices.iter().all(|choice| choice.pools() != [**pool])) {
            let added = Entry { id: self.list.next_entry(), ask: ask_for(*pool, entry), ..entry.clone() };
            let mut refusals = self.objections(&added);
            refusals.retain(|refusal| refusal.code != RefusalCode::NotOpen);
            refusals.extend(self.full_line(&added));
            refusals.extend(self.list.same_thing(&added).map(|other| self.already_enrolled(&self.get(other))));
            Rejection::unless_empty(refusals)?;
        }
        Ok(Some(pools))
    }

    /// Gives the entry if it is still a choice, and otherwise the first.
    pub(super) fn rerank(&mut self, entry: &Entry, pools: &[PoolId], cause: &Cause) -> EntryId {
        let old: Vec<_> = self.list.choices_beside(entry).into_iter().cloned().collect();
        let mut ids = Vec::new();
        for (pool, rank) in pools.iter().zip(1..) {
            match old.iter().find(|choice| choice.pools() == [*pool]) {
                Some(kept) => ids.push(kept.id),
                None => ids.push(self.add_choice(entry, *pool, rank, cause)),
            }
        }
        for dropped in old.iter().filter(|choice| !ids.contains(&choice.id)) {
            self.end(dropped.id, Transition::Cancel, cause.clone().because(Reason::RequestChanged));
            if dropped.credited {
                self.amend(ids[0], |first| (first.referrer, first.referral_hold) = (dropped.referrer, None));
                self.carry_credit(dropped.id, ids[0]);
            }
        }
        // The first comes last, since its event is the one that the message is of.
        for (index, id) in ids.iter().enumerate().rev() {
            let rank = u8::try_from(index + 1).ok();
            if index == 0 || self.get(*id).rank != rank {
                self.change(*id, EventKind::RequestChanged, cause.clone(), |entry| entry.rank = rank);
            }
        }
        if let Some(event) = self.changes.events.last_mut() {
            event.facts.chose = old.iter().map(|choice| choice.pools()[0]).collect();
        }
        if cause.actor.is_staff() {
            self.tell(ids[0], MessageKind::RequestChanged);
        }
        if ids.contains(&entry.id) { entry.id } else { ids[0] }
    }

    /// It is part of the same application, and goes to the back of its own line.
    fn add_choice(&mut self, beside: &Entry, pool: PoolId, rank: u8, cause: &Cause) -> EntryId {
        let mut choice = self.draft(beside.person, ask_for(pool, beside), beside.entered_by);
        (choice.tier, choice.rank) = (beside.tier, Some(rank));
        (choice.signup_time, choice.annotated) = (beside.signup_time, beside.annotated);
        let id = choice.id;
        self.changes.details.extend(beside.annotated.then_some((id, DetailsChange::CopyOf(beside.id))));
        self.write(None, choice, EventKind::Created, cause.clone().because(Reason::RequestChanged));
        self.transit(id, Transition::Queue, EventKind::Queued, Cause::by(cause.actor), |_| {});
        id
    }
}

fn ask_for(pool: PoolId, beside: &Entry) -> Arc<Ask> {
    Arc::new(Ask::new(Choice::Pools(ThinVec::from([pool])), beside.ask.party_size))
}
