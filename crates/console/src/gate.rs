//! Who may reach each of the console's routes. The gate runs before the handler, whatever that extracts.

use std::sync::Arc;

use axum::Router;
use axum::extract::{FromRequestParts, Request, State};
use axum::handler::Handler;
use axum::http::request::Parts;
use axum::http::{Method, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodFilter, on};
use data_encoding::BASE64URL_NOPAD;
use seatline_core::Role;
use seatline_engine::STAFF_SESSION;
use seatline_http::cookie::Cookie;
use seatline_http::origin::SameOrigin;
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Format, Path, header_text};
use seatline_http::{Shared, Site, body, cookie};
use subtle::ConstantTimeEq;

use super::staff_request::{Member, NEWS, StaffRequest};

pub(super) const HOME: &str = "/staff";
pub(super) const SESSION: &str = "seatline_staff";

#[derive(Clone, Copy)]
pub(super) enum Need {
    /// Signing in, and the pages that lead to it.
    Nothing,
    /// Any account. The handler may take a [`Member`].
    Account,
    /// At least this role over the whole site. The handler may take a [`Member`].
    Site(Role),
    /// At least this role on the list whose slug comes first in the path. The handler may take a [`StaffRequest`].
    List(Role),
}

#[derive(Default)]
pub(super) struct Pages(Router<Shared>);

impl Pages {
    pub fn get<T: 'static>(self, path: &str, need: Need, handler: impl Handler<T, Shared>) -> Self {
        self.add(MethodFilter::GET, path, need, handler)
    }

    pub fn post<T: 'static>(self, path: &str, need: Need, handler: impl Handler<T, Shared>) -> Self {
        self.add(MethodFilter::POST, path, need, handler)
    }

    pub fn merge(self, other: Self) -> Self {
        Self(self.0.merge(other.0))
    }

    fn add<T: 'static>(self, method: MethodFilter, path: &str, need: Need, handler: impl Handler<T, Shared>) -> Self {
        let gated = move |State(site): State<Shared>, request: Request| async move {
            let has_news = request.method() == Method::GET && cookie::get(request.headers(), NEWS).is_some();
            let told = has_news.then(|| Cookie::removal(&site.links, NEWS, HOME));
            match admit(&site, need, request).await {
                Ok(request) => (told, handler.call(request, site).await).into_response(),
                Err(refusal) => refusal,
            }
        };
        Self(self.0.route(path, on(method, gated)))
    }

    pub fn into_router(self) -> Router<Shared> {
        self.0
    }
}

/// Signs the browser in with a session's token.
pub(super) fn session_cookie(site: &Site, token: &str) -> Cookie {
    Cookie::new(&site.links, SESSION, token, HOME, STAFF_SESSION)
}

async fn admit(site: &Shared, need: Need, request: Request) -> Result<Request, Response> {
    let (mut parts, body) = request.into_parts();
    SameOrigin::from_request_parts(&mut parts, site).await.map_err(Problem::into_response)?;
    if let Need::Nothing = need {
        return Ok(Request::from_parts(parts, body));
    }
    let Some(member) = member(site, &parts).await.map_err(Problem::into_response)? else {
        return Err(ask_to_sign_in(&parts));
    };
    let admitted = async {
        authorise(need, &member, &mut parts).await?;
        check_token(&member, Request::from_parts(parts, body)).await
    };
    admitted.await.map_err(Problem::into_response)
}

async fn member(site: &Shared, parts: &Parts) -> Result<Option<Member>> {
    let Some(token) = cookie::get(&parts.headers, SESSION) else { return Ok(None) };
    let news = cookie::get(&parts.headers, NEWS).filter(|_| parts.method == Method::GET);
    Ok(site.engine.staff_in_session(token).await?.map(|staff| Member {
        site: site.clone(),
        staff: Arc::new(staff),
        path: parts.uri.path().to_owned(),
        csrf: BASE64URL_NOPAD.encode(&site.links.secret().digest("csrf", &[token.as_bytes()])),
        news: news.and_then(|news| String::from_utf8(BASE64URL_NOPAD.decode(news.as_bytes()).ok()?).ok()),
    }))
}

fn ask_to_sign_in(parts: &Parts) -> Response {
    if Format::of(&parts.headers) == Format::Json {
        return Problem::unauthorized("You are not signed in, or your sign-in has ended.").into_response();
    }
    let next = parts.uri.path_and_query().filter(|_| parts.method.is_safe()).map_or(HOME, |path| path.as_str());
    Redirect::to(&format!("{HOME}/sign-in?next={}", encoded(next))).into_response()
}

async fn authorise(need: Need, member: &Member, parts: &mut Parts) -> Result<()> {
    let too_low =
        |least: Role, place| Problem::forbidden(format!("This needs the {least} role {place}. Ask an owner."));
    match need {
        Need::Site(least) if member.staff.role < Some(least) => return Err(too_low(least, "on the whole site")),
        Need::List(least) => {
            let handle = member.site.engine.list(&Path::from_request_parts(parts, &()).await?.first).await?;
            // To someone with no role on it, a list does not exist.
            let role = member.staff.role_on(handle.state().head().id).ok_or_else(|| Problem::not_found("list"))?;
            if role < least {
                return Err(too_low(least, "on this list"));
            }
            let list = member.site.engine.fresh(&handle).await?;
            parts.extensions.insert(StaffRequest { member: member.clone(), handle, list, role });
        }
        _ => {}
    }
    parts.extensions.insert(member.clone());
    Ok(())
}

/// A form carries a token that only this session's own pages can know. An upload, which is not read here, has it in
/// its address.
async fn check_token(member: &Member, request: Request) -> Result<Request> {
    if request.method().is_safe() {
        return Ok(request);
    }
    let has_token = |fields: &[u8]| {
        form_urlencoded::parse(fields)
            .any(|(name, value)| name == "csrf" && value.as_bytes().ct_eq(member.csrf.as_bytes()).into())
    };
    let (is_genuine, request) = if header_text(request.headers(), &header::CONTENT_TYPE).starts_with("multipart/") {
        (has_token(request.uri().query().unwrap_or_default().as_bytes()), request)
    } else {
        let (parts, bytes) = body::read(request).await?;
        (has_token(&bytes), Request::from_parts(parts, bytes.into()))
    };
    let stale =
        "This form is out of date or came from elsewhere, so nothing was changed. Reload its page and try again.";
    if is_genuine { Ok(request) } else { Err(Problem::forbidden(stale)) }
}
