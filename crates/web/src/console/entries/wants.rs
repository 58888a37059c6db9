//! What someone whom staff add would take, from among what the list's pools offer.

use seatline_core::{GuestField, List, Menu, Time, Wants};
use seatline_notify::wants;

use crate::console::ui::{Answers, Control};

const PREFIX: &str = "wants.";
/// An attribute with more values than this tells pools apart, and is nothing that anyone would ask for.
const MOST_VALUES: usize = 30;

pub(super) fn controls(list: &List, now: Time) -> Vec<Control> {
    let settings = list.settings();
    let menu = if settings.asks_for(GuestField::Wants) { list.menu(now) } else { Menu::default() };
    let control = |(name, values): (String, Vec<String>)| {
        let options = values.iter().map(|value| (value, wants::value(&name, value)));
        Control::choice("checkboxes", format!("{PREFIX}{name}"), wants::title(&name), options)
            .hint("Tick none if any will do.")
    };
    menu.0.into_iter().filter(|(_, values)| values.len() <= MOST_VALUES).map(control).collect()
}

pub(super) fn read(answers: &Answers) -> Option<Wants> {
    let mut wants = Wants::default();
    for (name, value) in answers.pairs().filter_map(|(name, value)| Some((name.strip_prefix(PREFIX)?, value))) {
        wants.0.entry(name.into()).or_default().insert(value.into());
    }
    Some(wants).filter(|wants| !wants.0.is_empty())
}
