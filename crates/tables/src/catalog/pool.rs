//! What one row says about its pool.

use seatline_core::{Attribute, Counts, CreditValue, PoolSpec, Reserve, Scalar, Seats, Zone};

use super::field::Field;
use super::meetings::MeetingReader;
use super::prerequisites::Wording;
use super::{Cells, Layout, cross_lists};
use crate::cell::{list, number, one_line, plain};
use crate::findings::Findings;
use crate::sheet::Vocabulary;
use crate::sheet::dates::{Instants, WholeDay};

/// Reads rows with what only whole columns can tell.
pub struct PoolReader {
    meetings: MeetingReader,
    starts_at: Instants<Field>,
    reserved_until: Instants<Field>,
    add_deadline: Instants<Field>,
    drop_deadline: Instants<Field>,
}

impl PoolReader {
    pub fn new(layout: &Layout<'_>, zone: &Zone, findings: &mut Findings) -> Self {
        let codes = layout.column(Field::Code);
        if codes.is_some_and(|column| layout.table.values(column).all(number::has_thousands_points)) {
            let message = "has codes that look like numbers with thousands points; they were kept as written";
            findings.note(None, codes, message);
        }
        let meetings = MeetingReader::new(layout, findings);
        let mut instants = |field, whole_day| Instants::new(layout, field, whole_day, zone, findings);
        Self {
            meetings,
            starts_at: instants(Field::StartsAt, WholeDay::Start),
            reserved_until: instants(Field::ReservedUntil, WholeDay::Start),
            add_deadline: instants(Field::AddDeadline, WholeDay::End),
            drop_deadline: instants(Field::DropDeadline, WholeDay::End),
        }
    }

    /// A refused cell leaves its field at the default, and the file will be refused with it.
    pub fn read(&self, cells: &mut Cells<'_>) -> PoolSpec {
        let course = cells.course(Field::Course, Field::Subject, Field::Number);
        let section = cells.identifier(Field::Section);
        let spec = PoolSpec {
            code: code(cells, course.as_deref(), section.as_deref()),
            capacity: capacity(cells),
            title: Some(one_line(cells.raw(Field::Title))).filter(|title| !title.is_empty()),
            description: cells.given(Field::Description).map(str::to_owned),
            within: cells
                .given(Field::Within)
                .and_then(|_| cells.identifier(Field::Within))
                .or_else(|| cross_lists::code(cells)),
            counts: (cells
                .read(Field::Counts, |text| plain(text).parse::<Counts>().or(Err("is not seats or parties"))))
            .unwrap_or_default(),
            combines: list::items(cells.raw(Field::Combines)),
            min_party: cells.read(Field::MinParty, number::seats),
            max_party: cells.read(Field::MaxParty, number::seats),
            attributes: (cells.layout.attributes.iter())
                .filter_map(|(&name, column)| Some((name.to_owned(), attribute(cells.row.cell(column.position))?)))
                .collect(),
            starts_at: self.starts_at.read(cells),
            course,
            component: cells.line(Field::Component),
            section,
            instructor: cells.given(Field::Instructor).map(|names| one_line(&names.replace('\n', "; "))),
            credits: credits(cells),
            prerequisites: requisites(cells, Field::Prerequisites),
            meetings: self.meetings.read(cells),
            corequisites: requisites(cells, Field::Corequisites),
            bundle: list::items(cells.raw(Field::Bundle)),
            restricted_to: list::items(cells.raw(Field::RestrictedTo)),
            permission_required: cells.read(Field::PermissionRequired, list::flag).unwrap_or_default(),
            reserved: self.reserve(cells).into_iter().collect(),
            add_deadline: self.add_deadline.read(cells),
            drop_deadline: self.drop_deadline.read(cells),
            cancelled: cells.read(Field::Cancelled, list::flag).unwrap_or_default(),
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

    /// A section with several blocks has a row for each.
    fn reserve(&self, cells: &mut Cells<'_>) -> Option<Reserve> {
        let seats = cells.read(Field::ReservedSeats, number::seats);
        match (&list::items(cells.raw(Field::Reserved))[..], seats) {
            (_, Some(Seats::NONE)) | ([], None) => {}
            ([group], Some(seats)) => {
                return Some(Reserve { group: group.clone(), seats, release_at: self.reserved_until.read(cells) });
            }
            (_, None) => cells.refuse(Field::ReservedSeats, "does not say how many seats are reserved"),
            _ => cells.refuse(Field::Reserved, "does not name one group for the reserved seats; give each a row"),
        }
        None
    }
}

/// Blank if the row has none.
fn code(cells: &mut Cells<'_>, course: Option<&str>, section: Option<&str>) -> String {
    let (code, lacking) = match cells.layout.column(Field::Code) {
        Some(_) => (cells.key(Field::Code), Field::Code),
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

fn requisites(cells: &mut Cells<'_>, field: Field) -> Option<String> {
    let text = cells.raw(field);
    let text = if Wording::of(text) == Wording::Array { list::items(text).join(", ") } else { one_line(text) };
    match Wording::of(&text) {
        Wording::Nothing => return None,
        Wording::List => cells.note(field, Wording::LIST_NOTE),
        Wording::Array | Wording::Text | Wording::Rule => {}
    }
    Some(text)
}

fn attribute(text: &str) -> Option<Attribute> {
    let values = text.split([';', '|']).map(one_line).filter(|value| !value.is_empty());
    let mut values: Vec<_> = values.map(Scalar::Text).collect();
    if values.len() > 1 { Some(Attribute::Many(values)) } else { values.pop().map(Attribute::One) }
}
