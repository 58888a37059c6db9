//! A table whose columns are known by the fields that they supply: what every kind of import has in common.

mod cells;
mod choice;
pub mod dates;
mod layout;
mod repeats;
mod vocabulary;

use serde::Serialize;

pub use self::cells::Cells;
pub use self::choice::Choice;
pub use self::layout::Layout;
pub use self::repeats::{Outcome, extend_distinct, fill};
pub use self::vocabulary::{Claim, Vocabulary, Words};
use crate::error::Error;
use crate::findings::{Findings, Note, Skipped};
use crate::manner::Manner;
use crate::row::Row;
use crate::survey::Survey;
use crate::table::{Table, name_key};

/// Pairs of a field and the name or `#position` of its column.
pub type Map = [(String, String)];

/// How a file was understood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reading {
    /// Each field that was read, as `--map` names it, and the header of its column.
    #[serde(serialize_with = "as_object")]
    pub columns: Vec<(&'static str, String)>,
    pub unused_columns: Vec<String>,
    /// How many rows of data were read.
    pub rows: usize,
    pub notes: Vec<Note>,
    pub skipped: Skipped,
    /// The field that each column supplies, by its position.
    #[serde(skip)]
    uses: Vec<(usize, String)>,
}

/// What a kind of file is read into.
pub trait Understood {
    fn reading(&self) -> &Reading;
}

impl Reading {
    /// Fails if anything was found that refuses the file.
    pub(crate) fn finish<F: Vocabulary>(
        layout: &Layout<'_, F>,
        rows: usize,
        findings: Findings,
    ) -> Result<Self, Error> {
        let table = layout.table;
        let notes = [table.notes(), &findings.finish()?].concat();
        let headers = |field| layout.columns(field).map(|column| table.label(column)).collect::<Vec<_>>().join(" + ");
        let fields = layout.fields().map(|field| (field.name(), headers(field)));
        let word = F::ATTRIBUTES.unwrap_or_default();
        let attributes = layout.attributes.values().map(|column| (word, table.label(column)));
        let own = layout
            .fields()
            .flat_map(|field| layout.columns(field).map(move |it| (it.position, field.name().to_owned())));
        let uses =
            own.chain(layout.attributes.iter().map(|(name, it)| (it.position, format!("{word}.{name}")))).collect();
        let unused = table.columns().iter().filter(|column| !layout.uses(column));
        let unused_columns = unused.map(|column| table.label(column)).collect();
        Ok(Self {
            columns: fields.chain(attributes).collect(),
            unused_columns,
            rows,
            notes,
            skipped: table.skipped.clone(),
            uses,
        })
    }
}

fn as_object<S: serde::Serializer>(columns: &[(&'static str, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(columns.iter().map(|(field, header)| (field, header)))
}

/// Gives a file's table to `understand`, and again without its bad rows if those are to be skipped. Whatever comes of
/// it, `survey` is left describing the columns.
pub fn read<F: Vocabulary, T: Understood>(
    bytes: &[u8],
    manner: &Manner,
    survey: &mut Survey,
    understand: impl Fn(&Table) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut table = open::<F>(bytes, manner)?;
    *survey = Survey::of::<F>(&table);
    // Leaving one row out can spoil another, as when it was the pool that the other lies within.
    let understood = loop {
        match understand(&table) {
            Ok(understood) => break understood,
            Err(error) => table.skip(error, manner)?,
        }
    };
    for column in &mut survey.columns {
        let used = understood.reading().uses.iter().find(|(position, _)| *position == column.position);
        column.field = used.map(|(_, field)| field.clone());
    }
    Ok(understood)
}

/// The table under the row that has the most headers known to `F` or named in the map.
fn open<F: Vocabulary>(bytes: &[u8], manner: &Manner) -> Result<Table, Error> {
    let mapped: Vec<_> =
        manner.map.iter().map(|(_, name)| name_key(name)).filter(|key| key.contains(char::is_alphabetic)).collect();
    let is_name = |cell: &str| match F::of_header(cell) {
        Some((field, _)) => field.marks_header(),
        None => !mapped.is_empty() && mapped.contains(&name_key(cell)),
    };
    let table = Table::read_expecting(bytes, manner, &is_name)?;
    if table.rows().is_empty() {
        return Err(Error::NoRows { header: table.header_row() });
    }
    Ok(table)
}

/// The rows of data: all but a last one of the word "Total" and figures. `key` is the field that says what a row is
/// about.
pub fn rows<'a, F: Vocabulary>(layout: &Layout<'a, F>, key: F, findings: &mut Findings) -> &'a [Row] {
    match layout.table.rows() {
        [rows @ .., last] if is_total(last, rows, layout, key) => {
            findings.note(Some(last.number()), None, "is a total and was skipped");
            rows
        }
        rows => rows,
    }
}

fn is_total<F: Vocabulary>(row: &Row, above: &[Row], layout: &Layout<'_, F>, key: F) -> bool {
    let mut words = row.filled().filter(|cell| cell.contains(char::is_alphabetic));
    let (Some(word), None) = (words.next(), words.next()) else { return false };
    let is_named_above = |position| above.iter().any(|row| row.cell(position) == word);
    // A total may add up a column of codes too, but then the word comes first.
    let has_own_key = layout.column(key).is_some_and(|key| ![word, ""].contains(&row.cell(key.position)));
    matches!(name_key(word).as_str(), "total" | "totals" | "grandtotal" | "sum")
        && !above.is_empty()
        && (!has_own_key || row.cell(1) == word)
        && !F::PARENT.and_then(|parent| layout.column(parent)).is_some_and(|column| is_named_above(column.position))
}
