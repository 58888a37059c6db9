//! Putting a waitlist's rows in the order in which they must arrive for the line to be as it was.

use std::cmp::Reverse;
use std::collections::HashMap;

use seatline_core::{Arrival, Status, limit};

use super::entry::Read;
use super::referrals::Link;
use crate::findings::Findings;

const REORDERED: &str = "the line follows the file's positions, which differ from its order of signup";
const OFFSET: &str = "the file's positions already count its referrals and boosts, so each boost was set to keep them";
const LEVELLED: &str = "the file's positions contradict its tiers or priorities, so those who wait were given none";

/// For a row that has no number, or no position.
const NONE: u32 = u32::MAX;

/// All that is kept of a row to order it by.
struct Key {
    time: i64,
    index: u32,
    number: u32,
    position: u32,
    line: u32,
    boost: i32,
    tier: i16,
    is_waiting: bool,
}

pub struct Order {
    keys: Vec<Key>,
}

/// What is done to those who wait, so that the line is as the file's positions have it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Adjustment {
    None,
    Boosts,
    BoostsAndTiers,
}

impl Adjustment {
    pub fn apply(self, arrival: &mut Arrival, spots_per_referral: u16) {
        if arrival.status == Status::Waiting && self >= Self::Boosts {
            arrival.boost = 0;
            arrival.boost = -(arrival.places_gained(spots_per_referral).min(limit::BOOST.into()) as i32);
        }
        if arrival.status == Status::Waiting && self == Self::BoostsAndTiers {
            arrival.tier = 0;
        }
    }
}

impl Order {
    pub fn new(rows: usize) -> Self {
        Self { keys: Vec::with_capacity(rows) }
    }

    pub fn add(&mut self, index: u32, Read { arrival, number, position, line, .. }: &Read) {
        // A row without a time stays behind the one above it.
        let time = arrival.history.signup_time.map(|time| time.millis()).or(self.keys.last().map(|above| above.time));
        self.keys.push(Key {
            time: time.unwrap_or(i64::MIN),
            index,
            number: number.unwrap_or(NONE),
            position: position.unwrap_or(NONE),
            line: *line,
            boost: arrival.boost,
            tier: arrival.tier,
            is_waiting: arrival.status == Status::Waiting,
        });
    }

    /// The rows' indexes by number, else by signup time, else as in the file; and where that would contradict the
    /// positions, by those.
    pub fn arrange(
        mut self,
        links: &[Link],
        spots_per_referral: u16,
        findings: &mut Findings,
    ) -> (Vec<u32>, Adjustment) {
        self.settle_zeros();
        let is_numbered = self.keys.iter().all(|key| key.number != NONE);
        let arrival = |key: &Key| (if is_numbered { key.number.into() } else { key.time }, key.index);
        let gained = |key: &Key| {
            i64::from(links[key.index as usize].referral_count) * i64::from(spots_per_referral) + i64::from(key.boost)
        };
        let mut adjustment = Adjustment::None;
        self.keys.sort_unstable_by_key(arrival);
        if !self.keeps_positions(gained) {
            self.keys.sort_unstable_by_key(|key| (key.is_waiting, key.position, arrival(key)));
            findings.note(None, None, REORDERED);
            if !self.keeps_positions(gained) {
                adjustment = if self.keeps_positions(|_| 0) { Adjustment::Boosts } else { Adjustment::BoostsAndTiers };
                findings.note(None, None, if adjustment == Adjustment::Boosts { OFFSET } else { LEVELLED });
            }
        }
        (self.keys.iter().map(|key| key.index).collect(), adjustment)
    }

    /// One person at zero is first in line. Where several are, it stands for no position.
    fn settle_zeros(&mut self) {
        let mut zeros: HashMap<u32, usize> = HashMap::new();
        for key in self.keys.iter().filter(|key| key.is_waiting && key.position == 0) {
            *zeros.entry(key.line).or_default() += 1;
        }
        for key in self.keys.iter_mut().filter(|key| key.position == 0 && zeros.get(&key.line) != Some(&1)) {
            key.position = NONE;
        }
    }

    /// Positions are comparable only among those who ask for the same. Those with none are behind the rest.
    fn keeps_positions(&self, gained: impl Fn(&Key) -> i64) -> bool {
        let key = |place: &u32| &self.keys[*place as usize];
        if self.keys.iter().all(|key| key.position == NONE) {
            return true;
        }
        let mut line: Vec<u32> = (0..self.keys.len() as u32).filter(|place| key(place).is_waiting).collect();
        line.sort_unstable_by_key(|place| (key(place).tier, i64::from(*place) - gained(key(place)), Reverse(*place)));
        let mut last = HashMap::new();
        line.iter().map(key).all(|key| last.insert(key.line, key.position).is_none_or(|last| last <= key.position))
    }
}
