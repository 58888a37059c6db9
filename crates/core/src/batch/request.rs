//! Changing what an entry asks for. It keeps its place, growing takes no seat from the line, and shrinking frees one.

use std::sync::Arc;

use super::{Batch, Cause};
use crate::action::NewRequest;
use crate::ask::{Ask, Choice};
use crate::entry::Entry;
use crate::event::{Actor, EventKind, Reason};
use crate::fault::{Fault, FrozenPart};
use crate::flaw::Flaw;
use crate::id::{EntryId, PoolId};
use crate::input::{Invalid, check_range, limit};
use crate::list::List;
use crate::message::MessageKind;
use crate::refusal::{Refusal, Rejection};
use crate::settings::Fit;
use crate::status::Status;

impl Batch {
    /// The entries whose asks would change, each with its new one.
    pub(super) fn check_request(
        &self,
        entry: &Entry,
        request: &NewRequest,
        actor: Actor,
    ) -> Result<Vec<(EntryId, Arc<Ask>)>, Rejection> {
        if request.party_size.is_none() && request.wants.is_none() {
            return Ok(Vec::new());
        }
        let party_size = request.party_size.unwrap_or(entry.ask.party_size);
        check_range("party_size", party_size.0, 1..=limit::PARTY_SIZE)?;
        let choice = match request.wants.clone() {
            Some(_) if entry.rank.is_some() => return Err(Invalid::new("wants", Flaw::WantsOfAChoice).into()),
            Some(wants) if matches!(entry.ask.choice, Choice::Wants(_)) => List::ask_for_any(wants, party_size)?.choice,
            Some(_) if self.list.replaced_by(entry).is_some() => {
                return Err(Invalid::new("wants", Flaw::WantsOfASwap).into());
            }
            Some(wants) => self.list.ask(&[], Some(wants), party_size)?.choice,
            None => entry.ask.choice.clone(),
        };
        // One party has a seat and its swap, or several ranked choices.
        let is_of_the_party = |other: &&Arc<Entry>| {
            other.id != entry.id
                && (entry.replaces == Some(other.id) || other.replaces == Some(entry.id) || other.came_with(entry))
        };
        let others = self.list.entries_of(entry.person).filter(is_of_the_party);
        let asks = others.map(|other| (&**other, other.ask.choice.clone()));
        let mut changed = Vec::new();
        for (old, choice) in [(entry, choice)].into_iter().chain(asks) {
            let ask = Arc::new(Ask { choice, party_size, ..Ask::clone(&old.ask) });
            if ask != old.ask {
                self.check_changeable(old)?;
                Rejection::unless_empty(self.objections_to_change(
                    old,
                    &Entry { ask: ask.clone(), ..old.clone() },
                    actor,
                ))?;
                changed.push((old.id, ask));
            }
        }
        // Each was tried against the seats as they are, so only one may take more.
        let grows = |(id, ask): &&(EntryId, Arc<Ask>)| {
            !self.get(*id).granted.is_empty() && ask.party_size > self.get(*id).ask.party_size
        };
        if changed.iter().filter(grows).count() > 1 {
            return Err(Fault::NoRoomToGrow { size: party_size }.into());
        }
        Ok(changed)
    }

    pub(super) fn check_changeable(&self, entry: &Entry) -> Result<(), Refusal> {
        let closing = self.list.head().pending_draw().and_then(|draw| draw.closing);
        if !entry.status.is_live() || entry.status == Status::Unconfirmed {
            Err(Fault::NotChangeable { status: entry.status }.into())
        } else if closing.is_some_and(|closing| entry.id < closing.next_entry) {
            Err(Fault::Frozen(FrozenPart::Request).into())
        } else {
            Ok(())
        }
    }

