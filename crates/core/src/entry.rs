//! Entries and their offers. Nothing here is personal data: that lives in [`Details`] and the person's contact.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;
use utoipa::ToSchema;

use crate::abuse::ReferralHold;
use crate::ask::Ask;
use crate::code::ReferralCode;
use crate::event::{Actor, Reason};
use crate::id::{EntryId, PersonId, PoolId};
use crate::input::{Invalid, Object, check_lines, check_metadata, check_range, limit};
use crate::named::{CapacitySnapshot, Labels};
use crate::place::Place;
use crate::refusal::{Refusal, RefusalCode};
use crate::status::Status;
use crate::time::Time;
use crate::word::words;

/// A million of these may be in memory, so whatever is usually absent takes one word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub id: EntryId,
    pub person: PersonId,
    pub status: Status,
    pub ask: Arc<Ask>,
    /// The pools in which it holds seats.
    #[serde(default, skip_serializing_if = "is_default")]
    pub granted: ThinVec<PoolId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tier: i16,
    /// Its rank among the person's own choices.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<u8>,
    pub place: Place,
    #[serde(default, skip_serializing_if = "is_default")]
    pub boost: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub referral_count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub referrer: Option<EntryId>,
    /// Whether it counts in its referrer's `referral_count`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub credited: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub referral_hold: Option<ReferralHold>,
    pub code: ReferralCode,
    pub nonce: Nonce,
    /// The entry that ends when this one is joined.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces: Option<EntryId>,
    pub entered_by: Actor,
    pub signup_time: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub joined_at: Option<Time>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ended_at: Option<Time>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub end_reason: Option<Reason>,
    /// The latest offer, open or not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offer: Option<Box<Offer>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lapses: u16,
    #[serde(flatten)]
    pub rare: Rare,
    /// Whether the database holds [`Details`] or a note for it. If not, showing it needs no query.
    #[serde(default, skip_serializing_if = "is_default")]
    pub annotated: bool,
}

const _: () = assert!(size_of::<Entry>() <= 120);

