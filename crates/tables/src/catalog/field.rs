//! The fields that a catalog's columns can supply, and the header words for each.

use seatline_core::Day;

use crate::sheet::{Vocabulary, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Code,
    Capacity,
    Title,
    Description,
    Within,
    CrossList,
    CrossListCapacity,
    Counts,
    MinParty,
    MaxParty,
    StartsAt,
    Course,
    Subject,
    Number,
    Component,
    Section,
    Instructor,
    Credits,
    MinCredits,
    MaxCredits,
    Prerequisites,
    Corequisites,
    Bundle,
    Combines,
    RestrictedTo,
    PermissionRequired,
    Reserved,
    ReservedSeats,
    ReservedUntil,
    AddDeadline,
    DropDeadline,
    Cancelled,
    Meetings,
    Days,
    Weekday(Day),
    Time,
    Start,
    End,
    Dates,
    From,
    Until,
    Location,
}

#[rustfmt::skip]
const WORDS: Words<Field> = &[
    (Field::Code, "code",
        "code crn coursereferencenumber classnumber classnbr classno classid sectionid secid callnumber callno \
         uniquenumber registrationnumber poolid sln",
        "id index indexnumber pool"),
    (Field::Capacity, "capacity",
        "capacity cap maxcapacity maximumcapacity totalcapacity maxenroll maxenrl maxenrol maxenrollment maxenrolment \
         maximumenrollment maximumenrolment enrollmentcap enrolmentcap enrollcap enrlcap capenrl enrollmentcapacity \
         enrolmentcapacity enrlcapacity enrollmentlimit enrolmentlimit enrollmentmax totalseats seatstotal maxseats \
         seatlimit seatcapacity maxstudents maxsize",
        "seats places spots limit max maximum quota numberofseats"),
    (Field::Title, "title", "title longtitle", "name"),
    (Field::Description, "description", "description", "desc descr"),
    (Field::Within, "within", "within parentcode parentpool", ""),
    (Field::CrossList, "cross_list",
        "crosslist crosslistid crosslistgroup crosslistcode xlist xlistid xlst xlstgroup combinedsectionid", ""),
    (Field::CrossListCapacity, "cross_list.capacity",
        "crosslistcapacity crosslistcap crosslistmax crosslistmaxenroll xlistcap xlistmax xlcap xlstmaxenrl \
         combinedcapacity combinedcap combinedenrollmentcapacity",
        ""),
    (Field::Counts, "counts", "counts", ""),
    (Field::MinParty, "min_party", "minparty minpartysize", ""),
    (Field::MaxParty, "max_party", "maxparty maxpartysize", ""),
    (Field::StartsAt, "starts_at", "startsat", ""),
    (Field::Course, "course",
        "course coursecode subjcourse subjectcourse subjcourseid modulecode", "courseid shortname"),
    (Field::Subject, "subject", "subject subj subjectcode subjcode subjectarea prefix", "department dept"),
    (Field::Number, "number",
        "catalognumber catalognbr catalogno cataloguenumber catnbr catno coursenumber courseno coursenum coursenbr \
         crse crsenumb crsenumber",
        "catalog number"),
    (Field::Component, "component", "component scheduletype schedtype activitytype", "type activity"),
    (Field::Section, "section",
        "section sec sect sectionnumber sectionno sectionnbr sectioncode seccode secno sequencenumber", ""),
    (Field::Instructor, "instructor",
        "instructor instructors instructorname primaryinstructor teacher professor lecturer", ""),
    (Field::Credits, "credits", "credits credit cred credithours credithrs crhrs units ects", "cr"),
    (Field::MinCredits, "credits.min", "creditsmin mincredits minimumcredits minunits minimumunits unitsmin", ""),
    (Field::MaxCredits, "credits.max", "creditsmax maxcredits maximumcredits maxunits maximumunits unitsmax", ""),
    (Field::Prerequisites, "prerequisites",
        "prerequisites prerequisite prereqs prereq prerequisitetext prereqtext precoreqs requisites", ""),
    (Field::Corequisites, "corequisites", "corequisites corequisite coreqs coreq", ""),
    (Field::Bundle, "bundle", "bundle requiredcomponents linkedcomponents", ""),
    (Field::Combines, "combines", "combines", ""),
    (Field::RestrictedTo, "restricted_to", "restrictedto", ""),
    (Field::PermissionRequired, "permission_required", "permissionrequired consentrequired bypermission", ""),
    (Field::Reserved, "reserved", "reservedfor reservedgroup reservegroup", ""),
    (Field::ReservedSeats, "reserved.seats", "reservedseats seatsreserved reservecapacity reservecap", ""),
    (Field::ReservedUntil, "reserved.release_at", "reservedreleaseat reserveduntil releaseat releasedate", ""),
    (Field::AddDeadline, "add_deadline", "adddeadline lastdaytoadd lastadddate", ""),
    (Field::DropDeadline, "drop_deadline", "dropdeadline lastdaytodrop lastdropdate", ""),
    (Field::Cancelled, "cancelled", "cancelled canceled", ""),
    (Field::Meetings, "meetings", "meetings meeting daystimes daysandtimes daytime meetingpatterns", "schedule"),
    (Field::Days, "days", "days day daysoftheweek daysofweek dayofweek weekdays weekday", "pattern pat"),
    (Field::Weekday(Day::Monday), "mon", "mon monday", ""),
    (Field::Weekday(Day::Tuesday), "tue", "tue tues tuesday", ""),
    (Field::Weekday(Day::Wednesday), "wed", "wed wednesday", ""),
    (Field::Weekday(Day::Thursday), "thu", "thu thur thurs thursday", ""),
    (Field::Weekday(Day::Friday), "fri", "fri friday", ""),
    (Field::Weekday(Day::Saturday), "sat", "sat saturday", ""),
    (Field::Weekday(Day::Sunday), "sun", "sun sunday", ""),
    (Field::Time, "time", "time times", ""),
    (Field::Start, "start", "start starts begin begins starttime begintime timestart", ""),
    (Field::End, "end", "end ends finish endtime finishtime timeend", "to"),
    (Field::Dates, "dates", "dates date daterange", ""),
    (Field::From, "from", "from startdate begindate firstdate startdt datefrom fromdate", ""),
    (Field::Until, "until", "until enddate lastdate enddt dateto todate", ""),
    (Field::Location, "location", "location room bldgroom buildingroom buildingandroom", "where venue facilityid"),
];