    fn objections_to_change(&self, old: &Entry, new: &Entry, actor: Actor) -> Vec<Refusal> {
        let size = new.ask.party_size;
        if old.status == Status::Joined && !self.is_as_wanted(old, new) {
            return vec![Fault::SeatNotAsWanted.into()];
        }
        let is_new_choice = old.ask.choice != new.ask.choice;
        let mut others = self.list.entries_of(old.person).filter(|other| other.id != old.id && !new.supersedes(other));
        let is_rival = |other: &&Arc<Entry>| other.replaces != Some(old.id) || other.ask.choice == new.ask.choice;
        if let Some(other) = others.find(is_rival).filter(|_| is_new_choice) {
            return vec![self.already_enrolled(other)];
        }
        let keeps_seats = !old.granted.is_empty() && self.is_as_wanted(old, new);
        let pools = if keeps_seats { &old.granted } else { new.ask.choice.pools() };
        let unsuited = pools.iter().map(|pool| &self.list.pool(*pool).spec).find(|spec| {
            // A host may leave a party that has shrunk at its table.
            let may_stay = keeps_seats && spec.max_party.is_none_or(|most| size <= most);
            !spec.seats_party_of(size) && !may_stay
        });
        if unsuited.is_some() && keeps_seats && size > old.ask.party_size {
            return vec![Fault::NoRoomToGrow { size }.into()];
        }
        if let Some(spec) = unsuited {
            return vec![Fault::PartySize { pool: spec.label(), size }.into()];
        }
        if keeps_seats {
            let has_room = size <= old.ask.party_size || self.has_room_to_grow(old, new);
            return Vec::from_iter((!has_room).then(|| Fault::NoRoomToGrow { size }.into()));
        }
        let mut refusals =
            Vec::from_iter(self.oversize(&new.ask).filter(|_| size > old.ask.party_size || is_new_choice));
        if is_new_choice {
            let cancelled = pools.iter().filter(|pool| self.list.is_cancelled(**pool));
            refusals
                .extend(cancelled.map(|pool| Fault::PoolCancelled { pool: self.list.pool(*pool).spec.label() }.into()));
            refusals.extend(self.full_line(new).filter(|_| !actor.is_staff()));
        }
        refusals
    }

    /// Whether the seats that it holds or is offered are ones that the new entry asks for.
    fn is_as_wanted(&self, old: &Entry, new: &Entry) -> bool {
        let zone = &self.list.head().time_zone;
        match &new.ask.choice {
            _ if old.ask.choice == new.ask.choice => true,
            Choice::Pools(pools) => pools[..] == *old.offered(),
            Choice::Wants(wants) => {
                old.offered().len() <= 1
                    && old.offered().iter().all(|it| wants.are_met_by(&self.list.pool(*it).spec, zone))
            }
        }
    }

    /// As for a newcomer: a line that moves by itself has taken all that it can use, and any other has its seats kept.
    fn has_room_to_grow(&self, old: &Entry, new: &Entry) -> bool {
        let settings = self.list.settings();
        let is_scarce = |pool: &PoolId| {
            let mut caps = self.list.chain(*pool).map(|cap| &cap.spec);
            caps.any(|cap| {
                cap.capacity.is_some() && cap.counts.need(new.ask.party_size) > cap.counts.need(old.ask.party_size)
            })
        };
        let scarce: Vec<_> = old.granted.iter().copied().filter(is_scarce).collect();
        let are_kept =
            (!settings.grants_automatically() || settings.fit == Fit::Strict) && self.list.is_awaited(&scarce);
        scarce.is_empty() || !are_kept && self.list.can_seat(new, &old.granted, Some(old))
    }

    /// The first is the entry that was asked about, and its person is told if staff made the change.
    pub(super) fn change_asks(&mut self, asks: Vec<(EntryId, Arc<Ask>)>, cause: &Cause) {
        for (index, (id, ask)) in asks.into_iter().enumerate() {
            let old = self.get(id);
            let new = Entry { ask: ask.clone(), ..Entry::clone(&old) };
            if old.status == Status::Invited && !self.is_as_wanted(&old, &new) {
                self.withdraw_offer(id, cause.clone().because(Reason::RequestChanged));
            }
            let old = self.get(id);
            if !old.status.is_live() {
                continue;
            }
            let blocks = if ask.party_size > old.ask.party_size {
                self.list.blocks_for(&new, &old.granted, Some(&old))
            } else {
                old.blocks().into()
            };
            if old.status == Status::Joined && ask.party_size < old.ask.party_size {
                old.granted.iter().for_each(|pool| self.note_opening(*pool));
            }
            self.change(id, EventKind::RequestChanged, cause.clone(), |entry| {
                entry.ask = ask;
                entry.set_blocks(blocks);
            });
            if index == 0 && cause.actor.is_staff() {
                self.tell(id, MessageKind::RequestChanged);
            }
            self.end_if_too_late(id);
        }
    }
}
