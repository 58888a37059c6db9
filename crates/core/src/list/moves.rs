//! Which pools the waiting swaps lead from and to.
//!
//! A ring of swaps needs a cycle among these moves. Ruling one out here spares following a long chain of swaps to its
//! end each time that it grows, or that someone in it changes.

use std::collections::{BTreeSet, VecDeque};

use imbl::OrdMap;

use super::List;
use super::cache::Cache;
use super::meter::cost;
use crate::entry::Entry;
use crate::id::{EntryId, PoolId};
use crate::status::Status;

/// From a pool that a swap gives up to one that it gains.
type Move = (PoolId, PoolId);

#[derive(Clone, Debug, Default)]
pub(super) struct Moves {
    by_swap: OrdMap<EntryId, Vec<Move>>,
    /// How many swaps make each move, and then the same with each move reversed.
    counts: [OrdMap<Move, u32>; 2],
    /// For the pools asked about since the last new move, whether each may be on a cycle.
    known: Cache<OrdMap<PoolId, bool>>,
}

impl Moves {
    fn set(&mut self, swap: EntryId, moves: Vec<Move>) {
        if self.by_swap.get(&swap).map_or(&[][..], Vec::as_slice) == moves {
            return;
        }
        for (from, to) in self.by_swap.remove(&swap).unwrap_or_default() {
            for (counts, key) in self.counts.iter_mut().zip([(from, to), (to, from)]) {
                if let Some(count) = counts.remove(&key).filter(|count| *count > 1) {
                    counts.insert(key, count - 1);
                }
            }
        }
        for &(from, to) in &moves {
            if !self.counts[0].contains_key(&(from, to)) {
                self.known.get_mut().clear();
            }
            for (counts, key) in self.counts.iter_mut().zip([(from, to), (to, from)]) {
                *counts.entry(key).or_default() += 1;
            }
        }
        if !moves.is_empty() {
            self.by_swap.insert(swap, moves);
        }
    }

    fn neighbours(&self, direction: usize, pool: PoolId) -> impl Iterator<Item = PoolId> {
        let moves = self.counts[direction].range((pool, PoolId::FIRST)..).map(|(key, _)| *key);
        moves.take_while(move |(from, _)| *from == pool).map(|(_, to)| to)
    }
}

impl List {
    /// Brings up to date the moves of an entry that has just been put, and of any swap that is to replace it.
    pub(super) fn track_moves(&mut self, entry: &Entry) {
        if entry.replaces.is_some() || self.moves.by_swap.contains_key(&entry.id) {
            let moves = self.moves_of(entry);
            self.moves.set(entry.id, moves);
        }
        let swaps = self.entries_of(entry.person).filter(|other| other.replaces == Some(entry.id));
        for (swap, moves) in swaps.map(|swap| (swap.id, self.moves_of(swap))).collect::<Vec<_>>() {
            self.moves.set(swap, moves);
        }
    }

    fn moves_of(&self, swap: &Entry) -> Vec<Move> {
        let Some(old) = self.replaced_by(swap).filter(|_| swap.status == Status::Waiting) else { return Vec::new() };
        let given_up = old.granted.iter().filter(|pool| !swap.pools().contains(pool));
        let gained = || swap.pools().iter().filter(|pool| !old.granted.contains(pool));
        given_up.flat_map(|from| gained().map(move |to| (*from, *to))).collect()
    }

    /// False only if no ring can include this swap.
    pub(super) fn may_be_in_a_ring(&self, swap: &Entry) -> bool {
        self.moves.by_swap.get(&swap.id).into_iter().flatten().any(|(_, to)| self.may_be_on_a_cycle(*to))
    }

    /// Searches forwards and backwards by turns, so it costs no more than the shorter way does.
    fn may_be_on_a_cycle(&self, start: PoolId) -> bool {
        let mut known = self.moves.known.lock();
        if let Some(answer) = known.get(&start) {
            return *answer;
        }
        let mut queues = [VecDeque::from([start]), VecDeque::from([start])];
        let mut seen = [BTreeSet::from([start]), BTreeSet::from([start])];
        let mut direction = 0;
        while let Some(pool) = queues[direction].pop_front() {
            for next in self.moves.neighbours(direction, pool) {
                self.charge(cost::LOOK);
                if seen[1 - direction].contains(&next) {
                    // Some of these may only lead to the cycle, but a wrong yes costs nothing except a search.
                    known.extend(seen.into_iter().flatten().map(|pool| (pool, true)));
                    return true;
                }
                if known.get(&next) != Some(&false) && seen[direction].insert(next) {
                    queues[direction].push_back(next);
                }
            }
            direction = 1 - direction;
        }
        known.insert(start, false);
        false
    }
}
