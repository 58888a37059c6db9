//! The trip to the OpenID provider and back, which is the same for students and for staff.

pub mod attempt;
pub mod provider_session;

use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use utoipa::IntoParams;

use self::attempt::Attempt;
use crate::Site;
use crate::oidc::{Error, Fault, Identity, Provider, Wanted, reason};
use crate::problem::{Problem, Result};

/// One for every list, so that there is one address to register with the provider.
pub const CALLBACK: &str = "/sign-in/callback";

pub fn provider(site: &Site) -> Result<&Provider> {
    site.provider.as_ref().ok_or_else(|| Problem::not_found("sign-in provider"))
}

/// Redirects to the provider, and has the browser keep the attempt meanwhile.
pub async fn send_off(
    site: &Site,
    provider: &Provider,
    wanted: Wanted,
    attempt: &Attempt,
    headers: &HeaderMap,
) -> Result<Response, SignInError> {
    let links = &site.links;
    let url = provider.authorization_url(wanted, &attempt.challenge, &links.absolute(CALLBACK)).await?;
    Ok((Attempt::make_room(links, headers), attempt.keep(links), Redirect::to(url.as_str())).into_response())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Arrival {
    pub state: Option<String>,
    code: Option<String>,
    iss: Option<String>,
    error: Option<String>,
    error_description: Option<String>,
}

pub async fn identify(
    site: &Site,
    provider: &Provider,
    wanted: Wanted,
    attempt: &Attempt,
    arrival: &Arrival,
) -> Result<Identity, SignInError> {
    if arrival.iss.as_ref().is_some_and(|issuer| !provider.is_issuer(issuer)) {
        return Err(Error::from(Fault::Issuer).into());
    }
    let code = match (&arrival.code, arrival.error.as_deref()) {
        (Some(code), None) => code,
        (_, None) => return Err(SignInError::Declined),
        (_, Some(error)) => {
            let reason = reason(error, arrival.error_description.as_deref());
            return Err(match error {
                "access_denied" => Error::Declined(reason),
                _ => Error::Unavailable(format!("the provider sent back {reason}")),
            }
            .into());
        }
    };
    let callback = site.links.absolute(CALLBACK);
    Ok(provider.redeem(wanted, code, &attempt.challenge, &callback, site.engine.now()).await?)
}

/// Why someone is not signed in after all.
pub enum SignInError {
    Lapsed,
    Declined,
    Unavailable,
    Refused(Fault),
    NotOnRoster(String),
}

impl From<Error> for SignInError {
    fn from(error: Error) -> Self {
        error.log();
        match error {
            Error::Unavailable(_) => Self::Unavailable,
            Error::SpentCode(_) => Self::Lapsed,
            Error::Declined(_) => Self::Declined,
            Error::Refused(fault) => Self::Refused(fault),
        }
    }
}
