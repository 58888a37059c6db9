//! Messages for the outbox. They name an entry or a person, and a kind; words, addresses and links are added when
//! they are sent.

use std::time::Duration;

use crate::entry::{Channel, Entry, OfferState};
use crate::id::{EntryId, PersonId, PoolId};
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
        /// Your offer is about to lapse.
        Reminder = "reminder",
        /// You have a seat.
        Joined = "joined",
        /// Your offer lapsed and you are back in line.
        Lapsed = "lapsed",
        /// Your last offer lapsed.
        Expired = "expired",
        /// The line closed before your turn came.
        Closed = "closed",
        /// A pool that you were in, or in line for, has been cancelled.
        PoolCancelled = "pool_cancelled",
        /// What you hold or wait for has moved to another time or place.
        Rescheduled = "rescheduled",
        /// Staff have changed what you ask for.
        RequestChanged = "request_changed",
        /// To an address that is no longer the entry's.
        AddressChanged = "address_changed",
        /// Your wait can no longer end in a seat.
        WaitEnded = "wait_ended",
        /// Your offer has gone to another who was asked, or no longer suits you. You keep your place.
        OfferWithdrawn = "offer_withdrawn",
        /// You are next.
        Forewarning = "forewarning",
        /// Your referrals have earned a reward.
        Milestone = "milestone",
        /// Staff's own words, to you alone.
        Note = "note",
        /// Staff's own words, about what you hold or wait for.
        Announcement = "announcement",
        /// An announcement that needs consent.
        News = "news",
        /// Staff have cancelled your booking.
        BookingCancelled = "booking_cancelled",
        /// A rule has been lifted for you.
        OverrideGranted = "override_granted",
        OverrideWithdrawn = "override_withdrawn",
        /// Staff, or the system that the list follows, have ended your place in line or a student's seat.
        Removed = "removed",
        /// You are no longer on the roster.
        Withdrawn = "withdrawn",
        /// To staff: someone keeps missing their offers.
        MissedOffers = "missed_offers",
        /// A link that signs a student in.
        SignIn = "sign_in",
        /// A student's schedule, on request.
        Schedule = "schedule",
        /// What a student got in a draft.
        Drafted = "drafted",
        /// Your cart is no longer entered for your opening, so you have to submit it yourself.
        CartWithdrawn = "cart_withdrawn",
        /// You have left a line, since you got another of the sections that you waited for in its place.
        OtherSection = "other_section",
        /// To an instructor or adviser: petitions await you.
        PetitionWaiting = "petition_waiting",
        PetitionAnswered = "petition_answered",
        /// What your adviser has allowed has changed.
        Advised = "advised",
    }
}

impl MessageKind {
    /// Someone is waiting at a screen for this message, or a deadline is running, so it goes ahead of the rest.
    pub fn is_urgent(self) -> bool {
        matches!(
            self,
            Self::Confirm | Self::Link | Self::Offer | Self::Reminder | Self::SignIn | Self::Forewarning | Self::Note
        )
    }

    /// Whether it goes only to those who gave their consent. The rest are transactional: each answers a request, or
    /// tells of a change to a place, an offer or a seat that the person must know of.
    pub fn needs_consent(self) -> bool {
        matches!(self, Self::MovedUp | Self::News)
    }

    /// Whether unsubscribing stops it. It does not stop what a person asks for, nor news of a seat, without which
    /// keeping their place would be pointless.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Waiting | Self::MovedUp | Self::Lapsed | Self::Expired | Self::News | Self::Milestone)
    }

    /// Whether staff wrote its words for the occasion, so that it has no template.
    pub fn is_announced(self) -> bool {
        matches!(self, Self::Announcement | Self::News)
    }

    /// Whether its `occasion` is an event, which has what it says.
    pub fn is_of_an_event(self) -> bool {
        matches!(self, Self::RequestChanged | Self::AddressChanged | Self::Note)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    Entry(EntryId),
    Person(PersonId),
}

impl About {
    pub fn entry(self) -> Option<EntryId> {
        if let Self::Entry(entry) = self { Some(entry) } else { None }
    }

