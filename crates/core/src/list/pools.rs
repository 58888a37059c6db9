//! A list's pools, how they nest, and how much of each is in use.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Add, Sub};
use std::sync::{Arc, OnceLock, Weak};

use crate::course::Credits;
use imbl::{HashMap, OrdMap, OrdSet};
use smallvec::SmallVec;

use super::{Head, List, cost};
use crate::ask::{Ask, Choice, Wants};
use crate::dense::Dense;
use crate::entry::Entry;
use crate::id::{EntryId, PoolId, Seats};
use crate::input::limit;
use crate::pool::{Counts, Pool, PoolSpec};
use crate::search::Index;
use crate::status::Status;
use crate::time::{Time, Zone};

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

#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    taken: Tally,
    held: Tally,
}

impl Usage {
    fn of(entry: &Entry) -> Self {
        let (tally, none) = (Tally { seats: entry.ask.party_size, parties: Seats::ONE }, Tally::default());
        if entry.status == Status::Joined {
            Self { taken: tally, held: none }
        } else {
            Self { taken: none, held: tally }
        }
    }

    fn change(&mut self, by: Self, apply: fn(Seats, Seats) -> Seats) {
        for (tally, by) in [(&mut self.taken, by.taken), (&mut self.held, by.held)] {
            *tally = Tally { seats: apply(tally.seats, by.seats), parties: apply(tally.parties, by.parties) };
        }
    }
}

/// A pool, beside what nearly every request reads of it. A description spans many cache lines, and a search shows twenty.
#[derive(Clone, Debug)]
struct Described {
    pool: Arc<Pool>,
    brief: Brief,
    written: OnceLock<Arc<[u8]>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Brief {
    capacity: Option<Seats>,
    counts: Counts,
    /// It lies within no other, combines none, and reserves nothing.
    is_plain: bool,
    pub has_attributes: bool,
    /// It may need other sections beside it.
    pub has_companions: bool,
    pub credits: [Credits; 2],
}

impl Described {
    fn new(pool: Pool) -> Self {
        let spec = &pool.spec;
        let brief = Brief {
            capacity: spec.capacity,
            counts: spec.counts,
            is_plain: pool.parent.is_none() && spec.combines.is_empty() && spec.reserved.is_empty(),
            has_attributes: !spec.attributes.is_empty(),
            has_companions: !spec.bundle.is_empty() || !spec.linked_to.is_empty() || spec.corequisites.is_some(),
            credits: spec.credits.map(|credits| credits.range().into_inner().into()).unwrap_or_default(),
        };
        Self { pool: Arc::new(pool), brief, written: OnceLock::new() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    /// Grants in this pool itself.
    own: Usage,
    /// Those, and the grants in every pool that counts against it.
    total: Usage,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pools {
    described: Dense<Described>,
    slots: Dense<Slot>,
    codes: HashMap<Arc<str>, PoolId>,
    children: OrdMap<PoolId, OrdSet<PoolId>>,
    /// The combinations that each table is part of, by its code, since it may be put after them.
    combinations: OrdMap<String, OrdSet<PoolId>>,
    /// Each pool that has reserved blocks, after each pool that it lies within.
    reserving: OrdSet<(PoolId, PoolId)>,
    starts: OrdSet<(Time, PoolId)>,
    /// The zone in which a start has its day and its time of day.
    zone: Zone,
    /// Pools that have started by now suit no wants, on a list whose pools close at their start.
    closed_until: Option<Time>,
    /// The seats that count against each of a pool's reserved blocks, by group.
    claimed: OrdMap<PoolId, Vec<(String, Seats)>>,
    /// The entries that sit in those seats.
    claimants: OrdSet<(PoolId, EntryId)>,
    /// Built by the first search, and shared by every copy of the list whose pools read the same.
    index: Arc<OnceLock<Index>>,
}

impl Pools {
    pub fn find(&self, id: PoolId) -> Option<&Pool> {
        self.described.get(id.index()).map(|described| &*described.pool)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Pool> {
        self.described.iter().map(|described| &*described.pool)
    }

    pub fn put(&mut self, pool: Pool) {
        let is_in_place = |old: &Pool| {
            (old.parent, &old.spec.combines, old.spec.reserved.is_empty())
                == (pool.parent, &pool.spec.combines, pool.spec.reserved.is_empty())
        };
        if self.find(pool.id).is_some_and(is_in_place) {
            return self.describe(pool);
        }
        // This moves the pool, or is the parent or the table that pools put earlier were waiting for.
        let moved = self.with_dependants(&pool);
        moved.iter().for_each(|id| self.detach(*id));
        self.describe(pool);
        moved.iter().for_each(|id| self.attach(*id));
    }

    /// The pool and all that count against it. While catching up, pools can for a moment lie within each other.
    fn with_dependants(&self, pool: &Pool) -> BTreeSet<PoolId> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![pool.id]);
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(self.children(id));
            }
        }
        found.extend(self.combinations.get(&pool.spec.code).into_iter().flatten());
        found
    }

