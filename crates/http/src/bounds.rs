//! What no request may exceed: the size of its head, the time that it takes, and the harm that a panic in it does.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use axum::extract::Request;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;

use crate::problem::{Problem, Result};

pub const MOST_HEADER_BYTES: usize = 32 * 1024;

const DEADLINE: Duration = Duration::from_secs(60);
/// For work that grows with a file or with a whole list.
const BULK_DEADLINE: Duration = Duration::from_secs(3_600);
pub const BULK_SEGMENTS: [&str; 10] =
    ["import", "files", "export", "draw", "invite", "invites", "ring", "held-referrals", "roster", "announcements"];

/// The server's own bound is on its buffer, which a single read can overshoot.
pub fn check_head(request: &Request) -> Result<()> {
    let target = request.uri().path_and_query().map_or(0, |target| target.as_str().len());
    let line = |name: &str, value: &[u8]| name.len() + value.len() + ": \r\n".len();
    let lines: usize = request.headers().iter().map(|(name, value)| line(name.as_str(), value.as_bytes())).sum();
    if target + lines > MOST_HEADER_BYTES {
        let detail = format!("The address and headers must be at most {MOST_HEADER_BYTES} bytes together.");
        return Err(Problem::new(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, "too_large", detail));
    }
    Ok(())
}

/// How long a route has to begin its answer.
pub fn deadline_of(route: &str) -> Duration {
    if route.split('/').any(|segment| BULK_SEGMENTS.contains(&segment)) { BULK_DEADLINE } else { DEADLINE }
}

/// A change that is queued is still decided when its caller is no longer waited for.
pub async fn answer(method: &Method, deadline: Duration, handler: impl Future<Output = Response>) -> Response {
    let problem = match tokio::time::timeout(deadline, AssertUnwindSafe(handler).catch_unwind()).await {
        Ok(Ok(response)) => return response,
        Ok(Err(_panic)) => Problem::internal(),
        Err(_) if method.is_safe() => {
            Problem::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", "This took too long. Try again in a moment.")
        }
        Err(_) => Problem::outcome_unknown(),
    };
    problem.into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn code_of(method: Method, handler: impl Future<Output = Response>) -> (u16, Option<&'static str>) {
        let response = answer(&method, Duration::from_millis(10), handler).await;
        (response.status().as_u16(), response.extensions().get().map(Problem::code))
    }

    #[tokio::test]
    async fn a_panic_costs_its_request_a_500() {
        assert_eq!(code_of(Method::GET, async { panic!("a fault in a handler") }).await, (500, Some("internal")));
        assert_eq!(code_of(Method::GET, async { "fine".into_response() }).await, (200, None));
    }

    #[tokio::test]
    async fn a_request_past_its_deadline_is_answered_and_a_change_is_not_said_to_have_failed() {
        assert_eq!(code_of(Method::GET, std::future::pending()).await, (503, Some("unavailable")));
        assert_eq!(code_of(Method::POST, std::future::pending()).await, (503, Some("outcome_unknown")));
    }
}
