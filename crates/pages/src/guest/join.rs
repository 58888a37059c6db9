//! Taking a guest's signup.

use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_app::new_entry::NewEntry;
use seatline_core::{
    Actor, Batch, Command, Confirm, Contact, Effect, Flaw, Head, Invalid, List, Moment, Network, Outcome, RefusalCode,
    Rejection, Settings, Signup, Status, Who,
};
use seatline_engine::{Decided, Error, Idempotency, Link, ListHandle, Purpose, Request, SurgeError, random};
use seatline_http::body::Submitted;
use seatline_http::client_ip::ClientIp;
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_http::reader::Reader;
use seatline_http::request::{Format, Path};
use seatline_http::{Routes, Shared, Site, reader};
use seatline_words::Words;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::cross_origin::Source;
use super::form::{self, HONEYPOT};
use super::thanks::{Received, acknowledge, received};
use super::{Standing, Visit, idempotency, join_page};

/// Long enough for the last few in the surge buffer to go, so that a steady stream of signups lets it empty.
const WAIT_BEFORE_BUFFERING: Duration = Duration::from_millis(100);

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(join_list))
}

#[derive(Serialize, ToSchema)]
struct Joined {
    #[serde(flatten)]
    standing: Standing,
    status_url: String,
}

/// Join a list
///
/// Takes the fields that the list asks guests for, and never `person`, `tier`, `confirmed` or `client_ip`. The answer
/// on a list that confirms by email or text is the same for a new contact and a known one.
#[utoipa::path(post, path = "/l/{slug}/join", tag = "guests",
    request_body(content((NewEntry = "application/json"), (NewEntry = "application/x-www-form-urlencoded"))),
    responses(
        (status = 202, description = "Received; any link goes by mail or text", body = Received),
        (status = 201, description = "A new entry, on a list that needs no confirmation", body = Joined),
        (status = 200, description = "The thank-you page", content_type = "text/html"),
        (status = 303, description = "To the new entry's status page")))]
async fn join_list(
    State(site): State<Shared>,
    path: Path,
    client: ClientIp,
    source: Source,
    format: Format,
    submitted: Result<Submitted>,
) -> Result<Response> {
    let handle = site.engine.list(&path.first).await?;
    let list = handle.state();
    // The form says what it was read in, which may not be what the browser asks for.
    let named = submitted.as_ref().ok().and_then(|it| it.fields.get("language")?.as_str()?.parse().ok());
    if let Some(words) = Words::among_offered(list.settings(), named.as_ref()) {
        Reader::current().speak(words);
    }
    let words = reader::words(list.head());
    source.check(list.settings())?;
    let answer = async { join(site, handle, words, client, format, submitted?).await };
    Ok(source.share(list.settings(), answer.await))
}

async fn join(
    site: Shared,
    handle: ListHandle,
    words: Words,
    client: ClientIp,
    format: Format,
    mut submitted: Submitted,
) -> Result<Response> {
    let list = handle.state();
    let is_bait_taken = submitted.fields.remove(HONEYPOT).is_some_and(|value| !value.is_null() && value != "");
    let format = if submitted.is_form { format } else { Format::Json };
    let try_again = |faults: &[Invalid], problem: Problem| match format {
        Format::Json => {
            let beside = join_page::complaint(&site, &list, &submitted.fields, faults);
            problem.clone().with_message(beside.unwrap_or_else(|| problem.told(words))).into_response()
        }
        Format::Page => join_page::again(&site, &handle, &list, &submitted.fields, faults, &problem),
    };
    let blame = |faults: &[Invalid]| try_again(faults, faults[0].clone().into());
    let mut signup = match read(&site, &list, words, &submitted, client) {
        Ok(signup) => signup,
        Err(faults) => return Ok(blame(&faults)),
    };
    if let Some(fault) = out_of_texts(&site, list.settings(), &signup).await {
        return Ok(blame(&[fault]));
    }
    let idempotency = idempotency(&site, &submitted.key);
    if let Err(problem) = admit(&site, list.head(), &mut signup, &submitted, idempotency).await {
        return Ok(try_again(&[], problem));
    }
    let decided = match is_bait_taken {
        // It is refused or thanked just as a real signup would be, so that its sender learns nothing.
        true => match Batch::new(&list, Moment { now: site.engine.now(), entropy: random() }).vet(&signup) {
            Ok(()) => return acknowledge(&site, &list, signup, format),
            Err(rejection) => Err(rejection.into()),
        },
        false => decide_or_hold(&site, &handle, idempotency, &signup).await,
    };
    if decided.is_err() {
        site.forgive_refused(list.head(), &signup).await;
    }
    let decided = match decided {
        Ok(Some(decided)) => decided,
        Ok(None) => return Ok(received(list.head(), &signup, format)),
        Err(Error::Rejected(Rejection::Invalid(fault))) => return Ok(blame(&[fault])),
        // Only an address that is not on the list is refused for this, so its sender must not be told.
        Err(Error::Rejected(Rejection::Refused(refusals)))
            if refusals[0].code == RefusalCode::TooManyMails && list.settings().sends_confirmations() =>
        {
            return acknowledge(&site, &list, signup, format);
        }
        Err(error) => return Ok(try_again(&[], error.into())),
    };

    // The outcome is not looked at where mail confirms, so that nothing in the answer can depend on it.
    let list = decided.list;
    Ok(match (list.settings().confirm, decided.outcome) {
        // The list may have stopped asking for confirmation in the same batch, after this entry was made.
        (Confirm::None, Outcome::Entry { entry, effect: Effect::Created, .. })
            if entry.status != Status::Unconfirmed =>
        {
            let visit = Visit { site: site.clone(), link: Link { handle, list, entry, offer: 0 }, words };
            let status_url = site.links.url(Purpose::Status, visit.head().id, visit.entry());
            match format {
                Format::Page => visit.to_status_page().into_response(),
                Format::Json => {
                    (StatusCode::CREATED, Json(Joined { standing: visit.standing(), status_url })).into_response()
                }
            }
        }
        _ => acknowledge(&site, &list, signup, format)?,
    })
}

