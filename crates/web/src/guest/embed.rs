//! The join form, for another site to show.

use askama::Template;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use seatline_core::{Confirm, List};
use seatline_words::Words;
use utoipa_axum::routes;

use super::cross_origin::Source;
use super::field::Field;
use super::form::HONEYPOT;
use super::questions::Questions;
use crate::page::render;
use crate::problem::Result;
use crate::reader;
use crate::request::Path;
use crate::turnstile::Turnstile;
use crate::{Routes, Shared, Site};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_script)).routes(routes!(show_form)).routes(routes!(allow_joining))
}

/// Staff paste this as it is, and the script fetches it. It has no ids and no styles, which could clash with the host's.
#[derive(Template)]
#[template(path = "embedded_form.html")]
pub(crate) struct EmbeddedForm<'a> {
    /// The address of the list's own join page.
    page: String,
    /// Whether a signup is confirmed by mail or text, and whether only by text.
    confirms: bool,
    by_text: bool,
    fields: Vec<Field>,
    consent_text: Option<String>,
    words: Words,
    /// The script has no words of its own, and takes them from the form.
    is_for_script: bool,
    turnstile: Option<&'a Turnstile>,
}

impl<'a> EmbeddedForm<'a> {
    pub fn of(site: &'a Site, words: Words, list: &'a List) -> Self {
        Self {
            words,
            is_for_script: false,
            page: site.links.absolute(format_args!("/l/{}", list.head().slug)),
            confirms: list.settings().sends_confirmations(),
            by_text: list.settings().confirm == Confirm::Sms,
            fields: Questions::of(site, list).in_words(words).fields(false),
            consent_text: list.settings().consent_text.as_ref().map(|text| words.own(list.settings(), text)),
            turnstile: site.turnstile_for(list.settings()),
        }
    }
}

/// The script that shows the join form on another site
#[utoipa::path(get, path = "/l/{slug}/embed.js", tag = "guests",
    responses((status = 200, description = "The script", content_type = "text/javascript")))]
async fn show_script(State(site): State<Shared>, path: Path) -> Result<impl IntoResponse> {
    let list = site.engine.list(&path.first).await?.state();
    // All that it has to say if it cannot fetch the form.
    let link = serde_json::Value::from(Words::of(list.settings()).join_the_list()).to_string();
    // Its address is in other people's pages, so it cannot carry a version.
    let headers =
        [(header::CONTENT_TYPE, "text/javascript; charset=utf-8"), (header::CACHE_CONTROL, "public, max-age=600")];
    Ok((headers, include_str!("../../assets/embed.js").replace(r#""JOIN_THE_LIST""#, &link)))
}

/// The join form alone
///
/// While the list takes no guests, it is a paragraph that says so.
#[utoipa::path(get, path = "/l/{slug}/embed", tag = "guests",
    responses((status = 200, description = "A fragment of HTML", content_type = "text/html")))]
async fn show_form(State(site): State<Shared>, path: Path, source: Source) -> Result<Response> {
    #[derive(Template)]
    #[template(
        ext = "html",
        source = r#"<p class="seatline-closed" lang="{{ self.0.tag() }}" dir="{{ self.0.direction() }}">{{ self.1 }}</p>"#
    )]
    struct Closed(Words, String);

    let list = site.engine.list(&path.first).await?.state();
    let words = reader::words(list.head());
    let closed = match list.settings().confirm {
        Confirm::SignIn => Some(words.refused_sign_in_only()),
        _ => super::closure(&site, words, list.head()),
    };
    let fragment = match closed {
        Some(why) => render(StatusCode::OK, &Closed(words, why)),
        None => render(StatusCode::OK, &EmbeddedForm { is_for_script: true, ..EmbeddedForm::of(&site, words, &list) }),
    };
    Ok(source.share(list.settings(), fragment))
}

/// Ask whether a script on another site may join
///
/// It may if its origin is among the list's `allowed_origins`.
#[utoipa::path(options, path = "/l/{slug}/join", tag = "guests", responses((status = 204, description = "The CORS headers")))]
async fn allow_joining(State(site): State<Shared>, path: Path, source: Source) -> Result<Response> {
    let list = site.engine.list(&path.first).await?.state();
    let terms = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "POST"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "content-type, idempotency-key"),
        (header::ACCESS_CONTROL_MAX_AGE, "600"),
    ];
    Ok(source.share(list.settings(), (StatusCode::NO_CONTENT, terms)))
}
