//! Making pools and changing them.

use seatline_core::{Command, Object, Outcome, PoolId, PoolSpec, Seats};

use crate::{Saved, UseCase};

fn saving(command: Command) -> UseCase<Saved<PoolId>> {
    UseCase::new(command, |outcome| {
        let Outcome::Pool { pool, effect } = outcome else { return None };
        Some(Saved { id: pool, effect })
    })
}

pub fn create(spec: PoolSpec) -> UseCase<Saved<PoolId>> {
    saving(Command::CreatePool(Box::new(spec)))
}

/// Leaves those that exist as they are, and gives how many were new.
pub fn create_missing(pools: Vec<PoolSpec>) -> UseCase<usize> {
    let read = |outcome| if let Outcome::Imported { created, .. } = outcome { Some(created) } else { None };
    UseCase::new(Command::ImportPools { pools, fields: Vec::new() }, read)
}

pub fn update(code: String, patch: Object) -> UseCase<Saved<PoolId>> {
    saving(Command::UpdatePool { code, patch })
}

/// Cancelling takes out everyone who is in it or in its line, and tells them.
pub fn set_cancelled(code: String, is_cancelled: bool) -> UseCase<Saved<PoolId>> {
    update(code, Object::from_iter([("cancelled".into(), is_cancelled.into())]))
}

/// Adds seats that were freed in some other system.
pub fn release(code: String, count: Seats) -> UseCase<Saved<PoolId>> {
    saving(Command::Release { code, count })
}
