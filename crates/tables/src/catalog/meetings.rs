//! The meetings that one row gives.

use std::collections::BTreeMap;

use jiff::civil::Date;
use seatline_core::input::check_line;
use seatline_core::{Day, Meeting, limit};

use super::field::Field;
use super::packed::{self, is_unscheduled};
use super::{Cells, Layout};
use crate::cell::clock::{self, Clock, Span};
use crate::cell::date::{NOT_A_DATE, Order, Written};
use crate::cell::{days, is_absent, one_line};
use crate::findings::{Findings, quote};
use crate::sheet::dates;

enum When {
    Weekly(Vec<Day>),
    Once(Date),
}

/// What a row says of all its meetings.
struct Setting {
    from: Option<Date>,
    until: Option<Date>,
    location: Option<String>,
}

pub struct MeetingReader {
    labelled: bool,
    /// A column is missing here if it was refused for reading both ways.
    orders: BTreeMap<Field, Order>,
}

impl MeetingReader {
    pub fn new(layout: &Layout<'_>, findings: &mut Findings) -> Self {
        let table = layout.table;
        let labelled = layout.column(Field::Meetings).is_some_and(|column| packed::are_labelled(table.values(column)));
        let mut orders = BTreeMap::new();
        for field in [Field::Meetings, Field::Days, Field::Dates, Field::From, Field::Until] {
            let dates_in = |cell: &str| match field {
                Field::Meetings => (packed::pieces(cell))
                    .filter_map(|piece| Written::read(packed::read(piece, labelled).ok()??.when))
                    .collect(),
                _ => Written::read_range(cell).map_or(Vec::new(), |(first, last)| vec![first, last]),
            };
            let order = layout.column(field).and_then(|column| dates::order(table, column, dates_in, findings));
            orders.extend(order.map(|order| (field, order)));
        }
        Self { labelled, orders }
    }

    pub fn read(&self, cells: &mut Cells<'_>) -> Vec<Meeting> {
        let setting = self.setting(cells);
        if cells.layout.column(Field::Meetings).is_none() {
            return self.spread(cells, &setting).into_iter().collect();
        }
        let mut meetings = Vec::new();
        for piece in packed::pieces(cells.raw(Field::Meetings)) {
            match self.packed(cells, piece, &setting) {
                Ok(Some(meeting)) if meetings.len() <= limit::ITEMS && !meetings.contains(&meeting) => {
                    meetings.push(meeting)
                }
                Ok(_) => {}
                Err(reason) => cells.problem(Field::Meetings, format!("{} {reason}", quote(piece))),
            }
        }
        meetings
    }

    fn packed(&self, cells: &mut Cells<'_>, piece: &str, setting: &Setting) -> Result<Option<Meeting>, String> {
        let Some(packed) = packed::read(piece, self.labelled)? else { return Ok(None) };
        let Some(span) = clock::span(packed.times.0, packed.times.1)? else { return Ok(None) };
        let when = self.when(Field::Meetings, packed.when)?;
        let location = location(packed.location)?.or_else(|| setting.location.clone());
        Ok(meeting(cells, Field::Meetings, when, &span, Setting { location, ..*setting }))
    }

    /// The meeting whose parts are in columns of their own.
    fn spread(&self, cells: &mut Cells<'_>, setting: &Setting) -> Option<Meeting> {
        let mut marked = Day::ALL.to_vec();
        marked.retain(|&day| cells.read(Field::Weekday(day), |text| days::is_marked(text, day)) == Some(true));
        let when = cells.read(Field::Days, |text| self.when(Field::Days, text)).flatten();
        let when = when.or((!marked.is_empty()).then_some(When::Weekly(marked)));

        let is_range = cells.layout.column(Field::Time).is_some();
        let (start_field, end_field) = if is_range { (Field::Time, Field::Time) } else { (Field::Start, Field::End) };
        let span = times(cells, is_range)
            .and_then(|(start, end)| clock::span(start, end).map_err(|reason| cells.refuse(end_field, reason)).ok()?);
        let Some(span) = span else {
            if when.is_some() {
                cells.note(start_field, "has days but no time, so it gives no meeting");
            }
            return None;
        };
        meeting(cells, start_field, when, &span, Setting { location: setting.location.clone(), ..*setting })
    }

