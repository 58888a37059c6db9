//! Who is next for a free seat.

use std::collections::BTreeMap;

use super::groups::Seating;
use super::lines::{Lane, LaneKey};
use super::seats::Terms;
use super::skips::Criteria;
use super::{List, cost};
use crate::entry::{Entry, OfferState, Order};
use crate::id::{PoolId, Seats};
use crate::pool::Pool;
use crate::settings::Fit;

/// How far down each lane nobody could be seated, so that a run of promotions walks past those people only once.
#[derive(Debug, Default)]
pub(crate) struct Tried(BTreeMap<LaneKey, Order>);

impl List {
    /// Who should get seats next now that `pool` may have one, and which.
    pub(crate) fn next_for(&self, pool: PoolId, tried: &mut Tried) -> Option<Seating> {
        let terms = self.promotion_terms();
        let mut next = self.first_to_fit(&[pool], None, terms, tried)?;
        // The seats may lie in other pools or share their cap, and someone further ahead there may fit too.
        loop {
            let rivals: Vec<PoolId> = next.pools().flat_map(|pool| self.family_with_lines(pool)).collect();
            match self.first_to_fit(&rivals, Some(next.turn), terms, tried) {
                Some(earlier) => next = earlier,
                None => return Some(next),
            }
        }
    }

    /// Whom staff should call, for one pool or for any. Someone who has just let a call go by gets another only if
    /// nobody else fits.
    pub(crate) fn next_to_call(&self, only: Option<PoolId>) -> Option<Seating> {
        let pools: Vec<_> = only.map_or_else(|| self.pools_with_lines().collect(), |pool| vec![pool]);
        [true, false].into_iter().find_map(|heed_passes| {
            let terms = Terms { heed_passes, only, ..Terms::TOP_OF_LINE };
            if self.pool_count() > 0 {
                return self.first_to_fit(&pools, None, terms, &mut Tried::default());
            }
            let mut turns = self.everyone().filter(|entry| self.turn(entry) == self.order(entry));
            self.seating(turns.find(|entry| !(heed_passes && self.has_just_let_go(entry)))?, terms)
        })
    }

    /// Stands in for a pass where there is no pool to pass on.
    fn has_just_let_go(&self, entry: &Entry) -> bool {
        entry.offer.as_ref().is_some_and(|offer| {
            matches!(offer.state, OfferState::Lapsed | OfferState::Declined)
                && self.as_of.since(offer.responded_at.unwrap_or(offer.deadline))
                    < self.settings().offer_window.duration()
        })
    }

    /// The best-placed entry or group in these pools' lines, ahead of `bound`, that can have its seats now.
    pub(crate) fn first_to_fit(
        &self,
        pools: &[PoolId],
        mut bound: Option<Order>,
        terms: Terms,
        tried: &mut Tried,
    ) -> Option<Seating> {
        let mut first = None;
        self.charge(cost::LOOK * (pools.len() + self.exempt.len()));
        for entry in self.exempt.iter().filter_map(|id| self.entry(*id)) {
            let is_ahead = bound.is_none_or(|bound| self.turn(entry) < bound);
            let waits_here = entry.ask.choice.pools().iter().any(|pool| pools.contains(pool));
            if let Some(seating) = (is_ahead && waits_here).then(|| self.seating(entry, terms)).flatten() {
                (bound, first) = (Some(seating.turn), Some(seating));
            }
        }
        for pool in pools {
            for (key, lane) in self.lanes_worth_trying(*pool, terms) {
                let found = match key.grouped {
                    true => self.first_group_to_fit(key, bound, terms),
                    false => self.first_in_lane(key, lane, bound, terms, tried),
                };
                if let Some(seating) = found {
                    (bound, first) = (Some(seating.turn), Some(seating));
                }
            }
        }
        first
    }

    fn first_in_lane(
        &self,
        key: &LaneKey,
        lane: &Lane,
        bound: Option<Order>,
        terms: Terms,
        tried: &mut Tried,
    ) -> Option<Seating> {
        let is_strict = self.settings().fit == Fit::Strict;
        let mut last = tried.0.get(key).copied();
        let found = self.find_in_lane(
            (key, lane),
            (last, bound),
            || self.criteria_for(key, terms),
            |order, entry| {
                let found = self.seating(entry, terms);
                // Seats that are saved for someone ahead of this entry are closed to the rest of its lane too.
                if found.is_some()
                    || is_strict && entry.passes().is_empty() && !key.swapping && !self.is_held_back(entry)
                {
                    return Some(found);
                }
                last = Some(order);
                None
            },
        );
        tried.0.extend(last.map(|last| (key.clone(), last)));
        found.flatten()
    }

    /// What anyone in a lane must meet to have the seats that are free now.
    fn criteria_for(&self, key: &LaneKey, terms: Terms) -> Criteria {
        let (named, party_size) = (key.ask.choice.pools(), key.ask.party_size);
        let mut criteria = Criteria { heed_passes: terms.heed_passes, ..Criteria::default() };
        if named.is_empty() {
            criteria.any_of = self.pools_open_to(key);
        } else if key.swapping {
            let is_short =
                |cap: &&Pool| self.room(cap).is_some_and(|room| room < self.share_of(cap, named, party_size));
            criteria.frees =
                named.iter().flat_map(|pool| self.chain(*pool)).filter(is_short).map(|cap| cap.id).collect();
        } else {
            criteria.groups = self.groups_that_fit(named, party_size);
        }
        criteria
    }

    /// The pools that suit a lane's wants, and could seat someone from it now.
    fn pools_open_to(&self, key: &LaneKey) -> Vec<PoolId> {
        let has_room = |pool: PoolId| key.swapping || self.fits(&[pool], key.ask.party_size, None);
        self.serving(&key.ask).iter().copied().filter(|pool| !self.is_cancelled(*pool) && has_room(*pool)).collect()
    }

    /// The lanes that the pool has room for. One that is full can serve only a swap that already sits in it: as part
    /// of a bundle, or in a pool that counts against it.
    fn lanes_worth_trying(&self, pool: PoolId, terms: Terms) -> impl Iterator<Item = (&LaneKey, &Lane)> {
        let has_room = self.room(self.pool(pool)) != Some(Seats::NONE);
        let is_shared = self.pools.has_dependants(pool);
        let may_swap = terms.at_once && (has_room || self.has_waiting_swaps(pool));
        let lanes = (has_room || may_swap).then(|| self.lanes_of(pool)).into_iter().flatten();
        lanes.filter(move |(key, _)| {
            let named = key.ask.choice.pools();
            let pools = if named.is_empty() { &[pool] } else { named };
            let fits = match key.swapping && may_swap {
                true => has_room || is_shared || named.len() > 1,
                false => has_room && self.fits(pools, key.ask.party_size, None),
            };
            // A cancelled pool keeps its room and its line, but those in it can be served only elsewhere.
            let is_hopeless = || named.is_empty() && self.is_cancelled(pool) && self.pools_open_to(key).is_empty();
            fits && self.is_on_offer(pools, terms) && !is_hopeless()
        })
    }
}
