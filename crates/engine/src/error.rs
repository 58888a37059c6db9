//! Why a request failed, and whether it may have been applied all the same.

use std::time::Duration;

use seatline_core::{Invalid, Rejection};
use tokio::task::JoinError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rejected(#[from] Rejection),
    #[error("this idempotency key was already used for a different request")]
    KeyReused,
    /// The request's [condition](crate::Request::only_if) no longer holds. Nothing was applied.
    #[error("the list has changed since this was shown")]
    Changed,
    /// It takes this role, or a higher one. Nothing was applied.
    #[error("this needs the {0} role")]
    Forbidden(seatline_core::Role),
    /// A limit was reached, and this is how long until it allows another request. Nothing was applied.
    #[error("too many requests")]
    TooFast(Duration),
    /// It has been queued behind about this many others, and will be decided in its turn.
    #[error("it is waiting for its turn")]
    InLine { ahead: usize },
    /// The queue is full. Nothing was applied.
    #[error("too many changes are already waiting")]
    Overloaded,
    /// Nothing was applied.
    #[error("{0}")]
    Unavailable(String),
    /// The change may or may not have been applied; a retry with the same key finds out.
    #[error("{0}")]
    OutcomeUnknown(String),
    /// The work panicked, which is a fault in Seatline. The log has the place.
    #[error("the work failed unexpectedly")]
    Panicked,
}

impl From<JoinError> for Error {
    fn from(error: JoinError) -> Self {
        if error.is_panic() { Self::Panicked } else { Self::OutcomeUnknown(error.to_string()) }
    }
}

impl From<seatline_store::Error> for Error {
    fn from(error: seatline_store::Error) -> Self {
        match error {
            seatline_store::Error::OutcomeUnknown(_) => Self::OutcomeUnknown(error.to_string()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::Rejected(invalid.into())
    }
}

impl Error {
    /// For a failure to read back a change that has committed, which must not be taken to mean that it has not.
    pub(crate) fn after_commit(self) -> Self {
        match self {
            Self::Overloaded | Self::Unavailable(_) => Self::OutcomeUnknown(self.to_string()),
            other => other,
        }
    }

    pub(crate) fn stopping() -> Self {
        Self::Unavailable("the server is shutting down".into())
    }

    pub(crate) fn opening() -> Self {
        Self::Unavailable(
            "the carts entered for an opening go first, and a running server drafts them; try again once it has".into(),
        )
    }

    pub(crate) fn no_such_list() -> Self {
        Self::Rejected(Rejection::NotFound("list"))
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
