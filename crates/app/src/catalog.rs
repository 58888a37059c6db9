//! Searching a list's pools.

use seatline_core::input::check_line;
use seatline_core::{Confirm, Day, Invalid, List, Search, TimeOfDay, limit};
use seatline_words::Words;

pub fn is_public(list: &List) -> bool {
    list.settings().confirm == Confirm::SignIn && list.settings().public_catalog
}

/// What the search form sends, and what the API takes too.
#[derive(Default)]
pub struct Filters {
    pub text: String,
    pub days: Vec<Day>,
    pub from: Option<TimeOfDay>,
    pub until: Option<TimeOfDay>,
    pub open: bool,
}

impl Filters {
    pub fn parse(query: &str) -> Result<Self, Invalid> {
        let mut filters = Self::default();
        for (name, value) in form_urlencoded::parse(query.as_bytes()).filter(|(_, value)| !value.is_empty()) {
            let invalid = |error: &dyn ToString| Invalid::new(&*name, error.to_string());
            match &*name {
                "q" => filters.text = value.into_owned(),
                "days" => {
                    for day in value.split(',') {
                        filters.days.push(day.parse().map_err(|error| invalid(&error))?);
                    }
                }
                "from" => filters.from = Some(value.parse().map_err(|error| invalid(&error))?),
                "until" => filters.until = Some(value.parse().map_err(|error| invalid(&error))?),
                "open" => filters.open = value.parse().map_err(|_| invalid(&"must be true or false"))?,
                _ => {}
            }
        }
        check_line("q", &filters.text, limit::LINE)?;
        Ok(filters)
    }

    pub fn search(&self) -> Search<'_> {
        Search { text: &self.text, days: &self.days, from: self.from, until: self.until, open: self.open }
    }

    /// Each menu of hours: its field, its label and what is chosen.
    pub fn bounds(&self, words: &Words) -> [(&'static str, String, Option<TimeOfDay>); 2] {
        [("from", words.not_before(), self.from), ("until", words.done_by(), self.until)]
    }

    /// Whether anything but the words narrows the search.
    pub fn narrows(&self) -> bool {
        !self.days.is_empty() || self.from.is_some() || self.until.is_some() || self.open
    }

    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty() && !self.narrows()
    }
}
