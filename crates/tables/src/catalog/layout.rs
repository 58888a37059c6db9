//! Which of a catalog's columns are read, where their headers alone do not settle it.

use seatline_core::Day;

use super::Layout;
use super::field::Field;
use super::prerequisites::Wording;
use crate::cell::date::Written;
use crate::cell::{clock, is_absent, number};
use crate::error::Error;
use crate::findings::Findings;
use crate::sheet::{Choice, Claim, Map, Vocabulary};
use crate::table::{Column, Table};

pub fn choose<'a>(table: &'a Table, map: &'a Map, findings: &mut Findings) -> Result<Layout<'a>, Error> {
    // A column that is mapped to the code is still the course or the title that its header says it is.
    let mut choice = Choice::new(table, map, Some(Field::Code), |column| meaning(table, column))?;
    choice.settle_course(Field::Course, Field::Subject, Field::Number);
    choice.settle_component();
    choice.settle_credits();
    choice.settle_requisites(Field::Prerequisites);
    choice.settle_requisites(Field::Corequisites);
    if choice.is_mapped(Field::CrossList) {
        choice.release(&[Field::Within]);
    } else if choice.has(Field::Within) {
        choice.release(&[Field::CrossList, Field::CrossListCapacity]);
    }
    choice.settle_pair([Field::CrossList, Field::CrossListCapacity], findings)?;
    choice.settle_pair([Field::Reserved, Field::ReservedSeats], findings)?;
    if !choice.has(Field::Reserved) {
        choice.release(&[Field::ReservedUntil]);
    }
    choice.settle_meetings(findings)?;

    let mut layout = choice.finish()?;
    let has = |field| layout.has(field);
    let has_course = has(Field::Course) || has(Field::Subject) || has(Field::Number);
    layout.require(&[
        (Field::Code, !(has_course && has(Field::Section))),
        (Field::Capacity, true),
        (Field::Subject, has(Field::Number) && !has(Field::Course)),
        (Field::Number, has(Field::Subject) && !has(Field::Course)),
        (Field::MinCredits, has(Field::MaxCredits)),
    ])?;
    layout.require_header(Field::Capacity, |name| number::capacity(name).is_ok())?;
    if !layout.numeric.contains(&Field::Code) {
        layout.numeric.retain(|&field| field != Field::Within);
    }
    Ok(layout)
}

fn meaning(table: &Table, column: &Column) -> Option<(Field, Claim)> {
    let (mut field, claim) = Field::of_header(&column.name)?;
    let first = table.values(column).find(|value| !is_absent(value)).unwrap_or_default();
    let says_which = ["date", "time"].iter().any(|word| column.name.to_lowercase().contains(word));
    if !says_which && (Written::read(first).is_some() || clock::read(first).is_ok()) {
        field = field.for_values(Written::read(first).is_some());
    }
    if field == Field::Time && clock::find_range(first).is_some_and(|(before, ..)| !before.is_empty()) {
        field = Field::Meetings;
    }
    let is_loose_course = field == Field::Course && claim == Claim::Loose;
    (!is_loose_course || first.contains(|c: char| c.is_ascii_digit())).then_some((field, claim))
}

impl Choice<'_, Field> {
    /// Where there are no courses, a `Type` is of something else.
    fn settle_component(&mut self) {
        if !self.has(Field::Course) && !self.has(Field::Subject) {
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

    fn settle_requisites(&mut self, field: Field) {
        let Some(claims) = self.claims.get_mut(&field) else { return };
        // Columns of one name are always asked about.
        if claims.len() > 1 && claims.iter().all(|(_, column)| column.name.eq_ignore_ascii_case(&claims[0].1.name)) {
            return;
        }
        let wording = |column| self.table.values(column).map(Wording::of).max().unwrap_or(Wording::Nothing);
        let best = claims.iter().map(|(_, column)| wording(column)).max();
        claims.retain(|(_, column)| Some(wording(column)) == best);
        if best == Some(Wording::Nothing) {
            claims.truncate(1);
        }
    }

    /// Meetings are packed in one column, or need both days and times.
    fn settle_meetings(&mut self, findings: &mut Findings) -> Result<(), Error> {
        let is_part = |field: Field| field > Field::Meetings;
        let parts_mapped = self.mapped.keys().any(|&field| is_part(field) && self.is_mapped(field));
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
                return Err(Error::missing(field.name(), self.table));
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
}
