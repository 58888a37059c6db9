//! Swaps that wait for each other's seats, and so can go through only together.

use std::collections::BTreeSet;

use super::List;
use super::skips::Criteria;
use crate::entry::Entry;
use crate::id::{EntryId, PoolId};
use crate::status::Status;

/// Swaps that are known to lead to no ring, for as long as the list stays as it is.
#[derive(Debug, Default)]
pub(crate) struct DeadEnds(BTreeSet<EntryId>);

impl List {
    /// Swaps, one of them in this pool's line, of which each is first in line for a seat that the one before gives up.
    pub(crate) fn ring_through(&self, pool: PoolId, dead_ends: &mut DeadEnds) -> Option<Vec<EntryId>> {
        let lanes = self.lanes_of(pool).filter(|(key, _)| key.swapping);
        let wanted: BTreeSet<_> = lanes.flat_map(|(key, _)| key.ask.choice.pools()).collect();
        let firsts = wanted.into_iter().flat_map(|pool| self.firsts_for(*pool));
        let mut starts = firsts.filter(|first| self.may_be_in_a_ring(first) && self.leads(first));
        starts.find_map(|first| self.ring_from(first, dead_ends))
    }

    /// Searches depth first.
    fn ring_from(&self, first: &Entry, dead_ends: &mut DeadEnds) -> Option<Vec<EntryId>> {
        let (mut path, mut people) = (Vec::<&Entry>::new(), BTreeSet::new());
        let (mut pending, mut seen, mut has_met_itself) = (vec![(first, 0)], BTreeSet::new(), false);
        while let Some((swap, depth)) = pending.pop() {
            for left in path.drain(depth..) {
                people.remove(&left.person);
            }
            path.push(swap);
            people.insert(swap.person);
            for heir in self.heirs_of(swap).filter(|heir| !dead_ends.0.contains(&heir.id)) {
                if heir.id == first.id && self.can_exchange(&path) {
                    return Some(path.iter().map(|swap| swap.id).collect());
                }
                // A student's swaps were each vetted without the others, so only one of them may take part.
                if people.contains(&heir.person) || seen.contains(&heir.id) {
                    has_met_itself = true;
                } else if self.leads(heir) {
                    seen.insert(heir.id);
                    pending.push((heir, depth + 1));
                }
            }
        }
        if !has_met_itself {
            dead_ends.0.extend(seen.into_iter().chain([first.id]));
        }
        None
    }

    /// Who would get each seat that a swap gives up.
    fn heirs_of<'a>(&'a self, swap: &'a Entry) -> impl Iterator<Item = &'a Entry> {
        self.replaced_by(swap).into_iter().flat_map(move |old| {
            old.granted.iter().filter(|pool| !swap.pools().contains(pool)).filter_map(|pool| {
                let holds = |cap, group: &str| old.blocks().iter().any(|own| own.is(cap, group));
                let block = self.blocks_over(*pool).find(|(cap, block)| holds(*cap, &block.group));
                self.first_for(*pool, block.map(|(_, block)| block.group.as_str()))
            })
        })
    }

    /// Whether the entry is a swap that nobody stands before, in any pool that it has yet to get.
    fn leads(&self, entry: &Entry) -> bool {
        self.replaced_by(entry).is_some_and(|old| {
            let mut gained = entry.pools().iter().filter(|pool| !old.granted.contains(pool));
            old.status == Status::Joined
                && !entry.pools().is_empty()
                && gained.all(|pool| self.firsts_for(*pool).any(|first| first.id == entry.id))
        })
    }

    /// Who is next for an open seat, and who for a seat of each block.
    fn firsts_for(&self, pool: PoolId) -> impl Iterator<Item = &Entry> {
        let groups = self.blocks_over(pool).map(|(_, block)| Some(block.group.as_str()));
        groups.chain([None]).filter_map(move |group| self.first_for(pool, group))
    }

    fn first_for(&self, pool: PoolId, group: Option<&str>) -> Option<&Entry> {
        let could_take = |entry: &Entry| {
            let pools = if entry.pools().is_empty() { &[pool] } else { entry.pools() };
            group.is_none_or(|group| self.student_of(entry.person).is_some_and(|student| student.is_in(group)))
                && self.replaced_by(entry).is_none_or(|old| !old.granted.contains(&pool))
                && !self.has_passed(entry, pool)
                && self.qualifies(entry, pools)
        };
        self.lanes_of(pool).fold(None, |first, (key, lane)| {
            let criteria = || Criteria {
                any_of: if key.ask.choice.pools().is_empty() { vec![pool] } else { Vec::new() },
                heed_passes: true,
                groups: group.map(|group| vec![group.to_owned()]),
                gains: key.swapping.then_some(pool),
                ..Criteria::default()
            };
            let bound = first.map(|first| self.order(first));
            let visit = |_, entry| could_take(entry).then_some(entry);
            self.find_in_lane((key, lane), (None, bound), criteria, visit).or(first)
        })
    }

    /// Whether every swap finds its seats once all of them have given up their own.
    fn can_exchange(&self, ring: &[&Entry]) -> bool {
        let mut trial = self.clone();
        for old in ring.iter().filter_map(|swap| self.replaced_by(swap)) {
            let (granted, rare) = Default::default();
            trial.put_entry(Entry { status: Status::Cancelled, granted, rare, ..old.clone() });
        }
        ring.iter().all(|&swap| {
            let (fits, (blocks, _)) =
                (trial.can_seat(swap, swap.pools(), None), trial.blocks_filled_by(swap, swap.pools(), None));
            let mut seated = Entry { status: Status::Joined, granted: swap.pools().into(), ..swap.clone() };
            seated.set_blocks(blocks);
            trial.put_entry(seated);
            fits
        })
    }
}
