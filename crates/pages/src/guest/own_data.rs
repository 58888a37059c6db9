//! A guest's own data: downloading it, and erasing it.

use std::cmp::Ordering;
use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use seatline_app::entries;
use seatline_app::records;
use seatline_core::{
    Action, Actor, Confirm, Entry, Event, EventKind, Language, List, NamedFields, Object, PoolId, Record, Role, Seats,
    Status, Time, Utm, Wants,
};
use seatline_engine::{Described, Purpose};
use seatline_http::download::attachment;
use seatline_http::json::Json;
use seatline_http::page::{Choice, Notice};
use seatline_http::problem::Result;
use seatline_http::request::{Format, Path};
use seatline_http::{Routes, Shared};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::scope::Scope;
use super::{Standing, Visit};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(show_data_page))
        .routes(routes!(download_own_data))
        .routes(routes!(show_erase_page, erase_own_data))
}

/// The entries that a link speaks for.
struct Reach {
    /// As of the moment at which the entries were read.
    list: Arc<List>,
    entries: Vec<Arc<Entry>>,
    scope: Scope,
    /// Whether the stored contact is known to be the visitor's own, or just what they typed.
    shows_contact: bool,
}

impl Visit {
    pub(super) fn data_path(&self) -> String {
        format!("{}/data", self.path(Purpose::Status))
    }

    async fn events(&self, entry: &Entry) -> Result<Vec<Event>> {
        let (list, entry) = (self.head().id, entry.id);
        Ok(records::entry_events(&self.site.engine, list, entry).await?)
    }

    /// A list that confirms nothing hands a link to whoever types an address, so such a link speaks only for its own
    /// entry. Any other was mailed to the address or given out by staff.
    async fn reach(&self) -> Result<Reach> {
        let (entry, events) = (self.entry(), self.events(self.entry()).await?);
        let arrival = events.iter().find(|event| {
            matches!(event.kind, EventKind::Confirmed | EventKind::Queued | EventKind::Invited | EventKind::Joined)
        });
        let is_proven = entry.entered_by != Actor::Guest
            || arrival.is_none_or(|event| event.kind == EventKind::Confirmed && event.actor == Actor::Guest);
        let (list, history) = self.site.engine.entries_of(&self.link.handle, entry.person).await?;
        let shows_contact = is_proven || list.student_of(entry.person).is_none() && gave_contact(entry, &history);
        let theirs = history.into_iter().filter(|other| !other.is_erased() && (is_proven || other.id == entry.id));
        let entries = theirs.map(Arc::new).collect();
        Ok(Reach { list, entries, scope: Scope::of(self, is_proven), shows_contact })
    }
}

/// A guest comes back as the same person only by typing just the same contact, unless that person is still on the
/// list. Afterwards only a vouched signup changes it.
fn gave_contact(own: &Entry, history: &[Entry]) -> bool {
    history.iter().all(|other| match other.id.cmp(&own.id) {
        Ordering::Less => other.ended_at.is_some_and(|end| end <= own.signup_time),
        Ordering::Equal => true,
        Ordering::Greater => other.entered_by == Actor::Guest,
    })
}

/// The page that offers a guest their data
#[utoipa::path(get, path = "/status/{token}/data", tag = "guests",
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_data_page(State(site): State<Shared>, path: Path) -> Result<Notice> {
    let visit = Visit::follow(site, Purpose::Status, &path).await?;
    let (words, status) = (visit.words, visit.path(Purpose::Status));
    Ok((visit.notice(words.your_data()).say(words.data_choices()))
        .say_any(visit.reach().await?.scope.limit(&visit))
        .offer(Choice::link(words.download_my_data(), format!("{status}/download")))
        .offer(Choice::link(words.erase_my_data(), format!("{status}/erase")))
        .offer(Choice::link(words.privacy_heading(), format!("/l/{}/privacy", visit.head().slug)))
        .offer(Choice::link(words.back_to_my_status(), status)))
}

