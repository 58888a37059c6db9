//! A student's account: overrides, sign-ins, and mail that they ask for.

use std::sync::Arc;
use std::time::Duration;

use super::{Batch, Cause};
use crate::account::{Account, AccountChange, Override, SignInToken};
use crate::command::{Effect, Outcome};
use crate::contact::Email;
use crate::entry::Channel;
use crate::event::{Actor, Event, EventKind};
use crate::fault::Fault;
use crate::flaw::Flaw;
use crate::id::PersonId;
use crate::input::{Invalid, check_count, limit};
use crate::message::{About, Message, MessageKind};
use crate::refusal::Rejection;
use crate::rules::Rule;

const SIGN_IN_MAILS: u8 = 3;
/// Nobody signs out this often in a week. A script that does is signed out everywhere, which takes no room.
const MOST_SPENT: usize = 1_000;
const SCHEDULE_MAILS_AN_HOUR: u8 = 30;

impl Batch {
    /// The account of a student, an instructor or an adviser, who may reach no other than their own.
    pub(super) fn account(&self, actor: Actor, person: PersonId) -> Result<Account, Rejection> {
        let is_own = [Actor::Student(person), Actor::Faculty(person)].contains(&actor);
        let student = self.list.signer(person).filter(|_| actor.is_staff() || is_own);
        student.map(|student| student.account.clone()).ok_or(Rejection::NotFound("person"))
    }

    pub(super) fn save_account(&mut self, person: PersonId, mut account: Account) {
        account.entered_at.take_if(|_| account.withdrawn);
        self.change_person(person, |person| {
            if let Some(student) = person.student.as_mut().or(person.faculty.as_mut()) {
                Arc::make_mut(student).account = account;
            }
        });
    }

    pub(super) fn change_account(
        &mut self,
        actor: Actor,
        person: PersonId,
        change: AccountChange,
    ) -> Result<Outcome, Rejection> {
        let before = self.account(actor, person)?;
        if !change.is_for_faculty() && (matches!(actor, Actor::Faculty(_)) || self.list.student_of(person).is_none()) {
            return Err(Rejection::NotFound("person"));
        }
        let mut account = before.clone();
        let mut effect = Effect::Changed;
        match change {
            AccountChange::RevokeSignIns => self.revoke_sign_ins(actor, person, &mut account),
            AccountChange::Withdraw => self.withdraw(actor, person, &mut account),
            AccountChange::UseSignInLink { link, written_at } => {
                if account.has_spent(link) || account.has_spent_links_of(written_at) || link.expires_at <= self.now {
                    return Err(Fault::SignInLinkSpent.into());
                }
                self.spend(actor, person, &mut account, link);
            }
            AccountChange::SignOut(session) => self.spend(actor, person, &mut account, session),
            AccountChange::Override { rule, pool, note } => {
                let (lifted, cause) = (self.override_of(actor, rule, pool)?, Cause::noted(actor, note)?);
                if !account.overrides.contains(&lifted) {
                    account.overrides.push(lifted);
                    check_count("overrides", account.overrides.len(), limit::ITEMS)?;
                    self.record_person(person, EventKind::OverrideGranted, cause, Some(lifted));
                    effect = Effect::Created;
                }
            }
            AccountChange::WithdrawOverride { rule, pool, note } => {
                let (lifted, cause) = (self.override_of(actor, rule, pool)?, Cause::noted(actor, note)?);
                if account.overrides.contains(&lifted) {
                    account.overrides.retain(|other| *other != lifted);
                    self.record_person(person, EventKind::OverrideWithdrawn, cause, Some(lifted));
                }
            }
            AccountChange::PutInCart(items) => account.cart = self.add_to_cart(account.cart, items)?,
            AccountChange::PutPlanInCart(items) => account.cart = self.cart_with_plan(account.cart, items)?,
            AccountChange::SetWishes(wishes) => {
                wishes.check()?;
                account.wishes = Some(wishes.into());
            }
            AccountChange::Petition(new) => {
                self.petition(actor, person, &mut account, new)?;
                effect = Effect::Created;
            }
            AccountChange::WithdrawPetition(id) => self.withdraw_petition(actor, person, &mut account, id)?,
            AccountChange::UseCode { pool, code } => self.use_code(person, &mut account, &pool, &code)?,
            AccountChange::MakeCodes { pool, count } => self.make_codes(person, &mut account, &pool, count)?,
            AccountChange::WithdrawCode(code) => {
                account.codes.retain(|own| own.used_by.is_some() || code.parse() != Ok(own.code));
            }
            AccountChange::ReplaceCart(items) => account.cart = self.cart_with(Vec::new(), items)?,
            AccountChange::TakeFromCart(code) => {
                let pool = self.list.named_pool("pool", &code)?;
                account.cart.retain(|item| item.pool != pool);
            }
            AccountChange::EnterCart if account.entered_at.is_none() => {
                self.check_entering(person)?;
                account.entered_at = Some(self.now);
                self.record_person(person, EventKind::CartEntered, Cause::by(actor), None);
                effect = Effect::Created;
            }
            AccountChange::EnterCart => {}
            AccountChange::WithdrawCart => account.entered_at = None,
            AccountChange::ChooseLanguage(language) => account.language = Some(language),
            AccountChange::MailSchedule => {
                let counted =
                    account.schedule_mails.one_more(self.now, SCHEDULE_MAILS_AN_HOUR, Duration::from_secs(3_600));
                account.schedule_mails = counted.ok_or(Fault::TooManySchedules { most: SCHEDULE_MAILS_AN_HOUR })?;
                self.tell_person(person, MessageKind::Schedule, 0);
            }
        }
        if account == before {
            return Ok(Outcome::Person { person, effect: Effect::Unchanged });
        }
        if before.entered_at.is_some() && !account.withdrawn && account.entered_at.is_none() {
            self.record_person(person, EventKind::CartWithdrawn, Cause::by(actor), None);
        }
        let has_new_overrides = account.overrides != before.overrides;
        self.save_account(person, account);
        if has_new_overrides {
            self.follow_waivers(actor, person, None);
        }
        Ok(Outcome::Person { person, effect })
    }

