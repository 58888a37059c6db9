//! Choosing each field's column: by `--map`, else by its header and its values together.

use std::collections::BTreeMap;

use super::{Claim, Header, Layout, Shape, Sheet, Vocabulary};
use crate::error::Error;
use crate::findings::Findings;
use crate::question::Question;
use crate::table::{Column, Table};

/// The columns still in the running for each field. Ties are judged last, so that nobody is asked to choose between
/// columns that would not be read.
pub struct Choice<'a, F> {
    sheet: &'a Sheet,
    pub table: &'a Table,
    pub claims: BTreeMap<F, Vec<(Claim, &'a Column)>>,
    /// A field that is mapped to no column is left out.
    pub mapped: BTreeMap<F, Vec<&'a Column>>,
    attributes: BTreeMap<&'a str, Option<&'a Column>>,
    ignored: Vec<&'a Column>,
    /// Columns that are known for what they are, even if they come to be passed over.
    known: Vec<&'a Column>,
    /// Claims that the column's values contradict.
    contradicted: Vec<(F, Claim, &'a Column)>,
}

/// Mapped to this, a column is not read.
const IGNORE: &str = "ignore";

impl<'a, F: Vocabulary> Choice<'a, F> {
    /// Follows the map. `meaning` says what each other column claims, given its name's claim. One that is mapped to the
    /// `shared` field may claim another as well.
    pub fn new(
        sheet: &'a Sheet,
        map: &'a [(String, String)],
        shared: Option<F>,
        meaning: impl Fn(&Column, F, Claim) -> Option<F>,
    ) -> Result<Self, Error> {
        let (table, (claims, mapped, attributes, ignored, known, contradicted)) = (&sheet.table, Default::default());
        let mut choice = Self { sheet, table, claims, mapped, attributes, ignored, known, contradicted };
        map.iter().try_for_each(|(name, header)| choice.map(name, header))?;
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
            let is_taken = choice.attributes.values().any(|&mapped| mapped == Some(column))
                || choice.mapped.iter().any(|(&to, from)| from.contains(&column) && Some(to) != shared);
            if let Some((named, claim)) = F::of_header(&column.name).filter(|_| !is_taken)
                && let Some(field) = meaning(column, named, claim)
            {
                choice.weigh(field, claim, column);
            }
        }
        Ok(choice)
    }

    fn weigh(&mut self, field: F, claim: Claim, column: &'a Column) {
        let sample = self.table.sample(column);
        let is_replaced = self.sheet.options.mapping.values.iter().any(|it| F::named(&it.field) == Some(field));
        let shape = field.shape().filter(|_| !self.sheet.is_own && (!is_replaced || claim == Claim::Partial));
        if claim == Claim::Partial && (sample.is_empty() || shape.is_some_and(|shape| !shape.is_held_by(sample))) {
            return;
        }
        if shape.is_some_and(|shape| shape.is_contradicted_by(sample)) && !self.is_decided(field) {
            return self.contradicted.push((field, claim, column));
        }
        // Where a row may have several, one that the map passes over could be another of them.
        if !(field.is_numbered() && self.is_mapped(field)) {
            self.known.push(column);
        }
        self.claim(field, claim, column);
    }

    /// Unless the map has decided the field.
    pub fn claim(&mut self, field: F, claim: Claim, column: &'a Column) {
        if !self.is_decided(field) {
            self.claims.entry(field).or_default().push((claim, column));
        }
    }

    fn is_decided(&self, field: F) -> bool {
        self.mapped.contains_key(&field) || self.mapped.get(&field.supplies()).is_some_and(Vec::is_empty)
    }

    fn map(&mut self, name: &'a str, header: &str) -> Result<(), Error> {
        let column = || (!header.is_empty()).then(|| self.table.find(name, header)).transpose();
        let is_repeat = match (F::named(name), attribute_name::<F>(name)) {
            (Some(field), _) => {
                let (column, is_repeat) = (column()?, self.mapped.contains_key(&field));
                let columns = self.mapped.entry(field).or_default();
                columns.extend(column);
                columns.sort_by_key(|column| field.is_numbered().then_some(column.position));
                is_repeat && !F::GATHERED.contains(&field) && !field.is_numbered()
            }
            (None, Some(attribute)) => self.attributes.insert(attribute, column()?).is_some(),
            (None, None) if name == IGNORE => {
                let column = column()?;
                self.ignored.extend(column);
                false
            }
            (None, None) => return Err(unknown_field::<F>("--map", name)),
        };
        if is_repeat { Err(Error::MappedTwice { field: name.into() }) } else { Ok(()) }
    }

    /// The columns with values that nothing reads or has ruled out, and whose names are not about something else.
    pub fn spare(&self) -> Vec<&'a Column> {
        let is_spare = |column: &&Column| {
            !self.is_used(column)
                && !self.known.contains(column)
                && !self.table.sample(column).is_empty()
                && !Header::read(&column.name).has(F::OF_SOMETHING_ELSE)
        };
        self.table.columns().iter().filter(is_spare).collect()
    }

    pub fn spare_holding(&self, shape: Shape) -> Vec<&'a Column> {
        self.spare().into_iter().filter(|column| shape.is_evident_in(self.table.sample(column))).collect()
    }

    /// Gives a field that has no column the only spare one whose values are of this shape.
    pub fn adopt(&mut self, field: F, shape: Shape) {
        if !self.has(field)
            && let [column] = self.spare_holding(shape)[..]
        {
            self.claim(field, Claim::ByValues, column);
        }
    }

    /// Ends the search for other columns. A contradicted claim that is the only one is dropped with a note, or else is
    /// kept so that its cells are refused.
    pub fn settle_contradictions(&mut self, findings: &mut Findings) {
        for (field, claim, column) in std::mem::take(&mut self.contradicted) {
            if self.has(field) && !F::GATHERED.contains(&field) && !field.is_numbered() || self.is_used(column) {
                continue;
            }
            if claim == Claim::Clear && field.insists() {
                self.claim(field, claim, column);
            } else if claim == Claim::Clear {
                findings.note(
                    None,
                    Some(column),
                    &format!("was not read as `{}`, which its values are not", field.name()),
                );
            }
        }
    }

    pub fn is_mapped(&self, field: F) -> bool {
        self.mapped.get(&field).is_some_and(|columns| !columns.is_empty())
    }

    pub fn has(&self, field: F) -> bool {
        self.column(field).is_some()
    }

    /// The one that is mapped, or else the first with the best claim.
    pub fn column(&self, field: F) -> Option<&'a Column> {
        let claimed = || self.claims.get(&field)?.iter().min_by_key(|(claim, _)| *claim).map(|(_, column)| *column);
        self.mapped.get(&field).and_then(|columns| columns.first().copied()).or_else(claimed)
    }

    pub fn sample(&self, field: F) -> &'a [String] {
        self.column(field).map_or(&[], |column| self.table.sample(column))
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

    /// Releases fields that cannot be read after all, so that their columns are asked about like any others.
    pub fn give_up(&mut self, is_lost: impl Fn(F) -> bool) {
        for (_, claims) in self.claims.iter().filter(|(field, _)| is_lost(**field)) {
            self.known.retain(|column| claims.iter().all(|(_, claiming)| claiming != column));
        }
        self.claims.retain(|field, _| !is_lost(*field));
    }

    /// A course is one column, or a subject and a number.
    pub fn settle_course(&mut self, course: F, subject: F, number: F) {
        let table = self.table;
        let holds_numbers =
            |column| table.sample(column).iter().all(|value: &String| value.starts_with(|c: char| c.is_ascii_digit()));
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
            let mut claims = self.claims.get(&number).cloned().unwrap_or_default();
            claims.retain(|&(claim, column)| claim == Claim::Clear && !holds_numbers(column));
            self.claims.insert(course, claims);
        }
        if self.has(course) {
            self.release(&[subject, number]);
        } else if !has_parts {
            self.give_up(|field| field == subject || field == number);
        }
    }

    /// Beside a column of dates alone, the times of day may have their own.
    pub fn settle_clock(&mut self, date: F, clock: F) {
        if self.has(date) && !Shape::Stamp.is_held_by(self.sample(date)) {
            let next = self.column(date).map(|column| column.position + 1);
            let mut times = self.spare_holding(Shape::TimeOfDay);
            times.retain(|column| Some(column.position) == next && Header::read(&column.name).words.len() == 1);
            times.into_iter().for_each(|column| self.claim(clock, Claim::ByValues, column));
        } else {
            self.give_up(|field| field == clock);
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
        self.give_up(|field| pair.contains(&field));
        Ok(())
    }

    /// Asks about a column that would otherwise be read as `field`. `reason` continues a sentence that begins with it.
    pub fn doubt(&self, field: F, reason: &str, others: &[F], findings: &mut Findings) {
        if let Some(column) = self.column(field).filter(|_| !self.is_mapped(field)) {
            let fields: Vec<_> = [field].iter().chain(others).map(|field| field.name()).collect();
            findings.ask(Question::of_column(column, reason, &fields));
        }
    }

    pub fn finish(self, findings: &mut Findings) -> Result<Layout<F>, Error> {
        let numbered =
            |(column, count): (&&Column, u8)| (Header::read(&column.name).number.unwrap_or(count), (*column).clone());
        let mut fields: BTreeMap<F, Vec<_>> = self
            .mapped
            .iter()
            .map(|(field, columns)| (*field, columns.iter().zip(1..=u8::MAX).map(numbered).collect()))
            .collect();
        for (field, claims) in &self.claims {
            let chosen = self.best(*field, claims)?;
            for (_, column) in
                claims.iter().filter(|(claim, column)| *claim == Claim::ByValues && chosen.contains(column))
            {
                findings.note(None, Some(column), &format!("was recognised as `{}` by its values", field.name()));
            }
            fields.entry(*field).or_default().extend(chosen.iter().zip(std::iter::repeat(1)).map(numbered));
        }
        let attributes =
            self.attributes.iter().filter_map(|(name, column)| Some(((*name).to_owned(), (*column)?.clone())));
        let settled = self.known.iter().chain(&self.ignored).map(|column| column.position).collect();
        let layout = Layout::new(self.sheet, fields, attributes.collect(), settled)?;
        findings.uses = layout.uses().collect();
        Ok(layout)
    }

    fn best(&self, field: F, claims: &[(Claim, &'a Column)]) -> Result<Vec<&'a Column>, Error> {
        if F::GATHERED.contains(&field) {
            return Ok(claims.iter().map(|(_, column)| *column).collect());
        }
        let mut by_number: BTreeMap<u8, Vec<_>> = BTreeMap::new();
        for &(claim, column) in claims {
            let number = Header::read(&column.name).number.filter(|_| field.is_numbered()).unwrap_or(1);
            by_number.entry(number).or_default().push(((self.table.sample(column).is_empty(), claim), column));
        }
        let one_of = |mut rivals: Vec<((bool, Claim), &'a Column)>| {
            rivals.sort_by_key(|(rank, _)| *rank);
            let (best, first) = rivals[0];
            let differs =
                |column: &Column| self.table.rows().any(|row| row.cell(column.position) != row.cell(first.position));
            rivals.retain(|(rank, column)| *rank == best && (*column == first || differs(column)));
            if rivals.len() > 1 && (best.1 == Claim::Clear || !field.is_for_show()) {
                let columns = rivals.into_iter().map(|(_, column)| column.clone()).collect();
                return Err(Error::AmbiguousColumn { field: field.name().into(), columns });
            }
            Ok(first)
        };
        by_number.into_values().map(one_of).collect()
    }
}

pub(super) fn unknown_field<F: Vocabulary>(flag: &'static str, name: &str) -> Error {
    let known = F::names().map(str::to_owned).chain(F::ATTRIBUTES.map(|word| format!("{word}.NAME"))).collect();
    Error::UnknownField { flag, field: name.into(), known }
}

fn attribute_name<F: Vocabulary>(text: &str) -> Option<&str> {
    let (word, name) = text.split_once('.')?;
    (word.eq_ignore_ascii_case(F::ATTRIBUTES?) && !name.is_empty()).then_some(name)
}