#[derive(Serialize, ToSchema)]
struct OwnData {
    list: String,
    downloaded_at: Time,
    /// Null where the link cannot show that the stored contact is its holder's.
    person: Option<OwnPerson>,
    entries: Vec<OwnEntry>,
}

#[derive(Serialize, ToSchema)]
struct OwnPerson {
    email: Option<String>,
    phone: Option<String>,
    name: Option<String>,
    applicant: Option<String>,
    language: Option<Language>,
    unsubscribed: bool,
    opted_out_of_texts_at: Option<Time>,
    student_id: Option<String>,
    student_record: Option<Record>,
}

#[derive(Serialize, ToSchema)]
struct OwnEntry {
    number: u32,
    status: Status,
    position: Option<u32>,
    pools: Vec<String>,
    #[schema(value_type = Option<Object>)]
    wants: Option<Wants>,
    granted: Vec<String>,
    party_size: Seats,
    #[serde(flatten)]
    named: NamedFields,
    rank: Option<u8>,
    tier: i16,
    weight: Option<u16>,
    shares_draw: Option<bool>,
    /// What stands for them in the record of the draw that placed the entry.
    pseudonym: Option<String>,
    tie_breaker: Option<u32>,
    priority_boost: i32,
    referral_code: String,
    referred_by: Option<String>,
    referral_count: u32,
    source: Option<String>,
    utm: Option<Utm>,
    consent_timestamp: Option<Time>,
    consent_text: Option<String>,
    ip_hash: Option<String>,
    #[schema(value_type = Object)]
    metadata: Object,
    signup_time: Time,
    events: Vec<OwnEvent>,
}

/// It says what kind of actor, but not who: a colleague's name is their data, not the guest's.
#[derive(Serialize, ToSchema)]
struct OwnEvent {
    at: Time,
    kind: EventKind,
    by: &'static str,
    note: Option<String>,
    position: Option<u32>,
    response_deadline: Option<Time>,
}

impl OwnPerson {
    fn new(list: &List, described: &Described, opted_out_of_texts_at: Option<Time>) -> Self {
        let (contact, id) = (described.contact.clone(), described.entry.person);
        Self {
            email: contact.email.map(|email| email.to_string()),
            phone: contact.phone.map(|phone| phone.to_string()),
            name: contact.name,
            applicant: contact.applicant,
            language: list.student_of(id).and_then(|student| student.language().cloned()).or(contact.language),
            unsubscribed: list.person(id).is_some_and(|person| person.unsubscribed),
            opted_out_of_texts_at,
            student_id: list.student_of(id).map(|student| student.id.to_string()),
            student_record: list.student_of(id).map(|student| student.record.clone()),
        }
    }
}

impl OwnEntry {
    fn new(list: &List, described: Described, events: Vec<Event>) -> Self {
        let (entry, details) = (described.entry, described.annotations.details);
        let codes = |pools: &[PoolId]| pools.iter().map(|pool| list.pool(*pool).spec.code.clone()).collect();
        let (draw, tie_breaker) = list.tie_breaker(&entry).unzip();
        let is_their_number = entry.entered_by != Actor::Guest || list.settings().confirm == Confirm::Sms;
        let event = |event: Event| OwnEvent {
            at: event.at,
            kind: event.kind,
            by: event.actor.kind(),
            // Whoever typed a number without proving it must not get to read what its owner texts.
            note: event.note.filter(|_| event.kind != EventKind::Replied || is_their_number),
            position: list.shown(event.position_after),
            response_deadline: event.facts.deadline,
        };
        Self {
            number: entry.id.get(),
            status: entry.status,
            position: list.position(&entry),
            pools: codes(entry.ask.choice.pools()),
            wants: entry.wants_shown_to(Role::Owner),
            granted: codes(&entry.granted),
            party_size: entry.ask.party_size,
            named: list.named_fields(&entry, &details, Role::Owner),
            rank: entry.rank,
            tier: entry.tier,
            weight: details.weight,
            shares_draw: details.shares_draw,
            pseudonym: draw.map(|draw| list.head().pseudonym(draw, entry.person).to_string()),
            tie_breaker,
            priority_boost: entry.boost,
            referral_code: entry.code.to_string(),
            referred_by: described.referrer_code.map(|code| code.to_string()),
            referral_count: entry.referral_count,
            source: details.source,
            utm: details.utm,
            consent_timestamp: details.consent.as_ref().map(|consent| consent.at),
            consent_text: details.consent.and_then(|consent| consent.text),
            ip_hash: details.ip_hash,
            metadata: details.metadata.unwrap_or_default(),
            signup_time: entry.signup_time,
            events: events.into_iter().map(event).collect(),
        }
    }
}

