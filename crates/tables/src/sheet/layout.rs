//! Which column supplies which field.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::unknown_field;
use super::{Sheet, Unused, Vocabulary};
use crate::cell::number;
use crate::error::Error;
use crate::findings::{Findings, quote};
use crate::options::Replacement;
use crate::question::Question;
use crate::table::{Column, Table};

#[derive(Clone)]
pub struct Layout<F> {
    pub sheet: Sheet,
    /// One column for each field, or several for one that is gathered or numbered, each with its number.
    fields: BTreeMap<F, Vec<(u8, Column)>>,
    pub attributes: BTreeMap<String, Column>,
    /// The fields whose codes are all whole numbers, and so can be rid of a spreadsheet's formatting.
    pub numeric: Vec<F>,
    replacements: Vec<(F, Replacement)>,
    /// The positions of columns that need no question, whether or not they are read.
    settled: Vec<usize>,
    left_out: Vec<F>,
}

impl<F: Vocabulary> Layout<F> {
    pub(super) fn new(
        sheet: &Sheet,
        mut fields: BTreeMap<F, Vec<(u8, Column)>>,
        attributes: BTreeMap<String, Column>,
        settled: Vec<usize>,
    ) -> Result<Self, Error> {
        let mapping = &sheet.options.mapping;
        let replacement = |it: &Replacement| {
            F::named(&it.field).map(|field| (field, it.clone())).ok_or_else(|| unknown_field::<F>("--value", &it.field))
        };
        let replacements = mapping.values.iter().map(replacement).collect::<Result<_, _>>()?;
        let left_out =
            mapping.map.iter().filter(|(_, column)| column.is_empty()).filter_map(|(name, _)| F::named(name)).collect();
        fields.retain(|_, columns| !columns.is_empty());
        let mut layout =
            Self { sheet: sheet.clone(), fields, attributes, numeric: Vec::new(), replacements, settled, left_out };
        // A heading among the rows has words where a code would be.
        let is_code = |value: &String| number::unformatted_code(value).is_some() || value.contains(" - ");
        let is_numeric = |column| sheet.table.values(column).all(|value| is_code(&value));
        layout.numeric =
            F::CODES.iter().copied().filter(|&field| layout.column(field).is_some_and(is_numeric)).collect();
        Ok(layout)
    }

    pub fn table(&self) -> &Table {
        &self.sheet.table
    }

    pub fn fields(&self) -> impl Iterator<Item = F> {
        self.fields.keys().copied()
    }

    pub fn has(&self, field: F) -> bool {
        self.fields.contains_key(&field)
    }

    pub fn is_mapped(&self, field: F) -> bool {
        self.has(field) && self.sheet.options.mapping.map.iter().any(|(name, _)| F::named(name) == Some(field))
    }

    pub fn column(&self, field: F) -> Option<&Column> {
        self.columns(field).next()
    }

    pub fn columns(&self, field: F) -> impl Iterator<Item = &Column> {
        self.fields.get(&field).into_iter().flatten().map(|(_, column)| column)
    }

    pub fn sample(&self, field: F) -> &[String] {
        self.column(field).map_or(&[], |column| self.table().sample(column))
    }

    /// A layout for each number that the numbered fields have, with that one's columns alone. A `shared` field that has
    /// one column for them all is in each.
    pub fn by_number(&self, shared: &[F]) -> Vec<Self> {
        let numbered = self.fields.iter().filter(|(field, _)| field.is_numbered());
        let numbers: BTreeSet<u8> = numbered.flat_map(|(_, columns)| columns).map(|(number, _)| *number).collect();
        let only = |number: u8| {
            let mut layout = self.clone();
            layout.fields.retain(|field, columns| {
                let is_for_all = shared.contains(field) && columns.len() == 1;
                columns.retain(|(own, _)| is_for_all || *own == number);
                field.is_numbered() && !columns.is_empty()
            });
            layout
        };
        numbers.into_iter().map(only).collect()
    }

