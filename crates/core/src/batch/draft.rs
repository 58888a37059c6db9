//! Writing what each student got from a draft.

use std::sync::Arc;

use thin_vec::ThinVec;

use super::Batch;
use super::draw::by_the_draw;
use super::offer::Offered;
use crate::account::{Account, CartItem};
use crate::ask::{Ask, Choice};
use crate::draw::{Drafted, Draw, Miss, Pick, WishResult};
use crate::entry::{Block, Entry};
use crate::event::{Actor, Event, EventKind};
use crate::fault::Fault;
use crate::id::{PersonId, PoolId, Seats};
use crate::place::Place;
use crate::refusal::{Refusal, Rejection};
use crate::rules::Breach;
use crate::status::Status;

/// A student, and the tier of their entries.
type Picker = (PersonId, i16);

impl Batch {
    /// The rules are asked again, since a record or a section may have changed after closing. Gives how many of the
    /// seats were withheld.
    pub(super) fn enroll_drafted(
        &mut self,
        draw: &Draw,
        picker @ (person, _): Picker,
        drafted: Option<Drafted>,
        seats: &[Pick],
        lines: &[Pick],
    ) -> usize {
        let Some(mut account) = self.list.student_of(person).map(|student| student.account.clone()) else {
            return seats.len();
        };
        if let Some(mut drafted) = drafted {
            drafted.wishes.extend(self.left_out(person, &account.cart, &drafted.wishes));
            if draw.assigns_places() {
                account.draw_number = Some(drafted.number);
            } else {
                let is_queued = |pool| drafted.wishes.iter().any(|wish| wish.is_queued && wish.pools.contains(&pool));
                account.cart.retain(|item| !is_queued(item.pool));
            }
            (account.entered_at, account.drafted) = (None, Some(Arc::new(drafted)));
        }
        let (first_new, mut withheld) = (self.list.next_entry(), 0);
        for pick in seats {
            if let Err(rejection) = self.seat_drafted(draw, picker, pick) {
                account.note_withheld(pick, rejection.into_refusals());
                withheld += 1;
            }
        }
        for pick in lines {
            if let Err(rejection) = self.queue_drafted(draw, picker, pick) {
                account.note_unqueued(pick, rejection.into_refusals());
            }
        }
        let placed = self.list.entries_of(person).filter(|entry| entry.id >= first_new).flat_map(|entry| entry.pools());
        for pool in placed {
            account.cart.retain(|item| item.pool != *pool && item.backup != Some(*pool));
        }
        account.cart.shrink_to_fit();
        self.save_account(person, account);
        withheld
    }

    /// The wish has left the cart already, so that the student's row is written again only if it has to go back.
    pub(super) fn queue_at_the_back(&mut self, draw: &Draw, person: PersonId, pick: &Pick) {
        let Some(student) = self.list.person(person).and_then(|person| person.student.clone()) else { return };
        if let Err(rejection) = self.queue_drafted(draw, (person, 0), pick) {
            let mut account = student.account.clone();
            account.note_unqueued(pick, rejection.into_refusals());
            account.cart.retain(|item| !pick.pools.contains(&item.pool));
            let items = pick.pools.iter().map(|&pool| CartItem { pool, wait: true, backup: None, credits: None });
            account.cart.extend(items.filter(|_| !account.withdrawn));
            self.save_account(person, account);
        } else if pick.pools.iter().all(|pool| self.list.room(self.list.pool(*pool)) != Some(Seats::NONE)) {
            // A seat has come free since the draft was worked out.
            self.wake_person(person);
        }
    }

    /// What the cart has that was not in the draft, where the rules have a reason to give.
    fn left_out(&self, person: PersonId, cart: &[CartItem], wishes: &[WishResult]) -> Vec<WishResult> {
        let is_missing = |pool: &PoolId| !wishes.iter().any(|wish| wish.pools.contains(pool));
        if !cart.iter().any(|item| is_missing(&item.pool)) {
            return Vec::new();
        }
        let result = |pools: Vec<PoolId>| {
            let pools = ThinVec::from(pools);
            let refusals = self.objections_in_a_draft(&self.list.sketch_for(person, &pools, None, self.now)).err()?;
            let refusals = refusals.into_refusals().into();
            Some(WishResult { pools, miss: Some(Miss::Rules), refusals, ..WishResult::default() })
        };
        let bundles = self.list.bundles(&Vec::from_iter(cart.iter().map(|item| item.pool)));
        bundles.into_iter().filter(|pools| pools.iter().any(is_missing)).filter_map(result).collect()
    }

    fn drafted(&mut self, draw: &Draw, (person, tier): Picker, pick: &Pick) -> Result<Entry, Rejection> {
        let ask = Ask::new(Choice::Pools(pick.pools.clone()), Seats::ONE);
        let ask = Arc::new(self.list.for_credits(ask, Some(pick.credits))?);
        let holds = |pool| self.list.entries_of(person).find(|entry| entry.granted.contains(&pool));
        let replaces = pick.gives_up.and_then(holds).map(|seat| seat.id);
        let entry = self.draft(person, ask, Actor::Student(person));
        let place = if draw.assigns_places() { Place::drawn(draw.round, pick.turn) } else { entry.place };
        Ok(Entry { tier, place, replaces, ..entry })
    }

