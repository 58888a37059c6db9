//! Where someone stands in line.
//!
//! A position is a sum over the lanes of a line, which is slow where there are thousands. Two cases do better: near
//! the back it follows from the line's length, and a list that is asked for many works them all out in one sweep.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::LaneKey;
use crate::ask::{Ask, Choice};
use crate::entry::{Entry, Order};
use crate::id::{EntryId, PoolId};
use crate::list::{List, cost};
use crate::status::Status;

/// A position is counted from the back if no more than this many are waiting behind it, in any line.
const NEAR_THE_BACK: usize = 4;

/// Holds for one state of the lines, so a copy starts afresh.
#[derive(Debug, Default)]
pub(super) struct Positions {
    /// How many lanes have been summed that a sweep would have spared.
    lanes_summed: AtomicUsize,
    /// The position of everyone who is waiting, in order.
    swept: OnceLock<Vec<u32>>,
}

impl Clone for Positions {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What a few more referrals would really do for an entry, given everyone else's present scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReferralGoal {
    pub friends: u32,
    pub position: u32,
}

impl List {
    /// Nobody has a position while a draw has yet to settle the order.
    pub fn shows_positions(&self) -> bool {
        !self.settings().awaiting_draw
    }

    /// Whether a draw has placed it. No later round can put anyone ahead of it.
    pub fn is_placed(&self, entry: &Entry) -> bool {
        entry.place.round().is_some_and(|round| self.head().round_being_applied() != Some(round))
    }

    fn shows_position_of(&self, entry: &Entry) -> bool {
        self.shows_positions() || self.is_placed(entry)
    }

    /// A position that was recorded earlier, unless none may be shown now.
    pub fn shown(&self, position: Option<u32>) -> Option<u32> {
        position.filter(|_| self.shows_positions())
    }

    /// The true rank of a waiting entry, from one.
    pub fn position(&self, entry: &Entry) -> Option<u32> {
        (self.is_in_line(entry) && self.shows_position_of(entry))
            .then(|| self.swept_position(entry).unwrap_or_else(|| self.position_at(&entry.ask, self.order(entry))))
    }

    /// The position of a waiting entry, or the one that an unconfirmed entry would have if it were confirmed now.
    pub fn provisional_position(&self, entry: &Entry) -> Option<u32> {
        ((self.is_in_line(entry) || entry.status == Status::Unconfirmed) && self.shows_position_of(entry))
            .then(|| self.position_at(&entry.ask, self.order(entry)))
    }

    /// The position that a newcomer with this ask would get.
    pub fn position_of_next(&self, ask: &Arc<Ask>) -> Option<u32> {
        self.shows_positions().then(|| self.position_at(ask, Order::of_newcomer(self.next_entry())))
    }

    /// The fewest friends, up to three, that take the entry as far as three would. If three would not move it, the
    /// fewest that would, within reason.
    pub fn referral_goal(&self, entry: &Entry) -> Option<ReferralGoal> {
        const USUAL: u32 = 3;
        const MOST: u32 = 10;
        let spots = self.settings().spots_per_referral;
        let now = self.provisional_position(entry).filter(|_| spots > 0 && self.settings().open)?;
        let with = |friends: u32| {
            let order = entry.order_with(entry.referral_count + friends, spots);
            // The friends join the line too, and go ahead of an entry that staff have moved behind newcomers.
            let ids = (self.next_entry().index()..).take(friends as usize).map(EntryId::from_index);
            self.position_at(&entry.ask, order) + ids.filter(|id| Order::of_newcomer(*id) < order).count() as u32
        };
        let position = (USUAL..=MOST).map(with).find(|position| *position < now)?;
        (1..=MOST).find(|friends| with(*friends) == position).map(|friends| ReferralGoal { friends, position })
    }

    /// The further boost that would put an entry ahead of everyone else in its tier.
    pub fn places_to_front(&self, entry: &Entry) -> i32 {
        let order = self.order(entry);
        let mut before_tier = order;
        before_tier.score = i32::MIN;
        let first = self.lines.everyone.iter(Some(before_tier)).next().filter(|first| *first < order);
        first.map_or(0, |first| order.score.saturating_sub(first.score).saturating_add(1))
    }

    /// Where an entry would stand with this much further boost.
    pub fn position_if_boosted(&self, entry: &Entry, more: i32) -> u32 {
        let boosted = self.order(&Entry { boost: entry.boost.saturating_add(more), ..entry.clone() });
        let has_passed_itself = entry.status == Status::Waiting && boosted > self.order(entry);
        self.position_at(&entry.ask, boosted).saturating_sub(has_passed_itself.into()).max(1)
    }

    /// The least further boost that moves an entry past so many of those who wait, or as far as its tier allows.
    /// A boost counts places in the order of arrival, which has gaps where people have left the line.
    pub fn boost_for_places(&self, entry: &Entry, places: i32) -> i32 {
        let (direction, now) = (places.signum(), self.position_if_boosted(entry, 0));
        let moved = |size: i32| self.position_if_boosted(entry, size * direction).abs_diff(now);
        let (mut least, mut most) = (0, crate::limit::BOOST - entry.boost * direction);
        let wanted = places.unsigned_abs().min(moved(most));
        while least < most {
            let middle = least + (most - least) / 2;
            if moved(middle) >= wanted { most = middle } else { least = middle + 1 }
        }
        least * direction
    }

