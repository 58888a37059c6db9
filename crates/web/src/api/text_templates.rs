//! The words of a list's texts.

use std::collections::BTreeMap;

use seatline_core::{Head, MessageKind};
use seatline_notify::templates::described;
use seatline_notify::texts::{Length, words};
use serde::{Deserialize, Serialize};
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
        .routes(routes!(list_text_templates))
        .routes(routes!(show_text_template, save_text_template, reset_text_template))
        .routes(routes!(preview_text_template))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TextWording {
    /// The link is added after it.
    body: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = TextTemplate)]
struct TextTemplateView {
    kind: MessageKind,
    sent_when: &'static str,
    /// False while it has the default's words.
    customised: bool,
    body: String,
    /// Each variable's meaning, by its name.
    #[schema(value_type = BTreeMap<String, String>)]
    variables: BTreeMap<&'static str, &'static str>,
}

fn view(head: &Head, kind: MessageKind, own: Option<String>) -> TextTemplateView {
    TextTemplateView {
        kind,
        sent_when: described(kind).1,
        customised: own.is_some(),
        body: own.unwrap_or_else(|| words::default(head, kind)),
        variables: words::variables(head, kind).map(|variable| (variable.name, variable.meaning)).collect(),
    }
}

fn kind(staff: &Staff) -> Result<MessageKind> {
    staff.item.parse().ok().filter(|kind: &MessageKind| kind.may_be_texted()).ok_or_else(|| Problem::not_found("text"))
}

async fn saved(staff: &Staff) -> Result<BTreeMap<MessageKind, String>> {
    let list = staff.list.head().id;
    Ok(staff.site.engine.read(move |tx| tx.text_templates(list)).await?)
}

async fn set(staff: Staff, body: Option<String>) -> Result<Json<TextTemplateView>> {
    words::save(&staff.site.engine, &staff.site.links, staff.actor, staff.list.head(), kind(&staff)?, body).await?;
    show_text_template(staff).await.map_err(Problem::after_commit)
}

/// List the text templates
#[utoipa::path(get, path = "/api/v1/lists/{slug}/text-templates", tag = "templates", params(Paging),
    responses((status = 200, description = "One for each kind of text that the list sends", body = Collection<TextTemplateView>)))]
async fn list_text_templates(staff: Staff, Query(paging): Query<Paging>) -> Result<Json<Collection<TextTemplateView>>> {
    let (head, own) = (staff.list.head(), saved(&staff).await?);
    let kinds = MessageKind::ALL.iter().filter(|kind| words::suits(head, **kind) || own.contains_key(kind));
    let (page, next) = paging.slice(kinds.map(|kind| view(head, *kind, own.get(kind).cloned())))?;
    Ok(Collection::of(page, next))
}

/// Show a text template
#[utoipa::path(get, path = "/api/v1/lists/{slug}/text-templates/{kind}", tag = "templates",
    responses((status = 200, description = "The template", body = TextTemplateView)))]
async fn show_text_template(staff: Staff) -> Result<Json<TextTemplateView>> {
    let kind = kind(&staff)?;
    Ok(Json(view(staff.list.head(), kind, saved(&staff).await?.remove(&kind))))
}

/// Change a text template
#[utoipa::path(put, path = "/api/v1/lists/{slug}/text-templates/{kind}", tag = "templates", request_body = TextWording,
    responses((status = 200, description = "The template", body = TextTemplateView)))]
async fn save_text_template(staff: Staff, Body(wording, _): Body<TextWording>) -> Result<Json<TextTemplateView>> {
    set(staff, Some(wording.body)).await
}

/// Reset a text template to the default
#[utoipa::path(delete, path = "/api/v1/lists/{slug}/text-templates/{kind}", tag = "templates",
    responses((status = 200, description = "The default", body = TextTemplateView)))]
async fn reset_text_template(staff: Staff) -> Result<Json<TextTemplateView>> {
    set(staff, None).await
}

#[derive(Serialize, ToSchema)]
struct TextPreview {
    text: String,
    /// `GSM-7` or `UCS-2`.
    encoding: &'static str,
    characters: usize,
    /// Each is charged for.
    segments: usize,
}

/// Preview a text template
///
/// Fills it in for someone made up, with a link as long as a real one. Nothing is saved or sent.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/text-templates/{kind}/preview", tag = "templates", request_body = TextWording,
    responses((status = 200, description = "The text", body = TextPreview)))]
async fn preview_text_template(staff: Staff, Body(wording, _): Body<TextWording>) -> Result<Json<TextPreview>> {
    let (site, head) = (&staff.site, staff.list.head());
    let text = words::preview(&site.links, head, kind(&staff)?, &wording.body, site.engine.now())?;
    let Length { is_gsm, characters, segments } = Length::of(&text);
    Ok(Json(TextPreview { text, encoding: if is_gsm { "GSM-7" } else { "UCS-2" }, characters, segments }))
}
