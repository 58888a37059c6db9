//! What a pool carries when it is a course section: credits, meetings and reserved seats.

use std::fmt;
use std::iter::Sum;
use std::ops::RangeInclusive;
use std::str::FromStr;

use jiff::civil::Date;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use crate::flaw::Flaw;
use crate::id::Seats;
use crate::input::{Invalid, check_line, limit};
use crate::time::Time;
use crate::word::{as_text, words};

/// A number of credits, in hundredths so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Hash, Ord, ToSchema)]
#[schema(value_type = f64)]
pub struct Credits(u32);

impl Credits {
    pub fn new(credits: f64) -> Result<Self, &'static str> {
        let hundredths = credits * 100.0;
        if !(0.0..=100_000.0).contains(&hundredths) || (hundredths - hundredths.round()).abs() > 1e-6 {
            return Err("must be a number from 0 to 1000 with at most two decimals");
        }
        Ok(Self(hundredths.round() as u32))
    }

    pub fn from_hundredths(hundredths: u32) -> Self {
        Self(hundredths)
    }

    /// The largest step of which both are multiples.
    pub(crate) fn shared_step(self, other: Self) -> Self {
        if other.0 == 0 { self } else { other.shared_step(Self(self.0 % other.0)) }
    }

    pub fn hundredths(self) -> u32 {
        self.0
    }
}

impl Sum for Credits {
    fn sum<I: Iterator<Item = Self>>(credits: I) -> Self {
        Self(credits.fold(0, |sum, credits| sum.saturating_add(credits.0)))
    }
}

impl fmt::Display for Credits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f64::from(self.0) / 100.0).fmt(formatter)
    }
}

impl Serialize for Credits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u32(self.0 / 100),
            _ => serializer.serialize_f64(f64::from(self.0) / 100.0),
        }
    }
}

impl<'de> Deserialize<'de> for Credits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(f64::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// What a section is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "must be a number from 0 to 1000 with at most two decimals, or an object with `min` and `max`")]
pub enum CreditValue {
    Fixed(Credits),
    Variable { min: Credits, max: Credits },
}

impl CreditValue {
    pub fn range(self) -> RangeInclusive<Credits> {
        match self {
            Self::Fixed(credits) => credits..=credits,
            Self::Variable { min, max } => min..=max,
        }
    }
}

/// A block of a pool's seats that only one group may take, until it is released to everyone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Reserve {
    pub group: String,
    pub seats: Seats,
    /// Null keeps the seats for good.
    #[serde(default)]
    pub release_at: Option<Time>,
}

impl Reserve {
    pub fn is_in_force(&self, now: Time) -> bool {
        self.release_at.is_none_or(|release| now < release)
    }
}

words! {
    pub enum Day {
        Monday = "mon",
        Tuesday = "tue",
        Wednesday = "wed",
        Thursday = "thu",
        Friday = "fri",
        Saturday = "sat",
        Sunday = "sun",
    }
}

impl Day {
    pub fn of(date: Date) -> Self {
        Self::ALL[date.weekday().to_monday_zero_offset().unsigned_abs() as usize]
    }

    pub fn name(self) -> &'static str {
        ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"][self as usize]
    }

    pub fn short_name(self) -> &'static str {
        &self.name()[..3]
    }
}

/// A time on the wall clock, in the list's zone. `24:00` ends a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeOfDay {
    minutes: u16,
}

impl TimeOfDay {
    pub(crate) const DAY_MINUTES: u16 = 24 * 60;

    pub fn new(hour: u8, minute: u8) -> Option<Self> {
        let minutes = u16::from(hour) * 60 + u16::from(minute);
        (minute < 60 && minutes <= Self::DAY_MINUTES).then_some(Self { minutes })
    }

    /// Since midnight.
    pub fn minutes(self) -> u16 {
        self.minutes
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:02}:{:02}", self.minutes / 60, self.minutes % 60)
    }
}

impl FromStr for TimeOfDay {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once(':')
            .filter(|(_, minute)| minute.len() == 2)
            .and_then(|(hour, minute)| Self::new(hour.parse().ok()?, minute.parse().ok()?))
            .ok_or("must be a 24-hour time such as 09:30")
    }
}

as_text!(TimeOfDay, "A 24-hour time in the list's zone.", "10:50");

/// A weekly meeting. One that happens once has the same `from` and `until`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Meeting {
    pub days: Vec<Day>,
    pub start: TimeOfDay,
    pub end: TimeOfDay,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = Date)]
    pub from: Option<Date>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = Date)]
    pub until: Option<Date>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
}

impl Meeting {
    /// The date of a meeting that happens once.
    pub fn only_date(&self) -> Option<Date> {
        self.from.filter(|from| Some(*from) == self.until)
    }

    /// A meeting that happens once is on its date's day, whatever `days` says.
    pub fn is_on(&self, day: Day) -> bool {
        self.only_date().map_or_else(|| self.days.contains(&day), |date| Day::of(date) == day)
    }

    pub fn check(&self) -> Result<(), Invalid> {
        if !(1..=Day::ALL.len()).contains(&self.days.len()) {
            return Err(Invalid::new("days", Flaw::NoDays));
        }
        if self.end <= self.start {
            return Err(Invalid::new("end", Flaw::EndsFirst { start: self.start }));
        }
        if let (Some(from), Some(until)) = (self.from, self.until)
            && until < from
        {
            return Err(Invalid::new("until", Flaw::BeforeFirstDate(from.to_string())));
        }
        let location = self.location.as_deref().unwrap_or_default();
        check_line("location", location, limit::LINE)
    }
}
