//! What a command came to, by its kind. Each command has one kind of outcome, and a replay is of the same request.

use std::sync::Arc;

use seatline_core::{Checkout, Effect, Entry, Outcome, PersonId, PoolId};
use seatline_engine::{Error, Result};

pub trait Results {
    /// With its position in line, as the command left it.
    fn entry(&self) -> Result<(&Arc<Entry>, Option<u32>, Effect)>;
    fn pool(&self) -> Result<(PoolId, Effect)>;
    fn person(&self) -> Result<(PersonId, Effect)>;
    fn checkout(self) -> Result<Checkout>;
}

impl Results for Outcome {
    fn entry(&self) -> Result<(&Arc<Entry>, Option<u32>, Effect)> {
        let Self::Entry { entry, position, effect } = self else { return Err(Error::KeyReused) };
        Ok((entry, *position, *effect))
    }

    fn pool(&self) -> Result<(PoolId, Effect)> {
        let Self::Pool { pool, effect } = *self else { return Err(Error::KeyReused) };
        Ok((pool, effect))
    }

    fn person(&self) -> Result<(PersonId, Effect)> {
        let Self::Person { person, effect } = *self else { return Err(Error::KeyReused) };
        Ok((person, effect))
    }

    fn checkout(self) -> Result<Checkout> {
        let Self::Cart(checkout) = self else { return Err(Error::KeyReused) };
        Ok(checkout)
    }
}
