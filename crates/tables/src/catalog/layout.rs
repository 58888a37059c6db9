//! Which of a catalog's columns are read, where their headers alone do not settle it.

use super::field::{Field, KINDS};
use super::prerequisites::Wording;
use super::{Layout, components, cross_checks, suspects};
use crate::cell::{course, number};
use crate::error::Error;
use crate::findings::Findings;
use crate::sheet::{Choice, Claim, Header, Shape, Sheet};
use crate::table::{Column, Table};

/// `GEO 110-A`, perhaps with a title after it.
const COURSE_AND_SECTION: Shape = Shape::Words(|text| course::read(text).is_some_and(|named| named.section.is_some()));
const COURSE_AND_TITLE: Shape = Shape::Words(|text| course::read(text).is_some_and(|named| named.title.is_some()));

pub fn choose(sheet: &Sheet, findings: &mut Findings) -> Result<Layout, Error> {
    // A column that is mapped to the code is still the course or the title that its header says it is.
    let meaning = |column: &Column, field, claim| {
        if sheet.is_own { Some(field) } else { meaning(&sheet.table, column, field, claim) }
    };
    let mut choice = Choice::new(sheet, &sheet.options.mapping.map, Some(Field::Code), meaning)?;
    choice.adopt_meetings();
    choice.adopt(Field::Term, Shape::Term);
    choice.settle_contradictions(findings);
    choice.settle_course(Field::Course, Field::Subject, Field::Number);
    if !sheet.is_own {
        choice.adopt_course();
        choice.settle_component();
        cross_checks::capacity(&mut choice, findings);
        cross_checks::course(&choice, findings);
    }
    choice.settle_credits();
    // An identifier alone does not say which sections it is linked to.
    if !choice.has(Field::LinkConnector) {
        choice.release(&[Field::LinkId]);
    }
    choice.settle_requisites(Field::Prerequisites);
    choice.settle_requisites(Field::Corequisites);
    choice.settle_cross_lists(findings);
    choice.settle_pair([Field::Reserved, Field::ReservedSeats], findings)?;
    if !choice.has(Field::Reserved) {
        choice.release(&[Field::ReservedUntil]);
    }
    choice.settle_meetings(findings)?;

    let mut layout = choice.finish(findings)?;
    let has = |field| layout.has(field);
    let has_course = has(Field::Course) || has(Field::Subject) || has(Field::Number);
    layout.require(&[
        (Field::Code, !(has_course && has(Field::Section))),
        (Field::Capacity, true),
        (Field::Subject, has(Field::Number) && !has(Field::Course)),
        (Field::Number, has(Field::Subject) && !has(Field::Course)),
        (Field::MinCredits, has(Field::MaxCredits)),
        (Field::LinkId, has(Field::LinkConnector)),
        (Field::CrossList, has(Field::CrossListCapacity) && !has(Field::CrossListed)),
    ])?;
    layout.require_header(Field::Capacity, |name| number::capacity(name).is_ok())?;
    if !layout.numeric.contains(&Field::Code) {
        layout.numeric.retain(|&field| field != Field::Within);
    }
    layout.ask_about_unused(findings, |column| suspects::suspect(&layout, column));
    Ok(layout)
}

/// One name heads different things in different files: `Start` a time or a date, and `Days` a whole meeting.
fn meaning(table: &Table, column: &Column, field: Field, claim: Claim) -> Option<Field> {
    let (sample, header) = (table.sample(column), Header::read(&column.name));
    let holds = |shape: Shape| shape.share(sample) >= Some(0.5);
    let is_either = !header.has("date time");
    Some(match field {
        // Systems export more numbered columns than they fill.
        _ if header.number > Some(1) && Shape::Label.share(sample).is_none() => return None,
        // Being blank would clear what the list has.
        Field::Attributes | Field::Status if sample.is_empty() => return None,
        Field::Start if is_either && holds(Shape::Date) && !holds(Shape::Clock) => Field::From,
        Field::End if is_either && holds(Shape::Date) && !holds(Shape::Clock) => Field::Until,
        Field::From if is_either && holds(Shape::Clock) => Field::Start,
        Field::Until if is_either && holds(Shape::Clock) => Field::End,
        Field::Time | Field::Days if holds(Shape::Meeting) => Field::Meetings,
        Field::Time if Shape::Clock.is_held_by(sample) => Field::Start,
        Field::Meetings if Shape::TimeRange.is_held_by(sample) => Field::Time,
        Field::Meetings if Shape::Days.is_held_by(sample) => Field::Days,
        Field::Days if holds(Shape::Date) => Field::Dates,
        Field::Subject if Shape::Course.is_held_by(sample) => Field::Course,
        Field::Title if claim != Claim::Clear && COURSE_AND_SECTION.is_held_by(sample) => Field::Section,
        Field::Title if claim != Claim::Clear && holds(Shape::Words(is_surname_first)) => Field::Instructor,
        Field::Course if claim != Claim::Clear && !holds(Shape::Words(|text| text.contains(char::is_numeric))) => {
            return None;
        }
        Field::Component if header.has("format method") && !holds(KINDS) => return None,
        Field::CrossList if holds(Shape::Words(|text| text.contains(' ') && !course::find_all(text).is_empty())) => {
            Field::CrossListed
        }
        _ => field,
    })
}

