//! The fields that a roster's columns can supply, and the header words for each.

use super::Layout;
use crate::cell::instant::Instant;
use crate::cell::is_digits;
use crate::error::Error;
use crate::findings::Findings;
use crate::sheet::{Choice, Map, Vocabulary, Words};
use crate::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Id,
    Email,
    Phone,
    Name,
    FirstName,
    LastName,
    Groups,
    Completed,
    InProgress,
    Holds,
    MaxCredits,
    OpensAt,
    OpensTime,
    Course,
    Subject,
    Number,
    Grade,
}

#[rustfmt::skip]
const WORDS: Words<Field> = &[
    (Field::Id, "id",
        "id person personid emplid bannerid spridenid studentnumber studentno studentnbr idnumber universityid \
         matriculationnumber sisid sisuserid",
        "netid campusid userid username uid sid pid uin"),
    (Field::Email, "email", "email emailaddress emailaddr campusemail universityemail schoolemail", "mail"),
    (Field::Phone, "phone", "phone phonenumber mobile mobilephone cellphone", "telephone cell"),
    (Field::Name, "name", "name fullname displayname", ""),
    (Field::FirstName, "first_name", "firstname givenname forename", "first"),
    (Field::LastName, "last_name", "lastname familyname surname", "last"),
    (Field::Groups, "groups",
        "groups group major majors minor minors class classification classstanding classyear level academiclevel \
         acadlevel program programme academicprogram acadprog plan academicplan acadplan college school career cohort",
        ""),
    (Field::Completed, "completed",
        "completed completedcourses completedcourse coursescompleted coursespassed passedcourses", "passed"),
    (Field::InProgress, "in_progress", "inprogress inprogresscourses coursesinprogress currentcourses", ""),
    (Field::Holds, "holds", "holds hold holdcode holdcodes holdtype registrationhold serviceindicator", ""),
    (Field::MaxCredits, "max_credits",
        "maxcredits maximumcredits creditlimit maxunits maximumunits unitlimit maxhours maximumhours maxcredithours",
        ""),
    (Field::OpensAt, "opens_at",
        "opensat timeticket ticketdate registrationopens registrationstart registrationdate enrollmentappointment \
         appointmentdate appointmentstart",
        "opens appointment"),
    (Field::OpensTime, "opens_at.time", "opensattime tickettime registrationtime appointmenttime", ""),
    (Field::Course, "course", "course coursecode subjcourse subjectcourse modulecode", "courseid"),
    (Field::Subject, "subject", "subject subj subjectcode subjcode", ""),
    (Field::Number, "number", "catalognumber catalognbr catalogno coursenumber courseno crse crsenumb", "number"),
    (Field::Grade, "grade", "grade finalgrade officialgrade lettergrade coursegrade crsegradeoff", ""),
];

impl Vocabulary for Field {
    const WORDS: Words<Self> = WORDS;
    const PREFIXES: &[&str] = &["student", "stu", "primary"];
    const CODES: &[Self] = &[Self::Id, Self::Number];
    const GATHERED: &[Self] = &[Self::Groups, Self::Holds];

    fn supplies(self) -> Self {
        match self {
            Self::FirstName | Self::LastName => Self::Name,
            Self::OpensTime => Self::OpensAt,
            Self::Subject | Self::Number => Self::Course,
            _ => self,
        }
    }
}

pub fn choose<'a>(table: &'a Table, map: &'a Map, findings: &mut Findings) -> Result<Layout<'a>, Error> {
    let mut choice = Choice::by_header(table, map)?;
    if choice.is_mapped(Field::FirstName) || choice.is_mapped(Field::LastName) {
        choice.release(&[Field::Name]);
    } else if choice.has(Field::Name) {
        choice.release(&[Field::FirstName, Field::LastName]);
    } else {
        choice.settle_pair([Field::FirstName, Field::LastName], findings)?;
    }
    // With no date beside it, a `Registration Time` is the whole instant.
    if !choice.has(Field::OpensAt) {
        let mut claims = choice.claims.remove(&Field::OpensTime).unwrap_or_default();
        claims.retain(|(_, column)| table.values(column).any(|value| Instant::read(value).is_some()));
        choice.claims.insert(Field::OpensAt, claims);
    }
    choice.settle_course(Field::Course, Field::Subject, Field::Number);
    let has_course = choice.has(Field::Course) || choice.has(Field::Subject);
    if has_course {
        // Beside a course, a `Level` or a `Class` may be the course's; and a file of grades must not replace groups.
        choice.release(&[Field::Groups]);
    } else {
        // Without one, a `Grade` is a year at school.
        choice.release(&[Field::Grade]);
    }

    let layout = choice.finish()?;
    layout.require(&[
        (Field::Id, true),
        (Field::Grade, has_course),
        (Field::Course, layout.has(Field::Grade) && !has_course),
        (Field::OpensAt, layout.has(Field::OpensTime)),
        (Field::Email, layout.fields().count() == 1),
    ])?;
    layout.require_header(Field::Id, is_digits)?;
    layout.require_header(Field::Email, |name| name.contains('@'))?;
    Ok(layout)
}
