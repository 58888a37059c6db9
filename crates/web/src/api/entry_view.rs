//! An entry as the API shows it.

use std::sync::Arc;

use seatline_core::draw::BatchId;
use seatline_core::{
    Channel, Credits, Email, Entry, List, NamedFields, Object, OfferState, Outcome, Phone, PoolId, ReferralCode,
    ReferralHold, Refusal, Seats, Status, Time, Utm, WaitReason, Wants,
};
use seatline_engine::{Decided, Described, Purpose};
use serde::Serialize;
use utoipa::ToSchema;

use super::access::Access;
use super::{Saved, ids, status_of, unexpected_outcome};
use crate::json::Json;
use crate::problem::{Problem, Result};

#[derive(Serialize, ToSchema)]
#[schema(as = Entry)]
pub(super) struct EntryView {
    id: String,
    status: Status,
    person: String,
    email: Option<Email>,
    phone: Option<Phone>,
    name: Option<String>,
    applicant: Option<String>,
    /// The codes asked for.
    pools: Vec<String>,
    #[schema(value_type = Option<std::collections::HashMap<String, Vec<String>>>)]
    wants: Option<Wants>,
    /// The codes in which it holds seats.
    granted: Vec<String>,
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
    obstacles: Vec<Refusal>,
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
    boosted_by: Option<String>,
    boost_reason: Option<String>,
    referral_code: ReferralCode,
    /// The referrer's code.
    referred_by: Option<ReferralCode>,
    /// The referrer's entry.
    referrer: Option<String>,
    referral_count: u32,
    /// Why this entry earns its referrer nothing. Only API keys that may write see it.
    referral_hold: Option<ReferralHold>,
    /// The entry that a swap ends once this one is joined.
    replaces: Option<String>,
    source: Option<String>,
    utm: Utm,
    consent_given: bool,
    consent_timestamp: Option<Time>,
    consent_text: Option<String>,
    unsubscribed: bool,
    /// A keyed hash; the address itself is not kept.
    ip_hash: Option<String>,
    /// `guest`, `student`, or `key:` and the key's name.
    entered_by: String,
    entry_reason: Option<String>,
    #[schema(value_type = Object)]
    metadata: Object,
    signup_time: Time,
    /// Of the latest offer, like `channel`, `response_deadline` and `responded_at`.
    invited_at: Option<Time>,
    channel: Option<Channel>,
    response_deadline: Option<Time>,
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

impl EntryView {
    pub async fn all(access: &Access, list: &List, entries: Vec<Arc<Entry>>) -> Result<Vec<Self>> {
        let mut views = Vec::with_capacity(entries.len());
        for described in access.site.engine.describe(list, entries).await? {
            views.push(Self::new(access, list, described).await?);
        }
        Ok(views)
    }

    pub async fn one(access: &Access, list: &List, entry: Arc<Entry>) -> Result<Self> {
        Self::all(access, list, vec![entry]).await?.pop().ok_or_else(unexpected_outcome)
    }

    /// The entry as the command left it, even if the same batch or a later one has changed it since.
    pub async fn decided(access: &Access, decided: Decided) -> Saved<Self> {
        let Outcome::Entry { entry, position, effect } = &decided.outcome else { return Err(unexpected_outcome()) };
        let view = match decided.describe_newcomer(entry) {
            Some(described) => Self::new(access, &decided.list, described).await,
            None => Self::one(access, &decided.list, entry.clone()).await,
        };
        let view = view.map_err(Problem::after_commit)?;
        Ok((status_of(*effect), Json(Self { position: *position, ..view })))
    }

    async fn new(access: &Access, list: &List, described: Described) -> Result<Self> {
        let Described { entry, contact, annotations, referrer_code } = described;
        let (engine, list_id, details) = (&access.site.engine, list.head().id, annotations.details);
        let codes = |pools: &[PoolId]| pools.iter().map(|pool| list.pool(*pool).spec.code.clone()).collect();
        let offer = entry.offer.as_deref();
        let (draw_batch_id, tie_breaker) = list.tie_breaker(&entry).unzip();
        let is_staff = access.student().is_none();
        let boosted_by = match annotations.boosted_by.filter(|_| is_staff) {
            Some(actor) => Some(ids::actor_text(engine, actor).await?),
            None => None,
        };
        let named = list.named_fields(&entry, &details, access.role());
        let mut metadata = details.metadata.unwrap_or_default();
        list.settings().redact(&mut metadata, access.role());
        let end_reason =
            annotations.end_reason.or_else(|| entry.end_reason.map(|reason| reason.as_str().replace('_', " ")));
        Ok(Self {
            id: ids::entry_text(list_id, entry.id),
            status: entry.status,
            person: ids::holder_text(list, &entry),
            email: contact.email,
            phone: contact.phone,
            name: contact.name,
            applicant: contact.applicant,
            pools: codes(entry.ask.choice.pools()),
            wants: entry.wants_shown_to(access.role()),
            granted: codes(&entry.granted),
            reserved_for: entry.blocks().iter().map(|block| block.group.clone()).collect(),
            credits: list.credits_of(&entry),
            party_size: entry.ask.party_size,
            named,
            group_reservation_id: entry.group().map(str::to_owned),
            number: entry.id.get(),
            position: list.position(&entry),
            wait_reason: list.wait_reason(&entry),
            obstacles: list.obstacles(&entry, engine.now()),
            tier: entry.tier,
            rank: entry.rank,
            weight: details.weight.unwrap_or(1),
            shares_draw: details.shares_draw.unwrap_or(false),
            draw_batch_id,
            tie_breaker,
            priority_score: list.order(&entry).score,
            priority_boost: entry.boost,
            boosted_by,
            boost_reason: annotations.boost_reason.filter(|_| is_staff),
            referral_code: entry.code,
            referred_by: referrer_code,
            referrer: entry.referrer.map(|referrer| ids::entry_text(list_id, referrer)),
            referral_count: entry.referral_count,
            referral_hold: entry.referral_hold.filter(|_| is_staff),
            replaces: entry.replaces.map(|replaced| ids::entry_text(list_id, replaced)),
            source: details.source,
            utm: details.utm.unwrap_or_default(),
            consent_given: details.consent.is_some(),
            consent_timestamp: details.consent.as_ref().map(|consent| consent.at),
            consent_text: details.consent.and_then(|consent| consent.text),
            unsubscribed: list.person(entry.person).is_some_and(|person| person.unsubscribed),
            ip_hash: details.ip_hash,
            entered_by: ids::actor_text(engine, entry.entered_by).await?,
            entry_reason: annotations.entry_reason,
            metadata,
            signup_time: entry.signup_time,
            invited_at: offer.map(|offer| offer.invited_at),
            channel: offer.and_then(|offer| offer.channel),
            response_deadline: offer.map(|offer| offer.deadline),
            responded_at: offer.and_then(|offer| offer.responded_at),
            offers_lapsed: entry.lapses,
            joined_at: entry.joined_at,
            declined_at: offer.filter(|offer| offer.state == OfferState::Declined).and_then(|offer| offer.responded_at),
            cancelled_at: entry.ended_at.filter(|_| entry.status == Status::Cancelled),
            ended_at: entry.ended_at,
            cancel_reason: end_reason.filter(|_| !entry.status.is_live()),
            erased: entry.is_erased(),
            status_url: (access.sees_credentials() && !entry.is_erased())
                .then(|| access.site.links.url(Purpose::Status, list_id, &entry)),
        })
    }
}
