//! A student's pages. The catalog is the same for everyone, so that a CDN can serve it; every page with a form on it
//! is private and has an address of its own.

mod busy;
mod calendar;
mod cart;
mod catalog;
mod choices;
mod draft;
mod enroll;
mod leave;
mod schedule;
mod section;
mod timetable;

use axum::Router;
use axum::http::{HeaderName, HeaderValue, header};
use axum::routing::{get, post};
pub(crate) use calendar::calendar;
pub(crate) use catalog::{Filters, is_public};
pub(crate) use draft::banner as draft_banner;
use seatline_core::{Command, Head, List, PoolId, Refusal, Rejection, Rule, Time};
use seatline_engine::{Decided, Error};

use crate::Shared;
use crate::body::{Key, fresh_key};
use crate::page::Frame;
use crate::problem::Result;
use crate::sign_in::Session;

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/l/{slug}/catalog", get(catalog::search_catalog))
        .route("/l/{slug}/catalog/{code}", get(catalog::show_section))
        .route("/l/{slug}/enroll/{code}", get(enroll::show_choices).post(enroll::choose))
        .route("/l/{slug}/cart", get(cart::show_cart).post(cart::submit_cart))
        .route("/l/{slug}/cart/remove", post(cart::remove_item))
        .route("/l/{slug}/draft", get(draft::show_draft).post(draft::move_wish))
        .route("/l/{slug}/schedule", get(schedule::show_schedule).post(schedule::act))
        .route("/l/{slug}/schedule.ics", get(schedule::export_calendar))
        .route("/l/{slug}/leave/{entry}", get(leave::show_leave).post(leave::leave))
        .layer(axum::middleware::from_fn(busy::retry_when_busy))
}

/// For what anyone may read. A cache may go on serving it for a minute while the server is failing.
pub(crate) const PUBLIC: (HeaderName, HeaderValue) =
    (header::CACHE_CONTROL, HeaderValue::from_static("public, max-age=2, stale-while-revalidate=3, stale-if-error=60"));

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Courses,
    Cart,
    Draft,
    Schedule,
}

/// What surrounds a student's page.
struct Shell {
    /// `/l/` and the slug.
    home: String,
    name: String,
    tab: Tab,
    has_draft: bool,
    /// What is to be said of the draft until it has been run.
    draft: Option<String>,
    /// For the page's forms. A public page has none, since a cache would hand the same key to everyone.
    key: String,
}

impl Shell {
    fn public(head: &Head, tab: Tab, title: &str) -> (Frame, Self) {
        let shell = Self {
            home: home(head),
            name: head.name.clone(),
            tab,
            has_draft: draft::has_draft(head),
            draft: draft::banner(head),
            key: String::new(),
        };
        (Frame { brand: None, ..Frame::of(head, title) }, shell)
    }

    fn private(head: &Head, tab: Tab, title: &str) -> (Frame, Self) {
        let (frame, shell) = Self::public(head, tab, title);
        (frame, Self { key: fresh_key(), ..shell })
    }
}

fn home(head: &Head) -> String {
    format!("/l/{}", head.slug)
}

/// When the student's window opens, if it has not yet.
struct Opening {
    when: String,
    /// The countdown goes by this and not by the device's clock, which may be wrong.
    millis_left: u128,
}

impl Opening {
    fn of(session: &Session, now: Time) -> Option<Self> {
        let head = session.list.head();
        let opening = head.settings.opening_for(session.student()).filter(|opening| now < *opening)?;
        if session.student().account.waives(Rule::NotOpen, &[]) || head.pending_draft().is_some() {
            return None;
        }
        Some(Self { when: head.time_zone.describe(opening), millis_left: opening.since(now).as_millis() })
    }
}

/// A refusal is something for the page to show, where any other failure is a problem.
async fn attempt(session: &mut Session, command: Command, key: &Key) -> Result<Result<Decided, Vec<Refusal>>> {
    match session.try_submit(command, key).await {
        Ok(decided) => {
            session.list = decided.list.clone();
            Ok(Ok(decided))
        }
        Err(Error::Rejected(Rejection::Refused(refusals))) => {
            session.list = session.handle.state();
            Ok(Err(refusals))
        }
        Err(error) => Err(error.into()),
    }
}

fn in_words(refusals: impl IntoIterator<Item = Refusal>) -> Vec<String> {
    refusals.into_iter().map(|refusal| refusal.detail).collect()
}

/// "CS 101 (61710, 61714) and MATH 200 (60412)".
fn labels(list: &List, pools: &[PoolId]) -> String {
    let specs: Vec<_> = pools.iter().map(|pool| &list.pool(*pool).spec).collect();
    let labels = specs.chunk_by(|a, b| a.course_name() == b.course_name()).map(|sections| match sections {
        [only] => only.label(),
        _ => {
            let codes: Vec<_> = sections.iter().map(|section| section.code.as_str()).collect();
            format!("{} ({})", sections[0].course_name(), codes.join(", "))
        }
    });
    labels.collect::<Vec<_>>().join(" and ")
}
