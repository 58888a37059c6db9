//! Signing staff in, and who may do what.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};

use super::gate::{HOME, SESSION, session_cookie};
use super::ui::Answers;
use super::{Member, Need, Pages};
use crate::Shared;
use crate::cookie::{self, Cookie};
use crate::problem::{Problem, Result};

pub(super) fn pages() -> Pages {
    Pages::default().get("/staff/temporary", Need::Nothing, temporary).post("/staff/sign-out", Need::Account, sign_out)
}

// TEMPORARY: the test harnesses' way in until passwords land. It must not outlive them.
async fn temporary(State(site): State<Shared>, answers: Answers) -> Result<Response> {
    site.engine.verify_key(answers.text("key").unwrap_or_default()).await?.ok_or_else(|| Problem::not_found("page"))?;
    let (email, name, role, now) =
        (answers.require("email")?, answers.require::<String>("name")?, answers.parse("role")?, site.engine.now());
    let id = site.engine.write(move |tx| tx.add_staff(&email, &name, role, now)).await?;
    Ok((session_cookie(&site, &site.engine.begin_session(id).await?), Redirect::to(HOME)).into_response())
}

async fn sign_out(member: Member, headers: HeaderMap) -> Result<Response> {
    member.site.engine.end_session(cookie::get(&headers, SESSION).unwrap_or_default()).await?;
    Ok((Cookie::removal(&member.site.links, SESSION, HOME), Redirect::to("/staff/sign-in")).into_response())
}
