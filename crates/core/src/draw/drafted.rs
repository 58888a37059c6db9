//! What came of each of a student's wishes in a draft, and why.

use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use super::BatchId;
use crate::entry::is_default;
use crate::id::PoolId;
use crate::refusal::{Refusal, RefusalCode};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drafted {
    pub draw: BatchId,
    pub number: u32,
    /// In the order in which they came up, and then those that the rules kept out of the draft.
    pub wishes: Vec<WishResult>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct WishResult {
    pub pools: ThinVec<PoolId>,
    /// `None` if they got it.
    #[serde(skip_serializing_if = "is_default")]
    pub miss: Option<Miss>,
    /// What they got in its place.
    #[serde(skip_serializing_if = "is_default")]
    pub backup: ThinVec<PoolId>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_queued: bool,
    /// What the rules had against its seats or its line.
    #[serde(skip_serializing_if = "is_default")]
    pub refusals: ThinVec<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Miss {
    /// Earlier turns had taken the seats that were open to the student.
    Full,
    /// They had won this, which is for the same thing.
    Rival(PoolId),
    /// They had won this, which meets at the same time.
    Clash(PoolId),
    /// They had not won what it must be taken with.
    Companion,
    Credits,
    /// See its refusals.
    Rules,
}

impl WishResult {
    /// What asking for the first choice in person would have been refused as. `None` if they got it.
    pub fn reason(&self) -> Option<RefusalCode> {
        Some(match self.miss? {
            Miss::Full => RefusalCode::Full,
            Miss::Rival(_) => RefusalCode::AlreadyEnrolled,
            Miss::Clash(_) => RefusalCode::TimeConflict,
            Miss::Companion => RefusalCode::Corequisite,
            Miss::Credits => RefusalCode::CreditLimit,
            Miss::Rules => self.refusals.first()?.code,
        })
    }
}
