//! A list's draw, from the commitment to the last mail. The result is worked out elsewhere, and arrives in steps.

use std::sync::Arc;

use thin_vec::ThinVec;

use super::offer::Offered;
use super::{Batch, Cause};
use crate::action::{Action, Edit};
use crate::ask::{Ask, Choice};
use crate::command::{Command, Outcome};
use crate::draw::{BatchId, Closing, Draw, Hash, Method, Mix, Pick, Run, Seed, Stage, Step, Task, Terms};
use crate::entry::{Block, Entry};
use crate::event::{Actor, Event, EventKind, Reason};
use crate::fault::{Fault, FrozenPart};
use crate::flaw::Flaw;
use crate::id::{EntryId, PersonId, PoolId, Seats};
use crate::input::{Invalid, check_line, limit, merged};
use crate::list::{self, Head, List};
use crate::message::MessageKind;
use crate::place::Place;
use crate::pool::PoolSpec;
use crate::refusal::{Refusal, Rejection};
use crate::rules::Breach;
use crate::status::Status;
use crate::time::Time;

fn by_the_draw() -> Cause {
    Cause::by(Actor::System).because(Reason::Draw)
}

impl List {
    /// The list's draw, if it is at this stage and the list is being held for it.
    pub fn draw_at(&self, stage: Stage) -> Result<&Draw, Refusal> {
        let draw = self.head().draw.as_ref().ok_or(Fault::NoDraw)?;
        let fault = match draw.stage() {
            Stage::Applying | Stage::Drawn => Fault::AlreadyDrawn,
            _ if !self.settings().awaiting_draw => Fault::NotHeldForDraw,
            now if now == stage => return Ok(draw),
            Stage::Open => Fault::EntriesStillOpen,
            Stage::Closed => Fault::EntriesAlreadyClosed,
        };
        Err(fault.into())
    }
}

impl Batch {
    pub(super) fn draw(&mut self, actor: Actor, step: Step) -> Result<Outcome, Rejection> {
        match step {
            Step::Commit { id, terms, commitment } => self.commit_to_draw(actor, id, terms, commitment)?,
            Step::Close(closing) => self.close_draw(actor, closing)?,
            Step::Run { seed, public_value } => self.run_draw(actor, seed, public_value)?,
            Step::Apply { run_at, from, tasks } => self.apply_draw(run_at, from, tasks),
        }
        Ok(Outcome::Done)
    }

    fn commit_to_draw(&mut self, actor: Actor, id: BatchId, terms: Terms, commitment: Hash) -> Result<(), Rejection> {
        terms.check(self.now)?;
        if let Some(draw) = &self.list.head().draw {
            if draw.run.is_some() {
                return Err(Fault::AlreadyDrawn.into());
            }
            return Err(Fault::AlreadyCommitted.into());
        }
        let draw = Draw { id, terms, commitment, committed_at: self.now, closing: None, run: None };
        self.list.put_head(Head { draw: Some(Arc::new(draw)), ..self.list.head().clone() });
        self.record_head(EventKind::DrawCommitted, actor);
        self.await_draw(actor, true);
        Ok(())
    }

    fn close_draw(&mut self, actor: Actor, closing: Closing) -> Result<(), Refusal> {
        self.list.draw_at(Stage::Open)?;
        self.change_draw(|draw| draw.closing = Some(closing));
        self.record_head(EventKind::DrawClosed, actor);
        Ok(())
    }

    fn run_draw(&mut self, actor: Actor, seed: Seed, public_value: Option<String>) -> Result<(), Rejection> {
        let Draw { id, terms, commitment, .. } = self.list.draw_at(Stage::Closed)?;
        check_line("public_value", public_value.as_deref().unwrap_or_default(), limit::NOTE)?;
        let fault = match (&terms.public_source, &public_value) {
            (Some(source), None) => Some(Flaw::ValuePromised(source.clone())),
            (None, Some(_)) => Some(Flaw::NoValuePromised),
            (_, Some(value)) if Mix::plain(value).is_empty() => Some(Flaw::NothingToMix),
            _ => None,
        };
        fault.map_or(Ok(()), |fault| Err(Invalid::new("public_value", fault)))?;
        if seed.commitment(&self.list.head().slug, *id, terms.method, terms.public_source.as_deref()) != *commitment {
            return Err(Fault::WrongSeed.into());
        }
        let (at, advanced_at) = (self.now, Some(self.now));
        let run = Run { at, seed, public_value, applied: 0, advanced_at, is_published: false, withheld: 0 };
        self.change_draw(|draw| draw.run = Some(run));
        self.record_head(EventKind::DrawRun, actor);
        Ok(())
    }

