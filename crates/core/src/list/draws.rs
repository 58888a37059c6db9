//! A list's draws. The latest is in its head, and each earlier one is a row of its own.

use std::sync::Arc;

use imbl::OrdMap;

use super::List;
use crate::dense::Dense;
use crate::draw::{BatchId, Draw, Method, Stage};
use crate::entry::Entry;
use crate::fault::Fault;
use crate::refusal::Refusal;
use crate::time::Time;

#[derive(Clone, Debug, Default)]
pub(super) struct EarlierDraws {
    all: Dense<Arc<Draw>>,
    numbers: OrdMap<BatchId, usize>,
}

impl List {
    /// In the order in which they were made.
    pub fn put_earlier_draw(&mut self, draw: Arc<Draw>) {
        self.earlier_draws.numbers.insert(draw.id, self.earlier_draws.all.len());
        self.earlier_draws.all.push(draw);
    }

    pub fn earlier_draw_count(&self) -> usize {
        self.earlier_draws.all.len()
    }

    /// Oldest first.
    pub fn draws(&self) -> impl Iterator<Item = &Arc<Draw>> {
        self.earlier_draws.all.iter().chain(&self.head.draw)
    }

    pub fn draw_by_id(&self, id: BatchId) -> Option<&Arc<Draw>> {
        let earlier = || self.earlier_draws.all.get(*self.earlier_draws.numbers.get(&id)?);
        self.head.draw.as_ref().filter(|draw| draw.id == id).or_else(earlier)
    }

    /// The one that assigned the places of this round.
    pub fn draw_of_round(&self, round: u8) -> Option<&Arc<Draw>> {
        self.draws().find(|draw| draw.round == round && draw.run.is_some() && draw.assigns_places())
    }

    /// The draw that placed an entry, and the number that its person drew.
    pub fn tie_breaker(&self, entry: &Entry) -> Option<(BatchId, u32)> {
        let draw = self.draw_of_round(entry.place.round()?)?;
        let number = match draw.terms.method {
            // There the place is the turn at which the wish came up.
            Method::SnakeDraft => self.student_of(entry.person)?.account.draw_number?,
            _ => entry.place.get(),
        };
        Some((draw.id, number))
    }

    /// The list's latest draw, if it is at this stage and the list is being held for it.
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

    /// The number and the round of the next draw.
    pub(crate) fn next_draw(&self) -> (u32, u8) {
        let after =
            |draw: &Arc<Draw>| (draw.number + 1, draw.round + u8::from(draw.run.is_some() && draw.assigns_places()));
        self.head.draw.as_ref().map_or((0, 0), after)
    }

    /// When a draw is to be closed, run or taken up again, though nobody asks.
    pub fn draw_due_at(&self) -> Option<Time> {
        let is_busy = self.head.draw.as_ref().is_some_and(|draw| draw.resumes_from().is_some());
        self.head.draw_due_at().into_iter().chain(self.next_window().filter(|_| !is_busy && self.can_draft())).min()
    }
}
