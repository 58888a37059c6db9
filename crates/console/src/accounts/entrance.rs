//! What every way into the console shares.

use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_core::Email;
use seatline_engine::accounts::{SHORTEST_PASSWORD, THROTTLE_WINDOW, Visitor};
use seatline_http::client_ip::ClientIp;
use seatline_http::cookie::Cookie;
use seatline_http::problem::{Problem, Result};
use seatline_http::{Shared, Site, cookie};
use url::{Position, Url};

pub(super) use crate::gate::SIGN_IN;
use crate::gate::{HOME, session_cookie};
use crate::ui::{Answers, Control};

const KNOWN_BROWSER: &str = "seatline_browser";
const BROWSER_REMEMBERED: Duration = Duration::from_secs(365 * 86_400);
/// `next` may travel in a cookie, and a browser drops one that is too large.
const LONGEST_NEXT: usize = 1_024;

pub(super) struct AtTheDoor(pub Visitor);

impl FromRequestParts<Shared> for AtTheDoor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self> {
        let address = ClientIp::from_request_parts(parts, site).await.ok().and_then(ClientIp::distinct);
        let mark = cookie::get(&parts.headers, KNOWN_BROWSER).map(str::to_owned);
        Ok(Self(Visitor { secret: site.links.secret().clone(), address, mark }))
    }
}

/// Hands the browser its session, and leads on.
pub(crate) fn enter(site: &Site, email: &Email, session: &str, next: Option<&str>) -> Response {
    let mark = site.links.secret().mark_browser(email);
    let known = Cookie::new(&site.links, KNOWN_BROWSER, &mark, HOME, BROWSER_REMEMBERED);
    (session_cookie(site, session), known, Redirect::to(&within_console(next).unwrap_or_else(|| HOME.into())))
        .into_response()
}

/// `next` as a browser would resolve it, if that is one of the console's pages.
pub(super) fn within_console(next: Option<&str>) -> Option<String> {
    let is_within = |path: &str| path.starts_with("/staff/") && path.len() <= LONGEST_NEXT;
    let url = Url::parse(&format!("http://localhost{}", next.filter(|next| is_within(next))?)).ok()?;
    Some(url[Position::BeforePath..].to_owned()).filter(|path| is_within(path))
}

pub(super) fn email_control() -> Control {
    Control::of("email", "email", "Email address").required().attribute("autocomplete", "username")
}

pub(super) fn new_password_control(label: &str) -> Control {
    Control::of("password", "password", label)
        .hint(format!("At least {SHORTEST_PASSWORD} characters. A few unrelated words make a good one."))
        .required()
        .attribute("minlength", SHORTEST_PASSWORD)
        .attribute("autocomplete", "new-password")
}

/// Spaces at either end are part of a password.
pub(super) fn as_typed<'a>(answers: &'a Answers, name: &str) -> &'a str {
    answers.all(name).next().unwrap_or_default()
}

pub(super) fn throttled() -> Problem {
    let minutes = THROTTLE_WINDOW.as_secs() / 60;
    let detail = format!("There have been too many wrong passwords. Wait {minutes} minutes, or reset your password.");
    Problem::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", detail)
}
