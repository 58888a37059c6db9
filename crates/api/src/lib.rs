//! The API, for operators' backends and for students: a file for each resource.

mod access;
mod accounts;
mod actions;
mod activity;
mod announcements;
mod backlog;
mod by_metadata;
mod changes;
mod collection;
mod draws;
mod entries;
mod entry_view;
mod erasure;
mod events;
mod exports;
mod fields;
mod images;
mod imports;
mod in_language;
mod invites;
mod lists;
mod me;
mod members;
mod opening;
mod outbox;
mod parameters;
mod people;
mod petitions;
mod plans;
mod pools;
mod priority;
mod referrals;
mod refusals;
mod registrar;
mod reports;
mod sign_in;
mod stand;
mod templates;
mod text_templates;
mod traffic;
mod up_next;
mod webhooks;

pub use access::Operator;
use axum::http::StatusCode;
pub use parameters::Parameters;
use seatline_app::ids;
use seatline_app::new_entry::NewEntry;
use seatline_core::Effect;
use seatline_http::Routes;
use seatline_http::json::Json;
use seatline_http::problem::Result;

pub fn routes() -> Routes {
    let mut routes = [
        lists::routes,
        pools::routes,
        up_next::routes,
        people::routes,
        accounts::routes,
        me::routes,
        plans::routes,
        petitions::routes,
        opening::routes,
        traffic::routes,
        registrar::routes,
        reports::routes,
        sign_in::routes,
        draws::routes,
        entries::routes,
        actions::routes,
        stand::routes,
        erasure::routes,
        events::routes,
        changes::routes,
        activity::routes,
        exports::routes,
        imports::routes,
        invites::routes,
        referrals::routes,
        announcements::routes,
        images::routes,
        outbox::routes,
        backlog::routes,
        templates::routes,
        text_templates::routes,
        webhooks::routes,
    ]
    .into_iter()
    .fold(Routes::new(), |all, routes| all.merge(routes()));
    fields::declare(routes.get_openapi_mut());
    routes
}

/// The answer of a route that may or may not have created something.
type Saved<T> = Result<(StatusCode, Json<T>)>;

fn status_of(effect: Effect) -> StatusCode {
    if effect == Effect::Created { StatusCode::CREATED } else { StatusCode::OK }
}
