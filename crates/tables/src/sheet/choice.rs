//! Choosing each field's column: by `--map`, else by header.

use std::collections::BTreeMap;

use super::{Claim, Layout, Map, Vocabulary};
use crate::error::Error;
use crate::findings::Findings;
use crate::table::{Column, Table};

/// The columns still in the running for each field. Ties are judged last, so that nobody is asked to choose between
/// columns that would not be read.
pub struct Choice<'a, F> {
    pub table: &'a Table,
    pub claims: BTreeMap<F, Vec<(Claim, &'a Column)>>,
    /// A field that is mapped to no column is left out.
    pub mapped: BTreeMap<F, Vec<&'a Column>>,
    attributes: BTreeMap<&'a str, Option<&'a Column>>,
    ignored: Vec<&'a Column>,
}

/// Mapped to this, a column is not read.
const IGNORE: &str = "ignore";

impl<'a, F: Vocabulary> Choice<'a, F> {
    /// Follows the map, and lets every other column claim the field that its header names.
    pub fn by_header(table: &'a Table, map: &'a Map) -> Result<Self, Error> {
        Self::new(table, map, None, |column| F::of_header(&column.name))
    }

    /// `meaning` says what a column claims. One that is mapped to the `shared` field may claim another as well.
    pub fn new(
        table: &'a Table,
        map: &'a Map,
        shared: Option<F>,
        meaning: impl Fn(&Column) -> Option<(F, Claim)>,
    ) -> Result<Self, Error> {
        let mut choice = Self {
            table,
            claims: BTreeMap::new(),
            mapped: BTreeMap::new(),
            attributes: BTreeMap::new(),
            ignored: Vec::new(),
        };
        map.iter().try_for_each(|(name, header)| choice.map(name.trim(), header.trim()))?;
        for column in table.columns() {
            if choice.ignored.contains(&column) {
                continue;
            }
            if let Some(name) = attribute_name::<F>(&column.name) {
                if !choice.attributes.contains_key(name) && !choice.is_used(column) {
                    choice.attributes.insert(name, Some(table.find(&column.name, &column.name)?));
                }
                continue;
            }
            let Some((field, claim)) = meaning(column) else { continue };
            let is_taken = choice.attributes.values().any(|&mapped| mapped == Some(column))
                || choice.mapped.iter().any(|(&to, from)| from.contains(&column) && Some(to) != shared);
            let is_left_out = choice.mapped.get(&field.supplies()).is_some_and(Vec::is_empty);
            if !is_taken && !is_left_out && !choice.mapped.contains_key(&field) {
                choice.claims.entry(field).or_default().push((claim, column));
            }
        }
        Ok(choice)
    }

    fn map(&mut self, name: &'a str, header: &str) -> Result<(), Error> {
        let column = || (!header.is_empty()).then(|| self.table.find(name, header)).transpose();
        let is_repeat = match (F::named(name), attribute_name::<F>(name)) {
            (Some(field), _) => {
                let (column, is_repeat) = (column()?, self.mapped.contains_key(&field));
                self.mapped.entry(field).or_default().extend(column);
                is_repeat && !F::GATHERED.contains(&field)
            }
            (None, Some(attribute)) => self.attributes.insert(attribute, column()?).is_some(),
            (None, None) if name == IGNORE => {
                let column = column()?;
                self.ignored.extend(column);
                false
            }
            (None, None) => {
                let known =
                    F::names().map(str::to_owned).chain(F::ATTRIBUTES.map(|word| format!("{word}.NAME"))).collect();
                return Err(Error::UnknownField { field: name.into(), known });
            }
        };
        if is_repeat { Err(Error::MappedTwice { field: name.into() }) } else { Ok(()) }
    }

    pub fn is_mapped(&self, field: F) -> bool {
        self.mapped.get(&field).is_some_and(|columns| !columns.is_empty())
    }

    pub fn has(&self, field: F) -> bool {
        self.is_mapped(field) || self.claims.get(&field).is_some_and(|claims| !claims.is_empty())
    }