    fn seat_drafted(&mut self, draw: &Draw, picker: Picker, pick: &Pick) -> Result<(), Rejection> {
        let mut entry = self.drafted(draw, picker, pick)?;
        self.objections_in_a_draft(&entry)?;
        let blocks: ThinVec<Block> =
            self.list.blocks_for_winner(&entry, &pick.blocks).ok_or_else(|| self.full(&entry))?;
        let (id, seats, terms) = (entry.id, pick.pools.clone(), self.list.walk_in_terms());
        if terms.at_once {
            (entry.status, entry.granted, entry.joined_at) = (Status::Joined, seats, Some(self.now));
            entry.set_blocks(blocks);
            self.write_drafted(entry, EventKind::Joined);
        } else {
            self.write(None, entry, EventKind::Created, by_the_draw());
            self.offer(id, Offered::Held { seats, blocks }, terms, by_the_draw());
        }
        Ok(())
    }

    /// A clash with a later pick only means that it is passed over, as with any seat taken while waiting.
    fn queue_drafted(&mut self, draw: &Draw, picker: Picker, pick: &Pick) -> Result<(), Rejection> {
        let entry = Entry { status: Status::Waiting, ..self.drafted(draw, picker, pick)? };
        let applicant = self.list.applicant(entry.person, self.now);
        let cancelled =
            pick.pools.iter().filter(|pool| self.list.is_cancelled(**pool)).map(|pool| Breach::Cancelled(*pool));
        let has_left = self.list.student_of(entry.person).is_some_and(|student| student.account.withdrawn);
        let mut refusals = applicant
            .explain(cancelled.chain(applicant.queueing(&entry, &[])).chain(has_left.then_some(Breach::Withdrawn)));
        drop(applicant);
        refusals.extend(self.full_line(&entry).into_iter().chain(self.duplicate(&entry)));
        Rejection::unless_empty(refusals)?;
        self.write_drafted(entry, EventKind::Queued);
        Ok(())
    }

    /// The record is that of any new entry, but the entry is indexed once and not twice, half a million times over.
    fn write_drafted(&mut self, entry: Entry, kind: EventKind) {
        let created = self.event(EventKind::Created, by_the_draw());
        self.changes.events.push(Event { entry: Some(entry.id), status: Some(Status::Unconfirmed), ..created });
        self.write(None, entry, kind, by_the_draw());
    }

    fn duplicate(&self, entry: &Entry) -> Option<Refusal> {
        self.list.same_thing(entry).map(|other| self.already_enrolled(&self.get(other)))
    }

    fn objections_in_a_draft(&self, entry: &Entry) -> Result<(), Rejection> {
        self.duplicate(entry).map_or(Ok(()), Err)?;
        let breaches = self.breaches_in_a_draft(entry);
        if breaches.is_empty() {
            return Ok(());
        }
        Rejection::unless_empty(self.list.applicant(entry.person, self.now).explain(breaches))
    }

    /// The draft stands in for the registration windows. Every other rule holds.
    pub(super) fn breaches_in_a_draft(&self, entry: &Entry) -> Vec<Breach> {
        let mut breaches = self.list.applicant(entry.person, self.now).taking(entry, entry.pools());
        breaches.retain(|breach| !matches!(breach, Breach::NotOpen(_) | Breach::NoOpening));
        breaches
    }

    /// While a draft is pending, a student's way to a seat is through their cart.
    pub(super) fn objection_of_draft(&self, entry: &Entry) -> Option<Refusal> {
        let student = self.list.student_of(entry.person).filter(|_| matches!(entry.entered_by, Actor::Student(_)))?;
        if self.is_foreseeing {
            None
        } else if self.list.head().pending_draft().is_some() {
            Some(Fault::DraftPending.into())
        } else {
            self.list.awaits_draft(student).then(|| Fault::OpeningPending.into())
        }
    }
}

impl Account {
    fn wish_for(&mut self, pick: &Pick) -> Option<&mut WishResult> {
        let mut wishes = Arc::make_mut(self.drafted.as_mut()?).wishes.iter_mut();
        wishes.find(|wish| wish.pools == pick.pools || wish.backup == pick.pools)
    }

    fn note_withheld(&mut self, pick: &Pick, refusals: Vec<Refusal>) {
        if let Some(wish) = self.wish_for(pick) {
            (wish.miss, wish.backup) = (wish.miss.or(Some(Miss::Rules)), ThinVec::new());
            wish.refusals.extend(refusals);
        }
    }

    fn note_unqueued(&mut self, pick: &Pick, refusals: Vec<Refusal>) {
        if let Some(wish) = self.wish_for(pick) {
            wish.is_queued = false;
            wish.refusals.extend(refusals);
        }
    }
}
