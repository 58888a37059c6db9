//! Which column supplies which field: by `--map`, else by header.

use std::collections::BTreeMap;

use seatline_core::Day;

use super::field::{Claim, Field};
use super::prerequisites::Wording;
use crate::cell::date::Written;
use crate::cell::{clock, is_absent, number};
use crate::error::Error;
use crate::findings::Findings;
use crate::table::{Column, Table};

pub struct Layout<'a> {
    pub fields: BTreeMap<Field, &'a Column>,
    pub attributes: BTreeMap<&'a str, &'a Column>,
}

impl<'a> Layout<'a> {
    pub fn new(table: &'a Table, map: &'a [(String, String)], findings: &mut Findings) -> Result<Self, Error> {
        let mut choice = Choice { table, claims: BTreeMap::new(), mapped: BTreeMap::new() };
        let mut attributes = BTreeMap::new();
        for (name, header) in map {
            let (name, header) = (name.trim(), header.trim());
            let column = || (!header.is_empty()).then(|| table.find(name, header)).transpose();
            let earlier = match (Field::named(name), attribute_name(name)) {
                (Some(field), _) => choice.mapped.insert(field, column()?),
                (None, Some(attribute)) => attributes.insert(attribute, column()?),
                (None, None) => {
                    let known = Field::names().chain(["attributes.NAME"]).collect();
                    return Err(Error::UnknownField { field: name.into(), known });
                }
            };
            if earlier.is_some() {
                return Err(Error::MappedTwice { field: name.into() });
            }
        }
        for column in table.columns() {
            match attribute_name(&column.name) {
                Some(name) if attributes.contains_key(name) => {}
                Some(name) => drop(attributes.insert(name, Some(table.find(&column.name, &column.name)?))),
                None if attributes.values().any(|&mapped| mapped == Some(column)) => {}
                None => choice.claim(column),
            }
        }
        choice.settle_course();
        choice.settle_credits();
        choice.settle_prerequisites(findings);
        choice.settle_meetings(findings)?;
        let attributes = attributes.into_iter().filter_map(|(name, column)| Some((name, column?))).collect();
        Ok(Self { fields: choice.finish()?, attributes })
    }

    pub fn column(&self, field: Field) -> Option<&'a Column> {
        self.fields.get(&field).copied()
    }

    /// The column to blame for a field: its own, or the first of those that it is made from.
    pub fn source(&self, field: Field) -> Option<&'a Column> {
        let part = || self.fields.iter().find(|(part, _)| part.supplies() == field).map(|(_, &column)| column);
        self.column(field).or_else(part)
    }

    pub fn uses(&self, column: &Column) -> bool {
        self.fields.values().chain(self.attributes.values()).any(|&used| used == column)
    }
}

fn attribute_name(text: &str) -> Option<&str> {
    let (word, name) = text.split_once('.')?;
    (word.eq_ignore_ascii_case("attributes") && !name.is_empty()).then_some(name)
}

/// The columns still in the running for each field. Ties are judged last, so that nobody is asked to choose between
/// columns that would not be read.
struct Choice<'a> {
    table: &'a Table,
    claims: BTreeMap<Field, Vec<(Claim, &'a Column)>>,
    /// `None` leaves the field out.
    mapped: BTreeMap<Field, Option<&'a Column>>,
}

impl<'a> Choice<'a> {
    fn claim(&mut self, column: &'a Column) {
        let Some((mut field, claim)) = Field::of_header(&column.name) else { return };
        let first = self.table.values(column).find(|value| !is_absent(value)).unwrap_or_default();
        let says_which = ["date", "time"].iter().any(|word| column.name.to_lowercase().contains(word));
        if !says_which && (Written::read(first).is_some() || clock::read(first).is_ok()) {
            field = field.for_values(Written::read(first).is_some());
        }
        let is_loose_course = field == Field::Course && claim == Claim::Loose;
        if is_loose_course && !first.contains(|c: char| c.is_ascii_digit()) {
            return;
        }
        if field == Field::Time && clock::find_range(first).is_some_and(|(before, ..)| !before.is_empty()) {
            field = Field::Meetings;
        }
        // A column that is mapped to the code is still the course or the title that its header says it is.
        let is_taken = self.mapped.iter().any(|(&to, &from)| from == Some(column) && to != Field::Code);
        let is_left_out = self.mapped.get(&field.supplies()).is_some_and(Option::is_none);
        if !is_taken && !is_left_out && !self.mapped.contains_key(&field) {
            self.claims.entry(field).or_default().push((claim, column));
        }
    }