    /// Whether a column has been mapped, or has claimed a field.
    pub fn is_used(&self, column: &Column) -> bool {
        let claiming = self.claims.values().flatten().map(|(_, column)| column);
        let mapped = self.mapped.values().flatten().chain(self.attributes.values().flatten()).chain(&self.ignored);
        claiming.chain(mapped).any(|used| *used == column)
    }

    /// Where nothing supplies `to`, the columns that claim `from` claim it instead.
    pub fn reassign(&mut self, from: F, to: F) {
        if !self.has(to) && !self.mapped.contains_key(&to) {
            let claims = self.claims.remove(&from).unwrap_or_default();
            self.claims.insert(to, claims);
        }
    }

    pub fn release(&mut self, fields: &[F]) {
        self.claims.retain(|field, _| !fields.contains(field));
    }

    /// A course is one column, or a subject and a number.
    pub fn settle_course(&mut self, course: F, subject: F, number: F) {
        let table = self.table;
        let holds_numbers = |column| table.values(column).all(|value| value.starts_with(|c: char| c.is_ascii_digit()));
        // Beside a subject, a `Course` of digits is its number, and a `Course ID` of digits is a database's own.
        if self.has(subject) {
            let claims = self.claims.remove(&course).unwrap_or_default();
            let (numbers, courses): (Vec<_>, _) = claims.into_iter().partition(|(_, column)| holds_numbers(column));
            self.claims.insert(course, courses);
            if !self.has(number) {
                self.claims.insert(number, numbers);
            }
        }
        let has_parts = self.has(subject) && self.has(number);
        if has_parts && (self.is_mapped(subject) || self.is_mapped(number)) {
            self.release(&[course]);
        }
        if !self.has(course) && !self.has(subject) {
            // Numbers alone would make one course of MATH 101 and CS 101.
            let mut claims = self.claims.remove(&number).unwrap_or_default();
            claims.retain(|&(claim, column)| claim == Claim::Clear && !holds_numbers(column));
            self.claims.insert(course, claims);
        }
        if self.has(course) || !has_parts {
            self.release(&[subject, number]);
        }
    }

    /// Two fields of which one says nothing without the other.
    pub fn settle_pair(&mut self, pair: [F; 2], findings: &mut Findings) -> Result<(), Error> {
        let ([Some(present), None] | [None, Some(present)]) = pair.map(|field| self.has(field).then_some(field)) else {
            return Ok(());
        };
        let lacking = if present == pair[0] { pair[1] } else { pair[0] }.name();
        if self.is_mapped(present) {
            return Err(Error::missing(lacking, self.table));
        }
        let message = format!("`{}` was not read, for want of `{lacking}`; add --map {lacking}=COLUMN", present.name());
        findings.note(None, None, &message);
        self.release(&pair);
        Ok(())
    }

    pub fn finish(self) -> Result<Layout<'a, F>, Error> {
        let mut fields = self.mapped;
        for (field, claims) in self.claims {
            let is_gathered = F::GATHERED.contains(&field);
            let best = claims.iter().map(|&(claim, _)| claim).min();
            let chosen = claims.into_iter().filter(|&(claim, _)| is_gathered || Some(claim) == best);
            let columns: Vec<_> = chosen.map(|(_, column)| column).collect();
            if columns.len() > 1 && !is_gathered {
                let columns = columns.into_iter().cloned().collect();
                return Err(Error::AmbiguousColumn { field: field.name().into(), columns });
            }
            fields.entry(field).or_default().extend(columns);
        }
        fields.retain(|_, columns| !columns.is_empty());
        let attributes = self.attributes.into_iter().filter_map(|(name, column)| Some((name, column?))).collect();
        Ok(Layout::new(self.table, fields, attributes))
    }
}

fn attribute_name<F: Vocabulary>(text: &str) -> Option<&str> {
    let (word, name) = text.split_once('.')?;
    (word.eq_ignore_ascii_case(F::ATTRIBUTES?) && !name.is_empty()).then_some(name)
}
