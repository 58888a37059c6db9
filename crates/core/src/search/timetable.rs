//! When each row meets.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::bits::Bits;
use crate::course::{Day, Meeting, TimeOfDay};
use crate::pool::Pool;

/// Each map has at most one set for every minute of the day, and a real catalog has a few dozen.
#[derive(Debug)]
pub(super) struct Timetable {
    rows: usize,
    scheduled: Bits,
    days: [Bits; Day::ALL.len()],
    starts: BTreeMap<u16, Bits>,
    ends: BTreeMap<u16, Bits>,
}

impl Timetable {
    pub fn new(pools: &[&Pool]) -> Self {
        let rows = pools.len();
        let none = || Bits::none(rows);
        let days = std::array::from_fn(|_| none());
        let mut timetable = Self { rows, scheduled: none(), days, starts: BTreeMap::new(), ends: BTreeMap::new() };
        for (row, pool) in pools.iter().enumerate() {
            for meeting in usual(&pool.spec.meetings) {
                timetable.scheduled.insert(row);
                meeting.days.iter().for_each(|day| timetable.days[*day as usize].insert(row));
                timetable.starts.entry(meeting.start.minutes()).or_insert_with(none).insert(row);
                timetable.ends.entry(meeting.end.minutes()).or_insert_with(none).insert(row);
            }
        }
        timetable
    }

    /// The rows that meet on no other days, and at no other hours, than those given.
    pub fn within(&self, days: &[Day], from: Option<TimeOfDay>, until: Option<TimeOfDay>) -> Bits {
        if days.is_empty() && from.is_none() && until.is_none() {
            return Bits::all(self.rows);
        }
        let other_days = Day::ALL.iter().filter(|day| !days.is_empty() && !days.contains(day));
        let too_early = from.into_iter().flat_map(|from| self.starts.range(..from.minutes()));
        let too_late = until.into_iter().flat_map(|until| self.ends.range(until.minutes() + 1..));
        let mut rows = self.scheduled.clone();
        other_days.for_each(|day| rows.remove(&self.days[*day as usize]));
        too_early.chain(too_late).for_each(|(_, outside)| rows.remove(outside));
        rows
    }

    pub fn meeting_on_all(&self, days: &[Day]) -> Bits {
        let mut rows = self.scheduled.clone();
        days.iter().for_each(|day| rows.keep(&self.days[*day as usize]));
        rows
    }

    pub fn starting(&self, minutes: RangeInclusive<u16>) -> Bits {
        let mut rows = Bits::none(self.rows);
        self.starts.range(minutes).for_each(|(_, starting)| rows.add(starting));
        rows
    }
}

/// A Saturday exam does not make a Saturday class.
fn usual(meetings: &[Meeting]) -> impl Iterator<Item = &Meeting> {
    let is_weekly = |meeting: &Meeting| meeting.only_date().is_none();
    let has_weekly = meetings.iter().any(is_weekly);
    meetings.iter().filter(move |meeting| is_weekly(meeting) || !has_weekly)
}
