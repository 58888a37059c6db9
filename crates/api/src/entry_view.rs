//! An entry as the API shows it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use axum::response::{IntoResponse, Response};
use seatline_app::Results;
use seatline_app::records::Annotations;
use seatline_core::draw::BatchId;
use seatline_core::{
    Channel, Contact, Credits, Email, Entry, EntryId, Language, List, NamedFields, Object, OfferReach, OfferState,
    Phone, PoolId, PublicId, ReferralCode, ReferralHold, Seats, Status, Time, Utm, WaitReason, Wants,
};
use seatline_engine::{Decided, Described, Purpose};
use seatline_http::json;
use seatline_http::problem::{Problem, Result};
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::access::Access;
use super::refusals::{self, RefusalView};
use super::{collection, ids, status_of};
use crate::members::members;

#[derive(Serialize, ToSchema)]
#[schema(as = Entry)]
pub(super) struct EntryView<'a> {
    #[schema(value_type = String)]
    id: PublicId,
    status: Status,
    person: Cow<'a, str>,
    #[schema(value_type = Option<Email>)]
    email: Option<&'a str>,
    #[schema(value_type = Option<Phone>)]
    phone: Option<&'a Phone>,
    name: Option<&'a str>,
    applicant: Option<&'a str>,
    /// What the person is written to in. Null is the list's own language.
    language: Option<&'a Language>,
    /// The codes asked for.
    #[schema(value_type = Vec<String>)]
    pools: Codes<'a>,
    #[schema(value_type = Option<std::collections::HashMap<String, Vec<String>>>)]
    wants: Option<Wants>,
    /// The codes in which it holds seats.
    #[schema(value_type = Vec<String>)]
    granted: Codes<'a>,
    /// The groups whose reserved seats it holds.
    reserved_for: Vec<String>,
    /// What its pools are worth together.
    credits: Credits,
    party_size: Seats,
    #[serde(flatten)]
    named: NamedFields,
    /// Those who wait with the same id are granted together.
    group_reservation_id: Option<String>,
    /// The order of arrival, which never changes.
    number: u32,
    /// The true rank among those waiting. Null unless waiting.
    position: Option<u32>,
    wait_reason: Option<WaitReason>,
    /// The rules for which it is being passed over.
    obstacles: Vec<RefusalView>,
    tier: i16,
    rank: Option<u8>,
    /// How many chances the person has in a draw.
    weight: u16,
    shares_draw: bool,
    /// The draw that placed it. Those that it placed go before all others.
    draw_batch_id: Option<BatchId>,
    /// The number that its person drew.
    tie_breaker: Option<u32>,
    /// Lines are sorted by tier and then by this, lowest first.
    priority_score: i32,
    priority_boost: i32,
    boosted_by: Option<&'a str>,
    boost_reason: Option<&'a str>,
    referral_code: ReferralCode,
    /// The referrer's code.
    referred_by: Option<ReferralCode>,
    /// The referrer's entry.
    #[schema(value_type = Option<String>)]
    referrer: Option<PublicId>,
    referral_count: u32,
    /// Why this entry earns its referrer nothing. Only API keys that may write see it.
    referral_hold: Option<ReferralHold>,
    /// The entry that a swap ends once this one is joined.
    #[schema(value_type = Option<String>)]
    replaces: Option<PublicId>,
    source: Option<&'a str>,
    utm: Utm,
    consent_given: bool,
    consent_timestamp: Option<Time>,
    consent_text: Option<&'a str>,
    unsubscribed: bool,
    /// A keyed hash; the address itself is not kept.
    ip_hash: Option<&'a str>,
    /// `guest`, `student`, or `key:` and the key's name.
    entered_by: &'a str,
    entry_reason: Option<&'a str>,
    #[schema(value_type = Object)]
    metadata: Object,
    signup_time: Time,
    /// Of the latest offer, like `channel`, `response_deadline`, `reach` and `responded_at`.
    invited_at: Option<Time>,
    channel: Option<Channel>,
    /// While `reach` is `pending` this is only the earliest that the offer could lapse.
    response_deadline: Option<Time>,
    reach: Option<OfferReach>,
    responded_at: Option<Time>,
    offers_lapsed: u16,
    joined_at: Option<Time>,
    declined_at: Option<Time>,
    cancelled_at: Option<Time>,
    ended_at: Option<Time>,
    /// Why it ended, in any way: the reason given, or `left`, `swapped` or `no response`.
    cancel_reason: Option<String>,
    /// Whether its personal data is gone.
    erased: bool,
    /// The guest's own link, which is a credential. Only API keys see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    status_url: Option<String>,
}

