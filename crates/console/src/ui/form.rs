//! Forms. One that is refused comes back with what was typed, and with the fault beside its field.

use std::fmt::Display;

use seatline_core::Flaw;
use seatline_core::{Credits, Period, Time, Zone};

use super::{Answers, Link};

#[derive(Default)]
pub(crate) struct Form {
    pub(super) id: Option<&'static str>,
    pub(super) action: String,
    pub(super) posts: bool,
    pub(super) is_inline: bool,
    pub(super) is_an_edit: bool,
    pub(super) controls: Vec<Control>,
    pub(super) hidden: Vec<(String, String)>,
    pub(super) buttons: Vec<Button>,
    pub(super) cancel: Option<Link>,
}

pub(crate) struct Button {
    pub(super) label: String,
    /// Sent as `intent`.
    pub(super) intent: Option<String>,
    pub(super) class: &'static str,
}

impl Form {
    /// The screen adds its CSRF token and an idempotency key. With a file among its controls it is sent as multipart.
    pub fn post(action: impl Into<String>) -> Self {
        Self { action: action.into(), posts: true, ..Self::default() }
    }

    /// For changing something stored. Its handler calls [`Screen::merge`](super::Screen::merge).
    pub fn edit(action: impl Into<String>) -> Self {
        Self { is_an_edit: true, ..Self::post(action) }
    }

    pub fn get(action: impl Into<String>) -> Self {
        Self { action: action.into(), ..Self::default() }
    }

    /// Lays the controls out in a row, as for filters.
    pub fn inline(self) -> Self {
        Self { is_inline: true, ..self }
    }

    /// Lets a table's checkboxes, or a button elsewhere, belong to it.
    pub fn named(self, id: &'static str) -> Self {
        Self { id: Some(id), ..self }
    }

    pub fn with(mut self, controls: impl IntoIterator<Item = Control>) -> Self {
        self.controls.extend(controls);
        self
    }

    pub fn hiding(mut self, fields: impl IntoIterator<Item = (impl Display, impl Display)>) -> Self {
        self.hidden.extend(fields.into_iter().map(|(name, value)| (name.to_string(), value.to_string())));
        self
    }

    pub fn submit(self, label: impl Into<String>) -> Self {
        self.button(label, None, "")
    }

    /// For what cannot be undone.
    pub fn submit_gravely(self, label: impl Into<String>) -> Self {
        self.button(label, None, "grave")
    }

    /// A lesser button, which sends `intent`.
    pub fn or(self, label: impl Into<String>, intent: &str) -> Self {
        self.button(label, Some(intent.into()), "quiet")
    }

    fn button(mut self, label: impl Into<String>, intent: Option<String>, class: &'static str) -> Self {
        self.buttons.push(Button { label: label.into(), intent, class });
        self
    }

    pub fn or_back_to(self, path: impl Into<String>) -> Self {
        Self { cancel: Some(Link::new("Cancel", path)), ..self }
    }

    /// Shows these answers in place of the controls' own values.
    pub fn answered(mut self, answers: &Answers) -> Self {
        self.fill(answers);
        self
    }

    pub(super) fn fill(&mut self, answers: &Answers) {
        for control in self.controls.iter_mut().filter(|control| control.kind != "password") {
            control.values = answers.all(&control.name).map(str::to_owned).collect();
        }
    }

