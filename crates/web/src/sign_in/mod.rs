//! Signing students in to their pages: through the university's provider or, where there is none, by an emailed link.
//!
//! Either way ends in the same cookie, which holds the token that the API takes. Checking it needs neither the
//! provider nor the database: only signing out is stored, in the student's account, which every node has in memory.

mod attempt;
mod browser;
mod by_mail;
mod by_provider;
pub(crate) mod for_staff;
pub(crate) mod oidc;
mod page;
mod paths;
mod provider_session;
mod session;
mod sign_out;

pub(crate) use paths::destination;
pub(crate) use session::Session;
pub(crate) use sign_out::way_out;

use crate::Routes;

pub(crate) fn routes() -> Routes {
    [page::routes, by_provider::routes, by_mail::routes, sign_out::routes]
        .into_iter()
        .fold(Routes::new(), |all, routes| all.merge(routes()))
}
