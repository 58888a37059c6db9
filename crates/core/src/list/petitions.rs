//! What a student can ask for, and whose decision each petition is.

use super::List;
use crate::contact::Email;
use crate::course::Credits;
use crate::entry::Entry;
use crate::event::Actor;
use crate::id::{PersonId, PoolId};
use crate::person::Student;
use crate::petition::{Decider, Petition, PetitionState};
use crate::refusal::Refusal;
use crate::rules::{Breach, Rule};
use crate::status::Status;
use crate::time::Time;

impl List {
    /// The rules that keep a student from these sections, or from dropping them, and that they can ask to have lifted.
    /// Nobody asks twice for what has been refused them.
    pub fn askable(
        &self,
        person: PersonId,
        pools: &[PoolId],
        credits: Option<Credits>,
        now: Time,
    ) -> Vec<(Rule, PoolId)> {
        let settings = self.settings();
        let Some(student) =
            self.student_of(person).filter(|_| !settings.deciders.is_empty() && settings.archived.is_none())
        else {
            return Vec::new();
        };
        let is_for_advisers = || student.holds().all(|hold| settings.is_advising_hold(hold));
        let mut askable = self.waivers_needed(person, pools, credits, now);
        askable.retain(|&(rule, pool)| {
            let is_asked = |it: &Petition| {
                (it.rule, it.pool) == (rule, pool) && matches!(it.state, PetitionState::Open | PetitionState::Denied)
            };
            let is_theirs = |decider: &Decider| (rule, *decider) != (Rule::Hold, Decider::Adviser) || is_for_advisers();
            settings.deciders.get(&rule).is_some_and(is_theirs) && !student.account.petitions.iter().any(is_asked)
        });
        askable
    }

    /// None if something stands in the way that no override would get past.
    fn waivers_needed(
        &self,
        person: PersonId,
        pools: &[PoolId],
        credits: Option<Credits>,
        now: Time,
    ) -> Vec<(Rule, PoolId)> {
        let (applicant, Some(&first)) = (self.applicant(person, now), pools.first()) else { return Vec::new() };
        let breaches =
            self.breaches_of(person, pools, credits, now).into_iter().filter(|breach| !breach.is_about_rank());
        let needed: Option<Vec<_>> = breaches.map(|breach| applicant.waiver(breach, first)).collect();
        let Some(mut needed) = needed else { return Vec::new() };
        let entry = self.request_for(person, pools, credits, now);
        let is_full = |pool: &&PoolId| !self.can_seat(&entry, &[**pool], self.replaced_by(&entry));
        let full = Vec::from_iter(pools.iter().filter(is_full).map(|pool| (Rule::Full, *pool)));
        let is_in_line = || self.entries_of(person).any(|own| own.ask.choice.is_same_as(&entry.ask.choice));
        if !full.is_empty() && !is_in_line() && applicant.queueing(&entry, &[]).is_some() {
            needed.push((Rule::LineLimit, first));
        }
        needed.extend(full);
        needed.sort_unstable();
        needed.dedup();
        needed
    }

    /// Whether what it asks for has been allowed in another way, as by a code, an adviser or a change of the rule.
    pub(crate) fn has_been_granted(&self, person: PersonId, petition: &Petition, now: Time) -> bool {
        let Petition { rule, pool, wanted, credits, .. } = petition;
        let is_about_it =
            |breach: &Breach| self.applicant(person, now).waiver(*breach, *pool).is_some_and(|(it, _)| it == *rule);
        let is_gone = || !self.breaches_of(person, wanted, *credits, now).iter().any(is_about_it);
        self.student_of(person).is_some_and(|student| {
            student.account.waives(*rule, &[*pool]) || !matches!(rule, Rule::Full | Rule::LineLimit) && is_gone()
        })
    }

    /// What stands, as of now, against a student taking these sections or, if they hold them, dropping them.
    pub fn objections_to(
        &self,
        person: PersonId,
        pools: &[PoolId],
        credits: Option<Credits>,
        now: Time,
    ) -> Vec<Refusal> {
        self.applicant(person, now).explain(self.breaches_of(person, pools, credits, now))
    }

