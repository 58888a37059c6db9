//! Hashing passwords with argon2id, at the cost that OWASP recommends: 19 MiB and two passes.

use std::collections::BTreeSet;
use std::time::Duration;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use seatline_core::{Email, Invalid};
use tokio::sync::Semaphore;

use crate::{Error, Result, random};

pub const SHORTEST_PASSWORD: usize = 12;
const LONGEST_PASSWORD: usize = 256;
const FEWEST_DIFFERENT_CHARACTERS: usize = 5;

/// However many people are guessing, they get no more of the machine than this.
static HASHES_AT_ONCE: Semaphore = Semaphore::const_new(2);
const WAIT_FOR_TURN: Duration = Duration::from_secs(5);

/// Checks a newly chosen password, and gives its hash.
pub(super) async fn choose(password: &str, email: &Email) -> Result<String> {
    let fault = match password.chars().count() {
        length if length < SHORTEST_PASSWORD => format!("must be at least {SHORTEST_PASSWORD} characters"),
        length if length > LONGEST_PASSWORD => format!("must be at most {LONGEST_PASSWORD} characters"),
        _ if password.eq_ignore_ascii_case(email.as_str()) => "cannot be your email address".into(),
        _ if password.chars().collect::<BTreeSet<_>>().len() < FEWEST_DIFFERENT_CHARACTERS => {
            "is too repetitive".into()
        }
        _ => {
            let password = password.to_owned();
            return in_turn(move || hash(&password)).await;
        }
    };
    Err(Invalid::new("password", fault).into())
}

/// Without a hash it takes just as long, so that its time does not tell who has an account.
pub(super) async fn matches(password: &str, known: Option<String>) -> Result<bool> {
    let password: String = password.chars().take(LONGEST_PASSWORD + 1).collect();
    in_turn(move || match known {
        Some(known) => Argon2::default().verify_password(password.as_bytes(), known.as_str()).is_ok(),
        None => {
            std::hint::black_box(hash(&password));
            false
        }
    })
    .await
}

fn hash(password: &str) -> String {
    let hash = Argon2::default().hash_password_with_salt(password.as_bytes(), &random::<16>());
    hash.expect("the password and the salt are within argon2's limits").to_string()
}

async fn in_turn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let turn = tokio::time::timeout(WAIT_FOR_TURN, HASHES_AT_ONCE.acquire()).await;
    let turn = turn.ok().and_then(Result::ok).ok_or(Error::Overloaded)?;
    // The thread keeps the turn, since it goes on working when a client hangs up.
    let finished = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work()
    });
    finished.await.map_err(|error| Error::Unavailable(error.to_string()))
}