/// The signup, or else at least one fault.
fn read(
    site: &Site,
    list: &List,
    words: Words,
    submitted: &Submitted,
    client: ClientIp,
) -> Result<Signup, Vec<Invalid>> {
    let mut entry = form::read(site, list, &submitted.fields, submitted.is_form)?;
    entry.client_ip = Some(client.address);
    // Someone who asked for no language is written to in the list's, whatever that becomes.
    entry.language = entry.language.or_else(|| Reader::current().wish(list.head()).map(Words::language));
    entry.consent_text = list.settings().consent_text.as_ref().map(|text| words.own(list.settings(), text));
    let mut signup = entry.into_signup(&site.engine, &site.links, list).map_err(|fault| vec![fault])?;
    form::vet(list, site.engine.now(), &signup).map_err(|fault| vec![fault])?;
    if client.distinct().is_none() {
        signup.network = Network::Unknown;
    }
    Ok(signup)
}

/// Someone who gave only a number could not confirm once the day's texts are spent. The cap is the whole site's, so
/// saying so tells nothing about their number.
async fn out_of_texts(site: &Site, settings: &Settings, signup: &Signup) -> Option<Invalid> {
    let Who::Contact(Contact { email: None, .. }) = &signup.who else { return None };
    site.texts.twilio().filter(|_| settings.confirm == Confirm::Email)?;
    let usage = site.texts.usage().await.ok()?;
    (usage.is_spent() || usage.has_room_only_for_offers()).then(|| {
        Invalid::new("email", "is needed, because we cannot send any more texts today").because(Flaw::NoMoreTexts)
    })
}

/// The limits come first, since they cost nothing and asking Turnstile does.
async fn admit(
    site: &Site,
    head: &Head,
    signup: &mut Signup,
    submitted: &Submitted,
    idempotency: Option<Idempotency>,
) -> Result<()> {
    site.admit_signup(head, signup, idempotency).await?;
    let Some(turnstile) = site.turnstile_for(&head.settings) else { return Ok(()) };
    // A replay's token is spent. If the database cannot say, the surge buffer may still take the signup.
    let is_replay = site.engine.first_outcome(idempotency).await.is_ok_and(|first| first.is_some());
    let verdict = if is_replay { Ok(()) } else { turnstile.verify(submitted.challenge.as_deref(), idempotency).await };
    if verdict.is_err() {
        site.forgive_refused(head, signup).await;
    }
    verdict
}

/// `None` if the surge buffer has taken the signup, because the writer could not or others are still in it.
async fn decide_or_hold(
    site: &Site,
    handle: &ListHandle,
    idempotency: Option<Idempotency>,
    signup: &Signup,
) -> Result<Option<Decided>, Error> {
    let request = Request { idempotency, ..Request::new(Actor::Guest, Command::Join(Box::new(signup.clone()))) };
    let Some(surge) = site.surge.as_ref().filter(|_| handle.state().settings().sends_confirmations()) else {
        return handle.submit(request).await.map(Some);
    };
    let in_turn = async {
        surge.wait_for_earlier(WAIT_BEFORE_BUFFERING).await?;
        handle.submit(request).await
    };
    match in_turn.await {
        Err(error @ (Error::Overloaded | Error::Unavailable(_) | Error::OutcomeUnknown(_))) => {
            match surge.hold(&handle.state(), signup.clone(), idempotency).await {
                Ok(()) => Ok(None),
                Err(SurgeError::Engine(error)) => Err(error),
                Err(_) => Err(error),
            }
        }
        decided => decided.map(Some),
    }
}