    fn apply_draw(&mut self, run_at: Time, from: usize, tasks: Vec<Task>) {
        let run = self.list.head().draw.as_ref().and_then(|draw| draw.run.clone());
        let is_next = |run: &Run| run.at == run_at && run.applied == from && run.advanced_at.is_some();
        let Some(mut run) = run.filter(is_next) else { return };
        (run.applied, run.advanced_at) = (from + tasks.len(), Some(self.now));
        for task in tasks {
            match task {
                // One that has ended is numbered too, or reinstating it would put it behind the latecomers.
                Task::Number { entry, number } => {
                    self.change(entry, EventKind::Drawn, by_the_draw(), |entry| entry.place = Place::drawn(number));
                }
                Task::Offer { entry, pools } => run.withheld += usize::from(!self.offer_won_seats(entry, pools)),
                Task::Enroll { person, number, tier, seats, lines } => {
                    run.withheld += seats.len() - self.enroll_drafted(person, number, tier, &seats, &lines);
                }
                Task::Publish => {
                    run.is_published = true;
                    self.await_draw(Actor::System, false);
                }
                Task::Tell(person) => self.tell_of_draw(person),
                Task::Finish => run.advanced_at = None,
            }
        }
        self.change_draw(|draw| draw.run = Some(run));
    }

    fn change_draw(&mut self, edit: impl FnOnce(&mut Draw)) {
        let mut head = self.list.head().clone();
        if let Some(draw) = &mut head.draw {
            edit(Arc::make_mut(draw));
        }
        self.list.put_head(head);
        self.changes.head = true;
    }

    fn await_draw(&mut self, actor: Actor, is_awaited: bool) {
        let mut head = self.list.head().clone();
        head.settings.awaiting_draw = is_awaited;
        self.list.put_head(head);
        self.record_head(EventKind::ListChanged, actor);
        self.needs_review = true;
    }

    fn offer_won_seats(&mut self, id: EntryId, pools: ThinVec<PoolId>) -> bool {
        let list = &self.list;
        let may_have_them = list.entry(id).is_some_and(|entry| {
            entry.status == Status::Waiting
                && list.seats_for(entry, list::Terms::CHOSEN).is_some()
                && list.can_seat(entry, &pools, None)
        });
        if may_have_them {
            self.grant(id, pools, list::Terms::CHOSEN, by_the_draw());
        }
        may_have_them
    }

    /// The rules are asked again, since a record or a section may have changed after closing. Gives the seats taken.
    fn enroll_drafted(&mut self, person: PersonId, number: u32, tier: i16, seats: &[Pick], lines: &[Pick]) -> usize {
        let Some(mut account) = self.list.student_of(person).map(|student| student.account.clone()) else { return 0 };
        let first_new = self.list.next_entry();
        for pick in seats {
            let Some(entry) = self.drafted(person, tier, pick) else { continue };
            if let Some(blocks) = self.list.blocks_for_winner(&entry, &pick.blocks)
                && self.breaches_in_a_draft(&entry).is_empty()
            {
                self.seat_drafted(entry, pick.pools.clone(), blocks);
            }
        }
        let seated = self.list.next_entry().index() - first_new.index();
        for pick in lines {
            let Some(entry) = self.drafted(person, tier, pick) else { continue };
            // A clash with a later pick only means that it is passed over, as with any seat taken while waiting.
            let is_open = !pick.pools.iter().any(|pool| self.list.is_cancelled(*pool));
            if is_open && self.list.applicant(person, self.now).queueing(&entry).is_none() {
                self.write_drafted(Entry { status: Status::Waiting, ..entry }, EventKind::Queued);
            }
        }
        let placed = self.list.entries_of(person).filter(|entry| entry.id >= first_new).flat_map(|entry| entry.pools());
        for pool in placed {
            account.cart.retain(|item| item.pool != *pool && item.backup != Some(*pool));
        }
        account.draw_number = Some(number);
        self.save_account(person, account);
        seated
    }

    /// `None` if the student has since got an entry for the same thing, or its credits are no longer on offer.
    fn drafted(&mut self, person: PersonId, tier: i16, pick: &Pick) -> Option<Entry> {
        let ask = Ask::new(Choice::Pools(pick.pools.clone()), Seats::ONE);
        let ask = Arc::new(self.list.for_credits(ask, Some(pick.credits)).ok()?);
        let holds = |pool| self.list.entries_of(person).find(|entry| entry.granted.contains(&pool));
        let replaces = pick.gives_up.and_then(holds).map(|seat| seat.id);
        let place = Place::drawn(pick.turn);
        let entry = Entry { tier, place, replaces, ..self.draft(person, ask, Actor::Student(person)) };
        self.same_thing(&entry).is_none().then_some(entry)
    }

