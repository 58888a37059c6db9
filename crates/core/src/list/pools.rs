//! A list's pools, how they nest, and how much of each is in use.

use std::ops::{Add, Sub};
use std::sync::{Arc, OnceLock};

use imbl::{OrdMap, OrdSet, Vector};

use super::List;
use crate::ask::{Ask, Choice};
use crate::entry::Entry;
use crate::id::{PoolId, Seats};
use crate::pool::{Counts, Pool};
use crate::search::Index;
use crate::status::Status;

/// Grants, tallied both ways so that a pool and its parent can count differently.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    seats: Seats,
    parties: Seats,
}

impl Tally {
    fn counted(self, counts: Counts) -> Seats {
        match counts {
            Counts::Seats => self.seats,
            Counts::Parties => self.parties,
        }
    }
}

#[derive(Clone, Debug)]
struct Slot {
    pool: Arc<Pool>,
    /// Grants in this pool itself. A parent's use is summed when asked for, so that moving a pool moves no counter.
    taken: Tally,
    held: Tally,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pools {
    slots: Vector<Slot>,
    codes: OrdMap<Arc<str>, PoolId>,
    children: OrdMap<PoolId, OrdSet<PoolId>>,
    /// The seats that count against each of a pool's reserved blocks, by group.
    claimed: OrdMap<PoolId, Vec<(String, Seats)>>,
    /// Built by the first search, and shared by every copy of the list whose pools read the same.
    index: Arc<OnceLock<Index>>,
}

impl Pools {
    pub fn find(&self, id: PoolId) -> Option<&Pool> {
        self.slots.get(id.index()).map(|slot| &*slot.pool)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Pool> {
        self.slots.iter().map(|slot| &*slot.pool)
    }

    pub fn put(&mut self, pool: Pool) {
        let id = pool.id;
        if self.find(id).is_none_or(|old| !old.spec.is_but_for_capacity(&pool.spec)) {
            self.index = Arc::default();
        }
        if let Some(parent) = self.find(id).and_then(|old| old.parent) {
            self.children.entry(parent).or_default().remove(&id);
        }
        if let Some(parent) = pool.parent {
            self.children.entry(parent).or_default().insert(id);
        }
        self.codes.insert(pool.spec.code.as_str().into(), id);
        let pool = Arc::new(pool);
        match self.slots.get_mut(id.index()) {
            Some(slot) => slot.pool = pool,
            None => self.slots.push_back(Slot { pool, taken: Tally::default(), held: Tally::default() }),
        }
    }

    pub fn occupy(&mut self, entry: &Entry) {
        self.tally(entry, Seats::add);
    }

    pub fn vacate(&mut self, entry: &Entry) {
        self.tally(entry, Seats::sub);
    }

    fn tally(&mut self, entry: &Entry, apply: fn(Seats, Seats) -> Seats) {
        for pool in &entry.granted {
            let slot = &mut self.slots[pool.index()];
            let tally = if entry.status == Status::Joined { &mut slot.taken } else { &mut slot.held };
            *tally =
                Tally { seats: apply(tally.seats, entry.ask.party_size), parties: apply(tally.parties, Seats::ONE) };
        }
        for block in &entry.blocks {
            let claimed = self.claimed.entry(block.pool).or_default();
            match claimed.iter_mut().find(|(group, _)| block.is(block.pool, group)) {
                Some((_, seats)) => *seats = apply(*seats, entry.ask.party_size),
                None => claimed.push((block.group.clone(), entry.ask.party_size)),
            }
        }
    }

    pub fn claimed(&self, pool: PoolId, group: &str) -> Seats {
        let mut claimed = self.claimed.get(&pool).into_iter().flatten();
        claimed.find(|(other, _)| other.eq_ignore_ascii_case(group)).map_or(Seats::NONE, |(_, seats)| *seats)
    }

    pub fn children(&self, pool: PoolId) -> impl Iterator<Item = PoolId> + '_ {
        self.children.get(&pool).into_iter().flatten().copied()
    }

    /// Seats taken and held in a pool and the pools within it.
    fn usage(&self, pool: PoolId, counts: Counts) -> (Seats, Seats) {
        let slot = &self.slots[pool.index()];
        self.children(pool)
            .map(|child| self.usage(child, counts))
            .fold((slot.taken.counted(counts), slot.held.counted(counts)), |sum, child| {
                (sum.0 + child.0, sum.1 + child.1)
            })
    }

