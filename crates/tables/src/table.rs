//! A file as named columns and rows of text, whatever it lists.

use std::cmp::Reverse;
use std::fmt;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;

use serde::Serialize;

use crate::cell::one_line;
use crate::error::Error;
use crate::findings::{Findings, Note, Skipped, quote};
use crate::row::Row;
use crate::spool::{Spool, SpoolReader};
use crate::{delimited, workbook};

/// Room for the export of a million entries.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// Rows that are not blank, the header included.
pub const MAX_ROWS: usize = 2_000_000;
pub const MAX_COLUMNS: usize = 1_000;
pub(crate) const MAX_ROW_BYTES: usize = 1 << 20;

/// How far down the header is looked for, and how much of a file decides its separator.
pub(crate) const OPENING_ROWS: usize = 50;
/// A column's sample is this many of its first values, and as many again from all through the file.
const SAMPLED_VALUES: usize = 100;
const SAMPLED_CHARACTERS: usize = 200;

/// A file that can be read more than once.
pub trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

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

/// Its rows stay on disk, and a copy is cheap.
#[derive(Clone, Debug)]
pub struct Table {
    header_row: usize,
    columns: Arc<[Column]>,
    /// For each position, values that are not blank.
    samples: Arc<[Vec<String>]>,
    spool: Arc<Spool>,
    /// The spool's index of each row of data.
    kept: Arc<Vec<u32>>,
    notes: Vec<Note>,
    pub(crate) skipped: Skipped,
}

impl Table {
    /// Reads a file, taking its first row of about full width as the header.
    pub fn read(mut file: impl Source) -> Result<Self, Error> {
        Self::read_expecting(&mut file, false, &|_| false)
    }

