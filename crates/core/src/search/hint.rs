//! Words that say when a section meets, or that it has a seat.

use std::ops::RangeInclusive;

use crate::course::Day::{self, Friday, Monday, Thursday, Tuesday, Wednesday};
use crate::course::TimeOfDay;

const DAY_NAMES: [&str; 7] = ["mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays"];

pub(super) enum Hint {
    /// Meets on each of these days, and perhaps on others.
    Days(&'static [Day]),
    /// Has a meeting that starts within these minutes of the day.
    Starts(RangeInclusive<u16>),
    Open,
}

impl Hint {
    /// Reads a word twice over, because only its punctuation tells `14:00` from course 1400.
    pub fn read(typed: &str, squeezed: &str) -> Option<Self> {
        match squeezed {
            "open" => Some(Self::Open),
            "mw" => Some(Self::Days(&[Monday, Wednesday])),
            "wf" => Some(Self::Days(&[Wednesday, Friday])),
            "mwf" => Some(Self::Days(&[Monday, Wednesday, Friday])),
            "tr" | "tth" | "tuth" => Some(Self::Days(&[Tuesday, Thursday])),
            _ => day(squeezed).map(Self::Days).or_else(|| start(typed).map(Self::Starts)),
        }
    }
}

fn day(word: &str) -> Option<&'static [Day]> {
    let day = DAY_NAMES.iter().position(|name| word.len() >= 3 && name.starts_with(word))?;
    Some(&Day::ALL[day..=day])
}

/// `10am` is any time in that hour, and `10:30` is that minute.
fn start(word: &str) -> Option<RangeInclusive<u16>> {
    let (clock, half) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
    let (hour, minute) = clock.split_once(':').map_or((clock, None), |(hour, minute)| (hour, Some(minute)));
    let hour = match (hour.parse::<u8>().ok()?, half) {
        (hour @ 1..=12, "am" | "a.m.") => hour % 12,
        (hour @ 1..=12, "pm" | "p.m.") => hour % 12 + 12,
        // Nobody who types 2:00 wants a class at night.
        (hour @ 1..=6, "") if minute.is_some() && !clock.starts_with('0') => hour + 12,
        (hour, "") if minute.is_some() => hour,
        _ => return None,
    };
    let (minute, leeway) = match minute {
        None => (0, 59),
        Some(minute) if minute.len() == 2 => (minute.parse().ok()?, 0),
        Some(_) => return None,
    };
    let start = TimeOfDay::new(hour, minute)?.minutes();
    Some(start..=start + leeway)
}
