//! Reading what a form sent. Blank fields are absent, and a fault names its field so that it can be shown beside it.

use std::fmt::Display;
use std::str::FromStr;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use jiff::civil::{Date, DateTime};
use seatline_core::{Credits, Invalid, Object, Period, Time, Zone};
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};
use seatline_http::{Shared, body};
use serde_json::Value;

/// As an extractor, it is the query of a GET form.
#[derive(Clone, Default)]
pub(crate) struct Answers(pub Object);

/// A POST form's answers, and its idempotency key.
pub(crate) struct Posted(pub Answers, pub Key);

impl FromRequest<Shared> for Posted {
    type Rejection = Problem;

    async fn from_request(request: Request, site: &Shared) -> Result<Self> {
        let body::Form::<Object>(mut fields, key) = body::Form::from_request(request, site).await?;
        fields.remove("csrf");
        Ok(Self(Answers(fields), key))
    }
}

impl FromRequestParts<Shared> for Answers {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self> {
        Ok(Self(body::parse_form(parts.uri.query().unwrap_or_default().as_bytes())))
    }
}

impl Answers {
    /// Every value of a field, as for a group of checkboxes.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        let values = match self.0.get(name) {
            Some(Value::Array(values)) => values.as_slice(),
            value => value.map_or(&[][..], std::slice::from_ref),
        };
        values.iter().filter_map(Value::as_str)
    }

    /// Trimmed.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.all(name).next().map(str::trim)
    }

    pub fn string(&self, name: &str) -> Option<String> {
        self.text(name).map(|text| text.replace("\r\n", "\n"))
    }

    /// What a [`Control::sentence`](super::Control::sentence) sent, on one line.
    pub fn line(&self, name: &str) -> Option<String> {
        self.text(name).map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// What a [`Control::period`](super::Control::period) sent. A unit alone is blank.
    pub fn period(&self, name: &str) -> Result<Option<Period>, Invalid> {
        let written = Some(self.all(name).map(str::trim).collect::<String>()).filter(|text| text.len() > 1);
        let invalid = |_| Invalid::new(name, "must be above zero, and at most 366 days");
        written.map(|text| text.parse().map_err(invalid)).transpose()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// The items of a list that was typed with commas or on several lines.
    pub fn items(&self, name: &str) -> Vec<String> {
        let items = self.text(name).unwrap_or_default().split([',', '\n']).map(str::trim);
        items.filter(|item| !item.is_empty()).map(str::to_owned).collect()
    }

    /// The items of a list that was typed one to a line, and so may have commas in them.
    pub fn lines(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        let text = self.text(name).unwrap_or_default();
        text.lines().map(str::trim).filter(|line| !line.is_empty())
    }

    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Invalid> {
        self.text(name)
            .map(|text| text.parse().map_err(|error: T::Err| Invalid::new(name, error.to_string())))
            .transpose()
    }

    pub fn notifies(&self) -> bool {
        !self.flag("silent")
    }

    pub fn require<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, Invalid> {
        self.parse(name)?.ok_or_else(|| missing(name))
    }

    pub fn whole<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>, Invalid> {
        let whole = |text: &str| text.parse::<i64>().ok()?.try_into().ok();
        let invalid = || Invalid::new(name, "must be a whole number within its limits");
        self.text(name).map(|text| whole(text).ok_or_else(invalid)).transpose()
    }

    pub fn require_whole<T: TryFrom<i64>>(&self, name: &str) -> Result<T, Invalid> {
        self.whole(name)?.ok_or_else(|| missing(name))
    }

    /// Parted by commas or spaces, or one on each line.
    pub fn addresses(&self, name: &str) -> Result<Vec<seatline_core::Email>, Invalid> {
        let words =
            self.text(name).unwrap_or_default().split([',', ';', ' ', '\r', '\n']).filter(|word| !word.is_empty());
        words
            .map(|word| {
                word.parse()
                    .map_err(|_| Invalid::new(name, format!("must be email addresses, which \"{word}\" is not")))
            })
            .collect()
    }

    /// What a [`Control::credits`](super::Control::credits) sent.
    pub fn credits(&self, name: &str) -> Result<Option<Credits>, Invalid> {
        let credits = |text: &str| Credits::new(text.parse().unwrap_or(f64::NAN));
        self.text(name).map(credits).transpose().map_err(|message| Invalid::new(name, message))
    }

    pub fn date(&self, name: &str) -> Result<Option<Date>, Invalid> {
        self.parse(name).map_err(|_| Invalid::new(name, "must be a date"))
    }

    /// What a [`Control::instant`](super::Control::instant) sent.
    pub fn instant(&self, name: &str, zone: &Zone) -> Result<Option<Time>, Invalid> {
        let instant = |text: &str| zone.rules().to_timestamp(text.parse::<DateTime>().ok()?).ok().map(Time::from);
        self.text(name)
            .map(|text| instant(text).ok_or_else(|| Invalid::new(name, "must be a date and a time")))
            .transpose()
    }

    pub fn require_instant(&self, name: &str, zone: &Zone) -> Result<Time, Invalid> {
        self.instant(name, zone)?.ok_or_else(|| missing(name))
    }

    /// How many rows come before the page that is asked for.
    pub fn skip(&self) -> Result<usize, Invalid> {
        Ok(self.whole::<u32>("skip")?.unwrap_or(0) as usize)
    }

    /// These answers as a query for the page that comes after so many rows.
    pub fn skipping(&self, rows: usize) -> String {
        self.query_with("skip", Some(&rows.to_string()))
    }

    /// Each field with each of its values, as for carrying them through a confirmation.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.keys().flat_map(|name| self.all(name).map(move |value| (name.as_str(), value)))
    }

    /// These answers as a query, with one field changed or left out.
    pub fn query_with(&self, name: &str, value: Option<&str>) -> String {
        let pairs = self.pairs().filter(|(other, _)| *other != name).chain(value.map(|value| (name, value)));
        format!("?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
    }
}

fn missing(name: &str) -> Invalid {
    Invalid::missing(name)
}
