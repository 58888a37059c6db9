//! The planner: from the courses that a student wants to the best schedules that the rules would accept.
//!
//! Each course has its choices, a branch-and-bound search combines them by what their
//! week would cost, and every schedule that it keeps has been put to the rules that enroll. Work is counted in steps, so
//! the worst case is bounded and the same on any machine.

mod choices;
mod judge;
mod search;
mod week;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::choices::Course;
use self::judge::Judge;
use self::search::Search;
use crate::account::CartItem;
use crate::course::{Credits, Day, Meeting, TimeOfDay};
use crate::id::{PersonId, PoolId};
use crate::input::{Invalid, check_codes, check_count, limit};
use crate::list::List;
use crate::pool::PoolSpec;
use crate::refusal::Refusal;
use crate::rules::is_same_course;
use crate::time::Time;

pub const MOST_PLANS: usize = 20;
pub const MOST_COURSES: usize = 10;
pub const MOST_BUSY_TIMES: usize = 20;

/// What a student wants of a schedule. What they hold is always kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Wishes {
    /// Up to ten names, such as `CS 101`.
    pub courses: Vec<String>,
    /// When no class may meet.
    #[serde(default)]
    pub busy: Vec<Busy>,
    /// The codes of sections that every plan must have.
    #[serde(default)]
    pub pinned: Vec<String>,
    #[serde(default)]
    pub late_starts: bool,
    #[serde(default)]
    pub few_days: bool,
    /// Leaves out full sections, which otherwise come last.
    #[serde(default)]
    pub open_only: bool,
    /// Includes sections for which the student has yet to ask, such as for permission.
    #[serde(default)]
    pub assume_approval: bool,
}

/// A time of the week that is taken, as by a job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Busy {
    pub days: Vec<Day>,
    pub start: TimeOfDay,
    pub end: TimeOfDay,
}

impl Busy {
    pub fn as_meeting(&self) -> Meeting {
        Meeting { days: self.days.clone(), start: self.start, end: self.end, from: None, until: None, location: None }
    }
}

impl Wishes {
    pub fn check(&self) -> Result<(), Invalid> {
        check_codes("courses", &self.courses, MOST_COURSES)?;
        check_codes("pinned", &self.pinned, limit::CART)?;
        check_count("busy", self.busy.len(), MOST_BUSY_TIMES)?;
        let check = |(index, busy): (usize, &Busy)| {
            busy.as_meeting().check().map_err(|it| it.within(&format!("busy[{index}]")))
        };
        self.busy.iter().enumerate().try_for_each(check)
    }

    /// Whether one of its weekly meetings falls in a busy time. A single exam can be arranged around.
    pub fn is_busy_during(&self, section: &PoolSpec) -> bool {
        section.meetings.iter().filter(|meeting| meeting.only_date().is_none()).any(|meeting| {
            let overlaps = |busy: &&Busy| busy.start < meeting.end && meeting.start < busy.end;
            self.busy.iter().filter(overlaps).any(|busy| busy.days.iter().any(|day| meeting.is_on(*day)))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// In the order of the courses. A backup fits with every other first choice and backup.
    pub items: Vec<CartItem>,
    /// The sections for which the student would have to wait.
    pub full: Vec<PoolId>,
    /// Those for which they have yet to ask.
    pub to_ask: Vec<PoolId>,
    /// These count what they hold too.
    pub credits: Credits,
    pub days: usize,
}

impl Plan {
    pub fn pools(&self) -> impl Iterator<Item = PoolId> {
        self.items.iter().map(|item| item.pool)
    }
}

/// Why there is no plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It has no section that runs.
    NotOffered(String),
    /// Every way of taking it falls in a busy time.
    Busy(String),
    /// It is full, and they will not wait, or cannot.
    Full(String),
    /// The rules refuse every section. These are the reasons for the one that comes nearest.
    Refused { course: String, nearest: PoolId, refusals: Vec<Refusal> },
    /// No sections of these courses fit together, though those of any fewer do. It may be one course's own components.
    Collision { courses: Vec<String>, example: Vec<Refusal> },
    /// The times fit, and the rules refuse the whole, as for its credits.
    Rules(Vec<Refusal>),
    /// The search ended before it had found one.
    TooManyWays,
}

impl Obstacle {
    pub fn refusals(&self) -> &[Refusal] {
        match self {
            Self::Refused { refusals, .. } | Self::Rules(refusals) | Self::Collision { example: refusals, .. } => {
                refusals
            }
            _ => &[],
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plans {
    /// No two have the same times.
    pub best: Vec<Plan>,
    /// Of the courses that were asked for, those in which the student has a seat.
    pub held: Vec<String>,
    pub obstacles: Vec<Obstacle>,
    /// False if the search ran out of steps, so that better plans may exist.
    pub is_exhaustive: bool,
}

impl List {
    /// A student's window and holds are left out of it, since they stand against every plan alike.
    pub fn plan(&self, student: PersonId, wishes: &Wishes, now: Time) -> Plans {
        let judge = Judge::new(self, student, wishes, now);
        let (mut plans, mut courses) = (Plans::default(), Vec::new());
        for (index, name) in wishes.courses.iter().enumerate() {
            if wishes.courses[..index].iter().any(|earlier| is_same_course(earlier, name)) {
                continue;
            }
            if judge.holds(name) {
                plans.held.push(name.clone());
                continue;
            }
            match Course::of(&judge, name) {
                Ok(course) => courses.push(course),
                Err(obstacle) => plans.obstacles.push(obstacle),
            }
        }
        if plans.obstacles.is_empty() && !courses.is_empty() {
            let mut search = Search::new(&judge, &courses);
            plans.best = search.best_plans();
            plans.is_exhaustive = judge.has_steps_left() && courses.iter().all(|course| course.is_whole);
            if plans.best.is_empty() {
                plans.obstacles.push(search.obstacle(plans.is_exhaustive));
            }
        } else {
            plans.is_exhaustive = judge.has_steps_left();
        }
        plans
    }
}
