//! An independent audit of one list's stored rows and events.
//!
//! It shares the row types with the engine, and the rules about who qualifies for a course, but none of its counters,
//! indexes or matching code. It is written to be plainly right, and is slow only where a great many pools nest.

mod choices;
mod idle;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::fmt;
use std::sync::Arc;

use thin_vec::ThinVec;

use self::choices::Choices;
use crate::ask::Choice;
use crate::entry::Entry;
use crate::event::{Event, EventKind, PoolLimit, Reason};
use crate::id::{EntryId, PersonId, PoolId, Seats};
use crate::input::limit;
use crate::list::{Head, Progress};
use crate::person::{Person, Student};
use crate::place::Place;
use crate::pool::{Counts, Pool};
use crate::rules::Rule;
use crate::settings::OneEntryPer;
use crate::status::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invariant {
    /// No grant takes a pool or its parent past capacity, unless staff have allowed it on the record.
    Capacity,
    /// A person has at most one live entry for the same thing, and only invited or joined entries hold seats.
    OneEntry,
    /// No seat stays free that someone waiting could use.
    FreedSeat,
    /// The rows are what the events add up to.
    Record,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub invariant: Invariant,
    pub detail: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.invariant {
            Invariant::Capacity => "capacity",
            Invariant::OneEntry => "one entry each",
            Invariant::FreedSeat => "freed seats go to the line",
            Invariant::Record => "rows match events",
        };
        write!(formatter, "{name}: {}", self.detail)
    }
}

/// Seats and parties in each pool, those within it left out.
type Usage = HashMap<PoolId, (u64, u64)>;

#[derive(Debug, Default)]
struct Replayed {
    status: Option<Status>,
    granted: ThinVec<PoolId>,
    tier: i16,
    boost: i32,
    referral_count: u32,
    /// The place that a draw assigned.
    place: Option<Place>,
    /// It was called or seated while the list had no pools.
    needs_no_pool: bool,
    /// The event at which it last became live.
    live_since: u64,
}

/// Give it every pool and entry of a list, let it [`foresee`](Self::foresee) the changes of requests, and then
/// [`replay`](Self::replay) every event in order.
#[derive(Debug)]
pub struct Audit {
    head: Head,
    progress: Progress,
    pools: BTreeMap<PoolId, Pool>,
    entries: BTreeMap<EntryId, (Entry, Replayed)>,
    students: HashMap<PersonId, Arc<Student>>,
    /// As the events have them so far.
    overrides: HashSet<(PersonId, Rule, Option<PoolId>)>,
    limits: HashMap<PoolId, PoolLimit>,
    children: HashMap<PoolId, Vec<PoolId>>,
    /// The tables of each combination.
    parts: HashMap<PoolId, ThinVec<PoolId>>,
    usage: Usage,
    events: u64,
    scope: Option<OneEntryPer>,
    /// Redefining "the same thing" drops nobody, so only entries made since the last such change are held to it.
    scope_since: u64,
    regrouped_at: HashMap<PoolId, u64>,
    /// Whose seats the latest swap gave up, at which event, and in which pools.
    just_swapped: Option<(PersonId, u64, ThinVec<PoolId>)>,
    /// Before each change of an entry's request that has yet to be replayed.
    earlier: HashMap<EntryId, VecDeque<SizeAndRank>>,
    choices: Choices,
    violations: Vec<Violation>,
}

/// Each is given only where it changed.
type SizeAndRank = (Option<Seats>, Option<u8>);

impl Audit {
    pub fn new(head: Head, progress: Progress, pools: Vec<Pool>, entries: Vec<Entry>) -> Self {
        Self {
            head,
            progress,
            pools: pools.into_iter().map(|pool| (pool.id, pool)).collect(),
            entries: entries.into_iter().map(|entry| (entry.id, (entry, Replayed::default()))).collect(),
            students: HashMap::new(),
            overrides: HashSet::new(),
            limits: HashMap::new(),
            children: HashMap::new(),
            parts: HashMap::new(),
            usage: Usage::new(),
            events: 0,
            scope: None,
            scope_since: 0,
            regrouped_at: HashMap::new(),
            just_swapped: None,
            earlier: HashMap::new(),
            choices: Choices::default(),
            violations: Vec::new(),
        }
    }

    /// Without its student's record, an entry that a rule holds back would look overlooked.
    pub fn add_person(&mut self, person: Person) {
        self.students.extend(person.student.map(|student| (person.id, student)));
    }

    /// Takes the events in order. A row has only the latest request, and earlier grants were for earlier ones.
    pub fn foresee(&mut self, event: &Event) {
        if let (EventKind::RequestChanged, Some(entry)) = (event.kind, event.entry) {
            let size = event.facts.asked.as_ref().map(|ask| ask.party_size);
            self.earlier.entry(entry).or_default().push_back((size, event.facts.ranked));
        }
    }

