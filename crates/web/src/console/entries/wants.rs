//! What someone whom staff add would take, from among what the list's pools offer.

use std::collections::{BTreeMap, BTreeSet};

use seatline_core::{GuestField, List, Wants};

use crate::console::glossary::spoken;
use crate::console::ui::{Answers, Control};

const PREFIX: &str = "wants.";
/// An attribute with more values than this tells pools apart, and is nothing that anyone would ask for.
const MOST_VALUES: usize = 30;

pub(super) fn controls(list: &List) -> Vec<Control> {
    let mut offered = BTreeMap::<String, BTreeSet<String>>::new();
    for pool in list.innermost_pools().filter(|_| list.settings().asks_for(GuestField::Wants)) {
        for (name, values) in &pool.spec.attributes {
            offered.entry(name.clone()).or_default().extend(values.values().iter().map(ToString::to_string));
        }
    }
    let control = |(name, values): (String, BTreeSet<String>)| {
        let options = values.iter().map(|value| (value, spoken(value)));
        Control::choice("checkboxes", format!("{PREFIX}{name}"), spoken(&name), options)
            .hint("Tick none if any will do.")
    };
    offered.into_iter().filter(|(_, values)| values.len() <= MOST_VALUES).map(control).collect()
}

pub(super) fn read(answers: &Answers) -> Option<Wants> {
    let mut wants = Wants::default();
    for (name, value) in answers.pairs().filter_map(|(name, value)| Some((name.strip_prefix(PREFIX)?, value))) {
        wants.0.entry(name.into()).or_default().insert(value.into());
    }
    Some(wants).filter(|wants| !wants.0.is_empty())
}
