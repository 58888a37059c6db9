//! Reading and setting cookies. Their values are our own tokens, which need no quoting.

use axum::http::{HeaderMap, header};

/// The name and value of each cookie that a request carries.
pub(super) fn all(headers: &HeaderMap) -> impl Iterator<Item = (&str, &str)> {
    // Another site on the same domain may have set a cookie that is not ASCII, which must not hide ours.
    let pairs =
        headers.get_all(header::COOKIE).into_iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    pairs.filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
}

pub(super) fn get<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    all(headers).find_map(|(found, value)| (found == name).then_some(value))
}
