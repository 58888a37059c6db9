//! Turning a file's rows into the entries that a list does not have yet.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use seatline_core::{ContactKey, Credits, Entry, List, PersonId, PoolId, Signup, Status, Who, limit};

use super::{Enrollment, Enrollments};
use crate::findings::{Problem, quote};
use crate::roster::was_erased;

#[derive(Clone, Debug, Default)]
pub struct Matched {
    /// Seats first, student by student, and then places in line, in order.
    pub wanted: Vec<Wanted>,
    /// How many rows say what the list, or an earlier row, says already.
    pub unchanged: usize,
    /// The rows whose student or section the list does not have.
    pub strangers: Vec<Problem>,
}

/// One entry, from one row or from the rows of sections that are taken together.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub rows: Vec<usize>,
    person: PersonId,
    pools: Vec<PoolId>,
    credits: Credits,
    /// Its turn among those who wait. Seats have none.
    turn: Option<usize>,
    gives_up: Option<PoolId>,
}

impl Enrollments {
    /// Leaves out, and counts, the rows of a student or of an entry with one of these keys.
    pub fn leave_out_erased(&mut self, list: &List, erased: &HashSet<ContactKey>) -> usize {
        let is_erased = |row: &mut Enrollment| {
            let Some(student) = list.student(&row.person) else { return was_erased(&row.person, list, erased) };
            row.section.locate(list).is_ok_and(|pools| {
                pools.iter().any(|pool| {
                    erased.contains(&ContactKey::of_enrollment(list.head().salt, &row.person, *pool))
                        && !list.entries_of(student.id).any(|entry| entry.pools().contains(pool))
                })
            })
        };
        let rows = [&mut self.seated, &mut self.waiting].into_iter().filter(|_| !erased.is_empty());
        rows.map(|rows| rows.extract_if(.., is_erased).count()).sum()
    }

    /// Leaves out, and counts, the rows of students who have been withdrawn.
    pub fn leave_out_withdrawn(&mut self, list: &List) -> usize {
        let is_withdrawn =
            |row: &mut Enrollment| list.student(&row.person).is_some() && list.current_student(&row.person).is_none();
        [&mut self.seated, &mut self.waiting].into_iter().map(|rows| rows.extract_if(.., is_withdrawn).count()).sum()
    }

    /// The rows of students who are `left_alone` count for nothing.
    pub fn matched(&self, list: &List, left_alone: &HashSet<PersonId>) -> Matched {
        let mut matched = Matched::default();
        let mut schedules: BTreeMap<PersonId, Vec<Wanted>> = BTreeMap::new();
        let waiting = self.waiting.iter().enumerate().map(|(turn, row)| (row, Some(turn)));
        for (enrollment, turn) in self.seated.iter().map(|row| (row, None)).chain(waiting) {
            match Wanted::of(enrollment, turn, list) {
                Ok(wanted) if left_alone.contains(&wanted.person) => {}
                Ok(wanted) => {
                    let schedule = schedules.entry(wanted.person).or_default();
                    let new = wanted.less_known(list, schedule);
                    matched.unchanged += usize::from(new.is_none());
                    schedule.extend(new);
                }
                Err(message) => matched.strangers.push(Problem { row: enrollment.row, column: None, message }),
            }
        }
        let mut schedules: Vec<_> = schedules.into_values().collect();
        // Where seats run short, the rows that come first in the file get them.
        schedules.sort_by_key(|schedule| schedule.first().map(|wanted| wanted.rows[0]));
        for schedule in schedules {
            let mut kinds: BTreeMap<_, Vec<Wanted>> = BTreeMap::new();
            for wanted in schedule {
                kinds.entry((wanted.turn.is_some(), wanted.gives_up)).or_default().push(wanted);
            }
            for ((_, gives_up), rows) in kinds {
                match gives_up {
                    Some(_) => matched.wanted.extend(rows.into_iter().reduce(Wanted::with)),
                    None => matched.wanted.extend(bundled(rows, list).into_iter().map(|it| it.with_partner(list))),
                }
            }
        }
        matched.wanted.sort_by_key(|wanted| wanted.turn);
        matched.strangers.sort_by_key(|problem| problem.row);
        matched
    }
}