struct Codes<'a>(&'a List, &'a [PoolId]);

impl Serialize for Codes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|pool| &self.0.pool(*pool).spec.code))
    }
}

/// What the database had to say about some entries. A student's plain ones need nothing from it.
pub(super) struct Fetched(BTreeMap<EntryId, (Described, Actors)>);

struct Actors {
    entered_by: String,
    boosted_by: Option<String>,
}

impl Actors {
    async fn of(access: &Access, described: &Described) -> Result<Self> {
        let engine = &access.site.engine;
        let boosted_by = match described.annotations.boosted_by.filter(|_| access.student().is_none()) {
            Some(actor) => Some(ids::actor_text(engine, actor).await?),
            None => None,
        };
        Ok(Self { entered_by: ids::actor_text(engine, described.entry.entered_by).await?, boosted_by })
    }
}

fn is_plain(list: &List, entry: &Entry) -> bool {
    !(entry.annotated || entry.referrer.is_some() || entry.is_erased() || entry.entered_by.is_staff())
        && list.student_of(entry.person).is_some()
}

impl Fetched {
    pub async fn about(access: &Access, list: &List, entries: impl IntoIterator<Item = &Arc<Entry>>) -> Result<Self> {
        let wanted: Vec<_> = entries.into_iter().filter(|entry| !is_plain(list, entry)).cloned().collect();
        if wanted.is_empty() {
            return Ok(Self(BTreeMap::new()));
        }
        // Boxed, so that the requests which never get here need not carry room for it.
        Box::pin(async { Self::of(access, access.site.engine.describe(list, wanted).await?).await }).await
    }

    async fn of(access: &Access, all: impl IntoIterator<Item = Described>) -> Result<Self> {
        let mut fetched = BTreeMap::new();
        for described in all {
            let actors = Actors::of(access, &described).await?;
            fetched.insert(described.entry.id, (described, actors));
        }
        Ok(Self(fetched))
    }
}

pub(super) async fn one(access: &Access, list: &List, entry: &Arc<Entry>) -> Result<Response> {
    let fetched = Fetched::about(access, list, [entry]).await?;
    Ok(json::written(|bytes| fetched.view(access, list, entry).append(bytes)))
}

pub(super) async fn page(
    access: &Access,
    list: &List,
    entries: Vec<Arc<Entry>>,
    next: Option<String>,
) -> Result<Response> {
    let fetched = Fetched::about(access, list, &entries).await?;
    Ok(collection::written(entries, next, |bytes, entry| fetched.view(access, list, &entry).append(bytes)))
}

/// The entry as the command left it, even if the same batch or a later one has changed it since.
pub(super) async fn decided(access: &Access, decided: Decided) -> Result<Response> {
    let (entry, position, effect) = decided.outcome.entry()?;
    let list = &decided.list;
    let fetched = match (!is_plain(list, entry)).then(|| decided.describe_newcomer(entry)).flatten() {
        Some(described) => Box::pin(Fetched::of(access, [described])).await,
        None => Fetched::about(access, list, [entry]).await,
    };
    let fetched = fetched.map_err(Problem::after_commit)?;
    let view = EntryView { position, ..fetched.view(access, list, entry) };
    Ok((status_of(effect), json::written(|bytes| view.append(bytes))).into_response())
}

impl EntryView<'_> {
    /// The same JSON as serialising gives, in half the time. A schedule has a dozen entries of eighty fields each.
    #[rustfmt::skip]
    pub fn append(&self, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        members!(bytes, self => Self {
            id, status, person, email, phone, name, applicant, language, pools, wants, granted, reserved_for,
            credits, party_size, group_reservation_id, number, position, wait_reason, obstacles, tier,
            rank, weight, shares_draw, draw_batch_id, tie_breaker, priority_score, priority_boost,
            boosted_by, boost_reason, referral_code, referred_by, referrer, referral_count,
            referral_hold, replaces, source, utm, consent_given, consent_timestamp, consent_text,
            unsubscribed, ip_hash, entered_by, entry_reason, metadata, signup_time, invited_at, channel,
            response_deadline, reach, responded_at, offers_lapsed, joined_at, declined_at, cancelled_at,
            ended_at, cancel_reason, erased;
            named, status_url
        });
        members!(bytes, named => NamedFields {
            ticket_class, seat_category, seating_area, appointment_type, term, program_id, grade,
            accessibility_needs, application_id, priority_reason, priority_verified, capacity_snapshot;
        });
        if let Some(url) = status_url {
            crate::members::member!(bytes, status_url, url);
        }
        bytes[start] = b'{';
        bytes.push(b'}');
    }
}

