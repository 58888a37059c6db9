//! The link that makes a site's first account. Nothing is stored: it is its expiry and a signature, and it is spent
//! once there is any account.

use std::time::Duration;

use data_encoding::BASE64URL_NOPAD;
use seatline_core::{Actor, Email, Rejection, Role, Time};
use subtle::ConstantTimeEq;

use super::{password, refuse, tidy_name};
use crate::parts::Accounts;
use crate::staff::{Way, begin_session};
use crate::{Result, Secret};

pub const FIRST_RUN_LINK: Duration = Duration::from_secs(3_600);

fn token(secret: &Secret, expires_at: Time) -> String {
    let expiry = expires_at.millis().to_le_bytes();
    BASE64URL_NOPAD.encode(&[&secret.sign("first run", &[&expiry])[..], &expiry].concat())
}

fn expiry(secret: &Secret, text: &str) -> Option<Time> {
    let expires_at =
        Time::from_millis(i64::from_le_bytes(*BASE64URL_NOPAD.decode(text.as_bytes()).ok()?.last_chunk()?));
    bool::from(token(secret, expires_at).as_bytes().ct_eq(text.as_bytes())).then_some(expires_at)
}

impl Accounts<'_> {
    pub async fn has_staff(self) -> Result<bool> {
        self.engine.read(|tx| tx.accounts().has_staff()).await
    }

    /// `None` once there is an account.
    pub async fn first_run_path(self, secret: &Secret) -> Result<Option<String>> {
        let path = format!("/staff/setup/{}", token(secret, self.engine.now().plus(FIRST_RUN_LINK)));
        Ok((!self.has_staff().await?).then_some(path))
    }

    pub async fn is_first_run_link(self, secret: &Secret, token: &str) -> Result<bool> {
        Ok(expiry(secret, token).is_some_and(|expiry| self.engine.now() < expiry) && !self.has_staff().await?)
    }

    /// Makes the first owner, and returns the token of their session.
    pub async fn set_up(
        self,
        secret: &Secret,
        token: &str,
        email: Email,
        name: &str,
        password: &str,
    ) -> Result<String> {
        const SPENT: Rejection = Rejection::NotFound("link");
        if !self.is_first_run_link(secret, token).await? {
            return Err(SPENT.into());
        }
        let (name, password_hash) = (tidy_name(name)?, password::choose(password, &email).await?);
        self.change_accounts(move |tx, now| {
            if tx.accounts().has_staff()? {
                return refuse(SPENT);
            }
            let owner = tx.accounts().add_staff(&email, &name, Some(Role::Owner), now)?;
            tx.accounts().set_password_hash(owner, Some(&password_hash))?;
            tx.history().record_action(now, Actor::Staff(owner), None, "Set up the site, as its first owner")?;
            begin_session(tx, owner, Way::Password, now).map(Ok)
        })
        .await
    }
}
