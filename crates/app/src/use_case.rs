//! One change to a list, with the type of its result.

use std::sync::Arc;

use seatline_core::{Actor, Changes, Command, Effect, List, Outcome};
use seatline_engine::{Condition, Decided, DryRun, Engine, Error, Result};

#[must_use]
pub struct UseCase<T> {
    pub(crate) command: Command,
    pub(crate) only_if: Option<Condition>,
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
        Self { command: self.command.clone(), only_if: self.only_if.clone(), read: self.read }
    }
}

impl UseCase<()> {
    pub(crate) fn plain(command: Command) -> Self {
        Self::new(command, |_| Some(()))
    }
}

impl<T> UseCase<T> {
    pub(crate) fn new(command: Command, read: fn(Outcome) -> Option<T>) -> Self {
        Self { command, only_if: None, read }
    }

    /// Binds it to what a confirmation showed. If that no longer holds, it fails with [`Error::Changed`].
    pub fn only_if(self, only_if: Option<Condition>) -> Self {
        Self { only_if, ..self }
    }

    /// For a caller that runs one of several use cases, and looks only at the list afterwards.
    pub fn without_value(self) -> UseCase<()> {
        UseCase::plain(self.command).only_if(self.only_if)
    }
}

impl<T> Done<T> {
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
        Done::read(self.0.decide(use_case.command)?, use_case.read)
    }
}
