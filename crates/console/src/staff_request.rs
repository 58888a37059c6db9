//! The member of staff whom the gate let in, and the list that they are working on.

use std::fmt::Display;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use data_encoding::BASE64URL_NOPAD;
use seatline_app::entries::{self, Acted};
use seatline_app::new_entry::NewEntry;
use seatline_app::records::Staff;
use seatline_app::{Caller, Identity};
use seatline_app::{Done, Preview, UseCase, lists};
use seatline_core::Action;
use seatline_core::{Actor, EntryId, Head, List, ListPatch, Role, Time};
use seatline_engine::{Idempotency, ListHandle, Visit};
use seatline_http::Shared;
use seatline_http::body::Key;
use seatline_http::cookie::Cookie;
use seatline_http::problem::{Problem, Result};
use serde_json::Value;

use super::gate::HOME;
use super::navigation::Navigation;
use super::ui::Screen;

/// The cookie that carries a sentence about what was just done, across the redirect that follows it.
pub(super) const NEWS: &str = "seatline_news";

#[derive(Clone)]
pub(super) struct Member {
    pub site: Shared,
    pub staff: Arc<Staff>,
    pub visit: Arc<Visit>,
    /// Of this request.
    pub path: String,
    pub csrf: String,
    pub news: Option<String>,
}

impl Member {
    pub fn actor(&self) -> Actor {
        Actor::Staff(self.staff.id)
    }

    pub fn screen(&self, title: impl Into<String>) -> Screen {
        Screen::new(title, self, Navigation::of_site(self))
    }

    /// Leads on to `path`, whose page tells the news once.
    pub fn done(&self, path: &str, news: impl AsRef<str>) -> Response {
        let news: String = news.as_ref().chars().take(600).collect();
        let cookie = Cookie::new(
            &self.site.links,
            NEWS,
            &BASE64URL_NOPAD.encode(news.as_bytes()),
            HOME,
            Duration::from_secs(30),
        );
        (cookie, Redirect::to(path)).into_response()
    }

    /// Who did something, as staff would say it.
    pub async fn name_of(&self, actor: Actor) -> Result<String> {
        let name = self.site.engine.name_of(actor).await?.unwrap_or_default();
        Ok(match actor {
            Actor::Guest => "the guest".into(),
            Actor::Student(_) => "the student".into(),
            Actor::Faculty(_) => "an instructor or adviser".into(),
            Actor::Key(_) => format!("the API key {name}"),
            Actor::Staff(_) => name,
            Actor::CommandLine => "the command line".into(),
            Actor::System => "Seatline".into(),
        })
    }
}

#[derive(Clone)]
pub(super) struct StaffRequest {
    pub member: Member,
    pub handle: ListHandle,
    pub list: Arc<List>,
    pub role: Role,
}

impl Deref for StaffRequest {
    type Target = Member;

    fn deref(&self) -> &Member {
        &self.member
    }
}

impl StaffRequest {
    pub fn head(&self) -> &Head {
        self.list.head()
    }

    /// The address of one of this list's pages: `at("/entries")`, or `at("")` for its overview.
    pub fn at(&self, page: impl Display) -> String {
        format!("{HOME}/lists/{}{page}", self.head().slug)
    }

    pub async fn refresh(&mut self) -> Result<()> {
        self.list = self.site.engine.fresh(&self.handle).await?;
        Ok(())
    }

    pub async fn name_of(&self, actor: Actor) -> Result<String> {
        match self.list.faculty_name(actor) {
            Some(address) => Ok(address),
            None => self.member.name_of(actor).await,
        }
    }

    pub fn can_text(&self) -> bool {
        self.site.texts.twilio().is_some()
    }

    pub fn entry_page(&self, id: EntryId) -> String {
        self.at(format_args!("/entries/{id}"))
    }

    pub fn screen(&self, title: impl Into<String>) -> Screen {
        Screen::new(title, self, Navigation::of_list(self))
    }

    /// An instant for a table, in the list's zone, which every page names: "11 Jan 2027, 09:00".
    pub fn when(&self, time: Time) -> String {
        self.head().time_zone.rules().to_datetime(time.timestamp()).strftime("%-d %b %Y, %H:%M").to_string()
    }

    pub fn idempotency(&self, key: &Key) -> Option<Idempotency> {
        key.scoped(self.site.links.secret(), self.actor(), Some(self.head().id))
    }

    pub fn caller(&self, key: &Key) -> Caller<'_> {
        self.site.caller(Identity::Staff(self.actor(), self.role), &self.handle, self.idempotency(key))
    }

    pub async fn run<T>(&self, use_case: UseCase<T>, key: &Key) -> Result<Done<T>> {
        Ok(self.caller(key).run(use_case).await?)
    }

    pub fn preview(&self) -> Preview {
        Preview::of(&self.site.engine, &self.list, self.actor())
    }

    pub async fn add_entry(&self, new: NewEntry, key: &Key) -> Result<Acted> {
        Ok(self.run(entries::add(&self.site.engine, &self.site.links, &self.list, new)?, key).await?.value)
    }

    pub async fn act(&self, id: EntryId, action: Action, note: Option<String>, key: &Key) -> Result<Done<Acted>> {
        self.run(entries::act(id, action, note), key).await
    }

    pub async fn change_settings(&self, settings: Value, key: &Key) -> Result<()> {
        self.run(lists::update(settings_patch(settings))?, key).await.map(drop)
    }
}

/// Takes an object of the settings that are to change.
pub(super) fn settings_patch(settings: Value) -> ListPatch {
    ListPatch { settings: serde_json::from_value(settings).unwrap_or_default(), ..ListPatch::default() }
}

/// A handler that takes more than its route's need provides gets nothing.
fn admitted<T: Clone + Send + Sync + 'static>(parts: &Parts) -> Result<T> {
    parts.extensions.get().cloned().ok_or_else(|| Problem::forbidden("This page needs a sign-in."))
}

impl FromRequestParts<Shared> for Member {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self> {
        admitted(parts)
    }
}

impl FromRequestParts<Shared> for StaffRequest {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self> {
        admitted(parts)
    }
}
