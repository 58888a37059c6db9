//! Which seats an entry could have, and who is next for a free one.

use std::collections::BTreeMap;
use std::sync::Arc;

use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::List;
use super::lines::{Lane, LaneKey};
use crate::ask::{Ask, Choice};
use crate::entry::{Entry, Order, Pass};
use crate::id::{PoolId, Seats};
use crate::pool::Pool;
use crate::refusal::Refusal;
use crate::settings::{Fit, OnFreeSeat};
use crate::status::Status;
use crate::time::Time;
use crate::word::words;

/// The conditions under which seats are looked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    /// The entry would be joined at once, so the seats of an entry that it replaces are its to reuse.
    pub at_once: bool,
    /// Pools that an entry has passed on are closed to it, and it does not hold up a strict line there.
    pub heed_passes: bool,
    /// Under `strict`, nobody may go before the head of the line.
    pub heed_order: bool,
    /// The person must qualify. Only a caller that has seen to that itself turns this off.
    pub heed_rules: bool,
}

impl Terms {
    /// Staff invite the top of the line, which includes those whose last invite lapsed.
    pub const TOP_OF_LINE: Self = Self { at_once: false, heed_passes: false, heed_order: true, heed_rules: true };
    /// Staff serve someone out of order.
    pub const CHOSEN: Self = Self { heed_order: false, ..Self::TOP_OF_LINE };
}

/// How far down each lane nobody could be seated, so that a run of promotions walks past those people only once.
#[derive(Debug, Default)]
pub(crate) struct Tried(BTreeMap<LaneKey, Order>);

words! {
    /// Why a waiting entry has no seat yet.
    pub enum WaitReason {
        Paused = "paused",
        AwaitingDraw = "awaiting_draw",
        /// Seats are given out by invite.
        AwaitingInvite = "awaiting_invite",
        /// A rule stands in its way, so it is passed over and keeps its place.
        NotEligible = "not_eligible",
        /// The free seats are reserved for a group that the student is not in.
        Reserved = "reserved",
        /// No pool suits what it wants.
        NoMatch = "no_match",
        Full = "full",
        /// Some seats are free, but not all that it needs together.
        DoesNotFit = "does_not_fit",
        /// It let the offer of the free seats go, and is next when a new one opens.
        Passed = "passed",
        /// The free seats are being saved up for someone ahead.
        SavingUp = "saving_up",
    }
}

impl List {
    /// The terms on which the line moves by itself.
    pub(crate) fn promotion_terms(&self) -> Terms {
        let admits = self.settings().on_free_seat == OnFreeSeat::Admit;
        Terms { at_once: admits && self.settings().activation_url.is_none(), heed_passes: true, ..Terms::TOP_OF_LINE }
    }

    pub(crate) fn walk_in_terms(&self) -> Terms {
        Terms { at_once: self.settings().activation_url.is_none(), heed_passes: true, ..Terms::TOP_OF_LINE }
    }

    /// The pools in which the entry could be granted seats now.
    pub(crate) fn seats_for(&self, entry: &Entry, terms: Terms) -> Option<ThinVec<PoolId>> {
        let replaced = self.replaced_by(entry).filter(|_| terms.at_once);
        let strict = terms.heed_order && self.settings().fit == Fit::Strict;
        let keeps = |cap: &Pool| {
            let share = |pools| self.share_of(cap, pools, entry.ask.party_size);
            replaced.is_some_and(|old| share(entry.ask.choice.pools()) <= share(&old.granted))
        };
        let is_open = |pool: &PoolId| {
            let passed = terms.heed_passes && self.has_passed(entry, *pool);
            let stands_in_line = || !self.waives_capacity(entry, &[*pool]);
            !(passed || strict && stands_in_line() && self.is_saved(entry, *pool, terms, keeps))
        };
        self.find_seats(&entry.ask, |pools| {
            self.can_seat(entry, pools, replaced)
                && (!terms.heed_rules || self.qualifies(entry, pools))
                // Last, because it walks past everyone who does not qualify, and must not do so for each of them.
                && pools.iter().all(is_open)
        })
    }

