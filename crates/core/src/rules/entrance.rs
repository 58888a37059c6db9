//! What a section asks of whoever enters it, whatever else they take.

use super::{Applicant, Breach, Credentials, Rule, is_same_course};
use crate::grade::Grade;
use crate::id::PoolId;
use crate::list::Requisite;
use crate::person::Student;

impl Applicant<'_> {
    pub(super) fn entrance(&self, pool: PoolId) -> impl Iterator<Item = Breach> {
        let spec = self.spec(pool);
        let is_member = |group: &String| self.student.is_some_and(|student| student.is_in(group));
        let is_outsider = !spec.restricted_to.is_empty() && !spec.restricted_to.iter().any(is_member);
        let prerequisites = self.list.requirement(pool, Requisite::Prerequisites);
        let is_unready = prerequisites.is_some_and(|needs| !needs.is_met(&self.credentials(pool)));
        let is_repeat = self.list.settings().refuse_repeats && !spec.repeatable && self.has_done(spec.course_name());
        [
            self.list.is_cancelled(pool).then_some(Breach::Cancelled(pool)),
            self.unless_waived(is_outsider, Rule::Restricted, &[pool], Breach::Restricted(pool)),
            self.unless_waived(spec.permission_required, Rule::Permission, &[pool], Breach::Permission(pool)),
            self.unless_waived(is_unready, Rule::Prerequisite, &[pool], Breach::Prerequisite(pool)),
            self.unless_waived(is_repeat, Rule::Repeat, &[pool], Breach::Repeat(pool)),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn credentials(&self, pool: PoolId) -> Credentials<impl Fn(&str, Option<Grade>) -> bool> {
        Credentials {
            has_course: |course: &str, least| self.has_taken(course, least),
            has_permission: self.student.is_some_and(|student| student.account.waives(Rule::Permission, &[pool])),
        }
    }

    /// A course in progress counts until its grade arrives.
    pub(super) fn has_taken(&self, course: &str, least: Option<Grade>) -> bool {
        self.student.is_some_and(|Student { record, .. }| {
            let is_under_way = |name: &str| record.in_progress.iter().any(|taken| is_same_course(taken, name));
            self.list.any_name_of(course, |name| record.has_passed(name, least) || is_under_way(name))
        })
    }

    /// Whether they have passed it too well to take it again.
    fn has_done(&self, course: &str) -> bool {
        let least = self.list.settings().repeat_below;
        self.student.is_some_and(|it| self.list.any_name_of(course, |name| it.record.has_passed(name, least)))
    }
}
