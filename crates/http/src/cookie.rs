//! Reading and setting cookies. Their values are our own tokens, which need no quoting.

use std::convert::Infallible;
use std::time::Duration;

use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponseParts, ResponseParts};
use seatline_engine::Links;

/// A cookie to set, which scripts cannot read. It is `Lax` because students arrive by links from other sites.
pub struct Cookie(String);

impl Cookie {
    pub fn new(links: &Links, name: &str, value: &str, path: &str, lifetime: Duration) -> Self {
        let (seconds, secure) = (lifetime.as_secs(), if is_secure(links) { "; Secure" } else { "" });
        Self(format!("{name}={value}; Path={path}; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"))
    }

    pub fn removal(links: &Links, name: &str, path: &str) -> Self {
        Self::new(links, name, "", path, Duration::ZERO)
    }
}

impl IntoResponseParts for Cookie {
    type Error = Infallible;

    fn into_response_parts(self, mut parts: ResponseParts) -> Result<ResponseParts, Infallible> {
        if let Ok(value) = HeaderValue::try_from(self.0) {
            parts.headers_mut().append(header::SET_COOKIE, value);
        }
        Ok(parts)
    }
}

pub fn is_secure(links: &Links) -> bool {
    links.public_url().scheme() == "https"
}

/// The name and value of each cookie that a request carries.
pub fn all(headers: &HeaderMap) -> impl Iterator<Item = (&str, &str)> {
    // Another site on the same domain may have set a cookie that is not ASCII, which must not hide ours.
    let pairs =
        headers.get_all(header::COOKIE).into_iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    pairs.filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
}

pub fn get<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    all(headers).find_map(|(found, value)| (found == name).then_some(value))
}