    fn is_mapped(&self, field: Field) -> bool {
        self.mapped.get(&field).is_some_and(Option::is_some)
    }

    fn has(&self, field: Field) -> bool {
        self.is_mapped(field) || self.claims.get(&field).is_some_and(|claims| !claims.is_empty())
    }

    fn release(&mut self, fields: &[Field]) {
        self.claims.retain(|field, _| !fields.contains(field));
    }

    fn missing(&self, field: Field) -> Error {
        Error::MissingColumn { field: field.name(), columns: self.table.columns().to_vec() }
    }

    /// A course is one column, or a subject and a number.
    fn settle_course(&mut self) {
        let table = self.table;
        let holds_numbers = |column| table.values(column).all(|value| value.starts_with(|c: char| c.is_ascii_digit()));
        // Beside a subject, a `Course` of digits is its number, and a `Course ID` of digits is a database's own.
        if self.has(Field::Subject) {
            let claims = self.claims.remove(&Field::Course).unwrap_or_default();
            let (numbers, courses): (Vec<_>, _) = claims.into_iter().partition(|(_, column)| holds_numbers(column));
            self.claims.insert(Field::Course, courses);
            if !self.has(Field::Number) {
                self.claims.insert(Field::Number, numbers);
            }
        }
        let has_parts = self.has(Field::Subject) && self.has(Field::Number);
        if has_parts && (self.is_mapped(Field::Subject) || self.is_mapped(Field::Number)) {
            self.release(&[Field::Course]);
        }
        if !self.has(Field::Course) && !self.has(Field::Subject) {
            // Numbers alone would make one course of MATH 101 and CS 101.
            let mut claims = self.claims.remove(&Field::Number).unwrap_or_default();
            claims.retain(|&(claim, column)| claim == Claim::Clear && !holds_numbers(column));
            self.claims.insert(Field::Course, claims);
        }
        if self.has(Field::Course) || !has_parts {
            self.release(&[Field::Subject, Field::Number]);
        }
        if !self.has(Field::Course) && !has_parts {
            self.claims.entry(Field::Component).or_default().retain(|&(claim, _)| claim == Claim::Clear);
        }
    }

    fn settle_credits(&mut self) {
        if self.is_mapped(Field::MinCredits) || self.is_mapped(Field::MaxCredits) {
            self.release(&[Field::Credits]);
        } else if self.has(Field::Credits) || !self.has(Field::MinCredits) {
            self.release(&[Field::MinCredits, Field::MaxCredits]);
        }
    }

    fn settle_prerequisites(&mut self, findings: &mut Findings) {
        let Some(claims) = self.claims.get_mut(&Field::Prerequisites) else { return };
        // Columns of one name are always asked about.
        if claims.len() > 1 && claims.iter().all(|(_, column)| column.name.eq_ignore_ascii_case(&claims[0].1.name)) {
            return;
        }
        let wording = |column| self.table.values(column).map(Wording::of).max().unwrap_or(Wording::Nothing);
        let best = claims.iter().map(|(_, column)| wording(column)).max();
        claims.retain(|(_, column)| Some(wording(column)) == best);
        if best == Some(Wording::Nothing) {
            claims.truncate(1);
        } else if best == Some(Wording::Array) {
            for (_, column) in claims.drain(..) {
                findings.note(None, Some(column), Wording::ARRAY_NOTE);
            }
        }
    }

