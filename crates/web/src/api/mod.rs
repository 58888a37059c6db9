//! The API, for operators' backends and for students: a file for each resource.

mod access;
mod accounts;
mod actions;
mod activity;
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
pub(crate) mod ids;
mod imports;
mod in_language;
mod invites;
mod lists;
mod me;
mod new_entry;
mod outbox;
mod parameters;
mod people;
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
mod up_next;
mod webhooks;

pub(crate) use access::Operator;
use axum::http::StatusCode;
pub(crate) use draws::DrawView;
pub use exports::{Export, ExportFilter, ExportFormat};
pub(crate) use new_entry::NewEntry;
pub(crate) use parameters::Parameters;
pub(crate) use reports::report_as_csv;
use seatline_core::Effect;

use crate::Routes;
use crate::json::Json;
use crate::problem::{Problem, Result};

pub(crate) fn routes() -> Routes {
    [
        lists::routes,
        pools::routes,
        up_next::routes,
        people::routes,
        accounts::routes,
        me::routes,
        registrar::routes,
        reports::routes,
        sign_in::routes,
        draws::routes,
        entries::routes,
        actions::routes,
        stand::routes,
        priority::routes,
        erasure::routes,
        events::routes,
        changes::routes,
        activity::routes,
        exports::routes,
        imports::routes,
        invites::routes,
        referrals::routes,
        outbox::routes,
        backlog::routes,
        templates::routes,
        text_templates::routes,
        webhooks::routes,
    ]
    .into_iter()
    .fold(Routes::new(), |all, routes| all.merge(routes()))
}

/// The answer of a route that may or may not have created something.
type Saved<T> = Result<(StatusCode, Json<T>)>;

fn status_of(effect: Effect) -> StatusCode {
    if effect == Effect::Created { StatusCode::CREATED } else { StatusCode::OK }
}

/// Each command has one kind of outcome, and a replay is of the same request, so this is never reached.
pub(crate) fn unexpected_outcome() -> Problem {
    Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "The command had an outcome of the wrong kind.")
}
