//! Entries. Their personal data is kept apart, in [`Details`] and the person's contact.

mod details;
mod offer;
mod order;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

pub use self::details::{Consent, Details, Utm};
pub use self::offer::{Channel, Offer, OfferReach, OfferState};
pub use self::order::Order;
use crate::abuse::ReferralHold;
use crate::ask::Ask;
use crate::code::ReferralCode;
use crate::event::{Actor, Reason};
use crate::id::{EntryId, PersonId, PoolId};
use crate::place::Place;
use crate::status::Status;
use crate::time::Time;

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
    #[serde(skip_serializing_if = "is_default")]
    milestone: u32,
}

impl From<Rarities> for Rare {
    fn from(rarities: Rarities) -> Self {
        Self((!is_default(&rarities)).then(|| Box::new(rarities)))
    }
}

impl Rare {
    pub fn new(blocks: ThinVec<Block>, passes: ThinVec<Pass>, group: Option<String>, milestone: u32) -> Self {
        Rarities { blocks, passes, group, milestone }.into()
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

    /// The referrals that the highest milestone it has ever reached takes.
    pub fn milestone(&self) -> u32 {
        self.rare.0.as_ref().map_or(0, |rare| rare.milestone)
    }

    pub(crate) fn set_milestone(&mut self, referrals: u32) {
        self.rare.edit(|rare| rare.milestone = referrals);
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

    /// The pools that it holds or is offered, or else those that it asks for by name.
    pub fn pools(&self) -> &[PoolId] {
        Some(self.offered()).filter(|pools| !pools.is_empty()).unwrap_or(self.ask.choice.pools())
    }

    /// The pools in which it holds seats, or is offered those of another entry.
    pub fn offered(&self) -> &[PoolId] {
        self.offer.as_ref().filter(|offer| offer.holder().is_some()).map_or(&self.granted, |offer| &offer.pools)
    }

    /// Whether it holds every one of these pools, so that a swap for them would only give seats up.
    pub(crate) fn holds_all(&self, pools: &[PoolId]) -> bool {
        !pools.is_empty() && pools.iter().all(|pool| self.granted.contains(pool))
    }

    /// A swap takes the place of the entry that it replaces, and of any earlier swap of that entry.
    pub(crate) fn supersedes(&self, other: &Self) -> bool {
        self.replaces.is_some_and(|old| other.id == old || other.replaces == Some(old))
    }
}

/// The random part of an entry's links. Should the database be rewound and a number reused, old links still fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nonce(pub u64);

impl Nonce {
    pub(crate) const ERASED: Self = Self(0);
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
