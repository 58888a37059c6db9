//! Permission codes, which an instructor hands out and one student uses.

use super::{Batch, Cause};
use crate::account::{Account, Override};
use crate::code::ReferralCode;
use crate::event::{Actor, EventKind, Reason};
use crate::fault::Fault;
use crate::id::PersonId;
use crate::input::{check_count, check_range, limit};
use crate::petition::PermissionCode;
use crate::refusal::Rejection;
use crate::rules::Rule;

impl Batch {
    pub(super) fn make_codes(
        &mut self,
        maker: PersonId,
        account: &mut Account,
        pool: &str,
        count: usize,
    ) -> Result<(), Rejection> {
        let pool = self.list.pool_by_code(pool).map(|pool| pool.id).filter(|pool| self.list.teaches(maker, *pool));
        let pool = pool.ok_or(Rejection::NotFound("section"))?;
        if !self.list.settings().lets_instructors_give_codes() {
            return Err(Fault::NoCodes.into());
        }
        check_range("count", count, 1..=limit::ITEMS)?;
        check_count("codes", account.codes.len() + count, limit::PERMISSION_CODES)?;
        let fresh = |_| PermissionCode { code: ReferralCode::from_random(self.random()), pool, used_by: None };
        account.codes.extend((0..count).map(fresh));
        Ok(())
    }

    /// A code is good for as long as its maker teaches the section. It is not spent on someone who has permission.
    pub(super) fn use_code(
        &mut self,
        person: PersonId,
        account: &mut Account,
        pool: &str,
        typed: &str,
    ) -> Result<(), Rejection> {
        let pool = self.list.named_pool("pool", pool)?;
        if account.waives(Rule::Permission, &[pool]) {
            return Ok(());
        }
        let code =
            typed.replace([' ', '-'], "").parse().ok().filter(|_| self.list.settings().lets_instructors_give_codes());
        let unused = PermissionCode { code: code.ok_or(Fault::WrongCode)?, pool, used_by: None };
        let makers = self.list.pool(pool).spec.instructor_emails.iter();
        let makers =
            makers.flat_map(|it| [self.list.faculty_with(it), self.list.unrostered_faculty_with(it)]).flatten();
        let found = makers.filter(|maker| *maker != person).find_map(|maker| {
            let theirs = &self.list.signer(maker)?.account;
            Some((maker, theirs.codes.iter().position(|own| *own == unused)?, theirs.clone()))
        });
        let (maker, index, mut theirs) = found.ok_or(Fault::WrongCode)?;
        check_count("overrides", account.overrides.len() + 1, limit::ITEMS)?;
        theirs.codes[index].used_by = Some(person);
        self.save_account(maker, theirs);
        let lifted = Override { rule: Rule::Permission, pool: Some(pool) };
        account.overrides.push(lifted);
        let cause = Cause::by(Actor::Faculty(maker)).because(Reason::PermissionCode);
        self.record_person(person, EventKind::OverrideGranted, cause, Some(lifted));
        Ok(())
    }
}
