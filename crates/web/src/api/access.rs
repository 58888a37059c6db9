//! Who is calling, and whether they may.

use std::ops::Deref;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{Method, header};
use seatline_core::{Actor, Command, List, PersonId, Student};
use seatline_engine::{Decided, Error, Idempotency, ListHandle, Request};

use super::ids;
use crate::Shared;
use crate::body::Key;
use crate::problem::{Problem, Result};
use crate::request::{Path, header_text};

/// The caller, and for a student the one list that they are signed in to, in a state that has them on its roster.
async fn authenticate(parts: &Parts, site: &Shared) -> Result<(Actor, Option<Arc<List>>)> {
    let token = match header_text(&parts.headers, &header::AUTHORIZATION).split_once(' ') {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => token.trim(),
        _ => {
            return Err(Problem::unauthorized(
                "Send `Authorization: Bearer` with an API key or a student's sign-in token.",
            ));
        }
    };
    if let Some(key) = site.engine.verify_key(token).await? {
        return Ok((Actor::Key(key), None));
    }
    match site.links.signed_in(&site.engine, token).await? {
        Some((list, person)) => Ok((Actor::Student(person), Some(list))),
        None => Err(unknown_token()),
    }
}

fn unknown_token() -> Problem {
    Problem::unauthorized("The API key is unknown, or the sign-in token is wrong or has expired.")
}

pub(super) fn needs_key() -> Problem {
    Problem::forbidden("This needs an API key; a student's token is not enough.")
}

/// An API key, on a route that is about no one list.
pub(crate) struct Operator(pub Actor);

impl FromRequestParts<Shared> for Operator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self> {
        match authenticate(parts, site).await? {
            (actor, None) => Ok(Self(actor)),
            _ => Err(needs_key()),
        }
    }
}

/// An API key, or a student of the list in the path.
pub(super) struct Access {
    pub site: Shared,
    pub actor: Actor,
    pub handle: ListHandle,
    pub list: Arc<List>,
    /// The id or code that follows the slug in the path.
    pub item: String,
}

impl FromRequestParts<Shared> for Access {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self> {
        let mut access = Self::as_published(parts, site).await?;
        // A student's write is looked up by the writer, which is never behind.
        if access.student().is_none() || parts.method != Method::POST {
            let signed_in_as = access.record();
            access.list = site.engine.fresh(&access.handle).await?;
            if signed_in_as.is_some_and(|then| !access.record().is_some_and(|now| now.keeps_sign_in_of(&then))) {
                return Err(unknown_token());
            }
        }
        Ok(access)
    }
}

impl Access {
    async fn as_published(parts: &mut Parts, site: &Shared) -> Result<Self> {
        let (actor, own_list) = authenticate(parts, site).await?;
        let path = Path::from_request_parts(parts, site).await?;
        let handle = site.engine.list(&path.first).await?;
        let list = own_list.unwrap_or_else(|| handle.state());
        if list.head().slug != path.first {
            return Err(Problem::forbidden("This sign-in token is for another list."));
        }
        Ok(Self { site: site.clone(), actor, handle, list, item: path.last })
    }

    pub fn student(&self) -> Option<PersonId> {
        if let Actor::Student(person) = self.actor { Some(person) } else { None }
    }

    fn record(&self) -> Option<Arc<Student>> {
        self.list.person(self.student()?)?.student.clone()
    }

    pub fn roster_id(&self) -> Option<String> {
        self.student().map(|student| ids::person_text(&self.list, student))
    }

    pub fn idempotency(&self, key: &Key) -> Option<Idempotency> {
        key.scoped(self.site.links.secret(), self.actor, Some(self.list.head().id))
    }

    pub async fn submit(&self, command: Command, key: &Key) -> Result<Decided> {
        let (idempotency, signed_in_as) = (self.idempotency(key), self.record());
        if let Some(person) = self.student() {
            self.site.limiter.admit_student(self.list.head(), person, idempotency).await?;
        }
        Ok(self.handle.submit(Request { actor: self.actor, command, idempotency, signed_in_as }).await?)
    }
}

/// An API key, on the list in the path.
pub(super) struct Staff(Access);

impl FromRequestParts<Shared> for Staff {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self> {
        let access = Access::from_request_parts(parts, site).await?;
        if access.student().is_some() { Err(needs_key()) } else { Ok(Self(access)) }
    }
}

impl Deref for Staff {
    type Target = Access;

    fn deref(&self) -> &Access {
        &self.0
    }
}

/// Like [`Access`], for what is the same for everyone. It is served from memory, so it outlasts the database.
pub(super) struct Catalog(pub Access);

impl FromRequestParts<Shared> for Catalog {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self> {
        let mut access = Access::as_published(parts, site).await?;
        // Students' counts may lag a moment, but a backend expects to read back what it has just written.
        if access.student().is_none() {
            match site.engine.fresh(&access.handle).await {
                Err(Error::Unavailable(_)) => {}
                fresh => access.list = fresh?,
            }
        }
        Ok(Self(access))
    }
}
