//! An entry as it leaves the site. The API shows all of this, and webhooks and exports each choose from it.

use std::borrow::Cow;
use std::sync::LazyLock;

use seatline_core::draw::BatchId;
use seatline_core::{
    Channel, Contact, Credits, Email, Entry, Language, List, NamedFields, Object, OfferReach, OfferState, Phone,
    PoolId, PublicId, ReferralCode, ReferralHold, RefusalCode, Role, Seats, Status, Time, Utm, WaitReason, Wants,
};
use seatline_store::Annotations;
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::Described;

#[derive(Serialize, ToSchema)]
#[schema(as = Entry)]
pub struct EntryView<'a> {
    #[schema(value_type = String)]
    pub id: PublicId,
    pub status: Status,
    pub person: Cow<'a, str>,
    #[schema(value_type = Option<Email>)]
    pub email: Option<&'a str>,
    #[schema(value_type = Option<Phone>)]
    pub phone: Option<&'a Phone>,
    pub name: Option<&'a str>,
    pub applicant: Option<&'a str>,
    /// What the person is written to in. Null is the list's own language.
    pub language: Option<&'a Language>,
    /// The codes asked for.
    #[schema(value_type = Vec<String>)]
    pub pools: Codes<'a>,
    #[schema(value_type = Option<std::collections::HashMap<String, Vec<String>>>)]
    pub wants: Option<Wants>,
    /// The codes in which it holds seats.
    #[schema(value_type = Vec<String>)]
    pub granted: Codes<'a>,
    /// The codes of a seat that it is offered and that is held for another entry, under `offer_to`.
    #[schema(value_type = Vec<String>)]
    pub offered: Codes<'a>,
    /// The groups whose reserved seats it holds.
    pub reserved_for: Vec<String>,
    /// What its pools are worth together.
    pub credits: Credits,
    pub party_size: Seats,
    #[serde(flatten)]
    pub named: NamedFields,
    /// Those who wait with the same id are granted together.
    pub group_reservation_id: Option<String>,
    /// The order of arrival, which never changes.
    pub number: u32,
    /// The true rank among those waiting. Null unless waiting.
    pub position: Option<u32>,
    pub wait_reason: Option<WaitReason>,
    /// The rules for which it is being passed over.
    pub obstacles: Vec<RefusalView>,
    pub tier: i16,
    pub rank: Option<u8>,
    /// How many chances the person has in a draw.
    pub weight: u16,
    pub shares_draw: bool,
    /// The draw that placed it. Those that it placed go before all others.
    pub draw_batch_id: Option<BatchId>,
    /// The number that its person drew.
    pub tie_breaker: Option<u32>,
    /// Lines are sorted by tier and then by this, lowest first.
    pub priority_score: i32,
    pub priority_boost: i32,
    pub boosted_by: Option<&'a str>,
    pub boost_reason: Option<&'a str>,
    pub referral_code: ReferralCode,
    /// The referrer's code.
    pub referred_by: Option<ReferralCode>,
    /// The referrer's entry.
    #[schema(value_type = Option<String>)]
    pub referrer: Option<PublicId>,
    pub referral_count: u32,
    /// Why this entry earns its referrer nothing. Only API keys that may write see it.
    pub referral_hold: Option<ReferralHold>,
    /// The entry that a swap ends once this one is joined.
    #[schema(value_type = Option<String>)]
    pub replaces: Option<PublicId>,
    pub source: Option<&'a str>,
    pub utm: Utm,
    pub consent_given: bool,
    pub consent_timestamp: Option<Time>,
    pub consent_text: Option<&'a str>,
    pub unsubscribed: bool,
    /// Whether mail to the address has come back for good. None is sent until it is corrected.
    pub bounced: bool,
    /// False if they have not agreed to be texted.
    pub sms_consent: bool,
    /// A keyed hash; the address itself is not kept.
    pub ip_hash: Option<&'a str>,
    /// `guest`, `student`, or `key:` and the key's name.
    pub entered_by: &'a str,
    pub entry_reason: Option<&'a str>,
    #[schema(value_type = Object)]
    pub metadata: Object,
    pub signup_time: Time,
    /// Of the latest offer, like `channel`, `response_deadline`, `reach` and `responded_at`.
    pub invited_at: Option<Time>,
    pub channel: Option<Channel>,
    /// While `reach` is `pending` this is only the earliest that the offer could lapse.
    pub response_deadline: Option<Time>,
    pub reach: Option<OfferReach>,
    pub responded_at: Option<Time>,
    pub offers_lapsed: u16,
    pub joined_at: Option<Time>,
    pub declined_at: Option<Time>,
    pub cancelled_at: Option<Time>,
    pub ended_at: Option<Time>,
    /// Why it ended, in any way: the reason given, or `left`, `swapped` or `no response`.
    pub cancel_reason: Option<String>,
    /// Whether its personal data is gone.
    pub erased: bool,
    /// The guest's own link, which is a credential. Only API keys see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status_url: Option<String>,
}

