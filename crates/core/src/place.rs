//! The spot in line from which an entry's referrals and boosts are counted.

use serde::{Deserialize, Serialize};

use crate::id::EntryId;

/// An entry's number, until a draw assigns another. Whether one has, and in which round, takes the top bits, and so no
/// memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place(pub(crate) u32);

impl Place {
    /// How many draws of one list can assign places.
    pub const ROUNDS: u8 = 32;
    const DRAWN: u32 = 1 << 31;
    const NUMBER_BITS: u32 = 26;

    pub fn new(place: u32, round: Option<u8>) -> Self {
        round.map_or(Self(place & !Self::DRAWN), |round| Self::drawn(round, place))
    }

    pub fn on_arrival(entry: EntryId) -> Self {
        Self::new(entry.get(), None)
    }

    pub fn drawn(round: u8, place: u32) -> Self {
        Self(Self::DRAWN | u32::from(round) << Self::NUMBER_BITS | place)
    }

    pub fn get(self) -> u32 {
        if self.is_drawn() { self.0 % (1 << Self::NUMBER_BITS) } else { self.0 }
    }

    pub fn is_drawn(self) -> bool {
        self.0 & Self::DRAWN != 0
    }

    /// From zero.
    pub fn round(self) -> Option<u8> {
        self.is_drawn().then_some((self.0 >> Self::NUMBER_BITS) as u8 % Self::ROUNDS)
    }
}
