//! The meetings that one row gives.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use seatline_core::input::check_line;
use seatline_core::{Day, Meeting, limit};

use super::field::Field;
use super::packed::{self, Style, When};
use super::{Cells, Layout};
use crate::cell::clock::{self, Clock, Span};
use crate::cell::date::{self, NOT_A_DATE, Order, Written};
use crate::cell::{days, is_absent, is_unscheduled, one_line};
use crate::findings::{Findings, quote};
use crate::question::{Question, Topic};
use crate::row::Row;
use crate::sheet::{dates, extend_distinct};

pub const NO_DAYS: &str = "has a time but no days, so it gives no meeting";

const DATED: [Field; 5] = [Field::From, Field::Dates, Field::Meetings, Field::Days, Field::Until];

/// What a row says of all its meetings.
#[derive(Clone)]
struct Setting {
    from: Option<Date>,
    until: Option<Date>,
    location: Option<String>,
}

/// Reads one set of a file's columns for meetings. It has several where those are numbered.
pub struct MeetingReader {
    layout: Layout,
    style: Style,
    /// A column is missing here if it was refused for reading both ways.
    orders: BTreeMap<Field, Order>,
    /// A date that gives no year is the one nearest to this.
    anchor: Date,
}

impl MeetingReader {
    pub fn all(layout: &Layout, term_start: Date, findings: &mut Findings) -> Vec<Self> {
        let mut layouts = layout.by_number(&[Field::Dates, Field::From, Field::Until]);
        layouts.retain(|layout| [Field::Meetings, Field::Time, Field::Start].iter().any(|field| layout.has(*field)));
        let mut readers: Vec<_> = layouts.into_iter().map(|layout| Self::new(layout, term_start, findings)).collect();
        if let Some(first) = readers.iter().find_map(Self::first_without_year) {
            let anchor = with_year(first, term_start, layout, findings);
            readers.iter_mut().for_each(|reader| reader.anchor = anchor);
        }
        readers
    }

    fn new(layout: Layout, anchor: Date, findings: &mut Findings) -> Self {
        let style = match layout.has(Field::Meetings) {
            true if layout.sheet.is_own => Style::default(),
            true => Style::of_meetings(layout.sample(Field::Meetings)),
            false => Style::of_days(layout.sample(Field::Days)),
        };
        let mut reader = Self { layout, style, orders: BTreeMap::new(), anchor };
        let order = |field| {
            let (sheet, column) = (&reader.layout.sheet, reader.layout.column(field)?);
            let partner = match field {
                Field::From => reader.layout.column(Field::Until),
                Field::Until => reader.layout.column(Field::From),
                _ => None,
            };
            let dates_in = |cell: &str| reader.dates_in(field, cell);
            let of_partner = partner.and_then(|partner| dates::proved(sheet, partner, dates_in));
            Some((field, dates::order(sheet, column, dates_in, of_partner, findings)?))
        };
        reader.orders = DATED.into_iter().filter_map(order).collect();
        reader
    }

    fn dates_in(&self, field: Field, cell: &str) -> Vec<Written> {
        if field != Field::Meetings {
            return Written::read_range(cell).map_or(Vec::new(), |(first, last)| vec![first, last]);
        }
        let meetings = packed::pieces(cell).into_iter().filter_map(|piece| self.style.read(piece).ok()?);
        let dates = meetings.flat_map(|packed| {
            let once = if let Some(When::Once(date)) = packed.when { Some(date) } else { None };
            packed.dates.into_iter().flat_map(<[Written; 2]>::from).chain(once)
        });
        dates.collect()
    }

    fn first_without_year(&self) -> Option<Date> {
        DATED.into_iter().find_map(|field| {
            let mut dates = self.layout.sample(field).iter().flat_map(|cell| self.dates_in(field, cell));
            dates.find(|date| date.lacks_year)?.under(*self.orders.get(&field)?).ok()
        })
    }

    pub fn read(&self, cells: &mut Cells<'_>) -> Vec<Meeting> {
        let row = cells.row;
        if !self.layout.has(Field::Meetings) {
            // Each line of the days and of the times beside them is a meeting.
            let parts = [Field::Days, Field::Time, Field::Start].into_iter().filter_map(|it| self.layout.column(it));
            let lines = parts.map(|column| row.cell(column.position).lines().count()).max().unwrap_or(0);
            let has_lines = self.layout.column(Field::Days).is_some_and(|days| row.cell(days.position).contains('\n'));
            let mut read = |row: &Row| cells.under(row, &self.layout, |cells| self.spread(cells));
            return match has_lines {
                true => (0..lines.min(limit::ITEMS + 1)).filter_map(|index| read(&row.line(index))).collect(),
                false => read(row).into_iter().collect(),
            };
        }
        cells.under(row, &self.layout, |cells| {
            let (setting, text) = (self.setting(cells), cells.raw(Field::Meetings));
            if text.starts_with("[{") {
                return cells
                    .read(Field::Meetings, |text| {
                        serde_json::from_str(text).or(Err("is not meetings as the API gives them"))
                    })
                    .unwrap_or_default();
            }
            let mut meetings = Vec::new();
            for piece in packed::pieces(text) {
                match self.packed(cells, piece, &setting) {
                    Ok(meeting) => extend_distinct(&mut meetings, meeting, limit::ITEMS),
                    Err(reason) => cells.problem(Field::Meetings, format!("{} {reason}", quote(piece))),
                }
            }
            meetings
        })
    }

