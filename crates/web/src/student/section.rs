//! A section as pages show it.

use seatline_core::{CreditValue, Credits, List, Meeting, Pool, PoolCounts, PoolSpec, Seats};
use seatline_notify::wording::{capitalised, counted, grouped, meeting_time};

use crate::percent::encoded;
use crate::problem::{Problem, Result};

pub(super) struct Section<'a> {
    pub spec: &'a PoolSpec,
    /// Its code, as part of an address.
    pub segment: String,
    pub course: &'a str,
    /// "Lecture 01", or its code where it has no other name.
    pub name: String,
    pub credits: Option<String>,
    /// Weekly meetings come before those that happen once.
    pub meetings: Vec<Sitting<'a>>,
    /// Given here, and not with each meeting, where they all have the same.
    pub dates: Option<String>,
    pub is_cancelled: bool,
    pub counts: PoolCounts,
}

pub(super) struct Sitting<'a> {
    pub time: String,
    pub dates: Option<String>,
    pub location: Option<&'a str>,
    is_one_off: bool,
}

impl<'a> Sitting<'a> {
    fn new(meeting: &'a Meeting) -> Self {
        let date = |date: Option<jiff::civil::Date>| date.map(|date| date.strftime("%-d %b").to_string());
        let dates = match (date(meeting.from), date(meeting.until)) {
            _ if meeting.only_date().is_some() => None,
            (Some(from), Some(until)) => Some(format!("{from} to {until}")),
            (from, until) => from.map(|from| format!("from {from}")).or(until.map(|until| format!("until {until}"))),
        };
        Self {
            time: meeting_time(meeting),
            dates,
            location: meeting.location.as_deref(),
            is_one_off: meeting.only_date().is_some(),
        }
    }
}

pub(super) fn credits_in_words(credits: Credits) -> String {
    format!("{credits} {}", if credits.hundredths() == 100 { "credit" } else { "credits" })
}

impl<'a> Section<'a> {
    pub fn new(list: &List, Pool { id, spec, .. }: &'a Pool) -> Self {
        let name = match (spec.component.as_deref().map(capitalised), &spec.section) {
            (Some(component), section) => format!("{component} {}", section.as_ref().unwrap_or(&spec.code)),
            (None, section) => format!("Section {}", section.as_ref().unwrap_or(&spec.code)),
        };
        let mut meetings: Vec<_> = spec.meetings.iter().map(Sitting::new).collect();
        meetings.sort_by_key(|sitting| sitting.is_one_off);
        let mut dates = None;
        if meetings.len() > 1 && meetings.iter().all(|sitting| sitting.dates == meetings[0].dates) {
            meetings.iter_mut().for_each(|sitting| dates = sitting.dates.take());
        }
        Self {
            spec,
            segment: encoded(&spec.code),
            course: spec.course_name(),
            name,
            credits: spec.credits.map(|credits| match credits {
                CreditValue::Variable { min, max } if min < max => format!("{min} to {max} credits"),
                fixed => credits_in_words(*fixed.range().start()),
            }),
            meetings,
            dates,
            is_cancelled: list.is_cancelled(*id),
            counts: list.counts(*id),
        }
    }

    pub fn is_of_course(&self, other: &Self) -> bool {
        self.course == other.course
    }

    /// The seats in a few words, and the class that colours them.
    pub fn seats(&self) -> (String, &'static str) {
        let PoolCounts { available, reserved, waiting, .. } = self.counts;
        let line = if waiting > 0 { format!(", {} waiting", grouped(waiting)) } else { String::new() };
        match available {
            _ if self.is_cancelled => ("Cancelled".into(), "closed"),
            None => ("Open".into(), "open"),
            Some(Seats::NONE) => (format!("Full{line}"), "closed"),
            Some(available) if available == reserved => (format!("{reserved} reserved{line}"), "tight"),
            Some(available) => {
                let open = (available - reserved).0 as usize;
                (format!("{} left", counted(open, "seat")), if open <= 5 { "tight" } else { "open" })
            }
        }
    }

    /// For a menu: "Lab 03, Tue 14:00–16:50 (4 seats left)". Sections that share a lecture differ only in a later
    /// meeting, so every weekly one is named.
    pub fn summary(&self) -> String {
        let named = self.meetings.iter().enumerate().filter(|(index, sitting)| *index == 0 || !sitting.is_one_off);
        let time: String = named.map(|(_, sitting)| format!(", {}", sitting.time)).collect();
        format!("{}{time} ({})", self.name, self.seats().0)
    }

    /// What a student should know before asking, as pairs of a heading and a sentence.
    pub fn facts(&self, list: &List, pool: &Pool) -> Vec<(&'static str, String)> {
        let (spec, head) = (self.spec, list.head());
        let joined = |names: &[String], joint| (!names.is_empty()).then(|| names.join(joint));
        let in_use = self.counts.taken + self.counts.held;
        let reserved = list.unfilled_blocks(pool.id).map(|(block, left)| {
            let until = block.release_at.map(|time| format!(", until {}", head.time_zone.describe(time)));
            (
                "Reserved",
                Some(format!("{left} of {} left for {}{}", block.seats, block.group, until.unwrap_or_default())),
            )
        });
        let seats = [
            ("Seats", spec.capacity.map(|capacity| format!("{} of {} taken", grouped(in_use.0), grouped(capacity.0)))),
            (
                "Line",
                Some(if self.counts.waiting == 0 {
                    "Nobody waiting".into()
                } else {
                    format!("{} waiting", grouped(self.counts.waiting))
                }),
            ),
        ];
        let rules = [
            ("Prerequisites", spec.prerequisites.clone()),
            ("Take together with", spec.corequisites.clone()),
            ("Also needs", joined(&spec.bundle, " and a ").map(|components| format!("A {components} section"))),
            ("Also listed as", joined(&spec.cross_listed, ", ")),
            ("Only for", joined(&spec.restricted_to, " or ")),
            ("Permission", spec.permission_required.then(|| "Needed before you can enroll".into())),
            ("Add by", spec.add_deadline.or(head.settings.add_deadline).map(|time| head.time_zone.describe(time))),
            ("Drop by", spec.drop_deadline.or(head.settings.drop_deadline).map(|time| head.time_zone.describe(time))),
            ("Code", Some(spec.code.clone())),
        ];
        seats.into_iter().chain(reserved).chain(rules).filter_map(|(heading, text)| Some((heading, text?))).collect()
    }
}

/// A pool that is only the cap which cross-listed sections share is not one to enroll in.
pub(super) fn is_listed(list: &List, pool: &Pool) -> bool {
    pool.spec.course.is_some() || !list.is_parent(pool.id)
}

pub(super) fn listed<'a>(list: &'a List, code: &str) -> Result<&'a Pool> {
    list.pool_by_code(code).filter(|pool| is_listed(list, pool)).ok_or_else(|| Problem::not_found("section"))
}

/// The course's other sections that can still be taken.
pub(super) fn siblings<'a>(list: &'a List, pool: &'a Pool) -> impl Iterator<Item = &'a Pool> {
    const MOST: usize = 200;
    let is_on_offer = move |other: &&Pool| other.id != pool.id && !list.is_cancelled(other.id);
    list.sections_of(pool.spec.course_name()).filter(is_on_offer).take(MOST)
}
