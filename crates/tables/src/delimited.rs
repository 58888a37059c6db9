//! Splits delimited text into rows.
//!
//! The `csv` crate does not fit here: it skips blank lines, which row numbers must count; it does not see a quotation
//! mark that follows a space; and it lets an unclosed one swallow the rows below without a word.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

use encoding_rs::UTF_8;

use crate::error::Error;
use crate::findings::Findings;
use crate::row::Row;
use crate::spool::{Spool, SpoolWriter};
use crate::table::{MAX_COLUMNS, MAX_ROW_BYTES, OPENING_ROWS, Source, named_header};
use crate::text::Text;

/// From the least to the most likely to be ordinary punctuation.
const SEPARATORS: [char; 4] = ['\t', '|', ';', ','];

/// Every row of a file, and its separator.
pub(crate) fn read(
    file: &mut dyn Source,
    is_name: &dyn Fn(&str) -> bool,
    findings: &mut Findings,
) -> Result<(Arc<Spool>, char), Error> {
    let (mut text, mut pending) = Text::open(file)?;
    if text.encoding().output_encoding() != UTF_8 {
        let name = text.encoding().name();
        findings.note(None, None, &format!("the file was read as {name}; if letters look wrong, save it as CSV UTF-8"));
    }
    let (separator, body) =
        declared_separator(&pending).unwrap_or_else(|| (likeliest_separator(&pending, is_name), &pending));
    let (mut spool, mut number, mut used) = (SpoolWriter::new(), 0, pending.len() - body.len());
    loop {
        let mut rows = Rows { rest: &pending[used..], separator, number };
        while !rows.rest.is_empty() {
            let row = rows.row();
            // A row that reaches the end of this piece may go on in the next.
            if rows.rest.is_empty() && !text.has_ended {
                if pending.len() - used > MAX_ROW_BYTES {
                    return Err(row.err().unwrap_or(Error::RowTooLong { row: rows.number }));
                }
                break;
            }
            spool.push(&row?)?;
            (number, used) = (rows.number, pending.len() - rows.rest.len());
        }
        if text.has_ended {
            return Ok((spool.finish()?, separator));
        }
        pending.drain(..std::mem::take(&mut used));
        text.read_on(&mut pending)?;
    }
}

/// Prefers the separator that reveals known names, then the one that gives the most rows one width, then the widest.
/// Failing all those, the file may be nothing but separators.
fn likeliest_separator(text: &str, is_name: &dyn Fn(&str) -> bool) -> char {
    let score = |&separator: &char| {
        let mut rows = Rows { rest: text, separator, number: 0 };
        let all = std::iter::from_fn(|| (!rows.rest.is_empty()).then(|| rows.row().ok())?);
        let rows: Vec<_> = all.filter(|row| !row.is_blank()).take(OPENING_ROWS).collect();
        let rows_of = |width| rows.iter().filter(|row| row.width() == width).count();
        let shape = rows.iter().map(Row::width).filter(|&width| width > 1).map(|width| (rows_of(width), width)).max();
        Reverse((named_header(&rows, is_name).map(|(_, names)| names), shape, rows.is_empty()))
    };
    SEPARATORS.into_iter().min_by_key(score).unwrap_or(',')
}

/// The separator that a first line such as `sep=;` declares, and the text below it. Spreadsheets hide that line, so
/// it takes no row number.
fn declared_separator(text: &str) -> Option<(char, &str)> {
    let (line, below) = text.split_at(text.find(['\r', '\n'])?);
    let (word, value) = line.trim_start_matches('"').split_once('=')?;
    let separator = value.chars().next().filter(|&c| c != '"' && !c.is_alphanumeric())?;
    word.eq_ignore_ascii_case("sep").then(|| (separator, after_line_end(below)))
}

fn after_line_end(text: &str) -> &str {
    text.strip_prefix("\r\n").or_else(|| text.strip_prefix(['\r', '\n'])).unwrap_or(text)
}

struct Rows<'a> {
    rest: &'a str,
    separator: char,
    number: usize,
}

impl<'a> Rows<'a> {
    /// An error leaves no `rest`.
    fn row(&mut self) -> Result<Row, Error> {
        self.number += 1;
        let mut row = Row::new(self.number);
        let mut rest = std::mem::take(&mut self.rest);
        for position in 1.. {
            let Some((cell, after)) = self.cell(rest) else {
                return Err(Error::UnclosedQuote { row: self.number, position });
            };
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
