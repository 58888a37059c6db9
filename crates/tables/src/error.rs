//! Why a file was refused, in words for the person who made it.

use crate::findings::{Problem, quote};
use crate::question::Question;
use crate::table::{Column, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROW_BYTES, MAX_ROWS, Table};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the file is larger than {} MiB; split it and import each part", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the workbook is too large once unpacked; save it as CSV, or split it and import each part")]
    UnpacksTooLarge,
    #[error("the file has more than {MAX_ROWS} rows; split it and import each part")]
    TooManyRows,
    #[error("the file has more than {most} {what}; split it and import each part")]
    TooMany { most: usize, what: &'static str },
    #[error("row {row} has more than {MAX_COLUMNS} columns; remove those that are not needed")]
    TooManyColumns { row: usize },
    #[error("row {row} is longer than {} MiB; remove the columns that are not needed", MAX_ROW_BYTES >> 20)]
    RowTooLong { row: usize },
    #[error("the file could not be read, or copied to the temporary folder: {0}")]
    Io(String),
    #[error("the file is {kind}, not a text table; open it in a spreadsheet program and save it as CSV or XLSX")]
    NotText { kind: &'static str },
    #[error("line {line} has bytes that are not {encoding} like the rest; retype it and save the file as CSV UTF-8")]
    BrokenText { line: usize, encoding: &'static str },
    #[error("the file is empty")]
    Empty,
    #[error("the file has column names in row {header} but no rows below them")]
    NoRows { header: usize },
    #[error("row {row} holds values where column names should be; add a row of names above it")]
    NoHeader { row: usize },
    #[error(
        "row {row}, column {position}: the cell opens with a quotation mark that does not close at its end; \
         close it, and double any quotation marks inside"
    )]
    UnclosedQuote { row: usize, position: usize },
    #[error("{flag}: {} is not a field; the fields are {}", quote(field), known.join(", "))]
    UnknownField { flag: &'static str, field: String, known: Vec<String> },
    #[error("--map gives `{field}` more than once; keep one")]
    MappedTwice { field: String },
    #[error("--map {field}: there is no column {}; the file has {}", quote(name), list(columns))]
    UnknownColumn { field: String, name: String, columns: Vec<Column> },
    #[error(
        "no column was recognised as `{field}`; name one with --map {field}=COLUMN. The file has {}",
        list(columns)
    )]
    MissingColumn { field: &'static str, columns: Vec<Column> },
    #[error("`{field}` could be any of {}; choose with {}", list(columns), choices(field, columns))]
    AmbiguousColumn { field: String, columns: Vec<Column> },
    #[error("--term is given, but no column was recognised as `term`; name one with --map term=COLUMN")]
    NoTerms,
    #[error("{}", questions(.0))]
    Questions(Vec<Question>),
    /// The first few bad cells in row order, and how many more there are.
    #[error("{}", lines(problems, *more))]
    Cells {
        problems: Vec<Problem>,
        more: usize,
        /// Every row that has one, in order.
        rows: Vec<usize>,
        /// One of them is that a column's dates read both ways, which skipping rows does not settle.
        needs_date_order: bool,
    },
}

impl Error {
    pub(crate) fn missing(field: &'static str, table: &Table) -> Self {
        Self::MissingColumn { field, columns: table.columns().to_vec() }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error.to_string())
    }
}

fn questions(questions: &[Question]) -> String {
    let opening = match questions.len() {
        1 => "the file raises a question; run it again with one of its options".to_owned(),
        count => format!("the file raises {count} questions; run it again with one option for each"),
    };
    questions.iter().fold(opening, |text, question| format!("{text}\n\n{question}"))
}

const COLUMNS_SHOWN: usize = 40;

fn list(columns: &[Column]) -> String {
    let mut names: Vec<_> = columns.iter().take(COLUMNS_SHOWN).map(Column::to_string).collect();
    if columns.len() > COLUMNS_SHOWN {
        names.push(format!("and {} more", columns.len() - COLUMNS_SHOWN));
    }
    names.join(", ")
}

/// Positions, since they need no quoting in a shell and tell apart columns of one name.
fn choices(field: &str, columns: &[Column]) -> String {
    let choices = columns.iter().take(COLUMNS_SHOWN).map(|column| format!("--map {field}=#{}", column.position));
    choices.collect::<Vec<_>>().join(" or ")
}

fn lines(problems: &[Problem], more: usize) -> String {
    let mut lines: Vec<_> = problems.iter().map(Problem::to_string).collect();
    if more > 0 {
        lines.push(format!("and {more} more"));
    }
    lines.join("\n")
}
