//! A list's retention schedule, written from its settings.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use seatline_core::{Confirm, CustomField, Datum, GuestField, Settings, Stage};
use seatline_http::page::{Frame, render};
use seatline_http::problem::Result;
use seatline_http::request::Path;
use seatline_http::{Routes, Shared, reader};
use seatline_words::Words;
use utoipa_axum::routes;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_retention_schedule))
}

#[derive(Template)]
#[template(path = "retention.html")]
struct SchedulePage<'a> {
    frame: Frame,
    slug: &'a str,
    words: Words,
    has_form: bool,
    erased: Vec<Item>,
    kept: Vec<Item>,
    periods: Vec<(String, String)>,
}

struct Item {
    label: String,
    purpose: String,
    audience: Option<String>,
}

fn periods(words: Words, settings: &Settings) -> Vec<(String, String)> {
    let period = |stage, since: fn(Words, String) -> String| match settings.keeps(stage) {
        Some(period) => since(words, words.period(period)),
        None => words.privacy_until_erased(),
    };
    let never_confirmed = match settings.confirm {
        Confirm::Sms => words.privacy_if_number_unconfirmed(),
        _ => words.privacy_if_address_unconfirmed(),
    };
    let unconfirmed = (never_confirmed, period(Stage::Unconfirmed, Words::privacy_after_signup));
    let others = [
        (words.privacy_while_waiting(), words.privacy_while_it_lasts()),
        (words.privacy_if_ended(), period(Stage::Ended, Words::privacy_after_ending)),
        (words.privacy_if_joined(), period(Stage::Joined, Words::privacy_after_joining)),
    ];
    settings.sends_confirmations().then_some(unconfirmed).into_iter().chain(others).collect()
}

fn question(words: Words, settings: &Settings, field: &CustomField) -> Item {
    let audience = if field.shown_to_hosts { words.privacy_seen_by_hosts() } else { words.privacy_seen_by_managers() };
    Item {
        label: words.own(settings, &field.label),
        purpose: field.purpose.as_ref().map_or_else(|| words.privacy_no_purpose(), |own| words.own(settings, own)),
        audience: field.sensitive.then_some(audience),
    }
}

/// The retention schedule
///
/// What the list holds about people, why, and for how long.
#[utoipa::path(get, path = "/l/{slug}/privacy", tag = "guests",
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_retention_schedule(State(site): State<Shared>, path: Path) -> Result<Response> {
    let list = site.engine.list(&path.first).await?.state();
    let (head, settings, words) = (list.head(), list.settings(), reader::words(list.head()));
    let custom = |field| question(words, settings, field);
    let item =
        |datum: Datum| Item { label: words.datum(datum).0, purpose: words.purpose(settings, datum), audience: None };
    let (kept, erased): (Vec<_>, Vec<_>) = settings.data().partition(|datum| datum.outlives_erasure());
    let (counted, forgotten): (Vec<_>, Vec<_>) = settings.fields.iter().partition(|field| field.outlives_erasure());
    let opt_out = settings.asks_for(GuestField::Phone).then_some(Item {
        label: words.datum_opt_out(),
        purpose: words.datum_opt_out_purpose(),
        audience: None,
    });
    let page = SchedulePage {
        frame: Frame::of(head, &words.privacy_heading()),
        words,
        slug: &head.slug,
        has_form: settings.confirm != Confirm::SignIn,
        erased: erased.into_iter().map(item).chain(forgotten.into_iter().map(custom)).collect(),
        kept: kept.into_iter().map(item).chain(counted.into_iter().map(custom)).chain(opt_out).collect(),
        periods: periods(words, settings),
    };
    Ok(render(StatusCode::OK, &page))
}
