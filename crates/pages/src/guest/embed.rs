//! The join form, for another site to show.

use askama::Template;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use seatline_core::Confirm;
use seatline_http::join_form::EmbeddedForm;
use seatline_http::page::render;
use seatline_http::problem::Result;
use seatline_http::request::Path;
use seatline_http::{Routes, Shared, reader};
use seatline_words::Words;
use utoipa_axum::routes;

use super::cross_origin::Source;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_script)).routes(routes!(show_form)).routes(routes!(allow_joining))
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
    Ok((headers, seatline_http::assets::EMBED_SCRIPT.replace(r#""JOIN_THE_LIST""#, &link)))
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
        None => render(StatusCode::OK, &EmbeddedForm::of(&site, words, &list).for_script()),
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
