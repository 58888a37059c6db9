//! The language in which a guest is written to.

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use seatline_app::{Identity, entries, people};
use seatline_core::{AccountChange, Action, Correction, Edit, Language};
use seatline_engine::{Link, Purpose};
use seatline_http::body::{Submitted, typed};
use seatline_http::problem::Result;
use seatline_http::reader::ChosenLanguage;
use seatline_http::request::{Format, Path};
use seatline_http::{Routes, Shared, Site, reader};
use utoipa_axum::routes;

use super::{Standing, Visit};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(choose_language))
}

pub(super) async fn of(site: &Site, Link { list, entry, .. }: &Link) -> Result<Option<Language>> {
    if let Some(student) = list.student_of(entry.person) {
        return Ok(student.language().cloned());
    }
    let described = site.engine.describe(list, vec![entry.clone()]).await?.pop();
    Ok(described.and_then(|described| described.contact.language))
}

impl Visit {
    pub(super) fn language_path(&self) -> String {
        format!("{}/language", self.path(Purpose::Status))
    }
}

/// Choose one's language
///
/// Mail and texts are in it from then on.
#[utoipa::path(post, path = "/status/{token}/language", tag = "guests",
    request_body(content((ChosenLanguage = "application/json"), (ChosenLanguage = "application/x-www-form-urlencoded"))),
    responses((status = 200, description = "Chosen", body = Standing), (status = 303, description = "To the status page")))]
async fn choose_language(
    State(site): State<Shared>,
    path: Path,
    format: Format,
    submitted: Submitted,
) -> Result<Response> {
    let visit = Visit::follow(site, Purpose::Status, &path).await?;
    let words = typed::<ChosenLanguage>(&submitted.fields)?.among_offered(visit.head())?;
    let (id, person) = (visit.entry().id, visit.entry().person);
    if visit.list().student_of(person).is_some() {
        let choice = people::change_account(person, AccountChange::ChooseLanguage(words.language()));
        visit.site.caller(Identity::LinkedStudent(person), &visit.link.handle, None).run(choice).await?;
    } else {
        let contact = Correction { language: Some(Some(words.language())), ..Correction::default() };
        let action = Action::Edit(Box::new(Edit { contact, ..Edit::default() }));
        visit.caller(None).run(entries::act(id, action, None)).await?;
    }
    Ok((reader::remember(&visit.site.links, words), visit.answer(format, || visit.to_status_page())).into_response())
}