impl Wanted {
    fn of(enrollment: &Enrollment, turn: Option<usize>, list: &List) -> Result<Self, String> {
        let person = list.student(&enrollment.person).map(|person| person.id);
        let person = person.ok_or_else(|| format!("{} is not on the roster.", quote(&enrollment.person)));
        let (person, pools) = match (person, enrollment.section.locate(list)) {
            (Ok(person), Ok(pools)) => (person, pools),
            (person, pools) => return Err(Vec::from_iter(person.err().into_iter().chain(pools.err())).join(" ")),
        };
        // The catalog has the last word on fixed credits, and systems write zero for those who only wait.
        let (least, most) = list.credit_range(&pools).into_inner();
        let chosen = enrollment.credits.filter(|credits| least < most && *credits != Credits::default());
        let traded = enrollment.gives_up.as_ref().filter(|_| turn.is_some()).map(|section| section.locate(list));
        let gives_up = traded.transpose()?.and_then(|pools| pools.first().copied());
        Ok(Self { rows: vec![enrollment.row], person, pools, credits: chosen.unwrap_or(least), turn, gives_up })
    }

    /// Without the sections that the student already has, on the list or from `earlier` rows.
    fn less_known(mut self, list: &List, earlier: &[Self]) -> Option<Self> {
        // A swap of labs asks again for the lecture that it keeps.
        let counts = |is_seated: bool| match self.gives_up {
            Some(_) => !is_seated,
            None => is_seated || self.turn.is_some(),
        };
        let standing = || list.entries_of(self.person).filter(|entry| counts(entry.status.holds_seats()));
        let is_known = |pool: &PoolId| {
            standing().any(|entry| entry.pools().contains(pool))
                || earlier.iter().any(|other| counts(other.turn.is_none()) && other.pools.contains(pool))
        };
        let new: Vec<_> = self.pools.iter().copied().filter(|pool| !is_known(pool)).collect();
        if new.len() < self.pools.len() {
            self.credits = *list.credit_range(&new).start();
        }
        (!new.is_empty()).then_some(Self { pools: new, ..self })
    }

    /// A bundle waits from the later of its turns, so that it passes nobody in any of its lines.
    fn with(mut self, other: Self) -> Self {
        self.rows.extend(other.rows);
        self.pools.extend(other.pools);
        Self { credits: [self.credits, other.credits].into_iter().sum(), turn: self.turn.max(other.turn), ..self }
    }

    /// A lab that is required by a lecture which the student holds, or requires it, must be in the lecture's entry.
    /// Apart, either could be dropped alone.
    fn with_partner(mut self, list: &List) -> Self {
        let requires = |one: &PoolId, other: &PoolId| {
            let [one, other] = [one, other].map(|pool| &list.pool(*pool).spec);
            one.course == other.course && other.component.as_ref().is_some_and(|it| one.bundle.contains(it))
        };
        let is_partner = |entry: &&Arc<Entry>| {
            let is_bound = |theirs| self.pools.iter().any(|ours| requires(ours, theirs) || requires(theirs, ours));
            entry.status == Status::Joined && entry.granted.iter().any(is_bound)
        };
        if let Some(partner) = list.entries_of(self.person).find(is_partner).filter(|_| self.turn.is_none()) {
            self.pools.splice(..0, partner.granted.iter().copied());
            self.credits = [self.credits, list.credits_of(partner)].into_iter().sum();
            self.gives_up = partner.granted.first().copied();
        }
        self
    }

    pub fn signup(&self, list: &List) -> Signup {
        Signup {
            pools: self.pools.iter().map(|pool| list.pool(*pool).spec.code.clone()).collect(),
            credits: Some(self.credits),
            wait: Some(self.turn.is_some()),
            gives_up: self.gives_up.map(|pool| list.pool(pool).spec.code.clone()),
            imported: true,
            ..Signup::new(Who::Person(self.person))
        }
    }
}

/// Joins one student's rows as the rules would, and never parts the sections of one row.
fn bundled(mut rows: Vec<Wanted>, list: &List) -> Vec<Wanted> {
    let pools: Vec<_> = rows.iter().flat_map(|row| &row.pools).copied().collect();
    let take = |bundle: Vec<PoolId>| {
        rows.extract_if(.., |row| row.pools.iter().any(|pool| bundle.contains(pool))).reduce(Wanted::with)
    };
    // Bundling compares every pair, and a file may give one student the whole catalog.
    pools.chunks(limit::ITEMS).flat_map(|pools| list.bundles(pools)).filter_map(take).collect()
}
