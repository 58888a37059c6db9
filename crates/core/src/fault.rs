//! Each thing that the rules can refuse a command for, with the facts that it takes to say so.
//!
//! Pools are given by their labels. No fact names a person, because refusals are stored.

use serde::{Deserialize, Serialize};

use crate::course::Credits;
use crate::id::Seats;
use crate::refusal::RefusalCode;
use crate::rules::{Clash, Requirement};
use crate::status::{Status, Transition};
use crate::time::{LocalTime, Time};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    // Who may ask, and when.
    OpensLater {
        list: String,
        at: LocalTime,
    },
    NoOpening {
        list: String,
    },
    ListClosed {
        list: String,
    },
    SignInOnly,
    DraftPending,
    RankingClosed,
    /// The carts that were entered for an opening have yet to be drafted, and go first.
    OpeningPending,
    /// A cart can be entered only before the student's opening.
    AlreadyOpen,
    NoFairOpening,
    EmptyCart,
    Hold {
        holds: Vec<String>,
    },
    Withdrawn,
    TooManyMessages,
    TooManySchedules {
        most: u8,
    },
    SignInLinkSpent,

    // What is asked for.
    PoolCancelled {
        pool: String,
    },
    Begun {
        pool: String,
    },
    AddDeadline {
        pool: String,
        at: LocalTime,
    },
    DropDeadline {
        pool: String,
        at: LocalTime,
    },
    Restricted {
        pool: String,
        groups: Vec<String>,
    },
    Permission {
        pool: String,
    },
    Prerequisite {
        pool: String,
        unmet: Requirement,
    },
    Corequisite {
        pool: String,
        unmet: Requirement,
    },
    Bundle {
        pool: String,
        component: String,
    },
    /// It must be taken with one of these.
    Linked {
        pool: String,
        sections: Vec<String>,
    },
    Repeat {
        pool: String,
    },
    OtherOnOffer {
        pool: String,
    },
    Clash {
        pool: String,
        other: String,
        clash: Clash,
    },
    SecondSection {
        pool: String,
    },
    /// `what` is the labels of its pools, or else the list's name.
    AlreadyHas {
        what: Vec<String>,
        is_seated: bool,
        is_student: bool,
    },
    CreditLimit {
        total: Credits,
        limit: Credits,
    },
    LineLimit {
        limit: u16,
    },
    Outranked {
        pool: String,
    },
    PartySize {
        pool: String,
        size: Seats,
    },
    GroupFull {
        most: usize,
    },
    /// With no pools, it is their seats together that are short.
    Full {
        pools: Vec<String>,
    },
    Reserved {
        pool: String,
        groups: Vec<String>,
    },
    LineFull,

    // Petitions and permission codes.
    NothingToAsk,
    TooManyPetitions {
        most: usize,
    },
    /// Or it has been withdrawn.
    PetitionAnswered,
    /// It is mistyped, used, taken back or for another section.
    WrongCode,
    NoCodes,

    // Changing a request.
    NoRoomToGrow {
        size: Seats,
    },
    /// The entry is unconfirmed or has ended.
    NotChangeable {
        status: Status,
    },
    /// It holds a seat that is not what it would want.
    SeatNotAsWanted,
    ChoicesClosed,
    ChoicesHoldSeats,

    // Offers.
    NoOffer {
        status: Status,
    },
    OfferSuperseded,
    OfferLapsed {
        at: Time,
    },
    OfferAccepted,
    OfferDeclined,
    OfferWithdrawn,
    AlreadyRedeemed,
    ActivationRequired,

    // What staff do to an entry.
    WrongStatus {
        status: Status,
        transition: Transition,
    },
    NotSwappable {
        status: Status,
    },
    NotWaiting,
    NoSeatsToInvite {
        is_group: bool,
    },
    NoSeatsOnArrival {
        status: Status,
    },
    /// A file gives a student a seat for which they wait.
    WaitsHere,
    NotReferred,
    ClaimEnded,
    Erased,
    StillHasEntries,
    ContactIsRosters,
    AddressTaken,
    NumberTaken,
    Unreachable,

    // At a host stand.
    SeatsWereNamed,
    TablesSinceAdded,
    TableTaken {
        table: String,
    },
    NoTableFree,
    WaitsWithGroup,
    /// The host's screen was behind.
    MovedOn {
        status: Status,
        table: Option<String>,
    },
    NothingToUndo,
    CannotUndo(Box<Self>),
    WasErased,
    HasAnotherEntry,
    IsEntangled,
    RequestCancelled,

    // Draws.
    NoDraw,
    AlreadyCommitted,
    AlreadyDrawn,
    NoMoreRounds {
        most: u8,
    },
    NotHeldForDraw,
    EntriesStillOpen,
    EntriesAlreadyClosed,
    WrongSeed,
    Frozen(FrozenPart),

    // Lists, pools and webhooks.
    SlugTaken {
        slug: String,
    },
    CodeTaken {
        code: String,
    },
    NotForPractice,
    ListArchived,
    WebhookOff,

    /// English that was stored as a reply, or that tells of a bad value in a cart or a file.
    #[serde(untagged)]
    Text(String),
}

