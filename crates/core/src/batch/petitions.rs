//! Asking for a rule to be lifted, and what follows from the answer.

use std::time::Duration;

use super::{Batch, Cause};
use crate::account::{Account, Override};
use crate::command::{Command, Effect, Signup, Who};
use crate::event::{Actor, EventKind, Reason};
use crate::fault::Fault;
use crate::id::{PersonId, Seats};
use crate::input::{check_count, check_prose, limit};
use crate::list::List;
use crate::message::MessageKind;
use crate::petition::{Decider, NewPetition, Petition, PetitionState};
use crate::refusal::Rejection;
use crate::rules::Rule;

/// An instructor who has yet to look at their queue is not mailed again sooner.
const PROMPT_EVERY: Duration = Duration::from_secs(86_400);

impl Petition {
    fn as_override(&self) -> Override {
        Override { rule: self.rule, pool: Some(self.pool) }
    }
}

impl Command {
    /// Whether it can change what a student needs to ask for, or of whom.
    pub(super) fn may_change_rules(&self) -> bool {
        use Command::{Archive, CreatePool, ImportPools, PutStudent, ReleaseImport, Settle, UpdateList, UpdatePool};
        matches!(
            self,
            UpdateList(_)
                | CreatePool(_)
                | UpdatePool { .. }
                | ImportPools { .. }
                | Settle { .. }
                | PutStudent(_)
                | ReleaseImport { .. }
                | Archive(_)
        )
    }
}

impl Batch {
    pub(super) fn petition(
        &mut self,
        actor: Actor,
        person: PersonId,
        account: &mut Account,
        new: NewPetition,
    ) -> Result<(), Rejection> {
        let note = new.note.as_deref().map(str::trim).filter(|note| !note.is_empty()).map(str::to_owned);
        check_prose("note", note.as_deref().unwrap_or_default(), limit::NOTE)?;
        let ask = self.list.for_credits(self.list.ask(&new.pools, None, Seats::ONE)?, new.credits)?;
        let (wanted, credits) = (ask.choice.pools(), ask.credits);
        self.list.check_credit_step(wanted, credits)?;
        let askable = self.list.askable(person, wanted, credits, self.now);
        if askable.is_empty() {
            return Err(Fault::NothingToAsk.into());
        }
        if account.petitions.len() + askable.len() > limit::PETITIONS {
            return Err(Fault::TooManyPetitions { most: limit::PETITIONS }.into());
        }
        let is_to_drop = self.list.entries_of(person).any(|own| own.holds_all(wanted));
        for (rule, pool) in askable {
            let cause = Cause { note: note.clone(), ..Cause::by(actor) };
            self.record_person(person, EventKind::PetitionMade, cause, Some(Override { rule, pool: Some(pool) }));
            let petition = Petition {
                id: self.list.sequence,
                rule,
                pool,
                wanted: wanted.into(),
                credits,
                enrolls: new.enrolls && !is_to_drop,
                gives_up: self.list.given_up_for(person, wanted),
                note: note.clone(),
                asked_at: self.now,
                state: PetitionState::Open,
                reply: None,
            };
            self.prompt_deciders(person, &petition);
            account.petitions.push(petition);
        }
        Ok(())
    }

    fn prompt_deciders(&mut self, person: PersonId, petition: &Petition) {
        let Some(student) = self.list.student_of(person) else { return };
        let (_, addresses) = self.list.decider_of(student, petition.rule, petition.pool);
        for email in Vec::from_iter(addresses.into_iter().cloned()) {
            let decider = self.faculty_person(&email);
            let account = self.list.signer(decider).map(|own| own.account.clone()).unwrap_or_default();
            if account.prompted_at.is_none_or(|time| self.now.since(time) >= PROMPT_EVERY) {
                self.save_account(decider, Account { prompted_at: Some(self.now), ..account });
                self.tell_person(decider, MessageKind::PetitionWaiting, 0);
            }
        }
    }

    pub(super) fn withdraw_petition(
        &mut self,
        actor: Actor,
        person: PersonId,
        account: &mut Account,
        id: u64,
    ) -> Result<(), Rejection> {
        let petition = account.petitions.iter_mut().find(|it| it.id == id).ok_or(Rejection::NotFound("petition"))?;
        match petition.state {
            PetitionState::Withdrawn | PetitionState::Closed => {}
            PetitionState::Open => {
                petition.state = PetitionState::Withdrawn;
                self.record_person(
                    person,
                    EventKind::PetitionWithdrawn,
                    Cause::by(actor),
                    Some(petition.as_override()),
                );
            }
            PetitionState::Approved | PetitionState::Denied => return Err(Fault::PetitionAnswered.into()),
        }
        Ok(())
    }

