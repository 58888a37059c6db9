//! Who is waiting, and in what order.
//!
//! Waiting entries that ask for exactly the same thing form a *lane*, and a pool's line is the merge of the lanes
//! that it can serve. So an entry is indexed once however many pools suit it, a position is a sum of ranks, and
//! matching a free seat looks at the head of each lane instead of walking the line.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use imbl::{OrdMap, OrdSet};

use super::List;
use super::groups::Groups;
use super::pools::Pools;
use crate::ask::{Ask, Choice};
use crate::entry::{Entry, Order};
use crate::id::{EntryId, PersonId, PoolId};
use crate::ranked::Ranked;
use crate::status::Status;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LaneKey {
    /// A hash of the rest, which spares nearly every comparison a walk through the ask.
    print: u64,
    pub ask: Arc<Ask>,
    /// Entries that replace another may fit where the rest do not, thanks to the seats that they give up.
    pub swapping: bool,
    /// Members of groups count towards positions here, and are matched through [`Groups`].
    pub grouped: bool,
}

impl LaneKey {
    fn new(ask: &Arc<Ask>, swapping: bool, grouped: bool) -> Self {
        let mut hasher = DefaultHasher::new();
        (&ask.choice, ask.party_size.0, ask.credits, swapping, grouped).hash(&mut hasher);
        Self { print: hasher.finish(), ask: ask.clone(), swapping, grouped }
    }

    pub(super) fn of(entry: &Entry) -> Self {
        Self::new(&entry.ask, entry.replaces.is_some(), entry.group().is_some())
    }
}

impl Ord for LaneKey {
    fn cmp(&self, other: &Self) -> Ordering {
        let of_asks = || if Arc::ptr_eq(&self.ask, &other.ask) { Ordering::Equal } else { self.ask.cmp(&other.ask) };
        (self.print, self.swapping, self.grouped).cmp(&(other.print, other.swapping, other.grouped)).then_with(of_asks)
    }
}

impl PartialOrd for LaneKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The lanes that make up one pool's line.
#[derive(Clone, Debug, Default)]
struct Line {
    lanes: OrdSet<LaneKey>,
    /// The sum of their prints. Slots of one kind have the same line, and this shows it.
    print: u64,
    swapping: usize,
}

impl Line {
    fn insert(&mut self, key: &LaneKey) {
        self.lanes.insert(key.clone());
        (self.print, self.swapping) = (self.print.wrapping_add(key.print), self.swapping + usize::from(key.swapping));
    }

