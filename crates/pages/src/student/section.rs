//! A section as pages show it.

use seatline_core::{CreditValue, List, Meeting, Pool, PoolCounts, PoolId, PoolSpec, Seats};
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_words::Words;
use seatline_words::english::capitalised;

pub(crate) struct Section<'a> {
    pub words: Words,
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
    /// How many carts are entered for it.
    pub entered: usize,
    /// What of the reader's it clashes with, on a page that knows who they are.
    pub clash: Option<String>,
}

pub(crate) struct Sitting<'a> {
    pub time: String,
    pub dates: Option<String>,
    pub location: Option<&'a str>,
    is_one_off: bool,
}

impl<'a> Sitting<'a> {
    fn new(words: Words, meeting: &'a Meeting) -> Self {
        let date = |date: Option<jiff::civil::Date>| date.map(|date| words.day_and_month(date));
        let dates = match (date(meeting.from), date(meeting.until)) {
            _ if meeting.only_date().is_some() => None,
            (Some(from), Some(until)) => Some(words.dates_between(from, until)),
            (from, until) => from.map(|from| words.dates_from(from)).or(until.map(|until| words.dates_until(until))),
        };
        Self {
            time: words.meeting(meeting),
            dates,
            location: meeting.location.as_deref(),
            is_one_off: meeting.only_date().is_some(),
        }
    }
}

impl<'a> Section<'a> {
    pub fn new(words: Words, list: &List, Pool { id, spec, .. }: &'a Pool) -> Self {
        let name = match (spec.component.as_deref().map(capitalised), &spec.section) {
            (Some(component), section) => format!("{component} {}", section.as_ref().unwrap_or(&spec.code)),
            (None, section) => words.section_named(section.as_ref().unwrap_or(&spec.code)),
        };
        let mut meetings: Vec<_> = spec.meetings.iter().map(|meeting| Sitting::new(words, meeting)).collect();
        meetings.sort_by_key(|sitting| sitting.is_one_off);
        let mut dates = None;
        if meetings.len() > 1 && meetings.iter().all(|sitting| sitting.dates == meetings[0].dates) {
            meetings.iter_mut().for_each(|sitting| dates = sitting.dates.take());
        }
        Self {
            words,
            spec,
            segment: encoded(&spec.code),
            course: spec.course_name(),
            name,
            credits: spec.credits.map(|credits| match credits {
                CreditValue::Variable { min, max } if min < max => words.credits_between(min, max),
                fixed => words.credits(*fixed.range().start()),
            }),
            meetings,
            dates,
            is_cancelled: list.is_cancelled(*id),
            counts: list.counts(*id),
            entered: list.carts_entered_with(*id),
            clash: None,
        }
    }

    pub fn is_of_course(&self, other: &Self) -> bool {
        self.course == other.course
    }

    /// The seats in a few words, and the class that colours them.
    pub fn seats(&self) -> (String, &'static str) {
        let PoolCounts { available, reserved, waiting, .. } = self.counts;
        let words = self.words;
        let with_line = |seats| if waiting > 0 { words.section_with_line(seats, waiting) } else { seats };
        match available {
            _ if self.is_cancelled => (words.section_cancelled(), "closed"),
            None => (words.section_open(), "open"),
            Some(Seats::NONE) => (with_line(words.section_full()), "closed"),
            Some(available) if available == reserved => (with_line(words.section_reserved(reserved)), "tight"),
            Some(available) => {
                let open = available - reserved;
                (words.seats_left(open), if open.0 <= 5 { "tight" } else { "open" })
            }
        }
    }

    /// For a menu: "Lab 03, Tue 14:00–16:50 (4 seats left)". Sections that share a lecture differ only in a later
    /// meeting, so every weekly one is named.
    pub fn summary(&self) -> String {
        let named = self.meetings.iter().enumerate().filter(|(index, sitting)| *index == 0 || !sitting.is_one_off);
        let parts = [&self.name].into_iter().chain(named.map(|(_, sitting)| &sitting.time));
        format!("{} ({})", self.words.with_commas(parts), self.seats().0)
    }

    /// What a student should know before asking, as pairs of a heading and a sentence.
    pub fn facts(&self, list: &List, pool: &Pool) -> Vec<(String, String)> {
        let (spec, head, words) = (self.spec, list.head(), self.words);
        let when = |time| words.when(head.time_zone.at(time));
        let unless_empty = |text: String| Some(text).filter(|text| !text.is_empty());
        let PoolCounts { taken, held, waiting, .. } = self.counts;
        let reserved = list.unfilled_blocks(pool.id).map(|(block, left)| {
            let text = match block.release_at {
                Some(release) => words.reserved_left_until(left, block.seats, &block.group, when(release)),
                None => words.reserved_left(left, block.seats, &block.group),
            };
            (words.fact_reserved(), Some(text))
        });
        let seats = [
            (words.fact_seats(), spec.capacity.map(|capacity| words.seats_taken(taken + held, capacity))),
            (words.fact_line(), Some(if waiting == 0 { words.nobody_waiting() } else { words.count_waiting(waiting) })),
        ];
        let bundle = spec.bundle.iter().map(|component| words.a_section_of(component));
        let meaning = |text: &Option<String>| unless_empty(head.settings.meaning_of(text.as_ref()?)?.to_owned());
        let name = |linked: PoolId| Section::new(words, list, list.pool(linked)).name;
        let links = list.links(pool.id).into_iter().map(|linked| words.any_of(linked.into_iter().map(name)));
        let rules = [
            (words.fact_prerequisites(), spec.prerequisites.clone()),
            (words.fact_enforced_as(), meaning(&spec.prerequisites)),
            (words.fact_corequisites(), spec.corequisites.clone()),
            (words.fact_enforced_as(), meaning(&spec.corequisites)),
            (words.fact_linked(), unless_empty(words.with_commas(links))),
            (words.fact_bundle(), unless_empty(words.all_of(bundle))),
            (words.fact_cross_listed(), unless_empty(words.with_commas(&spec.cross_listed))),
            (words.fact_restricted(), unless_empty(words.any_of(&spec.restricted_to))),
            (words.fact_permission(), spec.permission_required.then(|| words.permission_needed())),
            (words.fact_add_by(), spec.add_deadline.or(head.settings.add_deadline).map(when)),
            (words.fact_drop_by(), spec.drop_deadline.or(head.settings.drop_deadline).map(when)),
            (words.fact_code(), Some(spec.code.clone())),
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
