//! What one row says about its pool.

use seatline_core::{Attribute, Counts, CreditValue, PoolSpec, Scalar, Seats, Time};

use super::cells::Cells;
use super::field::Field;
use super::layout::Layout;
use super::meetings::MeetingReader;
use super::prerequisites::Wording;
use crate::cell::{number, one_line, plain};
use crate::findings::Findings;
use crate::table::Table;

/// Reads rows with what only whole columns can tell.
pub struct PoolReader {
    /// The fields whose codes are all whole numbers, and so can be rid of a spreadsheet's formatting.
    numeric: Vec<Field>,
    meetings: MeetingReader,
}

impl PoolReader {
    pub fn new(table: &Table, layout: &Layout<'_>, findings: &mut Findings) -> Self {
        let is_numeric = |column| table.values(column).all(|value| number::unformatted_code(value).is_some());
        let mut numeric = vec![Field::Code, Field::Within, Field::Number, Field::Section];
        numeric.retain(|&field| layout.column(field).is_some_and(is_numeric));
        if !numeric.contains(&Field::Code) {
            numeric.retain(|&field| field != Field::Within);
        }
        let codes = layout.column(Field::Code);
        if codes.is_some_and(|column| table.values(column).all(number::has_thousands_points)) {
            let message = "has codes that look like numbers with thousands points; they were kept as written";
            findings.note(None, codes, message);
        }
        Self { numeric, meetings: MeetingReader::new(table, layout, findings) }
    }

    /// A refused cell leaves its field at the default, and the file will be refused with it.
    pub fn read(&self, cells: &mut Cells<'_>) -> PoolSpec {
        let course = self.course(cells);
        let section = self.identifier(cells, Field::Section);
        let spec = PoolSpec {
            code: self.code(cells, course.as_deref(), section.as_deref()),
            capacity: capacity(cells),
            title: Some(one_line(cells.raw(Field::Title))).filter(|title| !title.is_empty()),
            description: cells.given(Field::Description).map(str::to_owned),
            within: cells.given(Field::Within).and_then(|_| self.identifier(cells, Field::Within)),
            counts: (cells
                .read(Field::Counts, |text| plain(text).parse::<Counts>().or(Err("is not seats or parties"))))
            .unwrap_or_default(),
            min_party: cells.read(Field::MinParty, number::seats),
            max_party: cells.read(Field::MaxParty, number::seats),
            attributes: (cells.layout.attributes.iter())
                .filter_map(|(&name, column)| Some((name.to_owned(), attribute(cells.row.cell(column.position))?)))
                .collect(),
            starts_at: cells.read(Field::StartsAt, str::parse::<Time>),
            course,
            component: cells.line(Field::Component),
            section,
            instructor: cells.given(Field::Instructor).map(|names| one_line(&names.replace('\n', "; "))),
            credits: credits(cells),
            prerequisites: prerequisites(cells),
            meetings: self.meetings.read(cells),
            ..PoolSpec::default()
        };
        if !spec.code.is_empty()
            && let Err(invalid) = spec.check()
        {
            match Field::named(invalid.field.split(['.', '[']).next().unwrap_or_default()) {
                Some(field) if cells.layout.column(field).is_some() => cells.refuse(field, invalid.message),
                _ => cells.row_problem(invalid.to_string()),
            }
        }
        spec
    }

    fn identifier(&self, cells: &mut Cells<'_>, field: Field) -> Option<String> {
        let text = Some(one_line(cells.raw(field))).filter(|text| !text.is_empty())?;
        if number::is_rounded_code(&text) {
            cells.refuse(field, "was shortened by a spreadsheet; format the column as text and export it again");
        }
        match number::unformatted_code(&text).filter(|digits| self.numeric.contains(&field) && *digits != text) {
            Some(digits) => {
                cells.note(field, "was formatted as a number; its digits alone were kept");
                Some(digits)
            }
            None => Some(text),
        }
    }

    fn course(&self, cells: &mut Cells<'_>) -> Option<String> {
        if cells.layout.column(Field::Course).is_some() {
            return cells.line(Field::Course);
        }
        let subject = self.identifier(cells, Field::Subject);
        match (subject, self.identifier(cells, Field::Number)) {
            (Some(subject), Some(number)) => return Some(format!("{subject} {number}")),
            (Some(_), None) => cells.refuse(Field::Number, "leaves the subject without a course number"),
            (None, Some(_)) => cells.refuse(Field::Subject, "leaves the course number without a subject"),
            (None, None) => {}
        }
        None
    }

    /// Blank if the row has none.
    fn code(&self, cells: &mut Cells<'_>, course: Option<&str>, section: Option<&str>) -> String {
        let (code, lacking) = match cells.layout.column(Field::Code) {
            Some(_) => (self.identifier(cells, Field::Code), Field::Code),
            None => (
                course.zip(section).map(|(course, section)| format!("{course}-{section}")),
                if course.is_none() { Field::Course } else { Field::Section },
            ),
        };
        if code.is_none() && !cells.is_faulty(lacking) {
            cells.refuse(lacking, "does not say which pool the row is for; fill it in on every row");
        }
        code.unwrap_or_default()
    }
}

fn capacity(cells: &mut Cells<'_>) -> Option<Seats> {
    let capacity = number::capacity(cells.raw(Field::Capacity));
    let capacity = capacity.map_err(|reason| cells.refuse(Field::Capacity, reason)).ok()?;
    if matches!(capacity, Some(Seats(999 | 9_999 | 99_999 | 999_999))) {
        let message =
            "is all nines, which often stands for no limit; it was kept as written, and \"unlimited\" lifts it";
        cells.note(Field::Capacity, message);
    }
    capacity
}

fn credits(cells: &mut Cells<'_>) -> Option<CreditValue> {
    if matches!(plain(cells.raw(Field::Credits)).trim_end_matches('.'), "v" | "var" | "variable" | "varies") {
        cells.note(Field::Credits, "is variable with no range, so no credits were set; write a range such as 1-4");
        return None;
    }
    if cells.layout.column(Field::Credits).is_some() {
        return cells.read(Field::Credits, number::credits);
    }
    let min = cells.read(Field::MinCredits, number::credit_amount);
    let Some(min) = min else {
        if cells.given(Field::MaxCredits).is_some() {
            cells.refuse(Field::MinCredits, "leaves the range of credits without its lower end");
        }
        return None;
    };
    let range = cells.read(Field::MaxCredits, |max| number::credit_range(min, number::credit_amount(max)?));
    range.or(Some(CreditValue::Fixed(min)))
}

fn prerequisites(cells: &mut Cells<'_>) -> Option<String> {
    let text = cells.raw(Field::Prerequisites);
    match Wording::of(text) {
        Wording::Nothing => return None,
        Wording::Array => {
            cells.note(Field::Prerequisites, Wording::ARRAY_NOTE);
            return None;
        }
        Wording::List => cells.note(Field::Prerequisites, Wording::LIST_NOTE),
        Wording::Text | Wording::Rule => {}
    }
    Some(one_line(text))
}

fn attribute(text: &str) -> Option<Attribute> {
    let values = text.split([';', '|']).map(one_line).filter(|value| !value.is_empty());
    let mut values: Vec<_> = values.map(Scalar::Text).collect();
    if values.len() > 1 { Some(Attribute::Many(values)) } else { values.pop().map(Attribute::One) }
}
