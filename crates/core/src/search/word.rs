//! One word of a search, and the rows that it matches.

use std::cell::OnceCell;

use super::bits::Bits;
use super::hint::Hint;
use super::index::{Field, Index};
use super::typo::Typo;

/// What a word is taken for.
enum Reading {
    Text,
    /// The rows that meet at that time match, as well as those with the text.
    Time(Bits),
    /// The rows that have a seat match, as well as those with the text.
    Open,
    Typo(Typo),
}

pub(super) struct Word<'a> {
    index: &'a Index,
    text: String,
    reading: Reading,
    /// A full page of courses needs no look at the titles.
    begun: [OnceCell<Bits>; Field::ALL.len()],
}

impl<'a> Word<'a> {
    /// Reads a word, and takes out of `candidates` rows that it cannot match.
    pub fn narrowing(candidates: &mut Bits, index: &'a Index, text: String, hint: Option<Hint>) -> Self {
        let mut rows = index.substrings.candidates(&text);
        let is_found = || rows.clone().into_rows().any(|row| index.substrings.has(row, &text));
        let reading = match hint {
            Some(Hint::Days(days)) => Reading::Time(index.timetable.meeting_on_all(days)),
            Some(Hint::Starts(minutes)) => Reading::Time(index.timetable.starting(minutes)),
            Some(Hint::Open) => Reading::Open,
            None => Typo::new(&text).filter(|_| !is_found()).map_or(Reading::Text, Reading::Typo),
        };
        let word = Self { index, text, reading, begun: Default::default() };
        match &word.reading {
            Reading::Text => candidates.keep(&rows),
            Reading::Time(meeting) => {
                rows.add(meeting);
                candidates.keep(&rows);
            }
            Reading::Open => {}
            Reading::Typo(_) => candidates.keep(word.begun(Field::Code)),
        }
        word
    }

    pub fn is_typo(&self) -> bool {
        matches!(self.reading, Reading::Typo(_))
    }

    pub fn is_hint(&self) -> bool {
        matches!(self.reading, Reading::Time(_) | Reading::Open)
    }

    /// The rows in which the word begins a term of this field, or of a better one.
    pub fn begun(&self, field: Field) -> &Bits {
        self.begun[field as usize].get_or_init(|| {
            let none = || Bits::none(self.index.pools.len());
            let mut rows = field.better().map_or_else(none, |better| self.begun(better).clone());
            match &self.reading {
                Reading::Typo(typo) => self.index.dictionary(field).add_meant(typo, &mut rows),
                _ => self.index.dictionary(field).add_prefixed(&self.text, &mut rows),
            }
            rows
        })
    }

    /// As [`Self::begun`], but a hint stands for what it means. Seats are not indexed, so `open` rules nothing out.
    pub fn meant(&self, field: Field) -> Option<&Bits> {
        match &self.reading {
            Reading::Time(meeting) => Some(meeting),
            Reading::Open => None,
            Reading::Text | Reading::Typo(_) => Some(self.begun(field)),
        }
    }

    /// Whether a row that was left a candidate really matches.
    pub fn confirms(&self, row: usize, is_open: impl Fn() -> bool) -> bool {
        let has_text = || self.index.substrings.has(row, &self.text);
        match &self.reading {
            Reading::Text => has_text(),
            Reading::Time(meeting) => meeting.contains(row) || has_text(),
            Reading::Open => has_text() || is_open(),
            Reading::Typo(_) => true,
        }
    }
}