/// As student systems write people: `Doe,Jane`.
fn is_surname_first(text: &str) -> bool {
    text.split_once(',').is_some_and(|(_, given)| given.starts_with(char::is_uppercase))
}

impl Choice<'_, Field> {
    /// Finds the course, the section and the title where one cell has several of them, or its name says nothing.
    fn adopt_course(&mut self) {
        let has_course = |choice: &Self| choice.has(Field::Course) || choice.has(Field::Subject);
        if !has_course(self) {
            let holding = |field, shape: Shape| self.column(field).filter(|_| shape.is_held_by(self.sample(field)));
            let within_another = holding(Field::Section, COURSE_AND_SECTION)
                .or_else(|| holding(Field::Title, COURSE_AND_TITLE))
                .or_else(|| holding(Field::Description, COURSE_AND_TITLE));
            if let Some(column) = within_another {
                self.claims.entry(Field::Description).or_default().retain(|(_, other)| *other != column);
                self.claim(Field::Course, Claim::ByValues, column);
            }
        }
        // A `Course` of titles gives way to a column of codes. Rooms look like those too, so one must be named for it.
        let has_titles = self.has(Field::Course) && Shape::Course.is_contradicted_by(self.sample(Field::Course));
        let is_named_for_it = |column: &Column| {
            Header::read(&column.name).has("course* class module* unit subject* code kod* cod* kurs* curso* cours")
        };
        if let [column] = self.spare_holding(Shape::Course)[..]
            && (!has_course(self) || has_titles && !self.is_mapped(Field::Course))
            && is_named_for_it(column)
        {
            self.reassign(Field::Course, Field::Title);
            self.release(&[Field::Course]);
            self.claim(Field::Course, Claim::ByValues, column);
        }
        let Some(column) = self.column(Field::Course) else { return };
        for (field, shape) in [(Field::Section, COURSE_AND_SECTION), (Field::Title, COURSE_AND_TITLE)] {
            let holder = [Some(column), self.column(Field::Section)]
                .into_iter()
                .flatten()
                .find(|it| shape.is_held_by(self.table.sample(it)));
            if let Some(holder) = holder.filter(|_| !self.has(field)) {
                self.claim(field, Claim::Loose, holder);
            }
        }
    }

    fn settle_component(&mut self) {
        // Where there are no courses, a `Type` is of something else.
        if !self.has(Field::Course) && !self.has(Field::Subject) {
            return self.claims.entry(Field::Component).or_default().retain(|&(claim, _)| claim == Claim::Clear);
        }
        let table = self.table;
        let claims = self.claims.entry(Field::Component).or_default();
        if claims.iter().any(|(_, column)| KINDS.is_held_by(table.sample(column))) {
            claims.retain(|(claim, column)| *claim == Claim::Clear || KINDS.is_held_by(table.sample(column)));
        }
        self.adopt(Field::Component, KINDS);
        let has_kind = Shape::Words(|label| components::kind_within(label).is_some());
        if let Some(column) = self.column(Field::Section).filter(|_| !self.has(Field::Component))
            && has_kind.is_held_by(self.sample(Field::Section))
        {
            self.claim(Field::Component, Claim::ByValues, column);
        }
    }

    fn settle_credits(&mut self) {
        if self.is_mapped(Field::MinCredits) || self.is_mapped(Field::MaxCredits) {
            self.release(&[Field::Credits]);
        } else if self.has(Field::MinCredits)
            && !self.has(Field::MaxCredits)
            && !self.is_mapped(Field::Credits)
            && self.has(Field::Credits)
        {
            // Beside the fewest, `Credits` is the most.
            self.reassign(Field::Credits, Field::MaxCredits);
        } else if self.has(Field::Credits) {
            self.release(&[Field::MinCredits, Field::MaxCredits]);
        } else if !self.has(Field::MinCredits) {
            self.give_up(|field| field == Field::MaxCredits);
        }
    }

    fn settle_requisites(&mut self, field: Field) {
        let Some(claims) = self.claims.get_mut(&field) else { return };
        // Columns of one name are always asked about.
        if claims.len() > 1 && claims.iter().all(|(_, column)| column.name.eq_ignore_ascii_case(&claims[0].1.name)) {
            return;
        }
        let wording =
            |column| self.table.values(column).map(|text| Wording::of(&text)).max().unwrap_or(Wording::Nothing);
        let wordings: Vec<_> = claims.iter().map(|(_, column)| wording(column)).collect();
        let (best, mut each) = (wordings.iter().max(), wordings.iter());
        claims.retain(|_| each.next() == best);
        if best == Some(&Wording::Nothing) {
            claims.truncate(1);
        }
    }

    fn settle_cross_lists(&mut self, findings: &mut Findings) {
        let is_cross_listed = self.has(Field::CrossList) || self.has(Field::CrossListed);
        if self.is_mapped(Field::CrossList) || self.is_mapped(Field::CrossListCapacity) {
            self.release(&[Field::Within]);
        } else if self.has(Field::Within) {
            self.release(&[Field::CrossListCapacity]);
        } else if !is_cross_listed {
            self.give_up(|field| field == Field::CrossListCapacity);
        }
        if !self.sample(Field::CrossList).is_empty() && !self.has(Field::CrossListCapacity) && !self.has(Field::Within)
        {
            let message =
                "gives no shared capacity, so each section keeps its own; add --map cross_list.capacity=COLUMN";
            findings.note(None, self.column(Field::CrossList), message);
        }
    }
}
