//! The questions that a list adds to its form. The answers are kept in an entry's metadata.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};
use utoipa::ToSchema;

use crate::flaw::Flaw;
use crate::input::{Invalid, Object, check_count, check_line, check_prose, limit};
use crate::role::Role;
use crate::settings::Settings;
use crate::word::words;

words! {
    #[derive(Default)]
    pub enum FieldKind {
        #[default]
        Text = "text",
        LongText = "long_text",
        Number = "number",
        Date = "date",
        YesNo = "yes_no",
        /// One of the field's `options`.
        Choice = "choice",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CustomField {
    /// Its key in `metadata`.
    pub key: String,
    pub label: String,
    #[serde(default, rename = "type")]
    pub kind: FieldKind,
    #[serde(default)]
    pub required: bool,
    #[serde(default)]
    pub options: Vec<String>,
    /// Why it is asked for, as the privacy page tells guests.
    #[serde(default)]
    pub purpose: Option<String>,
    /// Hidden from viewers and hosts, and left out of exports and webhooks unless they ask for it.
    #[serde(default)]
    pub sensitive: bool,
    /// Hosts see it though it is sensitive, because they need it to look after the guest.
    #[serde(default)]
    pub shown_to_hosts: bool,
}

/// An answer as it is spelled in a form or a filter. Arrays and objects have no such spelling.
pub fn answer_text(answer: &Value) -> Option<String> {
    match answer {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(answer.to_string()),
        _ => None,
    }
}

impl CustomField {
    pub const MOST: usize = 30;

    pub fn is_shown_to(&self, role: Role) -> bool {
        !self.sensitive || role >= if self.shown_to_hosts { Role::Host } else { Role::Manager }
    }

    /// Its name in a form, and in a fault.
    pub fn path(&self) -> String {
        format!("metadata.{}", self.key)
    }

    pub fn check(&self) -> Result<(), Invalid> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
        if !(1..=limit::CODE).contains(&self.key.len()) || !self.key.chars().all(is_plain) {
            return Err(Invalid::new("key", Flaw::NotAKey));
        }
        if self.label.trim().is_empty() {
            return Err(Invalid::new("label", Flaw::Empty));
        }
        check_line("label", &self.label, limit::LINE)?;
        check_line("purpose", self.purpose.as_deref().unwrap_or_default(), limit::NOTE)?;
        match (self.kind == FieldKind::Choice, self.options.is_empty()) {
            (true, true) => return Err(Invalid::new("options", Flaw::NoOptions)),
            (false, false) => return Err(Invalid::new("options", Flaw::OptionsWithoutChoice)),
            _ => check_count("options", self.options.len(), 300)?,
        }
        for (index, option) in self.options.iter().enumerate() {
            check_line("options", option, limit::LINE)?;
            if option.is_empty() || option.trim() != option || self.options[..index].contains(option) {
                return Err(Invalid::new("options", Flaw::UnfitOptions));
            }
        }
        Ok(())
    }

    /// The answer as its type is stored, or `None` for a blank one. Text is taken for any type, as forms send no other.
    fn read(&self, answer: &Value, any_option: bool) -> Result<Option<Value>, Invalid> {
        let wrong = |flaw: Flaw| Invalid::new(self.path(), flaw);
        let text = answer_text(answer);
        let text = text.as_deref().map(str::trim);
        if answer.is_null() || text == Some("") {
            return Ok(None);
        }
        let typed: Value = match self.kind {
            FieldKind::Text => {
                let text = text.ok_or_else(|| wrong(Flaw::NotText))?;
                check_line(&self.path(), text, limit::LINE)?;
                text.into()
            }
            FieldKind::LongText => {
                let text = text.ok_or_else(|| wrong(Flaw::NotText))?.replace("\r\n", "\n");
                check_prose(&self.path(), &text, limit::NOTE)?;
                text.into()
            }
            FieldKind::Number => text.and_then(number).ok_or_else(|| wrong(Flaw::NotANumber))?.into(),
            FieldKind::Date => {
                let date = text.filter(|text| text.len() == 10).and_then(|text| text.parse::<Date>().ok());
                date.ok_or_else(|| wrong(Flaw::NotADate))?.to_string().into()
            }
            FieldKind::YesNo => match text.map(str::to_ascii_lowercase).as_deref() {
                Some("true" | "yes" | "on") => true.into(),
                Some("false" | "no") => false.into(),
                _ => return Err(wrong(Flaw::NotYesOrNo)),
            },
            FieldKind::Choice => {
                let is_offered = |text: &&str| any_option || self.options.iter().any(|option| option == text);
                text.filter(is_offered).ok_or_else(|| wrong(Flaw::NotOneOf(self.options.clone())))?.into()
            }
        };
        Ok(Some(typed))
    }
}

/// A whole number is stored as one however it was written, so that a filter for 2 finds 2.0.
fn number(text: &str) -> Option<Number> {
    text.parse::<i64>().map(Number::from).ok().or_else(|| {
        let real: f64 = text.parse().ok()?;
        if real.fract() == 0.0 && real.abs() < 1e15 { Some((real as i64).into()) } else { Number::from_f64(real) }
    })
}

impl Settings {
    pub fn field(&self, key: &str) -> Option<&CustomField> {
        self.fields.iter().find(|field| field.key == key)
    }

    /// Whether this role may see, or search by, what is under a metadata key.
    pub fn shows(&self, key: &str, role: Role) -> bool {
        match self.field(key) {
            Some(field) => field.is_shown_to(role),
            None => role >= Role::Manager || !self.sensitive_keys.contains(key),
        }
    }

    /// Takes out the answers that this role may not see. For what leaves the site, that is a viewer's.
    pub fn redact(&self, metadata: &mut Object, role: Role) {
        metadata.retain(|key, _| self.shows(key, role));
    }

    /// Gives a new entry's answers their types, and lists those that are wrong or missing. Other keys are left alone.
    pub fn read_answers(&self, metadata: &mut Object) -> Vec<Invalid> {
        self.type_answers(metadata, true)
    }

    /// An entry may be older than a question or its options, so an edit is held only to the types.
    pub(crate) fn type_answers(&self, metadata: &mut Object, is_new: bool) -> Vec<Invalid> {
        let mut faults = Vec::new();
        for field in &self.fields {
            match field.read(metadata.get(&field.key).unwrap_or(&Value::Null), !is_new) {
                Ok(Some(answer)) => drop(metadata.insert(field.key.clone(), answer)),
                Ok(None) if field.required && is_new => faults.push(Invalid::missing(field.path())),
                Ok(None) => drop(metadata.remove(&field.key)),
                Err(fault) => faults.push(fault),
            }
        }
        faults
    }

    pub(crate) fn check_fields(&self) -> Result<(), Invalid> {
        check_count("fields", self.fields.len(), CustomField::MOST)?;
        for (index, field) in self.fields.iter().enumerate() {
            let place = format!("fields[{index}]");
            field.check().map_err(|invalid| invalid.within(&place))?;
            if self.fields[..index].iter().any(|earlier| earlier.key == field.key) {
                return Err(Invalid::new("key", Flaw::KeyTaken).within(&place));
            }
        }
        check_count("sensitive_keys", self.sensitive_keys.len(), 1_000)?;
        self.sensitive_keys.iter().try_for_each(|key| check_line("sensitive_keys", key, limit::CODE))?;
        self.purposes.values().try_for_each(|purpose| check_line("purposes", purpose, limit::NOTE))
    }

    /// The answers to a sensitive field outlast it, and must stay hidden.
    pub(crate) fn succeeding(mut self, earlier: &Self) -> Self {
        let removed = earlier.fields.iter().filter(|field| field.sensitive && self.field(&field.key).is_none());
        self.sensitive_keys.extend(removed.map(|field| field.key.clone()).collect::<Vec<_>>());
        self
    }
}
