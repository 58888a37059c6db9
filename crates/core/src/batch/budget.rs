//! How much one batch may do, and so how long it can hold its list and, on SQLite, the whole database.

use super::Batch;
use crate::list::List;

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// The work that had been done when the first step was taken.
    first_step_at: Option<u64>,
    /// A cancelled pool may still have people in it, because a batch ran out of steps.
    pub may_owe_cancellations: bool,
    /// A walk down a long line has been left to the next batch.
    pub has_broken_off: bool,
}

impl Budget {
    pub fn for_batch_of(list: &List) -> Self {
        Self { first_step_at: None, may_owe_cancellations: !list.unsettled.is_empty(), has_broken_off: false }
    }
}

impl Batch {
    /// The most lapses and promotions in one batch.
    pub const STEPS: usize = 2_000;

    /// The [`work`](Self::work) after which a batch takes no more commands.
    pub const WORK: u64 = 250_000;

    /// What the batch has cost so far, as a weighted count of the lanes, pools and people that it has looked at.
    pub fn work(&self) -> u64 {
        self.list.work()
    }

    /// Whether the batch has as much to write, or has done as much work, as one transaction should take.
    pub fn is_full(&self) -> bool {
        self.changes.events.len() >= Self::STEPS || self.work() >= Self::WORK
    }

    /// Steps may go past what makes a batch full, so that its last command has room for what follows from it. The first
    /// is always allowed, and work is counted from there, so a batch gets on however long it took to find that one.
    pub(super) fn take_step(&mut self) -> bool {
        let (work, events) = (self.work(), self.changes.events.len());
        match self.budget.first_step_at {
            None => self.budget.first_step_at = Some(work),
            Some(first) if work - first >= 2 * Self::WORK || events >= Self::STEPS * 5 / 4 => self.steps_left = 0,
            Some(_) => {}
        }
        let has_steps = self.steps_left > 0;
        self.steps_left = self.steps_left.saturating_sub(1);
        has_steps
    }
}