    /// Meetings are packed in one column, or need both days and times.
    fn settle_meetings(&mut self, findings: &mut Findings) -> Result<(), Error> {
        let is_part = |field: Field| field > Field::Meetings;
        let parts_mapped = self.mapped.iter().any(|(&field, column)| is_part(field) && column.is_some());
        if self.is_mapped(Field::Time) {
            self.release(&[Field::Start, Field::End]);
        } else if self.has(Field::Start) && self.has(Field::End) {
            self.release(&[Field::Time]);
        }
        if self.is_mapped(Field::Dates) {
            self.release(&[Field::From, Field::Until]);
        } else if self.has(Field::From) || self.has(Field::Until) {
            self.release(&[Field::Dates]);
        }
        if self.has(Field::Days) {
            self.claims.retain(|field, _| !matches!(field, Field::Weekday(_)));
        }
        let has_weekdays = Day::ALL.iter().any(|&day| self.has(Field::Weekday(day)));
        let has_dates = self.has(Field::Dates) || (self.has(Field::From) && self.has(Field::Until));
        let has_ranges = self.is_mapped(Field::Time)
            || (self.claims.get(&Field::Time).into_iter().flatten())
                .any(|(_, column)| !self.table.values(column).all(|value| clock::read(value).is_ok()));
        let lacking = [
            (Field::Start, has_ranges || self.has(Field::Start)),
            (Field::End, has_ranges || self.has(Field::End)),
            (Field::Days, has_weekdays || self.has(Field::Days) || (has_dates && !self.has(Field::Meetings))),
        ];
        let lacking = lacking.into_iter().find(|(_, present)| !present).map(|(field, _)| field);

        if self.is_mapped(Field::Meetings) || (self.has(Field::Meetings) && lacking.is_some()) {
            self.claims.retain(|&field, _| !is_part(field) || field >= Field::Dates);
        } else if let Some(field) = lacking {
            if parts_mapped {
                return Err(self.missing(field));
            }
            if [Field::Days, Field::Time, Field::Start, Field::End].into_iter().any(|field| self.has(field)) {
                let name = field.name();
                findings.note(
                    None,
                    None,
                    &format!("no meetings were read, for want of `{name}`; add --map {name}=COLUMN"),
                );
            }
            self.claims.retain(|&field, _| !is_part(field));
        } else {
            self.release(&[Field::Meetings]);
        }
        Ok(())
    }

    fn finish(self) -> Result<BTreeMap<Field, &'a Column>, Error> {
        let mut fields: BTreeMap<_, _> =
            self.mapped.iter().filter_map(|(&field, &column)| Some((field, column?))).collect();
        for (&field, claims) in &self.claims {
            let best = claims.iter().map(|&(claim, _)| claim).min();
            let tied: Vec<_> =
                claims.iter().filter(|&&(claim, _)| Some(claim) == best).map(|&(_, column)| column).collect();
            match tied[..] {
                [] => {}
                [column] => drop(fields.insert(field, column)),
                _ => {
                    let columns = tied.into_iter().cloned().collect();
                    return Err(Error::AmbiguousColumn { field: field.name().into(), columns });
                }
            }
        }
        let has = |field| fields.contains_key(&field);
        let has_course = has(Field::Course) || has(Field::Subject) || has(Field::Number);
        let needs = [
            (Field::Code, !(has_course && has(Field::Section))),
            (Field::Capacity, true),
            (Field::Subject, has(Field::Number) && !has(Field::Course)),
            (Field::Number, has(Field::Subject) && !has(Field::Course)),
            (Field::MinCredits, has(Field::MaxCredits)),
        ];
        if let Some((field, _)) = needs.into_iter().find(|&(field, needed)| needed && !has(field)) {
            return Err(self.missing(field));
        }
        // Mapping by position would otherwise lose the first pool of a file that has no header.
        if fields.get(&Field::Capacity).is_some_and(|column| number::capacity(&column.name).is_ok()) {
            return Err(Error::NoHeader { row: self.table.header_row() });
        }
        Ok(fields)
    }
}
