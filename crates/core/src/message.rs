//! Messages for the outbox. They name an entry and a kind; words, addresses and links are added when they are sent.

use crate::entry::{Entry, OfferState};
use crate::id::EntryId;
use crate::person::Person;
use crate::status::Status;
use crate::time::Time;
use crate::word::words;

words! {
    pub enum MessageKind {
        /// Please confirm your address.
        Confirm = "confirm",
        /// You are in line.
        Waiting = "waiting",
        /// The status link again, on request.
        Link = "link",
        /// A friend joined through your link.
        MovedUp = "moved_up",
        Offer = "offer",
        /// You have a seat.
        Joined = "joined",
        /// Your offer lapsed and you are back in line.
        Lapsed = "lapsed",
        /// Your last offer lapsed.
        Expired = "expired",
    }
}

impl MessageKind {
    /// Someone is waiting at a screen for this message, or a deadline is running, so it goes ahead of the rest.
    pub fn is_urgent(self) -> bool {
        matches!(self, Self::Confirm | Self::Link | Self::Offer)
    }

    /// Whether unsubscribing stops it. It does not stop what a person asks for, nor news of a seat, without which
    /// keeping their place would be pointless.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Waiting | Self::MovedUp | Self::Lapsed | Self::Expired)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message {
    pub at: Time,
    pub kind: MessageKind,
    pub entry: EntryId,
    /// Which offer it is about, or for `moved_up` which referral.
    pub occasion: u32,
    /// The entry's position when the message was written.
    pub position: Option<u32>,
}

impl Message {
    /// Whether the message should still go out. One that is no longer true is dropped.
    pub fn is_owed(&self, entry: &Entry, person: &Person, now: Time) -> bool {
        let is_true = match self.kind {
            MessageKind::Confirm => entry.status == Status::Unconfirmed,
            MessageKind::Waiting => entry.status == Status::Waiting,
            MessageKind::Link => entry.status.is_live(),
            // A newer referral has a message of its own, so a burst of them ends in one mail.
            MessageKind::MovedUp => entry.status == Status::Waiting && entry.referral_count == self.occasion,
            MessageKind::Offer => entry.open_offer(Some(self.occasion), now).is_ok(),
            MessageKind::Joined => entry.status == Status::Joined,
            MessageKind::Lapsed => {
                entry.status == Status::Waiting && entry.answered(Some(self.occasion), OfferState::Lapsed)
            }
            MessageKind::Expired => entry.status == Status::Expired,
        };
        is_true && person.has_email && !(person.unsubscribed && self.kind.is_optional())
    }
}
