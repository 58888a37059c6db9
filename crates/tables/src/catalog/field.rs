//! The fields that a catalog's columns can supply, and the header words for each.

use std::sync::LazyLock;

use seatline_core::Day;

use super::{components, status};
use crate::sheet::{SKIP, Shape, Vocabulary, WordTable, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Code,
    Capacity,
    Title,
    SectionTitle,
    Description,
    Within,
    CrossList,
    CrossListCapacity,
    Counts,
    MinParty,
    MaxParty,
    Attributes,
    StartsAt,
    Course,
    Subject,
    Number,
    CrossListed,
    Component,
    Section,
    Instructor,
    InstructorEmails,
    Credits,
    MinCredits,
    MaxCredits,
    CreditStep,
    Repeatable,
    Prerequisites,
    Corequisites,
    Bundle,
    LinkedTo,
    Association,
    LinkId,
    LinkConnector,
    Combines,
    RestrictedTo,
    PermissionRequired,
    Reserved,
    ReservedSeats,
    ReservedUntil,
    AddDeadline,
    DropDeadline,
    Cancelled,
    Status,
    Term,
    Year,
    Meetings,
    Days,
    Weekday(Day),
    Time,
    Start,
    End,
    Length,
    Dates,
    From,
    Until,
    Building,
    Location,
}

