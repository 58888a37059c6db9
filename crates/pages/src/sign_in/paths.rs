//! The addresses that signing in moves between.

use serde::Deserialize;
use url::{Position, Url};
use utoipa::IntoParams;

/// `next` travels in a cookie, and a browser drops one that is too large.
const LONGEST_NEXT: usize = 512;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Onward {
    /// Where to go once signed in. Anything but a path under `/l/{slug}/` is ignored.
    pub next: Option<String>,
}

pub(super) fn list(slug: &str) -> String {
    format!("/l/{slug}")
}

/// The first page of an instructor or an adviser. All of theirs begin so.
pub(super) fn faculty(slug: &str) -> String {
    format!("/l/{slug}/faculty")
}

pub(super) fn sign_out(slug: &str) -> String {
    format!("/l/{slug}/sign-out")
}

/// A list's sign-in page, which leads on to `next`.
pub(super) fn sign_in(slug: &str, next: Option<&str>) -> String {
    with_query(format!("/l/{slug}/sign-in"), [("next", next)])
}

/// The start of a sign-in through the provider.
pub(super) fn provider(slug: &str, next: Option<&str>, afresh: bool) -> String {
    with_query(format!("/l/{slug}/sign-in/provider"), [("next", next), ("afresh", afresh.then_some("true"))])
}

/// Where a student goes once signed in.
pub(crate) fn destination(slug: &str, next: Option<&str>) -> String {
    within(slug, next).unwrap_or_else(|| format!("/l/{slug}/schedule"))
}

/// `next` as a browser would resolve it, if that is one of the list's own pages.
pub(super) fn within(slug: &str, next: Option<&str>) -> Option<String> {
    let prefix = format!("/l/{slug}/");
    let next = next.filter(|next| next.starts_with(&prefix))?;
    let url = Url::parse(&format!("http://localhost{next}")).ok()?;
    let resolved = &url[Position::BeforePath..];
    (resolved.starts_with(&prefix) && resolved.len() <= LONGEST_NEXT).then(|| resolved.to_owned())
}

fn with_query<const COUNT: usize>(path: String, pairs: [(&str, Option<&str>); COUNT]) -> String {
    let given = pairs.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish();
    if query.is_empty() { path } else { format!("{path}?{query}") }
}
