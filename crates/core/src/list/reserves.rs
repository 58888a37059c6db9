//! Seats that are kept for a group.
//!
//! A member takes a seat of the block while it has one or [can be given one](super::reseating), and an open seat after that. The grant remembers which, so a
//! reserved seat that is given up is reserved again. Unfilled blocks also count against the caps of a pool's parents.

use super::reseating::Reseating;
use thin_vec::ThinVec;

use super::{List, cost};
use crate::course::Reserve;
use crate::entry::{Block, Entry};
use crate::id::{PoolId, Seats};
use crate::pool::Pool;

impl List {
    /// A pool's own blocks that are in force, with the seats that each still has.
    pub fn unfilled_blocks(&self, pool: PoolId) -> impl Iterator<Item = (&Reserve, Seats)> {
        self.blocks_in_force(pool).map(move |block| (block, block.seats - self.pools.claimed(pool, &block.group)))
    }

    pub(super) fn blocks_in_force(&self, pool: PoolId) -> impl Iterator<Item = &Reserve> {
        self.pool(pool).spec.reserved.iter().filter(|block| block.is_in_force(self.as_of))
    }

    /// The blocks that a seat in this pool could count against, its own first, each with the pool that keeps it.
    pub(super) fn blocks_over(&self, pool: PoolId) -> impl Iterator<Item = (PoolId, &Reserve)> {
        self.chain(pool).flat_map(|cap| self.blocks_in_force(cap.id).map(move |block| (cap.id, block)))
    }

    /// The blocks that the entry would count against in these pools, once `replaced` has given up its own.
    pub(crate) fn blocks_for(&self, entry: &Entry, pools: &[PoolId], replaced: Option<&Entry>) -> ThinVec<Block> {
        self.claim_blocks(entry, pools, replaced, false).0
    }

    /// The blocks that would have a seat fewer, which are not the entry's own where others make room for it, and how
    /// those would move.
    pub(crate) fn blocks_filled_by(
        &self,
        entry: &Entry,
        pools: &[PoolId],
        replaced: Option<&Entry>,
    ) -> (ThinVec<Block>, Vec<Reseating>) {
        self.claim_blocks(entry, pools, replaced, true)
    }

    fn claim_blocks(
        &self,
        entry: &Entry,
        pools: &[PoolId],
        replaced: Option<&Entry>,
        may_reseat: bool,
    ) -> (ThinVec<Block>, Vec<Reseating>) {
        let (mut blocks, mut moves) = (ThinVec::new(), Vec::new());
        let Some(student) = self.student_of(entry.person) else { return (blocks, moves) };
        for pool in pools {
            let change = Change { taken: &blocks, party_size: entry.ask.party_size, replaced };
            // Someone who has left the group still sits in its seat for as long as they keep the section.
            let keeps = |cap, block: &Reserve| {
                replaced.is_some_and(|old| {
                    old.granted.contains(pool) && old.blocks().iter().any(|own| own.is(cap, &block.group))
                })
            };
            let found = self.blocks_over(*pool).find(|(cap, block)| {
                (student.is_in(&block.group) || keeps(*cap, block))
                    && self.left(*cap, block, change) >= change.party_size
            });
            let is_own = |cap: &&Pool| self.share_of(cap, pools, Seats::ONE) == Seats::ONE;
            let caps = self.chain(*pool).filter(|cap| may_reseat && found.is_none() && cap.spec.reserved.len() > 1);
            let made = caps.filter(is_own).find_map(|cap| self.make_room(cap.id, |group| student.is_in(group), change));
            let filled = made.iter().flatten().next().map(|last| last.to.clone());
            blocks.extend(found.map(|(pool, block)| Block { pool, group: block.group.clone() }).or(filled));
            moves.extend(made.into_iter().flatten());
        }
        (blocks, moves)
    }

    /// The blocks that a draft's winner counts against, or `None` if their seats are no longer there to be had.
    ///
    /// A draft is not written in the order of its turns, so the blocks that were `won` are kept wherever they still can be.
    /// Choosing afresh might take the one that another winner needs.
    pub(crate) fn blocks_for_winner(&self, entry: &Entry, won: &[Block]) -> Option<ThinVec<Block>> {
        let (pools, party_size, student) = (entry.pools(), entry.ask.party_size, self.student_of(entry.person)?);
        let still_stands = |(index, own): (usize, &Block)| {
            let change = Change { taken: &won[..index], party_size, replaced: None };
            pools.iter().flat_map(|pool| self.blocks_over(*pool)).any(|(cap, block)| {
                own.is(cap, &block.group) && student.is_in(&block.group) && self.left(cap, block, change) >= party_size
            })
        };
        let bounded = self.bounded(entry, pools);
        if won.iter().enumerate().all(still_stands)
            && self.fits(&bounded, party_size, None)
            && self.is_clear_of_reserves(&bounded, Change { taken: won, party_size, replaced: None })
        {
            return Some(won.into());
        }
        let outright = Change { taken: &self.blocks_for(entry, &bounded, None), party_size, replaced: None };
        (self.fits(&bounded, party_size, None) && self.is_clear_of_reserves(&bounded, outright))
            .then(|| self.blocks_for(entry, pools, None))
    }

