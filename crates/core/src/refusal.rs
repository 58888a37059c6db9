//! The ways in which a command can fail. None of them changes anything.

use serde::{Deserialize, Serialize};

use crate::fault::Fault;
use crate::input::Invalid;
use crate::rules::Rule;
use crate::word::words;

words! {
    /// Why the rules said no. Where several apply they are listed in this order, so `full` comes last.
    pub enum RefusalCode {
        Archived = "archived",
        NotOpen = "not_open",
        AlreadyExists = "already_exists",
        AlreadyEnrolled = "already_enrolled",
        AlreadyRedeemed = "already_redeemed",
        AlreadyDrawn = "already_drawn",
        DrawClosed = "draw_closed",
        ActivationRequired = "activation_required",
        InvalidTransition = "invalid_transition",
        OfferExpired = "offer_expired",
        Cancelled = "cancelled",
        Deadline = "deadline",
        Hold = "hold",
        Restricted = "restricted",
        Permission = "permission",
        Prerequisite = "prerequisite",
        Corequisite = "corequisite",
        Repeat = "repeat",
        Bundle = "bundle",
        TimeConflict = "time_conflict",
        CreditLimit = "credit_limit",
        LineLimit = "line_limit",
        BetterChoice = "better_choice",
        TooManyMails = "too_many_mails",
        Unreachable = "unreachable",
        PartySize = "party_size",
        LineFull = "line_full",
        Full = "full",
    }
}

impl RefusalCode {
    /// The rule that staff would override to get past it, if they can.
    pub fn rule(self) -> Option<Rule> {
        self.as_str().parse().ok()
    }
}

/// One reason for a refusal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    pub code: RefusalCode,
    /// Schema 12 stored its words, as `detail`.
    #[serde(alias = "detail")]
    pub fault: Fault,
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self { code: fault.code(), fault }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// Every reason that applies; never empty.
    #[error("refused: {}", .0.iter().map(|refusal| refusal.code.as_str()).collect::<Vec<_>>().join(", "))]
    Refused(Vec<Refusal>),
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(vec![refusal])
    }
}

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Self {
        Refusal::from(fault).into()
    }
}

impl Rejection {
    /// In a form that can be stored.
    pub fn into_refusals(self) -> Vec<Refusal> {
        match self {
            Self::Refused(refusals) => refusals,
            other => vec![Refusal { code: RefusalCode::InvalidTransition, fault: Fault::Text(other.to_string()) }],
        }
    }

    pub fn unless_empty(mut refusals: Vec<Refusal>) -> Result<(), Self> {
        refusals.sort_by_key(|refusal| refusal.code);
        if refusals.is_empty() { Ok(()) } else { Err(Self::Refused(refusals)) }
    }
}
