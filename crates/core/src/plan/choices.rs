//! The ways in which one course can be taken: a section of its main component, and of each other that goes with that.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Obstacle;
use super::judge::{Judge, are_of_one_course};
use super::week::Week;
use crate::course::Credits;
use crate::id::PoolId;
use crate::input::limit;
use crate::rules::Breach;

/// A course with more keeps its best.
const MOST_CHOICES: usize = 300;
const MOST_TRIED: usize = 1_500;

/// What these are worth, in the minutes of a [week's cost](Week::cost). No week makes up for the first two.
const FOR_WAITING: u32 = 10_000_000;
const FOR_ASKING: u32 = 200_000;
/// More carts are entered for it than it has seats.
const FOR_A_CONTEST: u32 = 240;
/// Without this, a section whose time has yet to be set would beat every other.
const FOR_NO_TIME: u32 = 400;

pub(super) struct Choice {
    pub pools: Vec<PoolId>,
    pub week: Week,
    pub credits: Credits,
    pub penalty: u32,
    pub is_full: bool,
    pub needs_asking: bool,
    /// A choice before it has the same times, so it is only of use as a backup.
    pub is_twin: bool,
}

pub(super) struct Course<'a> {
    pub name: &'a str,
    /// The best first.
    pub choices: Vec<Choice>,
    /// False if some were left out for their number.
    pub is_whole: bool,
}

struct Section {
    id: PoolId,
    breaches: Vec<Breach>,
}

impl Section {
    /// Whether it is for this student at all, whatever their timetable.
    fn is_for_them(&self, judge: &Judge<'_>) -> bool {
        self.breaches
            .iter()
            .all(|it| judge.is_assumed(it) || matches!(it, Breach::Clash(..) | Breach::CreditLimit { .. }))
    }

    fn is_allowed(&self, judge: &Judge<'_>) -> bool {
        self.breaches.iter().all(|breach| judge.is_assumed(breach))
    }
}

impl<'a> Course<'a> {
    pub fn of(judge: &Judge<'_>, name: &'a str) -> Result<Self, Obstacle> {
        let components = components(judge, name);
        let mut ways = Ways { judge, components: &components, found: Vec::new(), was_busy: false };
        if components.is_empty() {
            return Err(Obstacle::NotOffered(name.into()));
        }
        ways.extend(&mut Vec::new(), 0);
        let (is_whole, has_ways) = (ways.found.len() < MOST_TRIED, !ways.found.is_empty());
        let mut choices = Vec::from_iter(ways.found.iter().filter_map(|sections| Choice::new(judge, sections)));
        if choices.is_empty() {
            return Err(match refusal(judge, name, &components) {
                _ if !judge.has_steps_left() => Obstacle::TooManyWays,
                _ if has_ways => Obstacle::Full(name.into()),
                Some(refused) => refused,
                None if ways.was_busy => Obstacle::Busy(name.into()),
                None => Obstacle::Collision { courses: vec![name.into()], example: Vec::new() },
            });
        }
        choices.sort_by_cached_key(|choice| choice.penalty + choice.week.cost(judge.wishes));
        mark_twins(judge, &mut choices);
        choices.sort_by_key(|choice| choice.is_twin);
        let is_whole = is_whole && choices.get(MOST_CHOICES).is_none_or(|first_cut| first_cut.is_twin);
        choices.truncate(MOST_CHOICES);
        Ok(Self { name, choices, is_whole })
    }
}

/// The sections of each component, or only those that are pinned. The main one, which has the most credits, is first.
fn components(judge: &Judge<'_>, course: &str) -> Vec<Vec<Section>> {
    let mut components: Vec<Vec<PoolId>> = Vec::new();
    let is_a_section = |pool: &PoolId| judge.spec(*pool).course.is_some() || !judge.list.is_parent(*pool);
    let running = judge.list.sections_of(course).map(|pool| pool.id).filter(|pool| !judge.list.is_cancelled(*pool));
    for pool in running.filter(is_a_section).take(MOST_TRIED) {
        match components.iter_mut().find(|others| judge.spec(others[0]).component == judge.spec(pool).component) {
            Some(others) => others.push(pool),
            None => components.push(vec![pool]),
        }
    }
    components.sort_by_key(|pools| Reverse(pools.iter().map(|pool| *judge.list.credit_range(&[*pool]).start()).max()));
    components.truncate(limit::POOLS_PER_ENTRY);
    let vetted = |mut pools: Vec<PoolId>| {
        if pools.iter().any(|pool| is_pinned(judge, *pool)) {
            pools.retain(|pool| is_pinned(judge, *pool));
        }
        pools.into_iter().map(|id| Section { id, breaches: judge.against(id) }).collect()
    };
    components.into_iter().map(vetted).collect()
}

