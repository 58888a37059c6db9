//! What every piece of input is checked against, and the error that names the field at fault.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::flaw::Flaw;

/// A JSON object: metadata, or the fields of a partial update.
pub type Object = serde_json::Map<String, Value>;

/// The bounds on input. `docs/api.md` states them for users.
pub mod limit {
    /// Characters in a code, slug or id.
    pub const CODE: usize = 64;
    /// Characters in a name, title, source or other one-line field.
    pub const LINE: usize = 200;
    /// Characters in a reason, consent wording or URL.
    pub const NOTE: usize = 1_000;
    /// Characters in a description or prerequisite text.
    pub const PROSE: usize = 8_000;
    /// Items in any array or map that has no bound of its own.
    pub const ITEMS: usize = 100;
    /// Courses in one student's history.
    pub const COURSES: usize = 500;
    /// Sections in one student's cart.
    pub const CART: usize = 30;
    /// Petitions that one student may make in a term.
    pub const PETITIONS: usize = 50;
    /// Permission codes that one instructor may make in a term.
    pub const PERMISSION_CODES: usize = 500;
    /// Texts of requirements that a term may have settled.
    pub const SETTLED: usize = 5_000;
    pub const IDEMPOTENCY_KEY: usize = 255;
    pub const METADATA_BYTES: usize = 8_192;
    pub const METADATA_DEPTH: usize = 5;
    pub const PARTY_SIZE: u32 = 1_000;
    /// Entries of one group that wait together.
    pub const GROUP: usize = 20;
    pub const CAPACITY: u32 = 1_000_000_000;
    pub const POOLS_PER_ENTRY: usize = 10;
    /// Levels of pools within pools, the outermost included.
    pub const POOL_DEPTH: usize = 4;
    pub const BOOST: i32 = 1_000_000_000;
    /// One person's chances in a draw.
    pub const WEIGHT: u16 = 1_000;
    /// Invites, or imported pools, in one command. Larger jobs are split into steps of this size.
    pub const BULK_STEP: usize = 1_000;
}

/// A value that cannot be accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {flaw}")]
pub struct Invalid {
    /// The path to the field, such as `settings.offer_window`.
    pub field: String,
    pub flaw: Flaw,
}

impl Invalid {
    pub fn new(field: impl Into<String>, flaw: impl Into<Flaw>) -> Self {
        Self { field: field.into(), flaw: flaw.into() }
    }

    pub fn missing(field: impl Into<String>) -> Self {
        Self::new(field, Flaw::Missing)
    }

    /// The same fault, seen from the object that holds the field.
    #[must_use]
    pub fn within(self, parent: &str) -> Self {
        Self { field: format!("{parent}.{}", self.field), ..self }
    }

    /// Words a deserialiser's complaint about the value at `path`.
    pub fn from_serde(path: &serde_path_to_error::Path, error: &impl Display) -> Self {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _place)| message);
        let message = &in_plain_words(message);
        let parent = Some(path.to_string()).filter(|path| path != ".");
        let missing = message.strip_prefix("missing field `").and_then(|rest| rest.strip_suffix('`'));
        match (missing, parent) {
            (Some(field), Some(parent)) => Self::missing(field).within(&parent),
            (Some(field), None) => Self::missing(field),
            (None, parent) => {
                Self::new(clip(&parent.unwrap_or_else(|| "body".into())), Flaw::Unreadable(clip(message)))
            }
        }
    }
}

/// Serde speaks of Rust's types, which mean nothing to the sender.
fn in_plain_words(message: &str) -> String {
    let expected = match message.rsplit_once(", expected ") {
        Some((_, "u8" | "u16" | "u32" | "u64" | "usize")) => "a whole number that is neither negative nor too large",
        Some((_, "i16" | "i32" | "i64")) => "a whole number that is not too large",
        Some((_, "f64")) => "a number",
        Some((_, "a sequence")) => "an array",
        Some((_, expected)) if expected == "a map" || expected.starts_with("struct ") => "an object",
        _ => return message.replacen("unknown variant", "unknown value", 1),
    };
    format!("must be {expected}")
}

