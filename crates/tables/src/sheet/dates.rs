//! Dates and instants, which take a whole column to tell whether the day or the month comes first.

use jiff::civil;
use jiff::tz::TimeZone;
use seatline_core::{Time, Zone};

use super::{Cells, Layout, Vocabulary};
use crate::cell::date::{Order, Written};
use crate::cell::instant::{self, Instant, NOT_AN_INSTANT};
use crate::cell::plain;
use crate::findings::{Findings, quote};
use crate::table::{Column, Table};

/// The order that a column's header states or its dates prove. If it matters and nothing tells, that is a problem.
pub fn order(
    table: &Table,
    column: &Column,
    dates_in: impl Fn(&str) -> Vec<Written>,
    findings: &mut Findings,
) -> Option<Order> {
    let dates = || {
        (table.rows().iter())
            .flat_map(|row| dates_in(row.cell(column.position)).into_iter().map(move |date| (row, date)))
    };
    if let Some(order) =
        Order::stated(&column.name).or_else(|| dates().find_map(|(_, date)| date.proves())).or(table.date_order)
    {
        return Some(order);
    }
    let Some((row, (day_first, month_first))) = dates().find_map(|(row, date)| Some((row, date.readings()?))) else {
        return Some(Order::DayFirst);
    };
    let message = format!(
        "is {} {} or {}? Every date in this column reads both ways; say which with --date-order dmy or \
         --date-order mdy, write them like {month_first}, or end the column's name with (D/M/Y) or (M/D/Y)",
        quote(row.cell(column.position)),
        day_first.strftime("%-d %B %Y"),
        month_first.strftime("%-d %B %Y"),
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

/// Reads one field's instants, on the wall clock of a list's zone unless they give their own offset.
pub struct Instants<F> {
    field: F,
    /// The field that holds the time of day, where that has a column of its own.
    clock: Option<F>,
    whole_day: WholeDay,
    zone: TimeZone,
    /// `None` if the column was refused for reading both ways.
    order: Option<Order>,
}

impl<F: Vocabulary> Instants<F> {
    pub fn new(layout: &Layout<'_, F>, field: F, whole_day: WholeDay, zone: &Zone, findings: &mut Findings) -> Self {
        let dates_in = |cell: &str| Instant::read(cell).and_then(Instant::date).into_iter().collect();
        let order = layout.column(field).and_then(|column| order(layout.table, column, dates_in, findings));
        let zone = zone.rules().clone();
        Self { field, clock: None, whole_day, zone, order }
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
        let (date, time) = match cells.read(self.field, |text| Instant::read(text).ok_or(NOT_AN_INSTANT))? {
            Instant::Exact(time) => return Some(time),
            Instant::Offset(date, time, offset) => {
                let instant =
                    date.under(self.order?).and_then(|date| instant::in_zone(date, time, &TimeZone::fixed(offset)));
                return instant.map_err(|reason| cells.refuse(self.field, reason)).ok();
            }
            Instant::Local(date, time) => (date, clock.or(time)),
        };
        let instant = date.under(self.order?).and_then(|date| match (time, self.whole_day) {
            (Some(time), _) => instant::in_zone(date, time, &self.zone),
            (None, WholeDay::Start) => self.start_of(date),
            (None, WholeDay::End) => self.start_of(date.tomorrow().or(Err(NOT_AN_INSTANT))?),
        });
        instant.map_err(|reason| cells.refuse(self.field, reason)).ok()
    }

    /// In some zones the clocks change at midnight, and that day begins at one.
    fn start_of(&self, date: civil::Date) -> Result<Time, &'static str> {
        self.zone.to_timestamp(date.to_datetime(civil::Time::MIN)).map(Time::from).or(Err(NOT_AN_INSTANT))
    }
}
