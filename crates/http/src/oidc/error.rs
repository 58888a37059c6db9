//! Why someone could not be identified. None of it holds a token, so all of it may be logged.

use std::sync::Mutex;

use seatline_engine::ThrottledLog;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The provider is down or wrongly set up, which says nothing about the person.
    #[error("{0}")]
    Unavailable(String),
    #[error("the provider says that the code is spent or has expired ({0})")]
    SpentCode(String),
    #[error("the provider sent back {0}")]
    Declined(String),
    #[error("the ID token {0}")]
    Refused(#[from] Fault),
}

impl Error {
    /// When one sign-in fails thousands may, so they share one allowance of lines in the log.
    pub fn log(&self) {
        static LOG: Mutex<ThrottledLog> = Mutex::new(ThrottledLog::NONE);
        if let Ok(mut log) = LOG.try_lock() {
            log.failed("a sign-in", self);
        }
    }
}

/// A provider's own words, made fit for the log. Anyone can write those of a callback.
pub fn reason(error: &str, description: Option<&str>) -> String {
    let words = description.map_or_else(|| error.to_owned(), |description| format!("{error:.64}: {description}"));
    words.escape_debug().take(400).collect()
}

/// What is wrong with an ID token.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("is not a signed JSON Web Token")]
    Malformed,
    #[error("is another type of token, such as an access token")]
    Type,
    #[error("uses an algorithm other than RS256, PS256 or ES256")]
    Algorithm,
    #[error("has a critical extension that is not understood")]
    Extension,
    #[error("is signed with a key that the provider does not publish")]
    UnknownKey,
    #[error("has a wrong signature")]
    Signature,
    #[error("is from another issuer")]
    Issuer,
    #[error("is for another audience")]
    Audience,
    #[error("has expired")]
    Expired,
    #[error("is dated in the future")]
    Premature,
    #[error("was issued too long ago")]
    Stale,
    #[error("is from an earlier sign-in, though the provider was told to ask again")]
    NotAskedAgain,
    #[error("has the nonce of another sign-in")]
    Nonce,
    #[error("has a different subject from the provider's user information")]
    Subject,
    #[error("has no usable `{0}` claim")]
    MissingClaim(String),
    #[error("has several values in its `{0}` claim")]
    SeveralValues(String),
    #[error("has an email address that the provider has not verified")]
    UnverifiedEmail,
}
