//! Whether there is a seat, found by seating the student in a copy of the term and counting.

use seatline_core::{Block, Entry, Pool, PoolId, Reserve, Rule, Status};

use crate::rows::Rows;

impl Rows {
    fn in_force<'a>(&self, pool: &'a Pool) -> impl Iterator<Item = &'a Reserve> + use<'a> {
        let now = self.now();
        pool.spec.reserved.iter().filter(move |block| block.release_at.is_none_or(|release| now < release))
    }

    fn claimed(&self, pool: &Pool, block: &Reserve) -> u32 {
        let claims = self.entries.values().flat_map(|entry| entry.blocks());
        claims.filter(|claim| claim.pool == pool.id && claim.group == block.group).count() as u32
    }

    fn blocks_within<'a>(&'a self, cap: &'a Pool) -> impl Iterator<Item = (&'a Pool, &'a Reserve)> {
        let within = self.pools.values().filter(|pool| self.chain(pool.id).any(|outer| outer.id == cap.id));
        within.flat_map(|pool| self.in_force(pool).map(move |block| (pool, block)))
    }

    pub(super) fn kept(&self, cap: &Pool) -> u32 {
        self.blocks_within(cap).map(|(pool, block)| block.seats.0.saturating_sub(self.claimed(pool, block))).sum()
    }

    fn in_use(&self, cap: &Pool) -> u32 {
        self.used(cap, &[Status::Joined, Status::Invited])
    }

    fn open_seats_in_use(&self, cap: &Pool) -> u32 {
        self.in_use(cap).saturating_sub(self.blocks_within(cap).map(|(pool, block)| self.claimed(pool, block)).sum())
    }

    pub fn reserved(&self, pool: PoolId) -> u32 {
        let available = self.chain(pool).filter_map(|cap| self.room(cap)).min();
        let open = self.chain(pool).filter_map(|cap| Some(self.room(cap)?.saturating_sub(self.kept(cap)))).min();
        available.unwrap_or(0) - open.unwrap_or(0)
    }

    fn given_up_by(&self, entry: &Entry, at_once: bool) -> Option<&Entry> {
        entry.replaces.filter(|_| at_once).map(|old| &self.entries[&old])
    }

    /// A draft is not written in the order of its turns, so it names the blocks that its seats count against.
    fn seating(&self, entry: &Entry, pools: &[PoolId], at_once: bool, named: Option<&[Block]>) -> Self {
        let old = self.given_up_by(entry, at_once);
        let staying = self.live_entries().filter(|other| old.is_none_or(|old| old.id != other.id));
        let entries = staying.map(|other| (other.id, other.clone())).collect();
        let mut rows =
            Self { pools: self.pools.clone(), progress: self.progress, entries, ..Self::new(self.head.clone()) };
        let mut seated =
            Entry { status: Status::Joined, granted: pools.into(), rare: Default::default(), ..entry.clone() };
        for pool in pools {
            rows.entries.insert(entry.id, seated.clone());
            let blocks = self.chain(*pool).flat_map(|cap| self.in_force(cap).map(move |block| (cap, block)));
            let mut unfilled = blocks
                .filter(|(cap, block)| rows.claimed(cap, block) < block.seats.0)
                .map(|(cap, block)| Block { pool: cap.id, group: block.group.clone() })
                .filter(|block| named.is_none_or(|named| times(block, seated.blocks()) < times(block, named)));
            let found = unfilled.find(|block| {
                self.student(entry).record.groups.contains(&block.group)
                    || old.is_some_and(|old| old.granted.contains(pool) && old.blocks().contains(block))
            });
            drop(unfilled);
            let caps = self.chain(*pool).filter(|cap| named.is_none() && self.share(cap, entry, pools) == 1);
            let found = found.or_else(|| {
                Vec::from_iter(caps)
                    .into_iter()
                    .find_map(|cap| rows.make_room(cap, &self.student(entry).record.groups, self))
            });
            seated.set_blocks(seated.blocks().iter().cloned().chain(found).collect());
        }
        rows.entries.insert(entry.id, seated);
        rows
    }

    /// Counts someone who sits in a block of these groups against their other one. The dice make no more than two.
    fn make_room(&mut self, cap: &Pool, groups: &[String], whole: &Self) -> Option<Block> {
        let (wanted, others): (Vec<_>, Vec<_>) = self.in_force(cap).partition(|block| groups.contains(&block.group));
        let (from, to) = (*wanted.first()?, *others.first()?);
        let named = |block: &Reserve| Block { pool: cap.id, group: block.group.clone() };
        if whole.claimed(cap, from) > from.seats.0 || self.claimed(cap, to) >= to.seats.0 {
            return None;
        }
        let can_move =
            |it: &&mut Entry| it.blocks().contains(&named(from)) && whole.student(it).record.groups.contains(&to.group);
        let mover = self.entries.values_mut().find(can_move)?;
        let mut blocks = mover.blocks().to_vec();
        *blocks.iter_mut().find(|block| **block == named(from))? = named(to);
        mover.set_blocks(blocks.into());
        Some(named(from))
    }

    /// Gives the entry its seats, and everyone the blocks that theirs then count against.
    pub(super) fn seat(&mut self, entry: &Entry, at_once: bool, named: Option<&[Block]>) {
        self.entries.extend(self.seating(entry, entry.pools(), at_once, named).entries);
    }

    pub(super) fn uses_more_of(&self, cap: &Pool, entry: &Entry, at_once: bool) -> bool {
        let freed = self.given_up_by(entry, at_once).map_or(0, |old| self.share(cap, old, &old.granted));
        self.share(cap, entry, entry.pools()) > freed
    }

    pub(super) fn has_seats(&self, entry: &Entry, at_once: bool) -> bool {
        self.has_seats_in(entry, at_once, None)
    }

    pub(super) fn has_seats_in(&self, entry: &Entry, at_once: bool, named: Option<&[Block]>) -> bool {
        let bounded: Vec<_> =
            entry.pools().iter().copied().filter(|pool| !self.lifts(entry, Rule::Full, &[*pool])).collect();
        let after = self.seating(entry, &bounded, at_once, named);
        bounded.iter().all(|pool| {
            let is_kept = self.given_up_by(entry, at_once).is_some_and(|old| old.granted.contains(pool));
            self.chain(*pool).all(|cap| {
                let (capacity, used, kept) =
                    (cap.spec.capacity.expect("a capacity").0, after.in_use(cap), after.kept(cap));
                let is_oversold = used > capacity && used > self.in_use(cap);
                let takes_open_seat = !is_kept && after.open_seats_in_use(cap) > self.open_seats_in_use(cap);
                !(is_oversold || takes_open_seat && kept > 0 && used + kept > capacity)
            })
        })
    }
}

fn times(block: &Block, among: &[Block]) -> usize {
    among.iter().filter(|other| *other == block).count()
}
