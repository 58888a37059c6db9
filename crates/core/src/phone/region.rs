//! Countries, as telephone numbering knows them.

use std::fmt;
use std::str::FromStr;

use phonenumber::Metadata;
use phonenumber::country::Id;
use phonenumber::metadata::DATABASE;

use crate::time::Zone;
use crate::word::as_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region(pub(super) Id);

impl Region {
    /// The country that the zone lies in. For a zone that lies in none, such as UTC, it is the United States.
    pub fn of(zone: &Zone) -> Self {
        let name = zone.rules().iana_name().unwrap_or_default();
        let mut countries = include_str!("zones.txt").lines().filter_map(|line| line.split_once(' '));
        let country = countries.find(|(_, zones)| zones.contains(name) && zones.split(' ').any(|zone| zone == name));
        country.and_then(|(code, _)| code.parse().ok()).unwrap_or(Self(Id::US))
    }

    pub(super) fn plan(self) -> Option<&'static Metadata> {
        DATABASE.by_id(self.0.as_ref())
    }
}

impl FromStr for Region {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.to_ascii_uppercase().parse().map(Self).or(Err("must be a country's two-letter code, like US or GB"))
    }
}

impl fmt::Display for Region {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.as_ref())
    }
}

as_text!(Region, "A country, by its ISO 3166 code.", "GB");
