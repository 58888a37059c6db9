//! Taking back an action. It evicts nobody. A message that it makes untrue is dropped if still unsent.

use super::{Batch, Cause};
use crate::command::Effect;
use crate::entry::{Entry, OfferState};
use crate::event::EventKind;
use crate::fault::Fault;
use crate::refusal::{Refusal, Rejection};
use crate::status::{Status, Transition};
use crate::time::Time;
use crate::undo::{Footing, UndoableAction};

impl Batch {
    pub(super) fn undo(
        &mut self,
        entry: &Entry,
        done: Option<Box<UndoableAction>>,
        cause: Cause,
    ) -> Result<Effect, Rejection> {
        let done = *done.ok_or(Fault::NothingToUndo)?;
        self.check_undoable(entry, &done)?;
        let Footing { status, seats } = done.before;
        let (actor, now) = (cause.actor, self.now);
        // Undoing someone's being added takes them off the list.
        let transition = if status == Status::Unconfirmed { Transition::Cancel } else { Transition::Restore(status) };
        Self::allow(entry, transition)?;
        if entry.status == Status::Joined && seats != entry.granted {
            entry.granted.iter().for_each(|pool| self.note_opening(*pool));
        }
        let blocks = self.list.blocks_for(entry, &seats, Some(entry));
        let fresh_deadline = self.list.head().window(now, None, true).deadline;
        self.transit(entry.id, transition, EventKind::Undone, cause, |entry| {
            entry.granted = seats;
            entry.set_blocks(blocks);
            entry.joined_at = entry.joined_at.filter(|_| entry.status == Status::Joined);
            (entry.ended_at, entry.end_reason) = ((!entry.status.is_live()).then_some(now), None);
            restore_offer(entry, done.after.status, now, fresh_deadline);
        });
        match transition {
            Transition::Cancel => self.revoke_credit(entry.id, actor),
            _ if entry.status == Status::Cancelled => self.credit_referrer(entry.id, actor),
            _ => {}
        }
        Ok(Effect::Changed)
    }

    fn check_undoable(
        &self,
        entry: &Entry,
        UndoableAction { entry: id, before, after, .. }: &UndoableAction,
    ) -> Result<(), Refusal> {
        let cannot = |why| Err(Fault::CannotUndo(Box::new(why)).into());
        if (*id, after.status, &after.seats) != (entry.id, entry.status, &entry.granted) {
            return cannot(self.too_late(entry).fault);
        }
        if entry.is_erased() {
            return cannot(Fault::WasErased);
        }
        if self.list.entries_of(entry.person).any(|other| other.id != entry.id) {
            return cannot(Fault::HasAnotherEntry);
        }
        let was_shared = entry.offer.as_ref().is_some_and(|offer| offer.held_by.is_some());
        if entry.replaces.is_some() || entry.rank.is_some() || entry.group().is_some() || was_shared {
            return cannot(Fault::IsEntangled);
        }
        if before.status == Status::Waiting && entry.ask.choice.pools().iter().any(|pool| self.list.is_cancelled(*pool))
        {
            return cannot(Fault::RequestCancelled);
        }
        let needs_seats = before.status.holds_seats() && (!entry.status.holds_seats() || before.seats != entry.granted);
        let objection = needs_seats.then(|| self.list.objection_to_seats(entry, &before.seats, self.now)).flatten();
        objection.map_or(Ok(()), |objection| cannot(objection.fault))
    }
}

/// An offer that opens again keeps its deadline, unless that has passed in the meantime.
fn restore_offer(entry: &mut Entry, undone: Status, now: Time, fresh_deadline: Time) {
    let Some(offer) = entry.offer.as_mut() else { return };
    if entry.status == Status::Invited {
        entry.lapses = entry.lapses.saturating_sub((undone == Status::Expired).into());
        (offer.state, offer.responded_at, offer.pools) = (OfferState::Open, None, entry.granted.clone());
        offer.deadline = if offer.deadline > now { offer.deadline } else { fresh_deadline };
    } else if offer.state == OfferState::Open {
        (offer.state, offer.announce_at, offer.remind_at) = (OfferState::Withdrawn, None, None);
    }
}
