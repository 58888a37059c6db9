//! Staff accounts: their passwords, the links that set them, and who holds which role.
//!
//! Every change takes the site's lock, so that a check and what follows from it are one step on any node.

mod factors;
mod first_run;
mod passkeys;
mod password;
mod password_link;
mod rule;
mod sign_in;
mod team;
mod throttle;

pub use factors::NewApp;
pub use first_run::FIRST_RUN_LINK;
pub use passkeys::Passkeys;
pub use password::SHORTEST_PASSWORD;
pub use password_link::{Handover, INVITATION_LINK, PasswordLink, RESET_LINK};
use seatline_core::{Invalid, Time, input};
use seatline_store::Transaction;
pub use sign_in::Proof;
pub use team::{Added, Appointment, Place};
pub use throttle::{THROTTLE_WINDOW, Visitor};

use crate::parts::Accounts;
use crate::{Error, Result};

/// A refusal does not roll back, so it must come before the first write.
type Verdict<T> = seatline_store::Result<Result<T, Error>>;

fn refuse<T>(why: impl Into<Error>) -> Verdict<T> {
    Ok(Err(why.into()))
}

pub(crate) fn tidy_name(name: &str) -> Result<String, Invalid> {
    input::tidy("name", Some(name.to_owned()))?.ok_or_else(|| Invalid::new("name", "must not be empty"))
}

impl Accounts<'_> {
    async fn change_accounts<T: Send + 'static>(
        self,
        change: impl FnOnce(&Transaction<'_>, Time) -> Verdict<T> + Send + 'static,
    ) -> Result<T> {
        let now = self.engine.now();
        self.engine.write(move |tx| tx.site().lock_site().and_then(|()| change(tx, now))).await?
    }
}
