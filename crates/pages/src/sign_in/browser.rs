//! The sessions that one browser has, one for each list.
//!
//! A session's cookie goes only to its own list. A copy goes to every list, so that signing out of one finds them all.

use std::collections::BTreeSet;

use axum::http::HeaderMap;
use seatline_core::{Head, Person};
use seatline_engine::Links;
use seatline_http::cookie::Cookie;
use seatline_http::{Site, cookie};

use super::paths;

const SESSION: &str = "seatline_session";
/// The list's slug follows.
const COPY: &str = "seatline_session_";
/// Once the browser has signed out, a session with no copy is one that signing out could not find.
const HAS_SIGNED_OUT: &str = "seatline_left";
const EVERY_LIST: &str = "/l";

/// Signs the browser in.
pub(super) fn begin(site: &Site, head: &Head, person: &Person) -> (Cookie, Cookie) {
    let (token, _) = site.links.sign_in(head, person, site.engine.now());
    let cookie = |name: &str, path: &str| Cookie::new(&site.links, name, &token, path, Links::SIGN_IN);
    (cookie(SESSION, &paths::list(&head.slug)), cookie(&format!("{COPY}{}", head.slug), EVERY_LIST))
}

/// Signs the browser out of one list.
pub(super) fn end(site: &Site, slug: &str) -> (Cookie, Cookie) {
    let copy = Cookie::removal(&site.links, &format!("{COPY}{slug}"), EVERY_LIST);
    (Cookie::removal(&site.links, SESSION, &paths::list(slug)), copy)
}

pub(super) fn note_signed_out(site: &Site) -> Cookie {
    Cookie::new(&site.links, HAS_SIGNED_OUT, "1", EVERY_LIST, Links::SIGN_IN)
}

fn copies(headers: &HeaderMap) -> impl Iterator<Item = (&str, &str)> {
    let copies = cookie::all(headers).filter_map(|(name, token)| Some((name.strip_prefix(COPY)?, token)));
    copies.filter(|(slug, _)| slug.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')))
}

/// The token for the list whose page is asked for.
pub(super) fn token<'a>(headers: &'a HeaderMap, slug: &str) -> Option<&'a str> {
    cookie::get(headers, SESSION).filter(|_| overlooked(headers, slug).is_none())
}

/// The token of a session that the browser has signed out of without showing it.
pub(super) fn overlooked<'a>(headers: &'a HeaderMap, slug: &str) -> Option<&'a str> {
    cookie::get(headers, HAS_SIGNED_OUT)?;
    cookie::get(headers, SESSION).filter(|token| copies(headers).all(|copy| copy != (slug, *token)))
}

/// The slug and token of every session, for a request to the list with this slug.
pub(super) fn all<'a>(headers: &'a HeaderMap, slug: &'a str) -> BTreeSet<(&'a str, &'a str)> {
    copies(headers).chain(cookie::get(headers, SESSION).map(|token| (slug, token))).collect()
}
