//! A student's request that a rule be lifted, and the codes that save them asking.

use serde::{Deserialize, Serialize};

use crate::code::ReferralCode;
use crate::course::Credits;
use crate::id::{PersonId, PoolId};
use crate::rules::Rule;
use crate::time::Time;
use crate::word::words;

words! {
    /// Who answers petitions about a rule. The registrar does where a section has no instructor's address, or a student
    /// has no adviser.
    pub enum Decider {
        Instructor = "instructor",
        Adviser = "adviser",
        Registrar = "registrar",
    }
}

words! {
    /// One is `closed` if its section is cancelled, or its term archived, before it is answered.
    pub enum PetitionState {
        Open = "open",
        Approved = "approved",
        Denied = "denied",
        Withdrawn = "withdrawn",
        Closed = "closed",
    }
}

/// About one rule in one section.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Petition {
    /// The sequence of the event that made it, which a database that has gone back in time does not give again.
    pub id: u64,
    pub rule: Rule,
    pub pool: PoolId,
    /// All that they mean to take together, or to drop.
    pub wanted: Vec<PoolId>,
    pub credits: Option<Credits>,
    /// Whether they are to be given the seats, or else put in line, once it is approved.
    pub enrolls: bool,
    /// The sections that they held when they asked, and so agreed to leave for these.
    pub gives_up: Vec<PoolId>,
    pub note: Option<String>,
    pub asked_at: Time,
    pub state: PetitionState,
    /// What was written with the answer.
    pub reply: Option<String>,
}

impl Petition {
    pub fn is_open(&self) -> bool {
        self.state == PetitionState::Open
    }
}

/// It becomes a petition for each rule that stands in the way.
#[derive(Clone, Debug)]
pub struct NewPetition {
    pub pools: Vec<String>,
    pub credits: Option<Credits>,
    pub enrolls: bool,
    pub note: Option<String>,
}

/// Gives one student an instructor's permission for one section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PermissionCode {
    /// It has a referral code's form, which survives being read aloud.
    pub code: ReferralCode,
    pub pool: PoolId,
    pub used_by: Option<PersonId>,
}
