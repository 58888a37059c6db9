//! What an adviser, or staff in their place, decides about a student.

use super::{Batch, Cause};
use crate::advice::{Advice, Decision};
use crate::command::{Effect, Outcome};
use crate::course::Credits;
use crate::event::{Actor, EventKind};
use crate::id::PersonId;
use crate::input::{check_count, check_range, limit};
use crate::refusal::Rejection;

impl Batch {
    pub(super) fn decide_about(
        &mut self,
        actor: Actor,
        person: PersonId,
        decision: Decision,
    ) -> Result<Outcome, Rejection> {
        let is_adviser = matches!(actor, Actor::Faculty(own) if self.list.advises(own, person));
        let student = self.list.student_of(person).ok_or(Rejection::NotFound("student"))?;
        let mut account = student.account.clone();
        let advice = &mut account.advice;
        let kind = match decision {
            Decision::Answer { petition, approves, note } => {
                let effect = self.answer_petition(person, petition, approves, Cause::noted(actor, note)?)?;
                return Ok(Outcome::Person { person, effect });
            }
            _ if !is_adviser && !actor.is_staff() => return Err(Rejection::NotFound("student")),
            Decision::LiftAdvisingHolds => {
                let advising = student.holds().filter(|hold| self.list.settings().is_advising_hold(hold));
                advice.lifted_holds.extend(advising.cloned());
                EventKind::HoldLifted
            }
            Decision::ApproveCart(codes) => {
                check_count("pools", codes.len(), 2 * limit::CART)?;
                let pools = codes.iter().map(|code| self.list.named_pool("pools", code));
                advice.approve(&pools.collect::<Result<Vec<_>, _>>()?);
                check_count("pools", advice.approved.len(), limit::COURSES)?;
                EventKind::CartApproved
            }
            Decision::ApproveOverload(credits) => {
                let usual = self.list.settings().usual_credit_limit_for(Some(student)).unwrap_or_default();
                check_range("credits", credits, usual..=Credits::from_hundredths(100_000))?;
                advice.overload = Some(credits);
                EventKind::OverloadApproved
            }
            Decision::WithdrawAdvice => {
                *advice = Advice::default();
                EventKind::AdviceWithdrawn
            }
        };
        if account.advice == student.account.advice {
            return Ok(Outcome::Person { person, effect: Effect::Unchanged });
        }
        self.save_account(person, account);
        self.record_person(person, kind, Cause::by(actor), None);
        self.follow_waivers(actor, person, None);
        Ok(Outcome::Person { person, effect: Effect::Changed })
    }
}
