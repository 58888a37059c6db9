//! Links that set a password and sign in, once. The database holds only their hashes.

use std::time::Duration;

use data_encoding::BASE64URL_NOPAD;
use seatline_core::{Actor, Email, Rejection, SignInRule, StaffId, Time};
use seatline_store::{Staff, Transaction};

use super::throttle::Visitor;
use super::{password, refuse};
use crate::credential::{self, hash};
use crate::parts::Accounts;
use crate::staff::{Way, begin_session};
use crate::{Result, Secret, random};

pub const INVITATION_LINK: Duration = Duration::from_secs(3 * 86_400);
pub const RESET_LINK: Duration = Duration::from_secs(3_600);

/// How a link reaches the person whom it is for.
#[derive(Clone)]
pub enum Handover {
    /// Whoever asked for it passes it on.
    Shown,
    /// The outbox makes it again from the secret and a stored nonce.
    Mailed(Secret),
}

/// A credential. It has no `Debug`, to keep it out of logs.
pub struct PasswordLink(String);

impl PasswordLink {
    pub fn mailed(secret: &Secret, nonce: &[u8; 16]) -> Self {
        Self(BASE64URL_NOPAD.encode(&secret.sign("password link", &[nonce])))
    }

    pub fn path(&self) -> String {
        format!("/staff/password/{}", self.0)
    }
}

impl Handover {
    /// Gives the link only if it is to be shown.
    pub(super) fn issue(
        &self,
        tx: &Transaction<'_>,
        staff: StaffId,
        now: Time,
        lifetime: Duration,
    ) -> seatline_store::Result<Option<PasswordLink>> {
        let (link, nonce) = match self {
            Self::Shown => (PasswordLink(credential::generate()), None),
            Self::Mailed(secret) => {
                let nonce = random();
                (PasswordLink::mailed(secret, &nonce), Some(nonce))
            }
        };
        tx.accounts().add_password_link(&hash(&link.0), staff, nonce.as_ref(), now, now.plus(lifetime))?;
        Ok(nonce.is_none().then_some(link))
    }
}

impl Accounts<'_> {
    /// Whose link this is, while it works.
    pub async fn follow_password_link(self, token: &str) -> Result<Option<Staff>> {
        let (hash, now) = (hash(token), self.engine.now());
        self.engine.read(move |tx| tx.accounts().staff_with_link(&hash, now)).await
    }

    /// Spends the link, ends the account's sessions, and returns the token of a new one.
    pub async fn set_password_by_link(self, token: &str, password: &str) -> Result<String> {
        const SPENT: Rejection = Rejection::NotFound("link");
        let staff = self.follow_password_link(token).await?.ok_or(SPENT)?;
        let (link, password_hash) = (hash(token), password::choose(password, &staff.email).await?);
        self.change_accounts(move |tx, now| {
            if tx.accounts().staff_with_link(&link, now)?.is_none()
                || tx.site().sign_in_rule()? == SignInRule::SingleSignOn
            {
                return refuse(SPENT);
            }
            tx.accounts().set_password_hash(staff.id, Some(&password_hash))?;
            tx.history().record_action(now, Actor::Staff(staff.id), None, "Set their password from a link")?;
            begin_session(tx, staff.id, Way::Password, now).map(Ok)
        })
        .await
    }

    /// Mails a link if the address has an account and has not just had several. The caller cannot tell which.
    pub async fn request_password_reset(self, visitor: &Visitor, email: Email) -> Result<()> {
        let handover = Handover::Mailed(visitor.secret.clone());
        if !self.spend(visitor.resets(&email, self.engine.now())).await? {
            return Ok(());
        }
        self.change_accounts(move |tx, now| {
            if let Some(staff) = tx.accounts().staff_with_email(&email)? {
                handover.issue(tx, staff.id, now, RESET_LINK)?;
            }
            Ok(Ok(()))
        })
        .await
    }
}
