//! Signing in with a password, and what people change about their own account.

use seatline_core::{Actor, Email, StaffId};
use seatline_store::Staff;

use super::{Visitor, password, tidy_name};
use crate::Result;
use crate::parts::Accounts;
use crate::staff::begin_session;

pub enum SignIn {
    /// With its token.
    Session(String),
    /// The password is wrong, or there is no such account.
    Wrong,
    Throttled,
}

impl Accounts<'_> {
    pub async fn sign_in(self, visitor: &Visitor, email: &Email, password: &str) -> Result<SignIn> {
        self.prove(visitor, email, password, None).await
    }

    /// Ends the account's sessions, and begins a new one.
    pub async fn change_password(self, visitor: &Visitor, staff: &Staff, current: &str, new: &str) -> Result<SignIn> {
        let replacement = password::choose(new, &staff.email).await?;
        self.prove(visitor, &staff.email, current, Some(replacement)).await
    }

    async fn prove(self, visitor: &Visitor, email: &Email, password: &str, new_hash: Option<String>) -> Result<SignIn> {
        let (guess, email) = (visitor.guess(email, self.engine.now()), email.clone());
        if !self.spend(guess.clone()).await? {
            return Ok(SignIn::Throttled);
        }
        let staff = self.engine.read(move |tx| tx.accounts().staff_with_email(&email)).await?;
        let is_right =
            password::matches(password, staff.as_ref().and_then(|staff| staff.password_hash.clone())).await?;
        let Some(staff) = staff.filter(|_| is_right) else { return Ok(SignIn::Wrong) };
        self.change_accounts(move |tx, now| {
            // It may have been changed while it was being checked.
            if tx.accounts().staff(staff.id)?.is_none_or(|latest| latest.password_hash != staff.password_hash) {
                return Ok(Ok(SignIn::Wrong));
            }
            guess.withdraw(tx)?;
            if new_hash.is_some() {
                tx.accounts().set_password_hash(staff.id, new_hash.as_deref())?;
            }
            let what = if new_hash.is_some() { "Changed their password" } else { "Signed in with a password" };
            tx.history().record_action(now, Actor::Staff(staff.id), None, what)?;
            Ok(Ok(SignIn::Session(begin_session(tx, staff.id, now)?)))
        })
        .await
    }

    /// For someone whose address has been proven in another way. Returns the session's token if they have an account.
    pub async fn sign_in_vouched(self, email: Email, how: &'static str) -> Result<Option<String>> {
        self.change_accounts(move |tx, now| {
            let Some(staff) = tx.accounts().staff_with_email(&email)? else { return Ok(Ok(None)) };
            tx.history().record_action(now, Actor::Staff(staff.id), None, &format!("Signed in {how}"))?;
            Ok(Ok(Some(begin_session(tx, staff.id, now)?)))
        })
        .await
    }

    pub async fn rename_staff(self, staff: &Staff, name: &str) -> Result<()> {
        let (id, name) = (staff.id, tidy_name(name)?);
        if name == staff.name {
            return Ok(());
        }
        let what = format!("Changed their name from {} to {name}", staff.name);
        self.change_accounts(move |tx, now| {
            tx.accounts().rename_staff(id, &name)?;
            tx.history().record_action(now, Actor::Staff(id), None, &what).map(Ok)
        })
        .await
    }

    pub async fn sign_out_everywhere(self, staff: StaffId) -> Result<()> {
        self.change_accounts(move |tx, now| {
            tx.accounts().end_sessions_of(staff)?;
            tx.history().record_action(now, Actor::Staff(staff), None, "Signed out everywhere").map(Ok)
        })
        .await
    }
}
