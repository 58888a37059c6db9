//! Guests' pages. A guest has no account: their links are their keys.
//!
//! Mail scanners fetch every link and run its scripts, so a link only ever shows a page, and only a button answers
//! for anyone.

mod application;
mod board;
mod booking;
mod change;
mod confirm;
mod cross_origin;
mod door;
mod draw;
mod embed;
mod endings;
mod group;
mod images;
mod join;
mod join_page;
mod language;
mod leaderboard;
mod lost_link;
mod offer;
mod own_data;
mod request_form;
mod retention;
mod scope;
mod share;
mod status;
mod thanks;
mod unsubscribe;

use std::sync::Arc;

use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::entries::{self, Acted};
use seatline_app::{Caller, Done, Identity};
use seatline_core::{Action, Actor, Entry, Head, List, Person, Status, Time};
use seatline_engine::{Described, Idempotency, Link, Purpose};
use seatline_http::body::Key;
use seatline_http::join_form::{field, form, questions, seats_left};
use seatline_http::json::Json;
use seatline_http::page::Notice;
use seatline_http::phrases::{closure, newcomers_waits};
use seatline_http::problem::{Problem, Result};
use seatline_http::reader::Reader;
use seatline_http::request::{Format, Onlooker, Path};
use seatline_http::{Routes, Shared, Site};
use seatline_words::Words;
use serde::Serialize;
use utoipa::ToSchema;

pub use self::join_page::page as join_page;

pub(crate) fn routes() -> Routes {
    [
        join_page::routes,
        join::routes,
        board::routes,
        draw::routes,
        embed::routes,
        language::routes,
        lost_link::routes,
        confirm::routes,
        status::routes,
        change::routes,
        booking::routes,
        leaderboard::routes,
        images::routes,
        offer::routes,
        own_data::routes,
        retention::routes,
        unsubscribe::routes,
    ]
    .into_iter()
    .fold(Routes::new(), |all, routes| all.merge(routes()))
}

fn idempotency(site: &Site, key: &Key) -> Option<Idempotency> {
    key.scoped(site.links.secret(), Actor::Guest, None)
}

/// All that a guest's link tells a program.
#[derive(Serialize, ToSchema)]
struct Standing {
    status: Status,
    position: Option<u32>,
    total_waiting: usize,
    referral_link: String,
}

/// Someone who has followed a genuine link.
struct Visit {
    site: Shared,
    link: Link,
    words: Words,
}

impl Visit {
    async fn follow(site: Shared, purpose: Purpose, path: &Path) -> Result<Self> {
        let link =
            site.links.follow(&site.engine, purpose, &path.last).await?.ok_or_else(|| Problem::not_found("link"))?;
        Self::new(site, link).await
    }

    async fn new(site: Shared, link: Link) -> Result<Self> {
        let (reader, head) = (Reader::current(), link.list.head());
        let has_no_wish = reader.wants_page && reader.wish(head).is_none() && Words::offered(&head.settings).len() > 1;
        let known = if has_no_wish { language::of(&site, &link).await? } else { None };
        Ok(Self { words: reader.words(head, known.as_ref()), site, link })
    }

    fn notice(&self, heading: String) -> Notice {
        Notice::new(self.head(), heading)
    }

    fn when(&self, time: Time) -> String {
        self.words.when(self.head().time_zone.at(time))
    }

    fn booking(&self) -> Option<String> {
        self.words.booking(self.list(), self.entry())
    }

    fn list(&self) -> &List {
        &self.link.list
    }

    fn head(&self) -> &Head {
        self.link.list.head()
    }

    fn entry(&self) -> &Entry {
        &self.link.entry
    }

    fn path(&self, purpose: Purpose) -> String {
        self.site.links.path(purpose, self.head().id, self.entry())
    }

    /// The page of another of the person's entries.
    fn status_path_of(&self, entry: &Entry) -> String {
        self.site.links.path(Purpose::Status, self.head().id, entry)
    }

    fn person(&self) -> Option<&Person> {
        self.list().person(self.entry().person)
    }

    fn has_email(&self) -> bool {
        self.person().is_some_and(|person| person.has_email)
    }

    /// The page for email preferences, if there is an address.
    fn mail_path(&self) -> Option<String> {
        self.has_email().then(|| self.path(Purpose::Unsubscribe))
    }

    /// What only the database holds about one of the guest's entries.
    async fn describe(&self, entry: &Arc<Entry>) -> Result<Option<Described>> {
        Ok(self.site.engine.describe(self.list(), vec![entry.clone()]).await?.pop())
    }

    /// Does something to the entry, and from then on shows it as that left it.
    async fn act(&mut self, action: Action, key: &Key) -> Result<(), seatline_engine::Error> {
        let acting = entries::act(self.entry().id, action, None);
        self.note(self.caller(idempotency(&self.site, key)).run(acting).await?);
        Ok(())
    }

    /// For a page that is about to show the entry, and any other choices beside it.
    async fn see_offers(&mut self, onlooker: Onlooker) {
        if onlooker == Onlooker::Machine {
            return;
        }
        let shown = [self.list().choices_beside(self.entry()), vec![&self.link.entry]].concat();
        let Some(list) = self.link.handle.see_offers(Actor::Guest, shown).await else { return };
        if let Some(entry) = list.entry(self.entry().id).cloned() {
            (self.link.list, self.link.entry) = (list, entry);
        }
    }

    /// The submission that the link is for, while it has yet to be answered.
    async fn unanswered(&self) -> Result<Option<Described>> {
        if self.entry().status == Status::Unconfirmed { self.describe(&self.link.entry).await } else { Ok(None) }
    }

    fn is_unproven(&self) -> bool {
        self.person().is_some_and(Person::is_unproven)
    }

    fn caller(&self, idempotency: Option<Idempotency>) -> Caller<'_> {
        self.site.caller(Identity::Guest, &self.link.handle, idempotency)
    }

    fn note(&mut self, acted: Done<Acted>) {
        (self.link.list, self.link.entry) = (acted.list, acted.value.entry);
    }

    fn standing(&self) -> Standing {
        Standing {
            status: self.entry().status,
            position: self.list().position(self.entry()),
            total_waiting: self.list().total_waiting(),
            referral_link: self.site.links.referral_url(self.head(), self.entry().code),
        }
    }

    /// A browser gets the page; a program gets the entry's standing.
    fn answer<Page: IntoResponse>(&self, format: Format, page: impl FnOnce() -> Page) -> Response {
        match format {
            Format::Page => page().into_response(),
            Format::Json => Json(self.standing()).into_response(),
        }
    }

    fn to_status_page(&self) -> Redirect {
        Redirect::to(&self.path(Purpose::Status))
    }
}
