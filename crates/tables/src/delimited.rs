//! Splits delimited text into rows.
//!
//! The `csv` crate does not fit here: it skips blank lines, which row numbers must count; it does not see a quotation
//! mark that follows a space; and it lets an unclosed one swallow the rows below without a word.

use std::borrow::Cow;

use crate::error::Error;
use crate::row::Row;
use crate::table::MAX_COLUMNS;

/// From the least to the most likely to be ordinary punctuation.
pub(crate) const SEPARATORS: [char; 4] = ['\t', '|', ';', ','];

/// The separator that a first line such as `sep=;` declares, and the text below it. Spreadsheets hide that line, so
/// it takes no row number.
pub(crate) fn declared_separator(text: &str) -> Option<(char, &str)> {
    let (line, below) = text.split_at(text.find(['\r', '\n'])?);
    let (word, value) = line.trim_start_matches('"').split_once('=')?;
    let separator = value.chars().next().filter(|&c| c != '"' && !c.is_alphanumeric())?;
    word.eq_ignore_ascii_case("sep").then(|| (separator, after_line_end(below)))
}

fn after_line_end(text: &str) -> &str {
    text.strip_prefix("\r\n").or_else(|| text.strip_prefix(['\r', '\n'])).unwrap_or(text)
}

/// The rows that are not blank. An error ends them.
pub(crate) struct Rows<'a> {
    rest: &'a str,
    separator: char,
    number: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, number: 0 }
    }

    fn row(&mut self) -> Result<Row, Error> {
        self.number += 1;
        let mut row = Row::new(self.number);
        let mut rest = std::mem::take(&mut self.rest);
        for position in 1.. {
            let unclosed = Error::UnclosedQuote { row: self.number, position };
            let (cell, after) = self.cell(rest).ok_or(unclosed)?;
            if position <= MAX_COLUMNS {
                row.push(&cell);
            } else if !cell.trim().is_empty() {
                return Err(Error::TooManyColumns { row: self.number });
            }
            match after.strip_prefix(self.separator) {
                Some(next) => rest = next,
                None => {
                    self.rest = after_line_end(after);
                    break;
                }
            }
        }
        Ok(row)
    }

    /// The cell that `text` starts with, and what follows it.
    fn cell(&self, text: &'a str) -> Option<(Cow<'a, str>, &'a str)> {
        let ends = [self.separator, '\r', '\n'];
        let padding = |c: char| c.is_whitespace() && !ends.contains(&c);
        let bare = || text.split_at(text.find(ends).unwrap_or(text.len()));
        let Some(quoted) = text.trim_start_matches(padding).strip_prefix('"') else {
            let (cell, after) = bare();
            return Some((cell.into(), after));
        };
        let mut close = quoted.find('"')?;
        while quoted[close + 1..].starts_with('"') {
            close += 2 + quoted[close + 2..].find('"')?;
        }
        let after = quoted[close + 1..].trim_start_matches(padding);
        if after.is_empty() || after.starts_with(ends) {
            return Some((quoted[..close].replace("\"\"", "\"").into(), after));
        }
        // Typed text may merely begin with a quotation, as in `"Hamlet" on film`.
        let (cell, after) = bare();
        (!quoted[..close].contains(ends)).then(|| (cell.into(), after))
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.row() {
                Ok(row) if row.is_blank() => {}
                row => return Some(row),
            }
        }
        None
    }
}
