//! A form saves only what was edited.
//!
//! An edit form carries a digest of what each field held when it was shown. When it comes back, a field that still has
//! that digest takes the value stored now, so nobody undoes a colleague's change by leaving a page open.

use std::collections::{BTreeMap, HashMap};

use aws_lc_rs::digest::{Context, SHA256};
use data_encoding::HEXLOWER;
use serde_json::Value;

use super::{Answers, Control, Form};

pub(super) const SHOWN: &str = "was";

impl Control {
    /// Rows such as `meetings[1].start` shift when one is removed, so they are kept or replaced together.
    fn unit(&self) -> &str {
        self.part_of.unwrap_or_else(|| self.name.split('[').next().unwrap_or_default())
    }

    fn is_a_row(&self) -> bool {
        self.unit() != self.name
    }

    /// What a browser would send for it, untouched.
    fn untouched(&self) -> Vec<&str> {
        let mut values: Vec<_> = self.values.iter().map(String::as_str).collect();
        if matches!(self.kind, "menu" | "radios" | "checkboxes") {
            values = self.options.iter().map(|(value, _)| value.as_str()).filter(|one| values.contains(one)).collect();
        }
        if self.kind == "menu" && values.is_empty() {
            values.extend(self.options.first().map(|(value, _)| value.as_str()));
        }
        values.retain(|value| !value.trim().is_empty());
        values
    }

    fn conflict(&self) -> String {
        if self.is_a_row() {
            return "Someone changed these while you were editing. They are shown as they are now, so make your change to them again.".into();
        }
        let labels: Vec<_> = self.untouched().into_iter().map(|value| self.option(value).unwrap_or(value)).collect();
        let theirs = match self.kind {
            "checkbox" => String::new(),
            _ if labels.is_empty() => " They cleared it.".into(),
            _ => format!(" It is now “{}”.", labels.join(" ")),
        };
        format!("Someone changed this while you were editing.{theirs} Save again to replace that with yours.")
    }
}

fn unnumbered(name: &str) -> String {
    name.replace(|letter: char| letter.is_ascii_digit(), "")
}

fn digest<'a>(fields: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut fields: Vec<_> = fields.map(|(name, value)| (name, value.trim().replace("\r\n", "\n"))).collect();
    fields.sort();
    let mut context = Context::new(&SHA256);
    fields.iter().for_each(|(name, value)| context.update(format!("{name}\0{value}\0").as_bytes()));
    HEXLOWER.encode(&context.finish().as_ref()[..6])
}

impl Form {
    /// Its fields as it would be sent untouched.
    pub fn untouched(&self) -> Answers {
        let values = |control: &Control| Value::from(control.untouched());
        let filled = self.controls.iter().filter(|control| !control.untouched().is_empty());
        Answers(filled.map(|control| (control.name.clone(), values(control))).collect())
    }

    fn digests(&self) -> BTreeMap<&str, String> {
        let mut units: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for control in self.controls.iter().filter(|control| control.kind != "heading") {
            let fields = control.untouched().into_iter().map(|value| (control.name.as_str(), value));
            units.entry(control.unit()).or_default().extend(fields);
        }
        units.into_iter().map(|(unit, fields)| (unit, digest(fields.into_iter()))).collect()
    }

    pub(super) fn as_shown(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(self.digests()).finish()
    }

    /// Brings what the sender left alone up to date. False if they and someone else changed one field differently.
    pub(super) fn merge(&mut self, answers: &mut Answers) -> bool {
        let Some(shown) = answers.string(SHOWN) else { return true };
        let shown: HashMap<_, _> = form_urlencoded::parse(shown.as_bytes()).collect();
        let (stored, mut conflicts) = (self.untouched(), Vec::new());
        for (unit, now) in self.digests() {
            let is_own = |name: &str| {
                let rows = || self.controls.iter().filter(|control| control.is_a_row());
                let exact = self.controls.iter().find(|control| control.name == name);
                let control = exact.or_else(|| rows().find(|control| unnumbered(&control.name) == unnumbered(name)));
                control.is_some_and(|control| control.unit() == unit)
            };
            let sent = digest(answers.pairs().filter(|(name, _)| is_own(name)));
            let is_edited = shown.get(unit).is_some_and(|shown| *shown != sent);
            let is_conflict = is_edited && sent != now && shown.get(unit).is_some_and(|shown| *shown != now);
            conflicts.extend(is_conflict.then(|| unit.to_owned()));
            // The form now has a place for each row that is stored, which may be too few for those that were sent.
            let has_rows = self.controls.iter().any(|control| control.unit() == unit && control.is_a_row());
            if !is_edited || is_conflict && has_rows {
                answers.0.retain(|name, _| !is_own(name));
                answers.0.extend(stored.0.clone().into_iter().filter(|(name, _)| is_own(name)));
            }
        }
        answers.0.insert(SHOWN.into(), self.as_shown().into());
        for unit in &conflicts {
            if let Some(control) = self.controls.iter_mut().find(|control| control.unit() == unit) {
                control.error = Some(control.conflict());
            }
        }
        conflicts.is_empty()
    }
}
