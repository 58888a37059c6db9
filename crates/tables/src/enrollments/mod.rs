//! Reads who is already in which section, and who waits for one.

mod field;
mod locate;
mod matching;

use seatline_core::{Credits, Status, Time, Zone};

use self::field::Field;
pub use self::matching::{Matched, Wanted};
use crate::cell::{number, plain};
use crate::error::Error;
use crate::findings::Findings;
use crate::manner::Manner;
use crate::sheet::dates::{Instants, WholeDay};
use crate::sheet::{self, Map, Reading};
use crate::survey::Survey;
use crate::table::{Table, name_key};

type Cells<'a> = sheet::Cells<'a, Field>;
type Layout<'a> = sheet::Layout<'a, Field>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enrollments {
    /// In the file's order.
    pub seated: Vec<Enrollment>,
    /// In line order: by position, else by time, else as in the file.
    pub waiting: Vec<Enrollment>,
    /// How many rows are of enrollments that have ended, which are not imported.
    pub ended: usize,
    pub reading: Reading,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enrollment {
    pub row: usize,
    pub person: String,
    pub section: Section,
    pub credits: Option<Credits>,
    /// The seat that the student trades for this one. It counts only on a row that waits.
    pub gives_up: Option<Section>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Section {
    /// One code, or several in one cell. A code may itself contain a comma, so only the catalog can tell.
    Codes(String),
    OfCourse {
        course: String,
        section: String,
        component: Option<String>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Seated,
    Waiting,
    Ended,
}

/// Reads every enrollment in a file, or none. Times without an offset are in `zone`.
pub fn read_enrollments(bytes: &[u8], map: &Map, zone: &Zone) -> Result<Enrollments, Error> {
    Enrollments::read(bytes, &Manner::new(map, zone), &mut Survey::default())
}

impl Enrollments {
    pub fn read(bytes: &[u8], manner: &Manner, survey: &mut Survey) -> Result<Self, Error> {
        sheet::read::<Field, _>(bytes, manner, survey, |table| understand(table, &manner.map, &manner.zone))
    }
}

impl sheet::Understood for Enrollments {
    fn reading(&self) -> &Reading {
        &self.reading
    }
}

fn understand(table: &Table, map: &Map, zone: &Zone) -> Result<Enrollments, Error> {
    let mut findings = Findings::default();
    let layout = field::choose(table, map)?;
    let rows = sheet::rows(&layout, Field::Person, &mut findings);
    let has_line = rows.iter().any(|row| {
        layout
            .column(Field::Status)
            .is_some_and(|status| Standing::read(row.cell(status.position)) == Ok(Standing::Waiting))
    });
    let times = has_line.then(|| Instants::new(&layout, Field::SignupTime, WholeDay::Start, zone, &mut findings));

    let (mut seated, mut waiting, mut ended) = (Vec::new(), Vec::new(), 0);
    for row in rows {
        let mut cells = Cells::new(row, &layout, &mut findings);
        match standing(&mut cells) {
            Some(Standing::Seated) => seated.extend(enrollment(&mut cells)),
            Some(Standing::Waiting) => {
                let place = place(&mut cells, times.as_ref());
                waiting.extend(enrollment(&mut cells).map(|enrollment| (place, enrollment)));
            }
            Some(Standing::Ended) => ended += 1,
            None => {}
        }
    }
    waiting.sort_by_key(|(place, _)| *place);
    let waiting = waiting.into_iter().map(|(_, enrollment)| enrollment).collect();
    Ok(Enrollments { seated, waiting, ended, reading: Reading::finish(&layout, rows.len(), findings)? })
}

impl Standing {
    fn read(text: &str) -> Result<Self, &'static str> {
        let word = name_key(&plain(text));
        Ok(match (word.parse::<Status>(), word.as_str()) {
            (Ok(Status::Waiting), _) => Self::Waiting,
            (Ok(status), _) if status.holds_seats() => Self::Seated,
            (Ok(_), _) => Self::Ended,
            (_, "enrolled" | "registered" | "webregistered" | "active" | "e" | "re" | "rw") => Self::Seated,
            (_, "waitlisted" | "waitlist" | "waitinglist" | "onwaitlist" | "wait" | "wl") => Self::Waiting,
            (_, "dropped" | "drop" | "withdrawn" | "withdrew" | "canceled" | "deleted" | "d" | "dd" | "dw" | "dc") => {
                Self::Ended
            }
            (_, "w") => return Err("could be waitlisted or withdrawn; write the word"),
            _ => return Err("is not a status such as enrolled, waitlisted or dropped"),
        })
    }
}

/// Where there is no column of statuses, those who have a position wait.
fn standing(cells: &mut Cells<'_>) -> Option<Standing> {
    if cells.layout.has(Field::Status) {
        return Standing::read(cells.raw(Field::Status)).map_err(|reason| cells.refuse(Field::Status, reason)).ok();
    }
    Some(if position(cells).is_some() { Standing::Waiting } else { Standing::Seated })
}

/// Systems write zero for a student who is not in line.
fn position(cells: &mut Cells<'_>) -> Option<u32> {
    cells.read(Field::Position, number::seats).map(|position| position.0).filter(|&position| position > 0)
}

fn place(cells: &mut Cells<'_>, times: Option<&Instants<Field>>) -> (Option<u32>, Option<Time>) {
    let (position, time) = (position(cells), times.and_then(|times| times.read(cells)));
    let order = [Field::Position, Field::SignupTime].into_iter().find(|&field| cells.layout.has(field));
    if let (Some(field), None, None) = (order, position, time) {
        cells.refuse(field, "does not say where in line this student waits");
    }
    (position, time)
}

fn enrollment(cells: &mut Cells<'_>) -> Option<Enrollment> {
    let (person, section) = (cells.identifier(Field::Person), section(cells));
    let credits = cells.read(Field::Credits, |text| {
        number::credit_amount(text).or(Err("is not a number of credits such as 3 or 1.5"))
    });
    if person.is_none() {
        cells.refuse(Field::Person, "does not say whom the row is for; fill it in on every row");
    }
    let gives_up = cells.identifier(Field::GivesUp).map(Section::Codes);
    Some(Enrollment { row: cells.row.number(), person: person?, section: section?, credits, gives_up })
}

fn section(cells: &mut Cells<'_>) -> Option<Section> {
    let (section, lacking) = if cells.layout.has(Field::Pools) {
        (cells.identifier(Field::Pools).map(Section::Codes), Field::Pools)
    } else {
        let course = cells.course(Field::Course, Field::Subject, Field::Number);
        let lacking = if course.is_none() { Field::Course } else { Field::Section };
        let component = cells.line(Field::Component);
        let named = course.zip(cells.identifier(Field::Section));
        (named.map(|(course, section)| Section::OfCourse { course, section, component }), lacking)
    };
    if section.is_none() && !cells.is_faulty(lacking) {
        cells.refuse(lacking, "does not say which section the row is for; fill it in on every row");
    }
    section
}