    fn packed(&self, cells: &mut Cells<'_>, piece: &str, setting: &Setting) -> Result<Option<Meeting>, String> {
        let Some(packed) = self.style.read(piece)? else { return Ok(None) };
        let Some(span) = span(cells, Field::Meetings, packed.times)? else { return Ok(None) };
        let location = location(&packed.location)?.or_else(|| setting.location.clone());
        let own = packed.dates.map(|dates| self.range(Field::Meetings, dates)).transpose()?;
        let (from, until) = own.unwrap_or((setting.from, setting.until));
        Ok(self.meeting(cells, Field::Meetings, packed.when, &span, Setting { from, until, location })?)
    }

    /// The meeting whose parts are in columns of their own.
    fn spread(&self, cells: &mut Cells<'_>) -> Option<Meeting> {
        let setting = self.setting(cells);
        let mut marked = Day::ALL.to_vec();
        marked.retain(|&day| cells.read(Field::Weekday(day), |text| days::is_marked(text, day)) == Some(true));
        let days = cells.read(Field::Days, |text| self.style.when(text));
        let is_refused = days.is_none() && cells.given(Field::Days).is_some();
        let when = days.flatten().or((!marked.is_empty()).then_some(When::Weekly(marked)));

        let start_field = if cells.layout.has(Field::Time) { Field::Time } else { Field::Start };
        let end_field =
            [Field::End, Field::Length].into_iter().find(|field| cells.layout.has(*field)).unwrap_or(start_field);
        let span = times(cells, end_field).and_then(|times| {
            span(cells, start_field, times).map_err(|reason| cells.refuse(end_field, reason)).ok()?
        });
        let Some(span) = span else {
            if when.is_some() {
                cells.note(start_field, "has days but no time, so it gives no meeting");
            }
            return None;
        };
        if is_refused {
            return None;
        }
        self.meeting(cells, start_field, when, &span, setting)
            .map_err(|reason| cells.refuse(Field::Days, reason))
            .ok()?
    }

    fn date(&self, field: Field, written: Written, near: Date) -> Result<Option<Date>, &'static str> {
        let date = self.orders.get(&field).map(|&order| written.under(order)).transpose()?;
        Ok(date.map(|date| if written.lacks_year { date::nearest(date, near) } else { date }))
    }

    /// A last date without a year comes after the first, even if that is in the next.
    fn last_date(&self, field: Field, written: Written, first: Option<Date>) -> Result<Option<Date>, &'static str> {
        self.date(field, written, first.unwrap_or(self.anchor).saturating_add(5.months()))
    }

    fn range(
        &self,
        field: Field,
        (first, last): (Written, Written),
    ) -> Result<(Option<Date>, Option<Date>), &'static str> {
        let first = self.date(field, first, self.anchor)?;
        Ok((first, self.last_date(field, last, first)?))
    }

    fn setting(&self, cells: &mut Cells<'_>) -> Setting {
        // A part of the term may be given by its code.
        let column = self.layout.column(Field::Dates).filter(|_| cells.given(Field::Dates).is_some());
        let range = column.and_then(|column| {
            cells.read_word(Field::Dates, column, |text| {
                let range = Written::read_range(text).ok_or("is not a date, or two such as 2027-01-11 - 2027-04-30")?;
                self.range(Field::Dates, range)
            })
        });
        let written = |text: &str| Written::read_in_term(text).ok_or(NOT_A_DATE);
        let (from, mut until) = range.unwrap_or_else(|| {
            let from = cells.read(Field::From, |text| self.date(Field::From, written(text)?, self.anchor)).flatten();
            (from, cells.read(Field::Until, |text| self.last_date(Field::Until, written(text)?, from)).flatten())
        });
        if let Some(first) = from
            && let Some(last) = until.take_if(|last| *last < first)
        {
            let field = if range.is_some() { Field::Dates } else { Field::Until };
            cells.refuse(field, format!("ends the meetings on {last}, before they start on {first}"));
        }
        let room = cells.given(Field::Location).unwrap_or_default();
        let building = cells.given(Field::Building).filter(|building| !room.contains(building)).unwrap_or_default();
        let location = location(&format!("{building} {room}")).map_err(|reason| cells.refuse(Field::Location, reason));
        Setting { from, until, location: location.ok().flatten() }
    }

    /// `field` is the one that holds the meeting's start.
    fn meeting(
        &self,
        cells: &mut Cells<'_>,
        field: Field,
        when: Option<When>,
        span: &Span,
        setting: Setting,
    ) -> Result<Option<Meeting>, &'static str> {
        let once = match &when {
            Some(When::Once(date)) => {
                self.date(if field == Field::Meetings { field } else { Field::Days }, *date, self.anchor)?
            }
            _ => setting.from.filter(|&from| Some(from) == setting.until),
        };
        let (days, from, until) = match (when, once) {
            (Some(When::Weekly(days)), _) => (days, setting.from, setting.until),
            (_, Some(date)) => (vec![Day::of(date)], Some(date), Some(date)),
            (_, None) => {
                cells.note(field, NO_DAYS);
                return Ok(None);
            }
        };
        if from == until && from.is_some_and(|date| !days.contains(&Day::of(date))) {
            cells.note(field, "has one date, which is not on any of its days, so the meeting never takes place");
        }
        Ok(Some(Meeting { days, start: span.start, end: span.end, from, until, location: setting.location }))
    }
}

