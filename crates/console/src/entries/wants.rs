//! What someone whom staff add would take, from among what the list's pools offer.

use std::collections::BTreeMap;

use seatline_core::{Attribute, GuestField, Invalid, List, Menu, Scalar, Time};
use seatline_words::english;

use crate::ui::{Answers, Control};

const PREFIX: &str = "wants.";
/// An attribute with more values than this tells pools apart, and is nothing that anyone would ask for.
const MOST_VALUES: usize = 30;

fn asked(list: &List, now: Time) -> impl Iterator<Item = (String, Vec<String>)> {
    let menu = if list.settings().asks_for(GuestField::Wants) { list.menu(now) } else { Menu::default() };
    menu.0.into_iter().filter(|(_, values)| values.len() <= MOST_VALUES)
}

pub(super) fn controls(list: &List, now: Time) -> Vec<Control> {
    let settings = list.settings();
    let control = |(name, values): (String, Vec<String>)| {
        let options = values.iter().map(|value| (value, english::attribute_value(&name, value)));
        Control::checkboxes(format!("{PREFIX}{name}"), english::attribute(&name), options)
            .hint(if settings.requires(&name) { "Tick at least one." } else { "Tick none if any will do." })
    };
    asked(list, now).map(control).collect()
}

pub(super) fn read(answers: &Answers) -> BTreeMap<String, Attribute> {
    let ticked = |field: &str| Attribute::Many(answers.all(field).map(|value| Scalar::Text(value.into())).collect());
    answers.pairs().filter_map(|(field, _)| Some((field.strip_prefix(PREFIX)?.to_owned(), ticked(field)))).collect()
}

/// What the list requires of guests it requires here too, unless a pool is named.
pub(super) fn check(list: &List, now: Time, answers: &Answers) -> Result<(), Invalid> {
    let is_ticked = |name: &String| answers.all(&format!("{PREFIX}{name}")).next().is_some();
    let is_needed = |name: &String| list.settings().requires(name) && answers.text("pools").is_none();
    match asked(list, now).find(|(name, _)| is_needed(name) && !is_ticked(name)) {
        Some((name, _)) => Err(Invalid::new(format!("{PREFIX}{name}"), "needs at least one tick")),
        None => Ok(()),
    }
}
