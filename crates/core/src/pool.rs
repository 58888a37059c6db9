//! Pools: capacities, and what they can serve.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::contact::Email;
use crate::course::{CreditValue, Credits, Day, Meeting, Reserve};
use crate::flaw::Flaw;
use crate::id::{PoolId, Seats};
use crate::input::{Invalid, check_code, check_codes, check_count, check_line, check_prose, check_range, limit};
use crate::rules::is_same_course;
use crate::time::{Time, Zone};
use crate::word::words;

words! {
    /// What a pool's capacity counts.
    #[derive(Default)]
    pub enum Counts {
        #[default]
        Seats = "seats",
        /// Every party takes one, whatever its size, as at a table.
        Parties = "parties",
    }
}

impl Counts {
    /// How much of the capacity one party takes.
    pub fn need(self, party_size: Seats) -> Seats {
        match self {
            Self::Seats => party_size,
            Self::Parties => Seats::ONE,
        }
    }
}

/// One value of an attribute. Values are compared as text, so `3` matches `"3"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(untagged, expecting = "must be text, a whole number, true or false")]
pub enum Scalar {
    Text(String),
    Number(i64),
    Flag(bool),
}

impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Flag(flag) => flag.fmt(formatter),
        }
    }
}

/// The value, or values, that a pool has for an attribute.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(untagged, expecting = "must be text, a whole number, true or false, or an array of those")]
pub enum Attribute {
    One(Scalar),
    Many(Vec<Scalar>),
}

impl Attribute {
    pub fn values(&self) -> &[Scalar] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::Many(values) => values,
        }
    }
}

/// Everything about a pool that an operator sets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PoolSpec {
    pub code: String,
    /// Null is unlimited. The field must be given, so that forgetting it does not open the doors.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    pub capacity: Option<Seats>,
    /// The most entries that may wait in its line. Null is no limit.
    pub line_capacity: Option<u32>,
    pub title: Option<String>,
    pub description: Option<String>,
    /// The code of a pool whose capacity this one shares.
    pub within: Option<String>,
    /// The codes of the tables that are pushed together to make this one. Seating a party here takes them all.
    #[serde(default)]
    pub combines: Vec<String>,
    #[serde(default)]
    pub counts: Counts,
    pub min_party: Option<Seats>,
    pub max_party: Option<Seats>,
    /// Matched against an entry's `wants`.
    #[serde(default)]
    pub attributes: BTreeMap<String, Attribute>,
    /// Gives it the attributes `date`, `day` and `time_of_day`, in the list's zone.
    pub starts_at: Option<Time>,
    pub course: Option<String>,
    /// The other courses that this class is listed as. A student holds it under one name, and any of them meets a
    /// prerequisite.
    #[serde(default)]
    pub cross_listed: Vec<String>,
    /// Lecture, lab and so on. A student holds one section of each component of a course.
    pub component: Option<String>,
    /// The section's label within its course, such as `01`.
    pub section: Option<String>,
    pub instructor: Option<String>,
    /// Whoever has one of these addresses can sign in and look after the section. Students are not shown them.
    #[serde(default)]
    pub instructor_emails: Vec<Email>,
    pub credits: Option<CreditValue>,
    /// What variable credits go up by. Null is halves, or less if the range needs that.
    pub credit_step: Option<Credits>,
    /// Whether it may be taken by a student who has passed its course, on a term that refuses repeats.
    #[serde(default)]
    pub repeatable: bool,
    /// Courses joined by `and` and `or`, such as `(A or B) and C`. A course may have a least grade, and `permission` may
    /// stand for one. Any other text is shown but not enforced.
    pub prerequisites: Option<String>,
    #[serde(default)]
    pub meetings: Vec<Meeting>,
    /// Like `prerequisites`, but a course taken in this term counts too.
    pub corequisites: Option<String>,
    /// Other components of the course, such as `lab`, of which a section must be taken with this one.
    #[serde(default)]
    pub bundle: Vec<String>,
    /// The codes of the sections that it can be taken with, such as a lab's own lecture. One is needed of each
    /// component among them.
    #[serde(default)]
    pub linked_to: Vec<String>,
    /// Groups, of which a student must be in one.
    #[serde(default)]
    pub restricted_to: Vec<String>,
    /// Only students who have an override of the `permission` rule may enroll.
    #[serde(default)]
    pub permission_required: bool,
    #[serde(default)]
    pub reserved: Vec<Reserve>,
    /// In place of the list's own.
    pub add_deadline: Option<Time>,
    /// In place of the list's own.
    pub drop_deadline: Option<Time>,
    /// Cancelling takes everyone out of the pool and its line, and tells them.
    #[serde(default)]
    pub cancelled: bool,
}

