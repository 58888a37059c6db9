//! Everything that can be done to one entry.

use strum::{Display, EnumDiscriminants, EnumString, VariantArray};

use crate::abuse::Verdict;
use crate::ask::Wants;
use crate::contact::Email;
use crate::course::Credits;
use crate::entry::{Channel, Consent, Details};
use crate::fault::FrozenPart;
use crate::id::{PoolId, Seats};
use crate::input::Object;
use crate::language::Language;
use crate::phone::Phone;
use crate::time::Time;
use crate::undo::UndoableAction;

/// An `offer` number comes from a link, which is good for that offer only.
///
/// [`ActionKind`] is derived from it, and the rule of roles, the API's routes and the console's buttons each match
/// every kind. The console offers them in this order.
#[derive(Clone, Debug, EnumDiscriminants)]
#[strum_discriminants(name(ActionKind), derive(Display, EnumString, VariantArray), strum(serialize_all = "snake_case"))]
pub enum Action {
    /// Makes it an offer ahead of its turn, together with its group.
    Invite,
    Accept {
        offer: Option<u32>,
    },
    Decline {
        offer: Option<u32>,
    },
    Extend {
        deadline: Time,
    },
    /// Starts the window of an offer. From the system it means that a channel took its message, and from anyone else
    /// that the person has seen it or been told.
    Reach {
        offer: Option<u32>,
    },
    Confirm,
    /// Moves it past so many of those who wait, or as far as its tier allows. A negative number moves it back.
    Boost {
        places: i32,
    },
    /// Moves it ahead of everyone in its tier.
    Front,
    Tier(i16),
    Swap {
        pools: Vec<String>,
        wait: Option<bool>,
        /// Left out, an earlier choice carries over if the new pools allow it.
        credits: Option<Credits>,
    },
    /// Keeps its seat, and waits for any other pool that is as wanted.
    SwapForAny {
        wants: Wants,
        earlier_only: bool,
    },
    /// Sends them the command's note, in staff's own words.
    Write,
    /// Tells a party that waits that it is next.
    Forewarn,
    /// Keeps the command's note as something that they texted.
    Reply,
    Finish,
    Reinstate,
    Cancel,
    Disqualify,
    /// Makes a waiting party an offer of this table, or of the one that suits it best.
    Call {
        table: Option<String>,
    },
    /// Joins a party that waits or was called.
    Seat {
        table: Option<String>,
    },
    Move {
        table: String,
    },
    NoShow,
    /// `None` if the record has nothing to undo, which is refused.
    Undo(Option<Box<UndoableAction>>),
    /// Like `Accept`, but only once.
    Redeem {
        offer: u32,
    },
    /// Settles whether the entry counts for its referrer.
    ReviewReferral(Verdict),
    /// Settles a claim to priority, for every choice of the person's application.
    ReviewPriority {
        reason: String,
        is_verified: bool,
    },
    Edit(Box<Edit>),
    Subscribe(bool),
    /// Cancels it if it is live, takes its referral back, and removes its personal data.
    Erase,
    /// Another system, whose word is final, no longer has it, or has only the seats in `keep`. No rule stands in the way.
    Remove {
        keep: Vec<PoolId>,
        tell: bool,
    },
    /// Takes from a later file what the entry lacks.
    Supplement {
        details: Option<Box<Details>>,
        unsubscribed: bool,
    },
    /// Records the channel by which an offer really went, or that it went by none.
    Reroute {
        offer: u32,
        channel: Option<Channel>,
    },
    /// Removes its personal data, if the retention schedule says that it is time.
    Anonymise,
}

impl Action {
    pub fn kind(&self) -> ActionKind {
        self.into()
    }
}

impl ActionKind {
    pub const ALL: &'static [Self] = Self::VARIANTS;

    pub(crate) fn guards(self) -> Guards {
        match self {
            Self::Confirm | Self::Call | Self::Seat | Self::Move | Self::Undo => Guards { takes_a_turn: true, ..NONE },
            Self::Invite => Guards { takes_a_turn: true, frozen: Some(FrozenPart::Invites), ..NONE },
            Self::Swap | Self::SwapForAny | Self::Reinstate => {
                Guards { takes_a_turn: true, needs_its_person: true, ..NONE }
            }
            Self::Boost | Self::Front | Self::Tier => {
                Guards { needs_its_person: true, frozen: Some(FrozenPart::Order), ..NONE }
            }
            Self::Edit | Self::Supplement | Self::Write | Self::Forewarn | Self::Reply => {
                Guards { needs_its_person: true, ..NONE }
            }
            Self::ReviewPriority => Guards { frozen: Some(FrozenPart::Claims), ..NONE },
            Self::Accept | Self::Decline | Self::Extend | Self::Reach | Self::Redeem | Self::Reroute => NONE,
            Self::Finish | Self::Cancel | Self::Disqualify | Self::NoShow | Self::Remove => NONE,
            Self::ReviewReferral | Self::Subscribe | Self::Erase | Self::Anonymise => NONE,
        }
    }
}

/// What may stand in the way of a kind of action, besides its own rule.
pub(crate) struct Guards {
    /// It could take a place or a seat ahead of someone, and so waits for a running import.
    pub takes_a_turn: bool,
    /// It would put an erased entry back in line, or attach something personal to it.
    pub needs_its_person: bool,
    /// What it would change of a draw that has closed.
    pub frozen: Option<FrozenPart>,
}

const NONE: Guards = Guards { takes_a_turn: false, needs_its_person: false, frozen: None };

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    pub boost: Option<i32>,
    pub tier: Option<i16>,
    pub weight: Option<u16>,
    /// Empty takes the entry out of its group.
    pub group: Option<String>,
    /// An empty one clears it.
    pub source: Option<String>,
    pub metadata: Option<Object>,
    pub contact: Correction,
    pub request: NewRequest,
    /// Their consent to news. `Some(None)` withdraws it.
    pub consent: Option<Option<Consent>>,
    pub accepts_texts: Option<bool>,
    pub is_on_leaderboard: Option<bool>,
}

/// Changes to what an entry asks for. What is not given stays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NewRequest {
    pub party_size: Option<Seats>,
    pub wants: Option<Wants>,
    /// All of the person's ranked choices, best first.
    pub choices: Option<Vec<String>>,
}

impl NewRequest {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Changes to the contact of an entry's person. What is not given stays, and `Some(None)` clears.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Correction {
    pub email: Option<Option<Email>>,
    pub phone: Option<Option<Phone>>,
    pub name: Option<Option<String>>,
    pub applicant: Option<Option<String>>,
    pub language: Option<Option<Language>>,
}

impl Correction {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