    /// What `--value` says to read in place of this text.
    pub fn replacement(&self, field: F, text: &str) -> Option<&str> {
        let is_it = |(own, it): &&(F, Replacement)| *own == field && it.from.to_lowercase() == text.to_lowercase();
        self.replacements.iter().find(is_it).map(|(_, replacement)| replacement.to.as_str())
    }

    /// A field's own columns, and those of its parts.
    pub fn parts(&self, field: F) -> impl Iterator<Item = &Column> {
        self.fields().filter(move |part| *part == field || part.supplies() == field).flat_map(|part| self.columns(part))
    }

    /// The column to blame for a field: its own, or the first of those that it is made from.
    pub fn source(&self, field: F) -> Option<&Column> {
        self.column(field).or_else(|| self.parts(field).next())
    }

    /// The JSON fields that the file supplies.
    pub fn supplied(&self) -> Vec<F> {
        BTreeSet::from_iter(self.fields().map(F::supplies)).into_iter().collect()
    }

    /// Each column that is read, by its position, and what it is read as.
    pub fn uses(&self) -> impl Iterator<Item = (usize, String)> {
        let own =
            self.fields().flat_map(|field| self.columns(field).map(move |it| (it.position, field.name().to_owned())));
        let word = F::ATTRIBUTES.unwrap_or_default();
        own.chain(self.attributes.iter().map(move |(name, it)| (it.position, format!("{word}.{name}"))))
    }

    pub fn unused(&self) -> impl Iterator<Item = &Column> {
        let used: BTreeSet<_> = self.uses().map(|(position, _)| position).collect();
        self.table().columns().iter().filter(move |column| !used.contains(&column.position))
    }

    /// Asks about each unused column in which `suspect` sees a field that decides seats or order. It gives that field,
    /// and what the column looks like.
    pub fn ask_about_unused(
        &self,
        findings: &mut Findings,
        suspect: impl Fn(&Unused<'_>) -> Option<(F, &'static str)>,
    ) {
        let is_open =
            |column: &&Column| !self.settled.contains(&column.position) && !self.table().sample(column).is_empty();
        for column in self.unused().filter(is_open) {
            let is_wanted =
                |(field, _): &(F, &str)| ![*field, field.supplies()].iter().any(|it| self.left_out.contains(it));
            let suspected = suspect(&Unused::new(self.table(), column)).or_else(|| self.half_fitting(column));
            if let Some((field, looks)) = suspected.filter(is_wanted) {
                let example = quote(&self.table().sample(column)[0]);
                let reason = format!("is not read, but looks like {looks}, with values such as {example}");
                findings.ask(Question::of_column(column, &reason, &[field.name()]));
            }
        }
    }

    /// A column whose name ends in that of a field of words, and only some of whose words are known.
    fn half_fitting(&self, column: &Column) -> Option<(F, &'static str)> {
        let (field, _) =
            F::of_header(&column.name).filter(|(field, _)| !field.meanings().is_empty() && !self.has(*field))?;
        (!field.shape()?.is_contradicted_by(self.table().sample(column))).then_some((field, "what its name says"))
    }

    /// Fails on the first field that is needed and has no column.
    pub fn require(&self, needs: &[(F, bool)]) -> Result<(), Error> {
        match needs.iter().find(|&&(field, needed)| needed && !self.has(field)) {
            Some((field, _)) => Err(Error::missing(field.name(), self.table())),
            None => Ok(()),
        }
    }

    /// Mapping by position would otherwise lose the first row of a file that has no header.
    pub fn require_header(&self, field: F, is_value: impl Fn(&str) -> bool) -> Result<(), Error> {
        match self.column(field) {
            Some(column) if is_value(&column.name) => Err(Error::NoHeader { row: self.table().header_row() }),
            _ => Ok(()),
        }
    }
}
