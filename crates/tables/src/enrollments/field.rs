//! The fields that a file of enrollments can supply, and the header words for each.

use std::sync::LazyLock;

use super::{Layout, Standing, suspects};
use crate::cell::is_digits;
use crate::error::Error;
use crate::findings::Findings;
use crate::sheet::{Choice, SKIP, Shape, Sheet, Vocabulary, WordTable, Words};
use crate::table::Column;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Person,
    Pools,
    Course,
    Subject,
    Number,
    Section,
    Component,
    Status,
    Ended,
    Position,
    SignupTime,
    SignupClock,
    Credits,
    GivesUp,
    Term,
}

const STATUSES: Shape = Shape::Words(|text| Standing::read(text).is_ok());

#[rustfmt::skip]
const WORDS: WordTable<Field> = &[
    (Field::Person, "person",
        "person personid studentid studentnumber studentno studentnbr emplid bannerid spridenid universityid \
         matriculationnumber sisid sisuserid",
        "id idnumber student netid campusid userid username uid sid pid uin"),
    (Field::Pools, "pools",
        "pools pool crn crns coursereferencenumber classnumber classnbr classno classid sectionid secid callnumber \
         callno uniquenumber sln",
        "code"),
    (Field::Course, "course", "course coursecode subjcourse subjectcourse modulecode", "courseid"),
    (Field::Subject, "subject", "subject subj subjectcode subjcode", "department dept"),
    (Field::Number, "number", "catalognumber catalognbr catalogno coursenumber courseno crse crsenumb", "number"),
    (Field::Section, "section", "section sec sect sectionnumber sectionno sectioncode seccode sequencenumber", ""),
    (Field::Component, "component", "component scheduletype", ""),
    (Field::Status, "status", "status stdntenrlstatus rstscode", "state"),
    (Field::Ended, "ended", "", ""),
    (Field::Position, "position", "position pos", "rank"),
    (Field::SignupTime, "signup_time",
        "signuptime adddate dateadded addedat enrolledat registeredat waitlistedat timestamp", "date time"),
    (Field::SignupClock, "signup_time.time", "", ""),
    (Field::Credits, "credits", "credits credit credithours credithrs units unitstaken ects", "hours"),
    (Field::GivesUp, "gives_up", "givesup dropifenrolled", ""),
    (Field::Term, "term", "term semester academicperiod academicterm termname", "termcode termid strm quarter"),
];

impl Vocabulary for Field {
    const PREFIXES: &[&str] = &["enrollment", "enrolment", "enrl", "registration", "reg", "waitlist", "wl", "class"];
    const OF_SOMETHING_ELSE: &str =
        "advis* instructor* faculty teacher course section class academic part* ptrm admi* fee* pay*";
    const CODES: &[Self] = &[Self::Person, Self::Pools, Self::Number, Self::Section, Self::GivesUp];
    const GATHERED: &[Self] = &[Self::Ended];

    fn words() -> &'static Words<Self> {
        static INDEX: LazyLock<Words<Field>> = LazyLock::new(|| Words::new(WORDS));
        &INDEX
    }

    fn shape(self) -> Option<Shape> {
        match self {
            Self::Status => Some(STATUSES),
            Self::Position => Some(Shape::Whole),
            Self::SignupTime => Some(Shape::Instant),
            Self::Credits => Some(Shape::Credits),
            _ => None,
        }
    }

    fn takes_partial_name(self) -> bool {
        !matches!(self, Self::GivesUp | Self::Credits)
    }

    fn is_for_show(self) -> bool {
        self == Self::Term
    }

    fn meanings(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Status => &[
                ("enrolled", "Has a seat"),
                ("waitlisted", "Waits in line"),
                ("dropped", "Has ended"),
                (SKIP, "Leave its rows out"),
            ],
            _ => &[],
        }
    }

    fn supplies(self) -> Self {
        match self {
            Self::Subject | Self::Number => Self::Course,
            _ => self,
        }
    }
}

pub fn choose(sheet: &Sheet, findings: &mut Findings) -> Result<Layout, Error> {
    const PARTS: [Field; 5] = [Field::Course, Field::Subject, Field::Number, Field::Section, Field::Component];
    let meaning = |column: &Column, field, _| match field {
        Field::SignupTime if Shape::TimeOfDay.is_held_by(sheet.table.sample(column)) => Some(Field::SignupClock),
        field => Some(field),
    };
    let mut choice = Choice::new(sheet, &sheet.options.mapping.map, None, meaning)?;
    choice.adopt(Field::Status, Shape::Words(|text| text.len() > 2 && STATUSES.fits(text)));
    choice.adopt(Field::Term, Shape::Term);
    choice.settle_contradictions(findings);
    choice.settle_clock(Field::SignupTime, Field::SignupClock);
    choice.settle_course(Field::Course, Field::Subject, Field::Number);
    let has_course = choice.has(Field::Course) || choice.has(Field::Subject);
    if has_course && PARTS.iter().any(|&part| choice.is_mapped(part)) {
        choice.release(&[Field::Pools]);
    } else if !has_course && !choice.has(Field::Pools) {
        // With no course beside it, a `Section` is the section's code.
        let claims = choice.claims.remove(&Field::Section).unwrap_or_default();
        choice.claims.insert(Field::Pools, claims);
    }
    if choice.has(Field::Pools) {
        choice.release(&PARTS);
    }
    // Times only put lines in order, so they are not worth a question where there is no line or it is numbered.
    if !choice.has(Field::Status) || choice.has(Field::Position) {
        choice.release(&[Field::SignupTime, Field::SignupClock]);
    }

    let layout = choice.finish(findings)?;
    layout.require(&[(Field::Person, true), (Field::Pools, !(has_course && layout.has(Field::Section)))])?;
    layout.require_header(Field::Person, is_digits)?;
    layout.ask_about_unused(findings, |column| suspects::suspect(&layout, column));
    Ok(layout)
}
