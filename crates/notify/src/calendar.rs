//! A student's schedule, or a guest's booking, as an iCalendar file (RFC 5545).
//!
//! The calendar crates take their zones from chrono's database, which could disagree with the one that the list uses.

use std::fmt::Display;

use jiff::ToSpan;
use jiff::civil::{Date, DateTime};
use jiff::tz::{Offset, TimeZone};
use seatline_core::{Day, Entry, EntryId, List, Meeting, PersonId, Pool, PoolId, Status, Time, TimeOfDay};
use seatline_words::Words;

const LOCAL: &str = "%Y%m%dT%H%M%S";
const UTC: &str = "%Y%m%dT%H%M%SZ";

pub fn of_schedule(list: &List, person: PersonId, now: Time) -> String {
    let (head, zone) = (list.head(), list.head().time_zone.rules());
    let today = zone.to_datetime(now.timestamp()).date();
    let joined = list.entries_of(person).filter(|entry| entry.status == Status::Joined);
    let sections = joined.flat_map(|entry| &entry.granted).map(|pool| list.pool(*pool));
    let series: Vec<_> = sections
        .flat_map(|pool| (0..pool.spec.meetings.len()).filter_map(move |index| Series::new(list, pool, index, today)))
        .collect();

    let mut file = File::default();
    file.lines(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Seatline//Schedule//EN"]);
    file.text("X-WR-CALNAME", &head.name);
    file.zone(&head.time_zone, zone, series.iter().map(|series| series.first).min().unwrap_or(today));
    for series in series {
        file.event(list, &series, now);
    }
    file.lines(["END:VCALENDAR"]);
    file.0
}

/// The booking in these pools, which is cancelled unless the entry is joined or finished. `None` if none has a start.
///
/// Each version of the file has the same ids and a higher sequence, so a calendar updates the event that it has.
pub fn of_booking(words: Words, list: &List, entry: &Entry, pools: &[PoolId], now: Time) -> Option<String> {
    let (head, is_booked) = (list.head(), matches!(entry.status, Status::Joined | Status::Finished));
    let starts = Vec::from_iter(pools.iter().filter_map(|pool| Some((*pool, list.pool(*pool).spec.starts_at?))));
    let &(_, first_start) = starts.first()?;
    let mut file = File::default();
    file.lines(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Seatline//Booking//EN", "METHOD:PUBLISH"]);
    let mut event = |entry: EntryId, index: usize, start: Time, summary: &str, is_booked: bool| {
        file.lines([
            "BEGIN:VEVENT".to_owned(),
            format!("UID:{}-{index}@seatline", list.entry_id(entry)),
            format!("SEQUENCE:{}", list.progress().events),
            format!("DTSTAMP:{}", now.timestamp().strftime(UTC)),
            format!("DTSTART:{}", start.timestamp().strftime(UTC)),
            format!("STATUS:{}", if is_booked { "CONFIRMED" } else { "CANCELLED" }),
        ]);
        file.text("SUMMARY", summary);
        file.lines(["END:VEVENT"]);
    };
    for (index, (pool, start)) in starts.into_iter().enumerate() {
        let what = (!head.settings.discreet && list.pool_count() > 1).then(|| words.undated_label(list, pool));
        event(entry.id, index, start, &words.with_dots([head.name.clone()].into_iter().chain(what)), is_booked);
    }
    if let Some(replaced) = entry.replaces.filter(|_| is_booked) {
        let start = entry.ask.instead_of.and_then(|held| list.pool(held.pool).spec.starts_at);
        event(replaced, 0, start.unwrap_or(first_start), &head.name, false);
    }
    file.lines(["END:VCALENDAR"]);
    Some(file.0)
}

/// One of a section's meetings, from the first day on which it really takes place.
struct Series<'a> {
    pool: &'a Pool,
    index: usize,
    meeting: &'a Meeting,
    first: Date,
    last: Option<Date>,
}

impl<'a> Series<'a> {
    fn new(list: &List, pool: &'a Pool, index: usize, today: Date) -> Option<Self> {
        let meeting = &pool.spec.meetings[index];
        let (from, last) = list.settings().dates_of(meeting);
        let mut week = from.unwrap_or(today).series(1.day()).take(Day::ALL.len());
        let first =
            week.find(|date| meeting.is_on(Day::of(*date))).filter(|first| last.is_none_or(|last| *first <= last))?;
        Some(Self { pool, index, meeting, first, last })
    }
}

fn at(date: Date, time: TimeOfDay) -> DateTime {
    date.at(0, 0, 0, 0).saturating_add(i64::from(time.minutes()).minutes())
}

#[derive(Default)]
struct File(String);

impl File {
    fn event(&mut self, list: &List, &Series { pool, index, meeting, first, last }: &Series<'_>, now: Time) {
        let (head, spec) = (list.head(), &pool.spec);
        self.lines([
            "BEGIN:VEVENT".to_owned(),
            // Importing a newer file then updates its events instead of doubling them.
            format!("UID:{}-{}-{}-{index}@seatline", head.slug, head.created_at.millis(), pool.id),
            format!("DTSTAMP:{}", now.timestamp().strftime(UTC)),
            format!("DTSTART;TZID={}:{}", head.time_zone, at(first, meeting.start).strftime(LOCAL)),
            format!("DTEND;TZID={}:{}", head.time_zone, at(first, meeting.end).strftime(LOCAL)),
        ]);
        if meeting.only_date().is_none() {
            let days = Day::ALL.iter().filter(|day| meeting.is_on(**day)).map(|day| day.as_str()[..2].to_uppercase());
            let end = last.and_then(|last| head.time_zone.rules().to_timestamp(at(last, meeting.start)).ok());
            let until = end.map(|end| format!(";UNTIL={}", end.strftime(UTC))).unwrap_or_default();
            self.lines([format!("RRULE:FREQ=WEEKLY;BYDAY={}{until}", days.collect::<Vec<_>>().join(","))]);
        }
        let summary = [Some(spec.course_name()), spec.title.as_deref(), spec.component.as_deref()];
        self.text("SUMMARY", &summary.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        for (name, text) in [("LOCATION", &meeting.location), ("DESCRIPTION", &spec.instructor)] {
            text.iter().for_each(|text| self.text(name, text));
        }
        self.lines(["END:VEVENT"]);
    }

    /// The offset in force the day before `first`, and the next two years' changes to it.
    fn zone(&mut self, name: &impl Display, zone: &TimeZone, first: Date) {
        let start = TimeZone::UTC.to_timestamp(first.saturating_sub(1.day()).at(0, 0, 0, 0)).unwrap_or_default();
        let changes = zone.following(start).take(4).map(|change| change.timestamp());
        let mut before = zone.to_offset(start);
        self.lines(["BEGIN:VTIMEZONE".to_owned(), format!("TZID:{name}")]);
        for instant in [start].into_iter().chain(changes) {
            let after = zone.to_offset_info(instant);
            let kind = if after.dst().is_dst() { "DAYLIGHT" } else { "STANDARD" };
            self.lines([
                format!("BEGIN:{kind}"),
                format!("DTSTART:{}", before.to_datetime(instant).strftime(LOCAL)),
                format!("TZOFFSETFROM:{}", hours_and_minutes(before)),
                format!("TZOFFSETTO:{}", hours_and_minutes(after.offset())),
                format!("END:{kind}"),
            ]);
            before = after.offset();
        }
        self.lines(["END:VTIMEZONE"]);
    }

    /// The core lets no line break into these texts.
    fn text(&mut self, name: &str, text: &str) {
        self.lines([format!("{name}:{}", text.replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,"))]);
    }

    /// A line is folded before its 76th byte, and never within a character.
    fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            let mut length = 0;
            for character in line.as_ref().chars() {
                if length + character.len_utf8() > 75 {
                    self.0.push_str("\r\n ");
                    length = 1;
                }
                self.0.push(character);
                length += character.len_utf8();
            }
            self.0.push_str("\r\n");
        }
    }
}

fn hours_and_minutes(offset: Offset) -> String {
    let minutes = offset.seconds().abs() / 60;
    format!("{}{:02}{:02}", if offset.is_negative() { '-' } else { '+' }, minutes / 60, minutes % 60)
}
