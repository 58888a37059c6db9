//! What a report is asked.

use std::fmt;
use std::ops::Range;

use jiff::civil::Date;
use seatline_core::{CustomField, FieldKind, Invalid, Settings, Time, Zone};

use super::calendar::{Interval, start_of};

/// Where a signup came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Source,
    Campaign,
    UtmSource,
    UtmMedium,
    UtmTerm,
    UtmContent,
}

impl Origin {
    pub const ALL: [Self; 6] =
        [Self::Source, Self::Campaign, Self::UtmSource, Self::UtmMedium, Self::UtmTerm, Self::UtmContent];
}

/// What a report is broken down by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dimension {
    Time(Interval),
    Origin(Origin),
    Tier,
    Pool,
    Channel,
    /// The key of a question on the list's form.
    Field(String),
}

impl Dimension {
    /// All that a list with these settings offers.
    pub fn all(settings: &Settings) -> impl Iterator<Item = Self> {
        let times = [Interval::Day, Interval::Week, Interval::Month].map(Self::Time).into_iter();
        let fields = cohort_fields(settings).map(|field| Self::Field(field.key.clone()));
        times.chain(Origin::ALL.map(Self::Origin)).chain([Self::Tier, Self::Pool, Self::Channel]).chain(fields)
    }
}

/// A sensitive answer must not leak through the name of a group, and prose makes no cohort.
pub(super) fn cohort_fields(settings: &Settings) -> impl Iterator<Item = &CustomField> {
    settings.fields.iter().filter(|field| !field.sensitive && field.kind != FieldKind::LongText)
}

impl fmt::Display for Dimension {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Time(Interval::Day) => "day",
            Self::Time(Interval::Week) => "week",
            Self::Time(Interval::Month) => "month",
            Self::Origin(Origin::Source) => "source",
            Self::Origin(Origin::Campaign) => "campaign",
            Self::Origin(Origin::UtmSource) => "utm_source",
            Self::Origin(Origin::UtmMedium) => "utm_medium",
            Self::Origin(Origin::UtmTerm) => "utm_term",
            Self::Origin(Origin::UtmContent) => "utm_content",
            Self::Tier => "tier",
            Self::Pool => "pool",
            Self::Channel => "channel",
            Self::Field(key) => return write!(formatter, "metadata.{key}"),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Question {
    pub by: Option<Dimension>,
    /// The first and the last date, in the list's zone.
    pub from: Option<Date>,
    pub until: Option<Date>,
}

impl Question {
    pub fn by(dimension: Dimension) -> Self {
        Self { by: Some(dimension), ..Self::default() }
    }

    pub fn parse(settings: &Settings, [by, from, until]: [Option<&str>; 3]) -> Result<Self, Invalid> {
        let dimension = |name| {
            Dimension::all(settings).find(|dimension| dimension.to_string() == name).ok_or_else(|| {
                let names: Vec<_> = Dimension::all(settings).map(|dimension| dimension.to_string()).collect();
                Invalid::new("by", format!("must be one of {}", names.join(", ")))
            })
        };
        let date = |field, text: Option<&str>| {
            let parse = |text: &str| text.parse().ok().filter(|_| text.len() == "2027-01-11".len());
            text.map(|text| parse(text).ok_or_else(|| Invalid::new(field, "must be a date, such as 2027-01-11")))
                .transpose()
        };
        let question =
            Self { by: by.map(dimension).transpose()?, from: date("from", from)?, until: date("until", until)? };
        match (question.from, question.until) {
            (Some(from), Some(until)) if until < from => {
                Err(Invalid::new("until", format!("must not be before the first date, {from}")))
            }
            _ => Ok(question),
        }
    }

    pub(super) fn span(&self, zone: &Zone) -> Range<Time> {
        let start = self.from.map_or(Time::EARLIEST, |from| start_of(from, zone));
        start..start_of(self.until.map_or(Date::MAX, |until| Interval::Day.after(until)), zone)
    }
}
