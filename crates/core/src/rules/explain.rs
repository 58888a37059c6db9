//! A breach as a refusal, with its facts.

use super::{Applicant, Breach, Requirement};
use crate::fault::Fault;
use crate::id::PoolId;
use crate::list::Requisite;
use crate::person::Student;
use crate::refusal::Refusal;

impl Applicant<'_> {
    pub fn explain(&self, breaches: impl IntoIterator<Item = Breach>) -> Vec<Refusal> {
        let mut refusals: Vec<Refusal> = breaches.into_iter().map(|breach| self.fault(breach).into()).collect();
        refusals.sort_by_key(|refusal| refusal.code);
        refusals
    }

    fn fault(&self, breach: Breach) -> Fault {
        let head = self.list.head();
        let label = |pool: PoolId| self.spec(pool).label();
        match breach {
            Breach::NotOpen(opening) => Fault::OpensLater { list: head.name.clone(), at: head.time_zone.at(opening) },
            Breach::NoOpening => Fault::NoOpening { list: head.name.clone() },
            Breach::Cancelled(pool) => Fault::PoolCancelled { pool: label(pool) },
            Breach::AddDeadline(pool, at) => Fault::AddDeadline { pool: label(pool), at: head.time_zone.at(at) },
            Breach::DropDeadline(pool, at) => Fault::DropDeadline { pool: label(pool), at: head.time_zone.at(at) },
            Breach::Hold => Fault::Hold { holds: self.student.into_iter().flat_map(Student::holds).cloned().collect() },
            Breach::Withdrawn => Fault::Withdrawn,
            Breach::Restricted(pool) => {
                Fault::Restricted { pool: label(pool), groups: self.spec(pool).restricted_to.clone() }
            }
            Breach::Permission(pool) => Fault::Permission { pool: label(pool) },
            Breach::Prerequisite(pool) => {
                Fault::Prerequisite { pool: label(pool), unmet: self.unmet(pool, Requisite::Prerequisites) }
            }
            Breach::Corequisite(pool) => {
                Fault::Corequisite { pool: label(pool), unmet: self.unmet(pool, Requisite::Corequisites) }
            }
            Breach::Bundle(pool, index) => {
                Fault::Bundle { pool: label(pool), component: self.spec(pool).bundle[index].clone() }
            }
            Breach::Link(pool, index) => {
                let sections = self.list.links(pool).swap_remove(index).into_iter().map(label).collect();
                Fault::Linked { pool: label(pool), sections }
            }
            Breach::Repeat(pool) => Fault::Repeat { pool: label(pool) },
            Breach::OtherOnOffer(pool) => Fault::OtherOnOffer { pool: label(pool) },
            Breach::Clash(pool, other, clash) => Fault::Clash { pool: label(pool), other: label(other), clash },
            Breach::CreditLimit { total, limit } => Fault::CreditLimit { total, limit },
            Breach::LineLimit(limit) => Fault::LineLimit { limit },
            Breach::Outranked(pool) => Fault::Outranked { pool: label(pool) },
        }
    }

    fn unmet(&self, pool: PoolId, requisite: Requisite) -> Requirement {
        let unmet = self.list.requirement(pool, requisite).map(|needs| needs.unmet(&self.credentials(pool)));
        unmet.unwrap_or(Requirement::All(Vec::new()))
    }
}