/// The file's first date that has no year, in the year that the term implies or that is given.
fn with_year(first: Date, term_start: Date, layout: &Layout, findings: &mut Findings) -> Date {
    let likely = date::nearest(first, term_start);
    let given = layout.sheet.options.mapping.assume.get("year").cloned().unwrap_or(likely.year().to_string());
    let years = (likely.year() - 1..=likely.year() + 1)
        .map(|year| (year.to_string(), format!("{} {year}", first.strftime("%-d %B"))));
    let question = Question::new(
        Topic::Doubt("year".into()),
        "The file's dates have no year. In which is its first?".into(),
        years,
    );
    let year = findings.answer(Some(&given), question).and_then(|year| year.parse().ok());
    let anchor = year.and_then(|year| first.with().year(year).build().ok()).unwrap_or(likely);
    let message = format!(
        "dates have no year, and the first was taken for {}; choose another with --assume year=YEAR",
        anchor.strftime("%-d %B %Y")
    );
    findings.note(None, None, &message);
    anchor
}

/// `end_field` says how the end is given.
fn times(cells: &mut Cells<'_>, end_field: Field) -> Option<(Clock, Clock)> {
    let is_given = |field| !is_unscheduled(cells.raw(field));
    if cells.layout.has(Field::Time) {
        return is_given(Field::Time).then(|| cells.read(Field::Time, clock::read_range))?;
    }
    match (is_given(Field::Start), is_given(end_field)) {
        (true, true) if end_field == Field::Length => {
            let start = cells.read(Field::Start, clock::read)?;
            let end = |text: &str| {
                clock::after(start, clock::read_length(text)?).ok_or("does not give the meeting an end on the same day")
            };
            return Some((start, cells.read(Field::Length, end)?));
        }
        (true, true) => return cells.read(Field::Start, clock::read).zip(cells.read(Field::End, clock::read)),
        (true, false) => cells.refuse(end_field, "leaves the meeting with a start but no end"),
        (false, true) if end_field == Field::End => {
            cells.refuse(Field::Start, "leaves the meeting with an end but no start")
        }
        (false, _) => {}
    }
    None
}

/// Times without am or pm are on a 24-hour clock, but where that would put a class in the night, it is asked.
fn span(cells: &mut Cells<'_>, field: Field, (start, end): (Clock, Clock)) -> Result<Option<Span>, String> {
    const NAME: &str = "early-hours";
    let (as_written, by_day) = (clock::span(start, end, false), clock::span(start, end, true));
    let is_doubtful =
        as_written.as_ref().map_or(by_day.is_ok(), |span| span.as_ref().is_some_and(|span| span.may_be_afternoon));
    if is_doubtful && !cells.is_own() {
        let answers = [("pm", "hours from 1 to 6 are in the afternoon"), ("am", "they are in the night, as written")];
        cells.doubt(
            NAME,
            field,
            "has neither am nor pm, and as written it falls in the night. Which is meant?",
            &answers,
        );
    }
    let is_by_day =
        cells.layout.sheet.options.mapping.assume.get(NAME).is_some_and(|answer| answer.eq_ignore_ascii_case("pm"));
    if is_by_day && (is_doubtful || !has_24_hours(cells.layout.sample(field))) { by_day } else { as_written }
}

fn has_24_hours(sample: &[String]) -> bool {
    let starts = |text: &String| clock::read(text).ok().or_else(|| Some(clock::find_range(text)?.1));
    sample.iter().filter_map(starts).any(Clock::is_past_twelve)
}

fn location(text: &str) -> Result<Option<String>, String> {
    let text = one_line(text);
    check_line("location", &text, limit::LINE).map_err(|invalid| format!("has a location that {}", invalid.flaw))?;
    Ok(Some(text).filter(|text| !is_absent(text)))
}
