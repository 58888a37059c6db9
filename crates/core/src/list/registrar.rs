//! What a registrar asks of a whole term. Each answer walks the list, so none belongs on the writer.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::List;
use crate::ask::{Choice, Wants};
use crate::entry::Entry;
use crate::id::{PersonId, PoolId, Seats};
use crate::pool::PoolSpec;
use crate::refusal::Refusal;
use crate::rules::Breach;
use crate::status::Status;
use crate::time::Time;

/// How far a course falls short of those who want it. Each figure counts a student once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Demand<'a> {
    pub course: &'a str,
    /// Of the component that has the fewest seats. `None` is unlimited.
    pub capacity: Option<Seats>,
    pub enrolled: usize,
    /// In a line for the course, with no seat in it.
    pub waiting: usize,
    /// In a line for the course, and enrolled in another of its sections.
    pub switching: usize,
    /// Neither enrolled nor waiting.
    pub in_carts: usize,
}

impl Demand<'_> {
    /// The students who would be left out if all who want the course asked for it.
    pub fn unmet(&self) -> usize {
        let wanting = self.enrolled + self.waiting + self.in_carts;
        self.capacity.map_or(0, |capacity| wanting.saturating_sub(capacity.0 as usize)).max(self.waiting)
    }
}

impl List {
    /// The live entries that hold or ask for a pool, or one within it.
    pub fn entries_within(&self, pool: PoolId) -> impl Iterator<Item = &Arc<Entry>> {
        let pools = BTreeSet::from_iter(self.subtree(pool));
        self.entries().filter(move |entry| entry.pools().iter().any(|pool| pools.contains(pool)))
    }

    /// Those of some pools that have moved which an entry holds, asks for by name, or waits for by its wants, before or
    /// after. `old` has each as it was. With `any_pool`, as at a clinic, wants say when the person is free, and they are
    /// waiting for no pool in particular.
    pub fn moves_concerning<'a>(
        &'a self,
        entry: &'a Entry,
        old: &'a BTreeMap<PoolId, PoolSpec>,
    ) -> impl Iterator<Item = PoolId> + 'a {
        let is_waiting_for_them = |_: &&Wants| entry.offered().is_empty() && !self.settings().any_pool;
        let wants = if let Choice::Wants(wants) = &entry.ask.choice { Some(wants) } else { None };
        let suited = wants.filter(is_waiting_for_them).into_iter().flat_map(move |wants| {
            let suits = move |spec: &PoolSpec| {
                wants.are_met_by(spec, &self.head().time_zone) && spec.seats_party_of(entry.ask.party_size)
            };
            old.iter().filter(move |(id, spec)| suits(spec) || suits(&self.pool(**id).spec)).map(|(id, _)| *id)
        });
        entry.pools().iter().copied().filter(|pool| old.contains_key(pool)).chain(suited)
    }

    /// Why the rules would not give an entry the seats that it holds.
    pub fn objections_to_holding(&self, entry: &Entry, now: Time) -> Vec<Refusal> {
        let applicant = self.applicant(entry.person, now);
        applicant.explain(applicant.taking(entry, &entry.granted))
    }

    /// Entries that hold seats which the rules would not give them today, each with the reasons.
    pub fn unqualified(&self, now: Time) -> Vec<(&Arc<Entry>, Vec<Refusal>)> {
        let mut found = Vec::new();
        for person in self.people().map(|person| person.id) {
            let applicant = self.applicant(person, now);
            let mut is_limit_told = false;
            for entry in self.entries_of(person).filter(|entry| entry.status.holds_seats()) {
                // The limit is on the whole schedule, so it is told once.
                let counts = |breach: &Breach| match breach {
                    Breach::CreditLimit { .. } => !std::mem::replace(&mut is_limit_told, true),
                    other => !other.is_about_timing() && *other != Breach::Hold,
                };
                let refusals = applicant.explain(applicant.taking(entry, &entry.granted).into_iter().filter(counts));
                found.extend((!refusals.is_empty()).then_some((entry, refusals)));
            }
        }
        found
    }

    /// Every course, those with the most unmet demand first.
    pub fn demand(&self) -> Vec<Demand<'_>> {
        let mut components: BTreeMap<_, Option<Seats>> = BTreeMap::new();
        for spec in self.innermost_pools().map(|pool| &pool.spec).filter(|spec| !spec.cancelled) {
            let seats = components.entry((spec.course_name(), &spec.component)).or_insert(Some(Seats::NONE));
            *seats = seats.zip(spec.capacity).map(|(sum, capacity)| sum + capacity);
        }
        let mut courses: BTreeMap<&str, Demand<'_>> = BTreeMap::new();
        for ((course, _), seats) in components {
            let demand = courses.entry(course).or_insert(Demand { course, ..Demand::default() });
            demand.capacity = demand.capacity.into_iter().chain(seats).min();
        }
        for person in self.people().map(|person| person.id) {
            let [seated, waiting, in_cart] = self.courses_of(person);
            for course in seated.iter().chain(&waiting).chain(&in_cart).collect::<BTreeSet<_>>() {
                let Some(demand) = courses.get_mut(course) else { continue };
                let (is_seated, is_waiting) = (seated.contains(course), waiting.contains(course));
                demand.enrolled += usize::from(is_seated);
                demand.switching += usize::from(is_seated && is_waiting);
                demand.waiting += usize::from(!is_seated && is_waiting);
                demand.in_carts += usize::from(!is_seated && !is_waiting);
            }
        }
        let mut courses: Vec<_> = courses.into_values().collect();
        courses.sort_by_key(|demand| std::cmp::Reverse(demand.unmet()));
        courses
    }

    /// The courses in which a person is seated, those for which they wait, and those in their cart.
    fn courses_of(&self, person: PersonId) -> [Vec<&str>; 3] {
        let course = |pool: &PoolId| self.pool(*pool).spec.course_name();
        let waiting = self.entries_of(person).filter(|entry| entry.status == Status::Waiting);
        let cart = self.student_of(person).into_iter().flat_map(|student| &student.account.cart);
        [
            self.entries_of(person).flat_map(|entry| &entry.granted).map(course).collect(),
            waiting.flat_map(|entry| entry.pools()).map(course).collect(),
            cart.map(|item| course(&item.pool)).collect(),
        ]
    }
}
