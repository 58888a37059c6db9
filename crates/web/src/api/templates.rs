//! The words of a list's messages.

use std::collections::BTreeMap;

use seatline_core::{Email, Head, Invalid, MessageKind};
use seatline_notify::templates::{self, described, suits, variables};
use seatline_store::Wording;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::{Collection, Paging};
use crate::Routes;
use crate::body::Body;
use crate::json::Json;
use crate::problem::{Problem, Result};
use crate::request::Query;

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

fn view(head: &Head, kind: MessageKind, own: Option<Wording>) -> TemplateView {
    let customised = own.is_some();
    let Wording { subject, heading, body } = own.unwrap_or_else(|| templates::default(head, kind));
    let variables = variables(kind).map(|variable| (variable.name, variable.meaning)).collect();
    TemplateView { kind, sent_when: described(kind).1, customised, subject, heading, body, variables }
}

fn kind(staff: &Staff) -> Result<MessageKind> {
    staff.item.parse().map_err(|_| Problem::not_found("template"))
}

async fn saved(staff: &Staff) -> Result<BTreeMap<MessageKind, Wording>> {
    let list = staff.list.head().id;
    Ok(staff.site.engine.read(move |tx| tx.templates(list)).await?)
}

async fn set(staff: Staff, wording: Option<Wording>) -> Result<Json<TemplateView>> {
    templates::save(&staff.site.engine, &staff.site.links, staff.actor, staff.list.head(), kind(&staff)?, wording)
        .await?;
    show_template(staff).await.map_err(Problem::after_commit)
}

/// List the templates
#[utoipa::path(get, path = "/api/v1/lists/{slug}/templates", tag = "templates", params(Paging),
    responses((status = 200, description = "One for each kind of message that the list sends", body = Collection<TemplateView>)))]
async fn list_templates(staff: Staff, Query(paging): Query<Paging>) -> Result<Json<Collection<TemplateView>>> {
    let (head, own) = (staff.list.head(), saved(&staff).await?);
    let kinds = MessageKind::ALL.iter().filter(|kind| suits(head, **kind) || own.contains_key(kind));
    let (page, next) = paging.slice(kinds.map(|kind| view(head, *kind, own.get(kind).cloned())))?;
    Ok(Collection::of(page, next))
}

/// Show a template
#[utoipa::path(get, path = "/api/v1/lists/{slug}/templates/{kind}", tag = "templates",
    responses((status = 200, description = "The template", body = TemplateView)))]
async fn show_template(staff: Staff) -> Result<Json<TemplateView>> {
    let kind = kind(&staff)?;
    Ok(Json(view(staff.list.head(), kind, saved(&staff).await?.remove(&kind))))
}

/// Change a template
///
/// One that does not compile, or names an unknown variable, is refused with its line.
#[utoipa::path(put, path = "/api/v1/lists/{slug}/templates/{kind}", tag = "templates", request_body = Wording,
    responses((status = 200, description = "The template", body = TemplateView)))]
async fn save_template(staff: Staff, Body(wording, _): Body<Wording>) -> Result<Json<TemplateView>> {
    set(staff, Some(wording)).await
}

/// Reset a template to the default
#[utoipa::path(delete, path = "/api/v1/lists/{slug}/templates/{kind}", tag = "templates",
    responses((status = 200, description = "The default", body = TemplateView)))]
async fn reset_template(staff: Staff) -> Result<Json<TemplateView>> {
    set(staff, None).await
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
#[utoipa::path(post, path = "/api/v1/lists/{slug}/templates/{kind}/preview", tag = "templates", request_body = Wording,
    responses((status = 200, description = "The mail", body = TemplatePreview)))]
async fn preview_template(staff: Staff, Body(wording, _): Body<Wording>) -> Result<Json<TemplatePreview>> {
    let to: Email = "ada@example.org".parse().map_err(|why| Invalid::new("to", why))?;
    let mail =
        templates::preview(&staff.site.links, staff.list.head(), kind(&staff)?, &wording, to, staff.site.engine.now())?;
    Ok(Json(TemplatePreview { subject: mail.subject, text: mail.text, html: mail.html }))
}