/// When and where a pool takes place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    pub starts_at: Option<Time>,
    pub meetings: Vec<Meeting>,
}

impl PoolSpec {
    /// The same however its meetings and their days are listed.
    pub fn schedule(&self) -> Schedule {
        let mut meetings = self.meetings.clone();
        meetings.iter_mut().for_each(|meeting| meeting.days.sort());
        meetings.sort();
        Schedule { starts_at: self.starts_at, meetings }
    }

    #[must_use]
    pub fn with_schedule(&self, Schedule { starts_at, meetings }: Schedule) -> Self {
        Self { starts_at, meetings, ..self.clone() }
    }

    pub fn new(code: impl Into<String>, capacity: Option<Seats>) -> Self {
        Self { code: code.into(), capacity, ..Self::default() }
    }

    pub fn check(&self) -> Result<(), Invalid> {
        check_code("code", &self.code)?;
        check_range("capacity", self.capacity.unwrap_or_default().0, 0..=limit::CAPACITY)?;
        check_range("line_capacity", self.line_capacity.unwrap_or(0), 0..=limit::CAPACITY)?;
        for (field, text, most) in [
            ("title", &self.title, limit::LINE),
            ("course", &self.course, limit::CODE),
            ("component", &self.component, limit::CODE),
            ("section", &self.section, limit::CODE),
            ("instructor", &self.instructor, limit::NOTE),
        ] {
            check_line(field, text.as_deref().unwrap_or_default(), most)?;
        }
        for (field, text) in [
            ("description", &self.description),
            ("prerequisites", &self.prerequisites),
            ("corequisites", &self.corequisites),
        ] {
            check_prose(field, text.as_deref().unwrap_or_default(), limit::PROSE)?;
        }
        check_codes("combines", &self.combines, limit::POOLS_PER_ENTRY)?;
        check_codes("restricted_to", &self.restricted_to, limit::ITEMS)?;
        check_codes("bundle", &self.bundle, limit::POOLS_PER_ENTRY - 1)?;
        check_codes("cross_listed", &self.cross_listed, limit::ITEMS)?;
        if !self.cross_listed.is_empty() && self.course.is_none() {
            return Err(Invalid::new("cross_listed", Flaw::CrossListedWithoutCourse));
        }
        if !self.bundle.is_empty() && self.course.is_none() {
            return Err(Invalid::new("bundle", Flaw::BundleWithoutCourse));
        }
        check_codes("linked_to", &self.linked_to, limit::ITEMS)?;
        if self.linked_to.contains(&self.code) {
            return Err(Invalid::new("linked_to", Flaw::OwnLink));
        }
        check_count("instructor_emails", self.instructor_emails.len(), limit::ITEMS)?;
        let steps = Credits::from_hundredths(1)..=Credits::from_hundredths(100_000);
        self.credit_step.map_or(Ok(()), |step| check_range("credit_step", step, steps))?;
        self.check_reserves()?;
        let smallest = self.min_party.unwrap_or(Seats::ONE).0;
        check_range("min_party", smallest, 1..=limit::PARTY_SIZE)?;
        check_range("max_party", self.max_party.map_or(smallest, |most| most.0), smallest..=limit::PARTY_SIZE)?;
        if matches!(self.credits, Some(CreditValue::Variable { min, max }) if max < min) {
            return Err(Invalid::new("credits.max", Flaw::MaxBelowMin));
        }
        check_attributes("attributes", self.attributes.iter().map(|(name, values)| (name, values.values().iter())))?;
        check_count("meetings", self.meetings.len(), limit::ITEMS)?;
        (self.meetings.iter().enumerate())
            .try_for_each(|(index, meeting)| meeting.check().map_err(|e| e.within(&format!("meetings[{index}]"))))
    }

    fn check_reserves(&self) -> Result<(), Invalid> {
        check_count("reserved", self.reserved.len(), limit::ITEMS)?;
        if !self.reserved.is_empty() && (self.capacity.is_none() || self.counts != Counts::Seats) {
            return Err(Invalid::new("reserved", Flaw::NoSeatsToReserve));
        }
        for (index, Reserve { group, seats, .. }) in self.reserved.iter().enumerate() {
            check_code(&format!("reserved[{index}].group"), group)?;
            check_range(&format!("reserved[{index}].seats"), seats.0, 1..=limit::CAPACITY)?;
            if self.reserved[..index].iter().any(|earlier| earlier.group.eq_ignore_ascii_case(group)) {
                return Err(Invalid::new("reserved", Flaw::GroupTwice(group.to_string())));
            }
        }
        Ok(())
    }

