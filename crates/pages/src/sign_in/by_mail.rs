//! Signing in by an emailed link.
//!
//! Mail scanners fetch every link, so the link only shows a button, and pressing that spends it.

use std::time::Duration;

use askama::Template;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use data_encoding::BASE64URL_NOPAD;
use seatline_app::{Identity, people};
use seatline_core::{AccountChange, Actor, Email, Head, Invalid, Object, Time};
use seatline_engine::{Error, SignedIn};
use seatline_http::body::{Submitted, typed};
use seatline_http::cookie::Cookie;
use seatline_http::join_form::field::Field;
use seatline_http::origin::SameOrigin;
use seatline_http::page::{Choice, Frame, Notice, render};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_http::{Routes, Shared, Site, cookie, reader};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{browser, paths, session};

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
    let words = reader::words(head);
    let field = Field::email(words).answered(words, answers, faults);
    render(status, &Form { frame: Frame::of(head, &words.sign_in()), slug: &head.slug, next, field })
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
    site.caller(Identity::Guest, &handle, idempotency).run(people::send_sign_in_link(email)).await?;

    let next = paths::within(&head.slug, next.as_deref());
    let words = reader::words(head);
    let mut notice =
        Notice::new(head, words.check_your_email()).say(words.sign_in_link_sent()).say(words.sign_in_link_terms());
    if site.demo.is_some() {
        notice = notice.offer(Choice::link(words.open_demo_mailbox(), "/mailbox"));
    }
    let notice =
        notice.offer(Choice::link(words.use_another_address(), paths::sign_in(&head.slug, next.as_deref())).quietly());
    let next = BASE64URL_NOPAD.encode(next.unwrap_or_default().as_bytes());
    Ok((Cookie::new(&site.links, NEXT_COOKIE, &next, &paths::list(&head.slug), NEXT_LIFETIME), notice).into_response())
}

/// The link in the path and when it was written if it can still sign someone in, and otherwise the page that says why not.
async fn follow(site: &Site, path: &Path, headers: &HeaderMap) -> Result<Result<(SignedIn, Time), Response>> {
    require_no_provider(site)?;
    let asked = site.engine.list(&path.first).await?.state();
    let words = reader::words(asked.head());
    let followed = site.links.follow_sign_in_link(&site.engine, &path.last).await?;
    let Some((link, written_at)) = followed.filter(|(link, _)| link.list.head().slug == path.first) else {
        return Ok(Err(Notice::new(asked.head(), words.sign_in_link_lapsed_heading())
            .say(words.sign_in_link_lapsed())
            .offer(Choice::link(words.get_a_new_link(), paths::sign_in(&path.first, None)))
            .with_status(StatusCode::GONE)));
    };
    if link.student.account.has_spent(link.token) || link.student.account.has_spent_links_of(written_at) {
        return Ok(Err(already_used(site, &link, headers).await?));
    }
    // Only whoever reads that inbox is told, so the form still says nothing of who is on the roster.
    if link.list.shares_address(&link.student) {
        return Ok(Err(Notice::new(asked.head(), words.shared_address_heading())
            .say(words.shared_address())
            .say(words.shared_address_remedy())
            .with_status(StatusCode::CONFLICT)));
    }
    Ok(Ok((link, written_at)))
}

async fn already_used(site: &Site, link: &SignedIn, headers: &HeaderMap) -> Result<Response> {
    let head = link.list.head();
    let words = reader::words(head);
    let session = session::of_browser(site, headers, &head.slug).await?;
    let notice = if link.student.account.has_spent(link.token) {
        Notice::new(head, words.sign_in_link_used_heading()).say(words.sign_in_link_used())
    } else {
        Notice::new(head, words.sign_in_link_outdated_heading()).say(words.sign_in_link_outdated())
    };
    let notice = if session.is_some_and(|session| session.person == link.person && session.stands_in(&link.list)) {
        let onward = Choice::link(words.go_on(), paths::destination(&head.slug, None));
        notice.say(words.still_signed_in()).offer(onward)
    } else {
        notice.offer(Choice::link(words.get_a_new_link(), paths::sign_in(&head.slug, None)))
    };
    Ok(notice.with_status(StatusCode::GONE))
}

#[derive(Template)]
#[template(path = "sign_in_link.html")]
struct LinkPage<'a> {
    frame: Frame,
    /// Someone who was sent another's link should notice before they enroll.
    who: &'a str,
    action: String,
}

/// The page with the sign-in button
#[utoipa::path(get, path = "/l/{slug}/sign-in/{token}", tag = "sign-in",
    responses((status = 200, description = "The page", content_type = "text/html"),
        (status = 409, description = "Several students have the address"),
        (status = 410, description = "The link has lapsed, or has been used")))]
async fn show_sign_in_link(State(site): State<Shared>, path: Path, headers: HeaderMap) -> Result<Response> {
    let (link, _) = match follow(&site, &path, &headers).await? {
        Ok(link) => link,
        Err(page) => return Ok(page),
    };
    let page = LinkPage {
        frame: Frame::of(link.list.head(), &reader::words(link.list.head()).finish_signing_in()),
        who: link.student.contact.name.as_deref().unwrap_or(&link.student.id),
        action: format!("/l/{}/sign-in/{}", path.first, path.last),
    };
    Ok(render(StatusCode::OK, &page))
}

/// Sign in by an emailed link
#[utoipa::path(post, path = "/l/{slug}/sign-in/{token}", tag = "sign-in",
    responses((status = 303, description = "Signed in"),
        (status = 409, description = "Several students have the address"),
        (status = 410, description = "The link has lapsed, or has been used")))]
async fn use_sign_in_link(
    State(site): State<Shared>,
    _: SameOrigin,
    path: Path,
    headers: HeaderMap,
) -> Result<Response> {
    let (link, written_at) = match follow(&site, &path, &headers).await? {
        Ok(link) => link,
        Err(page) => return Ok(page),
    };
    let spend = people::change_account(link.person, AccountChange::UseSignInLink { link: link.token, written_at });
    let handle = site.engine.list(&path.first).await?;
    match site.caller(Identity::Student(&link), &handle, None).run(spend).await {
        Err(Error::Rejected(_)) => return already_used(&site, &link, &headers).await,
        spent => spent?,
    };
    let head = link.list.head();
    let person = link.list.person(link.person).ok_or_else(|| Problem::not_found("student"))?;
    session::note_language(&site, &link.list, link.person).await;
    let next = cookie::get(&headers, NEXT_COOKIE)
        .and_then(|next| String::from_utf8(BASE64URL_NOPAD.decode(next.as_bytes()).ok()?).ok());
    let forget_next = Cookie::removal(&site.links, NEXT_COOKIE, &paths::list(&head.slug));
    let onward = Redirect::to(&paths::destination(&head.slug, next.as_deref()));
    Ok((browser::begin(&site, head, person), forget_next, onward).into_response())
}
