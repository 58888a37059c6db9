//! The addresses that signing in moves between.

/// A list's sign-in page, which leads on to `next`.
pub(super) fn sign_in(slug: &str, next: Option<&str>) -> String {
    with_next(format!("/l/{slug}/sign-in"), next)
}

fn with_next(path: String, next: Option<&str>) -> String {
    match next {
        Some(next) => format!("{path}?next={}", form_urlencoded::byte_serialize(next.as_bytes()).collect::<String>()),
        None => path,
    }
}
