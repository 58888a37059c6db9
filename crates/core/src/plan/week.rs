//! What a week costs a student, in minutes. Adding a class never lowers it, which is what lets a search give up early.

use super::Wishes;
use crate::course::Day;
use crate::pool::PoolSpec;

const NINE: u32 = 9 * 60;
const NOON: u32 = 12 * 60;

/// The first start and the last end of each day.
#[derive(Clone, Copy, Debug)]
pub(super) struct Week {
    starts: [u16; Day::ALL.len()],
    ends: [u16; Day::ALL.len()],
}

impl Week {
    pub const FREE: Self = Self { starts: [u16::MAX; Day::ALL.len()], ends: [0; Day::ALL.len()] };

    pub fn of<'a>(sections: impl IntoIterator<Item = &'a PoolSpec>) -> Self {
        let mut week = Self::FREE;
        let meetings = sections.into_iter().flat_map(|section| &section.meetings);
        for meeting in meetings.filter(|meeting| meeting.only_date().is_none()) {
            for day in meeting.days.iter().map(|day| *day as usize) {
                week.starts[day] = week.starts[day].min(meeting.start.minutes());
                week.ends[day] = week.ends[day].max(meeting.end.minutes());
            }
        }
        week
    }

    pub fn with(&self, other: &Self) -> Self {
        Self {
            starts: std::array::from_fn(|day| self.starts[day].min(other.starts[day])),
            ends: std::array::from_fn(|day| self.ends[day].max(other.ends[day])),
        }
    }

    pub fn days(&self) -> usize {
        self.ends.iter().filter(|end| **end > 0).count()
    }

    /// The time from first class to last, something for the journey, and something for getting up early.
    pub fn cost(&self, wishes: &Wishes) -> u32 {
        let journey = if wishes.few_days { 4_000 } else { 90 };
        let (early, weight) = if wishes.late_starts { (NOON, 8) } else { (NINE, 1) };
        let days = self.starts.iter().zip(self.ends).filter(|(_, end)| *end > 0);
        days.map(|(&start, end)| u32::from(end - start) + journey + weight * early.saturating_sub(start.into())).sum()
    }
}
