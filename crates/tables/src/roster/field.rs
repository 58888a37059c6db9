//! The fields that a roster's columns can supply, and the header words for each.

use std::sync::LazyLock;

use super::{Layout, grades, listed};
use crate::cell::instant::Instant;
use crate::cell::{is_digits, language};
use crate::error::Error;
use crate::findings::Findings;
use crate::sheet::{Choice, Shape, Sheet, Unused, Vocabulary, WordTable, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Id,
    Email,
    Phone,
    Name,
    FirstName,
    LastName,
    Language,
    Groups,
    Completed,
    InProgress,
    Holds,
    MaxCredits,
    OpensAt,
    OpensTime,
    Grades,
    Advisers,
    Course,
    Subject,
    Number,
    Grade,
    Status,
    HoldEnds,
}

#[rustfmt::skip]
const WORDS: WordTable<Field> = &[
    (Field::Id, "id",
        "id person personid emplid bannerid spridenid studentnumber studentno studentnbr idnumber universityid \
         matriculationnumber sisid sisuserid",
        "netid campusid userid username uid sid pid uin"),
    (Field::Email, "email", "email emailaddress emailaddr campusemail universityemail schoolemail", "mail"),
    (Field::Phone, "phone", "phone phonenumber mobile mobilephone cellphone", "telephone cell"),
    (Field::Name, "name", "name fullname displayname", ""),
    (Field::FirstName, "first_name", "firstname givenname forename", "first"),
    (Field::LastName, "last_name", "lastname familyname surname", "last"),
    (Field::Language, "language", "language preferredlanguage locale", "lang"),
    (Field::Groups, "groups",
        "groups group major majors minor minors class classification classstanding classyear classlevel level \
         academiclevel acadlevel program programme academicprogram acadprog plan academicplan acadplan college school career cohort",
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
    (Field::Grades, "grades", "", "grades"),
    (Field::Advisers, "advisers",
        "adviseremail advisoremail adviseremails advisoremails adviseremailaddress advisoremailaddress academicadvisoremail \
         secondaryadviseremail secondaryadvisoremail coadviseremail coadvisoremail majoradvisoremail facultyadvisoremail",
        "advisers advisors adviser advisor academicadviser academicadvisor"),
    (Field::Course, "course", "course coursecode subjcourse subjectcourse modulecode", "courseid"),
    (Field::Subject, "subject", "subject subj subjectcode subjcode", ""),
    (Field::Number, "number", "catalognumber catalognbr catalogno coursenumber courseno crse crsenumb", "number"),
    (Field::Grade, "grade", "grade finalgrade officialgrade lettergrade coursegrade crsegradeoff", ""),
    (Field::Status, "status", "status enrollmentstatus programstatus progstatus", ""),
    (Field::HoldEnds, "holds.until", "holdto holdtodate holduntil holdend holdenddate holdexpires", ""),
];

impl Vocabulary for Field {
    const PREFIXES: &[&str] = &["student", "stu", "primary"];
    const OF_SOMETHING_ELSE: &str = "advis* parent* guardian* emergency instructor* faculty teacher home personal secondary \
                                     alternate marital citizen* visa veteran residen* aid admi* prior previous high";
    const CODES: &[Self] = &[Self::Id, Self::Number];
    const GATHERED: &[Self] = &[Self::Groups, Self::Holds, Self::Advisers];

    fn words() -> &'static Words<Self> {
        static INDEX: LazyLock<Words<Field>> = LazyLock::new(|| Words::new(WORDS));
        &INDEX
    }

    fn shape(self) -> Option<Shape> {
        match self {
            Self::Email => Some(Shape::Address),
            Self::Advisers => Some(Shape::Words(|text| text.contains('@'))),
            Self::Grades => Some(Shape::Words(|text| grades::read(text).is_ok())),
            Self::Language => Some(Shape::Words(|text| language::read(text).is_some())),
            Self::MaxCredits => Some(Shape::Credits),
            Self::OpensAt | Self::HoldEnds => Some(Shape::Instant),
            Self::Status => Some(Shape::Words(|text| listed::has_left(text).is_ok())),
            _ => None,
        }
    }

    fn takes_partial_name(self) -> bool {
        matches!(
            self,
            Self::Id | Self::Email | Self::FirstName | Self::LastName | Self::MaxCredits | Self::OpensAt | Self::Status
        )
    }

    fn is_for_show(self) -> bool {
        matches!(self, Self::FirstName | Self::LastName)
    }

    fn meanings(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Grade => grades::MEANINGS,
            Self::Status => &[("active", "They are a student"), ("withdrawn", "They have left")],
            _ => &[],
        }
    }

    fn supplies(self) -> Self {
        match self {
            Self::FirstName | Self::LastName => Self::Name,
            Self::OpensTime => Self::OpensAt,
            Self::Subject | Self::Number => Self::Course,
            _ => self,
        }
    }
}

