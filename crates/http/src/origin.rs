//! Refusing forms that another site posted.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use crate::problem::{Problem, Result};

/// A request that changes nothing, or that the browser does not say came from elsewhere. `SameSite` cookies are not
/// enough, because every subdomain of a university is the same site.
pub struct SameOrigin;

impl<S: Send + Sync> FromRequestParts<S> for SameOrigin {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let is_foreign =
            parts.headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
        if is_foreign && !parts.method.is_safe() {
            return Err(Problem::forbidden("This form was sent from another site, so nothing was changed."));
        }
        Ok(Self)
    }
}