    /// As far as the replay has got.
    fn request_of(&self, id: EntryId) -> Option<(u64, Option<u8>)> {
        let (entry, _) = self.entries.get(&id)?;
        let ahead = || self.earlier.get(&id).into_iter().flatten();
        let size = ahead().find_map(|(size, _)| *size).unwrap_or(entry.ask.party_size);
        Some((size.0.into(), ahead().find_map(|(_, rank)| *rank).or(entry.rank)))
    }

    fn replay_resizing(&mut self, event: &Event, id: EntryId) {
        let before = self.request_of(id);
        self.earlier.get_mut(&id).and_then(VecDeque::pop_front);
        let Some(((old, _), (new, _))) = before.zip(self.request_of(id)) else { return };
        let (entry, replayed) = &self.entries[&id];
        let is_bounded = |pool: &&PoolId| !self.overrides.contains(&(entry.person, Rule::Full, Some(**pool)));
        let (granted, bounded) =
            (replayed.granted.clone(), Vec::from_iter(replayed.granted.iter().filter(is_bounded).copied()));
        let caps: Vec<_> = self.caps(&bounded).into_iter().map(|cap| (cap, self.used(cap))).collect();
        for pool in granted {
            let (seats, _) = self.usage.entry(pool).or_default();
            *seats = *seats - old + new;
        }
        for (cap, earlier) in caps {
            if self.used(cap) > self.capacity(cap).max(earlier) {
                self.report(
                    Invariant::Capacity,
                    format!("event {} grew a party past pool {}", event.id, self.code(cap)),
                );
            }
        }
    }

    pub fn replay(&mut self, event: &Event) {
        if event.id != self.events + 1 {
            self.report(Invariant::Record, format!("events {} to {} are missing", self.events + 1, event.id - 1));
        }
        self.events = event.id;
        if event.facts.one_entry_per.is_some_and(|scope| self.scope.replace(scope) != Some(scope)) {
            self.scope_since = event.id;
        }
        if let (Some(pool), Some(limit)) = (event.pool, event.facts.limit) {
            if let Some(parent) = self.limits.insert(pool, limit).and_then(|old| old.parent) {
                self.children.entry(parent).or_default().retain(|child| *child != pool);
            }
            limit.parent.into_iter().for_each(|parent| self.children.entry(parent).or_default().push(pool));
            self.parts.remove(&pool);
            self.parts.extend(Some((pool, event.facts.combines.clone())).filter(|(_, parts)| !parts.is_empty()));
            self.regrouped_at.extend(event.facts.regrouped.then_some((pool, event.id)));
        }
        if let (Some(person), Some(rule)) = (event.facts.person, event.facts.rule) {
            let _changed = match event.kind {
                EventKind::OverrideGranted => self.overrides.insert((person, rule, event.pool)),
                EventKind::OverrideWithdrawn => self.overrides.remove(&(person, rule, event.pool)),
                _ => false,
            };
        }
        if let (Some(entry), Some(status)) = (event.entry, event.status) {
            self.replay_entry(event, entry, status);
        }
    }

