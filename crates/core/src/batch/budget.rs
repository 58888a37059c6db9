//! How much one batch may do, and so how long it can hold its list and, on SQLite, the whole database.

use super::Batch;
use crate::list::List;

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// The work that had been done when the first step was taken.
    first_step_at: Option<u64>,
    /// A cancelled pool may still have people in it, because a batch ran out of steps.
    pub may_owe_cancellations: bool,
}

impl Budget {
    pub fn for_batch_of(list: &List) -> Self {
        Self { first_step_at: None, may_owe_cancellations: !list.unsettled.is_empty() }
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

    /// Work is counted from the first step, so a batch gets on however long it took to find that one. Twice as much
    /// is allowed as for commands, so that the last command to be taken has room for what follows from it.
    pub(super) fn take_step(&mut self) -> bool {
        let work = self.work();
        if work - *self.budget.first_step_at.get_or_insert(work) >= 2 * Self::WORK {
            self.steps_left = 0;
        }
        let has_steps = self.steps_left > 0;
        self.steps_left = self.steps_left.saturating_sub(1);
        has_steps
    }
}