#[rustfmt::skip]
const WORDS: WordTable<Field> = &[
    (Field::Code, "code",
        "code crn coursereferencenumber classnumber classnbr classno classid sectionid secid callnumber callno \
         uniquenumber registrationnumber poolid sln nrc",
        "id index indexnumber pool"),
    (Field::Capacity, "capacity",
        "capacity cap maxcapacity maximumcapacity totalcapacity maxenroll maxenrl maxenrol maxenrollment maxenrolment \
         maximumenrollment maximumenrolment enrollmentcap enrolmentcap enrollcap enrlcap capenrl enrollmentcapacity \
         enrolmentcapacity enrlcapacity enrollmentlimit enrolmentlimit enrollmentmax totalseats seatstotal maxseats \
         enrolledcapacity seatlimit seatcapacity maxstudents maxsize",
        "seats places spots limit max maximum quota numberofseats totalspots totalplaces capacidad capacité capacidade \
         kapazität kontenjan cupo"),
    (Field::Title, "title", "title longtitle", "name shorttitle"),
    (Field::SectionTitle, "title.section", "sectiontitle titletopic topictitle", "topic subtitle"),
    (Field::Description, "description", "description", "desc descr"),
    (Field::Within, "within", "within parentcode parentpool", ""),
    (Field::CrossList, "cross_list",
        "crosslist crosslistid crosslistgroup crosslistcode xlist xlistid xlst xlstgroup combinedsectionid", ""),
    (Field::CrossListCapacity, "cross_list.capacity",
        "crosslistcapacity crosslistcap crosslistmax crosslistmaxenroll crosslistmaxenrollment xlistcap xlistmax xlcap \
         xlstmaxenrl combinedcapacity combinedcap combinedenrollmentcapacity",
        ""),
    (Field::Counts, "counts", "counts", ""),
    (Field::MinParty, "min_party", "minparty minpartysize", ""),
    (Field::MaxParty, "max_party", "maxparty maxpartysize", ""),
    (Field::Attributes, "attributes", "", "attributes"),
    (Field::StartsAt, "starts_at", "startsat", ""),
    (Field::Course, "course",
        "course coursecode subjcourse subjectcourse subjcourseid modulecode", "courseid shortname courselisting module"),
    (Field::Subject, "subject", "subject subj subjectcode subjcode subjectarea prefix", "department dept mnemonic departmentcode"),
    (Field::Number, "number",
        "catalognumber catalognbr catalogno cataloguenumber catnbr catno coursenumber courseno coursenum coursenbr \
         crse crsenumb crsenumber",
        "catalog number"),
    (Field::CrossListed, "cross_listed",
        "crosslisted crosslisting crosslistings crosslistedwith crosslistedas alsolistedas meetswith combinedwith", ""),
    (Field::Component, "component",
        "component scheduletype schedtype activitytype instructionalformat schdcode", "type activity instructionalmethod format"),
    (Field::Section, "section",
        "section sec sect sectionnumber sectionno sectionnbr sectioncode seccode secno sequencenumber", ""),
    (Field::Instructor, "instructor",
        "instructor instructors instructorname primaryinstructor teacher professor lecturer", "faculty"),
    (Field::InstructorEmails, "instructor_emails",
        "instructoremails instructoremail instructoremailaddress primaryinstructoremail facultyemail teacheremail \
         professoremail lectureremail secondaryinstructoremail coinstructoremail additionalinstructoremail",
        ""),
    (Field::Credits, "credits",
        "credits credit cred credithours credithrs crhrs units ects", "cr semesterhours points creditshours créditos creditos"),
    (Field::MinCredits, "credits.min",
        "creditsmin mincredits minimumcredits minunits minimumunits unitsmin credithoursmin credithourslow", "mincredit"),
    (Field::MaxCredits, "credits.max",
        "creditsmax maxcredits maximumcredits maxunits maximumunits unitsmax credithoursmax credithourshigh", "maxcredit"),
    (Field::CreditStep, "credit_step", "creditstep creditincrement unitincrement", ""),
    (Field::Repeatable, "repeatable", "repeatable repeatforcredit repeatableforcredit", ""),
    (Field::Prerequisites, "prerequisites",
        "prerequisites prerequisite prereqs prereq prerequisitetext prereqtext precoreqs requisites", ""),
    (Field::Corequisites, "corequisites", "corequisites corequisite coreqs coreq", ""),
    (Field::Bundle, "bundle", "bundle requiredcomponents linkedcomponents", ""),
    (Field::LinkedTo, "linked_to", "linkedto linkedsection linkedsections linkedcrn linkedcrns linkedlecture", ""),
    (Field::Association, "linked_to.association", "associatedclass associatedclassnumber assocclass classassociation", ""),
    (Field::LinkId, "linked_to.identifier", "linkidentifier linkident linkid ssbsectlinkident", ""),
    (Field::LinkConnector, "linked_to.connector", "linkconnector linkconnectors linkconn ssrlinklinkconn", ""),
    (Field::Combines, "combines", "combines", ""),
    (Field::RestrictedTo, "restricted_to", "restrictedto", ""),
    (Field::PermissionRequired, "permission_required",
        "permissionrequired consentrequired bypermission consent addconsent specialapproval", "permission"),
    (Field::Reserved, "reserved", "reservedfor reservedgroup reservegroup", ""),
    (Field::ReservedSeats, "reserved.seats", "reservedseats seatsreserved reservecapacity reservecap", ""),
    (Field::ReservedUntil, "reserved.release_at", "reservedreleaseat reserveduntil releaseat releasedate", ""),
    (Field::AddDeadline, "add_deadline", "adddeadline lastdaytoadd lastadddate", ""),
    (Field::DropDeadline, "drop_deadline", "dropdeadline lastdaytodrop lastdropdate", ""),
    (Field::Cancelled, "cancelled", "cancelled canceled", "iscancelled iscanceled"),
    (Field::Status, "status", "status sstscode", ""),
    (Field::Term, "term", "term semester academicperiod academicterm termname", "termcode termid strm quarter"),
    (Field::Year, "term.year", "", "year academicyear"),
    (Field::Meetings, "meetings",
        "meetings meeting daystimes daysandtimes daytime meetingpatterns", "schedule meetingpattern meetinginformation"),
    (Field::Days, "days", "days day daysoftheweek daysofweek dayofweek weekdays weekday", "pattern pat"),
    (Field::Weekday(Day::Monday), "mon", "mon monday", ""),
    (Field::Weekday(Day::Tuesday), "tue", "tue tues tuesday tueday", ""),
    (Field::Weekday(Day::Wednesday), "wed", "wed wednesday wedday", ""),
    (Field::Weekday(Day::Thursday), "thu", "thu thur thurs thursday thuday", ""),
    (Field::Weekday(Day::Friday), "fri", "fri friday", ""),
    (Field::Weekday(Day::Saturday), "sat", "sat saturday satday", ""),
    (Field::Weekday(Day::Sunday), "sun", "sun sunday", ""),
    (Field::Time, "time", "time times", ""),
    (Field::Start, "start", "start starts begin begins starttime begintime timestart", ""),
    (Field::End, "end", "end ends finish endtime finishtime timeend", "to"),
    (Field::Length, "length", "length duration", "minutes"),
    (Field::Dates, "dates", "dates date daterange", ""),
    (Field::From, "from", "from startdate begindate firstdate startdt datefrom fromdate", ""),
    (Field::Until, "until", "until enddate lastdate enddt dateto todate", ""),
    (Field::Building, "location.building", "building bldg bldgcode", ""),
    (Field::Location, "location", "location room bldgroom buildingroom buildingandroom roomcode roomno roomnumber", "where venue facilityid"),
];

