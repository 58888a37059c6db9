//! Dates and instants, which take a whole column to tell whether the day or the month comes first.

use jiff::civil::{self, date};
use jiff::tz::{Offset, TimeZone};
use seatline_core::Time;

use super::{Cells, Header, Layout, Sheet, Vocabulary};
use crate::cell::date::{Order, Written};
use crate::cell::instant::{self, Instant, NOT_AN_INSTANT};
use crate::cell::plain;
use crate::cell::zone_letters::Letters;
use crate::findings::{Findings, quote};
use crate::table::Column;

/// The order that one of a column's dates proves.
pub fn proved(sheet: &Sheet, column: &Column, dates_in: impl Fn(&str) -> Vec<Written>) -> Option<Order> {
    sheet.table.values(column).flat_map(|cell| dates_in(&cell)).find_map(|date| date.proves())
}

/// The order that a column's header states or its dates prove, or else that of the column that it goes with. If it
/// matters and nothing tells, that is a problem.
pub fn order(
    sheet: &Sheet,
    column: &Column,
    dates_in: impl Fn(&str) -> Vec<Written>,
    of_partner: Option<Order>,
    findings: &mut Findings,
) -> Option<Order> {
    if let Some(order) = Order::stated(&column.name) {
        return Some(order);
    }
    let given = sheet.options.mapping.date_order.or(of_partner);
    let mut doubtful = None;
    for row in sheet.table.rows() {
        for date in dates_in(row.cell(column.position)) {
            if let Some(order) = date.proves() {
                return Some(order);
            }
            doubtful = doubtful.or_else(|| Some((row.clone(), date.readings()?, date.lacks_year)));
        }
    }
    let Some((row, (day_first, month_first), lacks_year)) = doubtful.filter(|_| given.is_none()) else {
        return Some(given.unwrap_or(Order::DayFirst));
    };
    let [in_words, example] = if lacks_year { ["%-d %B", "%b %-d"] } else { ["%-d %B %Y", "%F"] };
    let message = format!(
        "is {} {} or {}? Every date in this column reads both ways; say which with --date-order dmy or \
         --date-order mdy, write them like {}, or end the column's name with (D/M/Y) or (M/D/Y)",
        quote(row.cell(column.position)),
        day_first.strftime(in_words),
        month_first.strftime(in_words),
        month_first.strftime(example),
    );
    findings.problem(row.number(), Some(column), message);
    findings.needs_date_order = true;
    None
}

/// What a date without a time of day stands for.
#[derive(Clone, Copy)]
pub enum WholeDay {
    Start,
    /// A deadline of 25 January lasts through that day.
    End,
}

/// Reads one field's instants, on the wall clock of a list's zone unless they or their header give another.
pub struct Instants<F> {
    field: F,
    /// The field that holds the time of day, where that has a column of its own.
    clock: Option<F>,
    whole_day: WholeDay,
    zone: TimeZone,
    /// Those that end the header, as in `Created (EST)`.
    letters: Option<Letters>,
    /// `None` if the column was refused for reading both ways.
    order: Option<Order>,
}

impl<F: Vocabulary> Instants<F> {
    pub fn new(layout: &Layout<F>, field: F, whole_day: WholeDay, findings: &mut Findings) -> Self {
        // A cell that begins with its year has only one order, and most do.
        let begins_with_year = |cell: &str| cell.bytes().take(4).all(|byte| byte.is_ascii_digit());
        let dates_in = |cell: &str| match begins_with_year(cell) {
            true => Vec::new(),
            false => Instant::read(cell).and_then(Instant::date).into_iter().collect(),
        };
        let column = layout.column(field);
        let order = column.and_then(|column| order(&layout.sheet, column, dates_in, None, findings));
        let header = Header::read(column.map_or("", |column| &column.name));
        let zone = stated_zone(&header).unwrap_or_else(|| layout.sheet.options.zone.rules().clone());
        Self { field, clock: None, whole_day, zone, letters: Letters::read(&header.remark), order }
    }

    pub fn with_clock(self, clock: F) -> Self {
        Self { clock: Some(clock), ..self }
    }

