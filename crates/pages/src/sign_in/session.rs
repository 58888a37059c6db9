//! The student who is signed in to a list's pages.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use axum::http::uri::PathAndQuery;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::Identity;
use seatline_app::{Done, UseCase, people};
use seatline_core::{AccountChange, Actor, List, PersonId, Student};
use seatline_engine::{ListHandle, SignedIn};
use seatline_http::body::Key;
use seatline_http::origin::SameOrigin;
use seatline_http::problem::{Problem, Result};
use seatline_http::reader::Reader;
use seatline_http::request::{Format, Path};
use seatline_http::{Shared, Site};
use seatline_words::Words;

use super::{browser, paths};

/// The session of the browser's cookie, if it is a good sign-in to this list as far as this node knows.
pub(super) async fn of_browser(site: &Site, headers: &HeaderMap, slug: &str) -> Result<Option<SignedIn>> {
    let Some(token) = browser::token(headers, slug) else { return Ok(None) };
    of_token(site, token, slug).await
}

pub(super) async fn of_token(site: &Site, token: &str, slug: &str) -> Result<Option<SignedIn>> {
    Ok(site.links.signed_in(&site.engine, token).await?.filter(|session| session.list.head().slug == slug))
}

/// A student who has no language yet is from now on written to in their browser's. Signing in does not depend on it.
pub(super) async fn note_language(site: &Site, list: &List, person: PersonId) {
    const LONGEST_WAIT: Duration = Duration::from_millis(250);
    let (head, has_none) = (list.head(), list.student_of(person).is_some_and(|student| student.language().is_none()));
    let wish = Reader::current().wish(head).filter(|words| has_none && *words != Words::of(&head.settings));
    let Some(words) = wish else { return };
    let choice = people::change_account(person, AccountChange::ChooseLanguage(words.language()));
    let noted = async {
        let handle = site.engine.list_by_id(head.id).await?;
        site.caller(Identity::LinkedStudent(person), &handle, None).run(choice).await
    };
    drop(tokio::time::timeout(LONGEST_WAIT, noted).await);
}

/// A student of the list in the path. Anyone else is sent to sign in.
pub(crate) struct Session {
    pub site: Shared,
    pub handle: ListHandle,
    pub list: Arc<List>,
    pub person: PersonId,
    pub words: Words,
    student: Arc<Student>,
    signed_in: SignedIn,
    /// A script waits for its answer, however long that takes.
    wants_page: bool,
}

impl Session {
    /// `None` unless the request's cookie is a good sign-in to the list in its path.
    async fn find(parts: &mut Parts, site: &Shared) -> Result<Option<Self>> {
        SameOrigin::from_request_parts(parts, site).await?;
        let slug = Path::from_request_parts(parts, site).await?.first;
        let handle = site.engine.list(&slug).await?;
        let Some(signed_in) = of_browser(site, &parts.headers, &slug).await? else { return Ok(None) };
        let person = signed_in.person;
        site.pressure.admit(signed_in.list.head().id, person)?;
        // A write is looked up by the writer, which is never behind.
        let list = if parts.method.is_safe() { site.engine.fresh(&handle).await? } else { signed_in.list.clone() };
        let student =
            list.person(person).and_then(|person| person.student.clone()).filter(|_| signed_in.stands_in(&list));
        let Some(student) = student else { return Ok(None) };
        let words = Reader::current().words(list.head(), student.language());
        Ok(Some(Self {
            site: site.clone(),
            handle,
            list,
            person,
            words,
            student,
            signed_in,
            wants_page: Reader::current().wants_page,
        }))
    }

    /// Their record as the request found it.
    pub fn student(&self) -> &Student {
        &self.student
    }

    pub async fn change_account(&self, change: AccountChange, key: &Key) -> Result<()> {
        self.run(people::change_account(self.person, change), key).await?;
        Ok(())
    }

    pub async fn run<T>(&self, use_case: UseCase<T>, key: &Key) -> seatline_engine::Result<Done<T>> {
        let actor = Actor::Student(self.person);
        let idempotency = key.scoped(self.site.links.secret(), actor, Some(self.list.head().id));
        let caller = self.site.caller(Identity::Student(&self.signed_in), &self.handle, idempotency);
        if self.wants_page { caller.run_in_turn(use_case).await } else { caller.run(use_case).await }
    }
}

/// For a page that anyone may see, and that shows a student more.
impl OptionalFromRequestParts<Shared> for Session {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Option<Self>> {
        Self::find(parts, site).await
    }
}

impl FromRequestParts<Shared> for Session {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self, Response> {
        match Self::find(parts, site).await {
            Ok(Some(session)) => Ok(session),
            Ok(None) => Err(ask_to_sign_in(parts).await.into_response()),
            Err(problem) => Err(problem.into_response()),
        }
    }
}

async fn ask_to_sign_in(parts: &mut Parts) -> Result<Redirect> {
    if Format::of(&parts.headers) == Format::Json {
        return Err(Problem::unauthorized("You are not signed in, or your sign-in has ended. Sign in again."));
    }
    let slug = Path::from_request_parts(parts, &()).await?.first;
    let next = parts.uri.path_and_query().filter(|_| parts.method.is_safe()).map(PathAndQuery::as_str);
    Ok(Redirect::to(&paths::sign_in(&slug, next)))
}
