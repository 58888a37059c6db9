//! The join page, and what a signup is told.

use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use seatline_core::{
    Batch, Command, Confirm, Contact, Effect, Entry, Head, Invalid, List, Moment, Network, Object, Outcome,
    ReferralCode, Rejection, Seats, Settings, Signup, Status, Who,
};
use seatline_engine::{Decided, Error, Idempotency, Link, ListHandle, Purpose, Request, SurgeError, random};
use seatline_notify::wording::{a_seat, grouped};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::cross_origin::Source;
use super::field::Field;
use super::questions::{Manner, Questions};
use super::share::Share;
use super::{Standing, Visit, door, draw, form, request, seats_left};
use crate::api::NewEntry;
use crate::body::{Submitted, fresh_key};
use crate::client_ip::ClientIp;
use crate::every_response::POLICY;
use crate::json::Json;
use crate::page::{Frame, Notice, render};
use crate::problem::{Problem, Result};
use crate::request::{Format, Path, Query};
use crate::turnstile::Turnstile;
use crate::{Routes, Shared, Site};

/// A field that no person sees, and so only a script fills in. Its name is none that browsers autofill.
pub(super) const HONEYPOT: &str = "your_remarks";

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_join_page)).routes(routes!(join_list))
}

#[derive(Template)]
#[template(path = "join.html")]
struct JoinPage<'a> {
    frame: Frame,
    list: &'a List,
    /// Why there is no form.
    closed: Option<String>,
    /// How things stand, in a few words each.
    pills: Vec<String>,
    /// What signing up will come to, where that is not plain.
    notes: Vec<String>,
    /// On a list with a host stand, what a newcomer could expect.
    waits: Option<Vec<(&'static str, String)>>,
    button: &'static str,
    fields: Vec<Field>,
    hidden: Vec<(&'static str, String)>,
    has_consented: bool,
    turnstile: Option<&'a Turnstile>,
    /// What went wrong, other than in a field.
    alerts: Vec<String>,
}

impl<'a> JoinPage<'a> {
    fn new(site: &'a Site, handle: &ListHandle, list: &'a List, answers: &Object, faults: &[Invalid]) -> Self {
        let (head, settings) = (list.head(), list.settings());
        let (questions, mut hidden) = (Questions::of(site, list), form::carried(settings, answers));
        let has_group = hidden.iter().any(|(name, _)| *name == form::GROUP);
        let fields: Vec<_> =
            questions.fields(has_group).into_iter().map(|field| field.answered(answers, faults)).collect();
        let pools: Vec<_> = questions.pools().iter().map(|pool| pool.id).collect();
        let is_sold_out = seats_left::count(list, &pools).map(|seats| seats == Seats::NONE);
        let only_start =
            questions.pools().first().and_then(|pool| pool.spec.starts_at).filter(|_| list.pool_count() == 1);
        let line = (list.total_waiting() > 1 && questions.manner != Manner::Ranking && !settings.awaiting_draw)
            .then(|| format!("{} already in line", grouped(list.total_waiting())));
        let notes = [
            (
                is_sold_out == Some(true),
                "It is sold out, but seats do come back. Join the line, and we'll offer them in turn.",
            ),
            (
                has_group,
                "You are joining your friends' group. If you have to wait, you are all offered seats together.",
            ),
        ];
        let unplaced = faults.iter().filter(|fault| !fields.iter().any(|field| field.is_blamed_by(fault)));
        let turnstile = site.turnstile_for(settings);
        if settings.confirm == Confirm::None || turnstile.is_some() {
            // Only a new entry is shown its link, and a token is good once, so
            // a double click must count as one signup and not as a repeat.
            hidden.push(("idempotency_key", fresh_key()));
        }
        let title = if faults.is_empty() { "Join the list" } else { "Error: join the list" };
        Self {
            frame: Frame { brand: None, is_public: true, ..Frame::of(head, title) },
            list,
            closed: closure(site, head)
                .or_else(|| questions.is_over().then(|| "There is nothing more to come.".into())),
            pills: [only_start.map(|start| head.time_zone.describe(start)), seats_left::in_all(list, &pools), line]
                .into_iter()
                .flatten()
                .collect(),
            notes: (draw::to_newcomers(head).into_iter())
                .chain(notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()))
                .collect(),
            button: match (questions.manner, is_sold_out) {
                (Manner::Ranking, _) => "Send the application",
                _ if head.takes_entrants() => "Enter the draw",
                (_, Some(true)) => "Join the line",
                (_, Some(false)) => "Ask for seats",
                _ => "Join the list",
            },
            waits: settings.host_stand.then(|| door::newcomers_waits(list, &handle.waits(), "minutes")),
            turnstile,
            alerts: unplaced.map(|fault| format!("{fault}.")).collect(),
            fields,
            hidden,
            has_consented: answers.contains_key("consent"),
        }
    }

    fn respond(&self, status: StatusCode) -> Response {
        let mut response = render(status, self);
        let headers = response.headers_mut();
        if let Some(origin) = self.turnstile.filter(|_| self.closed.is_none()).map(Turnstile::origin) {
            let policy =
                POLICY.replace("script-src 'self'", &format!("frame-src {origin}; script-src 'self' {origin}"));
            headers.extend(HeaderValue::try_from(policy).map(|policy| (header::CONTENT_SECURITY_POLICY, policy)));
        }
        // Under the usual policy a form withholds its origin, and could not be told from another site's.
        if self.turnstile.is_some() || !self.list.settings().allowed_origins.is_empty() {
            headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("strict-origin"));
        }
        response
    }
}

