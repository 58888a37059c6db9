//! A student's pages. The catalog is the same for everyone, so that a CDN can serve it; every page with a form on it
//! is private and has an address of its own.

mod ask;
pub(crate) mod busy;
mod cart;
mod catalog;
mod choices;
mod draft;
mod enroll;
mod entering;
mod language;
mod leave;
mod plan;
mod schedule;
pub(crate) mod section;
mod timetable;
mod wishes;

use axum::Router;
use axum::routing::{get, post};
pub(crate) use draft::banner as draft_banner;
use seatline_app::catalog::is_public;
use seatline_core::{Head, List, Rule, Time};
use seatline_http::body::fresh_key;
use seatline_http::page::Frame;
use seatline_http::{Shared, reader};
use seatline_words::Words;

use crate::sign_in::Session;

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/l/{slug}/catalog", get(catalog::search_catalog))
        .route("/l/{slug}/catalog/{code}", get(catalog::show_section))
        .route("/l/{slug}/enroll/{code}", get(enroll::show_choices).post(enroll::choose))
        .route("/l/{slug}/cart", get(cart::show_cart).post(cart::submit_cart))
        .route("/l/{slug}/cart/remove", post(cart::remove_item))
        .route("/l/{slug}/cart/entry", post(entering::enter_or_withdraw))
        .route("/l/{slug}/draft", get(draft::show_draft).post(draft::move_wish))
        .route("/l/{slug}/schedule", get(schedule::show_schedule).post(schedule::act))
        .route("/l/{slug}/schedule.ics", get(schedule::export_calendar))
        .route("/l/{slug}/language", post(language::choose_language))
        .route("/l/{slug}/leave/{entry}", get(leave::show_leave).post(leave::leave))
        .route("/l/{slug}/plan", get(plan::show_plan).post(wishes::change_wishes))
        .route("/l/{slug}/plan/cart", post(plan::put_in_cart))
        .route("/l/{slug}/ask", get(ask::show_ask).post(ask::ask))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Courses,
    Plan,
    Cart,
    Draft,
    Schedule,
}

/// What surrounds a student's page.
struct Shell {
    /// `/l/` and the slug.
    home: String,
    name: String,
    words: Words,
    /// Ends each link, to keep the language.
    query: String,
    tab: Tab,
    has_draft: bool,
    /// Whether the student also teaches or advises.
    is_faculty: bool,
    /// What is to be said of the draft until it has been run.
    draft: Option<String>,
    /// For the page's forms. A public page has none, since a cache would hand the same key to everyone.
    key: String,
    /// Whether it takes a sign-in to read the page.
    is_private: bool,
    /// Why nobody can enroll, for a page that does not know who is reading.
    closed: Option<String>,
}

impl Shell {
    fn public(list: &List, tab: Tab, title: &str) -> (Frame, Self) {
        let head = list.head();
        let frame = Frame { brand: None, ..Frame::of(head, title) };
        let shell = Self {
            home: home(head),
            name: head.name.clone(),
            words: frame.words,
            query: frame.language_query.clone(),
            tab,
            has_draft: draft::has_draft(head),
            is_faculty: false,
            draft: draft::banner(head),
            key: String::new(),
            is_private: !is_public(list),
            closed: closed_notice(list),
        };
        (frame, shell)
    }

    fn private(session: &Session, tab: Tab, title: &str) -> (Frame, Self) {
        let (frame, mut shell) = Self::public(&session.list, tab, title);
        shell.has_draft |= session.student().account.drafted.is_some();
        shell.is_faculty = session.list.is_faculty(session.person);
        let frame = frame.saving_language_to(format!("{}/language", shell.home));
        (frame, Self { key: fresh_key(), is_private: true, closed: None, ..shell })
    }
}

fn home(head: &Head) -> String {
    format!("/l/{}", head.slug)
}

fn closed(words: Words, list: &List) -> String {
    if list.settings().archived.is_some() { words.list_ended() } else { words.registration_closed() }
}

/// What everyone is told while no student can enroll, and none has a time at which they will.
pub(crate) fn closed_notice(list: &List) -> Option<String> {
    let words = reader::words(list.head());
    if list.head().pending_draft().is_some() {
        None
    } else if !list.settings().open {
        Some(closed(words, list))
    } else {
        list.has_no_opening().then(|| words.registration_unset())
    }
}

/// What became of a bundle in a cart or a draft, or would.
struct Verdict {
    what: String,
    headline: String,
    tone: &'static str,
    reasons: Vec<String>,
}

/// Why the student cannot enroll now.
enum Opening {
    At {
        when: String,
        /// The countdown goes by this and not by the device's clock, which may be wrong.
        millis_left: u128,
    },
    /// There is no time to count down to.
    Closed(String),
}

impl Opening {
    fn of(session: &Session, now: Time) -> Option<Self> {
        let (list, student) = (&session.list, session.student());
        let words = session.words;
        if list.head().pending_draft().is_some() {
            return None;
        }
        if !list.settings().open {
            return Some(Self::Closed(closed(words, list)));
        }
        if student.account.waives(Rule::NotOpen, &[]) {
            return None;
        }
        if list.awaits_opening(student) {
            return Some(Self::Closed(words.your_registration_unset()));
        }
        let opening = list.opening_for(student).filter(|opening| now < *opening)?;
        Some(Self::At {
            when: words.when(list.head().time_zone.at(opening)),
            millis_left: opening.since(now).as_millis(),
        })
    }
}