fn is_pinned(judge: &Judge<'_>, pool: PoolId) -> bool {
    judge.wishes.pinned.contains(&judge.spec(pool).code)
}

/// Why the rules allow no section of some component.
fn refusal(judge: &Judge<'_>, course: &str, components: &[Vec<Section>]) -> Option<Obstacle> {
    let shut = components.iter().find(|sections| !sections.iter().any(|section| section.is_allowed(judge)))?;
    let standing =
        |section: &Section| Vec::from_iter(section.breaches.iter().copied().filter(|it| !judge.is_assumed(it)));
    let nearest = shut.iter().min_by_key(|it| (judge.wishes.is_busy_during(judge.spec(it.id)), standing(it).len()))?;
    Some(Obstacle::Refused {
        course: course.into(),
        nearest: nearest.id,
        refusals: judge.rules.explain(standing(nearest)),
    })
}

struct Ways<'a, 'list> {
    judge: &'a Judge<'list>,
    components: &'a [Vec<Section>],
    found: Vec<Vec<&'a Section>>,
    was_busy: bool,
}

impl<'a> Ways<'a, '_> {
    fn extend(&mut self, chosen: &mut Vec<&'a Section>, component: usize) {
        let judge = self.judge;
        let Some(sections) = self.components.get(component) else {
            return self.found.extend(is_complete(judge, chosen).then(|| chosen.clone()));
        };
        // A component is left out where the rest is linked to none of it, or none of it is for this student.
        let mut is_needed = component == 0 || is_pinned(judge, sections[0].id);
        for section in sections.iter().filter(|section| section.is_for_them(judge)) {
            if self.found.len() >= MOST_TRIED || !judge.take_steps(5 + 15 * chosen.len()) {
                return;
            }
            if !chosen.iter().all(|other| judge.list.are_linkable(section.id, other.id)) {
                continue;
            }
            is_needed = true;
            let fits =
                section.is_allowed(judge) && chosen.iter().all(|it| judge.rules.clash(section.id, it.id).is_none());
            let is_busy = fits && judge.wishes.is_busy_during(judge.spec(section.id));
            self.was_busy |= is_busy;
            if fits && !is_busy {
                chosen.push(section);
                self.extend(chosen, component + 1);
                chosen.pop();
            }
        }
        if !is_needed {
            self.extend(chosen, component + 1);
        }
    }
}

/// Whether they have all that they need of their own course. What they need of others is for the whole plan.
fn is_complete(judge: &Judge<'_>, sections: &[&Section]) -> bool {
    let schedule = Vec::from_iter(sections.iter().map(|section| section.id).chain(judge.held.iter().copied()));
    sections.iter().flat_map(|section| judge.rules.lacks(section.id, &schedule)).all(|breach| match breach {
        Breach::Link(pool, index) => !are_of_one_course(judge.list, pool, judge.list.links(pool)[index][0]),
        Breach::Bundle(..) => false,
        _ => true,
    })
}

fn mark_twins(judge: &Judge<'_>, choices: &mut [Choice]) {
    if judge.has_links_across_courses {
        return;
    }
    let mut seen = BTreeSet::new();
    for choice in choices {
        let sections = || choice.pools.iter().map(|pool| judge.spec(*pool));
        let times = sections().flat_map(|it| &it.meetings).map(|it| (&it.days, it.start, it.end, it.from, it.until));
        let needs = BTreeSet::from_iter(sections().map(|section| &section.corequisites));
        let excepted = Vec::from_iter(choice.pools.iter().copied().filter(|pool| judge.has_override_in(*pool)));
        choice.is_twin = !seen.insert((BTreeSet::from_iter(times), choice.credits, needs, excepted));
    }
}

impl Choice {
    fn new(judge: &Judge<'_>, sections: &[&Section]) -> Option<Self> {
        judge.take_steps(60);
        let (list, pools) = (judge.list, Vec::from_iter(sections.iter().map(|section| section.id)));
        let request = judge.request(&pools);
        let is_full = !list.can_seat(&request, &pools, None);
        if is_full && !judge.can_wait_for(&request) || judge.is_shut_out(&request) {
            return None;
        }
        let is_contested =
            |pool: &PoolId| list.available(*pool).is_some_and(|left| list.carts_entered_with(*pool) > left.0 as usize);
        let week = Week::of(pools.iter().map(|pool| judge.spec(*pool)));
        let needs_asking = sections.iter().any(|section| !section.breaches.is_empty());
        let penalty = u32::from(is_full) * FOR_WAITING
            + u32::from(needs_asking) * FOR_ASKING
            + u32::from(pools.iter().any(is_contested)) * FOR_A_CONTEST
            + u32::from(week.days() == 0) * FOR_NO_TIME;
        Some(Self {
            credits: list.credits_in(&pools, None),
            pools,
            week,
            penalty,
            is_full,
            needs_asking,
            is_twin: false,
        })
    }
}
