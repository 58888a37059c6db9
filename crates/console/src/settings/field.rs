//! One setting on the form: its controls, how what they send is read, and the presets that show it.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::registrar::rule_name;
use seatline_core::{
    Accent, Capability, Credits, Decider, Email, Grade, Invalid, Milestone, Period, QuietHours, Rule, Time, Zone,
};
use serde_json::{Value, json};

use crate::ui::{Answers, Control};

/// What was sent, beside what the form would have sent untouched.
pub(super) struct Sent<'a> {
    pub answers: &'a Answers,
    pub stored: &'a Answers,
    pub old_zone: &'a Zone,
    pub new_zone: &'a Zone,
}

impl Sent<'_> {
    /// A time that was typed is in the zone that is being saved. One that was left alone stays the instant that it was.
    fn instant(&self, name: &str) -> Result<Option<Time>, Invalid> {
        let is_untouched = self.answers.text(name) == self.stored.text(name);
        self.answers.instant(name, if is_untouched { self.old_zone } else { self.new_zone })
    }
}

type Reader = fn(&Sent<'_>, &str) -> Result<Value, Invalid>;

/// A setting's name and its value.
pub(super) type Named<'a, T> = (&'static str, &'a T);

pub(super) struct Field {
    pub name: &'static str,
    pub controls: Vec<Control>,
    pub read: Reader,
    /// It is shown where the preset has any of these. Empty is everywhere.
    pub needs: &'static [Capability],
}

fn text(sent: &Sent<'_>, name: &str) -> Result<Value, Invalid> {
    Ok(sent.answers.string(name).into())
}

impl Field {
    fn new(name: &'static str, control: Control, read: Reader) -> Self {
        Self { name, controls: vec![control], read, needs: &[] }
    }

    pub fn flag((name, value): Named<'_, bool>, label: impl Into<String>) -> Self {
        Self::new(name, Control::check(name, label, *value), |sent, name| Ok(sent.answers.flag(name).into()))
    }

    pub fn choice((name, value): Named<'_, impl Display>, label: &str, options: &[(&str, &str)]) -> Self {
        Self::new(name, Control::radios(name, label, options.iter().copied()).value(value), text)
    }

    pub fn line((name, value): Named<'_, Option<String>>, label: &str) -> Self {
        Self::new(name, Control::text(name, label).maybe(value), text)
    }

    pub fn address((name, value): Named<'_, Option<Email>>, label: &str) -> Self {
        Self::new(name, Control::of("email", name, label).maybe(value), text)
    }

    pub fn milestones((name, value): Named<'_, Vec<Milestone>>, label: &str) -> Self {
        let lines: Vec<_> = value.iter().map(|it| format!("{}, {}", it.referrals, it.reward)).collect();
        Self::new(name, Control::area(name, label).value(lines.join("\n")).attribute("rows", 3), read_milestones)
    }

    pub fn prose((name, value): Named<'_, Option<String>>, label: &str) -> Self {
        Self::new(name, Control::area(name, label).maybe(value).attribute("rows", 3), text)
    }

    pub fn count((name, value): Named<'_, impl Copy + Into<Option<u16>>>, label: &str) -> Self {
        let control = Control::of("number", name, label).maybe((*value).into());
        Self::new(name, control, |sent, name| Ok(sent.answers.whole::<u16>(name)?.into()))
    }

    pub fn credits((name, value): Named<'_, Option<Credits>>, label: &str) -> Self {
        Self::new(name, Control::credits(name, label, *value), |sent, name| Ok(json!(sent.answers.credits(name)?)))
    }

    pub fn period((name, value): Named<'_, Period>, label: &str) -> Self {
        Self::new(name, Control::period(name, label, Some(value)), |sent, name| Ok(json!(sent.answers.period(name)?)))
    }

    pub fn date((name, value): Named<'_, Option<jiff::civil::Date>>, label: &str) -> Self {
        let control = Control::of("date", name, label).maybe(value);
        Self::new(name, control, |sent, name| Ok(json!(sent.answers.date(name)?)))
    }

    pub fn instant((name, value): Named<'_, Option<Time>>, label: &str, zone: &Zone) -> Self {
        Self::new(name, Control::instant(name, label, zone, *value), |sent, name| Ok(json!(sent.instant(name)?)))
    }

    pub fn colour((name, value): Named<'_, Option<Accent>>, label: &str) -> Self {
        Self::new(name, Control::of("color", name, label).value(value.unwrap_or_default()), |sent, name| {
            Ok(json!(sent.answers.parse::<Accent>(name)?.filter(|accent| *accent != Accent::default())))
        })
    }

    pub fn quiet_hours((name, value): Named<'_, Option<QuietHours>>) -> Self {
        const UNTIL: &str = "quiet_until";
        let from = Control::of("time", name, "Quiet hours begin at").maybe(value.map(|quiet| quiet.from));
        let mut field = Self::new(name, from, |Sent { answers, .. }, name| {
            if answers.text(name).or(answers.text(UNTIL)).is_none() {
                return Ok(Value::Null);
            }
            Ok(json!(QuietHours { from: answers.require(name)?, until: answers.require(UNTIL)? }))
        });
        field.controls.push(Control::of("time", UNTIL, "Quiet hours end at").maybe(value.map(|quiet| quiet.until)));
        field
    }

    pub fn windows((name, value): Named<'_, BTreeMap<String, Time>>, zone: &Zone) -> Self {
        let mut controls = Vec::new();
        let windows = value.iter().map(|(group, time)| (Some(group), Some(*time))).chain([(None, None)]);
        for (index, (group, time)) in windows.enumerate() {
            let hint = if group.is_some() {
                "Clear it to remove this window."
            } else {
                "Add a window for a group, spelled as on the roster. Once it is saved, the table above shows whom it matches."
            };
            let label = format!("Group {}", index + 1);
            let begins = Control::instant(&format!("window_{index}"), &format!("{label} may begin at"), zone, time);
            let group = Control::text(format!("group_{index}"), label).maybe(group).hint(hint);
            controls.extend([group, begins].map(|control| control.part_of(name)));
        }
        Self { name, controls, read: read_windows, needs: &[] }
    }

    pub fn words((name, value): Named<'_, Vec<String>>, label: &str) -> Self {
        Self::new(name, Control::text(name, label).value(value.join(", ")), |sent, name| {
            Ok(sent.answers.items(name).into())
        })
    }

    pub fn grade((name, value): Named<'_, Option<Grade>>, label: &str) -> Self {
        let grades = Grade::ALL.iter().rev().map(|grade| (grade.as_str(), grade.as_str()));
        Self::new(name, Control::menu(name, label, [("", "No exception")].into_iter().chain(grades)).maybe(value), text)
    }

    pub fn deciders((name, value): Named<'_, BTreeMap<Rule, Decider>>) -> Self {
        let options = [
            ("", "Students cannot ask"),
            ("instructor", "The instructor"),
            ("adviser", "Their adviser"),
            ("registrar", "The registrar"),
        ];
        let control = |rule: &Rule| {
            Control::menu(format!("{name}.{rule}"), rule_name(*rule), options).maybe(value.get(rule)).part_of(name)
        };
        let read: Reader = |sent, name| {
            let decider = |rule: &Rule| Some((rule.to_string(), sent.answers.string(&format!("{name}.{rule}"))?));
            Ok(Rule::ALL.iter().filter_map(decider).collect())
        };
        Self {
            name,
            controls: Rule::ALL.iter().filter(|rule| **rule != Rule::NotOpen).map(control).collect(),
            read,
            needs: &[],
        }
    }

    /// Changes its first control.
    pub fn with(mut self, change: impl FnOnce(Control) -> Control) -> Self {
        self.controls[0] = change(std::mem::take(&mut self.controls[0]));
        self
    }

    pub fn hint(self, hint: &str) -> Self {
        self.with(|control| control.hint(hint))
    }

    pub fn only_with(self, needs: &'static [Capability]) -> Self {
        Self { needs, ..self }
    }
}

fn read_windows(sent: &Sent<'_>, _: &str) -> Result<Value, Invalid> {
    let mut windows = BTreeMap::new();
    for (index, group) in sent.answers.pairs().filter_map(|(name, group)| Some((name.strip_prefix("group_")?, group))) {
        let field = format!("window_{index}");
        windows.insert(group.trim(), sent.instant(&field)?.ok_or_else(|| Invalid::missing(field))?);
    }
    Ok(json!(windows))
}

fn read_milestones(sent: &Sent<'_>, name: &str) -> Result<Value, Invalid> {
    let milestone = |line: &str| {
        let (referrals, reward) = line.split_once(',')?;
        Some(Milestone { referrals: referrals.trim().parse().ok()?, reward: reward.trim().to_owned() })
    };
    let all: Option<Vec<_>> = sent.answers.lines(name).map(milestone).collect();
    let mut all = all.ok_or_else(|| Invalid::new(name, "must have a number, a comma and a reward on each line"))?;
    all.sort_by_key(|milestone| milestone.referrals);
    Ok(json!(all))
}
