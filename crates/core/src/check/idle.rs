//! Looking for seats that stand free though someone waiting could use them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Audit, Invariant, Violation, times};
use crate::ask::Choice;
use crate::entry::{Block, Entry};
use crate::id::{EntryId, PersonId, PoolId};
use crate::list::List;
use crate::person::Student;
use crate::pool::Pool;
use crate::rules::{Applicant, Rule};
use crate::settings::Fit;
use crate::status::Status;
use crate::time::Time;

impl Audit {
    pub(super) fn idle_seats(&self) -> Vec<Violation> {
        let settings = &self.head.settings;
        if !settings.grants_automatically() || self.progress.unsettled || self.head.is_drafting_window() {
            return Vec::new();
        }
        let mut waiting: Vec<&Entry> =
            self.entries.values().map(|(entry, _)| entry).filter(|entry| entry.status == Status::Waiting).collect();
        waiting.sort_by_key(|entry| entry.order(settings.spots_per_referral));
        // Under `strict`, seats may be saved for anyone ahead who waits under the same cap. A group is known by the
        // member who is furthest back, whose turn is the group's.
        let mut saved_for: HashMap<PoolId, Vec<EntryId>> = HashMap::new();
        let mut groups: HashMap<String, Vec<&Entry>> = HashMap::new();
        for (entry, group) in waiting.iter().filter_map(|entry| Some((*entry, entry.group()?))) {
            groups.entry(group.to_lowercase()).or_default().push(entry);
        }
        let (catalog, live, kept) = (self.catalog(), self.live_entries(&waiting), self.unfilled_blocks());
        let mut found = Vec::new();
        for entry in waiting {
            let pools = self.possible_pools(entry);
            let members = entry.group().map_or(&[][..], |group| &groups[&group.to_lowercase()]);
            let turn = members.last().map_or(entry.id, |last| last.id);
            let is_saved = |cap| saved_for.get(&cap).is_some_and(|ahead| ahead.iter().any(|other| *other != turn));
            let could_use = |entry: &Entry, pools: &[PoolId]| {
                let student = self.students.get(&entry.person).map(Arc::as_ref);
                let applicant = Applicant::new(&catalog, self.now(), student, live[&entry.person].iter().copied());
                !pools.iter().all(|pool| self.has_passed(entry, *pool))
                    && pools.iter().all(|pool| self.is_in_time(*pool))
                    && !self.caps(pools).iter().any(|cap| is_saved(*cap))
                    && self.has_room(entry, pools, student, &kept)
                    && applicant.taking(entry, pools).is_empty()
            };
            let is_idle = match entry.ask.choice {
                _ if entry.id != turn => false,
                _ if members.len() > 1 => {
                    kept.is_empty()
                        && self.has_room_together(members)
                        && members.iter().all(|member| could_use(member, member.pools()))
                }
                Choice::Pools(_) => could_use(entry, &pools),
                Choice::Wants(_) => pools.chunks(1).any(|pool| could_use(entry, pool)),
            };
            if is_idle {
                let detail = format!("entry {} waits though seats that it could use are free", entry.id);
                found.push(Violation { invariant: Invariant::FreedSeat, detail });
            }
            if settings.fit == Fit::Strict {
                self.caps(&pools).into_iter().for_each(|cap| saved_for.entry(cap).or_default().push(turn));
            }
        }
        found
    }

    /// Only groups of different people who all name their pools are judged, since others can be seated in many ways.
    fn has_room_together(&self, members: &[&Entry]) -> bool {
        let mut needs: HashMap<PoolId, u64> = HashMap::new();
        for member in members {
            for cap in self.caps(member.pools()) {
                *needs.entry(cap).or_default() += self.need(cap, member);
            }
        }
        members.iter().all(|member| !member.pools().is_empty())
            && members.iter().map(|member| member.person).collect::<HashSet<_>>().len() == members.len()
            && needs.iter().all(|(cap, need)| self.used(*cap) + need <= self.capacity(*cap))
    }

    fn need(&self, cap: PoolId, entry: &Entry) -> u64 {
        let size = entry.ask.party_size;
        self.limits.get(&cap).map_or(size, |limit| limit.counts.need(size)).0.into()
    }

    fn is_in_time(&self, pool: PoolId) -> bool {
        self.pools.get(&pool).and_then(|pool| self.head.last_call(&pool.spec)).is_none_or(|last| self.now() < last)
    }

    fn now(&self) -> Time {
        self.progress.as_of.unwrap_or(self.head.created_at)
    }