    /// Its values for an attribute. One that it is given comes before one that follows from its start.
    pub(crate) fn values_of(&self, name: &str, zone: &Zone) -> impl Iterator<Item = String> + use<'_> {
        let own = self.attributes.get(name);
        let of_start = self.starts_at.filter(|_| own.is_none()).and_then(|start| {
            let local = zone.rules().to_datetime(start.timestamp());
            Some(match (name, local.hour()) {
                ("date", _) => local.date().to_string(),
                ("day", _) => Day::of(local.date()).to_string(),
                ("time_of_day", ..12) => "morning".into(),
                ("time_of_day", 12..17) => "afternoon".into(),
                ("time_of_day", _) => "evening".into(),
                _ => return None,
            })
        });
        own.into_iter().flat_map(Attribute::values).map(Scalar::to_string).chain(of_start)
    }

    /// Its own deadlines and releases.
    pub(crate) fn turning_points(&self) -> impl Iterator<Item = Time> {
        self.reserved.iter().filter_map(|block| block.release_at).chain(self.add_deadline).chain(self.drop_deadline)
    }

    /// Changing the capacity is the common edit, and concerns much less than any other.
    pub(crate) fn is_but_for_capacity(&self, other: &Self) -> bool {
        Self { capacity: other.capacity, ..self.clone() } == *other
    }

    /// What its credits go up by, if students choose them.
    pub fn step_of_credits(&self) -> Option<Credits> {
        let (least, most) = self.credits?.range().into_inner();
        let span = Some(most.hundredths().saturating_sub(least.hundredths())).filter(|span| *span > 0)?;
        self.credit_step.or(Some(Credits::from_hundredths(span).shared_step(Credits::from_hundredths(50))))
    }

    /// A pool with no course stands for itself.
    pub fn course_name(&self) -> &str {
        self.course.as_deref().unwrap_or(&self.code)
    }

    pub fn seats_party_of(&self, size: Seats) -> bool {
        self.min_party.is_none_or(|least| size >= least) && self.max_party.is_none_or(|most| size <= most)
    }

    /// Whether both are sections of one component of one course, under any of its names.
    pub fn is_section_beside(&self, other: &Self) -> bool {
        if self.course == other.course {
            return self.course.is_some() && self.component == other.component;
        }
        // One class may be a lecture under one name and a seminar under the next.
        let shares_seats = self.within.is_some() && self.within == other.within;
        (self.is_listed_as(other) || other.is_listed_as(self)) && (self.component == other.component || shares_seats)
    }

    fn is_listed_as(&self, other: &Self) -> bool {
        self.cross_listed.iter().any(|name| other.course.as_ref().is_some_and(|course| is_same_course(name, course)))
    }

    /// Whether this is a section of that component of the other's course.
    pub fn is_component_of(&self, other: &Self, component: &str) -> bool {
        self.course == other.course && self.component.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(component))
    }

    /// What people call the pool: "CS 101 (61710)", "Main floor", or its code alone.
    pub fn label(&self) -> String {
        match (&self.course, &self.title) {
            (Some(course), _) if *course != self.code => format!("{course} ({})", self.code),
            (None, Some(title)) => title.clone(),
            _ => self.code.clone(),
        }
    }
}

/// Checks a pool's attributes or an entry's wants, which have the same bounds.
pub(crate) fn check_attributes<'a>(
    field: &str,
    attributes: impl ExactSizeIterator<Item = (&'a String, impl ExactSizeIterator<Item = impl ToString>)>,
) -> Result<(), Invalid> {
    check_count(field, attributes.len(), limit::ITEMS)?;
    for (name, mut values) in attributes {
        check_code(field, name)?;
        let field = format!("{field}.{name}");
        check_count(&field, values.len(), limit::ITEMS)?;
        values.try_for_each(|value| check_line(&field, &value.to_string(), limit::LINE))?;
    }
    Ok(())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    pub id: PoolId,
    pub spec: PoolSpec,
    /// The pool that `spec.within` names.
    pub parent: Option<PoolId>,
    /// How often a new seat has opened here. Whoever passed on an offer is skipped until this changes.
    pub openings: u32,
}
