//! What a term lacks that would spoil its opening.

use std::collections::BTreeSet;

use super::{List, Requisite};
use crate::id::PoolId;
use crate::pool::Pool;
use crate::rules::{Credentials, Requirement};

#[derive(Clone, Debug, Default)]
pub struct Unready {
    /// How many distinct texts are not enforced.
    pub unsettled_texts: usize,
    /// They clash with nothing.
    pub without_meetings: Vec<PoolId>,
    /// Each is linked to a code that the catalog lacks, or needs a component of which its course has no section.
    pub without_companions: Vec<PoolId>,
    /// Their prerequisites lead to courses that each have to be taken before the other.
    pub without_way_in: Vec<PoolId>,
    /// They need permission that their instructor is to give, and have no instructor's address.
    pub without_instructors: Vec<PoolId>,
    /// How many students have no time at which to begin, in a term that gives others one or keeps them out.
    pub students_without_window: usize,
    /// Some requirement has a least grade, and no student's record has any grade.
    pub lacks_grades: bool,
}

impl List {
    /// It walks the whole list.
    pub fn unready(&self) -> Unready {
        let (settings, students) = (self.settings(), || self.roster().filter_map(|person| self.student_of(person)));
        let sections = |is_meant: &dyn Fn(&Pool) -> bool| {
            let running = self.innermost_pools().filter(|pool| !self.is_cancelled(pool.id));
            running.filter(|pool| is_meant(pool)).map(|pool| pool.id).collect()
        };
        let lacks_companions = |Pool { spec, .. }: &Pool| {
            let is_offered = |component: &String| {
                let mut sections = self.sections_of(spec.course_name());
                sections.any(|other| !self.is_cancelled(other.id) && other.spec.is_component_of(spec, component))
            };
            spec.linked_to.iter().any(|code| self.pool_by_code(code).is_none()) || !spec.bundle.iter().all(is_offered)
        };
        let has_windows = settings.needs_opening || self.last_window().is_some();
        let has_no_window = students().filter(|it| !it.account.withdrawn && settings.opening_for(it).is_none());
        let asks_for_grades = |pool: &Pool| {
            Requisite::ALL
                .iter()
                .any(|requisite| self.requirement(pool.id, *requisite).is_some_and(Requirement::has_grades))
        };
        Unready {
            unsettled_texts: self.unsettled_texts().len(),
            without_meetings: sections(&|pool| pool.spec.meetings.is_empty()),
            without_companions: sections(&lacks_companions),
            without_way_in: self.without_way_in(),
            without_instructors: sections(&|Pool { spec, .. }| {
                settings.lets_instructors_give_codes() && spec.permission_required && spec.instructor_emails.is_empty()
            }),
            students_without_window: if has_windows { has_no_window.count() } else { 0 },
            lacks_grades: self.pools().any(asks_for_grades)
                && students().all(|student| student.record.grades.is_empty()),
        }
    }

    /// What is left once a student has taken all that they could, term after term, with permission where that will do.
    fn without_way_in(&self) -> Vec<PoolId> {
        let needs = |pool: PoolId| self.requirement(pool, Requisite::Prerequisites);
        let mut left = BTreeSet::from_iter(self.pools().map(|pool| pool.id).filter(|pool| needs(*pool).is_some()));
        loop {
            let has_course = |course: &str, _| {
                let mut sections = self.sections_of(course).peekable();
                sections.peek().is_none() || sections.any(|section| !left.contains(&section.id))
            };
            let own = Credentials { has_course, has_permission: true };
            let still: BTreeSet<_> =
                left.iter().copied().filter(|pool| needs(*pool).is_some_and(|it| !it.is_met(&own))).collect();
            if still.len() == left.len() {
                return still.into_iter().filter(|pool| !self.is_cancelled(*pool)).collect();
            }
            left = still;
        }
    }
}