    /// Whether these pools have seats that this entry may use, once `replaced` has given up its own.
    pub(crate) fn can_seat(&self, entry: &Entry, pools: &[PoolId], replaced: Option<&Entry>) -> bool {
        let bounded: SmallVec<[PoolId; 4]> =
            pools.iter().copied().filter(|pool| !self.waives_capacity(entry, &[*pool])).collect();
        self.fits(&bounded, entry.ask.party_size, replaced) && self.leaves_reserves(entry, &bounded, replaced)
    }

    pub(super) fn qualifies(&self, entry: &Entry, pools: &[PoolId]) -> bool {
        self.applicant(entry.person, self.as_of).taking(entry, pools).is_empty()
    }

    /// Whether something about this person keeps them from a pool, so that the next in their lane may fare better.
    pub(crate) fn is_held_back(&self, entry: &Entry) -> bool {
        let is_barred = |pools: &[PoolId]| {
            let is_reserved = self.fits(pools, entry.ask.party_size, None) && !self.leaves_reserves(entry, pools, None);
            is_reserved || !self.qualifies(entry, pools)
        };
        match &entry.ask.choice {
            Choice::Pools(pools) => is_barred(pools),
            Choice::Wants(_) => self.serving(&entry.ask).chunks(1).any(is_barred),
        }
    }

    /// Whether the capacity is there for an ask, whoever else may have a claim on it.
    pub fn has_room_for(&self, ask: &Arc<Ask>) -> bool {
        self.find_seats(ask, |pools| self.fits(pools, ask.party_size, None)).is_some()
    }

    /// The live entry that this one is to replace.
    pub(crate) fn replaced_by(&self, entry: &Entry) -> Option<&Entry> {
        self.entry(entry.replaces?).map(Arc::as_ref)
    }

    fn find_seats(&self, ask: &Arc<Ask>, usable: impl Fn(&[PoolId]) -> bool) -> Option<ThinVec<PoolId>> {
        match &ask.choice {
            Choice::Pools(pools) => usable(pools).then(|| pools.clone()),
            Choice::Wants(_) => {
                // The snuggest table, and then the earliest slot.
                let preference =
                    |pool: &&Pool| (pool.spec.max_party.unwrap_or(Seats(u32::MAX)), pool.spec.starts_at, pool.id);
                let serving = self.serving(ask);
                let pools = serving.iter().filter(|pool| usable(&[**pool])).map(|pool| self.pool(*pool));
                pools.min_by_key(preference).map(|pool| [pool.id].into())
            }
        }
    }

    /// Whether a party can have all these pools at once, once `replaced` has given up its seats.
    pub(crate) fn fits(&self, pools: &[PoolId], party_size: Seats, replaced: Option<&Entry>) -> bool {
        pools.iter().all(|pool| {
            self.pool(*pool).spec.seats_party_of(party_size)
                && self.chain(*pool).all(|cap| {
                    let Some(capacity) = cap.spec.capacity else { return true };
                    let (need, freed) = (self.share_of(cap, pools, party_size), self.freed_in(cap, replaced));
                    // Keeping a seat is not a grant, so it holds even where the capacity has been cut.
                    need <= freed || self.used(cap) - freed + need <= capacity
                })
        })
    }

    /// How much of `cap` a party uses by sitting in these pools.
    pub(super) fn share_of(&self, cap: &Pool, pools: &[PoolId], party_size: Seats) -> Seats {
        let within = pools.iter().filter(|pool| self.chain(**pool).any(|outer| outer.id == cap.id));
        within.map(|_| cap.spec.counts.need(party_size)).sum()
    }

