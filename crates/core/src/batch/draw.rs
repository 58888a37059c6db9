//! A list's draw, from the commitment to the last mail. The result is worked out elsewhere, and arrives in steps.

use std::sync::Arc;

use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::action::{Action, Edit};
use crate::command::{Command, Outcome};
use crate::draw::{BatchId, Closing, Drafted, Draw, Hash, Method, Mix, Run, Seed, Stage, Step, Task, Terms};
use crate::entry::Entry;
use crate::event::{Actor, EventKind, Reason};
use crate::fault::{Fault, FrozenPart};
use crate::flaw::Flaw;
use crate::id::{EntryId, PersonId, PoolId, Seats};
use crate::input::{Invalid, check_line, limit, merged};
use crate::list;
use crate::message::MessageKind;
use crate::place::Place;
use crate::pool::PoolSpec;
use crate::refusal::{Refusal, Rejection};
use crate::status::Status;
use crate::time::Time;

pub(super) fn by_the_draw() -> Cause {
    Cause::by(Actor::System).because(Reason::Draw)
}

impl Batch {
    pub(super) fn draw(&mut self, actor: Actor, step: Step) -> Result<Outcome, Rejection> {
        match step {
            Step::Commit { id, terms, commitment } => self.commit_to_draw(actor, id, terms, commitment)?,
            Step::Close(closing) => self.close_draw(actor, closing)?,
            Step::Run { seed, public_value } => self.run_draw(actor, seed, public_value)?,
            Step::OpenWindow { draw, closing, seed } => self.open_window(*draw, closing, seed),
            Step::Apply { draw, run_at, from, tasks } => self.apply_draw(draw, run_at, from, tasks),
        }
        Ok(Outcome::Done)
    }

    fn commit_to_draw(
        &mut self,
        actor: Actor,
        id: BatchId,
        mut terms: Terms,
        commitment: Hash,
    ) -> Result<(), Rejection> {
        terms.check(self.now)?;
        if terms.at_opening {
            let opening = self.list.settings().opens_at.filter(|opening| *opening > self.now);
            terms.closes_at = Some(opening.ok_or_else(|| Invalid::new("at_opening", Flaw::NoOpeningAhead))?);
        }
        if !terms.another_round && self.list.draws().any(|draw| draw.run.is_some() && draw.terms.window().is_none()) {
            return Err(Fault::AlreadyDrawn.into());
        }
        if self.list.head().draw.as_ref().is_some_and(|draw| !draw.is_finished()) || self.list.draw_by_id(id).is_some()
        {
            return Err(Fault::AlreadyCommitted.into());
        }
        let (number, round) = self.list.next_draw();
        let draw = Draw { number, round, id, terms, commitment, committed_at: self.now, closing: None, run: None };
        if round >= Place::ROUNDS && draw.assigns_places() {
            return Err(Fault::NoMoreRounds { most: Place::ROUNDS }.into());
        }
        self.begin_draw(actor, draw);
        self.await_draw(actor, true);
        Ok(())
    }

    pub(super) fn begin_draw(&mut self, actor: Actor, draw: Draw) {
        let mut head = self.list.head().clone();
        if let Some(earlier) = head.draw.replace(Arc::new(draw)) {
            self.list.put_earlier_draw(earlier.clone());
            self.changes.earlier_draws.push(earlier);
        }
        self.list.put_head(head);
        self.record_head(EventKind::DrawCommitted, actor);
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
        let run = Run::new(self.now, seed, public_value);
        self.change_draw(|draw| draw.run = Some(run));
        self.record_head(EventKind::DrawRun, actor);
        Ok(())
    }

    fn apply_draw(&mut self, id: BatchId, run_at: Time, from: usize, tasks: Vec<Task>) {
        let Some(draw) = self.list.head().draw.clone().filter(|draw| draw.id == id) else { return };
        let is_next = |run: &Run| run.at == run_at && run.applied == from && run.advanced_at.is_some();
        let Some(mut run) = draw.run.clone().filter(is_next) else { return };
        (run.applied, run.advanced_at) = (from + tasks.len(), Some(self.now));
        for task in tasks {
            match task {
                // One that has ended is numbered too, or reinstating it would put it behind the latecomers.
                Task::Number { entry, number } => {
                    let place = Place::drawn(draw.round, number);
                    self.change(entry, EventKind::Drawn, by_the_draw(), |entry| entry.place = place);
                }
                Task::Offer { entry, pools } => run.withheld += usize::from(!self.offer_won_seats(entry, pools)),
                Task::Enroll { person, number, tier, seats, lines, wishes } => {
                    let drafted = wishes.map(|wishes| Drafted { draw: draw.id, number, wishes });
                    run.withheld += self.enroll_drafted(&draw, (person, tier), drafted, &seats, &lines);
                }
                Task::Queue { person, pick } => self.queue_at_the_back(&draw, person, &pick),
                Task::Publish => {
                    (run.is_published, self.needs_review) = (true, true);
                    if draw.terms.window().is_none() {
                        self.await_draw(Actor::System, false);
                    }
                }
                Task::Tell(person) => self.tell_of_draw(person),
                Task::Finish => run.advanced_at = None,
            }
        }
        self.change_draw(|draw| draw.run = Some(run));
    }

    pub(super) fn change_draw(&mut self, edit: impl FnOnce(&mut Draw)) {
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
