//! Creating, finding and editing entries.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::response::Response;
use seatline_app::new_entry::wants_of;
use seatline_app::records::EntryFilter;
use seatline_app::{entries, people, records};
use seatline_core::input::tidy;
use seatline_core::{
    Action, Attribute, Consent, Contact, Correction, Edit, Email, EntryId, Invalid, Language, NewRequest, Object,
    Order, Phone, Seats, Status,
};
use seatline_http::Routes;
use seatline_http::body::{Body, Key, typed};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::{Access, Staff, needs_key};
use super::by_metadata::Wanted;
use super::collection::{Collection, Paging};
use super::entry_view::{self, EntryView};
use super::{NewEntry, ids};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_entry, list_entries))
        .routes(routes!(show_entry, update_entry))
        .routes(routes!(unsuppress_address))
}

/// Nothing here affects order, or makes one student take more than one seat.
const STUDENT_FIELDS: &[&str] = &["person", "pools", "wants", "wait", "credits", "source", "metadata"];

impl Access {
    pub(super) fn entry_id(&self) -> Result<EntryId> {
        self.list.entry_with_id(&self.item).ok_or_else(|| Problem::not_found("entry"))
    }

    pub(super) async fn act(&self, action: Action, note: Option<String>, key: &Key) -> Result<Response> {
        self.act_telling(action, note, None, key).await
    }

    pub(super) async fn act_telling(
        &self,
        action: Action,
        note: Option<String>,
        notify: Option<bool>,
        key: &Key,
    ) -> Result<Response> {
        // A student's write comes with the published list, which may not have an entry that another node has just made.
        let id = match self.entry_id() {
            Ok(id) => id,
            Err(unknown) => self.site.engine.fresh(&self.handle).await?.entry_with_id(&self.item).ok_or(unknown)?,
        };
        entry_view::decided(self, self.run(entries::act(id, action, note).notify(notify != Some(false)), key).await?)
            .await
    }

    /// A student may name only themselves.
    fn own_id(&self, named: Option<String>) -> Result<Option<String>> {
        match (self.roster_id(), named) {
            (Some(own), Some(named)) if own != named => {
                Err(Problem::forbidden("A student's token is good only for that student."))
            }
            (own, named) => Ok(own.or(named)),
        }
    }
}

/// Add an entry
///
/// It takes a free seat where newcomers may, and otherwise joins the line.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries", tag = "entries", request_body = NewEntry, responses(
    (status = 201, description = "A new entry", body = EntryView),
    (status = 200, description = "The live entry that this repeats", body = EntryView)))]
async fn create_entry(access: Access, Body(fields, key): Body<Object>) -> Result<Response> {
    let mut new: NewEntry = typed(&fields)?;
    let is_harmless = |(name, value): &(&String, &Value)| {
        STUDENT_FIELDS.contains(&name.as_str()) || value.is_null() || *name == "party_size" && **value == 1
    };
    if let Some((name, _)) = fields.iter().find(|field| access.student().is_some() && !is_harmless(field)) {
        return Err(Problem::forbidden(format!("A student's token cannot set `{name}`.")));
    }
    new.person = access.own_id(new.person)?;
    let adding = entries::add(&access.site.engine, &access.site.links, &access.list, new)?;
    entry_view::decided(&access, access.run(adding, &key).await?).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    status: Option<Status>,
    /// The code of a pool that the entry asked for, holds, or waits in line for.
    pool: Option<String>,
    person: Option<String>,
    /// This and `phone` look a person up, in any spelling.
    email: Option<String>,
    phone: Option<String>,
}

impl Filter {
    /// A query reads a `+` that was not encoded as a space.
    fn contact(&self) -> Result<Option<Contact>, Invalid> {
        let email = self.email.as_ref().map(|email| email.trim().replace(' ', "+").parse());
        let phone =
            self.phone.as_ref().map(|phone| phone.strip_prefix(' ').map_or(phone.clone(), |rest| format!("+{rest}")));
        let contact = Contact {
            email: email.transpose().map_err(|why| Invalid::new("email", why))?,
            phone: phone.map(|phone| phone.parse()).transpose().map_err(|why| Invalid::new("phone", why))?,
            ..Contact::default()
        };
        Ok(Some(contact).filter(|contact| *contact != Contact::default()))
    }
}

