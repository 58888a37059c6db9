//! Who is calling, and whether they may.
//!
//! Each extractor here turns away a key that is limited to other lists, and a read-only key that asks for a change. What
//! is left to a route is what its answer shows: see [`Access::sees_credentials`] and [`Access::role`].

use std::ops::Deref;
use std::sync::Arc;

use super::fields::Fields;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{Method, header};
use seatline_app::records::ApiKey;
use seatline_app::{Caller, Done, Identity, UseCase};
use seatline_core::{Actor, List, PersonId, Role, Scope};
use seatline_engine::{Error, Idempotency, ListHandle, SignedIn};
use seatline_http::Shared;
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Path, header_text, within_list};

use super::ids;

enum Bearer {
    Key(Arc<ApiKey>),
    Student(SignedIn),
}

async fn authenticate(parts: &Parts, site: &Shared) -> Result<Bearer> {
    let token = match header_text(&parts.headers, &header::AUTHORIZATION).split_once(' ') {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => token.trim(),
        _ => {
            return Err(Problem::unauthorized(
                "Send `Authorization: Bearer` with an API key or a student's sign-in token.",
            ));
        }
    };
    if let Some(key) = site.engine.keys().verify_key(token).await? {
        if key.scope.is_read_only && !parts.method.is_safe() {
            return Err(read_only());
        }
        return Ok(Bearer::Key(key));
    }
    match site.links.signed_in(&site.engine, token).await? {
        Some(session) if !session.is_student() => {
            Err(Problem::forbidden("An instructor's or adviser's sign-in is only for their pages."))
        }
        Some(session) => {
            site.pressure.admit(session.list.head().id, session.person)?;
            Ok(Bearer::Student(session))
        }
        None => Err(unknown_token()),
    }
}

fn unknown_token() -> Problem {
    Problem::unauthorized("The API key is unknown, revoked or expired, or the sign-in token is wrong or has expired.")
}

pub(super) fn read_only() -> Problem {
    Problem::forbidden("This API key is read-only.")
}

pub(super) fn needs_key() -> Problem {
    Problem::forbidden("This needs an API key; a student's token is not enough.")
}

/// Any API key, on a route that itself leaves out whatever the key's scope does not cover.
pub(crate) struct Scoped(pub Arc<ApiKey>);

impl FromRequestParts<Shared> for Scoped {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self> {
        match authenticate(parts, site).await? {
            Bearer::Key(key) => Ok(Self(key)),
            Bearer::Student(..) => Err(needs_key()),
        }
    }
}

impl Deref for Scoped {
    type Target = Scope;

    fn deref(&self) -> &Scope {
        &self.0.scope
    }
}

/// An API key for every list, on a route that is about the whole site.
pub struct Operator(pub Actor);

impl FromRequestParts<Shared> for Operator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self> {
        let Scoped(key) = Scoped::from_request_parts(parts, site).await?;
        if key.scope.lists.is_some() {
            return Err(Problem::forbidden("This is about the whole site, and the API key is only for some lists."));
        }
        Ok(Self(Actor::Key(key.id)))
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
    pub fields: Fields,
    key: Option<Arc<ApiKey>>,
    session: Option<SignedIn>,
}

impl FromRequestParts<Shared> for Access {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self> {
        let mut access = Self::as_published(parts, site).await?;
        // A student's write is looked up by the writer, which is never behind.
        if access.student().is_none() || parts.method != Method::POST {
            access.list = site.engine.fresh(&access.handle).await?;
            if access.session.as_ref().is_some_and(|session| !session.stands_in(&access.list)) {
                return Err(unknown_token());
            }
        }
        Ok(access)
    }
}

impl Access {
    async fn as_published(parts: &mut Parts, site: &Shared) -> Result<Self> {
        let caller = authenticate(parts, site).await?;
        let path = Path::from_request_parts(parts, site).await?;
        let handle = site.engine.list(&path.first).await?;
        let (actor, list, key, session) = match caller {
            Bearer::Key(key) => (Actor::Key(key.id), handle.state(), Some(key), None),
            Bearer::Student(session) => (Actor::Student(session.person), session.list.clone(), None, Some(session)),
        };
        // To a key that is for other lists, this one does not exist.
        if key.as_ref().is_some_and(|key| !key.scope.covers(list.head().id)) {
            return Err(Problem::not_found("list"));
        }
        if list.head().slug != path.first {
            return Err(Problem::forbidden("This sign-in token is for another list."));
        }
        let mut fields = match parts.uri.query().zip(within_list(parts.uri.path())) {
            Some((query, (_, rest))) if query.contains("fields") => Fields::of(rest, query)?,
            _ => Fields::ALL,
        };
        if session.is_some() {
            fields.pool &= !crate::pools::FOR_STAFF;
        }
        Ok(Self { site: site.clone(), actor, handle, list, item: path.last, fields, key, session })
    }

    /// Whether an answer may hold guests' links or a webhook's secret.
    pub fn sees_credentials(&self) -> bool {
        self.key.as_ref().is_some_and(|key| key.scope.sees_credentials())
    }

    /// The role to redact metadata for. A student is shown only their own, and so all of it.
    pub fn role(&self) -> Role {
        self.key.as_ref().map_or(Role::Owner, |key| key.scope.role())
    }

    pub fn student(&self) -> Option<PersonId> {
        if let Actor::Student(person) = self.actor { Some(person) } else { None }
    }

    pub fn roster_id(&self) -> Option<String> {
        self.student().map(|student| ids::person_text(&self.list, student))
    }

    pub fn idempotency(&self, key: &Key) -> Option<Idempotency> {
        key.scoped(self.site.links.secret(), self.actor, Some(self.list.head().id))
    }

    pub fn caller(&self, key: &Key) -> Caller<'_> {
        let identity = self.session.as_ref().map_or(Identity::Staff(self.actor, self.role()), Identity::Student);
        self.site.caller(identity, &self.handle, self.idempotency(key))
    }

    pub async fn run<T>(&self, use_case: UseCase<T>, key: &Key) -> Result<Done<T>> {
        Ok(self.caller(key).run(use_case).await?)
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
