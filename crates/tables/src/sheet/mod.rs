//! A table whose columns are known by the fields that they supply: what every kind of import has in common.

mod cells;
mod choice;
pub mod dates;
mod header;
mod layout;
mod repeats;
mod shape;
mod terms;
mod unused;
mod vocabulary;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

pub use self::cells::Cells;
pub use self::choice::Choice;
pub use self::header::Header;
pub use self::layout::Layout;
pub use self::repeats::{Outcome, extend_distinct, fill};
pub use self::shape::Shape;
pub use self::terms::Terms;
pub use self::unused::Unused;
pub use self::vocabulary::{Claim, Vocabulary, WordTable, Words};
use crate::error::Error;
use crate::findings::{Findings, Note, Skipped, quote};
use crate::memory::{Remembered, recall};
use crate::options::{ImportOptions, Mapping};
use crate::question::{Question, Topic};
use crate::row::Row;
use crate::survey::Survey;
use crate::table::{Source, Table, name_key};

/// The meaning of a status whose rows are not imported.
pub const SKIP: &str = "skip";

/// A table, and all that has been said about how to read it.
#[derive(Clone)]
pub struct Sheet {
    pub table: Table,
    /// Its mapping includes what is remembered, and has columns by position.
    pub options: Arc<ImportOptions>,
    remembered: Arc<Mapping>,
    /// It is Seatline's own export, whose cells mean just what they say.
    pub is_own: bool,
}

/// How a file was understood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reading {
    /// Each field that was read, as `--map` names it, and the header of its column.
    #[serde(serialize_with = "as_object")]
    pub columns: Vec<(&'static str, String)>,
    pub unused_columns: Vec<String>,
    /// How many rows of data were read.
    pub rows: usize,
    /// How many of those are not for this list, by the reason.
    pub left_out: BTreeMap<&'static str, usize>,
    pub notes: Vec<Note>,
    pub skipped: Skipped,
    /// The options that were taken from an earlier file with the same columns.
    pub remembered: Vec<String>,
    /// What to keep for the next such file.
    #[serde(skip)]
    pub to_remember: Remembered,
}

impl Reading {
    /// Fails if anything was found that refuses the file.
    pub(crate) fn finish<F: Vocabulary>(
        layout: &Layout<F>,
        rows: usize,
        findings: &mut Findings,
    ) -> Result<Self, Error> {
        let Sheet { table, options, remembered, .. } = &layout.sheet;
        let notes = [table.notes(), &findings.finish()?].concat();
        let headers = |field| layout.columns(field).map(|column| table.label(column)).collect::<Vec<_>>().join(" + ");
        let fields = layout.fields().map(|field| (field.name(), headers(field)));
        let word = F::ATTRIBUTES.unwrap_or_default();
        let attributes = layout.attributes.values().map(|column| (word, table.label(column)));
        Ok(Self {
            columns: fields.chain(attributes).collect(),
            unused_columns: layout.unused().map(|column| table.label(column)).collect(),
            rows,
            left_out: findings.left_out.clone(),
            notes,
            skipped: table.skipped.clone(),
            remembered: remembered.as_flags(),
            to_remember: Remembered::new(table, &options.mapping),
        })
    }
}