impl Vocabulary for Field {
    const PREFIXES: &[&str] = &["course", "class", "section", "sec", "meeting", "mtg", "pool", "raw"];
    const OF_SOMETHING_ELSE: &str = "room rm location building facility wait* wl avail* remain* open reserve* crosslist* \
        combined exam* final* midterm prior previous projected last* census regist* withdraw* refund* creat* updat* \
        modif* chang* part* ptrm drop add grade* grading fee* bill* contact load office print* deadline* lab lecture \
        instructor* faculty enrolled actual prereq* coreq* equiv*";
    const CODES: &[Self] = &[Self::Code, Self::Within, Self::CrossList, Self::Number, Self::Section];
    const GATHERED: &[Self] = &[Self::Status, Self::InstructorEmails];
    const PARENT: Option<Self> = Some(Self::Within);
    const ATTRIBUTES: Option<&str> = Some("attributes");

    fn words() -> &'static Words<Self> {
        static INDEX: LazyLock<Words<Field>> = LazyLock::new(|| Words::new(WORDS));
        &INDEX
    }

    fn shape(self) -> Option<Shape> {
        Some(match self {
            Self::Capacity | Self::CrossListCapacity => Shape::Whole,
            Self::Credits | Self::MinCredits | Self::MaxCredits | Self::CreditStep => Shape::Credits,
            Self::Attributes => Shape::Words(|text| text.starts_with("{\"")),
            Self::PermissionRequired => Shape::Words(|text| status::needs_permission(text).is_ok()),
            Self::Status => Shape::Words(|text| status::read(text).is_ok()),
            Self::CrossList | Self::CrossListed => {
                Shape::Words(|text| text.contains(char::is_numeric) || !Shape::Flag.fits(text))
            }
            Self::Cancelled | Self::Repeatable => Shape::Flag,
            Self::InstructorEmails => Shape::Words(|text| text.contains('@')),
            Self::Year => Shape::Year,
            Self::Meetings => Shape::Meeting,
            Self::Days => Shape::Days,
            Self::Time => Shape::TimeRange,
            Self::Start | Self::End => Shape::Clock,
            Self::Length => Shape::Length,
            Self::Dates => Shape::Words(|text| Shape::DateRange.fits(text) || Shape::Date.fits(text)),
            Self::From | Self::Until => Shape::Date,
            _ => return None,
        })
    }

    fn takes_partial_name(self) -> bool {
        !matches!(self, Self::Within | Self::Counts | Self::Attributes | Self::Bundle | Self::Combines | Self::Year)
    }

    fn insists(self) -> bool {
        !matches!(self, Self::Length | Self::CrossList | Self::CrossListed | Self::Repeatable)
    }

    fn is_numbered(self) -> bool {
        self >= Self::Meetings || self == Self::Instructor
    }

    fn is_for_show(self) -> bool {
        matches!(
            self,
            Self::Title
                | Self::SectionTitle
                | Self::Description
                | Self::Instructor
                | Self::Building
                | Self::Location
                | Self::Term
        )
    }

    fn meanings(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Status => &[("open", "It runs"), ("cancelled", "It is cancelled"), (SKIP, "Leave its rows out")],
            Self::PermissionRequired => &[("yes", "Each student needs permission"), ("no", "Nobody does")],
            _ => &[],
        }
    }

    fn supplies(self) -> Self {
        match self {
            Self::SectionTitle => Self::Title,
            Self::Subject | Self::Number => Self::Course,
            Self::CrossList => Self::CrossListed,
            Self::CrossListCapacity => Self::Within,
            Self::ReservedSeats | Self::ReservedUntil => Self::Reserved,
            Self::MinCredits | Self::MaxCredits => Self::Credits,
            Self::Association | Self::LinkId | Self::LinkConnector => Self::LinkedTo,
            Self::Status => Self::Cancelled,
            Self::Year => Self::Term,
            _ if self > Self::Meetings => Self::Meetings,
            _ => self,
        }
    }

    /// Rows of data are full of weekdays.
    fn marks_header(self) -> bool {
        !matches!(self, Self::Weekday(_) | Self::Building | Self::Location | Self::Instructor)
    }

    /// In `Seats (open)` the remark changes the meaning.
    fn allows_remark(self, remark: &str) -> bool {
        match self {
            Self::Capacity => matches!(remark, "seats" | "people" | "students" | "max" | "total"),
            Self::Length => !remark.contains("week") && !remark.contains("day"),
            _ => true,
        }
    }
}

/// Whether a cell is a type of section, such as a lecture or a lab.
pub const KINDS: Shape = Shape::Words(components::is_kind);