    /// The pools with nobody in them, which is all that the rules need of a list.
    fn catalog(&self) -> List {
        // It has no roster, so the last window is worked out here and stands in for a general opening.
        let mut head = self.head.clone();
        let own_times = || self.students.values().filter_map(|student| student.record.opens_at);
        let last_window = head.settings.last_window(self.students.len(), own_times().count(), own_times().max());
        head.settings.opens_at = head.settings.opens_at.or(last_window);
        let mut catalog = List::new(head);
        self.pools.values().for_each(|pool| catalog.put_pool(pool.clone()));
        catalog
    }

    /// The live entries of each person who is waiting.
    fn live_entries(&self, waiting: &[&Entry]) -> HashMap<PersonId, Vec<&Entry>> {
        let mut live: HashMap<_, _> = waiting.iter().map(|entry| (entry.person, Vec::new())).collect();
        for (entry, _) in self.entries.values().filter(|(entry, _)| entry.status.is_live()) {
            live.entry(entry.person).and_modify(|own: &mut Vec<_>| own.push(entry));
        }
        live
    }

    /// The seats left in each block that is in force.
    fn unfilled_blocks(&self) -> Vec<(Block, u64)> {
        let in_force = self.pools.values().flat_map(|pool| {
            let blocks = pool.spec.reserved.iter().filter(|block| block.is_in_force(self.now()));
            blocks.map(|block| (Block { pool: pool.id, group: block.group.clone() }, u64::from(block.seats.0)))
        });
        let mut unfilled: Vec<_> = in_force.collect();
        for (entry, _) in self.entries.values() {
            for taken in entry.blocks() {
                for (_, left) in unfilled.iter_mut().filter(|(block, _)| block.is(taken.pool, &taken.group)) {
                    *left = left.saturating_sub(entry.ask.party_size.0.into());
                }
            }
        }
        unfilled
    }

    fn possible_pools(&self, entry: &Entry) -> Vec<PoolId> {
        match &entry.ask.choice {
            Choice::Pools(pools) => pools.to_vec(),
            Choice::Wants(_) => {
                let is_innermost = |pool: &Pool| self.children.get(&pool.id).is_none_or(Vec::is_empty);
                let suits = |pool: &&Pool| is_innermost(pool) && entry.ask.is_met_by(pool, &self.head.time_zone);
                self.pools.values().filter(suits).map(|pool| pool.id).collect()
            }
        }
    }

    fn has_passed(&self, entry: &Entry, pool: PoolId) -> bool {
        let openings = self
            .chain(pool)
            .into_iter()
            .filter_map(|id| self.pools.get(&id))
            .fold(0, |sum: u32, pool| sum.wrapping_add(pool.openings));
        entry.passes().iter().any(|pass| pass.pool == pool && pass.openings == openings)
    }

    fn has_room(&self, entry: &Entry, pools: &[PoolId], student: Option<&Student>, kept: &[(Block, u64)]) -> bool {
        let size = entry.ask.party_size;
        let suits = pools.iter().all(|pool| self.pools.get(pool).is_some_and(|pool| pool.spec.seats_party_of(size)));
        let pools: Vec<_> = pools.iter().copied().filter(|pool| self.needs_room_in(entry, *pool)).collect();
        let caps = self.caps(&pools);
        let need = |cap: &PoolId| self.need(*cap, entry) * times(cap, &caps);
        let has_own_seat = |pool: &PoolId| {
            let is_theirs = |block: &Block| block.pool == *pool && student.is_some_and(|own| own.is_in(&block.group));
            kept.iter().any(|(block, left)| is_theirs(block) && *left >= size.0.into())
        };
        let kept_from_them = |cap: &PoolId| match pools.iter().all(has_own_seat) {
            true => 0,
            false => kept.iter().filter(|(block, _)| self.chain(block.pool).contains(cap)).map(|(_, left)| left).sum(),
        };
        suits && caps.iter().all(|cap| self.used(*cap) + need(cap) + kept_from_them(cap) <= self.capacity(*cap))
    }

    /// Not where staff have lifted the capacity, nor where a swap that would be joined at once has its seat already.
    fn needs_room_in(&self, entry: &Entry, pool: PoolId) -> bool {
        let admits = self.head.settings.admits_at_once();
        let replaced = entry.replaces.filter(|_| admits).and_then(|old| self.entries.get(&old));
        let is_waived = !entry.pools().is_empty() && self.overrides.contains(&(entry.person, Rule::Full, Some(pool)));
        !is_waived && replaced.is_none_or(|(old, _)| !old.granted.contains(&pool))
    }
}