    /// Those of a pool's parents that have been put.
    fn parents(&self, id: PoolId) -> impl Iterator<Item = PoolId> {
        let outwards = std::iter::successors(self.find(id), |pool| self.find(pool.parent?));
        outwards.take(limit::POOL_DEPTH).skip(1).map(|pool| pool.id)
    }

    /// Changes the total of a pool, and of everything that it counts against.
    fn change_totals(&mut self, id: PoolId, by: Usage, apply: fn(Seats, Seats) -> Seats) {
        let combines = self.find(id).into_iter().flat_map(|pool| &pool.spec.combines);
        let parts = combines.filter_map(|code| self.codes.get(code.as_str()).copied());
        let caps: SmallVec<[PoolId; 4]> = self.parents(id).chain(parts).chain([id]).collect();
        caps.into_iter().for_each(|cap| self.slots[cap.index()].total.change(by, apply));
    }

    fn detach(&mut self, id: PoolId) {
        let Some(own) = self.slots.get(id.index()).map(|slot| slot.own) else { return };
        self.change_totals(id, own, Seats::sub);
        for parent in self.parents(id).collect::<Vec<_>>() {
            self.reserving.remove(&(parent, id));
        }
    }

    fn attach(&mut self, id: PoolId) {
        self.change_totals(id, self.slots[id.index()].own, Seats::add);
        if self.find(id).is_some_and(|pool| !pool.spec.reserved.is_empty()) {
            self.reserving.extend(self.parents(id).map(|parent| (parent, id)).collect::<Vec<_>>());
        }
    }

    fn describe(&mut self, pool: Pool) {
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
        if let Some(old) = self.described.get(id.index()).map(|described| described.pool.clone()) {
            for part in &old.spec.combines {
                self.combinations.entry(part.clone()).or_default().remove(&id);
            }
            if let Some(start) = old.spec.starts_at {
                self.starts.remove(&(start, id));
            }
        }
        for part in &pool.spec.combines {
            self.combinations.entry(part.clone()).or_default().insert(id);
        }
        self.starts.extend(pool.spec.starts_at.map(|start| (start, id)));
        self.codes.insert(pool.spec.code.as_str().into(), id);
        match self.described.get_mut(id.index()) {
            Some(described) => *described = Described::new(pool),
            None => {
                self.described.push(Described::new(pool));
                self.slots.push(Slot::default());
            }
        }
    }

    /// Sets the clock and the zone that wants are matched by, and names the pools that may now match others.
    pub fn keep_time(&mut self, zone: &Zone, closed_until: Option<Time>) -> Vec<PoolId> {
        let old = std::mem::replace(&mut self.closed_until, closed_until);
        if self.zone != *zone {
            self.zone = zone.clone();
            return self.starts.iter().map(|(_, pool)| *pool).collect();
        }
        let from = (old.min(closed_until).unwrap_or(Time::EARLIEST), PoolId::FIRST);
        let between = self.starts.range(from..).take_while(|(start, _)| Some(*start) <= old.max(closed_until));
        between.map(|(_, pool)| *pool).collect()
    }

    pub fn occupy(&mut self, entry: &Entry) {
        self.tally(entry, Seats::add);
        self.claimants.extend(entry.blocks().iter().map(|block| (block.pool, entry.id)));
    }

    pub fn vacate(&mut self, entry: &Entry) {
        self.tally(entry, Seats::sub);
        for block in entry.blocks() {
            self.claimants.remove(&(block.pool, entry.id));
        }
    }

    /// The entries that count against a pool's reserved blocks, oldest first.
    pub fn claimants(&self, pool: PoolId) -> impl Iterator<Item = EntryId> {
        self.claimants.range((pool, EntryId::FIRST)..).take_while(move |(other, _)| *other == pool).map(|(_, id)| *id)
    }

