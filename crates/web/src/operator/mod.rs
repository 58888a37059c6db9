//! Pages for whoever runs the site.

mod home;
mod mailbox;

use axum::Router;
use axum::routing::get;
use seatline_http::Shared;

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/", get(home::show_home))
        .route("/mailbox", get(mailbox::show_mailbox).post(mailbox::unlock_mailbox))
}
