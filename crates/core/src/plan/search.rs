//! Finding the cheapest combinations of choices that do not clash, or else courses that cannot be combined.

use super::choices::{Choice, Course};
use super::judge::{Judge, STEPS};
use super::week::Week;
use super::{MOST_PLANS, Obstacle, Plan};
use crate::account::CartItem;
use crate::course::Credits;
use crate::id::PoolId;
use crate::refusal::{Refusal, RefusalCode};

const STEPS_TO_COMPARE: usize = 6;
const STEPS_TO_BRANCH: usize = 8;
const BACKUPS_TRIED: usize = 30;
const PAIRS_TRIED: usize = 10_000;

/// An index among the choices of all the courses.
type Pick = usize;

/// What has been picked so far adds up to this, with what the student holds.
#[derive(Clone, Copy)]
struct Load {
    week: Week,
    penalty: u32,
    credits: u32,
}

impl Load {
    fn with(&self, choice: &Choice) -> Self {
        Self {
            week: self.week.with(&choice.week),
            penalty: self.penalty + choice.penalty,
            credits: self.credits + choice.credits.hundredths(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    BestPlans,
    /// Any one combination whose times fit, whatever the rules make of the whole.
    AnyTimetable,
}

pub(super) struct Search<'a, 'list> {
    judge: &'a Judge<'list>,
    courses: &'a [Course<'a>],
    /// Each with the index of its course.
    choices: Vec<(usize, &'a Choice)>,
    /// For each pair of choices, once they have been compared.
    do_fit: Vec<Vec<Option<bool>>>,
    held: Load,
    credit_limit: Option<u32>,
    goal: Goal,
    /// By cost.
    found: Vec<(u32, Vec<Pick>)>,
}

impl<'a, 'list> Search<'a, 'list> {
    pub fn new(judge: &'a Judge<'list>, courses: &'a [Course<'a>]) -> Self {
        let choices = courses.iter().enumerate().flat_map(|(index, it)| it.choices.iter().map(move |own| (index, own)));
        let choices = Vec::from_iter(choices);
        let week = Week::of(judge.held.iter().map(|pool| judge.spec(*pool)));
        Self {
            judge,
            courses,
            do_fit: vec![Vec::new(); choices.len()],
            choices,
            held: Load { week, penalty: 0, credits: judge.credits_held().hundredths() },
            credit_limit: judge.credit_limit().map(|limit| limit.hundredths()),
            goal: Goal::BestPlans,
            found: Vec::new(),
        }
    }

    pub fn best_plans(&mut self) -> Vec<Plan> {
        let found = self.run(Goal::BestPlans, &Vec::from_iter(0..self.courses.len()));
        found.into_iter().map(|picks| self.plan(&picks)).collect()
    }

    /// Unless two courses collide by themselves, it leaves out each in turn, for good if the others still do.
    pub fn obstacle(&mut self, has_tried_all: bool) -> Obstacle {
        self.judge.allow_steps(STEPS / 2);
        let mut colliding = Vec::from_iter(0..self.courses.len());
        if let Some(picks) = self.run(Goal::AnyTimetable, &colliding).pop() {
            let refusals = self.judge.refusals(&self.pools(&picks));
            return if refusals.is_empty() { Obstacle::TooManyWays } else { Obstacle::Rules(refusals) };
        }
        if !has_tried_all || !self.judge.has_steps_left() {
            return Obstacle::TooManyWays;
        }
        for (one, other) in (0..self.courses.len()).flat_map(|other| (0..other).map(move |one| (one, other))) {
            if self.run(Goal::AnyTimetable, &[one, other]).is_empty() && self.judge.has_steps_left() {
                return Obstacle::Collision { courses: self.names(&[one, other]), example: self.clash_of(one, other) };
            }
        }
        for course in 0..self.courses.len() {
            let others = Vec::from_iter(colliding.iter().copied().filter(|other| *other != course));
            if self.run(Goal::AnyTimetable, &others).is_empty() && self.judge.has_steps_left() {
                colliding = others;
            }
        }
        Obstacle::Collision { courses: self.names(&colliding), example: Vec::new() }
    }

    fn names(&self, courses: &[usize]) -> Vec<String> {
        courses.iter().map(|course| self.courses[*course].name.to_owned()).collect()
    }

    /// Of sections that meet on different days, if there are such, since their clash is one that no week shows.
    fn clash_of(&self, one: usize, other: usize) -> Vec<Refusal> {
        let shared_days = |pair: &[Pick; 2]| {
            let [ours, theirs] = pair.map(|pick| self.choice(pick).week);
            ours.days() + theirs.days() - ours.with(&theirs).days()
        };
        let pairs = self.picks_of(one).flat_map(|ours| self.picks_of(other).map(move |theirs| [ours, theirs]));
        let pair = pairs.take(PAIRS_TRIED).min_by_key(shared_days);
        let mut refusals = pair.map(|pair| self.judge.refusals(&self.pools(&pair))).unwrap_or_default();
        refusals.retain(|refusal| refusal.code == RefusalCode::TimeConflict);
        refusals
    }

    fn run(&mut self, goal: Goal, courses: &[usize]) -> Vec<Vec<Pick>> {
        let open =
            courses.iter().map(|course| self.picks_of(*course).filter(|pick| !self.choice(*pick).is_twin).collect());
        let open = open.collect();
        self.goal = goal;
        self.descend(&mut Vec::new(), self.held, open);
        self.found.drain(..).map(|(_, picks)| picks).collect()
    }

    /// What a combination must cost less than, to be of interest.
    fn bar(&self) -> u32 {
        match self.goal {
            Goal::BestPlans => self.found.get(MOST_PLANS - 1).map_or(u32::MAX, |(cost, _)| *cost),
            Goal::AnyTimetable => self.found.first().map_or(u32::MAX, |_| 0),
        }
    }

    /// `open` has, for each course that is left, its choices that fit with all that is picked.
    fn descend(&mut self, picked: &mut Vec<Pick>, load: Load, mut open: Vec<Vec<Pick>>) {
        let wishes = self.judge.wishes;
        if !self.judge.take_steps(STEPS_TO_BRANCH + open.iter().map(Vec::len).sum::<usize>())
            || !self.has_hope(load, &open)
        {
            return;
        }
        let Some(narrowest) = (0..open.len()).min_by_key(|index| open[*index].len()) else {
            return self.keep(picked, load.penalty + load.week.cost(wishes));
        };
        let cost = |pick: Pick| {
            let load = load.with(self.choice(pick));
            (load.penalty + load.week.cost(wishes), pick)
        };
        let mut candidates = Vec::from_iter(open.swap_remove(narrowest).into_iter().map(cost));
        candidates.sort_unstable();
        for (cost, pick) in candidates {
            if cost >= self.bar() || !self.judge.has_steps_left() {
                return;
            }
            let rest = open.iter().map(|picks| picks.iter().copied().filter(|other| self.fit(pick, *other)).collect());
            let rest = rest.collect();
            picked.push(pick);
            self.descend(picked, load.with(self.choice(pick)), rest);
            picked.pop();
        }
    }

    /// Each course that is left adds at least its least penalty and credits, and the week will cost at least what the
    /// hardest of them makes it.
    fn has_hope(&self, load: Load, open: &[Vec<Pick>]) -> bool {
        let wishes = self.judge.wishes;
        let (mut penalty, mut credits, mut week) = (load.penalty, load.credits, load.week.cost(wishes));
        for picks in open {
            let choices = || picks.iter().map(|pick| self.choice(*pick));
            let Some(cheapest) = choices().map(|it| load.week.with(&it.week).cost(wishes)).min() else { return false };
            week = week.max(cheapest);
            penalty += choices().map(|choice| choice.penalty).min().unwrap_or(0);
            credits += choices().map(|choice| choice.credits.hundredths()).min().unwrap_or(0);
        }
        // Someone who is over the limit already may still add what has no credits.
        let is_over = self.credit_limit.is_some_and(|limit| credits > limit.max(self.held.credits));
        penalty + week < self.bar() && !(is_over && self.goal == Goal::BestPlans)
    }

    fn keep(&mut self, picked: &[Pick], cost: u32) {
        let mut picks = picked.to_vec();
        picks.sort_unstable();
        if self.goal == Goal::AnyTimetable || self.judge.refusals(&self.pools(&picks)).is_empty() {
            self.found.insert(self.found.partition_point(|(other, _)| *other <= cost), (cost, picks));
            self.found.truncate(MOST_PLANS);
        }
    }

    fn fit(&mut self, one: Pick, other: Pick) -> bool {
        let (judge, ours, theirs) = (self.judge, self.choice(one), self.choice(other));
        let known = &mut self.do_fit[one];
        known.resize(self.choices.len(), None);
        *known[other].get_or_insert_with(|| {
            judge.take_steps(STEPS_TO_COMPARE * ours.pools.len() * theirs.pools.len());
            let fit = |ours, theirs| judge.rules.clash(ours, theirs).is_none() && !judge.list.are_beside(ours, theirs);
            ours.pools.iter().all(|ours| theirs.pools.iter().all(|theirs| fit(*ours, *theirs)))
        })
    }

    fn choice(&self, pick: Pick) -> &'a Choice {
        self.choices[pick].1
    }

    fn picks_of(&self, course: usize) -> std::ops::Range<Pick> {
        let first = self.choices.partition_point(|(other, _)| *other < course);
        first..first + self.courses[course].choices.len()
    }

    fn pools(&self, picks: &[Pick]) -> Vec<PoolId> {
        picks.iter().flat_map(|pick| self.choice(*pick).pools.iter().copied()).collect()
    }

    fn plan(&mut self, picks: &[Pick]) -> Plan {
        let (judge, mut taken, mut items) = (self.judge, picks.to_vec(), Vec::new());
        for &pick in picks {
            let backup = self.backup(pick, &taken);
            taken.extend(backup);
            items.extend(self.choice(pick).pools.iter().enumerate().map(|(index, &pool)| CartItem {
                pool,
                wait: !judge.wishes.open_only,
                backup: backup.map(|backup| self.choice(backup).pools[index]).filter(|backup| *backup != pool),
                credits: None,
            }));
        }
        let choices = || picks.iter().map(|pick| self.choice(*pick));
        let load = choices().fold(self.held, |load, choice| load.with(choice));
        let full = choices().filter(|choice| choice.is_full).flat_map(|choice| choice.pools.iter().copied());
        let doubtful = choices().filter(|choice| choice.needs_asking).flat_map(|choice| choice.pools.iter().copied());
        Plan {
            items,
            full: full.collect(),
            to_ask: doubtful.filter(|pool| !judge.against(*pool).is_empty()).collect(),
            credits: Credits::from_hundredths(load.credits),
            days: load.week.days(),
        }
    }

    /// The best other choice of the course that has seats, asks no more of the rules, and fits with all that is `taken`.
    fn backup(&mut self, pick: Pick, taken: &[Pick]) -> Option<Pick> {
        let (judge, (course, first)) = (self.judge, self.choices[pick]);
        let is_alike = |(ours, theirs): (&PoolId, &PoolId)| {
            let (ours, theirs) = (judge.spec(*ours), judge.spec(*theirs));
            ours.component == theirs.component && ours.corequisites == theirs.corequisites
        };
        let could_do = |other: &Choice| {
            !(other.is_full || other.needs_asking || judge.has_links_across_courses)
                && other.credits <= first.credits
                && other.pools.len() == first.pools.len()
                && first.pools.iter().zip(&other.pools).all(is_alike)
        };
        let others = self.picks_of(course).filter(|other| *other != pick && could_do(self.choice(*other)));
        let others = Vec::from_iter(others.take(BACKUPS_TRIED));
        others.into_iter().find(|other| taken.iter().all(|taken| *taken == pick || self.fit(*taken, *other)))
    }
}
