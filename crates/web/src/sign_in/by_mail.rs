//! Signing in by an emailed link.
//!
//! Mail scanners fetch every link, so the link only shows a button.

use std::time::Duration;

use askama::Template;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use data_encoding::BASE64URL_NOPAD;
use seatline_core::{Actor, Command, Email, Head, Invalid, Object, Person};
use seatline_engine::Request;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{paths, session};
use crate::body::{Submitted, typed};
use crate::cookie::{self, Cookie};
use crate::guest::Field;
use crate::origin::SameOrigin;
use crate::page::{Choice, Frame, Notice, render};
use crate::problem::{Problem, Result};
use crate::request::Path;
use crate::{Routes, Shared, Site};

/// Where the student was going, kept in the browser while they fetch their mail.
const NEXT_COOKIE: &str = "seatline_next";
const NEXT_LIFETIME: Duration = Duration::from_secs(3_600);

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(send_sign_in_link)).routes(routes!(show_sign_in_link, use_sign_in_link))
}

/// A link would be a way round whatever the provider demands, such as a second factor.
fn require_no_provider(site: &Site) -> Result<()> {
    match site.provider {
        Some(_) => Err(Problem::forbidden("Sign in with your university account. Emailed links are not used here.")),
        None => Ok(()),
    }
}

#[derive(Template)]
#[template(path = "sign_in.html")]
struct Form<'a> {
    frame: Frame,
    slug: &'a str,
    next: Option<&'a str>,
    field: Field,
}

pub(super) fn form(
    status: StatusCode,
    head: &Head,
    next: Option<&str>,
    answers: &Object,
    faults: &[Invalid],
) -> Response {
    let field = Field::email().answered(answers, faults);
    render(status, &Form { frame: Frame::of(head, "Sign in"), slug: &head.slug, next, field })
}

#[derive(Deserialize, ToSchema)]
struct LinkRequest {
    email: Email,
    /// Where to go once signed in.
    next: Option<String>,
}

/// Mail a student a link that signs them in
///
/// The answer is the same whether or not the address is on the roster.
#[utoipa::path(post, path = "/l/{slug}/sign-in", tag = "sign-in",
    request_body(content = LinkRequest, content_type = "application/x-www-form-urlencoded"),
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn send_sign_in_link(
    State(site): State<Shared>,
    _: SameOrigin,
    path: Path,
    submitted: Submitted,
) -> Result<Response> {
    require_no_provider(&site)?;
    let handle = site.engine.list(&path.first).await?;
    let list = handle.state();
    let head = list.head();
    let LinkRequest { email, next } = match typed(&submitted.fields) {
        Err(fault) if submitted.is_form => {
            let next = submitted.fields.get("next").and_then(Value::as_str);
            return Ok(form(StatusCode::UNPROCESSABLE_ENTITY, head, next, &submitted.fields, &[fault]));
        }
        request => request?,
    };
    let idempotency = submitted.key.scoped(site.links.secret(), Actor::Guest, None);
    handle.submit(Request { idempotency, ..Request::new(Actor::Guest, Command::SendSignInLink(email)) }).await?;

    let next = paths::within(&head.slug, next.as_deref());
    let mut notice = Notice::new(Some(head), "Check your email")
        .say("If that address is on the roster, a link that signs you in is on its way.")
        .say("It works for half an hour. We send at most three in that time, so look for an earlier one too, and in your spam folder.");
    if site.demo.is_some() {
        notice = notice.offer(Choice::link("Open the demo's mailbox", "/mailbox"));
    }
    let notice =
        notice.offer(Choice::link("Use another address", paths::sign_in(&head.slug, next.as_deref())).quietly());
    let next = BASE64URL_NOPAD.encode(next.unwrap_or_default().as_bytes());
    Ok((Cookie::new(&site.links, NEXT_COOKIE, &next, &paths::list(&head.slug), NEXT_LIFETIME), notice).into_response())
}

/// Answers with `respond` if the link in the path is good, and otherwise offers a new one.
async fn follow(site: &Site, path: &Path, respond: impl FnOnce(&Head, &Person) -> Response) -> Result<Response> {
    require_no_provider(site)?;
    let asked = site.engine.list(&path.first).await?.state();
    let followed = site.links.follow_sign_in_link(&site.engine, &path.last).await?;
    if let Some((list, person)) = followed.filter(|(list, _)| list.head().slug == path.first)
        && let Some(person) = list.person(person)
    {
        return Ok(respond(list.head(), person));
    }
    Ok(Notice::new(Some(asked.head()), "That link has lapsed")
        .say("A sign-in link works for half an hour, and only if all of it was copied.")
        .offer(Choice::link("Get a new link", paths::sign_in(&path.first, None)))
        .with_status(StatusCode::GONE))
}

/// The page with the sign-in button
#[utoipa::path(get, path = "/l/{slug}/sign-in/{token}", tag = "sign-in",
    responses((status = 200, description = "The page", content_type = "text/html"), (status = 410, description = "The link has lapsed")))]
async fn show_sign_in_link(State(site): State<Shared>, path: Path) -> Result<Response> {
    follow(&site, &path, |head, person| {
        // Someone who was sent another's link should notice before they enroll.
        let who = person.student.as_ref().map(|student| student.contact.name.as_deref().unwrap_or(&student.id));
        Notice::new(Some(head), "Finish signing in")
            .say_any(
                who.map(|who| {
                    format!("You're signing in as {who}. You'll stay signed in on this device for seven days.")
                }),
            )
            .offer(Choice::post("Sign in", format!("/l/{}/sign-in/{}", head.slug, path.last)))
            .into_response()
    })
    .await
}

/// Sign in by an emailed link
#[utoipa::path(post, path = "/l/{slug}/sign-in/{token}", tag = "sign-in",
    responses((status = 303, description = "Signed in"), (status = 410, description = "The link has lapsed")))]
async fn use_sign_in_link(
    State(site): State<Shared>,
    _: SameOrigin,
    path: Path,
    headers: HeaderMap,
) -> Result<Response> {
    let next = cookie::get(&headers, NEXT_COOKIE)
        .and_then(|next| String::from_utf8(BASE64URL_NOPAD.decode(next.as_bytes()).ok()?).ok());
    follow(&site, &path, |head, person| {
        let forget_next = Cookie::removal(&site.links, NEXT_COOKIE, &paths::list(&head.slug));
        let onward = Redirect::to(&paths::destination(&head.slug, next.as_deref()));
        (session::begin(&site, head, person), forget_next, onward).into_response()
    })
    .await
}