    fn replay_entry(&mut self, event: &Event, id: EntryId, status: Status) {
        if event.kind == EventKind::RequestChanged {
            self.replay_resizing(event, id);
        }
        let Some(((size, rank), (entry, replayed))) = self.request_of(id).zip(self.entries.get_mut(&id)) else {
            return self.report(Invariant::Record, format!("event {} is about entry {id}, which has no row", event.id));
        };
        let person = entry.person;
        if !replayed.status.is_some_and(Status::holds_seats) {
            replayed.needs_no_pool = self.limits.is_empty();
        }
        let swapped = self.just_swapped.take_if(|(whose, at, _)| *whose == person && *at + 1 == event.id);
        let given_up = swapped.map(|(_, _, pools)| pools).unwrap_or_default();
        let only_keeps = !given_up.is_empty() && event.facts.granted.iter().all(|pool| given_up.contains(pool));
        self.choices.replay(event, entry, rank, self.scope == Some(OneEntryPer::Pool), only_keeps);
        replayed.status = Some(status);
        replayed.place = event.facts.place.map(|place| Place::drawn(event.facts.round, place)).or(replayed.place);
        replayed.tier = event.facts.tier.unwrap_or(replayed.tier);
        replayed.boost = event.facts.priority_boost.unwrap_or(replayed.boost);
        replayed.referral_count = event.facts.referral_count.unwrap_or(replayed.referral_count);
        if matches!(event.kind, EventKind::Created | EventKind::Reinstated) {
            replayed.live_since = event.id;
        }
        if !status.holds_seats() || !event.facts.granted.is_empty() {
            let freed = std::mem::replace(&mut replayed.granted, event.facts.granted.clone());
            if event.reason == Some(Reason::Swapped) && !freed.is_empty() {
                self.just_swapped = Some((entry.person, event.id, freed.clone()));
            }
            for pool in freed {
                let (seats, parties) = self.usage.entry(pool).or_default();
                (*seats, *parties) = (*seats - size, *parties - 1);
            }
        }
        for pool in &event.facts.granted {
            let (seats, parties) = self.usage.entry(*pool).or_default();
            (*seats, *parties) = (*seats + size, *parties + 1);
        }
        if matches!(event.reason, Some(Reason::PoolCancelled | Reason::Synced)) {
            return;
        }
        // A swap may keep a seat under a cap that has since been cut, as it takes nothing new there.
        let kept = self.caps(&given_up);
        let caps = self.caps(&event.facts.granted);
        let is_waived = |pool: &PoolId| self.overrides.contains(&(person, Rule::Full, Some(*pool)));
        let waived = self.caps(&event.facts.granted.iter().copied().filter(is_waived).collect::<Vec<_>>());
        for cap in caps.iter().filter(|cap| !waived.contains(cap)) {
            let (used, capacity) = (self.used(*cap), self.capacity(*cap));
            if used > capacity && times(cap, &caps) > times(cap, &kept) {
                let detail = format!("event {} took pool {} to {used} of {capacity}", event.id, self.code(*cap));
                self.report(Invariant::Capacity, detail);
            }
        }
    }

    pub fn finish(mut self) -> Vec<Violation> {
        for detail in std::mem::take(&mut self.choices).finish() {
            self.report(Invariant::OneEntry, detail);
        }
        let found = [self.rows_against_events(), self.doubled_entries(), self.idle_seats()];
        self.violations.extend(found.into_iter().flatten());
        self.violations
    }

    fn rows_against_events(&self) -> Vec<Violation> {
        let mut found = Vec::new();
        let mut report = |invariant, detail| found.push(Violation { invariant, detail });
        if self.events != self.progress.events {
            report(Invariant::Record, format!("the log ends at event {}, not {}", self.events, self.progress.events));
        }
        for Pool { id, spec, parent, .. } in self.pools.values() {
            if self.limits.get(id) != Some(&PoolLimit { capacity: spec.capacity, counts: spec.counts, parent: *parent })
                || !self.parts.get(id).into_iter().flatten().map(|part| self.code(*part)).eq(&spec.combines)
            {
                report(
                    Invariant::Record,
                    format!("pool {} has a capacity, parent or tables that no event gave it", spec.code),
                );
            }
        }
        let stored = self.students.iter().flat_map(|(person, student)| {
            student.account.overrides.iter().map(|lifted| (*person, lifted.rule, lifted.pool))
        });
        for (person, rule, _) in stored.collect::<HashSet<_>>().symmetric_difference(&self.overrides) {
            report(Invariant::Record, format!("person {person} and the events disagree about an override of {rule}"));
        }
        for (entry @ Entry { id, status, granted, ask, tier, place, boost, referral_count, .. }, replayed) in
            self.entries.values()
        {
            if replayed.status != Some(*status) || !same_pools(&replayed.granted, granted) {
                report(Invariant::Record, format!("entry {id} has a status or seats that no event gave it"));
            }
            if (replayed.tier, replayed.boost, replayed.referral_count) != (*tier, *boost, *referral_count) {
                report(Invariant::Record, format!("entry {id} has a tier, boost or referrals that no event gave it"));
            }
            if *place != replayed.place.unwrap_or(Place::on_arrival(*id)) {
                report(
                    Invariant::Record,
                    format!("entry {id} has a place that is not its number, and that no draw gave it"),
                );
            }
            let is_whole = match &ask.choice {
                Choice::Pools(pools) => same_pools(pools, granted),
                Choice::Wants(_) => granted.len() == 1 || granted.is_empty() && replayed.needs_no_pool,
            };
            let is_held = |holder| self.entries.get(&holder).is_some_and(|(it, _)| *it.granted == *entry.offered());
            let is_right = match entry.holder() {
                Some(holder) => granted.is_empty() && is_held(holder),
                None if status.holds_seats() => is_whole,
                None => granted.is_empty(),
            };
            if !is_right {
                report(Invariant::OneEntry, format!("entry {id} is {status} but holds {} pools", granted.len()));
            }
        }
        found
    }

