//! Following another system: ending what it no longer has, and taking what it adds to an entry.

use crate::petition::PetitionState;
use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::account::Account;
use crate::changes::DetailsChange;
use crate::command::Effect;
use crate::entry::{Details, Entry};
use crate::event::{Actor, EventKind, Reason};
use crate::id::{PersonId, PoolId};
use crate::message::MessageKind;
use crate::refusal::Rejection;
use crate::status::{Status, Transition};

impl Batch {
    pub(super) fn remove(
        &mut self,
        entry: &Entry,
        keep: &[PoolId],
        tell: bool,
        cause: Cause,
    ) -> Result<Effect, Rejection> {
        let cause = cause.because(Reason::Synced);
        let (rest, lost): (ThinVec<_>, ThinVec<_>) =
            entry.pools().iter().copied().partition(|pool| keep.contains(pool));
        if !entry.status.is_live() || lost.is_empty() && !rest.is_empty() {
            return Ok(Effect::Unchanged);
        }
        if entry.status == Status::Joined && !rest.is_empty() {
            lost.iter().for_each(|pool| self.note_opening(*pool));
            self.narrow(entry, rest, cause);
        } else {
            self.end_once(entry, Transition::Cancel, Status::Cancelled, cause)?;
        }
        if tell {
            self.tell_of(entry.id, MessageKind::Removed, lost.first().map_or(0, |pool| pool.get()));
        }
        Ok(Effect::Changed)
    }

    pub(super) fn withdraw(&mut self, actor: Actor, person: PersonId, account: &mut Account) {
        if std::mem::replace(&mut account.withdrawn, true) {
            return;
        }
        account.cart.clear();
        for petition in account.petitions.iter_mut().filter(|petition| petition.is_open()) {
            petition.state = PetitionState::Withdrawn;
        }
        let cause = Cause::by(actor).because(Reason::Synced);
        self.record_person(person, EventKind::PersonWithdrawn, cause.clone(), None);
        self.revoke_sign_ins(actor, person, account);
        let unseated = self.list.entries_of(person).filter(|entry| !entry.status.holds_seats());
        for id in unseated.map(|entry| entry.id).collect::<Vec<_>>() {
            self.end(id, Transition::Cancel, cause.clone());
        }
        self.tell_person(person, MessageKind::Withdrawn, 0);
    }

    pub(super) fn supplement(
        &mut self,
        entry: &Entry,
        details: Option<Box<Details>>,
        unsubscribed: bool,
        cause: Cause,
    ) -> Result<Effect, Rejection> {
        let cause = cause.because(Reason::Imported);
        let mut effect = Effect::Unchanged;
        if let Some(details) = details {
            details.check()?;
            self.changes.details.push((entry.id, DetailsChange::Fill(details)));
            self.change(entry.id, EventKind::Edited, cause.clone(), |entry| entry.annotated = true);
            effect = Effect::Changed;
        }
        if unsubscribed && self.subscribe(entry, false, cause) == Effect::Changed {
            effect = Effect::Changed;
        }
        Ok(effect)
    }
}