/// What cannot change between the closing of a draw and its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FrozenPart {
    Invites,
    Order,
    Request,
    Claims,
    Capacity,
    Hold,
}

impl Fault {
    pub fn code(&self) -> RefusalCode {
        use Fault::*;
        match self {
            OpensLater { .. } | NoOpening { .. } | ListClosed { .. } | SignInOnly | DraftPending | RankingClosed => {
                RefusalCode::NotOpen
            }
            OpeningPending => RefusalCode::NotOpen,
            AlreadyOpen => RefusalCode::DrawClosed,
            NoFairOpening | EmptyCart => RefusalCode::InvalidTransition,
            Hold { .. } | Withdrawn => RefusalCode::Hold,
            TooManyMessages | TooManySchedules { .. } => RefusalCode::TooManyMails,
            SignInLinkSpent | AlreadyRedeemed => RefusalCode::AlreadyRedeemed,
            PoolCancelled { .. } | RequestCancelled => RefusalCode::Cancelled,
            Begun { .. } | AddDeadline { .. } | DropDeadline { .. } => RefusalCode::Deadline,
            Restricted { .. } => RefusalCode::Restricted,
            Permission { .. } => RefusalCode::Permission,
            Prerequisite { .. } => RefusalCode::Prerequisite,
            Corequisite { .. } => RefusalCode::Corequisite,
            Bundle { .. } | Linked { .. } => RefusalCode::Bundle,
            Repeat { .. } => RefusalCode::Repeat,
            WrongCode => RefusalCode::Permission,
            NothingToAsk | TooManyPetitions { .. } | PetitionAnswered | NoCodes => RefusalCode::InvalidTransition,
            Clash { .. } => RefusalCode::TimeConflict,
            SecondSection { .. } | AlreadyHas { .. } | HasAnotherEntry | WaitsHere => RefusalCode::AlreadyEnrolled,
            CreditLimit { .. } => RefusalCode::CreditLimit,
            LineLimit { .. } => RefusalCode::LineLimit,
            Outranked { .. } | OtherOnOffer { .. } => RefusalCode::BetterChoice,
            PartySize { .. } | GroupFull { .. } => RefusalCode::PartySize,
            Full { .. } | Reserved { .. } | NoSeatsToInvite { .. } | NoSeatsOnArrival { .. } => RefusalCode::Full,
            TablesSinceAdded | TableTaken { .. } | NoTableFree => RefusalCode::Full,
            OfferSuperseded | OfferLapsed { .. } => RefusalCode::OfferExpired,
            ActivationRequired => RefusalCode::ActivationRequired,
            AddressTaken | NumberTaken | AlreadyCommitted | SlugTaken { .. } | CodeTaken { .. } => {
                RefusalCode::AlreadyExists
            }
            AlreadyDrawn | NoMoreRounds { .. } => RefusalCode::AlreadyDrawn,
            Frozen(_) | ChoicesClosed => RefusalCode::DrawClosed,
            LineFull => RefusalCode::LineFull,
            NoRoomToGrow { .. } => RefusalCode::Full,
            ListArchived => RefusalCode::Archived,
            Unreachable => RefusalCode::Unreachable,
            NotChangeable { .. } | SeatNotAsWanted | ChoicesHoldSeats => RefusalCode::InvalidTransition,
            CannotUndo(why) => why.code(),
            NoOffer { .. } | OfferAccepted | OfferDeclined | OfferWithdrawn => RefusalCode::InvalidTransition,
            WrongStatus { .. } | NotSwappable { .. } | NotWaiting | NotReferred => RefusalCode::InvalidTransition,
            ClaimEnded | Erased | StillHasEntries | ContactIsRosters => RefusalCode::InvalidTransition,
            SeatsWereNamed | WaitsWithGroup | MovedOn { .. } | NothingToUndo => RefusalCode::InvalidTransition,
            WasErased | IsEntangled | NoDraw | NotHeldForDraw | EntriesStillOpen => RefusalCode::InvalidTransition,
            EntriesAlreadyClosed | WrongSeed | NotForPractice | WebhookOff | Text(_) => RefusalCode::InvalidTransition,
        }
    }
}
