//! What instructors, advisers and staff decide about one student.

use serde::{Deserialize, Serialize};

use crate::course::Credits;
use crate::id::PoolId;

/// What an adviser has allowed. It is kept apart from the record, so that tonight's import does not undo it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Advice {
    /// Each stays lifted for as long as the record has it. One that is cleared there and placed again is a new hold.
    pub lifted_holds: Vec<String>,
    /// The sections that an advising hold does not keep them from.
    pub approved: Vec<PoolId>,
    /// A credit limit above their usual one, until that is lowered.
    pub overload: Option<Credits>,
}

impl Advice {
    pub(crate) fn approve(&mut self, pools: &[PoolId]) {
        self.approved.extend(pools);
        self.approved.sort_unstable();
        self.approved.dedup();
    }
}

#[derive(Clone, Debug)]
pub enum Decision {
    /// Of the petition with this id.
    Answer {
        petition: u64,
        approves: bool,
        note: Option<String>,
    },
    LiftAdvisingHolds,
    /// The codes of the sections that the adviser was shown.
    ApproveCart(Vec<String>),
    ApproveOverload(Credits),
    /// Takes back all [`Advice`]. No seat is lost by it.
    WithdrawAdvice,
}