/// Why the list takes no signups now, if it does not.
pub(crate) fn closure(site: &Site, head: &Head) -> Option<String> {
    match head.settings.open {
        true => Some(format!("The list opens on {}.", head.time_zone.describe(head.opening(site.engine.now())?))),
        false => Some("The list is closed to new signups.".into()),
    }
}

/// The join page
///
/// It passes `ref`, `source` and the `utm_` parameters on to the signup.
#[utoipa::path(get, path = "/l/{slug}", tag = "guests", params(("ref" = Option<String>, Query, description = "A referral code")),
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_join_page(State(site): State<Shared>, path: Path, Query(query): Query<Object>) -> Result<Response> {
    let handle = site.engine.list(&path.first).await?;
    site.engine.learn_waits(&handle).await;
    let list = handle.state();
    // Nothing else in the address may fill in the form: a link must not be able to tick the consent box.
    let answers = form::carried(list.settings(), &query)
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value.into()))
        .collect();
    Ok(JoinPage::new(&site, &handle, &list, &answers, &[]).respond(StatusCode::OK))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Received {
    pub message: &'static str,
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
    source.check(list.settings())?;
    let answer = async { join(site, handle, client, format, submitted?).await };
    Ok(source.share(list.settings(), answer.await))
}

async fn join(
    site: Shared,
    handle: ListHandle,
    client: ClientIp,
    format: Format,
    mut submitted: Submitted,
) -> Result<Response> {
    let list = handle.state();
    let is_bait_taken = submitted.fields.remove(HONEYPOT).is_some_and(|value| !value.is_null() && value != "");
    let format = if submitted.is_form { format } else { Format::Json };
    let try_again = |faults: &[Invalid], problem: Problem| {
        if format == Format::Json {
            return problem.into_response();
        }
        let mut page = JoinPage::new(&site, &handle, &list, &submitted.fields, faults);
        page.alerts.extend((faults.is_empty() && page.closed.is_none()).then(|| problem.detail().to_owned()));
        let mut response = page.respond(problem.status());
        response.headers_mut().extend(problem.headers());
        response
    };
    let signup = form::read(&site, &list, &submitted.fields, submitted.is_form).and_then(|mut entry| {
        entry.client_ip = Some(client.address);
        let signup = entry.into_signup(&site, &list).map_err(|fault| vec![fault])?;
        form::vet(&list, site.engine.now(), &signup).map(|()| signup).map_err(|fault| vec![fault])
    });
    let signup = match signup {
        Ok(signup) if client.distinct().is_none() => Signup { network: Network::Unknown, ..signup },
        Ok(signup) => signup,
        Err(faults) => return Ok(try_again(&faults, faults[0].clone().into())),
    };
    if let Some(fault) = out_of_texts(&site, list.settings(), &signup).await {
        return Ok(try_again(std::slice::from_ref(&fault), fault.clone().into()));
    }
    let request = request(&site, Command::Join(Box::new(signup.clone())), &submitted.key);
    if let Err(problem) = admit(&site, list.head(), &signup, &submitted, request.idempotency).await {
        return Ok(try_again(&[], problem));
    }
    let decided = match is_bait_taken {
        // It is refused or thanked just as a real signup would be, so that its sender learns nothing.
        true => match Batch::new(&list, Moment { now: site.engine.now(), entropy: random() }).vet(&signup) {
            Ok(()) => return acknowledge(&site, &list, signup, format),
            Err(rejection) => Err(rejection.into()),
        },
        false => decide_or_hold(&site, &handle, request, &signup).await,
    };
    let decided = match decided {
        Ok(Some(decided)) => decided,
        Ok(None) => return Ok(received(list.head(), &signup, format)),
        Err(Error::Rejected(Rejection::Invalid(fault))) => {
            return Ok(try_again(std::slice::from_ref(&fault), fault.clone().into()));
        }
        Err(error) => return Ok(try_again(&[], error.into())),
    };

    // The outcome is not looked at where mail confirms, so that nothing in the answer can depend on it.
    let list = decided.list;
    Ok(match (list.settings().confirm, decided.outcome) {
        (Confirm::None, Outcome::Entry { entry, effect: Effect::Created, .. }) if !is_unconfirmed(&entry) => {
            let visit = Visit { site: site.clone(), link: Link { handle, list, entry, offer: 0 } };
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

/// Someone who gave only a number could not confirm once the day's texts are spent. The cap is the whole site's, so
/// saying so tells nothing about their number.
async fn out_of_texts(site: &Site, settings: &Settings, signup: &Signup) -> Option<Invalid> {
    let Who::Contact(Contact { email: None, .. }) = &signup.who else { return None };
    site.texts.twilio().filter(|_| settings.confirm == Confirm::Email)?;
    let usage = site.texts.usage().await.ok()?;
    (usage.is_spent() || usage.has_room_only_for_offers())
        .then(|| Invalid::new("email", "is needed, because we cannot send any more texts today"))
}

/// The limits come first, since they cost nothing and asking Turnstile does.
async fn admit(
    site: &Site,
    head: &Head,
    signup: &Signup,
    submitted: &Submitted,
    idempotency: Option<Idempotency>,
) -> Result<()> {
    site.admit_signup(head, signup, idempotency).await?;
    let Some(turnstile) = site.turnstile_for(&head.settings) else { return Ok(()) };
    // A replay's token is spent. If the database cannot say, the surge buffer may still take the signup.
    let is_replay = site.engine.first_outcome(idempotency).await.is_ok_and(|first| first.is_some());
    if is_replay { Ok(()) } else { turnstile.verify(submitted.challenge.as_deref(), idempotency).await }
}

/// The answer that gives no link, and is the same for a new address and a known one.
fn acknowledge(site: &Site, list: &List, signup: Signup, format: Format) -> Result<Response> {
    Ok(match (list.settings().confirm, format) {
        (_, Format::Json) => received(list.head(), &signup, format),
        (Confirm::None, _) => Notice::new(Some(list.head()), "Thanks, we have your details")
            .say("If you had already joined, your place has not changed. Use the link that you were given or sent, or ask a member of staff.")
            .into_response(),
        _ => thank(site, list, signup)?,
    })
}

/// `None` if the writer could not take the signup and the surge buffer has.
async fn decide_or_hold(
    site: &Site,
    handle: &ListHandle,
    request: Request,
    signup: &Signup,
) -> Result<Option<Decided>, Error> {
    let idempotency = request.idempotency;
    match (handle.submit(request).await, &site.surge) {
        (Err(error @ (Error::Overloaded | Error::Unavailable(_) | Error::OutcomeUnknown(_))), Some(surge)) => {
            match surge.hold(&handle.state(), signup.clone(), idempotency).await {
                Ok(()) => Ok(None),
                Err(SurgeError::Engine(error)) => Err(error),
                Err(_) => Err(error),
            }
        }
        (decided, _) => decided.map(Some),
    }
}

/// It promises no place, so it is true of a signup that is decided and of one that is only buffered.
fn received(head: &Head, signup: &Signup, format: Format) -> Response {
    let (heading, message) = match &signup.who {
        Who::Contact(contact) if is_texted(&head.settings, contact) => {
            ("Received, check your phone", "Received, check your phone.")
        }
        _ => ("Received, check your email", "Received, check your email."),
    };
    match format {
        Format::Json => (StatusCode::ACCEPTED, Json(Received { message })).into_response(),
        Format::Page => Notice::new(Some(head), heading)
            .say("We are very busy, so the message may take a while. It will tell you your place once you have one.")
            .with_status(StatusCode::ACCEPTED),
    }
}

/// Where the sender of a form is told to look. It goes by what they typed, and by nothing that is stored.
pub(super) fn is_texted(settings: &Settings, typed: &Contact) -> bool {
    typed.phone.is_some() && (typed.email.is_none() || settings.confirm == Confirm::Sms)
}

/// The list may have stopped asking for confirmation in the same batch, after this entry was made.
fn is_unconfirmed(entry: &Entry) -> bool {
    entry.status == Status::Unconfirmed
}

#[derive(Template)]
#[template(path = "thanks.html")]
struct ThanksPage {
    frame: Frame,
    by_text: bool,
    /// The address or number that the confirmation goes to.
    to: String,
    /// What a newcomer would get; `None` if that is a seat.
    position: Option<String>,
    /// What confirming will do.
    purpose: String,
    share: Option<Share>,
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
    let page = ThanksPage {
        frame: Frame::of(head, if by_text { "Check your phone" } else { "Check your email" }),
        position: list.position_of_next(&ask).filter(|_| !walks_in).map(grouped),
        purpose: match (settings.awaiting_draw, walks_in) {
            (true, _) if head.takes_entrants() => "enter the draw".into(),
            (true, _) => "wait behind those who are in the draw".into(),
            (_, true) => format!("get {} while there is one free", a_seat(head.preset)),
            _ => "make this place yours".into(),
        },
        share: contact
            .email_key(head.salt)
            .filter(|_| !by_text)
            .and_then(|key| Share::new(&site.links, head, ReferralCode::sharing(key))),
        by_text,
        to: number.or(contact.email.map(|email| email.to_string())).unwrap_or_default(),
        is_delivered: if by_text { site.texts.twilio().is_some() } else { site.delivers_mail },
        is_demo: site.demo.is_some(),
        slug: head.slug.clone(),
    };
    Ok(render(StatusCode::OK, &page))
}