    /// Best position among pools that could each serve it, worst among pools that it needs together.
    fn position_at(&self, ask: &Arc<Ask>, order: Order) -> u32 {
        let ahead = match &ask.choice {
            Choice::Pools(pools) => {
                let is_kept = |pool| {
                    self.is_double(pool, order.entry)
                        && self.entry(order.entry).is_some_and(|own| self.already_sits_in(own, pool))
                };
                pools.iter().map(|pool| if is_kept(*pool) { 0 } else { self.ahead_in(*pool, order, usize::MAX) }).max()
            }
            Choice::Wants(_) => {
                let (serving, mut seen) = (self.serving(ask), HashSet::new());
                self.charge(cost::LOOK * serving.len());
                let is_new = |pool: &&PoolId| {
                    seen.insert(self.lines.by_pool.get(*pool).map(|line| line.print)) || !self.lines.doubles.is_empty()
                };
                serving.iter().filter(is_new).fold(None, |best: Option<usize>, pool| {
                    Some(self.ahead_in(*pool, order, best.unwrap_or(usize::MAX)))
                })
            }
        };
        ahead.unwrap_or_else(|| self.lines.everyone.rank(&order)) as u32 + 1
    }

    /// How many stand ahead of an order in a pool's line, counting no further than `most`.
    fn ahead_in(&self, pool: PoolId, order: Order, most: usize) -> usize {
        let doubles = self.doubles_in(pool).filter_map(|id| self.entry(id)).inspect(|_| self.charge(cost::LOOK));
        let doubles = doubles.filter(|entry| entry.order(self.settings().spots_per_referral) < order).count();
        self.entries_ahead_in(pool, order, most.saturating_add(doubles)).saturating_sub(doubles)
    }

    fn entries_ahead_in(&self, pool: PoolId, order: Order, most: usize) -> usize {
        let Some(line) = self.lines.by_pool.get(&pool) else { return 0 };
        if line.lanes.len() > 1 {
            let everyone = &self.lines.everyone;
            let rest = everyone.rank(&order)..everyone.len();
            if rest.len() <= NEAR_THE_BACK {
                let rest = rest.filter_map(|rank| self.entry(everyone.get(rank)?.entry));
                return most.min(line.length - rest.filter(|entry| line.lanes.contains(&LaneKey::of(entry))).count());
            }
        }
        let (mut ahead, mut lanes) = (0, 0);
        for (_, lane) in self.lanes_of(pool) {
            (ahead, lanes) = (ahead + lane.rank(order), lanes + 1);
            if ahead >= most {
                break;
            }
        }
        if lanes > 1 {
            self.lines.positions.lanes_summed.fetch_add(lanes - 1, Ordering::Relaxed);
        }
        most.min(ahead)
    }

    /// `None` until summing lanes has cost as much as a sweep would, and for an entry that is not in line as given.
    fn swept_position(&self, entry: &Entry) -> Option<u32> {
        let Positions { lanes_summed, swept } = &self.lines.positions;
        let (everyone, order) = (&self.lines.everyone, self.order(entry));
        if lanes_summed.load(Ordering::Relaxed) <= self.lines.places + everyone.len() || !self.lines.doubles.is_empty()
        {
            return None;
        }
        let rank = everyone.rank(&order);
        let is_in_line = everyone.get(rank) == Some(order) && self.entry(entry.id)?.ask == entry.ask;
        is_in_line.then(|| swept.get_or_init(|| self.sweep())[rank])
    }

    /// Goes down everyone who is waiting, and keeps a count for each distinct line.
    fn sweep(&self) -> Vec<u32> {
        self.charge(cost::LOOK * (self.lines.places + self.total_waiting()));
        let mut numbers = HashMap::new();
        let mut number_of = |pool: &PoolId| {
            let next = numbers.len();
            Some(*numbers.entry(self.lines.by_pool.get(pool)?.print).or_insert(next))
        };
        // For each lane, its lines and whether it needs them all; and for everyone in order, the index of their lane.
        let mut lanes = Vec::new();
        let mut standing = vec![0; self.total_waiting()];
        for (key, lane) in self.lanes() {
            lane.iter(None).for_each(|order| standing[self.lines.everyone.rank(&order)] = lanes.len());
            let lines: BTreeSet<_> = lane.pools.iter().filter_map(&mut number_of).collect();
            lanes.push((Vec::from_iter(lines), matches!(key.ask.choice, Choice::Pools(_))));
        }
        let mut counts = vec![0_u32; numbers.len()];
        let position = |(rank, lane): (usize, usize)| {
            let (lines, needs_all) = &lanes[lane];
            lines.iter().for_each(|line| counts[*line] += 1);
            let places = lines.iter().map(|line| counts[*line]);
            let position = if *needs_all { places.max() } else { places.min() };
            position.unwrap_or(rank as u32 + 1)
        };
        standing.into_iter().enumerate().map(position).collect()
    }
}
