//! One change to a list, with the type of its result.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use seatline_core::{Actor, Changes, Command, Effect, Entry, List, Outcome, PersonId, Pool, Refusal, Status, Time};
use seatline_engine::{Condition, Decided, DryRun, Engine, Error, Result};

#[must_use]
pub struct UseCase<T> {
    pub(crate) command: Command,
    pub(crate) only_if: Option<Condition>,
    pub(crate) is_silent: bool,
    pub(crate) read: fn(Outcome) -> Option<T>,
}

/// What a use case came to.
pub struct Done<T> {
    pub value: T,
    /// As the change left it.
    pub list: Arc<List>,
    pub(crate) changes: Arc<Changes>,
}

/// A row that was made, changed, or found to be as asked already.
#[derive(Clone, Copy)]
pub struct Saved<Id> {
    pub id: Id,
    pub effect: Effect,
}

impl<T> Clone for UseCase<T> {
    fn clone(&self) -> Self {
        Self { command: self.command.clone(), only_if: self.only_if.clone(), ..*self }
    }
}

impl UseCase<()> {
    pub(crate) fn plain(command: Command) -> Self {
        Self::new(command, |_| Some(()))
    }
}

impl<T> UseCase<T> {
    pub(crate) fn new(command: Command, read: fn(Outcome) -> Option<T>) -> Self {
        Self { command, only_if: None, is_silent: false, read }
    }

    /// Binds it to what a confirmation showed. If that no longer holds, it fails with [`Error::Changed`].
    pub fn only_if(self, only_if: Option<Condition>) -> Self {
        Self { only_if, ..self }
    }

    /// With false, which only staff may choose, nobody is told of the change, and the record says so.
    pub fn notify(self, notify: bool) -> Self {
        Self { is_silent: !notify, ..self }
    }

    /// What a student would be refused for, once their turn has come. It is cheap enough for any page.
    pub fn foreseen_refusals(self, list: &List, student: PersonId, now: Time) -> Vec<Refusal> {
        list.preview_refusals(student, self.command, now)
    }

    /// For a caller that runs one of several use cases, and looks only at the list afterwards.
    pub fn without_value(self) -> UseCase<()> {
        UseCase::plain(self.command).only_if(self.only_if).notify(!self.is_silent)
    }
}

impl<T> Done<T> {
    /// For a preview: an entry of each person for whom the time or place of a pool has changed since `before`, whether or
    /// not a message can reach them.
    pub fn moved_entries(&self, before: &List) -> Vec<Arc<Entry>> {
        let has_moved = |old: &&Pool| old.spec.schedule() != self.list.pool(old.id).spec.schedule();
        let old = BTreeMap::from_iter(before.pools().filter(has_moved).map(|old| (old.id, old.spec.clone())));
        if old.is_empty() {
            return Vec::new();
        }
        let mut seen = BTreeSet::new();
        let confirmed = before.entries().filter(|entry| entry.status != Status::Unconfirmed);
        let concerned = confirmed.filter(|entry| self.list.moves_concerning(entry, &old).next().is_some());
        concerned.filter(|entry| seen.insert(entry.person)).cloned().collect()
    }

    /// For a preview: the waits and offers of `before` that have been left with nothing to wait for.
    pub fn ended_waits(&self, before: &List) -> Vec<Arc<Entry>> {
        let has_ended = |entry: &&Arc<Entry>| self.list.entry(entry.id).is_none();
        let is_overtaken =
            |entry: &&Arc<Entry>| self.list.is_too_late_for(&Entry { status: Status::Waiting, ..Entry::clone(entry) });
        let waits = before.entries().filter(|entry| matches!(entry.status, Status::Waiting | Status::Invited));
        waits.filter(has_ended).filter(is_overtaken).cloned().collect()
    }

    /// Each command has one kind of outcome, so another can only be the replay of a different request.
    pub(crate) fn read(Decided { outcome, list, changes }: Decided, read: fn(Outcome) -> Option<T>) -> Result<Self> {
        Ok(Self { value: read(outcome).ok_or(Error::KeyReused)?, list, changes })
    }
}

/// A copy of a list, on which use cases are decided by the code that decides them in earnest.
pub struct Preview(DryRun);

impl Preview {
    pub fn of(engine: &Engine, list: &List, actor: Actor) -> Self {
        Self(engine.preview(list, actor))
    }

    /// Each sees what those before it did.
    pub fn run<T>(&mut self, use_case: UseCase<T>) -> Result<Done<T>> {
        self.0.is_silent = use_case.is_silent;
        Done::read(self.0.decide(use_case.command)?, use_case.read)
    }
}