/// A deserialiser quotes the input that it refuses, which may be of any length.
fn clip(text: &str) -> String {
    match text.char_indices().nth(limit::NOTE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Checks text that must stay on one line.
pub fn check_line(field: &str, text: &str, most: usize) -> Result<(), Invalid> {
    if text.chars().any(|c| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')) {
        return Err(Invalid::new(field, Flaw::NotOneLine));
    }
    check_prose(field, text, most)
}

/// Checks optional one-line fields of the usual length.
pub(crate) fn check_lines<const N: usize>(fields: [(&str, &Option<String>); N]) -> Result<(), Invalid> {
    fields.iter().try_for_each(|(field, text)| check_line(field, text.as_deref().unwrap_or_default(), limit::LINE))
}

/// Checks a one-line value that identifies something, and so may be neither blank nor padded.
pub fn check_code(field: &str, text: &str) -> Result<(), Invalid> {
    if text.is_empty() || text.trim() != text {
        return Err(Invalid::new(field, Flaw::BlankOrPadded));
    }
    if matches!(text, "." | "..") {
        return Err(Invalid::new(field, Flaw::NotForUrls));
    }
    check_line(field, text, limit::CODE)
}

pub(crate) fn check_codes(field: &str, codes: &[String], most: usize) -> Result<(), Invalid> {
    check_count(field, codes.len(), most)?;
    codes.iter().try_for_each(|code| check_code(field, code))
}

/// Checks text that may run over several lines.
pub fn check_prose(field: &str, text: &str, most: usize) -> Result<(), Invalid> {
    if text.chars().nth(most).is_some() {
        return Err(Invalid::new(field, Flaw::TooLong { most }));
    }
    if text.chars().any(|c| c.is_control() && !matches!(c, '\n' | '\r' | '\t')) {
        return Err(Invalid::new(field, Flaw::ControlCharacters));
    }
    Ok(())
}

pub fn check_range<T: PartialOrd + Display>(field: &str, value: T, range: RangeInclusive<T>) -> Result<(), Invalid> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Invalid::new(field, Flaw::OutOfRange { least: range.start().to_string(), most: range.end().to_string() }))
}

pub fn check_count(field: &str, count: usize, most: usize) -> Result<(), Invalid> {
    if count > most {
        return Err(Invalid::new(field, Flaw::TooMany { most }));
    }
    Ok(())
}

/// Trims an optional one-line field; a blank one counts as absent.
pub fn tidy(field: &str, text: Option<String>) -> Result<Option<String>, Invalid> {
    let Some(text) = text.as_deref().map(str::trim).filter(|text| !text.is_empty()) else { return Ok(None) };
    check_line(field, text, limit::LINE)?;
    Ok(Some(text.to_owned()))
}

pub fn check_metadata(metadata: &Object) -> Result<(), Invalid> {
    fn depth(value: &Value) -> usize {
        match value {
            Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
            Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
            _ => 0,
        }
    }
    if metadata.values().any(|value| 1 + depth(value) > limit::METADATA_DEPTH) {
        return Err(Invalid::new("metadata", Flaw::TooDeep { most: limit::METADATA_DEPTH }));
    }
    if serde_json::to_vec(metadata).is_ok_and(|json| json.len() > limit::METADATA_BYTES) {
        return Err(Invalid::new("metadata", Flaw::TooManyBytes { most: limit::METADATA_BYTES }));
    }
    Ok(())
}

/// `current` with the fields of `patch` laid over it, read through the same checks as a whole value.
pub fn merged<T: Serialize + DeserializeOwned>(current: &T, patch: &Object) -> Result<T, Invalid> {
    let mut fields = match serde_json::to_value(current) {
        Ok(Value::Object(fields)) => fields,
        _ => Object::new(),
    };
    fields.extend(patch.clone());
    serde_path_to_error::deserialize(Value::Object(fields))
        .map_err(|error| Invalid::from_serde(error.path(), error.inner()))
}
