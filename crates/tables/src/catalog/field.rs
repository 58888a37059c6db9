//! The fields that a catalog's columns can supply, and the header words for each.

use seatline_core::Day;

use crate::cell::plain;
use crate::table::name_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Code,
    Capacity,
    Title,
    Description,
    Within,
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

/// How surely a header means a field. A column with a clear name is read in preference to one with a loose name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Clear,
    Loose,
}

/// Each field, its name, its clear headers and its loose ones, as `name_key` spells them.
///
/// Headers match whole. That is what keeps `Seats Available`, `Waitlist Cap` and `Room Capacity` from being capacity.
#[rustfmt::skip]
const WORDS: &[(Field, &str, &str, &str)] = &[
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

/// Words that exports put before a name without changing what it means.
const PREFIXES: [&str; 8] = ["course", "class", "section", "sec", "meeting", "mtg", "pool", "raw"];

impl Field {
    pub fn names() -> impl Iterator<Item = &'static str> {
        WORDS.iter().map(|&(_, name, ..)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        WORDS.iter().find(|(_, known, ..)| known.eq_ignore_ascii_case(name)).map(|&(field, ..)| field)
    }

    pub fn name(self) -> &'static str {
        WORDS.iter().find(|&&(field, ..)| field == self).map_or("", |&(_, name, ..)| name)
    }

    /// The field of a pool's JSON that this one is, or is part of.
    pub fn supplies(self) -> Self {
        match self {
            Self::Subject | Self::Number => Self::Course,
            Self::MinCredits | Self::MaxCredits => Self::Credits,
            _ if self > Self::Meetings => Self::Meetings,
            _ => self,
        }
    }

    pub fn of_header(header: &str) -> Option<(Self, Claim)> {
        if header.len() > 100 {
            return None;
        }
        let header = plain(header);
        prefixed(&name_key(&header)).or_else(|| {
            // A remark in brackets is usually a format, but in `Seats (open)` it changes the meaning.
            let (name, remark) = header.split_once(['(', '['])?;
            let harmless = matches!(name_key(remark).as_str(), "seats" | "people" | "students" | "max" | "total");
            prefixed(&name_key(name)).filter(|&(field, _)| field != Self::Capacity || harmless)
        })
    }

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

fn prefixed(key: &str) -> Option<(Field, Claim)> {
    exact(key).or_else(|| PREFIXES.iter().find_map(|prefix| exact(key.strip_prefix(prefix)?)))
}

fn exact(key: &str) -> Option<(Field, Claim)> {
    WORDS.iter().find_map(|&(field, _, clear, loose)| {
        let has = |words: &str| words.split_ascii_whitespace().any(|word| word == key);
        has(clear).then_some((field, Claim::Clear)).or_else(|| has(loose).then_some((field, Claim::Loose)))
    })
}
