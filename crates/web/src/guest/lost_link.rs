//! Asking for a lost link again.

use askama::Template;
use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_core::input::tidy;
use seatline_core::{Command, Contact, Email, GuestField, Head, Invalid, Object};
use seatline_engine::Visitor;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::field::Field;
use super::join::Received;
use super::request;
use crate::body::{Submitted, typed};
use crate::client_ip::ClientIp;
use crate::page::{Frame, Notice, render};
use crate::problem::Result;
use crate::request::{Format, Path};
use crate::{Routes, Shared};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_link_form, send_link))
}

#[derive(Template)]
#[template(path = "lost_link.html")]
struct LinkPage<'a> {
    frame: Frame,
    slug: &'a str,
    fields: Vec<Field>,
}

fn page(status: StatusCode, head: &Head, answers: &Object, faults: &[Invalid]) -> Response {
    let applicant = head.settings.asks_for(GuestField::Applicant).then(Field::applicant);
    let fields = [Field::email()].into_iter().chain(applicant).map(|field| field.answered(answers, faults)).collect();
    render(status, &LinkPage { frame: Frame::of(head, "Get your link again"), slug: &head.slug, fields })
}

/// The form for a lost link
#[utoipa::path(get, path = "/l/{slug}/link", tag = "guests", responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_link_form(State(site): State<Shared>, path: Path) -> Result<Response> {
    Ok(page(StatusCode::OK, site.engine.list(&path.first).await?.state().head(), &Object::new(), &[]))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LostLink {
    email: Email,
    applicant: Option<String>,
}

/// Mail a guest their link again
///
/// The answer is the same whether or not the address is on the list.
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
    const MESSAGE: &str = "If that address is on the list, its link is on the way.";
    let handle = site.engine.list(&path.first).await?;
    let (list, wants_page) = (handle.state(), submitted.is_form && format == Format::Page);
    let contact = typed(&submitted.fields).and_then(|LostLink { email, applicant }| {
        Ok(Contact { email: Some(email), applicant: tidy("applicant", applicant)?, ..Contact::default() })
    });
    let contact = match contact {
        Err(fault) if wants_page => {
            return Ok(page(StatusCode::UNPROCESSABLE_ENTITY, list.head(), &submitted.fields, &[fault]));
        }
        contact => contact?,
    };
    let request = request(&site, Command::SendLinks(Box::new(contact.clone())), &submitted.key);
    let ip_hash = client.distinct().map(|address| site.links.secret().hash_ip(address));
    let visitor = Visitor { ip_hash: ip_hash.as_deref(), contact: Some(&contact) };
    site.limiter.admit_visitor(list.head(), visitor, request.idempotency).await?;
    handle.submit(request).await?;
    if !wants_page {
        return Ok((StatusCode::ACCEPTED, Json(Received { message: MESSAGE })).into_response());
    }
    let limit = "We send at most three of these in six hours, so look for an earlier one too, and in your spam folder.";
    Ok(Notice::new(Some(list.head()), "Check your email").say(MESSAGE).say(limit).into_response())
}
