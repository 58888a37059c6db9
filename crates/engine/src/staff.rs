//! Staff's sessions, and the record of what they do. The database holds only the hash of a session's token.

use std::time::Duration;

use seatline_core::{Actor, ListId, SignInRule, StaffId, Time};
use seatline_store::{CredentialHash, Staff, StaffSession, Transaction};

use crate::credential::{self, hash};
use crate::{Engine, Result};

pub const STAFF_SESSION: Duration = Duration::from_secs(14 * 86_400);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Password,
    Provider,
}

/// How far a session has got. It is worked out at every request, so a new factor or rule holds for old sessions too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    Full,
    MustShowFactor,
    /// The site requires a second factor, and the account has none.
    MustAddFactor,
}

#[derive(Clone)]
pub struct Visit {
    pub staff: Staff,
    pub session: StaffSession,
    pub admission: Admission,
    pub rule: SignInRule,
}

impl Visit {
    pub(crate) fn of(tx: &Transaction<'_>, hash: &CredentialHash, now: Time) -> seatline_store::Result<Option<Self>> {
        let Some(session) = tx.accounts().session(hash, now)? else { return Ok(None) };
        let (rule, has_factor) = (tx.site().sign_in_rule()?, tx.accounts().has_factor(session.staff)?);
        let admission = match rule {
            SignInRule::SingleSignOn if !session.is_by_provider => return Ok(None),
            SignInRule::SecondFactor if !has_factor => Admission::MustAddFactor,
            _ if has_factor && !session.has_factor => Admission::MustShowFactor,
            _ => Admission::Full,
        };
        Ok(tx.accounts().staff(session.staff)?.map(|staff| Self { staff, session, admission, rule }))
    }
}

/// Returns the session's token.
pub(crate) fn begin_session(
    tx: &Transaction<'_>,
    staff: StaffId,
    way: Way,
    now: Time,
) -> seatline_store::Result<String> {
    let token = credential::generate();
    tx.accounts().begin_session(&hash(&token), staff, way == Way::Provider, now, now.plus(STAFF_SESSION))?;
    Ok(token)
}

impl Engine {
    /// The caller must heed its admission.
    pub async fn visit(&self, token: &str) -> Result<Option<Visit>> {
        let (hash, now) = (hash(token), self.now());
        self.read(move |tx| Visit::of(tx, &hash, now)).await
    }

    /// Only someone who has been let all the way in.
    pub async fn staff_in_session(&self, token: &str) -> Result<Option<Staff>> {
        Ok(self.visit(token).await?.filter(|visit| visit.admission == Admission::Full).map(|visit| visit.staff))
    }

    /// Newest first.
    pub async fn sessions_of(&self, staff: StaffId) -> Result<Vec<StaffSession>> {
        let now = self.now();
        self.read(move |tx| tx.accounts().sessions_of(staff, now)).await
    }

    pub async fn note_browser(&self, session: CredentialHash, browser: String) -> Result<()> {
        self.write(move |tx| tx.accounts().note_browser(&session, &browser)).await
    }

    pub async fn end_own_session(&self, staff: StaffId, session: CredentialHash) -> Result<()> {
        let now = self.now();
        self.write(move |tx| {
            if tx.accounts().session(&session, now)?.is_none_or(|session| session.staff != staff) {
                return Ok(());
            }
            tx.accounts().end_session(&session)?;
            tx.history().record_action(now, Actor::Staff(staff), None, "Signed another browser out")
        })
        .await
    }

    pub async fn end_session(&self, token: &str) -> Result<()> {
        let hash = hash(token);
        self.write(move |tx| tx.accounts().end_session(&hash)).await
    }

    /// The name of a member of staff or of an API key.
    pub async fn name_of(&self, actor: Actor) -> Result<Option<String>> {
        match actor {
            Actor::Key(key) => self.keys().key_name(key).await,
            Actor::Staff(staff) => self.read(move |tx| tx.accounts().staff_name(staff)).await,
            _ => Ok(None),
        }
    }

    /// For an action that writes nothing else, such as an export. One that does records itself in its own transaction.
    pub async fn record_action(&self, actor: Actor, list: Option<ListId>, what: String) -> Result<()> {
        let now = self.now();
        self.write(move |tx| tx.history().record_action(now, actor, list, &what)).await
    }
}
