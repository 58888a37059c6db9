//! What the site requires of everyone who signs in.

use seatline_core::{Actor, Invalid, SignInRule};

use super::refuse;
use crate::parts::Accounts;
use crate::{Result, Visit};

impl Accounts<'_> {
    pub async fn sign_in_rule(self) -> Result<SignInRule> {
        self.engine.read(|tx| tx.site().sign_in_rule()).await
    }

    /// An owner must meet a rule to make it, and so is never shut out by it. With no visit it is the command line's.
    pub async fn set_sign_in_rule(self, by: Option<&Visit>, rule: SignInRule) -> Result<()> {
        let session = by.map(|visit| visit.session.clone());
        self.change_accounts(move |tx, now| {
            match (&session, rule) {
                _ if tx.site().sign_in_rule()? == rule => return Ok(Ok(())),
                (Some(own), SignInRule::SecondFactor) if !tx.accounts().has_factor(own.staff)? => {
                    return refuse(Invalid::new("rule", "needs you to add a second factor of your own first"));
                }
                (Some(own), SignInRule::SingleSignOn) if !own.is_by_provider => {
                    return refuse(Invalid::new("rule", "needs you to sign in with single sign-on first"));
                }
                _ => tx.site().set_sign_in_rule(rule)?,
            }
            let what = match rule {
                SignInRule::Nothing => "Let staff sign in with a password alone",
                SignInRule::SecondFactor => "Required a second factor of all staff",
                SignInRule::SingleSignOn => "Required single sign-on of all staff",
            };
            let actor = session.map_or(Actor::CommandLine, |own| Actor::Staff(own.staff));
            tx.history().record_action(now, actor, None, what).map(Ok)
        })
        .await
    }
}