    pub(super) fn revoke_sign_ins(&mut self, actor: Actor, person: PersonId, account: &mut Account) {
        account.revocations = account.revocations.wrapping_add(1);
        account.spent.clear();
        // The links that were mailed no longer work, so they do not count against asking for another.
        account.sign_in_mails = Default::default();
        self.record_person(person, EventKind::SignInsRevoked, Cause::by(actor), None);
    }

    fn spend(&mut self, actor: Actor, person: PersonId, account: &mut Account, token: SignInToken) {
        if account.has_spent(token) {
            return;
        }
        // An hour longer than they last, for a node whose clock is behind.
        account.spent.retain(|spent| self.now < spent.expires_at.plus(Duration::from_secs(3_600)));
        account.spent.push(token);
        account.links_spent_at = account.links_spent_at.max(Some(self.now));
        // The limit guards an inbox against strangers, and this is its owner, who may need another link.
        account.sign_in_mails = Default::default();
        if account.spent.len() > MOST_SPENT {
            self.revoke_sign_ins(actor, person, account);
        }
    }

    fn override_of(&self, actor: Actor, rule: Rule, pool: Option<String>) -> Result<Override, Invalid> {
        if !actor.is_staff() {
            return Err(Invalid::new("rule", Flaw::OnlyStaffOverride));
        }
        if rule == Rule::Full && pool.is_none() {
            return Err(Invalid::new("pool", Flaw::OverrideNeedsPool));
        }
        Ok(Override { rule, pool: pool.map(|code| self.list.named_pool("pool", &code)).transpose()? })
    }

    pub(super) fn record_person(&mut self, person: PersonId, kind: EventKind, cause: Cause, lifted: Option<Override>) {
        let mut event = Event { pool: lifted.and_then(|lifted| lifted.pool), ..self.event(kind, cause) };
        (event.facts.person, event.facts.rule) = (Some(person), lifted.map(|lifted| lifted.rule));
        self.record(event, None);
    }

    /// The limit lasts as long as a link does, so whoever uses it up on a student's behalf leaves them one that works.
    pub(super) fn send_sign_in_link(&mut self, email: Email) -> Outcome {
        let is_faculty = self.list.students_with_address(&email).next().is_none() && self.list.names_as_faculty(&email);
        if let Some(person) =
            if is_faculty { Some(self.faculty_person(&email)) } else { self.list.student_reached_at(&email) }
            && let Ok(account) = self.account(Actor::Student(person), person)
            && let Some(sign_in_mails) = account.sign_in_mails.one_more(self.now, SIGN_IN_MAILS, Message::SIGN_IN_LINK)
        {
            self.tell_person(person, MessageKind::SignIn, account.revocations);
            self.save_account(person, Account { sign_in_mails, ..account });
        }
        Outcome::Done
    }

    pub(super) fn tell_person(&mut self, person: PersonId, kind: MessageKind, occasion: u32) {
        if self.is_hushed() {
            return;
        }
        self.changes.messages.push(Message {
            at: self.now,
            kind,
            channel: Channel::Email,
            about: About::Person(person),
            occasion,
            position: None,
        });
    }
}
