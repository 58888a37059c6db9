//! Where an entry stands in line.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use super::Entry;
use crate::id::EntryId;
use crate::place::Place;

/// The sort key of every line. The derived ordering is the rule: those whom draws placed, round by round, then tier,
/// then score, then whoever moved up further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    round: u8,
    pub tier: i16,
    pub score: i32,
    place: Reverse<Place>,
    pub entry: EntryId,
}

fn round_of(place: Place) -> u8 {
    place.round().unwrap_or(Place::ROUNDS)
}

impl Order {
    pub(crate) fn of_newcomer(id: EntryId) -> Self {
        let place = Place::on_arrival(id);
        Self { round: round_of(place), tier: 0, score: place.get().cast_signed(), place: Reverse(place), entry: id }
    }
}

impl Entry {
    pub fn order(&self, spots_per_referral: u16) -> Order {
        self.order_with(self.referral_count, spots_per_referral)
    }

    /// Where the entry would stand with another number of referrals.
    pub(crate) fn order_with(&self, referrals: u32, spots_per_referral: u16) -> Order {
        self.order_from(self.place, referrals, spots_per_referral)
    }

    pub(crate) fn order_from(&self, place: Place, referrals: u32, spots_per_referral: u16) -> Order {
        let moved = i64::from(referrals) * i64::from(spots_per_referral) + i64::from(self.boost);
        let score = (i64::from(place.get()) - moved).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Order { round: round_of(place), tier: self.tier, score, place: Reverse(place), entry: self.id }
    }
}

/// An order as text is a cursor: it marks a spot in the line even after its entry has left.
impl fmt::Display for Order {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}_{}_{}_{}", self.tier, self.score, self.place.0.0, self.entry)
    }
}

impl FromStr for Order {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        fn next<T: FromStr>(parts: &mut std::str::SplitN<'_, char>) -> Result<T, ()> {
            parts.next().and_then(|part| part.parse().ok()).ok_or(())
        }
        let parts = &mut text.splitn(4, '_');
        let (tier, score, place) = (next(parts)?, next(parts)?, Place(next(parts)?));
        Ok(Self {
            round: round_of(place),
            tier,
            score,
            place: Reverse(place),
            entry: EntryId::new(next(parts)?).ok_or(())?,
        })
    }
}
