//! Attributes and their values, as people would say them.

use std::collections::BTreeSet;

use jiff::civil::Date;
use seatline_core::{Day, Named, Wants};

use crate::wording::{any_of, capitalised};

/// "Seating area" for `seating_area`.
pub fn title(name: &str) -> String {
    match name {
        "program_id" => "Programme".into(),
        "day" => "Days".into(),
        "time_of_day" => "Times of day".into(),
        Wants::ACCESSIBLE => "Step-free access".into(),
        _ => capitalised(&name.replace('_', " ")),
    }
}

/// "Monday" for a `day` of `mon`, and "Step-free access" for an `accessible` of `true`.
pub fn value(name: &str, value: &str) -> String {
    let day = || Day::ALL.iter().find(|day| day.to_string() == value).map(|day| day.name().to_owned());
    let known = match (name, value) {
        (_, "true") => Some(title(name)),
        (_, "false") => Some(format!("Not {}", name.replace('_', " "))),
        ("day", _) => day(),
        ("date", _) => value.parse().ok().map(date),
        _ if name == Named::Grade.as_str() && value.len() <= 2 => Some(format!("Grade {value}")),
        _ => None,
    };
    known.unwrap_or_else(|| capitalised(&value.replace('_', " ")))
}

/// "Friday 12 March 2027".
pub fn date(date: Date) -> String {
    date.strftime("%A %-d %B %Y").to_string()
}

/// A phrase for each want, the times last: "Check-up", "Monday or Friday", "Morning".
pub fn phrases(wants: &Wants) -> Vec<String> {
    let mut wants: Vec<_> = wants.0.iter().collect();
    wants.sort_by_key(|(name, _)| Wants::OF_THE_START.contains(&name.as_str()));
    let turn = |text: &&String| {
        let of_day = Wants::TIMES_OF_DAY.iter().position(|time| time == text);
        Day::ALL.iter().position(|day| day.to_string() == **text).or(of_day)
    };
    let phrase = |(name, values): (&String, &BTreeSet<String>)| {
        let mut values: Vec<_> = values.iter().collect();
        values.sort_by_key(turn);
        any_of(values.into_iter().map(|text| value(name, text)))
    };
    wants.into_iter().map(phrase).collect()
}