impl Fetched {
    pub fn view<'a>(&'a self, access: &Access, list: &'a List, entry: &'a Entry) -> EntryView<'a> {
        static BLANK: LazyLock<(Contact, Annotations)> = LazyLock::new(Default::default);
        let (engine, list_id) = (&access.site.engine, list.head().id);
        let (described, actors) = self.0.get(&entry.id).map(|(described, actors)| (described, actors)).unzip();
        let student = list.student_of(entry.person).filter(|_| !entry.is_erased());
        let contact = described.map(|it| &it.contact).or(student.map(|it| &it.contact)).unwrap_or(&BLANK.0);
        let annotations = described.map_or(&BLANK.1, |it| &it.annotations);
        let details = &annotations.details;
        let offer = entry.offer.as_deref();
        let (draw_batch_id, tie_breaker) = list.tie_breaker(entry).unzip();
        let is_staff = access.student().is_none();
        let named = list.named_fields(entry, details, access.role());
        let mut metadata = details.metadata.clone().unwrap_or_default();
        list.settings().redact(&mut metadata, access.role());
        let end_reason =
            annotations.end_reason.clone().or_else(|| entry.end_reason.map(|reason| reason.as_str().replace('_', " ")));
        EntryView {
            id: list.entry_id(entry.id),
            status: entry.status,
            person: student.map_or_else(|| ids::holder_text(list, entry).into(), |student| (*student.id).into()),
            email: contact.email.as_ref().map(Email::as_str),
            phone: contact.phone.as_ref(),
            name: contact.name.as_deref(),
            applicant: contact.applicant.as_deref(),
            language: student.and_then(|student| student.language()).or(contact.language.as_ref()),
            pools: Codes(list, entry.ask.choice.pools()),
            wants: entry.wants_shown_to(access.role()),
            granted: Codes(list, &entry.granted),
            reserved_for: entry.blocks().iter().map(|block| block.group.clone()).collect(),
            credits: list.credits_of(entry),
            party_size: entry.ask.party_size,
            named,
            group_reservation_id: entry.group().map(str::to_owned),
            number: entry.id.get(),
            position: list.position(entry),
            wait_reason: list.wait_reason(entry),
            obstacles: refusals::views(&list.obstacles(entry, engine.now())),
            tier: entry.tier,
            rank: entry.rank,
            weight: details.weight.unwrap_or(1),
            shares_draw: details.shares_draw.unwrap_or(false),
            draw_batch_id,
            tie_breaker,
            priority_score: list.order(entry).score,
            priority_boost: entry.boost,
            boosted_by: actors.and_then(|actors| actors.boosted_by.as_deref()),
            boost_reason: annotations.boost_reason.as_deref().filter(|_| is_staff),
            referral_code: entry.code,
            referred_by: described.and_then(|it| it.referrer_code),
            referrer: entry.referrer.map(|referrer| list.entry_id(referrer)),
            referral_count: entry.referral_count,
            referral_hold: entry.referral_hold.filter(|_| is_staff),
            replaces: entry.replaces.map(|replaced| list.entry_id(replaced)),
            source: details.source.as_deref(),
            utm: details.utm.clone().unwrap_or_default(),
            consent_given: details.consent.is_some(),
            consent_timestamp: details.consent.as_ref().map(|consent| consent.at),
            consent_text: details.consent.as_ref().and_then(|consent| consent.text.as_deref()),
            unsubscribed: list.person(entry.person).is_some_and(|person| person.unsubscribed),
            ip_hash: details.ip_hash.as_deref(),
            entered_by: actors.map_or(entry.entered_by.kind(), |actors| &actors.entered_by),
            entry_reason: annotations.entry_reason.as_deref(),
            metadata,
            signup_time: entry.signup_time,
            invited_at: offer.map(|offer| offer.invited_at),
            channel: offer.and_then(|offer| offer.channel),
            response_deadline: offer.map(|offer| offer.deadline),
            reach: offer.map(|offer| offer.reach),
            responded_at: offer.and_then(|offer| offer.responded_at),
            offers_lapsed: entry.lapses,
            joined_at: entry.joined_at,
            declined_at: offer.filter(|offer| offer.state == OfferState::Declined).and_then(|offer| offer.responded_at),
            cancelled_at: entry.ended_at.filter(|_| entry.status == Status::Cancelled),
            ended_at: entry.ended_at,
            cancel_reason: end_reason.filter(|_| !entry.status.is_live()),
            erased: entry.is_erased(),
            status_url: (access.sees_credentials() && !entry.is_erased())
                .then(|| access.site.links.url(Purpose::Status, list_id, entry)),
        }
    }
}
