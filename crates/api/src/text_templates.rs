//! The words of a list's texts.

use std::collections::BTreeMap;

use seatline_core::{Head, Language, MessageKind};
use seatline_http::Routes;
use seatline_http::body::Body;
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use seatline_notify::templates::described;
use seatline_notify::texts::{Length, words};
use seatline_words::Words;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::{Collection, Paging};
use super::in_language::InLanguage;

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
    language: Language,
    sent_when: &'static str,
    /// False while it has the default's words.
    customised: bool,
    body: String,
    /// Each variable's meaning, by its name.
    #[schema(value_type = BTreeMap<String, String>)]
    variables: BTreeMap<&'static str, &'static str>,
}

fn view(language: Words, head: &Head, kind: MessageKind, own: Option<String>) -> TextTemplateView {
    TextTemplateView {
        kind,
        language: language.language(),
        sent_when: described(kind).1,
        customised: own.is_some(),
        body: own.unwrap_or_else(|| words::default(language, head, kind)),
        variables: words::variables(head, kind).map(|variable| (variable.name, variable.meaning)).collect(),
    }
}

fn kind(staff: &Staff) -> Result<MessageKind> {
    seatline_notify::templates::named(&staff.item)
        .filter(|kind| kind.may_be_texted())
        .ok_or_else(|| Problem::not_found("text"))
}

async fn set(staff: Staff, language: InLanguage, body: Option<String>) -> Result<Json<TextTemplateView>> {
    words::save(
        &staff.site.engine,
        &staff.site.links,
        staff.actor,
        language.words(staff.list.head())?,
        staff.list.head(),
        kind(&staff)?,
        body,
    )
    .await?;
    show_text_template(staff, Query(language)).await.map_err(Problem::after_commit)
}

/// List the text templates
#[utoipa::path(get, path = "/api/v1/lists/{slug}/text-templates", tag = "templates", params(Paging, InLanguage),
    responses((status = 200, description = "One for each kind of text that the list sends", body = Collection<TextTemplateView>)))]
async fn list_text_templates(
    staff: Staff,
    Query(language): Query<InLanguage>,
    Query(paging): Query<Paging>,
) -> Result<Json<Collection<TextTemplateView>>> {
    let (head, own) = (staff.list.head(), words::own(&staff.site.engine, staff.list.head()).await?);
    let language = language.words(head)?;
    let kinds = MessageKind::ALL.iter().filter(|kind| words::suits(head, **kind) || own.has(**kind));
    let (page, next) =
        paging.slice(kinds.map(|kind| view(language, head, *kind, own.get(*kind, language).cloned())))?;
    Ok(Collection::of(page, next))
}

/// Show a text template
#[utoipa::path(get, path = "/api/v1/lists/{slug}/text-templates/{kind}", tag = "templates", params(InLanguage),
    responses((status = 200, description = "The template", body = TextTemplateView)))]
async fn show_text_template(staff: Staff, Query(language): Query<InLanguage>) -> Result<Json<TextTemplateView>> {
    let kind = kind(&staff)?;
    let (head, language) = (staff.list.head(), language.words(staff.list.head())?);
    let own = words::own(&staff.site.engine, head).await?;
    Ok(Json(view(language, head, kind, own.get(kind, language).cloned())))
}

/// Change a text template
#[utoipa::path(put, path = "/api/v1/lists/{slug}/text-templates/{kind}", tag = "templates", params(InLanguage), request_body = TextWording,
    responses((status = 200, description = "The template", body = TextTemplateView)))]
async fn save_text_template(
    staff: Staff,
    Query(language): Query<InLanguage>,
    Body(wording, _): Body<TextWording>,
) -> Result<Json<TextTemplateView>> {
    set(staff, language, Some(wording.body)).await
}

/// Reset a text template to the default
#[utoipa::path(delete, path = "/api/v1/lists/{slug}/text-templates/{kind}", tag = "templates", params(InLanguage),
    responses((status = 200, description = "The default", body = TextTemplateView)))]
async fn reset_text_template(staff: Staff, Query(language): Query<InLanguage>) -> Result<Json<TextTemplateView>> {
    set(staff, language, None).await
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
#[utoipa::path(post, path = "/api/v1/lists/{slug}/text-templates/{kind}/preview", tag = "templates", params(InLanguage), request_body = TextWording,
    responses((status = 200, description = "The text", body = TextPreview)))]
async fn preview_text_template(
    staff: Staff,
    Query(language): Query<InLanguage>,
    Body(wording, _): Body<TextWording>,
) -> Result<Json<TextPreview>> {
    let (site, head) = (&staff.site, staff.list.head());
    let text =
        words::preview(&site.links, language.words(head)?, head, kind(&staff)?, &wording.body, site.engine.now())?;
    let Length { is_gsm, characters, segments } = Length::of(&text);
    Ok(Json(TextPreview { text, encoding: if is_gsm { "GSM-7" } else { "UCS-2" }, characters, segments }))
}
