//! Adding one student, and what a change to the roster does to everyone else's opening.

use super::Batch;
use crate::command::Outcome;
use crate::event::Actor;
use crate::flaw::Flaw;
use crate::input::Invalid;
use crate::person::Student;
use crate::refusal::Rejection;
use crate::time::Time;

impl Batch {
    pub(super) fn add_student(&mut self, actor: Actor, student: Student) -> Result<Outcome, Rejection> {
        if self.list.student(&student.id).is_some() {
            return Err(Invalid::new("id", Flaw::OnTheRoster).into());
        }
        self.put_student(actor, student)
    }

    /// One student's own time can move the [last window](crate::List::last_window), which others in line wait for.
    pub(super) fn follow_last_window(&mut self, before: Option<Time>) {
        let [before, after] = [before, self.list.last_window()].map(|time| time.filter(|time| *time > self.now));
        if before != after && self.list.total_waiting() > 0 {
            self.needs_review |= before.is_some() != after.is_some();
            self.review_by(after);
        }
    }
}