fn as_object<S: serde::Serializer>(columns: &[(&'static str, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(columns.iter().map(|(field, header)| (field, header)))
}

/// Gives a file's table to `understand`, and again without its bad rows if those are to be skipped. Whatever comes of
/// it, `survey` is left describing the columns. A file that has `own_columns`, in order, is our own export.
pub fn read<F: Vocabulary, T>(
    file: &mut dyn Source,
    options: &ImportOptions,
    own_columns: &[&str],
    survey: &mut Survey,
    understand: impl Fn(&Sheet, &mut Findings) -> Result<T, Error>,
) -> Result<T, Error> {
    let table = open::<F>(file, options)?;
    *survey = Survey::of::<F>(&table);
    let [mapping, remembered] = recall(&table, &options.mapping, &options.remembered)?;
    survey.mapping = mapping.clone();
    let mut names = table.columns().iter().map(|column| column.name.as_str());
    let is_own = !own_columns.is_empty() && own_columns.iter().all(|own| names.any(|name| name == *own));
    let options = Arc::new(ImportOptions { mapping, remembered: Vec::new(), ..options.clone() });
    let mut sheet = Sheet { table, options, remembered: Arc::new(remembered), is_own };
    // Leaving one row out can spoil another, as when it was the pool that the other lies within.
    loop {
        let mut findings = Findings::default();
        let understood = understand(&sheet, &mut findings);
        sheet.table.check()?;
        describe::<F>(survey, findings);
        match understood {
            Err(error) if sheet.options.skip_bad_rows => sheet.table.skip(error)?,
            understood => return understood,
        }
    }
}

fn describe<F: Vocabulary>(survey: &mut Survey, findings: Findings) {
    for column in survey.columns.iter_mut().filter(|_| !findings.uses.is_empty()) {
        let used = findings.uses.iter().find(|(position, _)| *position == column.position);
        column.field = used.map(|(_, field)| field.clone());
    }
    let answered = survey.mapping.values.iter().filter_map(|it| {
        let field = F::named(&it.field)?;
        Some(Question {
            answer: Some(it.to.clone()),
            ..value_question(field, &it.from, field.meanings().iter().copied())
        })
    });
    survey.questions = findings.questions.into_iter().chain(answered).collect();
}

fn value_question<F: Vocabulary>(
    field: F,
    from: &str,
    answers: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
) -> Question {
    let value = if from.is_empty() { "a blank".into() } else { quote(from) };
    let text = format!("What does {value} mean in `{}`?", field.name());
    Question::new(Topic::Value { field: field.name().into(), from: from.into() }, text, answers)
}

/// The table under the row that has the most headers known to `F`, named in the map or remembered.
fn open<F: Vocabulary>(file: &mut dyn Source, options: &ImportOptions) -> Result<Table, Error> {
    let remembered = options.remembered.iter().flat_map(Remembered::names).map(str::to_owned);
    let named = options.mapping.map.iter().map(|(_, name)| name_key(name)).chain(remembered);
    let named: Vec<_> = named.filter(|key| key.contains(char::is_alphabetic) && !key.starts_with("number")).collect();
    let is_name = |cell: &str| match F::of_header(cell) {
        Some((field, _)) => field.marks_header(),
        None => !named.is_empty() && named.contains(&name_key(cell)),
    };
    let table = Table::read_expecting(file, options.skip_bad_rows, &is_name)?;
    if table.row_count() == 0 {
        return Err(Error::NoRows { header: table.header_row() });
    }
    Ok(table)
}

/// How many rows are of data: all but a last one of the word "Total" and figures. `key` is the field that says what a
/// row is about.
pub fn data_rows<F: Vocabulary>(layout: &Layout<F>, key: F, findings: &mut Findings) -> usize {
    let above = layout.table().row_count() - 1;
    match layout.table().reader().row(above).filter(|last| above > 0 && is_total(last, layout, key)) {
        Some(last) => {
            findings.note(Some(last.number()), None, "is a total and was skipped");
            above
        }
        None => above + 1,
    }
}

fn is_total<F: Vocabulary>(row: &Row, layout: &Layout<F>, key: F) -> bool {
    let mut words = row.filled().filter(|cell| cell.contains(char::is_alphabetic));
    let (Some(word), None) = (words.next(), words.next()) else { return false };
    // A total may add up a column of codes too, but then the word comes first.
    let has_own_key = layout.column(key).is_some_and(|key| ![word, ""].contains(&row.cell(key.position)));
    let is_a_parent = |column| layout.table().values(column).any(|parent| parent == word);
    matches!(name_key(word).as_str(), "total" | "totals" | "grandtotal" | "sum")
        && (!has_own_key || row.cell(1) == word)
        && !F::PARENT.and_then(|parent| layout.column(parent)).is_some_and(is_a_parent)
}
