//! The spot in line from which an entry's referrals and boosts are counted.

use serde::{Deserialize, Serialize};

use crate::id::EntryId;

/// An entry's number, until a draw assigns another. Which of the two it is takes the top bit, and so no memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place(pub(crate) u32);

impl Place {
    const DRAWN: u32 = 1 << 31;

    pub fn new(place: u32, is_drawn: bool) -> Self {
        Self(place & !Self::DRAWN | if is_drawn { Self::DRAWN } else { 0 })
    }

    pub fn on_arrival(entry: EntryId) -> Self {
        Self::new(entry.get(), false)
    }

    pub fn drawn(place: u32) -> Self {
        Self::new(place, true)
    }

    pub fn get(self) -> u32 {
        self.0 & !Self::DRAWN
    }

    pub fn is_drawn(self) -> bool {
        self.0 & Self::DRAWN != 0
    }
}
