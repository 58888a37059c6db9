//! A breach in words, which suit the student and staff alike.

use super::{Applicant, Breach, Clash};
use crate::id::PoolId;
use crate::list::Requisite;
use crate::refusal::{Refusal, RefusalCode as Code};

impl Applicant<'_> {
    pub fn explain(&self, breaches: impl IntoIterator<Item = Breach>) -> Vec<Refusal> {
        let mut refusals: Vec<_> = breaches.into_iter().map(|breach| self.refusal(breach)).collect();
        refusals.sort_by_key(|refusal| refusal.code);
        refusals
    }

    fn refusal(&self, breach: Breach) -> Refusal {
        let head = self.list.head();
        let label = |pool: PoolId| self.spec(pool).label();
        let when = |time| head.time_zone.describe(time);
        let (code, detail) = match breach {
            Breach::NotOpen(opening) => (Code::NotOpen, format!("{} opens on {}.", head.name, when(opening))),
            Breach::NoOpening => {
                (Code::NotOpen, format!("{} is not open yet. The registrar has not set a time to begin.", head.name))
            }
            Breach::Cancelled(pool) => (Code::Cancelled, format!("{} has been cancelled.", label(pool))),
            Breach::AddDeadline(pool, deadline) => {
                (Code::Deadline, format!("The deadline to add {} was {}.", label(pool), when(deadline)))
            }
            Breach::DropDeadline(pool, deadline) => {
                (Code::Deadline, format!("The deadline to drop {} was {}.", label(pool), when(deadline)))
            }
            Breach::Hold => {
                let holds = self.student.map(|student| student.record.holds.join(", ")).unwrap_or_default();
                (Code::Hold, format!("A hold must be cleared first: {holds}."))
            }
            Breach::Withdrawn => {
                (Code::Hold, "This student has been withdrawn, and must be put back on the roster first.".into())
            }
            Breach::Restricted(pool) => {
                let groups = self.spec(pool).restricted_to.join(" or ");
                (Code::Restricted, format!("{} is only for students in {groups}.", label(pool)))
            }
            Breach::Permission(pool) => {
                (Code::Permission, format!("{} needs permission, which the registrar can record.", label(pool)))
            }
            Breach::Prerequisite(pool) => (
                Code::Prerequisite,
                format!("{} needs {} first.", label(pool), self.unmet(pool, Requisite::Prerequisites)),
            ),
            Breach::Corequisite(pool) => {
                let needs = self.unmet(pool, Requisite::Corequisites);
                (Code::Corequisite, format!("{} must be taken together with {needs}.", label(pool)))
            }
            Breach::Bundle(pool, index) => {
                let component = &self.spec(pool).bundle[index];
                (Code::Bundle, format!("{} must be taken together with one of its {component} sections.", label(pool)))
            }
            Breach::Clash(pool, other, Clash { day, time, date }) => {
                let day = date.map_or_else(|| day.name().to_owned(), |date| date.strftime("%A %-d %B").to_string());
                (Code::TimeConflict, format!("{} clashes with {} on {day} at {time}.", label(pool), label(other)))
            }
            Breach::CreditLimit { total, limit } => {
                (Code::CreditLimit, format!("That would make {total} credits, and the limit is {limit}."))
            }
            Breach::LineLimit(limit) => {
                (Code::LineLimit, format!("The limit on lines is {limit} at a time. Leave one to join another."))
            }
            Breach::Outranked(pool) => {
                (Code::BetterChoice, format!("A place is held in {}, which is a higher choice.", label(pool)))
            }
        };
        Refusal::new(code, detail)
    }

    fn unmet(&self, pool: PoolId, requisite: Requisite) -> String {
        let unmet = self.list.requirement(pool, requisite).map(|needs| needs.unmet(&|course| self.has_taken(course)));
        unmet.map(|unmet| unmet.to_string()).unwrap_or_default()
    }
}