/// What few entries have. It takes one word until there is any of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Rarities")]
pub struct Rare(Option<Box<Rarities>>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Rarities {
    #[serde(skip_serializing_if = "is_default")]
    blocks: ThinVec<Block>,
    #[serde(skip_serializing_if = "is_default")]
    passes: ThinVec<Pass>,
    #[serde(skip_serializing_if = "is_default")]
    group: Option<String>,
}

impl From<Rarities> for Rare {
    fn from(rarities: Rarities) -> Self {
        Self((!is_default(&rarities)).then(|| Box::new(rarities)))
    }
}

impl Rare {
    pub fn new(blocks: ThinVec<Block>, passes: ThinVec<Pass>, group: Option<String>) -> Self {
        Rarities { blocks, passes, group }.into()
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Rarities)) {
        let mut rarities = self.0.take().map_or_else(Rarities::default, |boxed| *boxed);
        edit(&mut rarities);
        *self = rarities.into();
    }
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Entry {
    /// The reserved blocks that its seats count against.
    pub fn blocks(&self) -> &[Block] {
        self.rare.0.as_ref().map_or(&[], |rare| &rare.blocks)
    }

    pub fn passes(&self) -> &[Pass] {
        self.rare.0.as_ref().map_or(&[], |rare| &rare.passes)
    }

    /// The id that it shares with those whom it goes together with, in any case of letters. Erasure clears it.
    pub fn group(&self) -> Option<&str> {
        self.rare.0.as_ref()?.group.as_deref()
    }

    pub fn set_blocks(&mut self, blocks: ThinVec<Block>) {
        self.rare.edit(|rare| rare.blocks = blocks);
    }

    pub(crate) fn set_passes(&mut self, passes: ThinVec<Pass>) {
        self.rare.edit(|rare| rare.passes = passes);
    }

    pub(crate) fn set_group(&mut self, group: Option<String>) {
        self.rare.edit(|rare| rare.group = group);
    }

    /// Whether its personal data is gone, and with it its links.
    pub fn is_erased(&self) -> bool {
        self.nonce == Nonce::ERASED
    }

    /// The pools that it holds, or else those that it asks for by name.
    pub fn pools(&self) -> &[PoolId] {
        if self.granted.is_empty() { self.ask.choice.pools() } else { &self.granted }
    }

    /// A swap takes the place of the entry that it replaces, and of any earlier swap of that entry.
    pub(crate) fn supersedes(&self, other: &Self) -> bool {
        self.replaces.is_some_and(|old| other.id == old || other.replaces == Some(old))
    }

    pub fn order(&self, spots_per_referral: u16) -> Order {
        self.order_with(self.referral_count, spots_per_referral)
    }

    /// Where the entry would stand with another number of referrals.
    pub(crate) fn order_with(&self, referrals: u32, spots_per_referral: u16) -> Order {
        self.order_from(self.place, referrals, spots_per_referral)
    }

    pub(crate) fn order_from(&self, place: Place, referrals: u32, spots_per_referral: u16) -> Order {
        let moved = i64::from(referrals) * i64::from(spots_per_referral) + i64::from(self.boost);
        let score = (i64::from(place.get()) - moved).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Order { is_undrawn: !place.is_drawn(), tier: self.tier, score, place: Reverse(place), entry: self.id }
    }

    /// The offer that can be answered now: the latest, or the one with the `number` that a link names.
    pub fn open_offer(&self, number: Option<u32>, now: Time) -> Result<&Offer, Refusal> {
        let Some(offer) = self.offer.as_deref() else {
            return Err(Refusal::new(
                RefusalCode::InvalidTransition,
                format!("The entry is {} and has no offer.", self.status),
            ));
        };
        let (code, detail) = match offer.state {
            _ if number.is_some_and(|number| number != offer.number) => {
                (RefusalCode::OfferExpired, "This offer has ended, and a newer one was made since.".into())
            }
            OfferState::Open if now < offer.deadline => return Ok(offer),
            OfferState::Open | OfferState::Lapsed => {
                (RefusalCode::OfferExpired, format!("The offer lapsed at {}.", offer.deadline))
            }
            OfferState::Accepted => (RefusalCode::InvalidTransition, "The offer was already accepted.".into()),
            OfferState::Declined => (RefusalCode::InvalidTransition, "The offer was declined.".into()),
            OfferState::Withdrawn => (RefusalCode::InvalidTransition, "The offer was withdrawn.".into()),
        };
        Err(Refusal::new(code, detail))
    }

    /// An activation link works once, where pressing Accept twice is forgiven.
    pub fn check_redeemable(&self, number: u32, now: Time) -> Result<(), Refusal> {
        if self.answered(Some(number), OfferState::Accepted) {
            return Err(Refusal::new(RefusalCode::AlreadyRedeemed, "This token has already been redeemed."));
        }
        self.open_offer(Some(number), now).map(drop)
    }

    /// Whether the latest offer, which must be `number` if that is given, ended in this state.
    pub fn answered(&self, number: Option<u32>, state: OfferState) -> bool {
        self.offer
            .as_ref()
            .is_some_and(|offer| offer.state == state && number.is_none_or(|number| number == offer.number))
    }
}

/// The sort key of every line. The derived ordering is the rule: those whom a draw placed, then tier, then score,
/// then whoever moved up further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    is_undrawn: bool,
    pub tier: i16,
    pub score: i32,
    place: Reverse<Place>,
    pub entry: EntryId,
}

impl Order {
    pub(crate) fn of_newcomer(id: EntryId) -> Self {
        let place = Place::on_arrival(id);
        Self { is_undrawn: true, tier: 0, score: place.get().cast_signed(), place: Reverse(place), entry: id }
    }
}

/// An order as text is a cursor: it marks a spot in the line even after its entry has left.
impl fmt::Display for Order {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}_{}_{}_{}", self.tier, self.score, self.place.0.0, self.entry)
    }
}