    pub(super) fn freed_in(&self, cap: &Pool, replaced: Option<&Entry>) -> Seats {
        replaced.map_or(Seats::NONE, |old| self.share_of(cap, &old.granted, old.ask.party_size))
    }

    /// What an entry records on letting an offer of this pool go.
    pub(crate) fn pass_on(&self, pool: PoolId) -> Pass {
        Pass { pool, openings: self.chain(pool).fold(0, |sum: u32, pool| sum.wrapping_add(pool.openings)) }
    }

    /// A bundle is passed on as a whole, so a new seat in any of its pools gives it another turn.
    pub(crate) fn has_passed(&self, entry: &Entry, pool: PoolId) -> bool {
        let stands = |pool: &PoolId| entry.passes.contains(&self.pass_on(*pool));
        !entry.passes.is_empty() && stands(&pool) && entry.ask.choice.pools().iter().all(stands)
    }

    /// Whether a strict line is saving this pool's seats for someone ahead of `entry`: the head of its own line, or
    /// the head of another line that lacks only the cap which the two pools share. A swap takes nothing from a cap in
    /// which it only `keeps` its seats.
    fn is_saved(&self, entry: &Entry, pool: PoolId, terms: Terms, keeps: impl Fn(&Pool) -> bool) -> bool {
        let order = self.order(entry);
        self.family(pool).into_iter().any(|other| {
            let Some(head) = self.head_of(other, terms).filter(|head| self.order(head) < order) else { return false };
            let is_short =
                |cap: &Pool| self.room(cap).is_some_and(|room| room < cap.spec.counts.need(head.ask.party_size));
            let saved = self.chain(other).find(|cap| other == pool || is_short(cap));
            saved.is_some_and(|cap| self.chain(pool).any(|ours| ours.id == cap.id) && !keeps(cap))
        })
    }

    /// Nothing is saved for a party that its pools no longer seat, nor for someone who could not take the seats.
    fn head_of(&self, pool: PoolId, terms: Terms) -> Option<&Arc<Entry>> {
        let suits = |ask: &Ask| ask.choice.pools().iter().all(|id| self.pool(*id).spec.seats_party_of(ask.party_size));
        let heads = self.lanes_of(pool).filter(|(key, _)| suits(&key.ask)).filter_map(|(_, lane)| {
            let mut entries = lane.iter(None).filter_map(|order| self.entry(order.entry));
            let may_take = |entry: &Entry| match &entry.ask.choice {
                Choice::Pools(_) => !self.is_held_back(entry),
                Choice::Wants(_) => self.qualifies(entry, &[pool]),
            };
            entries.find(|entry| !(terms.heed_passes && self.has_passed(entry, pool)) && may_take(entry))
        });
        heads.min_by_key(|head| self.order(head))
    }

    /// Whether anyone is waiting for these pools, or for a cap that they share.
    pub(crate) fn is_awaited(&self, pools: &[PoolId]) -> bool {
        pools.iter().flat_map(|pool| self.family(*pool)).any(|pool| self.lanes_of(pool).next().is_some())
    }

    /// The entry that should get a seat next now that `pool` may have one, and the seats that it should get.
    pub(crate) fn next_for(&self, pool: PoolId, tried: &mut Tried) -> Option<(&Arc<Entry>, ThinVec<PoolId>)> {
        let (mut next, mut seats) = self.first_to_fit(&[pool], None, tried)?;
        // The seats may lie in other pools or share their cap, and someone further ahead there may fit too.
        loop {
            let rivals: Vec<PoolId> = seats.iter().flat_map(|pool| self.family(*pool)).collect();
            match self.first_to_fit(&rivals, Some(self.order(next)), tried) {
                Some(earlier) => (next, seats) = earlier,
                None => return Some((next, seats)),
            }
        }
    }

