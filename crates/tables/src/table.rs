//! A file as named columns and rows of text, whatever it lists.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;

use crate::cell::date::Order;
use crate::cell::one_line;
use crate::delimited::{Rows, SEPARATORS, declared_separator};
use crate::encoding::decode;
use crate::error::Error;
use crate::findings::{Findings, Note, Skipped, quote};
use crate::manner::Manner;
use crate::row::Row;
use crate::workbook;

/// Room for the export of a million entries.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// Rows that are not blank, the header included.
pub const MAX_ROWS: usize = 2_000_000;
pub const MAX_COLUMNS: usize = 1_000;

/// How far down the header is looked for, and how much of a file decides its separator.
const OPENING_ROWS: usize = 50;

/// Names may repeat or be blank, so a column is known by its position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Column {
    /// Counted from one.
    pub position: usize,
    pub name: String,
}

impl fmt::Display for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(formatter, "column {}", self.position),
            name => write!(formatter, "column {} {}", self.position, quote(name)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    header_row: usize,
    columns: Vec<Column>,
    rows: Vec<Row>,
    notes: Vec<Note>,
    pub(crate) date_order: Option<Order>,
    pub(crate) skipped: Skipped,
}

impl Table {
    /// Reads a file, taking its first row of about full width as the header.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Self::read_expecting(bytes, &Manner::default(), &|_| false)
    }

    /// Column names that the caller knows find the header where shape cannot, as under a block of export details.
    pub(crate) fn read_expecting(bytes: &[u8], manner: &Manner, is_name: &dyn Fn(&str) -> bool) -> Result<Self, Error> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::TooLarge);
        }
        let mut findings = Findings::default();
        let (mut rows, separator) = if workbook::is_zip(bytes) {
            let (rows, sheet) = workbook::read(bytes)?;
            if let Some(sheet) = sheet {
                findings.note(None, None, &format!("of the workbook's sheets, {} was read", quote(&sheet)));
            }
            (rows, None)
        } else {
            delimited_rows(bytes, is_name, &mut findings).map(|(rows, separator)| (rows, Some(separator)))?
        };

        let opening = &rows[..rows.len().min(OPENING_ROWS)];
        let start = named_header(opening, is_name).map(|(index, _)| index).or_else(|| first_full_row(opening));
        let start = start.ok_or(Error::Empty)?;
        for row in rows.drain(..start) {
            findings.note(Some(row.number()), None, "is above the column names and was skipped");
        }
        let header = rows.remove(0);
        // Text copied from a chat or a web page may bring its code fence along.
        rows.pop_if(|row| row.filled().eq(["```"]));
        // Paged reports repeat their header.
        rows.retain(|row| !row.filled().eq(header.filled()));
        let mut overflows = Findings::default();
        let width = match separator {
            Some(separator) => {
                let message = format!(
                    "has more cells than the {} column names in row {}; put quotation marks around a cell that \
                     contains {separator:?}",
                    header.width(),
                    header.number()
                );
                let overflowing =
                    rows.iter().filter(|row| row.cells().skip(header.width()).any(|cell| !cell.is_empty()));
                overflowing.for_each(|row| overflows.problem(row.number(), None, &message));
                header.width()
            }
            // A workbook's cells cannot slip, so one beyond the last name is in a column that has none.
            None => rows.iter().map(Row::width).fold(header.width(), usize::max),
        };
        let columns = (1..=width)
            .map(|position| Column { position, name: header.cell(position).into() })
            .filter(|column| !column.name.is_empty() || rows.iter().any(|row| !row.cell(column.position).is_empty()))
            .collect();
        let (notes, date_order, skipped) = (findings.finish()?, manner.date_order, Skipped::default());
        let mut table = Self { header_row: header.number(), columns, rows, notes, date_order, skipped };
        overflows.finish().map(drop).or_else(|error| table.skip(error, manner))?;
        Ok(table)
    }

    /// Drops the rows that an error blames, or gives the error back if that is not allowed or would not help.
    pub(crate) fn skip(&mut self, error: Error, manner: &Manner) -> Result<(), Error> {
        let Error::Cells { problems, rows, needs_date_order: false, .. } = &error else { return Err(error) };
        let is_bad = |row: &Row| rows.binary_search(&row.number()).is_ok();
        if !manner.skip_bad_rows || !self.rows.iter().any(is_bad) || self.rows.iter().all(is_bad) {
            return Err(error);
        }
        self.rows.retain(|row| !is_bad(row));
        self.skipped.rows.extend(rows);
        self.skipped.rows.sort_unstable();
        self.skipped.problems.extend_from_slice(problems);
        Ok(())
    }

    /// The number of the row that names the columns.
    pub fn header_row(&self) -> usize {
        self.header_row
    }

    /// Every column that has a name or a value.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The rows below the header that are not blank.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// A column's name for a report, with its position if the name alone would not identify it.
    pub(crate) fn label(&self, column: &Column) -> String {
        let name = one_line(&column.name).replace(char::is_control, "");
        let namesakes = self.columns.iter().filter(|other| other.name.eq_ignore_ascii_case(&column.name)).count();
        if name.is_empty() || namesakes > 1 { format!("{name} (#{})", column.position).trim().into() } else { name }
    }

    /// The cells of a column that are not blank.
    pub(crate) fn values(&self, column: &Column) -> impl Iterator<Item = &str> {
        let position = column.position;
        self.rows.iter().map(move |row| row.cell(position)).filter(|cell| !cell.is_empty())
    }

    /// The column that `--map field=name` means: by its name, exactly or loosely, or by position as `#3` or `3`.
    pub(crate) fn find(&self, field: &str, name: &str) -> Result<&Column, Error> {
        let position = name.strip_prefix('#').unwrap_or(name).parse::<usize>().ok();
        let key = name_key(name);
        let tests: [&dyn Fn(&Column) -> bool; 4] = [
            &|column| name.starts_with('#') && Some(column.position) == position,
            &|column| column.name.to_lowercase() == name.to_lowercase(),
            &|column| !key.is_empty() && name_key(&column.name) == key,
            &|column| Some(column.position) == position,
        ];
        for test in tests {
            let found: Vec<_> = self.columns.iter().filter(|column| test(column)).collect();
            match found[..] {
                [] => {}
                [column] => return Ok(column),
                _ => {
                    let columns = found.into_iter().cloned().collect();
                    return Err(Error::AmbiguousColumn { field: field.into(), columns });
                }
            }
        }
        Err(Error::UnknownColumn { field: field.into(), name: name.into(), columns: self.columns.clone() })
    }
}