/// List entries
///
/// Waiting entries come in line order, and any other selection in order of arrival. `?metadata.KEY=VALUE` keeps those
/// with exactly that text, number or boolean under a key.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/entries", tag = "entries", params(Filter, Paging),
    responses((status = 200, description = "Entries", body = Collection<EntryView>)))]
async fn list_entries(
    access: Access,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
    Query(query): Query<Vec<(String, String)>>,
) -> Result<Response> {
    let (list, contact) = (&access.list, filter.contact()?);
    let pool = filter.pool.map(|code| {
        list.pool_by_code(&code).map(|pool| pool.id).ok_or_else(|| Invalid::new("pool", "is not a pool of this list"))
    });
    let person = access.own_id(filter.person)?.map(|id| {
        ids::person(list, &id).map(|person| person.id).ok_or_else(|| Invalid::new("person", "is not on this list"))
    });
    let (pool, person) = (pool.transpose()?, person.transpose()?);

    let wanted = Wanted::in_query(query)?;
    let (list, entries, next) = if let Some(contact) = contact {
        if access.student().is_some() {
            return Err(needs_key());
        } else if wanted.is_some() {
            return Err(Invalid::new("metadata", "cannot be given with `email` or `phone`").into());
        }
        let page = paging.page::<u32>()?;
        let (list, mut stored) = records::entries_by_contact(&access.site.engine, &access.handle, contact).await?;
        stored.retain(|entry| {
            Some(entry.id.get()) > page.cursor
                && !entry.is_erased()
                && filter.status.is_none_or(|status| status == entry.status)
                && person.is_none_or(|person| person == entry.person)
                && pool.is_none_or(|pool| entry.pools().contains(&pool))
        });
        let next = page.cut(&mut stored, |entry| entry.id.get());
        (list, stored.into_iter().map(Arc::new).collect(), next)
    } else if let Some(wanted) = wanted {
        if let Some(key) = wanted.keys().find(|key| !list.settings().shows(key, access.role())) {
            return Err(Problem::forbidden(format!("A read-only key cannot search by `{key}`, which is sensitive.")));
        }
        let filter = EntryFilter { status: filter.status, pool, person, after: None };
        wanted.page(&access, filter, &paging).await?
    } else if filter.status == Some(Status::Waiting) {
        let page = paging.page::<Order>()?;
        let mut entries: Vec<_> = match person {
            Some(person) => list.line_of(person, pool, page.cursor),
            None => list.line(pool, page.cursor, page.fetch()),
        };
        let next = page.cut(&mut entries, |entry| list.order(entry));
        (list.clone(), entries.into_iter().cloned().collect(), next)
    } else {
        let page = paging.page::<u32>()?;
        let filter = EntryFilter { status: filter.status, pool, person, after: page.cursor.and_then(EntryId::new) };
        let fetch = page.fetch();
        let (list, mut stored) = records::entries(&access.site.engine, &access.handle, filter, fetch).await?;
        let next = page.cut(&mut stored, |entry| entry.id.get());
        (list, stored.into_iter().map(Arc::new).collect(), next)
    };
    entry_view::page(&access, &list, entries, next).await
}

/// Show an entry
#[utoipa::path(get, path = "/api/v1/lists/{slug}/entries/{id}", tag = "entries",
    responses((status = 200, description = "The entry", body = EntryView)))]