    pub fn read(&self, cells: &mut Cells<'_, F>) -> Option<Time> {
        let clock = self.clock.and_then(|clock| {
            if cells.given(clock).is_some() && cells.given(self.field).is_none() {
                cells.refuse(self.field, "leaves the time without its date");
            }
            cells.read(clock, |text| instant::time_of_day(&plain(text)).ok_or("is not a time such as 14:00"))
        });
        let (date, time, offset, letters) =
            match cells.read(self.field, |text| Instant::read(text).ok_or(NOT_AN_INSTANT))? {
                Instant::Exact(time) => return Some(time),
                Instant::Offset(date, time, offset) => (date, Some(time), Some(offset), None),
                Instant::Lettered(date, time, letters) => (date, Some(time), None, Some(letters)),
                Instant::Local(date, time) => (date, clock.or(time), None, self.letters),
            };
        let date = date.under(self.order?).map_err(|reason| cells.refuse(self.field, reason)).ok()?;
        let offset = match letters {
            Some(letters) => Some(self.offset_for(letters, date, cells)?),
            None => offset,
        };
        let zone = offset.map_or_else(|| self.zone.clone(), TimeZone::fixed);
        // In some zones the clocks change at midnight, and that day begins at one.
        let start_of = |day: civil::Date| zone.to_timestamp(day.to_datetime(civil::Time::MIN)).map(Time::from);
        let instant = match (time, self.whole_day) {
            (Some(time), _) => instant::in_zone(date, time, &zone),
            (None, WholeDay::Start) => start_of(date).or(Err(NOT_AN_INSTANT)),
            (None, WholeDay::End) => date.tomorrow().and_then(start_of).or(Err(NOT_AN_INSTANT)),
        };
        instant.map_err(|reason| cells.refuse(self.field, reason)).ok()
    }

    /// What the letters mean in the list's zone, in summer or in winter. If they are not of that zone, it is asked.
    fn offset_for(&self, letters: Letters, day: civil::Date, cells: &mut Cells<'_, F>) -> Option<Offset> {
        let given = cells.layout.sheet.options.mapping.assume.get(letters.as_str());
        let seasons = [date(day.year(), 1, 15), date(day.year(), 7, 15), day];
        let own =
            seasons.map(|day| self.zone.to_timestamp(day.at(12, 0, 0, 0)).ok().map(|noon| self.zone.to_offset(noon)));
        if let Some(offset) = letters.offsets().find(|offset| given.is_none() && own.contains(&Some(*offset))) {
            return Some(offset);
        }
        let offsets = letters.offsets().chain(given.and_then(|given| offset(given)));
        let mut words: Vec<_> = offsets.map(|offset| offset.to_string()).collect();
        words.extend(given.filter(|given| offset(given).is_some() && !words.contains(given)).cloned());
        let answers: Vec<_> = words
            .iter()
            .enumerate()
            .filter(|(index, word)| !words[..*index].contains(word))
            .map(|(_, word)| (word.as_str(), format!("it is UTC{word}")))
            .collect();
        let answers: Vec<_> = answers.iter().map(|(word, meaning)| (*word, meaning.as_str())).collect();
        let reason = format!(
            "is in {}, which is not the list's zone, {}. What does it stand for?",
            letters.as_str(),
            cells.layout.sheet.options.zone
        );
        offset(&cells.doubt(letters.as_str(), self.field, &reason, &answers)?)
    }
}

fn offset(text: &str) -> Option<Offset> {
    instant::split_offset(&format!(" {}", plain(text)))
        .filter(|(before, _)| before.trim().is_empty())
        .map(|(_, offset)| offset)
}

/// As in `Submit Date (UTC)`, `Created (GMT+2)`, `Created (Europe/Oslo)` or `created_at_utc`.
fn stated_zone(header: &Header) -> Option<TimeZone> {
    let named = || TimeZone::get(&header.remark).ok().filter(|_| header.remark.contains('/'));
    offset(&header.remark)
        .map(TimeZone::fixed)
        .or_else(named)
        .or_else(|| header.has("utc gmt").then_some(TimeZone::UTC))
}
