//! What a host does with one party. Each names its party, so two hosts who tap at once do it once.

use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::command::Effect;
use crate::entry::{Entry, OfferState};
use crate::event::{EventKind, Reason};
use crate::fault::Fault;
use crate::flaw::Flaw;
use crate::id::PoolId;
use crate::input::Invalid;
use crate::list::{Mover, Terms};
use crate::message::MessageKind;
use crate::refusal::{Refusal, Rejection};
use crate::status::{Status, Transition};

impl Batch {
    pub(super) fn call(&mut self, entry: &Entry, table: Option<&str>, cause: Cause) -> Result<Effect, Rejection> {
        let table = self.table(entry, table)?;
        let mover = if self.list.settings().host_stand { Mover::Host } else { Mover::Staff };
        match entry.status {
            Status::Waiting => self.serve_by_hand(entry, table, Terms { mover, ..Terms::CHOSEN }, cause),
            Status::Invited if is_at(entry, table) => Ok(Effect::Unchanged),
            _ => Err(self.too_late(entry).into()),
        }
    }

    /// Nobody is told, since they are standing there.
    pub(super) fn seat(&mut self, entry: &Entry, table: Option<&str>, cause: Cause) -> Result<Effect, Rejection> {
        let chosen = self.table(entry, table)?;
        let seated = match entry.status {
            Status::Waiting => self.serve_by_hand(entry, chosen, Terms { at_once: true, ..Terms::CHOSEN }, cause),
            Status::Invited => {
                self.requalify(entry)?;
                if let Some(table) = table.filter(|_| !is_at(entry, chosen)) {
                    self.move_to(entry, table, Cause::by(cause.actor))?;
                }
                self.take_up(entry.id, cause);
                Ok(Effect::Changed)
            }
            Status::Joined if is_at(entry, chosen) => return Ok(Effect::Unchanged),
            _ => Err(self.too_late(entry).into()),
        };
        // Only at a host stand are they sure to be there.
        if seated.is_ok() && !self.list.settings().host_stand {
            self.tell(entry.id, MessageKind::Joined);
        }
        seated
    }

    pub(super) fn move_to(&mut self, entry: &Entry, table: &str, cause: Cause) -> Result<Effect, Rejection> {
        let table = self.table(entry, Some(table))?;
        if !entry.status.holds_seats() || entry.holder().is_some() {
            return Err(self.too_late(entry).into());
        }
        if is_at(entry, table) {
            return Ok(Effect::Unchanged);
        }
        let seats = self.seats_at(entry, table)?;
        let blocks = self.list.blocks_for(entry, &seats, Some(entry));
        if entry.status == Status::Joined {
            entry.granted.iter().for_each(|pool| self.note_opening(*pool));
        }
        self.change(entry.id, EventKind::Moved, cause, |entry| {
            if let Some(offer) = entry.offer.as_mut().filter(|offer| offer.state == OfferState::Open) {
                offer.pools = seats.clone();
            }
            entry.granted = seats;
            entry.set_blocks(blocks);
        });
        self.follow_holder(entry.id);
        Ok(Effect::Changed)
    }

    /// Their call may have lapsed a moment before the host gave up on them, so one who waits can be a no-show too.
    pub(super) fn no_show(&mut self, entry: &Entry, cause: Cause) -> Result<Effect, Rejection> {
        let exit = match entry.status {
            Status::Invited => Transition::Expire,
            Status::Waiting => Transition::Dismiss,
            Status::Expired => return Ok(Effect::Unchanged),
            _ => return Err(self.too_late(entry).into()),
        };
        self.end(entry.id, exit, cause.because(Reason::NoShow));
        self.tell(entry.id, MessageKind::Expired);
        Ok(Effect::Changed)
    }

    fn serve_by_hand(
        &mut self,
        entry: &Entry,
        table: Option<PoolId>,
        terms: Terms,
        cause: Cause,
    ) -> Result<Effect, Rejection> {
        if self.list.companions(entry).next().is_some() {
            return Err(Fault::WaitsWithGroup.into());
        }
        let seats = self.seats_at(entry, table)?;
        let is_next = self.list.next_party(seats.first().copied()).is_some_and(|(next, _)| next.id == entry.id);
        self.grant(entry.id, seats, terms, cause.because(if is_next { Reason::TopOfLine } else { Reason::Chosen }));
        Ok(Effect::Changed)
    }

    fn table(&self, entry: &Entry, code: Option<&str>) -> Result<Option<PoolId>, Invalid> {
        let table = code.map(|code| self.list.named_pool("pool", code)).transpose()?;
        if table.is_some_and(|table| self.list.is_parent(table) && !entry.pools().contains(&table)) {
            return Err(Invalid::new("pool", Flaw::NotATable));
        }
        Ok(table)
    }

    /// The host's choice, or else the best that is free.
    fn seats_at(&self, entry: &Entry, table: Option<PoolId>) -> Result<ThinVec<PoolId>, Refusal> {
        let Some(table) = table else {
            self.list.obstacles(entry, self.now).into_iter().next().map_or(Ok(()), Err)?;

            return self.list.seats_for(entry, Terms::CHOSEN).ok_or_else(|| Fault::NoTableFree.into());
        };
        self.list.objection_to_seats(entry, &[table], self.now).map_or(Ok([table].into()), Err)
    }

    /// For a host whose screen was behind.
    pub(super) fn too_late(&self, entry: &Entry) -> Refusal {
        let table = entry.granted.first().map(|table| self.list.pool(*table).spec.label());
        Fault::MovedOn { status: entry.status, table }.into()
    }
}

fn is_at(entry: &Entry, table: Option<PoolId>) -> bool {
    table.is_none_or(|table| entry.offered().contains(&table))
}