    /// Whether an ask that names no pools could be served by this one. A parent is a shared cap, not a place to sit.
    pub fn matches(&self, pool: &Pool, ask: &Ask) -> bool {
        matches!(&ask.choice, Choice::Wants(wants) if wants.are_met_by(&pool.spec))
            && pool.spec.seats_party_of(ask.party_size)
            && self.children(pool.id).next().is_none()
    }

    /// The pools in whose lines an ask stands.
    pub fn serving(&self, ask: &Ask) -> Arc<[PoolId]> {
        match &ask.choice {
            Choice::Pools(pools) => pools.iter().copied().collect(),
            Choice::Wants(_) => self.iter().filter(|pool| self.matches(pool, ask)).map(|pool| pool.id).collect(),
        }
    }
}

/// A pool's numbers, the pools within it included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolCounts {
    pub taken: Seats,
    /// Held by open offers.
    pub held: Seats,
    /// What the pool and every parent still have room for; `None` is unlimited.
    pub available: Option<Seats>,
    /// Of those available, the seats that only a group's members can have.
    pub reserved: Seats,
    /// The length of its own line.
    pub waiting: usize,
}

impl List {
    /// # Panics
    /// If the id is not one of this list's.
    pub fn pool(&self, id: PoolId) -> &Pool {
        &self.pools.slots[id.index()].pool
    }

    pub fn pool_by_code(&self, code: &str) -> Option<&Pool> {
        self.pools.find(*self.pools.codes.get(code)?)
    }

    /// In the order in which they were created.
    pub fn pools(&self) -> impl Iterator<Item = &Pool> {
        self.pools.iter()
    }

    /// The pools that have no others within them.
    pub fn innermost_pools(&self) -> impl Iterator<Item = &Pool> {
        self.pools().filter(|pool| !self.is_parent(pool.id))
    }

    pub fn is_parent(&self, id: PoolId) -> bool {
        self.pools.children(id).next().is_some()
    }

    pub(crate) fn search_index(&self) -> &Index {
        self.pools.index.get_or_init(|| Index::new(self))
    }

    pub fn pool_count(&self) -> usize {
        self.pools.slots.len()
    }

    pub fn counts(&self, id: PoolId) -> PoolCounts {
        let (taken, held) = self.pools.usage(id, self.pool(id).spec.counts);
        let available = self.chain(id).filter_map(|pool| self.room(pool)).min();
        let reserved = available.map_or(Seats::NONE, |available| self.reserved_of(id, available));
        PoolCounts { taken, held, available, reserved, waiting: self.lanes_of(id).map(|(_, lane)| lane.len()).sum() }
    }

    /// What is left of a pool's own capacity, whatever its parents have; `None` is unlimited.
    pub(crate) fn room(&self, pool: &Pool) -> Option<Seats> {
        Some(pool.spec.capacity? - self.used(pool))
    }

    pub(crate) fn used(&self, pool: &Pool) -> Seats {
        let (taken, held) = self.pools.usage(pool.id, pool.spec.counts);
        taken + held
    }

    /// A pool, then its parent, and so on outwards.
    pub(crate) fn chain(&self, id: PoolId) -> impl Iterator<Item = &Pool> {
        std::iter::successors(Some(self.pool(id)), |pool| pool.parent.map(|parent| self.pool(parent)))
    }

    /// A pool and all the pools within it.
    pub(crate) fn subtree(&self, id: PoolId) -> Vec<PoolId> {
        let mut pools = vec![id];
        pools.extend(self.pools.children(id).flat_map(|child| self.subtree(child)));
        pools
    }

    /// Every pool that shares a cap with this one, itself included.
    pub(crate) fn family(&self, id: PoolId) -> Vec<PoolId> {
        self.subtree(self.outermost_cap(id).id)
    }

    /// The last pool in the chain that has a capacity, or else the pool itself.
    pub(crate) fn outermost_cap(&self, id: PoolId) -> &Pool {
        self.chain(id).filter(|pool| pool.spec.capacity.is_some()).last().unwrap_or(self.pool(id))
    }

    /// How many levels of pools there are from this one inwards.
    pub(crate) fn height(&self, id: PoolId) -> usize {
        1 + self.pools.children(id).map(|child| self.height(child)).max().unwrap_or(0)
    }
}
