//! What someone whom staff add would take, from among what the list's pools offer.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use seatline_core::{GuestField, List, Wants};

use crate::console::glossary::spoken;
use crate::console::ui::{Answers, Control};

const PREFIX: &str = "wants.";
/// An attribute with more values than this tells pools apart, and is nothing that anyone would ask for.
const MOST_VALUES: usize = 30;

/// Values that have an order of their own, which is not the alphabet's.
#[rustfmt::skip]
const IN_ORDER: [(&str, &str); 10] = [
    ("mon", "Monday"), ("tue", "Tuesday"), ("wed", "Wednesday"), ("thu", "Thursday"), ("fri", "Friday"),
    ("sat", "Saturday"), ("sun", "Sunday"), ("morning", "Morning"), ("afternoon", "Afternoon"), ("evening", "Evening"),
];

fn value_in_words(value: &str) -> String {
    match (IN_ORDER.iter().find(|(own, _)| *own == value), value.parse::<Date>()) {
        (Some((_, words)), _) => (*words).into(),
        (_, Ok(date)) => date.strftime("%a %-d %b %Y").to_string(),
        _ => spoken(value),
    }
}

pub(super) fn controls(list: &List) -> Vec<Control> {
    let mut offered = BTreeMap::<String, BTreeSet<String>>::new();
    for pool in list.innermost_pools().filter(|_| list.settings().asks_for(GuestField::Wants)) {
        for (name, values) in list.attributes_of(pool.id) {
            offered.entry(name).or_default().extend(values);
        }
    }
    let control = |(name, values): (String, BTreeSet<String>)| {
        let mut values = Vec::from_iter(values);
        values.sort_by_key(|value| IN_ORDER.iter().position(|(own, _)| own == value));
        let options = values.iter().map(|value| (value, value_in_words(value)));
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
