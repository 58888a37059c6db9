//! Meetings packed in one cell: `MWF 10:00-10:50 Hall 2; Th 14:00-15:50`, or `LE,TuTh,16:00 - 17:20,Hall 2|…`.

use crate::cell::clock::{self, Clock};
use crate::cell::date::Written;
use crate::cell::{days, is_absent};

pub struct Packed<'a> {
    /// Days of the week, a date, or nothing.
    pub when: &'a str,
    pub times: (Clock, Clock),
    pub location: &'a str,
}

pub fn pieces(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(['|', ';', '\n']).map(str::trim).filter(|piece| !piece.is_empty())
}

/// Whether a column's meetings begin with their kind. One meeting cannot tell: `TU,W` may be a tutorial on Wednesday.
pub fn are_labelled<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let (mut labelled, mut unlabelled) = (0, 0);
    for (before, ..) in cells.flat_map(pieces).filter_map(clock::find_range) {
        let before = before.trim_end().trim_end_matches(',');
        let is_whole = days::read(before).is_ok() || Written::read(before).is_some();
        if before.contains(',') && !is_whole { labelled += 1 } else { unlabelled += 1 }
    }
    labelled > unlabelled
}

/// `None` where the piece says that there is no time.
pub fn read(piece: &str, labelled: bool) -> Result<Option<Packed<'_>>, &'static str> {
    let piece = piece.split_once(',').filter(|_| labelled).map_or(piece, |(_kind, rest)| rest);
    let Some((before, start, end, after)) = clock::find_range(piece) else {
        if piece.split(',').take(2).all(|part| is_unscheduled(part.trim())) {
            return Ok(None);
        }
        return Err("is not a meeting such as \"MWF 10:00-10:50 Hall 2\"");
    };
    // Rooms such as `10-250` look like times, but have no colons.
    if after.contains(':') && clock::find_range(after).is_some() {
        return Err("has more than one time; put a semicolon between meetings");
    }
    let edges = [' ', ',', '@'];
    Ok(Some(Packed { when: before.trim_matches(edges), times: (start, end), location: after.trim_matches(edges) }))
}

/// Whether a cell of days or times says that there are none.
pub fn is_unscheduled(text: &str) -> bool {
    const WORDS: [&str; 7] = ["arr", "arranged", "by arrangement", "by appointment", "online", "async", "asynchronous"];
    is_absent(text) || WORDS.iter().any(|word| text.trim_end_matches('.').eq_ignore_ascii_case(word))
}
