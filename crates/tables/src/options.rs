//! What the person who imports a file says about how to read it, and what its list implies.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use seatline_core::{Head, Time, Zone};
use serde::{Deserialize, Serialize};

use crate::cell::date::Order;
use crate::cell::term;
use crate::memory::Remembered;
use crate::question::quoted;

#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    pub mapping: Mapping,
    /// The mappings of the list's earlier files, the latest first.
    pub remembered: Vec<Remembered>,
    /// Leaves out the rows that cannot be read, where otherwise they refuse the file.
    pub skip_bad_rows: bool,
    /// For times that give no offset.
    pub zone: Zone,
    /// About when the list's classes begin, for dates that give no year.
    pub term_start: Date,
    pub now: Option<Time>,
}

/// The answers to a file's questions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mapping {
    /// Pairs of a field and the name or `#position` of its column.
    pub map: Vec<(String, String)>,
    pub values: Vec<Replacement>,
    /// The answer to each doubt, by its name.
    pub assume: BTreeMap<String, String>,
    /// Which of several to read.
    pub term: Option<String>,
    /// For columns in which every date reads both ways.
    pub date_order: Option<Order>,
}

/// A field's cells that hold one text are read as if they held another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replacement {
    pub field: String,
    pub from: String,
    pub to: String,
}

impl ImportOptions {
    pub fn for_list(head: &Head, now: Time) -> Self {
        let day = |time: Time| head.time_zone.rules().to_datetime(time.timestamp()).date();
        let settings = &head.settings;
        let named = || term::start_of(&head.name).or_else(|| term::start_of(&head.slug));
        // A catalog comes a few months before its classes do.
        let ahead = || day(settings.opens_at.unwrap_or(now)).saturating_add(4.months());
        let term_start = settings.classes_from.or_else(named).or(settings.add_deadline.map(day)).unwrap_or_else(ahead);
        Self { zone: head.time_zone.clone(), term_start, now: Some(now), ..Self::default() }
    }
}

impl Mapping {
    /// As it would be typed on the command line.
    pub fn as_flags(&self) -> Vec<String> {
        let map = self.map.iter().map(|(field, column)| ("map", format!("{field}={column}")));
        let values = self.values.iter().map(|it| ("value", format!("{}:{}={}", it.field, it.from, it.to)));
        let assume = self.assume.iter().map(|(name, answer)| ("assume", format!("{name}={answer}")));
        let term = self.term.clone().map(|term| ("term", term));
        let order = self.date_order.map(|order| ("date-order", order.as_str().to_owned()));
        let all = map.chain(values).chain(assume).chain(term).chain(order);
        all.map(|(flag, value)| format!("--{flag} {}", quoted(&value))).collect()
    }
}

impl std::str::FromStr for Replacement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once(':').and_then(|(field, rest)| Some((field, rest.rsplit_once('=')?)));
        let (field, (from, to)) = parts.ok_or("must be FIELD:VALUE=MEANING, like \"status:On hold=waiting\"")?;
        Ok(Self { field: field.trim().into(), from: from.trim().into(), to: to.trim().into() })
    }
}