    /// Puts a fault beside the control that it names. False if there is none.
    pub(super) fn blame(&mut self, field: &str, flaw: &Flaw) -> bool {
        let own = if field == "entry_reason" { "reason" } else { field.strip_prefix("settings.").unwrap_or(field) };
        let is_named = |control: &&mut Control| {
            !control.name.is_empty()
                && own.strip_prefix(&control.name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        let Some(control) = self.controls.iter_mut().find(is_named) else { return false };
        control.error = Some(super::flaws::sentence(flaw));
        true
    }

    pub(super) fn uploads(&self) -> bool {
        self.controls.iter().any(|control| control.kind == "file")
    }
}

#[derive(Default)]
pub(crate) struct Control {
    pub(super) name: String,
    pub(super) label: String,
    /// An input's type, or `area`, `period`, `menu`, `radios`, `checkboxes` or `heading`.
    pub(super) kind: &'static str,
    pub(super) hint: Option<String>,
    pub(super) values: Vec<String>,
    /// Values and their labels.
    pub(super) options: Vec<(String, String)>,
    pub(super) attributes: Vec<(&'static str, String)>,
    pub(super) error: Option<String>,
    pub(super) part_of: Option<&'static str>,
}

impl Control {
    /// An input of any type: `email`, `password`, `number`, `date`, `search`, `color`, `file` and so on.
    pub fn of(kind: &'static str, name: impl Into<String>, label: impl Into<String>) -> Self {
        Self { kind, name: name.into(), label: label.into(), ..Self::default() }
    }

    /// Begins a group of controls.
    pub fn heading(label: &str) -> Self {
        Self::of("heading", "", label)
    }

    pub fn text(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self::of("text", name, label)
    }

    pub fn area(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self::of("area", name, label)
    }

    /// One line that may be long, and so wraps. [`Answers::line`] reads it.
    pub fn sentence(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self::area(name, label).attribute("rows", 2)
    }

    /// A number and its unit, which [`Answers::period`] reads.
    pub fn period(name: &str, label: &str, period: Option<&Period>) -> Self {
        let mut units = vec![("m", "minutes"), ("h", "hours"), ("d", "days")];
        let written = period.map_or_else(|| "h".into(), Period::to_string);
        let (count, unit) = written.split_at(written.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
        let values = match period.map(Period::duration) {
            Some(duration) if units.iter().all(|(own, _)| *own != unit) => match duration.as_secs_f64() {
                seconds if seconds % 60.0 == 0.0 => [(seconds / 60.0).to_string(), "m".into()],
                seconds => {
                    units.insert(0, ("s", "seconds"));
                    [seconds.to_string(), "s".into()]
                }
            },
            _ => [count.into(), unit.into()],
        };
        Self::choice("period", name, label, units).maybe(values)
    }

    pub fn check(name: impl Into<String>, label: impl Into<String>, is_checked: bool) -> Self {
        Self::of("checkbox", name, label).maybe(is_checked.then_some("on"))
    }

    /// A date and time in the list's zone.
    pub fn instant(name: &str, label: &str, zone: &Zone, time: Option<Time>) -> Self {
        let local = time.map(|time| zone.rules().to_datetime(time.timestamp()));
        let format = if local.is_some_and(|local| local.second() != 0) { "%FT%T" } else { "%FT%R" };
        Self::of("datetime-local", name, label).maybe(local.map(|local| local.strftime(format)))
    }

    /// [`Answers::credits`] reads it.
    pub fn credits(name: &str, label: &str, credits: Option<Credits>) -> Self {
        Self::of("number", name, label).maybe(credits).attribute("min", 0).attribute("step", "0.01")
    }

    pub fn time_zone(zone: &Zone) -> Self {
        let mut names: Vec<_> = jiff::tz::db().available().map(|name| name.to_string()).collect();
        names.retain(|name| {
            name.contains('/') && !name.starts_with("Etc/") || name == "UTC" || *name == zone.to_string()
        });
        names.sort();
        Self::menu("time_zone", "Time zone", names.iter().map(|name| (name, name.replace('_', " ")))).value(zone)
    }

    /// Read with [`Answers::notifies`](super::Answers::notifies).
    pub fn silence() -> Self {
        Self::check("silent", "Do not tell them", false).hint("The record says that nobody was told.")
    }

    pub fn reason() -> Self {
        Self::text("reason", "Reason").hint("It goes on the record, with your name.")
    }

    /// Takes values and their labels.
    pub fn menu(
        name: impl Into<String>,
        label: impl Into<String>,
        options: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) -> Self {
        Self::choice("menu", name, label, options)
    }

    /// What follows a line break in an option's label is shown as its hint.
    pub fn radios(
        name: impl Into<String>,
        label: impl Into<String>,
        options: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) -> Self {
        Self::choice("radios", name, label, options)
    }

    /// As [`radios`](Self::radios), but any number may be ticked.
    pub fn checkboxes(
        name: impl Into<String>,
        label: impl Into<String>,
        options: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) -> Self {
        Self::choice("checkboxes", name, label, options)
    }

    fn choice(
        kind: &'static str,
        name: impl Into<String>,
        label: impl Into<String>,
        options: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) -> Self {
        let options = options.into_iter().map(|(value, label)| (value.to_string(), label.to_string())).collect();
        Self { options, ..Self::of(kind, name, label) }
    }

    pub fn value(self, value: impl Display) -> Self {
        self.maybe([value])
    }

    /// Takes an optional value, or several.
    pub fn maybe(self, values: impl IntoIterator<Item = impl Display>) -> Self {
        Self { values: values.into_iter().map(|value| value.to_string()).collect(), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Marks it as something that must be seen to, and says why.
    pub fn wrong(self, fault: impl Into<String>) -> Self {
        Self { error: Some(fault.into()), ..self }
    }

    /// It means something only together with the other controls of this name.
    pub fn part_of(self, whole: &'static str) -> Self {
        Self { part_of: Some(whole), ..self }
    }

    /// Leaves out the options that do not suit, except one that is chosen.
    pub fn offering(mut self, suits: impl Fn(&str) -> bool) -> Self {
        self.options.retain(|(value, _)| suits(value) || self.values.contains(value));
        self
    }

    pub fn required(self) -> Self {
        self.attribute("required", "")
    }

    /// Such as `min`, `step`, `autocomplete` or `rows`.
    pub fn attribute(mut self, name: &'static str, value: impl Display) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name == name
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    /// The first line of what one of its options is called.
    pub fn option(&self, value: &str) -> Option<&str> {
        self.options.iter().find(|(own, _)| own == value)?.1.lines().next()
    }

    pub(super) fn shown(&self) -> &str {
        self.values.first().map_or("", String::as_str)
    }
}