    pub fn person(self) -> Option<PersonId> {
        if let Self::Person(person) = self { Some(person) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message {
    pub at: Time,
    pub kind: MessageKind,
    pub channel: Channel,
    pub about: About,
    /// Which offer it is about. For `moved_up` and `milestone` it is which referral, for `rescheduled` the first event
    /// of the change, and for `sign_in` how many revocations came before it. For what is cancelled, removed, withdrawn or
    /// overridden it is the pool, for an announcement its number, and for a petition its index among the student's.
    pub occasion: u32,
    /// The entry's position when the message was written.
    pub position: Option<u32>,
}

impl Message {
    /// How long a mailed sign-in link works.
    pub const SIGN_IN_LINK: Duration = Duration::from_secs(30 * 60);

    /// Whether the message should still go out. One that is no longer true is dropped.
    pub fn is_owed(&self, entry: Option<&Entry>, person: &Person, now: Time) -> bool {
        let is_true = match entry {
            Some(entry) => !entry.is_erased() && self.is_true_of(entry, now),
            None if self.kind == MessageKind::SignIn => {
                now.since(self.at) < Self::SIGN_IN_LINK
                    && person.signer().is_some_and(|student| {
                        student.account.revocations == self.occasion && !student.account.has_spent_links_of(self.at)
                    })
            }
            None if self.kind == MessageKind::Withdrawn => {
                person.student.as_ref().is_some_and(|student| student.account.withdrawn)
            }
            None if self.kind == MessageKind::CartWithdrawn => {
                person.student.as_ref().is_some_and(|student| student.account.entered_at.is_none())
            }
            None if self.kind == MessageKind::OverrideGranted => person.student.as_ref().is_some_and(|student| {
                student.account.overrides.iter().any(|lifted| lifted.pool == PoolId::new(self.occasion))
            }),
            None => matches!(
                self.kind,
                MessageKind::Schedule
                    | MessageKind::PetitionWaiting
                    | MessageKind::PetitionAnswered
                    | MessageKind::Advised
                    | MessageKind::Drafted
                    | MessageKind::OverrideWithdrawn
                    | MessageKind::AddressChanged
                    | MessageKind::Rescheduled
                    | MessageKind::Announcement
            ),
        };
        is_true
            && (matches!(self.kind, MessageKind::MissedOffers | MessageKind::AddressChanged)
                || person.has(self.channel))
            && !(person.unsubscribed && self.kind.is_optional())
    }

    fn is_true_of(&self, entry: &Entry, now: Time) -> bool {
        match self.kind {
            MessageKind::Confirm => entry.status == Status::Unconfirmed,
            MessageKind::Waiting => entry.status == Status::Waiting,
            MessageKind::Link | MessageKind::MissedOffers => entry.status.is_live(),
            // A newer referral has a message of its own, so a burst of them ends in one mail.
            MessageKind::MovedUp => entry.status == Status::Waiting && entry.referral_count == self.occasion,
            MessageKind::Offer | MessageKind::Reminder => entry.open_offer(Some(self.occasion), now).is_ok(),
            MessageKind::Joined => entry.status == Status::Joined,
            MessageKind::Lapsed => {
                entry.status == Status::Waiting && entry.answered(Some(self.occasion), OfferState::Lapsed)
            }
            MessageKind::Expired | MessageKind::Closed | MessageKind::WaitEnded => entry.status == Status::Expired,
            MessageKind::Forewarning => entry.status == Status::Waiting,
            MessageKind::OfferWithdrawn => matches!(entry.status, Status::Waiting | Status::Invited),
            MessageKind::PoolCancelled
            | MessageKind::AddressChanged
            | MessageKind::Milestone
            | MessageKind::Note
            | MessageKind::Announcement
            | MessageKind::News => true,
            MessageKind::Rescheduled | MessageKind::RequestChanged => entry.status.is_live(),
            MessageKind::BookingCancelled | MessageKind::OtherSection => !entry.status.is_live(),
            // One that is joined has lost a part of its bundle.
            MessageKind::Removed if entry.status == Status::Joined => {
                PoolId::new(self.occasion).is_some_and(|lost| !entry.granted.contains(&lost))
            }
            MessageKind::Removed => !entry.status.is_live(),
            MessageKind::OverrideGranted
            | MessageKind::OverrideWithdrawn
            | MessageKind::SignIn
            | MessageKind::Schedule
            | MessageKind::Drafted
            | MessageKind::CartWithdrawn
            | MessageKind::PetitionWaiting
            | MessageKind::PetitionAnswered
            | MessageKind::Advised
            | MessageKind::Withdrawn => false,
        }
    }
}