impl FromStr for Order {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        fn next<T: FromStr>(parts: &mut std::str::SplitN<'_, char>) -> Result<T, ()> {
            parts.next().and_then(|part| part.parse().ok()).ok_or(())
        }
        let parts = &mut text.splitn(4, '_');
        let (tier, score, place) = (next(parts)?, next(parts)?, Place(next(parts)?));
        Ok(Self {
            is_undrawn: !place.is_drawn(),
            tier,
            score,
            place: Reverse(place),
            entry: EntryId::new(next(parts)?).ok_or(())?,
        })
    }
}

/// The random part of an entry's links. Should the database be rewound and an id reused, old links still fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nonce(pub u64);

impl Nonce {
    pub(crate) const ERASED: Self = Self(0);
}

words! {
    pub enum OfferState {
        Open = "open",
        Accepted = "accepted",
        Declined = "declined",
        Lapsed = "lapsed",
        /// The entry was cancelled or disqualified while the offer was open.
        Withdrawn = "withdrawn",
    }
}

words! {
    /// How a person is told of something.
    pub enum Channel {
        Email = "email",
        Sms = "sms",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Counts an entry's offers from one.
    pub number: u32,
    pub state: OfferState,
    pub pools: ThinVec<PoolId>,
    /// `None` if no message has reached them, or can.
    pub channel: Option<Channel>,
    pub invited_at: Time,
    pub deadline: Time,
    pub responded_at: Option<Time>,
    /// When its message goes out, while quiet hours put that off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub announce_at: Option<Time>,
    /// When its one reminder goes out, until it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub remind_at: Option<Time>,
}

/// The seats that one pool reserves for one group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub pool: PoolId,
    pub group: String,
}

impl Block {
    pub(crate) fn is(&self, pool: PoolId, group: &str) -> bool {
        self.pool == pool && self.group.eq_ignore_ascii_case(group)
    }
}

/// A pool whose offer the entry let go, and that pool's count of openings at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    pub pool: PoolId,
    pub openings: u32,
}

/// What is recorded about an entry but decides nothing, and so stays in the database.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub source: Option<String>,
    pub utm: Option<Utm>,
    pub consent: Option<Consent>,
    pub ip_hash: Option<String>,
    pub metadata: Option<Object>,
    /// How many chances the person has in a draw. `None` is one.
    pub weight: Option<u16>,
    /// Whether they ask for one draw number with the others who use their contact and ask the same.
    pub shares_draw: Option<bool>,
    pub accessibility_needs: Option<String>,
    pub application_id: Option<String>,
    pub priority_reason: Option<String>,
    /// `None` until staff have looked at the claim.
    pub priority_verified: Option<bool>,
    pub capacity_snapshot: Option<CapacitySnapshot>,
    pub labels: Option<Labels>,
}

impl Details {
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        check_lines([
            ("source", &self.source),
            ("accessibility_needs", &self.accessibility_needs),
            ("application_id", &self.application_id),
            ("priority_reason", &self.priority_reason),
        ])?;
        check_range("weight", self.weight.unwrap_or(1), 1..=limit::WEIGHT)?;
        if let Some(Utm { source, medium, campaign, term, content }) = &self.utm {
            let fields =
                [("source", source), ("medium", medium), ("campaign", campaign), ("term", term), ("content", content)];
            check_lines(fields).map_err(|invalid| invalid.within("utm"))?;
        }
        self.metadata.as_ref().map_or(Ok(()), check_metadata)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Consent {
    pub at: Time,
    /// The words that the person agreed to.
    pub text: Option<String>,
}

/// Campaign parameters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Utm {
    #[serde(alias = "utm_source", skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(alias = "utm_medium", skip_serializing_if = "Option::is_none")]
    pub medium: Option<String>,
    #[serde(alias = "utm_campaign", skip_serializing_if = "Option::is_none")]
    pub campaign: Option<String>,
    #[serde(alias = "utm_term", skip_serializing_if = "Option::is_none")]
    pub term: Option<String>,
    #[serde(alias = "utm_content", skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
}
