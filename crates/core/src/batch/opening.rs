//! A fair opening: the carts that were entered for a window are drafted before anything that is asked as it opens.

use super::{Batch, Cause};
use crate::account::{Account, AccountChange};
use crate::action::Action;
use crate::command::Command;
use crate::draw::{Closing, Draw, Run, Seed, Stage, Step};
use crate::event::{Actor, EventKind};
use crate::fault::Fault;
use crate::id::PersonId;
use crate::refusal::Rejection;

impl Command {
    /// Whether it is kept back while an opening is drafted. What passes can neither take a seat nor change what a
    /// cart may have, or else must not be late.
    pub(super) fn waits_for_opening(&self) -> bool {
        use AccountChange::{ChooseLanguage, RevokeSignIns, SignOut, UseSignInLink};
        use Action::{Accept, Anonymise, Erase, Reach, Redeem, Reroute, Subscribe};
        match self {
            Self::Draw(step) => matches!(**step, Step::Commit { .. }),
            Self::Account { change, .. } => {
                !matches!(change, UseSignInLink { .. } | SignOut(_) | RevokeSignIns | ChooseLanguage(_))
            }
            Self::Entry { action, .. } => !matches!(
                action,
                Accept { .. } | Redeem { .. } | Reach { .. } | Reroute { .. } | Subscribe(_) | Erase | Anonymise
            ),
            Self::UpdateList(_) | Self::HearOfAddress { .. } | Self::Forget(_) => false,
            Self::SendSignInLink(_) | Self::AdmitFaculty(_) => false,
            _ => true,
        }
    }
}

impl Batch {
    pub(super) fn check_entering(&self, person: PersonId) -> Result<(), Rejection> {
        let student = self.list.student_of(person).ok_or(Rejection::NotFound("person"))?;
        self.list.window_to_enter(student, self.now)?;
        if student.account.cart.is_empty() { Err(Fault::EmptyCart.into()) } else { Ok(()) }
    }

    pub(super) fn open_window(&mut self, draw: Draw, closing: Closing, seed: Seed) {
        let is_busy = self.list.head().draw.as_ref().is_some_and(|latest| latest.resumes_from().is_some());
        let is_next = (draw.number, draw.round) == self.list.next_draw() && !is_busy;
        let Some(opening) = self.list.due_window().filter(|due| is_next && draw.terms.window() == Some(*due)) else {
            return;
        };
        // Whoever entered first was shown the commitment then.
        let entered =
            self.list.entered_for(opening).filter_map(|person| self.list.student_of(person)?.account.entered_at);
        let committed_at = entered.min().unwrap_or(self.now);
        let run = Some(Run::new(self.now, seed, None));
        self.begin_draw(Actor::System, Draw { committed_at, closing: Some(closing), run, ..draw });
        self.record_head(EventKind::DrawClosed, Actor::System);
        self.record_head(EventKind::DrawRun, Actor::System);
    }

    /// Once `fair_opening` is off, nobody may go on thinking that they need not come. False if it ran out of steps.
    pub(super) fn withdraw_entered_carts(&mut self) -> bool {
        // Those that are being drafted get their results instead.
        while !self.list.settings().fair_opening && !self.list.head().is_drafting_window() {
            let Some(person) = self.list.entered().next() else { break };
            if !self.take_step() {
                return false;
            }
            let account = self.list.student_of(person).map(|student| student.account.clone()).unwrap_or_default();
            self.save_account(person, Account { entered_at: None, ..account });
            self.record_person(person, EventKind::CartWithdrawn, Cause::by(Actor::System), None);
        }
        true
    }

    /// A draw that is made as the list opens moves with that opening, and waits while there is none.
    pub(super) fn follow_opening(&mut self) {
        let (head, opening) = (self.list.head(), self.list.settings().opens_at);
        let is_left_behind =
            |draw: &Draw| draw.terms.at_opening && draw.stage() == Stage::Open && draw.terms.closes_at != opening;
        if head.draw.as_deref().is_some_and(is_left_behind) {
            self.change_draw(|draw| draw.terms.closes_at = opening);
        }
    }
}
