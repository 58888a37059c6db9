//! The settings of a term that say who decides what, and what its requirements mean.

use std::collections::BTreeMap;

use super::Settings;
use crate::input::{Invalid, check_codes, check_count, check_prose, limit};
use crate::petition::Decider;
use crate::rules::Rule;

/// Two texts that differ only in their spaces are one.
pub(crate) fn evenly_spaced(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// A full section has its line, and a window its turn, so nobody is invited to ask their way past those.
pub(super) fn usual_deciders() -> BTreeMap<Rule, Decider> {
    use Rule::*;
    let of = |decider, rules: [Rule; 3]| rules.map(|rule| (rule, decider));
    let all = [
        of(Decider::Instructor, [Permission, Prerequisite, Corequisite]),
        of(Decider::Adviser, [Hold, CreditLimit, Repeat]),
        of(Decider::Registrar, [Deadline, Restricted, TimeConflict]),
    ];
    all.into_iter().flatten().collect()
}

impl Settings {
    pub(super) fn check_campus(&mut self) -> Result<(), Invalid> {
        check_codes("advising_holds", &self.advising_holds, limit::ITEMS)?;
        check_count("settled", self.settled.len(), limit::SETTLED)?;
        self.settled
            .keys()
            .chain(self.settled.values())
            .try_for_each(|text| check_prose("settled", text, limit::PROSE))?;
        self.settled = self.settled.iter().map(|(text, meaning)| (evenly_spaced(text), meaning.clone())).collect();
        Ok(())
    }

    pub fn is_advising_hold(&self, hold: &str) -> bool {
        self.advising_holds.iter().any(|known| known.eq_ignore_ascii_case(hold))
    }

    /// What the registrar has said that a requirement's text means.
    pub fn meaning_of(&self, text: &str) -> Option<&str> {
        if self.settled.is_empty() { None } else { self.settled.get(&evenly_spaced(text)).map(String::as_str) }
    }

    pub fn lets_instructors_give_codes(&self) -> bool {
        self.deciders.get(&Rule::Permission) == Some(&Decider::Instructor)
    }
}
