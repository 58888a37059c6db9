//! Passkeys as a second factor. A challenge is kept with its session, and is spent by its first answer.

use std::sync::Arc;

use seatline_core::{FactorKind, Invalid, StaffId};
use seatline_store::{Factor, Transaction};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use url::Url;
use webauthn_rs::prelude::{Passkey, Uuid, Webauthn, WebauthnBuilder, WebauthnResult};

use super::factors::{add, conclude};
use super::{Proof, refuse, tidy_name};
use crate::parts::Accounts;
use crate::{Result, Visit, random};

/// The site, as passkeys know it.
#[derive(Clone)]
pub struct Passkeys(Arc<Webauthn>);

impl Passkeys {
    /// `None` where browsers would offer none: at an IP address, or without TLS anywhere but on `localhost`.
    pub fn at(public_url: &str) -> Option<Self> {
        let url = Url::parse(public_url).ok()?;
        let domain = url.domain().filter(|domain| url.scheme() == "https" || *domain == "localhost")?;
        Some(Self(Arc::new(WebauthnBuilder::new(domain, &url).ok()?.rp_name("Seatline").build().ok()?)))
    }
}

fn read<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok()
}

fn passkeys_of(tx: &Transaction<'_>, staff: StaffId) -> seatline_store::Result<Vec<(Factor, Passkey)>> {
    let stored = tx.accounts().factors_of(staff)?.into_iter().filter(|factor| factor.kind == FactorKind::Passkey);
    Ok(stored.filter_map(|factor| read(&factor.state).map(|passkey| (factor, passkey))).collect())
}

fn unusable() -> Invalid {
    Invalid::new("passkey", "could not be used. Try again")
}

impl Accounts<'_> {
    /// The options for `navigator.credentials.create`.
    pub async fn ask_for_new_passkey(self, site: Passkeys, visit: &Visit) -> Result<Value> {
        let staff = visit.staff.clone();
        self.challenge(visit, move |own| {
            let known = own.iter().map(|passkey| passkey.cred_id().clone()).collect();
            site.0.start_passkey_registration(
                Uuid::from_bytes(random()),
                staff.email.as_str(),
                &staff.name,
                Some(known),
            )
        })
        .await
    }

    /// The options for `navigator.credentials.get`.
    pub async fn ask_for_passkey(self, site: Passkeys, visit: &Visit) -> Result<Value> {
        self.challenge(visit, move |own| site.0.start_passkey_authentication(own)).await
    }

    async fn challenge<O: Serialize, S: Serialize>(
        self,
        visit: &Visit,
        start: impl FnOnce(&[Passkey]) -> WebauthnResult<(O, S)> + Send + 'static,
    ) -> Result<Value> {
        let (staff, session) = (visit.staff.id, visit.session.hash);
        self.change_accounts(move |tx, _| {
            let own = Vec::from_iter(passkeys_of(tx, staff)?.into_iter().map(|(_, passkey)| passkey));
            let Ok((options, state)) = start(&own) else { return refuse(unusable()) };
            tx.accounts().swap_challenge(&session, Some(&json!(state).to_string()))?;
            Ok(Ok(json!(options)))
        })
        .await
    }

    /// Gives recovery codes if it is the account's first factor.
    pub async fn add_passkey(self, site: Passkeys, visit: &Visit, name: &str, answer: &str) -> Result<Vec<String>> {
        let (name, answer, session) = (tidy_name(name)?, read(answer).ok_or_else(unusable)?, visit.session.hash);
        self.change_accounts(move |tx, created_at| {
            let state = tx.accounts().swap_challenge(&session, None)?.as_deref().and_then(read);
            let Some(Ok(passkey)) = state.map(|state| site.0.finish_passkey_registration(&answer, &state)) else {
                return refuse(unusable());
            };
            let state = json!(passkey).to_string();
            add(tx, &session, &Factor { hash: random(), kind: FactorKind::Passkey, name, state, created_at })
        })
        .await
    }

    pub async fn show_passkey(self, site: Passkeys, visit: &Visit, answer: &str) -> Result<Proof> {
        let (visit, answer) = (visit.clone(), read(answer).ok_or_else(unusable)?);
        self.change_accounts(move |tx, now| {
            let state = tx.accounts().swap_challenge(&visit.session.hash, None)?.as_deref().and_then(read);
            let result = state.and_then(|state| site.0.finish_passkey_authentication(&answer, &state).ok());
            // It may have been removed since it was asked for.
            for (factor, mut passkey) in passkeys_of(tx, visit.staff.id)? {
                if result.as_ref().and_then(|result| passkey.update_credential(result)).is_some() {
                    let factor = Factor { state: json!(passkey).to_string(), ..factor };
                    tx.accounts().put_factor(visit.staff.id, &factor)?;
                    return conclude(tx, &visit, Some(&factor.name), now);
                }
            }
            conclude(tx, &visit, None, now)
        })
        .await
    }
}
