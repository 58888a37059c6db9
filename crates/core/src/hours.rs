//! The weekly hours in which a list takes entries, and at whose end its line closes.

use std::ops::Range;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::course::{Day, TimeOfDay};
use crate::flaw::Flaw;
use crate::input::{Invalid, check_count};
use crate::list::Head;
use crate::time::{Time, Zone};

/// A lunch or a dinner, on the days that it begins on. One whose `end` is not after its `start` ends the next day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Service {
    pub days: Vec<Day>,
    pub start: TimeOfDay,
    pub end: TimeOfDay,
}

impl Service {
    const MOST: usize = 50;

    pub(crate) fn check_all(hours: &[Self]) -> Result<(), Invalid> {
        check_count("hours", hours.len(), Self::MOST)?;
        for (index, service) in hours.iter().enumerate() {
            if !(1..=Day::ALL.len()).contains(&service.days.len()) {
                return Err(Invalid::new(format!("hours[{index}].days"), Flaw::NoDays));
            }
            if service.start.minutes() == TimeOfDay::DAY_MINUTES {
                return Err(Invalid::new(format!("hours[{index}].start"), Flaw::AfterMidnight));
            }
        }
        Ok(())
    }

    /// Both ends go by the wall clock, so a night on which it changes is an hour longer or shorter.
    fn on(&self, date: Date, zone: &Zone) -> Option<Range<Time>> {
        let overnight = if self.end <= self.start { TimeOfDay::DAY_MINUTES } else { 0 };
        let at = |minutes| zone.past_midnight(date, minutes);
        let span = at(self.start.minutes())?..at(self.end.minutes() + overnight)?;
        (self.days.contains(&Day::of(date)) && !span.is_empty()).then_some(span)
    }
}

impl Head {
    /// The services that end after `time`, for three weeks, since a change of the clock can swallow one whole.
    fn services(&self, time: Time) -> Vec<Range<Time>> {
        let (zone, hours) = (&self.time_zone, &self.settings.hours);
        let eve = zone.date_at(time).saturating_sub(1.day());
        let dates = eve.series(1.day()).take(23);
        let spans = dates.flat_map(|date| hours.iter().filter_map(move |service| service.on(date, zone)));
        let mut spans: Vec<_> = spans.filter(|span| span.end > time).collect();
        spans.sort_by_key(|span| span.start);
        spans
    }

    /// When its hours and `opens_at` will next let the list take entries, if they do not now.
    pub fn opening(&self, now: Time) -> Option<Time> {
        let takes_entries_early = self.pending_draw().is_some_and(|draw| draw.terms.at_opening);
        let earliest = self.settings.opens_at.filter(|_| !takes_entries_early).map_or(now, |opening| opening.max(now));
        let start = (!self.settings.hours.is_empty()).then(|| self.services(earliest).first().map(|span| span.start));
        Some(start.flatten().map_or(earliest, |start| start.max(earliest))).filter(|opening| *opening > now)
    }

    pub fn is_open(&self, now: Time) -> bool {
        self.settings.open && self.opening(now).is_none()
    }

    /// The end of the present service, or of the next. Services that touch are one, so a place may never close.
    pub(crate) fn closing(&self, now: Time) -> Option<Time> {
        let mut services = self.services(now).into_iter();
        let mut end = services.next()?.end;
        for next in services {
            if next.start > end {
                return Some(end);
            }
            end = end.max(next.end);
        }
        None
    }

    /// With `closes_at` as its hours have it, whatever it was given.
    pub(crate) fn scheduled(mut self, now: Time) -> Self {
        self.settings.closes_at = self.closing(now).filter(|_| self.settings.archived.is_none());
        self
    }
}
