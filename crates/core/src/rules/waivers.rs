//! Which override would get a student past each breach.

use super::{Applicant, Breach, Credentials, Rule};
use crate::id::PoolId;
use crate::list::Requisite;

impl Applicant<'_> {
    /// The rule to lift, and where. `asked_for` stands for the request where the breach is of no one pool.
    pub fn waiver(&self, breach: Breach, asked_for: PoolId) -> Option<(Rule, PoolId)> {
        let permission_or = |rule, requisite, pool| {
            let with_permission = Credentials { has_permission: true, ..self.credentials(pool) };
            let would_do = self.list.requirement(pool, requisite).is_some_and(|needs| needs.is_met(&with_permission));
            (if would_do { Rule::Permission } else { rule }, pool)
        };
        Some(match breach {
            Breach::NotOpen(_) | Breach::NoOpening => (Rule::NotOpen, asked_for),
            Breach::AddDeadline(pool, _) | Breach::DropDeadline(pool, _) => (Rule::Deadline, pool),
            Breach::Hold => (Rule::Hold, asked_for),
            Breach::Restricted(pool) => (Rule::Restricted, pool),
            Breach::Permission(pool) => (Rule::Permission, pool),
            Breach::Prerequisite(pool) => permission_or(Rule::Prerequisite, Requisite::Prerequisites, pool),
            Breach::Corequisite(pool) => permission_or(Rule::Corequisite, Requisite::Corequisites, pool),
            Breach::Bundle(pool, _) | Breach::Link(pool, _) => (Rule::Bundle, pool),
            Breach::Repeat(pool) => (Rule::Repeat, pool),
            Breach::Clash(pool, ..) => (Rule::TimeConflict, pool),
            Breach::CreditLimit { .. } => (Rule::CreditLimit, asked_for),
            Breach::LineLimit(_) => (Rule::LineLimit, asked_for),
            Breach::Cancelled(_) | Breach::Withdrawn | Breach::Outranked(_) | Breach::OtherOnOffer(_) => return None,
        })
    }
}
