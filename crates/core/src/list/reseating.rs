//! Making room in a full block of reserved seats, by counting someone who is in two groups against their other one.
//!
//! This is the search for an augmenting path, so the blocks seat as many as any assignment could. Nobody's seat changes,
//! only which block it counts against.

use std::collections::VecDeque;

use super::reserves::Change;
use super::{List, cost};
use crate::entry::Block;
use crate::id::{EntryId, PoolId, Seats};

#[derive(Clone, Debug)]
pub(crate) struct Reseating {
    pub entry: EntryId,
    pub from: Block,
    pub to: Block,
}

impl List {
    /// The fewest moves that free a seat in one of a pool's blocks whose group is wanted. The first is into a free seat.
    pub(super) fn make_room(
        &self,
        pool: PoolId,
        is_wanted: impl Fn(&str) -> bool,
        change: Change<'_>,
    ) -> Option<Vec<Reseating>> {
        let blocks = Vec::from_iter(self.blocks_in_force(pool));
        let has_room = |index: usize| self.left(pool, blocks[index], change) > Seats::NONE;
        if change.party_size != Seats::ONE || blocks.len() < 2 || !(0..blocks.len()).any(has_room) {
            return None;
        }
        let named = |index: usize| Block { pool, group: blocks[index].group.clone() };
        // A block that has been cut below those who sit in it would still be full.
        let is_a_start = |index: &usize| {
            is_wanted(&blocks[*index].group) && self.pools.claimed(pool, &blocks[*index].group) <= blocks[*index].seats
        };
        let mut pending: VecDeque<_> = (0..blocks.len()).filter(is_a_start).collect();
        let mut is_seen: Vec<_> = (0..blocks.len()).map(|index| pending.contains(&index)).collect();
        let mut reached_by: Vec<Option<(usize, EntryId)>> = vec![None; blocks.len()];
        while let Some(from) = pending.pop_front() {
            for entry in self.pools.claimants(pool).filter_map(|id| self.entry(id)) {
                self.charge(cost::LOOK);
                let can_move = entry.ask.party_size == Seats::ONE
                    && change.replaced.is_none_or(|old| old.id != entry.id)
                    && entry.blocks().iter().any(|own| own.is(pool, &blocks[from].group));
                let Some(student) = self.student_of(entry.person).filter(|_| can_move) else { continue };
                for to in (0..blocks.len()).filter(|to| student.is_in(&blocks[*to].group)) {
                    if std::mem::replace(&mut is_seen[to], true) {
                        continue;
                    }
                    reached_by[to] = Some((from, entry.id));
                    if has_room(to) {
                        let path = std::iter::successors(Some(to), |to| Some(reached_by[*to]?.0));
                        let step = |to: usize| {
                            reached_by[to].map(|(from, entry)| Reseating { entry, from: named(from), to: named(to) })
                        };
                        return Some(path.filter_map(step).collect());
                    }
                    pending.push_back(to);
                }
            }
        }
        None
    }
}