    pub(super) fn answer_petition(
        &mut self,
        person: PersonId,
        id: u64,
        approves: bool,
        cause: Cause,
    ) -> Result<Effect, Rejection> {
        let mut account = self.list.student_of(person).map(|student| student.account.clone()).unwrap_or_default();
        let is_meant = |it: &Petition| it.id == id && self.list.may_answer(cause.actor, person, it);
        let index = account.petitions.iter().position(is_meant).ok_or(Rejection::NotFound("petition"))?;
        let petition = account.petitions[index].clone();
        match (petition.state, approves) {
            (PetitionState::Approved, true) | (PetitionState::Denied, false) => return Ok(Effect::Unchanged),
            // Someone who said no may think better of it.
            (PetitionState::Open, _) | (PetitionState::Denied, true) => {}
            _ => return Err(Fault::PetitionAnswered.into()),
        }
        let (actor, lifted) = (cause.actor, petition.as_override());
        let is_advice =
            lifted.rule == Rule::Hold && self.list.settings().deciders.get(&Rule::Hold) == Some(&Decider::Adviser);
        if approves && is_advice {
            // An override would also lift a hold for fees that came later.
            account.advice.approve(&petition.wanted);
        } else if approves && !account.overrides.contains(&lifted) {
            check_count("overrides", account.overrides.len() + 1, limit::ITEMS)?;
            account.overrides.push(lifted);
            self.record_person(
                person,
                EventKind::OverrideGranted,
                Cause::by(actor).because(Reason::Petition),
                Some(lifted),
            );
        }
        let state = if approves { PetitionState::Approved } else { PetitionState::Denied };
        self.close_petition(person, &mut account, index, state, cause);
        self.save_account(person, account);
        if let Actor::Faculty(decider) = actor {
            let own = self.account(actor, decider)?;
            self.save_account(decider, Account { prompted_at: None, ..own });
        }
        if approves {
            self.follow_waivers(actor, person, Some(petition));
        }
        Ok(Effect::Changed)
    }

    fn close_petition(
        &mut self,
        person: PersonId,
        account: &mut Account,
        index: usize,
        state: PetitionState,
        cause: Cause,
    ) {
        let kind = match state {
            PetitionState::Approved => EventKind::PetitionApproved,
            PetitionState::Denied => EventKind::PetitionDenied,
            _ => EventKind::PetitionClosed,
        };
        let petition = &mut account.petitions[index];
        (petition.state, petition.reply) = (state, cause.note.clone());
        self.record_person(person, kind, cause, Some(petition.as_override()));
        self.tell_person(person, MessageKind::PetitionAnswered, index as u32);
    }

    /// After anything is lifted for a student. Their open petitions that this grants are closed, their lines move, and then
    /// they ask for the seats that they wanted, as any newcomer would.
    pub(super) fn follow_waivers(&mut self, actor: Actor, person: PersonId, approved: Option<Petition>) {
        let mut account = self.list.student_of(person).map(|student| student.account.clone()).unwrap_or_default();
        let mut approved = Vec::from_iter(approved);
        for (index, petition) in account.petitions.clone().into_iter().enumerate().filter(|(_, it)| it.is_open()) {
            if self.list.has_been_granted(person, &petition, self.now) {
                self.close_petition(person, &mut account, index, PetitionState::Approved, Cause::by(actor));
                approved.push(petition);
            }
        }
        self.save_account(person, account);
        self.wake_person(person);
        for petition in approved.iter().filter(|petition| petition.enrolls) {
            if self.settle() {
                self.enroll_as_asked(person, petition);
            }
        }
    }

    /// After a change to the catalog, the roster or the settings. Petitions that it has made pointless are closed, those
    /// whose rule it has taken away are granted, and whoever has become a petition's decider is told.
    pub(super) fn review_petitions(&mut self, actor: Actor, before: &List, only: Option<PersonId>) {
        // An import saves students one at a time, so each must not walk the whole term's petitions.
        let petitions = match only {
            Some(person) => {
                let own = self.list.student_of(person).into_iter().flat_map(|student| &student.account.petitions);
                Vec::from_iter(own.map(|petition| (person, petition.id)))
            }
            None => Vec::from_iter(self.list.open_petitions().map(|(person, petition)| (person, petition.id))),
        };
        for (person, id) in petitions {
            let Some(student) = self.list.student_of(person) else { continue };
            let is_it = |petition: &Petition| petition.id == id && petition.is_open();
            let Some(index) = student.account.petitions.iter().position(is_it) else { continue };
            let petition = student.account.petitions[index].clone();
            let deciders = |list: &List| {
                let (_, addresses) = list.decider_of(list.student_of(person)?, petition.rule, petition.pool);
                Some(Vec::from_iter(addresses.into_iter().cloned()))
            };
            if self.list.settings().archived.is_some() || petition.wanted.iter().any(|it| self.list.is_cancelled(*it)) {
                let mut account = student.account.clone();
                self.close_petition(person, &mut account, index, PetitionState::Closed, Cause::by(actor));
                self.save_account(person, account);
            } else if !self.is_keeping_back() && self.list.has_been_granted(person, &petition, self.now) {
                self.follow_waivers(actor, person, None);
            } else if deciders(before) != deciders(&self.list) {
                self.prompt_deciders(person, &petition);
            }
        }
    }

    /// They lose no seat that they have taken since they asked. If a rule refuses them, their message says so.
    fn enroll_as_asked(&mut self, person: PersonId, Petition { wanted, credits, gives_up, .. }: &Petition) {
        let (actor, pools) = (Actor::Student(person), self.codes(wanted));
        let seat = self.list.request_for(person, wanted, *credits, self.now).replaces.map(|seat| self.get(seat));
        let result = match seat {
            Some(seat) if seat.holds_all(wanted) => return,
            Some(_) if self.list.given_up_for(person, wanted).iter().any(|pool| !gives_up.contains(pool)) => return,
            Some(seat) => {
                let kept = seat.granted.iter().filter(|pool| !gives_up.contains(pool) && !wanted.contains(pool));
                let kept = self.codes(&Vec::from_iter(kept.copied()));
                let credits = credits.filter(|_| kept.is_empty());
                self.swap(&seat, &[pools, kept].concat(), Some(true), credits, Cause::by(actor))
            }
            None => self
                .join(actor, Signup { pools, credits: *credits, wait: Some(true), ..Signup::new(Who::Person(person)) }),
        };
        if let Ok((entry, _)) = result {
            self.take_from_cart(entry);
        }
    }
}