    fn remove(&mut self, key: &LaneKey) {
        self.lanes.remove(key);
        (self.print, self.swapping) = (self.print.wrapping_sub(key.print), self.swapping - usize::from(key.swapping));
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Lane {
    pools: Arc<[PoolId]>,
    waiting: Ranked<Order>,
}

impl Lane {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// How many stand ahead of this order.
    pub fn rank(&self, order: Order) -> usize {
        self.waiting.rank(&order)
    }

    pub fn contains(&self, order: Order) -> bool {
        self.waiting.get(self.rank(order)) == Some(order)
    }

    pub fn iter(&self, after: Option<Order>) -> impl Iterator<Item = Order> + '_ {
        self.waiting.iter(after)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    everyone: Ranked<Order>,
    lanes: OrdMap<LaneKey, Lane>,
    by_pool: OrdMap<PoolId, Line>,
    /// The lanes that ask by `wants`, whose pools change when pools do.
    matched: OrdSet<LaneKey>,
    pub groups: Groups,
}

impl Lines {
    pub fn insert(&mut self, entry: &Entry, order: Order, pools: &Pools) {
        self.everyone.insert(order);
        let key = LaneKey::of(entry);
        if let Some(group) = entry.group() {
            self.groups.insert(group, order, key.clone());
        }
        if let Some(lane) = self.lanes.get_mut(&key) {
            return lane.waiting.insert(order);
        }
        let mut lane = Lane { pools: pools.serving(&key.ask), waiting: Ranked::default() };
        lane.waiting.insert(order);
        for pool in lane.pools.iter() {
            self.by_pool.entry(*pool).or_default().insert(&key);
        }
        if matches!(key.ask.choice, Choice::Wants(_)) {
            self.matched.insert(key.clone());
        }
        self.lanes.insert(key, lane);
    }

    pub fn remove(&mut self, entry: &Entry, order: Order) {
        self.everyone.remove(&order);
        if let Some(group) = entry.group() {
            self.groups.remove(group, order);
        }
        let key = LaneKey::of(entry);
        let Some(lane) = self.lanes.get_mut(&key) else { return };
        lane.waiting.remove(&order);
        if lane.len() == 0 {
            for pool in lane.pools.iter() {
                self.by_pool.entry(*pool).or_default().remove(&key);
            }
            self.matched.remove(&key);
            self.lanes.remove(&key);
        }
    }

    /// Brings the lanes that ask by `wants` up to date with a pool that is new or has changed.
    pub fn rematch(&mut self, id: PoolId, pools: &Pools) {
        // While catching up, a pool can arrive before its parent.
        let Some(pool) = pools.find(id) else { return };
        for key in &self.matched {
            let matches = pools.matches(pool, &key.ask);
            if matches == self.by_pool.get(&id).is_some_and(|line| line.lanes.contains(key)) {
                continue;
            }
            let line = self.by_pool.entry(id).or_default();
            if matches {
                line.insert(key)
            } else {
                line.remove(key)
            }
            if let Some(lane) = self.lanes.get_mut(key) {
                let others = lane.pools.iter().copied().filter(|other| *other != id);
                lane.pools = others.chain(matches.then_some(id)).collect();
            }
        }
    }
}

/// What a few more referrals would really do for an entry, given everyone else's present scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReferralGoal {
    pub friends: u32,
    pub position: u32,
}

impl List {
    pub fn total_waiting(&self) -> usize {
        self.lines.everyone.len()
    }

    /// Nobody has a position while a draw has yet to settle the order.
    pub fn shows_positions(&self) -> bool {
        !self.settings().awaiting_draw
    }

    /// A position that was recorded earlier, unless none may be shown now.
    pub fn shown(&self, position: Option<u32>) -> Option<u32> {
        position.filter(|_| self.shows_positions())
    }

    /// The true rank of a waiting entry, from one.
    pub fn position(&self, entry: &Entry) -> Option<u32> {
        (entry.status == Status::Waiting && self.shows_positions())
            .then(|| self.position_at(&entry.ask, self.order(entry)))
    }

    /// The position of a waiting entry, or the one that an unconfirmed entry would have if it were confirmed now.
    pub fn provisional_position(&self, entry: &Entry) -> Option<u32> {
        (matches!(entry.status, Status::Waiting | Status::Unconfirmed) && self.shows_positions())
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
        let now = self.provisional_position(entry).filter(|_| spots > 0)?;
        let with = |friends: u32| {
            let order = entry.order_with(entry.referral_count + friends, spots);
            // The friends join the line too, and go ahead of an entry that staff have moved behind newcomers.
            let ids = (self.next_entry().index()..).take(friends as usize).map(EntryId::from_index);
            self.position_at(&entry.ask, order) + ids.filter(|id| Order::of_newcomer(*id) < order).count() as u32
        };
        let position = (USUAL..=MOST).map(with).find(|position| *position < now)?;
        (1..=MOST).find(|friends| with(*friends) == position).map(|friends| ReferralGoal { friends, position })
    }