async fn show_entry(mut access: Access) -> Result<Response> {
    let id = access.entry_id()?;
    let entry = access.site.engine.entry(&mut access.list, id).await?;
    // To a student, another's entry does not exist.
    let entry = entry.filter(|entry| access.student().is_none_or(|student| student == entry.person));
    entry_view::one(&access, &access.list, &entry.ok_or_else(|| Problem::not_found("entry"))?).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UpdateEntry {
    /// This and the next two change the request, and it keeps its place. Growing takes no seat from the line.
    party_size: Option<Seats>,
    /// Replaces all of its wants.
    wants: Option<BTreeMap<String, Attribute>>,
    /// All of the person's ranked choices, best first. If this entry is no longer one, the first is answered with.
    choices: Option<Vec<String>>,
    #[serde(alias = "consent")]
    consent_given: Option<bool>,
    sms_consent: Option<bool>,
    /// Whether the person has agreed to be named on the public leaderboard.
    on_leaderboard: Option<bool>,
    /// Places to move up; negative moves down. It replaces the last boost and leaves `number` alone.
    priority_boost: Option<i32>,
    tier: Option<i16>,
    /// How many chances the person has in a draw.
    weight: Option<u16>,
    /// An empty one takes the entry out of its group.
    group_reservation_id: Option<String>,
    source: Option<String>,
    /// Replaces the whole object.
    #[schema(value_type = Option<Object>)]
    metadata: Option<Object>,
    /// This and the three below correct the entry's person, and null clears them. A new address or number ends the
    /// links that were sent to the old one, and is sent new ones.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Email>)]
    email: Option<Option<Email>>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Phone>)]
    phone: Option<Option<Phone>>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>)]
    name: Option<Option<String>>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>)]
    applicant: Option<Option<String>>,
    /// What the person is written to in. Null is the list's own language.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Language>)]
    language: Option<Option<Language>>,
    /// Goes on the record with the change.
    #[serde(alias = "boost_reason")]
    reason: Option<String>,
    /// With false nobody is told, and the record says so. Only for API keys.
    notify: Option<bool>,
}

/// Tells a null apart from a field that was left out.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// Change an entry
#[utoipa::path(patch, path = "/api/v1/lists/{slug}/entries/{id}", tag = "entries", request_body = UpdateEntry,
    responses((status = 200, description = "The entry", body = EntryView)))]
async fn update_entry(staff: Staff, Body(body, key): Body<UpdateEntry>) -> Result<Response> {
    let consent = Consent { at: staff.site.engine.now(), text: staff.list.settings().consent_text.clone() };
    let edit = Edit {
        request: NewRequest {
            party_size: body.party_size,
            wants: body.wants.as_ref().map(wants_of),
            choices: body.choices,
        },
        consent: body.consent_given.map(|is_given| is_given.then_some(consent)),
        accepts_texts: body.sms_consent,
        is_on_leaderboard: body.on_leaderboard,
        boost: body.priority_boost,
        tier: body.tier,
        weight: body.weight,
        group: body.group_reservation_id,
        source: tidy("source", body.source)?,
        metadata: body.metadata,
        contact: Correction {
            email: body.email,
            phone: body.phone,
            name: body.name.map(|name| tidy("name", name)).transpose()?,
            applicant: body.applicant.map(|name| tidy("applicant", name)).transpose()?,
            language: body.language,
        },
    };
    staff.act_telling(Action::Edit(Box::new(edit)), body.reason, body.notify, &key).await
}

/// Let mail go again to an address that has bounced
///
/// Correcting the address does this too.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/unsuppress", tag = "entries",
    responses((status = 200, description = "The entry", body = EntryView)))]
async fn unsuppress_address(staff: Staff, key: Key) -> Result<Response> {
    let (engine, mut list) = (&staff.site.engine, staff.list.clone());
    let entry = engine.entry(&mut list, staff.entry_id()?).await?.ok_or_else(|| Problem::not_found("entry"))?;
    if let Some(address) = engine.describe(&list, vec![entry.clone()]).await?.pop().and_then(|it| it.contact.email) {
        list = staff.run(people::mend_address(entry.person, address), &key).await?.list;
    }
    entry_view::one(&staff, &list, list.entry(entry.id).unwrap_or(&entry)).await
}
