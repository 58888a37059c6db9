//! Days, weeks and months in a list's zone, where a day may have 23 hours or 25.

use std::collections::BTreeMap;
use std::ops::Range;

use jiff::ToSpan;
use jiff::civil::Date;
use seatline_core::{Time, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interval {
    Day,
    /// From Monday.
    Week,
    Month,
}

impl Interval {
    /// The first date of the period in which this one lies.
    pub fn first_date(self, date: Date) -> Date {
        match self {
            Self::Day => date,
            Self::Week => date.saturating_sub(i64::from(date.weekday().to_monday_zero_offset()).days()),
            Self::Month => date.first_of_month(),
        }
    }

    pub fn after(self, date: Date) -> Date {
        date.saturating_add(match self {
            Self::Day => 1.days(),
            Self::Week => 7.days(),
            Self::Month => 1.months(),
        })
    }
}

/// The first instant of a date, which is not midnight where the clocks skip that.
pub(super) fn start_of(date: Date, zone: &Zone) -> Time {
    let beyond = if date.year() < 1970 { Time::EARLIEST } else { Time::from_millis(i64::MAX) };
    zone.rules().to_timestamp(date.at(0, 0, 0, 0)).map_or(beyond, Time::from)
}

/// Numbers the periods that it meets. It consults the zone's rules once for each, not once for each instant.
pub(super) struct Calendar<'a> {
    interval: Interval,
    zone: &'a Zone,
    /// Each period's first date, by its number.
    pub dates: Vec<Date>,
    /// Each period's end and number, by its start.
    periods: BTreeMap<Time, (Time, usize)>,
    latest: (Range<Time>, usize),
}

impl<'a> Calendar<'a> {
    pub fn new(interval: Interval, zone: &'a Zone) -> Self {
        let latest = (Time::EARLIEST..Time::EARLIEST, 0);
        Self { interval, zone, dates: Vec::new(), periods: BTreeMap::new(), latest }
    }

    pub fn number_of(&mut self, time: Time) -> usize {
        if !self.latest.0.contains(&time) {
            self.latest = match self.periods.range(..=time).next_back() {
                Some((&start, &(end, number))) if time < end => (start..end, number),
                _ => self.add(time),
            };
        }
        self.latest.1
    }

    fn add(&mut self, time: Time) -> (Range<Time>, usize) {
        let date = self.interval.first_date(self.zone.rules().to_datetime(time.timestamp()).date());
        let (start, end) = (start_of(date, self.zone), start_of(self.interval.after(date), self.zone));
        let &mut (_, number) = self.periods.entry(start).or_insert_with(|| {
            self.dates.push(date);
            (end, self.dates.len() - 1)
        });
        (start..end, number)
    }
}
