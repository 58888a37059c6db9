//! Signing students in to their pages: through the university's provider or, where there is none, by an emailed link.
//!
//! Either way ends in the same cookie, which holds the token that the API takes. Checking it needs neither the
//! provider nor the database: only signing out is stored, in the student's account, which every node has in memory.

mod browser;
mod by_mail;
mod by_provider;
mod page;
mod paths;
mod session;
mod sign_out;

pub use by_provider::arrive;
pub(crate) use paths::destination;
use seatline_http::Routes;
use seatline_http::single_sign_on::provider_session;
pub(crate) use session::{Anyone, Faculty, Session};
pub use sign_out::way_out;

pub(crate) fn routes() -> Routes {
    [page::routes, by_provider::routes, by_mail::routes, sign_out::routes]
        .into_iter()
        .fold(Routes::new(), |all, routes| all.merge(routes()))
}
