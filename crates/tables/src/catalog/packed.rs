//! Meetings packed in one cell: `MWF 10:00-10:50 Hall 2; Th 14:00-15:50`, `LE,TuTh,16:00 - 17:20,Hall 2|…`, or
//! `Tue Thu | 9:30 AM - 11:00 AM | 2027-09-07 - 2027-12-02 | Hall 2` with its parts in any order.

use seatline_core::Day;

use super::components::is_kind;
use crate::cell::clock::{self, Clock};
use crate::cell::date::Written;
use crate::cell::days::Languages;
use crate::cell::is_unscheduled;

pub enum When {
    Weekly(Vec<Day>),
    Once(Written),
}

pub struct Packed {
    pub when: Option<When>,
    pub times: (Clock, Clock),
    pub dates: Option<(Written, Written)>,
    pub location: String,
}

/// What only a whole column can tell.
#[derive(Default)]
pub struct Style {
    pub languages: Languages,
    /// Its meetings begin with their kind. One meeting cannot tell: `TU,W` may be a tutorial on Wednesday.
    is_labelled: bool,
}

const EDGES: [char; 4] = [' ', ',', '@', '-'];

/// A bar parts meetings where there are several times, and the parts of a meeting where there is one.
pub fn pieces(cell: &str) -> Vec<&str> {
    let has_time = |part: &&str| clock::find_range(part).is_some() && part.contains([':', 'm', 'M']);
    let lines = cell.split([';', '\n']).flat_map(|line| match line.split('|').filter(has_time).count() {
        1 => vec![line],
        _ => line.split('|').collect(),
    });
    lines.map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

impl Style {
    pub fn of_days(sample: &[String]) -> Self {
        let cells: Vec<_> = sample.iter().map(String::as_str).filter(|cell| !is_unscheduled(cell)).collect();
        Self { languages: Languages::of(&cells), is_labelled: false }
    }

    pub fn of_meetings(sample: &[String]) -> Self {
        let ranges = sample.iter().flat_map(|cell| pieces(cell)).filter_map(clock::find_range);
        let openings: Vec<_> = ranges.map(|(before, ..)| before.trim_matches([' ', ',', '|'])).collect();
        let languages = Languages::of(&openings);
        let has_label = |text: &&&str| {
            let is_whole = languages.read(text).is_ok() || Written::read(text).is_some();
            text.split_once(',').is_some_and(|(label, _)| !label.contains(' ')) && !is_whole
        };
        let is_labelled = openings.iter().filter(has_label).count() * 2 > openings.len();
        Self { languages, is_labelled }
    }

    /// `None` where the text says that there are no days.
    pub fn when(&self, text: &str) -> Result<Option<When>, &'static str> {
        if is_unscheduled(text) {
            return Ok(None);
        }
        let after_kind = |reason| {
            text.split_once(' ').filter(|(kind, _)| is_kind(kind)).map_or(Err(reason), |(_, days)| self.when(days))
        };
        match Written::read_in_term(text) {
            Some(date) => Ok(Some(When::Once(date))),
            None => self.languages.read(text).map(|days| Some(When::Weekly(days))).or_else(after_kind),
        }
    }

    /// `None` where the piece says that there is no time.
    pub fn read(&self, piece: &str) -> Result<Option<Packed>, &'static str> {
        let piece = piece.split_once(',').filter(|_| self.is_labelled).map_or(piece, |(_kind, rest)| rest);
        let (piece, mut dates) = without_dates(piece);
        let Some((before, start, end, after)) = clock::find_range(&piece) else {
            let has_no_time = piece.split([',', '|']).take(2).all(|part| is_unscheduled(part.trim()))
                || piece.rsplit([' ', '|']).next().is_some_and(|last| matches!(last, "TBA" | "TBD" | "ARR"));
            return if has_no_time { Ok(None) } else { Err("is not a meeting such as \"MWF 10:00-10:50 Hall 2\"") };
        };
        // Rooms such as `10-250` look like times, but have no colons.
        if after.contains(':') && clock::find_range(after).is_some() {
            return Err("has more than one time; put a semicolon between meetings");
        }
        let split = |text| -> Vec<&str> {
            str::split(text, '|').map(|part| part.trim_matches(EDGES)).filter(|part| !part.is_empty()).collect()
        };
        let (mut parts, opening) = ([split(before), split(after)].concat(), split(before));
        let is_days = |part: &&str| matches!(self.when(part), Ok(Some(When::Weekly(_))));
        // What follows the time is a room, unless nothing comes before it.
        let looked_at = if opening.is_empty() { parts.len().min(1) } else { opening.len() };
        let when = match parts[..looked_at].iter().position(is_days).or(opening.len().checked_sub(1)) {
            Some(index) => self.when(parts.remove(index))?,
            None => None,
        };
        if let Some(index) = parts.iter().position(|part| part.contains(['/', '-']) && Written::read(part).is_some()) {
            dates = dates.or(Written::read_range(parts.remove(index)));
        }
        Ok(Some(Packed { when, times: (start, end), dates, location: parts.join(" ") }))
    }
}

/// The piece without the longest run of its words that is a range of dates, and that range.
fn without_dates(piece: &str) -> (String, Option<(Written, Written)>) {
    let is_edge = |c: char| matches!(c, ' ' | '|' | '(' | ')' | ',');
    let edges = || piece.match_indices(is_edge).map(|(index, _)| index);
    let starts = [0].into_iter().chain(edges().map(|index| index + 1)).take(30);
    let found = starts.into_iter().find_map(|start| {
        let ends = edges().chain([piece.len()]).filter(|end| (start + 7..start + 50).contains(end));
        ends.collect::<Vec<_>>().into_iter().rev().find_map(|end| {
            let text = &piece[start..end];
            // A date may carry the name of its day, which here is the meeting's.
            let first = text.split(is_edge).next().unwrap_or_default();
            let begins = first.starts_with(char::is_numeric) || Written::read(&format!("{first} 1 2000")).is_some();
            let could_be = text.ends_with(|c: char| c.is_ascii_digit()) && !text.contains([':', '|', '(']) && begins;
            Some((start..end, could_be.then(|| Written::read_two(text))??))
        })
    });
    match found {
        Some((span, dates)) => ([&piece[..span.start], &piece[span.end..]].concat().replace("()", ""), Some(dates)),
        None => (piece.to_owned(), None),
    }
}