fn delimited_rows(
    bytes: &[u8],
    is_name: &dyn Fn(&str) -> bool,
    findings: &mut Findings,
) -> Result<(Vec<Row>, char), Error> {
    let decoded = decode(bytes)?;
    if let Some(encoding) = decoded.inferred {
        let message = format!("the file was read as {encoding}; if letters look wrong, save it as CSV UTF-8");
        findings.note(None, None, &message);
    }
    let text = decoded.text.as_ref();
    let (separator, text) = declared_separator(text).unwrap_or_else(|| (likeliest_separator(text, is_name), text));
    let rows = Rows::new(text, separator).take(MAX_ROWS + 1).collect::<Result<Vec<_>, _>>()?;
    if rows.len() > MAX_ROWS {
        return Err(Error::TooManyRows);
    }
    Ok((rows, separator))
}

/// A column name without its case, spacing and punctuation, so that `Max. Enroll` and `max_enroll` are one.
pub(crate) fn name_key(name: &str) -> String {
    name.replace('#', "number").chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Prefers the separator that reveals known names, then the one that gives the most rows one width, then the widest.
/// Failing all those, the file may be nothing but separators.
fn likeliest_separator(text: &str, is_name: &dyn Fn(&str) -> bool) -> char {
    let score = |&separator: &char| {
        let rows: Vec<_> = Rows::new(text, separator).take(OPENING_ROWS).map_while(Result::ok).collect();
        let rows_of = |width| rows.iter().filter(|row| row.width() == width).count();
        let shape = rows.iter().map(Row::width).filter(|&width| width > 1).map(|width| (rows_of(width), width)).max();
        Reverse((named_header(&rows, is_name).map(|(_, names)| names), shape, rows.is_empty()))
    };
    SEPARATORS.into_iter().min_by_key(score).unwrap_or(',')
}

/// The index of the first row with the most known names, and their count. One name alone could be a title.
fn named_header(rows: &[Row], is_name: &dyn Fn(&str) -> bool) -> Option<(usize, usize)> {
    let counts = rows.iter().map(|row| row.filled().filter(|cell| is_name(cell)).count()).enumerate();
    counts.filter(|&(_, names)| names > 1).min_by_key(|&(_, names)| Reverse(names))
}

fn first_full_row(rows: &[Row]) -> Option<usize> {
    let fullest = rows.iter().map(|row| row.filled().count()).max()?;
    rows.iter().position(|row| row.filled().count() * 3 >= fullest * 2)
}
