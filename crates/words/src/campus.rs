//! Plans, petitions and advice, as students, instructors and advisers read of them.

use seatline_core::plan::Obstacle;
use seatline_core::{Decider, List, PersonId, Petition, PetitionState, PoolId, Rule, Status, Student, Time};

use crate::Words;

impl Words {
    pub fn obstacle(self, obstacle: &Obstacle) -> String {
        match obstacle {
            Obstacle::NotOffered(course) => self.plan_not_offered(course),
            Obstacle::Busy(course) => self.plan_all_busy(course),
            Obstacle::Full(course) => self.plan_all_full(course),
            Obstacle::Refused { course, .. } => self.plan_all_refused(course),
            Obstacle::Collision { courses, .. } if courses.len() == 1 => self.plan_own_collision(&courses[0]),
            Obstacle::Collision { courses, .. } => self.plan_collision(self.all_of(courses)),
            Obstacle::Rules(_) => self.plan_against_rules(),
            Obstacle::TooManyWays => self.plan_too_many_ways(),
        }
    }

    /// What is asked for when this rule is to be lifted: "Permission for CS 101 (61710)".
    pub fn waiver(self, list: &List, rule: Rule, pool: PoolId) -> String {
        let what = match rule {
            Rule::Permission => self.waiver_permission(),
            Rule::Prerequisite => self.waiver_prerequisite(),
            Rule::Corequisite => self.waiver_corequisite(),
            Rule::Repeat => self.waiver_repeat(),
            Rule::Bundle => self.waiver_bundle(),
            Rule::Hold => self.waiver_hold(),
            Rule::CreditLimit => self.waiver_credit_limit(),
            Rule::LineLimit => self.waiver_line_limit(),
            Rule::Restricted => self.waiver_restricted(),
            Rule::TimeConflict => self.waiver_time_conflict(),
            Rule::Deadline => self.waiver_deadline(),
            Rule::NotOpen => self.waiver_not_open(),
            Rule::Full => self.waiver_full(),
        };
        self.with_dots([list.pool(pool).spec.label(), what])
    }

    pub fn decided_by(self, decider: Decider) -> String {
        match decider {
            Decider::Instructor => self.decided_by_instructor(),
            Decider::Adviser => self.decided_by_adviser(),
            Decider::Registrar => self.decided_by_registrar(),
        }
    }

    pub fn petition_state(self, state: PetitionState) -> String {
        match state {
            PetitionState::Open => self.petition_open(),
            PetitionState::Approved => self.petition_approved(),
            PetitionState::Denied => self.petition_denied(),
            PetitionState::Withdrawn => self.petition_withdrawn(),
            PetitionState::Closed => self.petition_closed(),
        }
    }

    /// Where an approved petition has left the student, as things now stand.
    pub fn after_approval(self, list: &List, student: PersonId, petition: &Petition, now: Time) -> Vec<String> {
        let own = list.entries_of(student).filter(|entry| entry.pools().contains(&petition.pool));
        let Some(entry) = own.max_by_key(|entry| entry.status.holds_seats()) else {
            let objections = self.refusals(&list.objections_to(student, &petition.wanted, petition.credits, now));
            let is_entered = list.student_of(student).is_some_and(|it| {
                it.account.entered_at.is_some() && it.account.cart.iter().any(|item| item.pool == petition.pool)
            });
            let standing = if is_entered { self.petition_in_entered_cart() } else { self.petition_not_enrolled() };
            return [standing].into_iter().chain(objections).collect();
        };
        let what = self.sections(list, entry.pools());
        let standing = match (entry.status, list.position(entry)) {
            (Status::Joined, _) => self.news_enrolled(what),
            (_, Some(position)) => self.news_in_line(position, what),
            (Status::Invited, _) => self.standing_offered(),
            _ => self.news_draw(what),
        };
        let is_swap = petition.enrolls && entry.replaces.is_some() && !petition.gives_up.is_empty();
        [standing]
            .into_iter()
            .chain(is_swap.then(|| self.in_place_of(self.sections(list, &petition.gives_up))))
            .collect()
    }

    /// A sentence for each thing that an adviser has allowed.
    pub fn advice(self, list: &List, Student { account, .. }: &Student) -> Vec<String> {
        let advice = &account.advice;
        let labels = advice.approved.iter().map(|pool| list.pool(*pool).spec.label());
        let sentences = [
            (!advice.lifted_holds.is_empty()).then(|| self.advice_hold_lifted(self.with_commas(&advice.lifted_holds))),
            (!advice.approved.is_empty()).then(|| self.advice_approved(self.with_commas(labels))),
            advice.overload.map(|limit| self.advice_overload(self.credits(limit))),
        ];
        sentences.into_iter().flatten().collect()
    }
}
