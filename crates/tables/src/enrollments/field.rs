//! The fields that a file of enrollments can supply, and the header words for each.

use super::Layout;
use crate::cell::is_digits;
use crate::error::Error;
use crate::sheet::{Choice, Map, Vocabulary, Words};
use crate::table::Table;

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
    Position,
    SignupTime,
    Credits,
    GivesUp,
}

#[rustfmt::skip]
const WORDS: Words<Field> = &[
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
    (Field::Position, "position", "position pos", "rank"),
    (Field::SignupTime, "signup_time",
        "signuptime adddate dateadded addedat enrolledat registeredat waitlistedat timestamp", "date time"),
    (Field::Credits, "credits", "credits credit credithours credithrs units unitstaken ects", "hours"),
    (Field::GivesUp, "gives_up", "givesup dropifenrolled", ""),
];

impl Vocabulary for Field {
    const WORDS: Words<Self> = WORDS;
    const PREFIXES: &[&str] = &["enrollment", "enrolment", "enrl", "registration", "reg", "waitlist", "wl", "class"];
    const CODES: &[Self] = &[Self::Person, Self::Pools, Self::Number, Self::Section, Self::GivesUp];

    fn supplies(self) -> Self {
        match self {
            Self::Subject | Self::Number => Self::Course,
            _ => self,
        }
    }
}

pub fn choose<'a>(table: &'a Table, map: &'a Map) -> Result<Layout<'a>, Error> {
    const PARTS: [Field; 5] = [Field::Course, Field::Subject, Field::Number, Field::Section, Field::Component];
    let mut choice = Choice::by_header(table, map)?;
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
        choice.release(&[Field::SignupTime]);
    }

    let layout = choice.finish()?;
    layout.require(&[(Field::Person, true), (Field::Pools, !(has_course && layout.has(Field::Section)))])?;
    layout.require_header(Field::Person, is_digits)?;
    Ok(layout)
}