    fn when(&self, field: Field, text: &str) -> Result<Option<When>, &'static str> {
        if is_unscheduled(text) {
            return Ok(None);
        }
        match Written::read(text) {
            Some(date) => Ok(self.date(field, date)?.map(When::Once)),
            None => days::read(text).map(|days| Some(When::Weekly(days))),
        }
    }

    fn date(&self, field: Field, date: Written) -> Result<Option<Date>, &'static str> {
        self.orders.get(&field).map(|&order| date.under(order)).transpose()
    }

    fn setting(&self, cells: &mut Cells<'_>) -> Setting {
        let range = cells.read(Field::Dates, |text| {
            let (first, last) =
                Written::read_range(text).ok_or("is not a date, or two such as 2027-01-11 - 2027-04-30")?;
            Ok::<_, &str>((self.date(Field::Dates, first)?, self.date(Field::Dates, last)?))
        });
        let mut date =
            |field| cells.read(field, |text| self.date(field, Written::read(text).ok_or(NOT_A_DATE)?)).flatten();
        let (from, mut until) = range.unwrap_or_else(|| (date(Field::From), date(Field::Until)));
        if let Some(first) = from
            && let Some(last) = until.take_if(|last| *last < first)
        {
            let field = if range.is_some() { Field::Dates } else { Field::Until };
            cells.refuse(field, format!("ends the meetings on {last}, before they start on {first}"));
        }
        Setting { from, until, location: cells.read(Field::Location, location).flatten() }
    }
}

fn times(cells: &mut Cells<'_>, is_range: bool) -> Option<(Clock, Clock)> {
    let is_given = |field| !is_unscheduled(cells.raw(field));
    if is_range {
        return is_given(Field::Time).then(|| cells.read(Field::Time, clock::read_range))?;
    }
    match (is_given(Field::Start), is_given(Field::End)) {
        (true, true) => return cells.read(Field::Start, clock::read).zip(cells.read(Field::End, clock::read)),
        (true, false) => cells.refuse(Field::End, "leaves the meeting with a start but no end"),
        (false, true) => cells.refuse(Field::Start, "leaves the meeting with an end but no start"),
        (false, false) => {}
    }
    None
}

/// `field` is the one that holds the meeting's start.
fn meeting(cells: &mut Cells<'_>, field: Field, when: Option<When>, span: &Span, setting: Setting) -> Option<Meeting> {
    let only_date = setting.from.filter(|&from| Some(from) == setting.until);
    let (days, from, until) = match when.or(only_date.map(When::Once)) {
        Some(When::Weekly(days)) => (days, setting.from, setting.until),
        Some(When::Once(date)) => (vec![Day::of(date)], Some(date), Some(date)),
        None => {
            cells.note(field, "has a time but no days, so it gives no meeting");
            return None;
        }
    };
    if from == until && from.is_some_and(|date| !days.contains(&Day::of(date))) {
        cells.note(field, "has one date, which is not on any of its days, so the meeting never takes place");
    }
    if span.may_be_afternoon {
        cells.note(field, "was read as starting before 6 in the morning; add PM if the afternoon is meant");
    }
    Some(Meeting { days, start: span.start, end: span.end, from, until, location: setting.location })
}

fn location(text: &str) -> Result<Option<String>, String> {
    let text = one_line(text);
    check_line("location", &text, limit::LINE).map_err(|invalid| format!("has a location that {}", invalid.message))?;
    Ok(Some(text).filter(|text| !is_absent(text)))
}
