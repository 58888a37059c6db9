//! What someone would take, from among what the list's pools offer.

use std::collections::BTreeMap;

use crate::StaffRequest;
use seatline_app::new_entry::wants_of;
use seatline_core::{Attribute, Entry, GuestField, Invalid, List, Menu, Role, Scalar, Time, Wants};
use seatline_words::english;

use crate::ui::{Answers, Control};

const PREFIX: &str = "wants.";
/// An attribute with more values than this tells pools apart, and is nothing that anyone would ask for.
const MOST_VALUES: usize = 30;

fn asked(list: &List, now: Time) -> impl Iterator<Item = (String, Vec<String>)> {
    let menu = if list.settings().asks_for(GuestField::Wants) { list.menu(now) } else { Menu::default() };
    menu.0.into_iter().filter(|(_, values)| values.len() <= MOST_VALUES)
}

fn control(list: &List, name: &str, values: Vec<String>) -> Control {
    let options = values.iter().map(|value| (value, english::attribute_value(name, value)));
    let hint = if list.settings().requires(name) { "Tick at least one." } else { "Tick none if any will do." };
    Control::checkboxes(format!("{PREFIX}{name}"), english::attribute(name), options).hint(hint)
}

pub(super) fn controls(list: &List, now: Time) -> Vec<Control> {
    asked(list, now).map(|(name, values)| control(list, &name, values)).collect()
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

/// With what an entry wants ticked, whether or not that is still on offer. `None` if the reader may not see it all.
pub(super) fn of_entry(request: &StaffRequest, entry: &Entry) -> Option<Vec<Control>> {
    let wanted = entry.wants_shown_to(Role::Owner).unwrap_or_default();
    if entry.wants_shown_to(request.role).unwrap_or_default() != wanted {
        return None;
    }
    let mut menu = BTreeMap::from_iter(asked(&request.list, request.site.engine.now()));
    for (name, values) in &wanted.0 {
        let offered = menu.entry(name.clone()).or_default();
        offered.extend(Vec::from_iter(values.iter().filter(|value| !offered.contains(value)).cloned()));
    }
    let ticked = |(name, values): (String, _)| {
        control(&request.list, &name, values).maybe(wanted.0.get(&name).into_iter().flatten())
    };
    Some(menu.into_iter().map(ticked).collect())
}

/// What the controls of [`of_entry`] sent, if there are any.
pub(super) fn revised(request: &StaffRequest, entry: &Entry, answers: &Answers) -> Option<Wants> {
    of_entry(request, entry).filter(|controls| !controls.is_empty()).map(|_| wants_of(&read(answers)))
}
