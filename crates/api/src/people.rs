//! The roster.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::members::{Object, members};
use seatline_app::people;
use seatline_app::records;
use seatline_core::input::tidy;
use seatline_core::{Contact, Credits, Email, Grade, Invalid, Language, List, PersonId, Phone, Record, Student, Time};
use seatline_http::Routes;
use seatline_http::body::Body;
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::{Access, Staff};
use super::accounts::OverrideView;
use super::collection::{Collection, Paging};
use super::{Saved, ids, status_of};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(put_person, show_person)).routes(routes!(list_people)).routes(routes!(list_views))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Person)]
pub(super) struct PersonView {
    id: String,
    email: Option<Email>,
    phone: Option<Phone>,
    name: Option<String>,
    /// What they are written to in: their own choice, or else the roster's. Null is the list's own language.
    language: Option<Language>,
    #[serde(flatten, serialize_with = "serialize_record")]
    #[schema(value_type = Record)]
    student: Option<Arc<Student>>,
    /// When they may begin: their own `opens_at`, or else their group's window, or else the list's, or else the last
    /// window. Null is any time or, on a list that `needs_opening`, not yet.
    window: Option<Time>,
    overrides: Vec<OverrideView>,
    /// A synced roster no longer has them. Putting them on it again ends this.
    withdrawn: bool,
    /// Mail to their address came back, so no more is sent to it.
    bounced: bool,
}

fn serialize_record<S: Serializer>(student: &Option<Arc<Student>>, serializer: S) -> Result<S::Ok, S::Error> {
    student.as_ref().map_or(&Record::default(), |student| &student.record).serialize(serializer)
}

members!(PERSON, append_own: PersonView { id, email, phone, name, language, window, overrides, withdrawn, bounced; student });
members!(RECORD, append_record: Record { groups, completed, in_progress, holds, max_credits, opens_at, grades, advisers; });

impl PersonView {
    pub fn append_to(&self, object: &mut Object<'_>) {
        append_own(object, self);
        append_record(object, self.student.as_ref().map_or(&Record::default(), |student| &student.record));
    }
}

pub(super) async fn view(access: &Access, list: &List, id: PersonId) -> Result<PersonView> {
    let student = list.student_of(id);
    let contact = match student {
        Some(student) => student.contact.clone(),
        None => {
            let list = list.head().id;
            let mut contacts = records::contacts(&access.site.engine, list, vec![id]).await?;
            contacts.remove(&id).unwrap_or_default()
        }
    };
    Ok(PersonView {
        id: ids::person_text(list, id),
        email: contact.email,
        phone: contact.phone,
        name: contact.name,
        language: student.and_then(|student| student.language().cloned()).or(contact.language),
        student: list.person(id).and_then(|person| person.student.clone()),
        bounced: list.person(id).is_some_and(|person| person.has_bounced),
        withdrawn: student.is_some_and(|student| student.account.withdrawn),
        window: student.map_or(list.settings().opens_at, |student| list.opening_for(student)),
        overrides: student
            .iter()
            .flat_map(|student| &student.account.overrides)
            .map(|lifted| OverrideView::new(list, *lifted))
            .collect(),
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PutPerson {
    email: Email,
    phone: Option<Phone>,
    name: Option<String>,
    language: Option<Language>,
    groups: Option<Vec<String>>,
    completed: Option<Vec<String>>,
    in_progress: Option<Vec<String>>,
    holds: Option<Vec<String>>,
    max_credits: Option<Credits>,
    opens_at: Option<Time>,
    grades: Option<BTreeMap<String, Grade>>,
    advisers: Option<Vec<Email>>,
}

/// Put someone on the roster, or replace their record
#[utoipa::path(put, path = "/api/v1/lists/{slug}/people/{id}", tag = "people", request_body = PutPerson,
    responses((status = 201, description = "A new person", body = PersonView), (status = 200, description = "The person", body = PersonView)))]
async fn put_person(staff: Staff, Body(body, key): Body<PutPerson>) -> Saved<PersonView> {
    if staff.item.starts_with(ids::PERSON_PREFIX) {
        return Err(Invalid::new(
            "id",
            format!("must not begin with `{}`, which is kept for guests", ids::PERSON_PREFIX),
        )
        .into());
    }
    let student = Student::new(
        staff.item.as_str(),
        Contact {
            email: Some(body.email),
            phone: body.phone,
            name: tidy("name", body.name)?,
            applicant: None,
            language: body.language,
        },
        Record {
            groups: body.groups.unwrap_or_default(),
            completed: body.completed.unwrap_or_default(),
            in_progress: body.in_progress.unwrap_or_default(),
            holds: body.holds.unwrap_or_default(),
            max_credits: body.max_credits,
            opens_at: body.opens_at,
            grades: body.grades.unwrap_or_default(),
            advisers: body.advisers.unwrap_or_default(),
        },
    );
    let saved = staff.run(people::put_student(student), &key).await?;
    Ok((status_of(saved.value.effect), Json(view(&staff, &saved.list, saved.value.id).await?)))
}

/// List the roster
#[utoipa::path(get, path = "/api/v1/lists/{slug}/people", tag = "people", params(Paging),
    responses((status = 200, description = "Students, in the order in which they were added", body = Collection<PersonView>)))]
async fn list_people(staff: Staff, Query(paging): Query<Paging>) -> Result<Json<Collection<PersonView>>> {
    let (students, next) =
        paging.slice(staff.list.people().filter(|person| person.student.is_some()).map(|person| person.id))?;
    if !students.is_empty() {
        let what = format!("Listed the records of {} of the roster's students", students.len());
        staff.site.engine.record_action(staff.actor, Some(staff.list.head().id), what).await?;
    }
    let mut views = Vec::with_capacity(students.len());
    for student in students {
        views.push(view(&staff, &staff.list, student).await?);
    }
    Ok(Collection::of(views, next))
}

/// Show a person
///
/// Being shown a student goes on their record.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/people/{id}", tag = "people",
    responses((status = 200, description = "The person", body = PersonView)))]
async fn show_person(staff: Staff) -> Result<Json<PersonView>> {
    let person = ids::person(&staff.list, &staff.item).ok_or_else(|| Problem::not_found("person"))?;
    records::note_view(&staff.site.engine, &staff.list, person.id, staff.actor).await?;
    Ok(Json(view(&staff, &staff.list, person.id).await?))
}

#[derive(Serialize, ToSchema)]
struct RecordView {
    /// To the minute.
    at: Time,
    /// `staff`, `key` or `faculty`.
    actor: &'static str,
    /// A name or, for an adviser, an address.
    name: Option<String>,
}

/// List who has been shown a student's record
#[utoipa::path(get, path = "/api/v1/lists/{slug}/people/{id}/views", tag = "people", params(Paging),
    responses((status = 200, description = "Newest first", body = Collection<RecordView>)))]
async fn list_views(staff: Staff, Query(paging): Query<Paging>) -> Result<Json<Collection<RecordView>>> {
    let person = ids::person(&staff.list, &staff.item).ok_or_else(|| Problem::not_found("person"))?;
    let (engine, page) = (&staff.site.engine, paging.page::<u32>()?);
    let before = page.cursor.unwrap_or(0) as usize;
    let found = records::views(engine, &staff.list, person.id, before, page.fetch()).await?;
    let (found, next) = paging.slice_from(|_| found.into_iter())?;
    let mut views = Vec::new();
    for (at, actor) in found {
        let name = engine.name_of(actor).await?.or_else(|| staff.list.faculty_name(actor));
        views.push(RecordView { at, actor: actor.kind(), name });
    }
    Ok(Collection::of(views, next))
}
