//! Seats that are held for an entry until it answers.

use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use super::{Entry, is_default};
use crate::fault::Fault;
use crate::id::{EntryId, PoolId};
use crate::refusal::Refusal;
use crate::time::Time;
use crate::word::words;

words! {
    pub enum OfferState {
        Open = "open",
        Accepted = "accepted",
        Declined = "declined",
        Lapsed = "lapsed",
        /// It ended by no choice or fault of the person, or their entry did.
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

words! {
    /// How far the news of an offer has got.
    pub enum OfferReach {
        /// Nothing has told the person yet, so the offer cannot lapse.
        Pending = "pending",
        /// A mail server, or the provider of texts, has taken its message.
        Sent = "sent",
        /// They have opened its page, or staff or the operator's own system have told them.
        Told = "told",
    }
}

impl OfferReach {
    const fn told() -> Self {
        Self::Told
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Counts an entry's offers from one.
    pub number: u32,
    pub state: OfferState,
    pub pools: ThinVec<PoolId>,
    /// `None` if no message can reach them.
    pub channel: Option<Channel>,
    #[serde(default = "OfferReach::told")]
    pub reach: OfferReach,
    /// Quiet hours do not apply to an offer that the line did not make by itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_hand: bool,
    pub invited_at: Time,
    /// While the offer is [held](Self::is_held) this is only the earliest that it could lapse, and moves on.
    pub deadline: Time,
    pub responded_at: Option<Time>,
    /// When its message goes out, while quiet hours put that off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub announce_at: Option<Time>,
    /// When its one reminder goes out, until it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub remind_at: Option<Time>,
    /// The entry that has the seats, if they are put to several people and this is not the first of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held_by: Option<EntryId>,
}

impl Offer {
    /// While it is open, the other entry whose seats it is for.
    pub fn holder(&self) -> Option<EntryId> {
        self.held_by.filter(|_| self.state == OfferState::Open)
    }

    /// Whether it is open, and nothing has told the person of it.
    pub fn is_unreached(&self) -> bool {
        self.state == OfferState::Open && self.reach == OfferReach::Pending
    }

    /// Whether it ended without reaching the person, who still has no way to be reached.
    pub fn was_undeliverable(&self) -> bool {
        self.state == OfferState::Withdrawn && self.reach == OfferReach::Pending && self.channel.is_none()
    }

    /// Whether its seats are kept, with no window running, for a message that may yet go out.
    pub fn is_held(&self) -> bool {
        self.is_unreached() && self.channel.is_some()
    }
}

impl Entry {
    /// The entry that has the seats which this one is offered too.
    pub fn holder(&self) -> Option<EntryId> {
        self.offer.as_ref()?.holder()
    }

    /// The offer that can be answered now: the latest, or the one with the `number` that a link names.
    pub fn open_offer(&self, number: Option<u32>, now: Time) -> Result<&Offer, Refusal> {
        let offer = self.offer.as_deref().ok_or(Fault::NoOffer { status: self.status })?;
        let fault = match offer.state {
            _ if number.is_some_and(|number| number != offer.number) => Fault::OfferSuperseded,
            OfferState::Open if now < offer.deadline || offer.is_held() => return Ok(offer),
            OfferState::Open | OfferState::Lapsed => Fault::OfferLapsed { at: offer.deadline },
            OfferState::Accepted => Fault::OfferAccepted,
            OfferState::Declined => Fault::OfferDeclined,
            OfferState::Withdrawn => Fault::OfferWithdrawn,
        };
        Err(fault.into())
    }

    /// An activation link works once, where pressing Accept twice is forgiven.
    pub fn check_redeemable(&self, number: u32, now: Time) -> Result<(), Refusal> {
        if self.answered(Some(number), OfferState::Accepted) {
            return Err(Fault::AlreadyRedeemed.into());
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
