//! Days of the week: `MWF`, `TR`, `TuTh`, `Mon/Wed`, `Monday to Friday`.

use seatline_core::Day;

use super::day_names::{self, LANGUAGES, SPANISH_LETTERS};
use super::plain;

const NAMES: [&str; 7] = ["mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays"];
const LETTERS: &str = "mtwrfsu";
const NOT_DAYS: &str = "is not days of the week such as MWF, TR, TuTh or Mon/Wed";

/// The languages that a column's days may be in. One cell cannot tell: `Do` is a Thursday in German and a Sunday in
/// Spanish. With none, they are in English.
#[derive(Clone, Debug, Default)]
pub struct Languages {
    known: Vec<usize>,
    /// Where Thursday is `H`, as in `MTWHF`, `TH` is two days.
    thursday_is_h: bool,
}

impl Languages {
    /// Those that read the most of these cells, if that is more than English does.
    pub fn of(cells: &[&str]) -> Self {
        let has_lone_h =
            |cell: &&str| cell.chars().all(|c| "MTWHFSU".contains(c)) && cell.replace("TH", "").contains('H');
        if cells.iter().any(has_lone_h) {
            return Self { known: Vec::new(), thursday_is_h: true };
        }
        let in_english = cells.iter().filter(|cell| read(cell).is_ok()).count();
        if in_english == cells.len() {
            return Self::default();
        }
        let has_x = cells.iter().any(|cell| cell.contains('X'));
        let known = (0..LANGUAGES.len()).filter(|language| has_x || *language != SPANISH_LETTERS);
        let count =
            |language: usize| cells.iter().filter_map(|cell| day_names::read(cell, &LANGUAGES[language])).count();
        let counts: Vec<_> = known.map(|language| (count(language), language)).collect();
        let most = counts.iter().map(|(count, _)| *count).max().filter(|most| *most > in_english);
        let known = counts.into_iter().filter(|(count, _)| Some(*count) == most).map(|(_, language)| language);
        Self { known: known.collect(), thursday_is_h: false }
    }

    pub fn read(&self, text: &str) -> Result<Vec<Day>, &'static str> {
        if self.thursday_is_h {
            return read(&text.replace('H', "R"));
        }
        let mut readings = self.known.iter().filter_map(|language| day_names::read(text, &LANGUAGES[*language]));
        // Among days in another language, only English names are safe to read, and not letters.
        let Some(mut days) = readings.next() else {
            return read(text).and_then(|days| {
                (self.known.is_empty() || text.len() >= 3 * days.len()).then_some(days).ok_or(NOT_DAYS)
            });
        };
        if readings.any(|other| other != days) {
            return Err("is different days in different languages; write them in full");
        }
        days.sort_unstable();
        days.dedup();
        Ok(days.into_iter().map(|index| Day::ALL[index]).collect())
    }
}

/// The days in the week's order, in English.
pub fn read(text: &str) -> Result<Vec<Day>, &'static str> {
    if text == "SU" {
        return Err("could be Sunday, or Saturday and Sunday; write Sun or Sat/Sun");
    }
    let text = plain(text);
    let mut days = match range(&text) {
        Some(days) => days?,
        None => list(&text).ok_or(NOT_DAYS)?,
    };
    days.sort_unstable();
    if days.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err("names a day twice; write Thursday as R or Th, and Sunday as U or Su");
    }
    Ok(days.into_iter().map(|index| Day::ALL[index]).collect())
}

/// Whether a column of one day marks this row: `Y`, `X`, or the day's own letter.
pub fn is_marked(text: &str, day: Day) -> Result<bool, &'static str> {
    match plain(text).as_str() {
        "y" | "yes" | "x" | "1" | "true" => Ok(true),
        "n" | "no" | "0" | "false" => Ok(false),
        _ if read(text).is_ok_and(|days| days == [day]) => Ok(true),
        _ => Err("is not Y or N"),
    }
}

/// A day's index from its name, or from two or more letters of it.
pub(super) fn named(word: &str) -> Option<usize> {
    NAMES.iter().position(|name| word.len() > 1 && name.starts_with(word)).or((word == "weds").then_some(2))
}

fn single(word: &str) -> Option<usize> {
    named(word).or_else(|| LETTERS.find(word).filter(|_| word.len() == 1))
}

fn range(text: &str) -> Option<Result<Vec<usize>, &'static str>> {
    if text == "weekdays" {
        return Some(Ok((0..5).collect()));
    }
    [" to ", " through ", " thru ", "-"].into_iter().find_map(|joint| {
        let (first, last) = text.split_once(joint)?;
        let (first, last) = (single(first.trim_matches([' ', '.']))?, single(last.trim_matches([' ', '.']))?);
        let length = (last + 7 - first) % 7;
        // Timetables write `M-W` and `T-Th` for two days as often as for three.
        if joint == "-" && length == 2 {
            return Some(Err("could be two days or three; list them, as in Mon/Wed or Mon/Tue/Wed"));
        }
        Some(Ok((0..=length).map(|step| (first + step) % 7).collect()))
    })
}

fn list(text: &str) -> Option<Vec<usize>> {
    let mut days = Vec::new();
    for part in text.split([',', '/', ';', '&', '+', '|']) {
        if let Some(range) = range(part.trim()) {
            days.extend(range.ok()?);
            continue;
        }
        // A lone dash among other days may be a range; several are separators or stand for free days, as in `M-W----`.
        if part.matches('-').count() == 1 {
            return None;
        }
        for word in part.split([' ', '.', '-', '_']).filter(|word| !matches!(*word, "" | "and")) {
            days.extend(named(word).map(|day| vec![day]).or_else(|| run(word))?);
        }
    }
    (!days.is_empty()).then_some(days)
}

/// Days written without spaces, each in three letters, each in two, or mostly in one.
fn run(word: &str) -> Option<Vec<usize>> {
    if !word.is_ascii() {
        return None;
    }
    let in_steps = |step: usize| -> Option<Vec<usize>> {
        (0..word.len()).step_by(step).map(|start| named(word.get(start..start + step)?)).collect()
    };
    in_steps(3).or_else(|| in_steps(2)).or_else(|| {
        // `SU` is Sunday beside other pairs, and Saturday and Sunday beside an R. With neither it could be either.
        let has_pairs = ["tu", "th", "sa"].iter().any(|pair| word.contains(pair));
        if word.contains("su") && !has_pairs && !word.contains('r') {
            return None;
        }
        let (mut days, mut rest) = (Vec::new(), word);
        while !rest.is_empty() {
            let is_pair = has_pairs && matches!(rest.get(..2), Some("tu" | "th" | "sa" | "su"));
            let (day, after) = rest.split_at(if is_pair { 2 } else { 1 });
            days.push(single(day)?);
            rest = after;
        }
        Some(days)
    })
}