    /// Best position among pools that could each serve it, worst among pools that it needs together.
    fn position_at(&self, ask: &Arc<Ask>, order: Order) -> u32 {
        let ranks_in = |pool: PoolId| self.lanes_of(pool).map(move |(_, lane)| lane.rank(order));
        let ahead = match &ask.choice {
            Choice::Pools(pools) => pools.iter().map(|pool| ranks_in(*pool).sum()).max(),
            Choice::Wants(_) => {
                let (serving, mut seen) = (self.serving(ask), HashSet::new());
                let is_new = |pool: &&PoolId| seen.insert(self.lines.by_pool.get(*pool).map(|line| line.print));
                serving.iter().filter(is_new).fold(None, |best: Option<usize>, pool| {
                    let add = |sum: usize, rank| Some(sum + rank).filter(|sum| best.is_none_or(|best| *sum < best));
                    ranks_in(*pool).try_fold(0, add).or(best)
                })
            }
        };
        ahead.unwrap_or_else(|| self.lines.everyone.rank(&order)) as u32 + 1
    }

    /// The further boost that would put an entry ahead of everyone else in its tier.
    pub fn places_to_front(&self, entry: &Entry) -> i32 {
        let order = self.order(entry);
        let mut before_tier = order;
        before_tier.score = i32::MIN;
        let first = self.lines.everyone.iter(Some(before_tier)).next().filter(|first| *first < order);
        first.map_or(0, |first| order.score.saturating_sub(first.score).saturating_add(1))
    }

    /// A page of one pool's line, or of everyone waiting.
    pub fn line(&self, pool: Option<PoolId>, after: Option<Order>, limit: usize) -> Vec<&Arc<Entry>> {
        let mut orders: Vec<Order> = match pool {
            // The lanes are then in no order that anyone may see.
            _ if self.head().is_applying_draw() => {
                let waiting = self.people().flat_map(|person| self.line_of(person.id, pool, after));
                waiting.map(|entry| self.order(entry)).collect()
            }
            Some(pool) => self.lanes_of(pool).flat_map(|(_, lane)| lane.iter(after).take(limit)).collect(),
            None => self.lines.everyone.iter(after).take(limit).collect(),
        };
        orders.sort_unstable();
        orders.iter().take(limit).filter_map(|order| self.entry(order.entry)).collect()
    }

    /// One person's waiting entries, in line order.
    pub fn line_of(&self, person: PersonId, pool: Option<PoolId>, after: Option<Order>) -> Vec<&Arc<Entry>> {
        let waiting =
            self.entries_of(person).filter(|entry| entry.status == Status::Waiting && Some(self.order(entry)) > after);
        let mut entries: Vec<_> =
            waiting.filter(|entry| pool.is_none_or(|pool| self.serving(&entry.ask).contains(&pool))).collect();
        entries.sort_by_key(|entry| self.order(entry));
        entries
    }

    /// The pools in whose lines an ask stands.
    pub(crate) fn serving(&self, ask: &Arc<Ask>) -> Arc<[PoolId]> {
        match self.lane(&LaneKey::new(ask, false, false)) {
            Some(lane) => lane.pools.clone(),
            None => self.pools.serving(ask),
        }
    }

    /// Everyone who is waiting, in order.
    pub(super) fn everyone(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.lines.everyone.iter(None).filter_map(|order| self.entry(order.entry))
    }

    pub(crate) fn has_waiting_swaps(&self, pool: PoolId) -> bool {
        self.lines.by_pool.get(&pool).is_some_and(|line| line.swapping > 0)
    }

    pub(crate) fn lane(&self, key: &LaneKey) -> Option<&Lane> {
        self.lines.lanes.get(key)
    }

    pub(crate) fn lanes(&self) -> impl Iterator<Item = (&LaneKey, &Lane)> {
        self.lines.lanes.iter()
    }

    pub(crate) fn pools_with_lines(&self) -> impl Iterator<Item = PoolId> {
        self.lines.by_pool.iter().filter(|(_, line)| !line.lanes.is_empty()).map(|(pool, _)| *pool)
    }

    pub(crate) fn lanes_of(&self, pool: PoolId) -> impl Iterator<Item = (&LaneKey, &Lane)> {
        self.lines
            .by_pool
            .get(&pool)
            .into_iter()
            .flat_map(|line| &line.lanes)
            .filter_map(|key| Some((key, self.lane(key)?)))
    }
}
