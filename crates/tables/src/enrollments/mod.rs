//! Reads who is already in which section, and who waits for one.

mod field;
mod locate;
mod matching;
mod removals;
mod suspects;

use seatline_core::{Credits, Status, Time};

use self::field::Field;
pub use self::matching::{Matched, Wanted};
pub use self::removals::Removal;
use crate::cell::{is_among, list, number, plain};
use crate::error::Error;
use crate::findings::Findings;
use crate::options::ImportOptions;
use crate::row::Row;
use crate::sheet::dates::{Instants, WholeDay};
use crate::sheet::{self, Reading, SKIP, Shape, Sheet, Terms};
use crate::survey::Survey;
use crate::table::{Source, name_key};

type Cells<'a> = sheet::Cells<'a, Field>;
type Layout = sheet::Layout<Field>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enrollments {
    /// In the file's order.
    pub seated: Vec<Enrollment>,
    /// In line order: by position, else by time, else as in the file.
    pub waiting: Vec<Enrollment>,
    /// How many rows are of enrollments that have ended, which are not imported.
    pub ended: usize,
    /// Those of them that say whose they were.
    dropped: Vec<Enrollment>,
    /// The rows whose status is to be skipped.
    passed_over: Vec<Enrollment>,
    /// Whether it comes from a system that knows who waits.
    pub has_lines: bool,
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
    Skipped,
}

impl Enrollments {
    /// Reads every enrollment in a file, or none.
    pub fn read(mut file: impl Source, options: &ImportOptions, survey: &mut Survey) -> Result<Self, Error> {
        sheet::read::<Field, _>(&mut file, options, &[], survey, understand)
    }
}

fn understand(sheet: &Sheet, findings: &mut Findings) -> Result<Enrollments, Error> {
    let layout = field::choose(sheet, findings)?;
    let count = sheet::data_rows(&layout, Field::Person, findings);
    let rows = || sheet.table.rows().take(count);
    let text =
        |row: &Row, field| layout.column(field).map_or(String::new(), |column| row.cell(column.position).to_owned());
    let terms = Terms::choose(&layout, rows().map(|row| text(&row, Field::Term)), findings)?;
    let waits = |status: String| {
        Standing::read(layout.replacement(Field::Status, &status).unwrap_or(&status)) == Ok(Standing::Waiting)
    };
    let times = (layout.has(Field::SignupTime) && rows().map(|row| text(&row, Field::Status)).any(waits))
        .then(|| Instants::new(&layout, Field::SignupTime, WholeDay::Start, findings).with_clock(Field::SignupClock));

    let (mut seated, mut waiting, mut dropped, mut ended) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let mut passed_over = Vec::new();
    for row in rows() {
        if !terms.is_wanted(&text(&row, Field::Term), findings) {
            continue;
        }
        let mut cells = Cells::new(&row, &layout, findings);
        match standing(&mut cells) {
            Some(Standing::Seated) => seated.extend(enrollment(&mut cells)),
            Some(Standing::Waiting) => {
                let place = place(&mut cells, times.as_ref());
                waiting.extend(enrollment(&mut cells).map(|enrollment| (place, enrollment)));
            }
            Some(Standing::Ended) => {
                // Its other cells need not be sound.
                dropped.extend(enrollment(&mut Cells::new(&row, &layout, &mut Findings::default())));
                ended += 1;
            }
            Some(Standing::Skipped) => {
                cells.leave_out("whose status is to be skipped");
                passed_over.extend(enrollment(&mut Cells::new(&row, &layout, &mut Findings::default())));
            }
            None => {}
        }
    }
    waiting.sort_by_key(|(place, _)| *place);
    let has_lines = !waiting.is_empty() || layout.has(Field::Position);
    let waiting = waiting.into_iter().map(|(_, enrollment)| enrollment).collect();
    Ok(Enrollments {
        seated,
        waiting,
        ended,
        dropped,
        passed_over,
        has_lines,
        reading: Reading::finish(&layout, count, findings)?,
    })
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
            (
                _,
                "dropped" | "drop" | "dropdelete" | "webdrop" | "unregistered" | "withdrawn" | "withdrew" | "canceled"
                | "deleted" | "d" | "dd" | "dw" | "dc",
            ) => Self::Ended,
            (_, SKIP) => Self::Skipped,
            (_, "w") => return Err("could be waitlisted or withdrawn"),
            _ => return Err("is not a status such as enrolled, waitlisted or dropped"),
        })
    }
}

/// Where there is no column of statuses, those who have a position wait.
fn standing(cells: &mut Cells<'_>) -> Option<Standing> {
    if cells.layout.columns(Field::Ended).any(|column| says_ended(cells.text(Field::Ended, column))) {
        return Some(Standing::Ended);
    } else if let Some(column) = cells.layout.column(Field::Status) {
        return cells.read_word(Field::Status, column, Standing::read);
    }
    Some(if position(cells).is_some() { Standing::Waiting } else { Standing::Seated })
}

/// A yes, a date, or a grade or a reason that stands for withdrawing.
fn says_ended(text: &str) -> bool {
    let is_withdrawal = is_among("w wf wp wd wdrw withdrawn withdrew withdrawal drop dropped", &name_key(text));
    is_withdrawal || list::flag(text).unwrap_or_else(|_| Shape::Instant.fits(text))
}

/// Systems write zero for a student who is not in line.
fn position(cells: &mut Cells<'_>) -> Option<u32> {
    cells.read(Field::Position, number::seats).map(|position| position.0).filter(|&position| position > 0)
}

fn place(cells: &mut Cells<'_>, times: Option<&Instants<Field>>) -> (Option<u32>, Option<Time>) {
    // Someone whose status says that they wait is first at zero.
    let position = cells.read(Field::Position, number::seats).map(|position| position.0);
    let time = times.and_then(|times| times.read(cells));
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
        let [course, section] =
            cells.course_and_section([Field::Course, Field::Subject, Field::Number, Field::Section]);
        let lacking = if course.is_none() { Field::Course } else { Field::Section };
        let component = cells.line(Field::Component);
        let named = course.zip(section);
        (named.map(|(course, section)| Section::OfCourse { course, section, component }), lacking)
    };
    if section.is_none() && !cells.is_faulty(lacking) {
        cells.refuse(lacking, "does not say which section the row is for; fill it in on every row");
    }
    section
}
