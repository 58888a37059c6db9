//! What a signup is told when it is not given its link. Nothing in it shows whether the contact was already known.

use std::sync::Arc;

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_core::{Confirm, Contact, Head, List, ReferralCode, Settings, Signup, Who};
use seatline_http::json::Json;
use seatline_http::page::{Frame, Notice, render};
use seatline_http::problem::Result;
use seatline_http::request::Format;
use seatline_http::{Site, reader};
use seatline_words::{Case, Words};
use serde::Serialize;
use utoipa::ToSchema;

use super::share::Share;

#[derive(Serialize, ToSchema)]
pub(super) struct Received {
    pub message: String,
}

/// For a signup that has been decided.
pub(super) fn acknowledge(site: &Site, list: &List, signup: Signup, format: Format) -> Result<Response> {
    let words = reader::words(list.head());
    Ok(match (list.settings().confirm, format) {
        (_, Format::Json) => received(list.head(), &signup, format),
        (Confirm::None, _) => {
            Notice::new(list.head(), words.thanks_heading()).say(words.thanks_if_joined()).into_response()
        }
        _ => thank(site, list, signup)?,
    })
}

/// It promises no place, so it is true of a signup that is decided and of one that is only buffered.
pub(super) fn received(head: &Head, signup: &Signup, format: Format) -> Response {
    let words = reader::words(head);
    let (heading, message) = match &signup.who {
        Who::Contact(contact) if is_texted(&head.settings, contact) => {
            (words.received_check_phone(), "Received, check your phone.")
        }
        _ => (words.received_check_email(), "Received, check your email."),
    };
    match format {
        Format::Json => (StatusCode::ACCEPTED, Json(Received { message: message.into() })).into_response(),
        Format::Page => Notice::new(head, heading).say(words.received_busy()).with_status(StatusCode::ACCEPTED),
    }
}

/// Where the sender of a form is told to look. It goes by what they typed, and by nothing that is stored.
pub(super) fn is_texted(settings: &Settings, typed: &Contact) -> bool {
    typed.phone.is_some() && (typed.email.is_none() || settings.confirm == Confirm::Sms)
}

#[derive(Template)]
#[template(path = "thanks.html")]
struct ThanksPage {
    frame: Frame,
    words: Words,
    heading: String,
    by_text: bool,
    /// What a newcomer would get; `None` if that is a seat.
    position: Option<u32>,
    /// Where the confirmation goes and what it will do, as HTML.
    instruction: String,
    share: Option<Share>,
    moves_up: bool,
    is_delivered: bool,
    is_demo: bool,
    slug: String,
}

/// Built from the submission and the public length of the line, and from nothing that is stored about the address.
fn thank(site: &Site, list: &List, signup: Signup) -> Result<Response> {
    let (head, settings) = (list.head(), list.settings());
    let contact = if let Who::Contact(contact) = signup.who { contact } else { Default::default() };
    let ask = Arc::new(list.ask(signup.choices.get(..1).unwrap_or(&signup.pools), signup.wants, signup.party_size)?);
    let walks_in = settings.walk_in && settings.grants_automatically() && list.has_room_for(&ask);
    let by_text = is_texted(settings, &contact);
    let number = contact.phone.as_ref().filter(|_| by_text).map(|phone| phone.in_region(head.region()).to_string());
    let to = number.or(contact.email.as_ref().map(ToString::to_string)).unwrap_or_default();
    let outcome = Case(match (settings.awaiting_draw, walks_in) {
        (true, _) if head.takes_entrants() => "draw",
        (true, _) => "late",
        (_, true) => "seat",
        _ => "line",
    });
    let words = reader::words(head);
    let (heading, instruction) = if by_text {
        (words.check_your_phone(), words.thanks_by_text_html(to, outcome, head.preset))
    } else {
        (words.check_your_email(), words.thanks_by_mail_html(to, outcome, head.preset))
    };
    let page = ThanksPage {
        frame: Frame::of(head, &heading),
        words,
        heading,
        instruction,
        position: list.position_of_next(&ask).filter(|_| !walks_in),
        share: contact
            .email_key(head.salt)
            .filter(|_| !by_text)
            .and_then(|key| Share::new(&site.links, words, head, ReferralCode::sharing(key))),
        by_text,
        is_delivered: if by_text { site.texts.twilio().is_some() } else { site.delivers_mail },
        moves_up: settings.spots_per_referral > 0,
        is_demo: site.demo.is_some(),
        slug: head.slug.clone(),
    };
    Ok(render(StatusCode::OK, &page))
}