    /// The best-placed entry in these pools' lines, ahead of `bound`, that can have its seats now.
    fn first_to_fit(
        &self,
        pools: &[PoolId],
        mut bound: Option<Order>,
        tried: &mut Tried,
    ) -> Option<(&Arc<Entry>, ThinVec<PoolId>)> {
        let (terms, is_strict) = (self.promotion_terms(), self.settings().fit == Fit::Strict);
        let mut first = None;
        for entry in self.exempt.iter().filter_map(|id| self.entry(*id)) {
            let is_ahead = bound.is_none_or(|bound| self.order(entry) < bound);
            let waits_here = entry.ask.choice.pools().iter().any(|pool| pools.contains(pool));
            if let Some(seats) = (is_ahead && waits_here).then(|| self.seats_for(entry, terms)).flatten() {
                (first, bound) = (Some((entry, seats)), Some(self.order(entry)));
            }
        }
        for (key, lane) in pools.iter().flat_map(|pool| self.lanes_worth_trying(*pool)) {
            if !(key.swapping && terms.at_once || self.has_room_for(&key.ask)) {
                continue;
            }
            let mut last = tried.0.get(key).copied();
            for order in lane.iter(last).take_while(move |order| bound.is_none_or(|bound| *order < bound)) {
                let Some(entry) = self.entry(order.entry) else { continue };
                if let Some(seats) = self.seats_for(entry, terms) {
                    (first, bound) = (Some((entry, seats)), Some(order));
                    break;
                }
                // Seats that are saved for someone ahead of this entry are closed to the rest of its lane too.
                if entry.passes.is_empty() && !key.swapping && is_strict && !self.is_held_back(entry) {
                    break;
                }
                last = Some(order);
            }
            tried.0.extend(last.map(|last| (key.clone(), last)));
        }
        first
    }

    /// A full pool can serve only a swap that already sits in it: as part of a bundle, or in a pool within it.
    fn lanes_worth_trying(&self, pool: PoolId) -> impl Iterator<Item = (&LaneKey, &Lane)> {
        let has_room = self.room(self.pool(pool)) != Some(Seats::NONE);
        let is_parent = self.height(pool) > 1;
        let may_sit_here = move |key: &LaneKey| key.swapping && (is_parent || key.ask.choice.pools().len() > 1);
        self.lanes_of(pool).filter(move |(key, _)| has_room || may_sit_here(key))
    }

    /// The rules for which a waiting entry would be passed over, in words.
    pub fn obstacles(&self, entry: &Entry, now: Time) -> Vec<Refusal> {
        if entry.status != Status::Waiting {
            return Vec::new();
        }
        let applicant = self.applicant(entry.person, now);
        applicant.explain(applicant.taking(entry, entry.ask.choice.pools()))
    }

    /// Why a waiting entry has no seat yet.
    pub fn wait_reason(&self, entry: &Entry) -> Option<WaitReason> {
        if entry.status != Status::Waiting {
            return None;
        }
        let settings = self.settings();
        let serving = self.serving(&entry.ask);
        let unordered = Terms { heed_order: false, ..self.promotion_terms() };
        let pools = entry.ask.choice.pools();
        Some(if !self.qualifies(entry, pools) {
            WaitReason::NotEligible
        } else if settings.awaiting_draw {
            WaitReason::AwaitingDraw
        } else if settings.paused {
            WaitReason::Paused
        } else if settings.on_free_seat == OnFreeSeat::Manual {
            WaitReason::AwaitingInvite
        } else if serving.is_empty() {
            WaitReason::NoMatch
        } else if self.seats_for(entry, unordered).is_some() {
            WaitReason::SavingUp
        } else if self.has_room_for(&entry.ask) && self.is_held_back(entry) {
            if pools.is_empty() { WaitReason::NotEligible } else { WaitReason::Reserved }
        } else if self.has_room_for(&entry.ask) {
            WaitReason::Passed
        } else if serving.iter().all(|pool| self.counts(*pool).available == Some(Seats::NONE)) {
            WaitReason::Full
        } else {
            WaitReason::DoesNotFit
        })
    }
}