pub fn choose(sheet: &Sheet, findings: &mut Findings) -> Result<Layout, Error> {
    let (table, mut choice) =
        (&sheet.table, Choice::new(sheet, &sheet.options.mapping.map, None, |_, field, _| Some(field))?);
    choice.adopt(Field::Email, Shape::Address);
    choice.settle_contradictions(findings);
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
        claims.retain(|(_, column)| table.sample(column).iter().any(|value| Instant::read(value).is_some()));
        choice.claims.insert(Field::OpensAt, claims);
    }
    choice.settle_course(Field::Course, Field::Subject, Field::Number);
    let has_course = choice.has(Field::Course) || choice.has(Field::Subject);
    if has_course {
        // Beside a course, a `Level`, a `Class` or a `Status` may be the course's; and a file of grades must not replace groups.
        choice.release(&[Field::Groups, Field::Status]);
    } else {
        // Without one, a `Grade` is a year at school.
        choice.release(&[Field::Grade]);
    }

    let layout = choice.finish(findings)?;
    layout.require(&[
        (Field::Id, true),
        (Field::Grade, has_course),
        (Field::Course, layout.has(Field::Grade) && !has_course),
        (Field::OpensAt, layout.has(Field::OpensTime)),
        (Field::Holds, layout.has(Field::HoldEnds)),
        (Field::Email, layout.fields().count() == 1),
    ])?;
    layout.require_header(Field::Id, is_digits)?;
    layout.require_header(Field::Email, |name| name.contains('@'))?;
    layout.ask_about_unused(findings, |column| suspect(&layout, column));
    Ok(layout)
}

/// An unused column that may decide whether or when a student can enroll.
fn suspect(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    let is_aside = column.is_called("date reason description marital citizen* visa veteran residen* aid admi*");
    let has_left = |value: &str| value.len() > 2 && listed::has_left(value) == Ok(true);
    Some(if layout.has(Field::Grade) {
        return None;
    } else if layout.has(Field::Holds) && column.is_called("hold holds") && column.evidently_holds(Shape::Instant) {
        let is_an_end = column.is_called("to until end* expir* releas* clear*") && !layout.has(Field::HoldEnds);
        return is_an_end.then_some((Field::HoldEnds, "when a hold ends"));
    } else if column.is_called("hold holds block blocked")
        && !(is_aside && layout.has(Field::Holds))
        && column.says_something()
    {
        (Field::Holds, "a hold")
    } else if column.is_called("status standing") && !is_aside && column.has_any(has_left)
        || column.is_called("withdr* inactive") && column.says_something()
        || column.is_called("active enrolled") && column.holds(Shape::Flag) && column.has_several_values()
    {
        (Field::Status, "whether they have left")
    } else if !layout.has(Field::OpensAt)
        && column.is_called("regist* ticket* appointment* appt window open*")
        && column.evidently_holds(Shape::Instant)
    {
        (Field::OpensAt, "when they may begin")
    } else {
        return None;
    })
}