    /// Column names that the caller knows find the header where shape cannot, as under a block of export details.
    pub(crate) fn read_expecting(
        file: &mut dyn Source,
        skip_bad_rows: bool,
        is_name: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Error> {
        if file.seek(SeekFrom::End(0))? > MAX_FILE_BYTES {
            return Err(Error::TooLarge);
        }
        file.rewind()?;
        let mut findings = Findings::default();
        let (spool, separator) = if workbook::is_zip(file)? {
            let (spool, sheet) = workbook::read(file)?;
            if let Some(sheet) = sheet {
                findings.note(None, None, &format!("of the workbook's sheets, {} was read", quote(&sheet)));
            }
            (spool, None)
        } else {
            delimited::read(file, is_name, &mut findings).map(|(spool, separator)| (spool, Some(separator)))?
        };

        let opening: Vec<_> = spool.rows().take(OPENING_ROWS).collect();
        spool.check()?;
        let start = named_header(&opening, is_name).map(|(index, _)| index).or_else(|| first_full_row(&opening));
        let (above, header) = start.map(|start| (&opening[..start], &opening[start])).ok_or(Error::Empty)?;
        for row in above {
            findings.note(Some(row.number()), None, "is above the column names and was skipped");
        }
        let (mut kept, mut samples) = (Vec::with_capacity(spool.len()), vec![Vec::new(); header.width()]);
        let (mut overflows, stride) = (Findings::default(), spool.len().div_ceil(SAMPLED_VALUES));
        for (index, row) in spool.rows().enumerate().skip(above.len() + 1) {
            // Paged reports repeat their header, and text copied from a chat may bring its code fence along.
            if row.filled().eq(header.filled()) || index + 1 == spool.len() && row.filled().eq(["```"]) {
                continue;
            }
            kept.push(index as u32);
            match separator {
                Some(separator) if row.cells().skip(header.width()).any(|cell| !cell.is_empty()) => {
                    overflows.problem(row.number(), None, overflow(header, separator));
                    continue;
                }
                Some(_) => {}
                // A workbook's cells cannot slip, so one beyond the last name is in a column that has none.
                None => samples.resize(samples.len().max(row.width()), Vec::new()),
            }
            for (sample, position) in samples.iter_mut().zip(1..) {
                if (sample.len() < SAMPLED_VALUES || index % stride == 0) && !row.cell(position).is_empty() {
                    sample.push(row.cell(position).chars().take(SAMPLED_CHARACTERS).collect::<String>());
                }
            }
        }
        spool.check()?;
        let columns = (1..=samples.len()).map(|position| Column { position, name: header.cell(position).into() });
        let columns = columns.filter(|column| !column.name.is_empty() || !samples[column.position - 1].is_empty());
        let mut table = Self {
            header_row: header.number(),
            columns: columns.collect(),
            samples: samples.into(),
            spool,
            kept: Arc::new(kept),
            notes: findings.finish()?,
            skipped: Skipped::default(),
        };
        overflows.finish().map(drop).or_else(|error| if skip_bad_rows { table.skip(error) } else { Err(error) })?;
        Ok(table)
    }

    /// Drops the rows that an error blames, or gives the error back if that would not help.
    pub(crate) fn skip(&mut self, error: Error) -> Result<(), Error> {
        let Error::Cells { problems, rows, needs_date_order: false, .. } = &error else { return Err(error) };
        let is_sound = |index: &u32| rows.binary_search(&self.spool.number(*index)).is_err();
        let sound: Vec<_> = self.kept.iter().copied().filter(is_sound).collect();
        if sound.is_empty() || sound.len() == self.kept.len() {
            return Err(error);
        }
        self.kept = Arc::new(sound);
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

    pub fn row_count(&self) -> usize {
        self.kept.len()
    }

    /// The rows below the header that are not blank. If the disk fails they end early, and [`check`](Self::check) fails.
    pub fn rows(&self) -> impl Iterator<Item = Row> + use<> {
        let mut reader = self.reader();
        (0..self.row_count()).map_while(move |index| reader.row(index))
    }

    pub fn check(&self) -> Result<(), Error> {
        self.spool.check()
    }

    pub(crate) fn reader(&self) -> RowReader {
        RowReader { kept: self.kept.clone(), spool: self.spool.reader() }
    }

    pub(crate) fn row_numbered(&self, number: usize) -> Option<Row> {
        self.spool.reader().row(self.spool.index_of(number)?)
    }

    pub(crate) fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// A column's name for a report, with its position if the name alone would not identify it.
    pub(crate) fn label(&self, column: &Column) -> String {
        let name = one_line(&column.name).replace(char::is_control, "");
        let namesakes = self.columns.iter().filter(|other| other.name.eq_ignore_ascii_case(&column.name)).count();
        if name.is_empty() || namesakes > 1 { format!("{name} (#{})", column.position).trim().into() } else { name }
    }

    /// The cells of a column that are not blank. It reads the whole file, where a [sample](Self::sample) reads nothing.
    pub(crate) fn values(&self, column: &Column) -> impl Iterator<Item = String> + use<> {
        let (position, is_empty) = (column.position, self.sample(column).is_empty());
        let rows = self.rows().take(if is_empty { 0 } else { usize::MAX });
        rows.map(move |row| row.cell(position).to_owned()).filter(|cell| !cell.is_empty())
    }

    /// Enough of those to tell what it holds. Long ones are cut short.
    pub(crate) fn sample(&self, column: &Column) -> &[String] {
        &self.samples[column.position - 1]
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
        Err(Error::UnknownColumn { field: field.into(), name: name.into(), columns: self.columns.to_vec() })
    }
}

/// Reads a table's rows by their index, in any order.
pub(crate) struct RowReader {
    kept: Arc<Vec<u32>>,
    spool: SpoolReader,
}

impl RowReader {
    pub fn row(&mut self, index: usize) -> Option<Row> {
        self.spool.row(*self.kept.get(index)?)
    }
}

fn overflow(header: &Row, separator: char) -> String {
    format!(
        "has more cells than the {} column names in row {}; put quotation marks around a cell that contains {separator:?}",
        header.width(),
        header.number()
    )
}

/// A column name without its case, spacing and punctuation, so that `Max. Enroll` and `max_enroll` are one.
pub(crate) fn name_key(name: &str) -> String {
    name.replace('#', "number").chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The index of the first row with the most known names, and their count. One name alone could be a title.
pub(crate) fn named_header(rows: &[Row], is_name: &dyn Fn(&str) -> bool) -> Option<(usize, usize)> {
    let counts = rows.iter().map(|row| row.filled().filter(|cell| is_name(cell)).count()).enumerate();
    counts.filter(|&(_, names)| names > 1).min_by_key(|&(_, names)| Reverse(names))
}

fn first_full_row(rows: &[Row]) -> Option<usize> {
    let fullest = rows.iter().map(|row| row.filled().count()).max()?;
    rows.iter().position(|row| row.filled().count() * 3 >= fullest * 2)
}
