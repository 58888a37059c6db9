//! Who is next for a free seat.

use std::collections::BTreeMap;

use super::List;
use super::groups::Seating;
use super::lines::{Lane, LaneKey};
use super::seats::Terms;
use crate::entry::{Entry, OfferState, Order};
use crate::id::{PoolId, Seats};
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
            let rivals: Vec<PoolId> = next.pools().flat_map(|pool| self.family(pool)).collect();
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
    pub(super) fn first_to_fit(
        &self,
        pools: &[PoolId],
        mut bound: Option<Order>,
        terms: Terms,
        tried: &mut Tried,
    ) -> Option<Seating> {
        let mut first = None;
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
        let (mut last, mut found) = (tried.0.get(key).copied(), None);
        for order in lane.iter(last).take_while(|order| bound.is_none_or(|bound| *order < bound)) {
            let Some(entry) = self.entry(order.entry) else { continue };
            found = self.seating(entry, terms);
            // Seats that are saved for someone ahead of this entry are closed to the rest of its lane too.
            if found.is_some() || is_strict && entry.passes().is_empty() && !key.swapping && !self.is_held_back(entry) {
                break;
            }
            last = Some(order);
        }
        tried.0.extend(last.map(|last| (key.clone(), last)));
        found
    }

    /// The lanes that the pool has room for. One that is full can serve only a swap that already sits in it: as part
    /// of a bundle, or in a pool that counts against it.
    fn lanes_worth_trying(&self, pool: PoolId, terms: Terms) -> impl Iterator<Item = (&LaneKey, &Lane)> {
        let has_room = self.room(self.pool(pool)) != Some(Seats::NONE);
        let is_shared = self.subtree(pool).len() > 1;
        let may_swap = terms.at_once && (has_room || self.has_waiting_swaps(pool));
        let lanes = (has_room || may_swap).then(|| self.lanes_of(pool)).into_iter().flatten();
        lanes.filter(move |(key, _)| {
            let named = key.ask.choice.pools();
            let pools = if named.is_empty() { &[pool] } else { named };
            let fits = match key.swapping && may_swap {
                true => has_room || is_shared || named.len() > 1,
                false => has_room && self.fits(pools, key.ask.party_size, None),
            };
            fits && self.is_on_offer(pools, terms)
        })
    }
}
