//! Asking for a lost link again.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_app::Identity;
use seatline_core::input::tidy;
use seatline_core::{Contact, Email, GuestField, Head, Invalid, Object, Phone};
use seatline_http::body::{Submitted, typed};
use seatline_http::client_ip::ClientIp;
use seatline_http::json::Json;
use seatline_http::page::{Frame, Notice, render};
use seatline_http::problem::Result;
use seatline_http::request::{Format, Path};
use seatline_http::{Routes, Shared, Site, reader};
use seatline_words::Words;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::field::Field;
use super::thanks::{Received, is_texted};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_link_form, send_link))
}

#[derive(Template)]
#[template(path = "lost_link.html")]
struct LinkPage<'a> {
    frame: Frame,
    words: Words,
    slug: &'a str,
    takes_phone: bool,
    fields: Vec<Field>,
}

fn takes_phone(site: &Site, head: &Head) -> bool {
    site.engine.can_text() && head.settings.phone_may_stand_alone(true)
}

fn page(status: StatusCode, site: &Site, head: &Head, answers: &Object, faults: &[Invalid]) -> Response {
    let (takes_phone, words) = (takes_phone(site, head), reader::words(head));
    let phone = takes_phone.then(|| Field::phone(words));
    let applicant = head.settings.asks_for(GuestField::Applicant).then(|| Field::applicant(words));
    let fields = [Field::email(words).required(!takes_phone)].into_iter().chain(phone).chain(applicant);
    let fields = fields.map(|field| field.answered(words, answers, faults)).collect();
    render(
        status,
        &LinkPage {
            frame: Frame::of(head, &words.get_your_link_again()),
            words,
            slug: &head.slug,
            takes_phone,
            fields,
        },
    )
}

/// The form for a lost link
#[utoipa::path(get, path = "/l/{slug}/link", tag = "guests", responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_link_form(State(site): State<Shared>, path: Path) -> Result<Response> {
    Ok(page(StatusCode::OK, &site, site.engine.list(&path.first).await?.state().head(), &Object::new(), &[]))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LostLink {
    email: Option<Email>,
    /// In place of `email`, on a list that texts.
    phone: Option<Phone>,
    applicant: Option<String>,
}

/// Send a guest their link again
///
/// The answer is the same whether or not the address or number is on the list.
#[utoipa::path(post, path = "/l/{slug}/link", tag = "guests",
    request_body(content((LostLink = "application/json"), (LostLink = "application/x-www-form-urlencoded"))),
    responses((status = 202, description = "Received", body = Received), (status = 200, description = "The page", content_type = "text/html")))]
async fn send_link(
    State(site): State<Shared>,
    path: Path,
    client: ClientIp,
    format: Format,
    submitted: Submitted,
) -> Result<Response> {
    let handle = site.engine.list(&path.first).await?;
    let (list, wants_page) = (handle.state(), submitted.answer_in(format) == Format::Page);
    let words = reader::words(list.head());
    let contact = typed(&submitted.fields).and_then(|LostLink { email, phone, applicant }| {
        if phone.is_some() && !takes_phone(&site, list.head()) {
            return Err(Invalid::new("phone", "cannot be used, because this list sends links only by email"));
        } else if email.is_none() && phone.is_none() {
            return Err(Invalid::missing("email"));
        }
        Ok(Contact { email, phone, applicant: tidy("applicant", applicant)?, ..Contact::default() })
    });
    let contact = match contact {
        Err(fault) if wants_page => {
            return Ok(page(StatusCode::UNPROCESSABLE_ENTITY, &site, list.head(), &submitted.fields, &[fault]));
        }
        contact => contact?,
    };
    let ip_hash = client.distinct().map(|address| site.links.secret().hash_ip(address));
    let guest = site.caller(Identity::Guest, &handle, super::idempotency(&site, &submitted.key));
    guest.send_links(&contact, ip_hash.as_deref()).await?;
    let by_text = is_texted(list.settings(), &contact);
    let message = if by_text { words.link_texted() } else { words.link_mailed() };
    if !wants_page {
        return Ok((StatusCode::ACCEPTED, Json(Received { message })).into_response());
    }
    let (heading, limit) = if by_text {
        (words.check_your_phone(), words.link_text_limit())
    } else {
        (words.check_your_email(), words.link_mail_limit())
    };
    Ok(Notice::new(list.head(), heading).say(message).say(limit).into_response())
}