    fn doubled_entries(&self) -> Vec<Violation> {
        let mut live: BTreeMap<PersonId, Vec<&(Entry, Replayed)>> = BTreeMap::new();
        for row in self.entries.values().filter(|(entry, _)| entry.status.is_live()) {
            live.entry(row.0.person).or_default().push(row);
        }
        let pairs = live
            .values()
            .flat_map(|rows| (0..rows.len()).flat_map(move |i| rows[..i].iter().map(move |a| (*a, rows[i]))));
        let doubled = pairs.filter(|((a, a_seen), (b, b_seen))| {
            let is_swap =
                (b.replaces == Some(a.id) || a.replaces == Some(b.id)) && [a.status, b.status] != [Status::Joined; 2];
            // A student may wait for several sections of a course, and be offered one of them at a time.
            let are_alternatives = self.students.contains_key(&a.person)
                && !a.ask.choice.is_same_as(&b.ask.choice)
                && [a.status, b.status].contains(&Status::Waiting)
                && ![a.status, b.status].contains(&Status::Joined);
            !is_swap && !are_alternatives && self.are_for_the_same_thing(a, b, a_seen.live_since.max(b_seen.live_since))
        });
        doubled
            .map(|((a, _), (b, _))| format!("person {} has both entry {} and entry {}", a.person, a.id, b.id))
            .map(|detail| Violation { invariant: Invariant::OneEntry, detail })
            .collect()
    }

    fn are_for_the_same_thing(&self, a: &Entry, b: &Entry, made_at: u64) -> bool {
        let scope = if made_at > self.scope_since { self.head.settings.one_entry_per } else { OneEntryPer::Pool };
        let course = |id: &PoolId| {
            let spec = &self.pools.get(id).filter(|_| self.regrouped_at.get(id).is_none_or(|at| *at < made_at))?.spec;
            Some((spec.course.as_ref()?, &spec.component, &spec.cross_listed))
        };
        let are_one_class = |x, y| {
            course(x).zip(course(y)).is_some_and(|((x, x_part, x_names), (y, y_part, y_names))| {
                x_part == y_part && (x == y || x_names.contains(y) || y_names.contains(x))
            })
        };
        let clash = |x, y| x == y || scope == OneEntryPer::Course && are_one_class(x, y);
        match (&a.ask.choice, &b.ask.choice) {
            (Choice::Pools(xs), Choice::Pools(ys)) if scope != OneEntryPer::List => {
                xs.iter().any(|x| ys.iter().any(|y| clash(x, y)))
            }
            _ => true,
        }
    }

    /// A pool and its parents or tables. The bound keeps a damaged log with a cycle in it from hanging the audit.
    fn chain(&self, pool: PoolId) -> Vec<PoolId> {
        let outwards = std::iter::successors(Some(pool), |pool| self.limits.get(pool)?.parent).take(limit::POOL_DEPTH);
        outwards.chain(self.parts.get(&pool).into_iter().flatten().copied()).collect()
    }

    /// Every pool that a grant of these counts against, once for each.
    fn caps(&self, pools: &[PoolId]) -> Vec<PoolId> {
        pools.iter().flat_map(|pool| self.chain(*pool)).collect()
    }

    fn used(&self, cap: PoolId) -> u64 {
        let counts = self.limits.get(&cap).map_or(Counts::Seats, |limit| limit.counts);
        let combinations = self.parts.iter().filter(|(_, parts)| parts.contains(&cap)).map(|(pool, _)| *pool);
        let (mut level, mut used) = (combinations.chain([cap]).collect::<Vec<_>>(), 0);
        for _ in 0..limit::POOL_DEPTH {
            let usage = level.iter().filter_map(|pool| self.usage.get(pool));
            used += usage.map(|(seats, parties)| if counts == Counts::Seats { seats } else { parties }).sum::<u64>();
            level = level.iter().filter_map(|pool| self.children.get(pool)).flatten().copied().collect();
        }
        used
    }

    fn capacity(&self, pool: PoolId) -> u64 {
        self.limits.get(&pool).map_or(0, |limit| limit.capacity.map_or(u64::MAX, |capacity| capacity.0.into()))
    }

    fn code(&self, pool: PoolId) -> &str {
        self.pools.get(&pool).map_or("?", |pool| &pool.spec.code)
    }

    fn report(&mut self, invariant: Invariant, detail: String) {
        self.violations.push(Violation { invariant, detail });
    }
}

fn same_pools(a: &[PoolId], b: &[PoolId]) -> bool {
    a.len() == b.len() && a.iter().all(|pool| b.contains(pool))
}

fn times(pool: &PoolId, among: &[PoolId]) -> u64 {
    among.iter().filter(|other| *other == pool).count() as u64
}
