//! Instants and durations. The core is handed its time and never reads a clock.

use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;
use std::time::Duration;

use jiff::tz::TimeZone;
use jiff::{Span, SpanRelativeTo, Timestamp, ToSpan, civil};

use crate::word::as_text;

/// An instant, to the millisecond, between 1970 and 9999.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(NonZeroU64);

impl Time {
    pub const EARLIEST: Self = Self(NonZeroU64::MIN);
    const LATEST_MILLIS: i64 = 253_370_764_800_000;

    /// Milliseconds since 1970, clamped to the range.
    pub fn from_millis(millis: i64) -> Self {
        Self(NonZeroU64::MIN.saturating_add(millis.clamp(0, Self::LATEST_MILLIS).unsigned_abs()))
    }

    pub fn millis(self) -> i64 {
        (self.0.get() - 1).cast_signed()
    }

    #[must_use]
    pub fn plus(self, duration: Duration) -> Self {
        Self::from_millis(self.millis().saturating_add(i64::try_from(duration.as_millis()).unwrap_or(i64::MAX)))
    }

    #[must_use]
    pub fn minus(self, duration: Duration) -> Self {
        Self::from_millis(self.millis() - i64::try_from(duration.as_millis()).unwrap_or(i64::MAX))
    }

    /// Zero if `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.get().saturating_sub(earlier.0.get()))
    }

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.millis()).unwrap_or(Timestamp::MAX)
    }
}

impl From<Timestamp> for Time {
    fn from(timestamp: Timestamp) -> Self {
        Self::from_millis(timestamp.as_millisecond())
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.timestamp())
    }
}

impl FromStr for Time {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let timestamp: Timestamp =
            text.parse().map_err(|_| "must be an RFC 3339 instant with an offset, such as 2027-01-11T09:00:00Z")?;
        if !(0..=Self::LATEST_MILLIS).contains(&timestamp.as_millisecond()) {
            return Err("must lie between the years 1970 and 9998");
        }
        Ok(timestamp.into())
    }
}

as_text!(Time, "An RFC 3339 instant.", "2027-01-11T09:00:00Z");

/// A length of time, which reads back as it was written: `48h` does not turn into `2d`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Period {
    duration: Duration,
    text: Box<str>,
}

impl Period {
    pub const LONGEST: Duration = Duration::from_secs(366 * 86_400);

    pub(crate) fn of(count: u64, unit: char) -> Self {
        let unit_seconds = match unit {
            'd' => 86_400,
            'h' => 3_600,
            'm' => 60,
            _ => 1,
        };
        Self { duration: Duration::from_secs(count * unit_seconds), text: format!("{count}{unit}").into() }
    }

    pub fn duration(&self) -> Duration {
        self.duration
    }
}

impl fmt::Display for Period {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl FromStr for Period {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Some(text)
            .filter(|text| text.len() <= 40)
            .and_then(|text| text.parse::<Span>().ok())
            .and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()).ok())
            .and_then(|duration| Duration::try_from(duration).ok())
            .filter(|duration| (Duration::from_millis(1)..=Self::LONGEST).contains(duration))
            .map(|duration| Self { duration, text: text.into() })
            .ok_or("must be a duration above zero and up to 366 days, such as 7d, 48h, 10m or 2s")
    }
}

as_text!(Period, "A duration of up to 366 days.", "48h");

/// A named time zone from the IANA database.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone(TimeZone);

impl Zone {
    pub fn rules(&self) -> &TimeZone {
        &self.0
    }

    /// The date on the wall clock.
    pub(crate) fn date_at(&self, time: Time) -> civil::Date {
        self.0.to_datetime(time.timestamp()).date()
    }

    /// When the wall clock is so many minutes past a date's midnight, which may be on a later date.
    pub(crate) fn past_midnight(&self, date: civil::Date, minutes: u16) -> Option<Time> {
        let moment = date.at(0, 0, 0, 0).checked_add(i64::from(minutes).minutes()).ok()?;
        self.0.to_timestamp(moment).ok().map(Time::from)
    }

    /// When the wall clock next shows this time. A day on which it is skipped is left out, so that it never drifts.
    pub fn next(&self, time: civil::Time, after: Time) -> Time {
        let moments = self.date_at(after).series(1.day()).map(|date| date.to_datetime(time));
        let mut instants = moments.filter_map(|moment| {
            self.0.to_timestamp(moment).ok().filter(|instant| self.0.to_datetime(*instant) == moment)
        });
        instants.find(|instant| *instant > after.timestamp()).unwrap_or(Timestamp::MAX).into()
    }

    pub fn at(&self, time: Time) -> LocalTime {
        LocalTime { time, zone: self.clone() }
    }
}

impl Default for Zone {
    fn default() -> Self {
        Self(TimeZone::UTC)
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.iana_name().unwrap_or("UTC"))
    }
}

impl FromStr for Zone {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        TimeZone::get(name)
            .ok()
            .filter(|zone| !zone.is_unknown())
            .map(Self)
            .ok_or("must be an IANA time zone, such as America/New_York")
    }
}

as_text!(Zone, "An IANA time zone.", "America/New_York");

/// An instant, with the zone in which it is to be told.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct LocalTime {
    pub time: Time,
    pub zone: Zone,
}