impl Vocabulary for Field {
    const WORDS: Words<Self> = WORDS;
    const PREFIXES: &[&str] = &["course", "class", "section", "sec", "meeting", "mtg", "pool", "raw"];
    const CODES: &[Self] = &[Self::Code, Self::Within, Self::CrossList, Self::Number, Self::Section];
    const PARENT: Option<Self> = Some(Self::Within);
    const ATTRIBUTES: Option<&str> = Some("attributes");

    fn supplies(self) -> Self {
        match self {
            Self::Subject | Self::Number => Self::Course,
            Self::CrossList | Self::CrossListCapacity => Self::Within,
            Self::ReservedSeats | Self::ReservedUntil => Self::Reserved,
            Self::MinCredits | Self::MaxCredits => Self::Credits,
            _ if self > Self::Meetings => Self::Meetings,
            _ => self,
        }
    }

    /// Rows of data are full of weekdays.
    fn marks_header(self) -> bool {
        !matches!(self, Self::Weekday(_))
    }

    /// In `Seats (open)` the remark changes the meaning.
    fn allows_remark(self, remark: &str) -> bool {
        self != Self::Capacity || matches!(remark, "seats" | "people" | "students" | "max" | "total")
    }
}

impl Field {
    /// `Start` and `From` head times in one file and dates in the next, so the values decide between the twins.
    pub fn for_values(self, are_dates: bool) -> Self {
        match (self, are_dates) {
            (Self::Start, true) => Self::From,
            (Self::End, true) => Self::Until,
            (Self::From, false) => Self::Start,
            (Self::Until, false) => Self::End,
            _ => self,
        }
    }
}
