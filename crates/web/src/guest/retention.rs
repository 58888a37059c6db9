//! A list's retention schedule, written from its settings.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use seatline_core::{Confirm, CustomField, Datum, GuestField, Period, Settings, Stage};
use utoipa_axum::routes;

use crate::page::{Frame, render};
use crate::problem::Result;
use crate::request::Path;
use crate::{Routes, Shared};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_retention_schedule))
}

#[derive(Template)]
#[template(path = "retention.html")]
struct SchedulePage<'a> {
    frame: Frame,
    slug: &'a str,
    has_form: bool,
    erased: Vec<Item<'a>>,
    kept: Vec<Item<'a>>,
    periods: Vec<(&'static str, String)>,
}

struct Item<'a> {
    label: &'a str,
    purpose: &'a str,
    audience: Option<&'static str>,
}

/// In the largest unit that it is a whole number of: "1 year", "60 days".
pub(crate) fn spelled(period: &Period) -> String {
    const UNITS: [(u64, &str); 4] = [(365 * 86_400, "year"), (86_400, "day"), (3_600, "hour"), (60, "minute")];
    let seconds = period.duration().as_secs().max(1);
    let (size, unit) = UNITS.into_iter().find(|(size, _)| seconds.is_multiple_of(*size)).unwrap_or((1, "second"));
    format!("{} {unit}{}", seconds / size, if seconds == size { "" } else { "s" })
}

fn periods(settings: &Settings) -> Vec<(&'static str, String)> {
    let period = |stage, since: &str| match settings.keeps(stage) {
        Some(period) => format!("{} after {since}.", spelled(period)),
        None => "Until you, or the organiser, erase it.".into(),
    };
    let never_confirmed = match settings.confirm {
        Confirm::Sms => "If you never confirm your number",
        _ => "If you never confirm your address",
    };
    let unconfirmed = (never_confirmed, period(Stage::Unconfirmed, "you signed up"));
    let others = [
        ("While you wait, or have an offer to answer", "For as long as that lasts.".into()),
        ("If you leave, decline or are removed, or your place expires", period(Stage::Ended, "that")),
        ("If you get a place", period(Stage::Joined, "you got it, or after it began or was finished if that is later")),
    ];
    settings.sends_confirmations().then_some(unconfirmed).into_iter().chain(others).collect()
}

fn custom(field: &CustomField) -> Item<'_> {
    let audience = match field.shown_to_hosts {
        true => "Sensitive: seen only by the staff who look after you, and those who run the list.",
        false => "Sensitive: seen only by those who run the list.",
    };
    Item {
        label: &field.label,
        purpose: field.purpose.as_deref().unwrap_or("The organiser has not said why this is asked."),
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
    let (head, settings) = (list.head(), list.settings());
    let item = |datum: Datum| Item { label: datum.label(), purpose: settings.purpose(datum), audience: None };
    let (kept, erased): (Vec<_>, Vec<_>) = settings.data().partition(|datum| datum.outlives_erasure());
    let (counted, forgotten): (Vec<_>, Vec<_>) = settings.fields.iter().partition(|field| field.outlives_erasure());
    let opt_out = settings.asks_for(GuestField::Phone).then_some(Item {
        label: "A scrambled form of your number, if you text STOP",
        purpose: "So that we send you no more texts, until you text START.",
        audience: None,
    });
    let page = SchedulePage {
        frame: Frame::of(head, "What we keep, and for how long"),
        slug: &head.slug,
        has_form: settings.confirm != Confirm::SignIn,
        erased: erased.into_iter().map(item).chain(forgotten.into_iter().map(custom)).collect(),
        kept: kept.into_iter().map(item).chain(counted.into_iter().map(custom)).chain(opt_out).collect(),
        periods: periods(settings),
    };
    Ok(render(StatusCode::OK, &page))
}
