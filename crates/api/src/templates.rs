//! The words of a list's messages.

use std::collections::BTreeMap;

use seatline_app::records::Wording;
use seatline_core::{Email, Head, Invalid, Language, MessageKind};
use seatline_http::Routes;
use seatline_http::body::Body;
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use seatline_notify::templates::{self, described, suits, variables};
use seatline_words::Words;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::{Collection, Paging};
use super::in_language::InLanguage;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_templates))
        .routes(routes!(show_template, save_template, reset_template))
        .routes(routes!(preview_template))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Template)]
struct TemplateView {
    kind: MessageKind,
    language: Language,
    sent_when: &'static str,
    /// False while it has the default's words.
    customised: bool,
    subject: String,
    heading: String,
    body: String,
    /// Each variable's meaning, by its name.
    #[schema(value_type = BTreeMap<String, String>)]
    variables: BTreeMap<&'static str, &'static str>,
}

fn view(language: Words, head: &Head, kind: MessageKind, own: Option<Wording>) -> TemplateView {
    let customised = own.is_some();
    let Wording { subject, heading, body } = own.unwrap_or_else(|| templates::default(language, head, kind));
    let variables = variables(kind).map(|variable| (variable.name, variable.meaning)).collect();
    TemplateView {
        kind,
        language: language.language(),
        sent_when: described(kind).1,
        customised,
        subject,
        heading,
        body,
        variables,
    }
}

fn kind(staff: &Staff) -> Result<MessageKind> {
    templates::named(&staff.item).ok_or_else(|| Problem::not_found("template"))
}

async fn set(staff: Staff, language: InLanguage, wording: Option<Wording>) -> Result<Json<TemplateView>> {
    templates::save(
        &staff.site.engine,
        &staff.site.links,
        staff.actor,
        language.words(staff.list.head())?,
        staff.list.head(),
        kind(&staff)?,
        wording,
    )
    .await?;
    show_template(staff, Query(language)).await.map_err(Problem::after_commit)
}

/// List the templates
#[utoipa::path(get, path = "/api/v1/lists/{slug}/templates", tag = "templates", params(Paging, InLanguage),
    responses((status = 200, description = "One for each kind of message that the list sends", body = Collection<TemplateView>)))]
async fn list_templates(
    staff: Staff,
    Query(language): Query<InLanguage>,
    Query(paging): Query<Paging>,
) -> Result<Json<Collection<TemplateView>>> {
    let (head, own) = (staff.list.head(), templates::own(&staff.site.engine, staff.list.head()).await?);
    let language = language.words(head)?;
    let kinds = MessageKind::ALL.iter().filter(|kind| suits(head, **kind) || own.has(**kind));
    let (page, next) =
        paging.slice(kinds.map(|kind| view(language, head, *kind, own.get(*kind, language).cloned())))?;
    Ok(Collection::of(page, next))
}

/// Show a template
#[utoipa::path(get, path = "/api/v1/lists/{slug}/templates/{kind}", tag = "templates", params(InLanguage),
    responses((status = 200, description = "The template", body = TemplateView)))]
async fn show_template(staff: Staff, Query(language): Query<InLanguage>) -> Result<Json<TemplateView>> {
    let kind = kind(&staff)?;
    let (head, language) = (staff.list.head(), language.words(staff.list.head())?);
    let own = templates::own(&staff.site.engine, head).await?;
    Ok(Json(view(language, head, kind, own.get(kind, language).cloned())))
}

/// Change a template
///
/// One that does not compile, or names an unknown variable, is refused with its line.
#[utoipa::path(put, path = "/api/v1/lists/{slug}/templates/{kind}", tag = "templates", params(InLanguage), request_body = Wording,
    responses((status = 200, description = "The template", body = TemplateView)))]
async fn save_template(
    staff: Staff,
    Query(language): Query<InLanguage>,
    Body(wording, _): Body<Wording>,
) -> Result<Json<TemplateView>> {
    set(staff, language, Some(wording)).await
}

/// Reset a template to the default
#[utoipa::path(delete, path = "/api/v1/lists/{slug}/templates/{kind}", tag = "templates", params(InLanguage),
    responses((status = 200, description = "The default", body = TemplateView)))]
async fn reset_template(staff: Staff, Query(language): Query<InLanguage>) -> Result<Json<TemplateView>> {
    set(staff, language, None).await
}

#[derive(Serialize, ToSchema)]
struct TemplatePreview {
    subject: String,
    text: String,
    html: String,
}

/// Preview a template
///
/// Fills it in for someone made up. Nothing is saved or sent.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/templates/{kind}/preview", tag = "templates", params(InLanguage), request_body = Wording,
    responses((status = 200, description = "The mail", body = TemplatePreview)))]
async fn preview_template(
    staff: Staff,
    Query(language): Query<InLanguage>,
    Body(wording, _): Body<Wording>,
) -> Result<Json<TemplatePreview>> {
    let to: Email = "ada@example.org".parse().map_err(|why| Invalid::new("to", why))?;
    let mail = templates::preview(
        &staff.site.links,
        language.words(staff.list.head())?,
        staff.list.head(),
        kind(&staff)?,
        &wording,
        to,
        staff.site.engine.now(),
    )?;
    Ok(Json(TemplatePreview { subject: mail.subject, text: mail.text, html: mail.html }))
}
