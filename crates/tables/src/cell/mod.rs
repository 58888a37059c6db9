//! The values that cells hold, in the spellings that people and spreadsheets give them.
//!
//! An error here is the rest of a sentence that begins with the cell's text.

pub mod clock;
pub mod course;
pub mod date;
mod day_names;
pub mod days;
pub mod instant;
pub mod language;
pub mod list;
pub mod number;
pub mod term;
pub mod zone_letters;

use crate::table::name_key;

/// Lower-case text on one line, with word processors' dashes and full-width characters as their ASCII twins.
pub fn plain(text: &str) -> String {
    let twin = |c: char| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2019}' => '\'',
        _ => narrow(c),
    };
    one_line(text).chars().map(|c| twin(c).to_ascii_lowercase()).collect()
}

/// A full-width character's ASCII twin.
pub fn narrow(c: char) -> char {
    match c {
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        _ => c,
    }
}

/// Text with each run of spaces and line breaks as one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a cell is blank, or says in words that there is nothing to give.
pub fn is_absent(text: &str) -> bool {
    const WORDS: &[&str] = &["", "na", "none", "null", "tba", "tbd", "tobeannounced", "tobearranged"];
    // Most cells are settled here, without being copied.
    if text.is_empty() || text.len() > 30 || text.contains(|c: char| c.is_ascii_digit() || matches!(c, '#' | '@')) {
        return text.is_empty();
    }
    let letters: String = plain(text).chars().filter(|c| !matches!(c, ' ' | '.' | '/' | '-')).collect();
    WORDS.contains(&letters.as_str()) || text.split([' ', '-']).all(|word| matches!(word, "" | "TBA" | "TBD"))
}

/// Whether a cell of days or times says that there are none.
pub fn is_unscheduled(text: &str) -> bool {
    const WORDS: &str = "arr arranged byarrangement byappointment byappt online async asynchronous onlineasynchronous \
                         doesnotmeet nomeeting nomeetings nomeetingpattern nosetmeetingtime unscheduled selfpaced web \
                         hoursarranged tobedetermined";
    is_absent(text) || text.len() <= 30 && is_among(WORDS, &name_key(text))
}

/// `words` are parted by spaces.
pub fn is_among(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|known| known == word)
}

/// Whether a cell holds what a failed formula leaves behind.
pub fn is_formula_error(text: &str) -> bool {
    matches!(text, "#N/A" | "#REF!" | "#VALUE!" | "#DIV/0!" | "#NAME?" | "#NUM!" | "#NULL!" | "#SPILL!" | "#ERROR!")
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Splits off the digits that `text` starts with.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}