    fn tally(&mut self, entry: &Entry, apply: fn(Seats, Seats) -> Seats) {
        for pool in &entry.granted {
            self.slots[pool.index()].own.change(Usage::of(entry), apply);
            self.change_totals(*pool, Usage::of(entry), apply);
        }
        for block in entry.blocks() {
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

    /// The pools whose grants count against this one: those within it, and the combinations that it is part of.
    fn dependants(&self, pool: PoolId) -> impl Iterator<Item = PoolId> + '_ {
        let combinations = self.combinations.get(&self.described[pool.index()].pool.spec.code);
        self.children(pool).chain(combinations.into_iter().flatten().copied())
    }

    pub fn has_dependants(&self, pool: PoolId) -> bool {
        self.dependants(pool).next().is_some()
    }

    /// The pools within this one that have reserved blocks.
    pub fn reserving_within(&self, pool: PoolId) -> impl Iterator<Item = PoolId> {
        let onward = self.reserving.range((pool, PoolId::FIRST)..);
        onward.take_while(move |(parent, _)| *parent == pool).map(|(_, inner)| *inner)
    }

    /// Seats taken and held in a pool and its dependants.
    fn usage(&self, pool: PoolId, counts: Counts) -> (Seats, Seats) {
        let Usage { taken, held } = self.slots[pool.index()].total;
        (taken.counted(counts), held.counted(counts))
    }

    /// Whether an ask that names no pools could be served by this one. A parent is a shared cap, not a place to sit.
    pub fn matches(&self, pool: &Pool, ask: &Ask) -> bool {
        pool.spec.starts_at.is_none_or(|start| Some(start) > self.closed_until)
            && !pool.spec.cancelled
            && ask.is_met_by(pool, &self.zone)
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

/// Two are equal if their lists have the same settings, and pools that read the same but for their seats.
#[derive(Clone, Debug)]
pub struct CatalogVersion(Weak<Head>, Weak<OnceLock<Index>>);

impl PartialEq for CatalogVersion {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0) && self.1.ptr_eq(&other.1)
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
    /// The length of its own line, in which a student counts once.
    pub waiting: usize,
}

impl List {
    /// # Panics
    /// If the id is not one of this list's.
    pub fn pool(&self, id: PoolId) -> &Pool {
        &self.pools.described[id.index()].pool
    }

    pub(crate) fn brief(&self, id: PoolId) -> Brief {
        self.pools.described[id.index()].brief
    }

    /// What `write` made of a pool's `spec` when this was first asked, since a busy catalog is read far more often than
    /// it changes. There is room for one way of writing it.
    pub fn written_spec(&self, id: PoolId, write: fn(&PoolSpec) -> Vec<u8>) -> &[u8] {
        let Described { pool, written, .. } = &self.pools.described[id.index()];
        written.get_or_init(|| write(&pool.spec).into())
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

    pub fn catalog_version(&self) -> CatalogVersion {
        CatalogVersion(Arc::downgrade(&self.head), Arc::downgrade(&self.pools.index))
    }

    pub fn pool_count(&self) -> usize {
        self.pools.slots.len()
    }

    pub fn counts(&self, id: PoolId) -> PoolCounts {
        let Brief { capacity, counts, is_plain, .. } = self.brief(id);
        let (taken, held) = self.pools.usage(id, counts);
        let (available, reserved) = if is_plain && !self.is_parent(id) {
            (capacity.map(|capacity| capacity - (taken + held)), Seats::NONE)
        } else {
            let available = self.available(id);
            (available, available.map_or(Seats::NONE, |available| self.reserved_of(id, available)))
        };
        PoolCounts { taken, held, available, reserved, waiting: self.lines.length(id) - self.doubles_in(id).count() }
    }

    /// What a pool and everything that it counts against still have room for; `None` is unlimited.
    pub fn available(&self, id: PoolId) -> Option<Seats> {
        self.chain(id).filter_map(|pool| self.room(pool)).min()
    }

    /// Whether the pool's start has passed, on a list where that closes it.
    pub fn has_begun(&self, id: PoolId, now: Time) -> bool {
        self.head().cutoff(&self.pool(id).spec).is_some_and(|start| start <= now)
    }

    /// What wants are matched against: a pool's own attributes, and those that follow from its start.
    pub fn attributes_of(&self, id: PoolId) -> BTreeMap<String, Vec<String>> {
        let spec = &self.pool(id).spec;
        let names = spec.attributes.keys().map(String::as_str).chain(Wants::OF_THE_START);
        let named =
            names.map(|name| (name.to_owned(), spec.values_of(name, &self.head().time_zone).collect::<Vec<_>>()));
        named.filter(|(_, values)| !values.is_empty()).collect()
    }

    /// The tables that a combination is made of.
    pub fn parts(&self, id: PoolId) -> impl Iterator<Item = &Pool> {
        self.pool(id).spec.combines.iter().filter_map(|code| self.pool_by_code(code))
    }

    /// The combinations that a table is part of.
    pub fn combinations_with(&self, id: PoolId) -> impl Iterator<Item = PoolId> {
        self.pools.combinations.get(&self.pool(id).spec.code).into_iter().flatten().copied()
    }

    /// The instants at which the clock changes who may have a pool's seats.
    pub(crate) fn turning_points<'a>(&self, spec: &'a PoolSpec) -> impl Iterator<Item = Time> + use<'a> {
        let upcoming = self.head().cutoff(spec).filter(|start| *start > self.as_of);
        spec.turning_points().chain(upcoming).chain(upcoming.and_then(|_| self.head().last_call(spec)))
    }

    /// What is left of a pool's own capacity, whatever its parents have; `None` is unlimited.
    pub(crate) fn room(&self, pool: &Pool) -> Option<Seats> {
        Some(pool.spec.capacity? - self.used(pool))
    }

    pub(crate) fn used(&self, pool: &Pool) -> Seats {
        let (taken, held) = self.pools.usage(pool.id, pool.spec.counts);
        taken + held
    }

    /// A pool and all that its grants count against: its parents, outwards, or the tables that it combines.
    pub(crate) fn chain(&self, id: PoolId) -> impl Iterator<Item = &Pool> {
        std::iter::successors(Some(self.pool(id)), |pool| pool.parent.map(|parent| self.pool(parent)))
            .chain(self.parts(id))
    }

    /// A pool and all those whose grants count against it.
    pub(crate) fn subtree(&self, id: PoolId) -> Vec<PoolId> {
        self.charge(cost::LOOK);
        let mut pools = vec![id];
        pools.extend(self.pools.dependants(id).flat_map(|child| self.subtree(child)));
        pools
    }

    /// Every pool that shares a cap with this one, itself included.
    pub(crate) fn family(&self, id: PoolId) -> Vec<PoolId> {
        let mut family: Vec<_> = self.outermost_caps(id).flat_map(|cap| self.subtree(cap.id)).collect();
        family.sort_unstable();
        family.dedup();
        family
    }

    /// Those of a pool's [`family`](Self::family) that have lines. It goes through the family or through the lines,
    /// whichever there are fewer of.
    pub(crate) fn family_with_lines(&self, id: PoolId) -> Vec<PoolId> {
        let caps: SmallVec<[PoolId; 4]> = self.outermost_caps(id).map(|cap| cap.id).collect();
        let (mut family, mut pending) = (Vec::new(), caps.clone());
        let mut allowance = self.lines.count() + caps.len();
        while let Some(pool) = pending.pop() {
            let before = pending.len();
            pending.extend(self.pools.dependants(pool).take(allowance + 1));
            self.charge(cost::LOOK * (1 + pending.len() - before));
            let Some(rest) = allowance.checked_sub(pending.len() - before) else {
                let is_within = |pool: &PoolId| self.chain(*pool).any(|cap| caps.contains(&cap.id));
                return self.pools_with_lines().filter(is_within).collect();
            };
            allowance = rest;
            family.extend((self.lines.length(pool) > 0).then_some(pool));
        }
        family.sort_unstable();
        family.dedup();
        family
    }

    /// The tables of a combination. For any other pool, the last in its chain that has a capacity, or else itself.
    pub(crate) fn outermost_caps(&self, id: PoolId) -> impl Iterator<Item = &Pool> {
        let last = || self.chain(id).filter(|pool| pool.spec.capacity.is_some()).last().unwrap_or(self.pool(id));
        self.parts(id).chain(self.pool(id).spec.combines.is_empty().then(last))
    }

    /// How many levels of pools there are from this one inwards.
    pub(crate) fn height(&self, id: PoolId) -> usize {
        1 + self.pools.children(id).map(|child| self.height(child)).max().unwrap_or(0)
    }
}