    fn seat_drafted(&mut self, mut entry: Entry, seats: ThinVec<PoolId>, blocks: ThinVec<Block>) {
        let (id, terms) = (entry.id, self.list.walk_in_terms());
        if !terms.at_once {
            self.write(None, entry, EventKind::Created, by_the_draw());
            return self.offer(id, Offered::Held { seats, blocks }, terms, by_the_draw());
        }
        (entry.status, entry.granted, entry.joined_at) = (Status::Joined, seats, Some(self.now));
        entry.set_blocks(blocks);
        self.write_drafted(entry, EventKind::Joined);
    }

    /// The record is that of any new entry, but the entry is indexed once and not twice, half a million times over.
    fn write_drafted(&mut self, entry: Entry, kind: EventKind) {
        let created = self.event(EventKind::Created, by_the_draw());
        self.changes.events.push(Event { entry: Some(entry.id), status: Some(Status::Unconfirmed), ..created });
        self.write(None, entry, kind, by_the_draw());
    }

    /// The draft stands in for the registration windows. Every other rule holds.
    pub(super) fn breaches_in_a_draft(&self, entry: &Entry) -> Vec<Breach> {
        let mut breaches = self.list.applicant(entry.person, self.now).taking(entry, entry.pools());
        breaches.retain(|breach| !matches!(breach, Breach::NotOpen(_) | Breach::NoOpening));
        breaches
    }

    /// One message each. Whoever has an offer has had theirs.
    fn tell_of_draw(&mut self, person: PersonId) {
        if self.list.head().draw.as_ref().is_some_and(|draw| draw.terms.method == Method::SnakeDraft) {
            if self.list.person(person).is_some_and(|person| person.has_email) {
                self.tell_person(person, MessageKind::Drafted, 0);
            }
            return;
        }
        let drawn = self.list.entries_of(person).filter(|entry| entry.place.is_drawn());
        let first = drawn.min_by_key(|entry| (entry.status == Status::Waiting, entry.rank.unwrap_or(u8::MAX)));
        if let Some(id) = first.filter(|entry| entry.status == Status::Waiting).map(|entry| entry.id) {
            self.tell(id, MessageKind::Waiting);
        }
    }

    /// While a draft is pending, a student's way to a seat is through their cart.
    pub(super) fn objection_of_draft(&self, entry: &Entry) -> Option<Refusal> {
        (matches!(entry.entered_by, Actor::Student(_)) && self.list.head().pending_draft().is_some())
            .then(|| Fault::DraftPending.into())
    }

    /// Keeps staff from undoing what was frozen, and from acting on an order that is half written.
    pub(super) fn refuse_if_frozen(&self, command: &Command) -> Result<(), Refusal> {
        let Some(draw) = self.list.head().pending_draw() else { return Ok(()) };
        let Some(closing) = &draw.closing else { return Ok(()) };
        let cuts = |new: &PoolSpec| {
            let seats = |spec: &PoolSpec| spec.capacity.unwrap_or(Seats(u32::MAX));
            self.list.pool_by_code(&new.code).is_some_and(|old| seats(new) < seats(&old.spec))
        };
        let reorders = |id: EntryId, edit: &Edit| {
            let differs = |entry: &Arc<Entry>| {
                edit.tier.is_some_and(|tier| tier != entry.tier) || edit.boost.is_some_and(|boost| boost != entry.boost)
            };
            id < closing.next_entry && (edit.weight.is_some() || self.find(id).is_some_and(differs))
        };
        let what = match command {
            Command::Invite { .. } => FrozenPart::Invites,
            Command::Entry { id, action: Action::Edit(edit), .. } if reorders(*id, edit) => FrozenPart::Order,
            Command::Entry { id, action, .. } => match action.kind().guards().frozen {
                // Those who came after the closing are not in the draw, though its seats are not for them yet.
                Some(part) if *id < closing.next_entry || part == FrozenPart::Invites => part,
                _ => return Ok(()),
            },
            Command::UpdatePool { code, patch }
                if self
                    .list
                    .pool_by_code(code)
                    .is_some_and(|old| merged(&old.spec, patch).is_ok_and(|new| cuts(&new))) =>
            {
                FrozenPart::Capacity
            }
            Command::ImportPools { pools, fields } if fields.contains(&"capacity") && pools.iter().any(cuts) => {
                FrozenPart::Capacity
            }
            Command::UpdateList(patch)
                if draw.run.is_some() && patch.settings.get("awaiting_draw") == Some(&false.into()) =>
            {
                FrozenPart::Hold
            }
            _ => return Ok(()),
        };
        Err(Fault::Frozen(what).into())
    }
}
