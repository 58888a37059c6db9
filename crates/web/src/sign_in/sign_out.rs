//! Signing out, of this browser or of all of them.

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use seatline_core::{AccountChange, Command};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::oidc::Provider;
use super::{Session, paths, session};
use crate::body::{Submitted, typed};
use crate::origin::SameOrigin;
use crate::page::{Choice, Notice};
use crate::problem::Result;
use crate::request::Path;
use crate::{Routes, Shared};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(sign_out))
}

#[derive(Deserialize, ToSchema)]
struct SignOut {
    /// `1` also ends the student's sign-ins on every other device.
    everywhere: Option<String>,
}

/// Sign out
#[utoipa::path(post, path = "/l/{slug}/sign-out", tag = "sign-in",
    request_body(content = SignOut, content_type = "application/x-www-form-urlencoded"),
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn sign_out(
    State(site): State<Shared>,
    _: SameOrigin,
    path: Path,
    // Leaving this browser must work even when the cookie cannot be checked.
    session: Result<Option<Session>>,
    submitted: Submitted,
) -> Result<Response> {
    let list = site.engine.list(&path.first).await?.state();
    let head = list.head();
    let SignOut { everywhere } = typed(&submitted.fields)?;
    let extent = match everywhere.as_deref() {
        Some("1") => revoke(session?, &submitted).await?,
        _ => "You're signed out on this device.",
    };
    let mut notice = Notice::new(Some(head), "Signed out")
        .say(format!("{extent} Your courses and your places in line stay as they are."));
    // A link, because the content security policy lets no form lead to another site.
    if let Some(url) = site.provider.as_ref().and_then(Provider::sign_out_url) {
        notice = notice
            .say("On a shared computer, sign out of your university account too, or the next person can get back in.")
            .offer(Choice::link("Sign out there too", url));
    }
    let notice = notice.offer(Choice::link("Sign in again", paths::sign_in(&head.slug, None)));
    Ok((session::end(&site, head), notice).into_response())
}

/// Says what came of it.
async fn revoke(session: Option<Session>, submitted: &Submitted) -> Result<&'static str> {
    let Some(session) = session else {
        return Ok("You were already signed out on this device. To sign out of the others, sign in first.");
    };
    let command = Command::Account { person: session.person, change: AccountChange::RevokeSignIns };
    session.submit(command, &submitted.key).await?;
    Ok("You're signed out on every device.")
}
