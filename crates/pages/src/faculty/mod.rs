//! The pages of instructors and advisers. Each shows only their own sections' students and their own advisees.

mod advisees;
mod queue;
mod sections;

use axum::Router;
use axum::routing::get;
use seatline_core::{PersonId, Student};
use seatline_http::Shared;
use seatline_http::body::fresh_key;
use seatline_http::page::Frame;
use seatline_words::Words;

use crate::sign_in::Session;

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/l/{slug}/faculty", get(queue::show_queue).post(queue::answer))
        .route("/l/{slug}/faculty/sections", get(sections::list_sections))
        .route("/l/{slug}/faculty/sections/{code}", get(sections::show_class).post(sections::act))
        .route("/l/{slug}/faculty/rosters/{code}", get(sections::export_class))
        .route("/l/{slug}/faculty/advisees", get(advisees::list_advisees))
        .route("/l/{slug}/faculty/advisees/{number}", get(advisees::show_advisee).post(advisees::advise))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Requests,
    Sections,
    Advisees,
}

/// What surrounds a page.
struct Shell {
    /// `/l/` and the slug.
    home: String,
    name: String,
    words: Words,
    /// Ends each link, to keep the language.
    query: String,
    key: String,
    tab: Tab,
    teaches: bool,
    advises: bool,
    is_student: bool,
}

impl Shell {
    fn new(session: &Session, tab: Tab, title: &str) -> (Frame, Self) {
        let (list, home) = (&*session.list, home(session));
        let frame =
            Frame { brand: None, ..Frame::of(list.head(), title) }.saving_language_to(format!("{home}/language"));
        let shell = Self {
            home,
            name: list.head().name.clone(),
            words: frame.words,
            query: frame.language_query.clone(),
            key: fresh_key(),
            tab,
            teaches: list.sections_taught_by(session.person).next().is_some(),
            advises: list.advisees_of(session.person).next().is_some(),
            is_student: session.is_student(),
        };
        (frame, shell)
    }
}

fn home(session: &Session) -> String {
    format!("/l/{}", session.list.head().slug)
}

/// All that an instructor is shown of a student.
#[derive(Default)]
struct Who<'a> {
    name: &'a str,
    id: &'a str,
    email: &'a str,
}

impl<'a> Who<'a> {
    fn of(session: &'a Session, person: PersonId) -> Self {
        let who = |Student { id, contact, .. }: &'a Student| Self {
            name: contact.name.as_deref().unwrap_or(id),
            id,
            email: contact.email.as_ref().map_or("", |email| email.as_str()),
        };
        session.list.student_of(person).map(who).unwrap_or_default()
    }
}
