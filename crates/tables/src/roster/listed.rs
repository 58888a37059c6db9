//! What a file's rows say about one person.

use seatline_core::input::{check_code, check_line};
use seatline_core::{Contact, Record, limit};

use super::Cells;
use super::field::Field;
use super::grades::{self, Grade};
use crate::cell::{is_absent, is_among, list, number, one_line};
use crate::findings::quote;
use crate::sheet::dates::Instants;
use crate::sheet::{Outcome, extend_distinct, fill};
use crate::table::name_key;

/// The ids that the API gives to guests begin with this.
const GUEST_PREFIX: &str = "per_";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    /// The first of their rows.
    pub row: usize,
    pub id: String,
    pub contact: Contact,
    pub record: Record,
    /// Their status says so.
    pub has_left: bool,
    pub(super) later_rows: Vec<usize>,
    pub(super) grades: Vec<(Grade, String)>,
}

impl Listed {
    /// A refused cell leaves its field blank, and the file will be refused with it.
    pub(super) fn read(cells: &mut Cells<'_>, opens_at: &Instants<Field>) -> Option<Self> {
        let id = id(cells);
        let contact = Contact {
            email: cells.read(Field::Email, |text| text.trim_start_matches("mailto:").parse()),
            phone: cells.read(Field::Phone, str::parse),
            name: name(cells),
            applicant: None,
            language: cells.language(Field::Language),
        };
        let record = Record {
            groups: items(cells, Field::Groups),
            completed: items(cells, Field::Completed),
            in_progress: items(cells, Field::InProgress),
            holds: items(cells, Field::Holds),
            max_credits: cells.read(Field::MaxCredits, |text| {
                number::credit_amount(text).or(Err("is not a number of credits such as 18 or 19.5"))
            }),
            opens_at: opens_at.read(cells),
            grades: cells.read(Field::Grades, grades::read).unwrap_or_default(),
            advisers: cells.addresses(Field::Advisers),
        };
        let grades = grade(cells).into_iter().collect();
        let has_left =
            cells.layout.column(Field::Status).and_then(|column| cells.read_word(Field::Status, column, has_left));
        Some(Self {
            row: cells.row.number(),
            id: id?,
            contact,
            record,
            has_left: has_left == Some(true),
            later_rows: Vec::new(),
            grades,
        })
    }

    /// Adds a later row's lists to this one's, and says how its single values compare.
    pub(super) fn absorb(&mut self, other: Self) -> [(Field, Outcome); 6] {
        let (contact, record) = (&mut self.contact, &mut self.record);
        extend_distinct(&mut record.groups, other.record.groups, limit::COURSES);
        extend_distinct(&mut record.completed, other.record.completed, limit::COURSES);
        extend_distinct(&mut record.in_progress, other.record.in_progress, limit::COURSES);
        extend_distinct(&mut record.holds, other.record.holds, limit::COURSES);
        extend_distinct(&mut record.advisers, other.record.advisers, limit::ITEMS);
        record.grades.extend(other.record.grades);
        self.later_rows.push(other.row);
        // Someone may have left one programme and be in another.
        self.has_left &= other.has_left;
        self.grades.extend(other.grades);
        [
            (Field::Email, fill(&mut contact.email, other.contact.email)),
            (Field::Phone, fill(&mut contact.phone, other.contact.phone)),
            (Field::Name, fill(&mut contact.name, other.contact.name)),
            (Field::Language, fill(&mut contact.language, other.contact.language)),
            (Field::MaxCredits, fill(&mut record.max_credits, other.record.max_credits)),
            (Field::OpensAt, fill(&mut record.opens_at, other.record.opens_at)),
        ]
    }
}

pub(super) fn has_left(status: &str) -> Result<bool, &'static str> {
    const HERE: &str = "active a ac as enrolled current registered continuing new returning matriculated admitted fulltime \
                        parttime ft pt eligible probation goodstanding";
    const GONE: &str = "inactive withdrawn withdrew graduated left dismissed discontinued deleted tobedeleted deceased \
                        cancelled canceled expelled";
    match name_key(status) {
        word if is_absent(status) || is_among(HERE, &word) => Ok(false),
        word if is_among(GONE, &word) => Ok(true),
        _ => Err("does not say whether they are a student or have left"),
    }
}

fn id(cells: &mut Cells<'_>) -> Option<String> {
    let Some(id) = cells.key(Field::Id) else {
        cells.refuse(Field::Id, "does not say whom the row is for; fill it in on every row");
        return None;
    };
    if let Err(invalid) = check_code("id", &id) {
        cells.refuse(Field::Id, invalid.flaw.to_string());
    } else if id.starts_with(GUEST_PREFIX) {
        cells.refuse(Field::Id, format!("must not begin with `{GUEST_PREFIX}`, which is kept for guests"));
    }
    Some(id)
}

/// Na and Null are surnames, so here no word stands for a blank.
fn name(cells: &mut Cells<'_>) -> Option<String> {
    let mut name = String::new();
    for field in [Field::Name, Field::FirstName, Field::LastName] {
        name = cells.one_line(format!("{name} {}", cells.raw(field)).trim());
        if let Err(invalid) = check_line("name", &name, limit::LINE) {
            cells.refuse(field, invalid.flaw.to_string());
            break;
        }
    }
    Some(name).filter(|name| !name.is_empty())
}

fn items(cells: &mut Cells<'_>, field: Field) -> Vec<String> {
    let (mut all, layout) = (Vec::new(), cells.layout);
    for column in layout.columns(field) {
        let text = cells.text(field, column);
        let items = match list::flag(text) {
            // A column of yes and no names its hold in the header.
            Ok(is_held) if field == Field::Holds && !cells.is_own() => {
                is_held.then(|| one_line(&column.name)).into_iter().collect()
            }
            _ => list::items(text),
        };
        if list::may_be_one_name(text) && !cells.is_own() {
            cells.note_in(Some(column), "was split at its commas; if it is one name, end it with a semicolon");
        }
        if let Some(invalid) = items.iter().find_map(|item| check_code(&quote(item), item).err()) {
            cells.refuse_in(field, Some(column), format!("has the item {}, which {}", invalid.field, invalid.flaw));
        }
        extend_distinct(&mut all, items, limit::COURSES);
    }
    all
}

fn grade(cells: &mut Cells<'_>) -> Option<(Grade, String)> {
    let course = cells.course(Field::Course, Field::Subject, Field::Number);
    let column = cells.layout.column(Field::Grade).filter(|_| cells.given(Field::Grade).is_some())?;
    let grade = cells.read_word(Field::Grade, column, Grade::read)?;
    match course.as_deref().map(|course| check_code("course", course)) {
        None if !cells.is_faulty(Field::Course) => cells.refuse(Field::Course, "leaves the grade without its course"),
        Some(Err(invalid)) => cells.refuse(Field::Course, invalid.flaw.to_string()),
        _ => {}
    }
    Some((grade, course?))
}