/// One reason for a refusal. Its words name pools and times but never a person, because refusals are stored.
#[derive(Serialize, ToSchema)]
#[schema(as = Refusal)]
pub struct RefusalView {
    pub code: RefusalCode,
    pub detail: String,
}

pub struct Codes<'a>(&'a List, &'a [PoolId]);

impl<'a> Codes<'a> {
    pub fn of(list: &'a List, pools: &'a [PoolId]) -> Self {
        Self(list, pools)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a str> {
        self.1.iter().map(|pool| self.0.pool(*pool).spec.code.as_str())
    }
}

impl Serialize for Codes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'a> EntryView<'a> {
    /// Leaves out what `role` may not see. Obstacles, the names of staff and the guest's link are for the API to add.
    /// A student's plain entry needs no description.
    pub fn new(list: &'a List, entry: &'a Entry, described: Option<&'a Described>, role: Role) -> Self {
        static BLANK: LazyLock<(Contact, Annotations)> = LazyLock::new(Default::default);
        let student = list.student_of(entry.person).filter(|_| !entry.is_erased());
        let contact = described.map(|it| &it.contact).or(student.map(|it| &it.contact)).unwrap_or(&BLANK.0);
        let annotations = described.map_or(&BLANK.1, |it| &it.annotations);
        let details = &annotations.details;
        let (offer, person) = (entry.offer.as_deref(), list.person(entry.person));
        let (draw_batch_id, tie_breaker) = list.tie_breaker(entry).unzip();
        let named = list.named_fields(entry, details, role);
        let mut metadata = details.metadata.clone().unwrap_or_default();
        list.settings().redact(&mut metadata, role);
        let end_reason =
            annotations.end_reason.clone().or_else(|| entry.end_reason.map(|reason| reason.as_str().replace('_', " ")));
        Self {
            id: list.entry_id(entry.id),
            status: entry.status,
            person: student
                .map_or_else(|| list.person_id(entry.person).to_string().into(), |student| (*student.id).into()),
            email: contact.email.as_ref().map(Email::as_str),
            phone: contact.phone.as_ref(),
            name: contact.name.as_deref(),
            applicant: contact.applicant.as_deref(),
            language: student.and_then(|student| student.language()).or(contact.language.as_ref()),
            pools: Codes(list, entry.ask.choice.pools()),
            wants: entry.wants_shown_to(role),
            granted: Codes(list, &entry.granted),
            offered: Codes(list, if entry.holder().is_some() { entry.offered() } else { &[] }),
            reserved_for: entry.blocks().iter().map(|block| block.group.clone()).collect(),
            credits: list.credits_of(entry),
            party_size: entry.ask.party_size,
            named,
            group_reservation_id: entry.group().map(str::to_owned),
            number: entry.id.get(),
            position: list.position(entry),
            wait_reason: list.wait_reason(entry),
            obstacles: Vec::new(),
            tier: entry.tier,
            rank: entry.rank,
            weight: details.weight.unwrap_or(1),
            shares_draw: details.shares_draw.unwrap_or(false),
            draw_batch_id,
            tie_breaker,
            priority_score: list.order(entry).score,
            priority_boost: entry.boost,
            boosted_by: None,
            boost_reason: annotations.boost_reason.as_deref(),
            referral_code: entry.code,
            referred_by: described.and_then(|it| it.referrer_code),
            referrer: entry.referrer.map(|referrer| list.entry_id(referrer)),
            referral_count: entry.referral_count,
            referral_hold: entry.referral_hold,
            replaces: entry.replaces.map(|replaced| list.entry_id(replaced)),
            source: details.source.as_deref(),
            utm: details.utm.clone().unwrap_or_default(),
            consent_given: details.consent.is_some(),
            consent_timestamp: details.consent.as_ref().map(|consent| consent.at),
            consent_text: details.consent.as_ref().and_then(|consent| consent.text.as_deref()),
            unsubscribed: person.is_some_and(|person| person.unsubscribed),
            bounced: person.is_some_and(|person| person.has_bounced),
            sms_consent: person.is_some_and(|person| person.has(Channel::Sms)),
            ip_hash: details.ip_hash.as_deref(),
            entered_by: entry.entered_by.kind(),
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
            status_url: None,
        }
    }
}