    /// Whether the entry can sit in these pools and leave every seat that is kept for others.
    pub(super) fn leaves_reserves(&self, entry: &Entry, pools: &[PoolId], replaced: Option<&Entry>) -> bool {
        let (taken, _) = self.blocks_filled_by(entry, pools, replaced);
        self.is_clear_of_reserves(pools, Change { taken: &taken, party_size: entry.ask.party_size, replaced })
    }

    /// If the only seats that a party could have in these pools are reserved, the groups that could have one.
    pub(super) fn groups_that_fit(&self, pools: &[PoolId], party_size: Seats) -> Option<Vec<String>> {
        let outsider = Change { taken: &[], party_size, replaced: None };
        if !self.fits(pools, party_size, None) || self.is_clear_of_reserves(pools, outsider) {
            return None;
        }
        let blocks = pools.iter().flat_map(|pool| self.blocks_over(*pool));
        let unfilled = blocks.filter(|(cap, block)| {
            self.left(*cap, block, outsider) >= party_size
                || self.make_room(*cap, |group| group == block.group, outsider).is_some()
        });
        Some(unfilled.map(|(_, block)| block.group.clone()).collect())
    }

    fn is_clear_of_reserves(&self, pools: &[PoolId], change: Change<'_>) -> bool {
        let Change { taken, party_size, replaced } = change;
        let gained = pools.iter().filter(|pool| replaced.is_none_or(|old| !old.granted.contains(pool)));
        gained.flat_map(|pool| self.chain(*pool)).all(|cap| {
            let (Some(capacity), kept @ Seats(1..)) = (cap.spec.capacity, self.kept(cap.id, change)) else {
                return true;
            };
            let (need, freed) = (self.share_of(cap, pools, party_size), self.freed_in(cap, replaced));
            let given_back = replaced.map_or(Seats::NONE, |old| self.claimed_in(cap, old.blocks(), old.ask.party_size));
            let takes_open_seats = need - self.claimed_in(cap, taken, party_size) > freed - given_back;
            !takes_open_seats || self.used(cap) - freed + need + kept <= capacity
        })
    }

    /// How much of `cap` a party uses through those of its blocks that are still in force.
    fn claimed_in(&self, cap: &Pool, blocks: &[Block], party_size: Seats) -> Seats {
        let stands = |own: &&Block| self.blocks_in_force(own.pool).any(|block| own.is(own.pool, &block.group));
        blocks.iter().filter(stands).map(|own| self.share_of(cap, &[own.pool], party_size)).sum()
    }

    /// How many of a pool's available seats only a group's members can have.
    pub(super) fn reserved_of(&self, pool: PoolId, available: Seats) -> Seats {
        let open = self.chain(pool).filter_map(|cap| Some(self.room(cap)? - self.kept(cap.id, Change::NONE))).min();
        available - open.unwrap_or(available)
    }

    /// The unfilled seats of every block in a pool and in the pools within it.
    fn kept(&self, pool: PoolId, change: Change<'_>) -> Seats {
        let in_pool = |pool: PoolId| self.blocks_in_force(pool).map(move |block| self.left(pool, block, change));
        let within = self.pools.reserving_within(pool).inspect(|_| self.charge(cost::LOOK));
        within.chain([pool]).flat_map(in_pool).sum()
    }

    pub(super) fn left(&self, pool: PoolId, block: &Reserve, change: Change<'_>) -> Seats {
        let seats = |blocks: &[Block], party_size: Seats| -> Seats {
            blocks.iter().filter(|other| other.is(pool, &block.group)).map(|_| party_size).sum()
        };
        let freed = change.replaced.map_or(Seats::NONE, |old| seats(old.blocks(), old.ask.party_size));
        block.seats - (self.pools.claimed(pool, &block.group) - freed + seats(change.taken, change.party_size))
    }
}

/// What a grant that is being considered would take from blocks, and give back to them.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    taken: &'a [Block],
    pub party_size: Seats,
    pub replaced: Option<&'a Entry>,
}

impl Change<'_> {
    const NONE: Self = Self { taken: &[], party_size: Seats::NONE, replaced: None };
}