    /// Those of these sections for which an instructor's code would get the student further.
    pub fn open_to_codes(
        &self,
        person: PersonId,
        pools: &[PoolId],
        credits: Option<Credits>,
        now: Time,
    ) -> Vec<PoolId> {
        let has_codes = |pool: &PoolId| {
            self.settings().lets_instructors_give_codes() && !self.pool(*pool).spec.instructor_emails.is_empty()
        };
        let needed =
            if pools.iter().any(has_codes) { self.waivers_needed(person, pools, credits, now) } else { Vec::new() };
        needed
            .into_iter()
            .filter(|(rule, pool)| *rule == Rule::Permission && has_codes(pool))
            .map(|(_, pool)| pool)
            .collect()
    }

    fn breaches_of(&self, person: PersonId, pools: &[PoolId], credits: Option<Credits>, now: Time) -> Vec<Breach> {
        let (applicant, entry) = (self.applicant(person, now), self.request_for(person, pools, credits, now));
        match self.replaced_by(&entry).filter(|seat| seat.holds_all(pools)) {
            Some(seat) => applicant.leaving(seat),
            None => applicant.taking(&entry, pools),
        }
    }

    /// It is a swap if the student holds one of these sections, or another of the same component.
    pub(crate) fn request_for(&self, person: PersonId, pools: &[PoolId], credits: Option<Credits>, now: Time) -> Entry {
        let is_in_the_way = |held: &PoolId| {
            pools.iter().any(|pool| pool == held || self.may_wait_for_several(person) && self.are_beside(*pool, *held))
        };
        let seat =
            self.entries_of(person).find(|own| own.status == Status::Joined && own.granted.iter().any(is_in_the_way));
        Entry { replaces: seat.map(|seat| seat.id), ..self.sketch_for(person, pools, credits, now) }
    }

    /// The sections that a student holds and would have to leave for these.
    pub fn given_up_for(&self, person: PersonId, pools: &[PoolId]) -> Vec<PoolId> {
        let request = self.request_for(person, pools, None, self.as_of);
        let held = self.replaced_by(&request).into_iter().flat_map(|seat| seat.granted.iter().copied());
        held.filter(|held| !pools.contains(held) && pools.iter().any(|pool| self.are_beside(*pool, *held))).collect()
    }

    /// Who answers a student's petition about this rule, and the addresses that they have.
    pub fn decider_of<'a>(&'a self, student: &'a Student, rule: Rule, pool: PoolId) -> (Decider, Vec<&'a Email>) {
        let decider = self.settings().deciders.get(&rule).copied().unwrap_or(Decider::Registrar);
        let named: &[Email] = match decider {
            Decider::Instructor => &self.pool(pool).spec.instructor_emails,
            Decider::Adviser => &student.record.advisers,
            Decider::Registrar => &[],
        };
        let own = student.contact.email.as_ref().map(Email::lower_case);
        let others = Vec::from_iter(named.iter().filter(|email| Some(email.lower_case()) != own));
        (if others.is_empty() { Decider::Registrar } else { decider }, others)
    }

    /// Staff may answer any.
    pub fn may_answer(&self, actor: Actor, student: PersonId, petition: &Petition) -> bool {
        match (actor, self.settings().deciders.get(&petition.rule)) {
            (Actor::Faculty(own), Some(Decider::Instructor)) => own != student && self.teaches(own, petition.pool),
            (Actor::Faculty(own), Some(Decider::Adviser)) => self.advises(own, student),
            _ => actor.is_staff(),
        }
    }

    pub fn petition(&self, id: u64) -> Option<(PersonId, &Petition)> {
        let (person, _) = *self.petitions.get(&id)?;
        Some((person, self.student_of(person)?.account.petitions.iter().find(|petition| petition.id == id)?))
    }

    /// Oldest first.
    pub fn petitions(&self) -> impl DoubleEndedIterator<Item = (PersonId, &Petition)> {
        self.petitions.keys().filter_map(|id| self.petition(*id))
    }

    /// Oldest first.
    pub fn open_petitions(&self) -> impl Iterator<Item = (PersonId, &Petition)> {
        self.petitions.iter().filter(|(_, (_, is_open))| *is_open).filter_map(|(id, _)| self.petition(*id))
    }
}