/// Download one's own data
#[utoipa::path(get, path = "/status/{token}/download", tag = "guests",
    responses((status = 200, description = "What the list holds about the guest", body = OwnData)))]
async fn download_own_data(State(site): State<Shared>, path: Path) -> Result<Response> {
    let visit = Visit::follow(site, Purpose::Status, &path).await?;
    let (engine, reach) = (&visit.site.engine, visit.reach().await?);
    let list = reach.list;
    let described = engine.describe(&list, reach.entries).await?;
    let person = described.first().filter(|_| reach.shows_contact);
    let opted_out_at = match person.and_then(|person| person.contact.phone.as_ref()) {
        Some(phone) => visit.site.texts.opted_out_at(list.head(), phone).await?,
        None => None,
    };
    let person = person.map(|person| OwnPerson::new(&list, person, opted_out_at));
    let mut entries = Vec::new();
    for described in described {
        let events = visit.events(&described.entry).await?;
        entries.push(OwnEntry::new(&list, described, events));
    }
    let data = OwnData { list: list.head().name.clone(), downloaded_at: engine.now(), person, entries };
    Ok(attachment(&format!("{}-my-data", list.head().slug), "json", "application/json", Json(data)))
}

/// The page that asks whether to erase
#[utoipa::path(get, path = "/status/{token}/erase", tag = "guests",
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_erase_page(State(site): State<Shared>, path: Path) -> Result<Notice> {
    let visit = Visit::follow(site, Purpose::Status, &path).await?;
    let Reach { entries, scope, .. } = visit.reach().await?;
    let (words, places) = (visit.words, entries.iter().filter(|entry| entry.status.is_live()).count());
    Ok((visit.notice(words.erase_heading(scope.case())))
        .say(words.erase_what_goes(scope.case()))
        .say(words.erase_what_is_counted())
        .say_any((places > 0).then(|| words.erase_gives_up(places)))
        .say(scope.what_stays(&visit))
        .offer(Choice::post(words.erase_yes(), format!("{}/erase", visit.path(Purpose::Status))))
        .offer(Choice::link(words.no_keep_it(), visit.path(Purpose::Status))))
}

/// Erase one's own data
///
/// Live entries are cancelled, and from then on the link is unknown.
#[utoipa::path(post, path = "/status/{token}/erase", tag = "guests",
    responses((status = 200, description = "Erased", content((Standing = "application/json"), ("text/html")))))]
async fn erase_own_data(State(site): State<Shared>, path: Path, format: Format) -> Result<Response> {
    let mut visit = Visit::follow(site, Purpose::Status, &path).await?;
    let (Reach { mut entries, scope, .. }, unanswered) = (visit.reach().await?, visit.unanswered().await?);
    // The link's own entry goes last, so that the link still works for another try if one of the others fails.
    entries.sort_by_key(|entry| entry.id == visit.entry().id);
    for entry in entries {
        visit.note(visit.caller(None).run(entries::act(entry.id, Action::Erase, None)).await?);
    }
    if let Some(answered) = unanswered {
        visit.caller(None).forgive_answered(&answered).await;
    }
    Ok(visit.answer(format, || {
        (visit.notice(visit.words.erased_heading(scope.case())))
            .say(visit.words.erased())
            .say(scope.what_stays(&visit))
            .offer(Choice::link(visit.words.join_again(), format!("/l/{}", visit.head().slug)).quietly())
    }))
}
