//! The student, instructor or adviser who is signed in to a list's pages.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use axum::http::uri::PathAndQuery;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::{Caller, Identity};
use seatline_app::{Done, UseCase, people};
use seatline_core::{AccountChange, Actor, List, PersonId, Refusal, Rejection, Student};
use seatline_engine::{Error, ListHandle, SignedIn};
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
    let (head, has_none) = (list.head(), list.signer(person).is_some_and(|student| student.language().is_none()));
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
    as_faculty: bool,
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
            list.person(person).and_then(|person| person.signer().cloned()).filter(|_| signed_in.stands_in(&list));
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
            as_faculty: false,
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

    pub fn caller(&self, key: &Key) -> Caller<'_> {
        let (actor, identity) = match self.as_faculty {
            true => (Actor::Faculty(self.person), Identity::Faculty(&self.signed_in)),
            false => (Actor::Student(self.person), Identity::Student(&self.signed_in)),
        };
        self.site.caller(identity, &self.handle, key.scoped(self.site.links.secret(), actor, Some(self.list.head().id)))
    }

    pub async fn run<T>(&self, use_case: UseCase<T>, key: &Key) -> seatline_engine::Result<Done<T>> {
        let caller = self.caller(key);
        if self.wants_page { caller.run_in_turn(use_case).await } else { caller.run(use_case).await }
    }

    /// A refusal is something for the page to show, where any other failure is a problem.
    pub async fn attempt<T>(&mut self, use_case: UseCase<T>, key: &Key) -> Result<Result<T, Vec<Refusal>>> {
        match self.run(use_case, key).await {
            Ok(done) => {
                self.list = done.list;
                Ok(Ok(done.value))
            }
            Err(Error::Rejected(Rejection::Refused(refusals))) => {
                self.list = self.handle.state();
                Ok(Err(refusals))
            }
            Err(error) => Err(error.into()),
        }
    }

    pub fn is_student(&self) -> bool {
        self.signed_in.is_student()
    }
}

/// For a page that anyone may see, and that shows a student more.
impl OptionalFromRequestParts<Shared> for Session {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Option<Self>> {
        Ok(Self::find(parts, site).await?.filter(Self::is_student))
    }
}

impl FromRequestParts<Shared> for Session {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self, Response> {
        let Anyone(session) = <Anyone as FromRequestParts<_>>::from_request_parts(parts, site).await?;
        match session.is_student() {
            true => Ok(session),
            false if Format::of(&parts.headers) == Format::Json => {
                Err(Problem::forbidden("This page is for students.").into_response())
            }
            false => Err(Redirect::to(&paths::faculty(&session.list.head().slug)).into_response()),
        }
    }
}

/// Whoever is signed in, on the roster or not.
pub(crate) struct Anyone(pub Session);

impl Anyone {
    async fn find(parts: &mut Parts, site: &Shared) -> Result<Option<Self>> {
        Ok(Session::find(parts, site).await?.map(Self))
    }
}

impl FromRequestParts<Shared> for Anyone {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self, Response> {
        match Self::find(parts, site).await {
            Ok(Some(session)) => Ok(session),
            Ok(None) => Err(ask_to_sign_in(parts).await.into_response()),
            Err(problem) => Err(problem.into_response()),
        }
    }
}

impl OptionalFromRequestParts<Shared> for Anyone {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Option<Self>> {
        Self::find(parts, site).await
    }
}

/// An instructor or an adviser, acting as one. Someone who has ceased to be either finds their pages empty.
pub(crate) struct Faculty(pub Session);

impl FromRequestParts<Shared> for Faculty {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self, Response> {
        let Anyone(session) = <Anyone as FromRequestParts<_>>::from_request_parts(parts, site).await?;
        if session.is_student() && !session.list.is_faculty(session.person) {
            return Err(Problem::forbidden("This page is for instructors and advisers.").into_response());
        }
        Ok(Self(Session { as_faculty: true, ..session }))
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
