//! Tables. On a phone each row becomes a small card of labelled values.

use std::fmt::Display;

use seatline_core::Seats;
use seatline_words::english::grouped;

use super::{Link, Tone};

pub(crate) struct Table {
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Vec<Cell>>,
    pub(super) when_empty: String,
    pub(super) more: Vec<Link>,
    pub(super) is_in_series: bool,
}

impl Table {
    /// Every table says what it means for it to be empty.
    pub fn new(columns: impl IntoIterator<Item = impl Display>, when_empty: impl Into<String>) -> Self {
        let columns = columns.into_iter().map(|column| column.to_string()).collect();
        Self { columns, rows: Vec::new(), when_empty: when_empty.into(), more: Vec::new(), is_in_series: false }
    }

    pub fn rows(mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Self {
        self.rows.extend(rows.into_iter().map(|row| row.into_iter().collect()));
        self
    }

    /// Links below it, such as to the next page.
    pub fn more(mut self, links: impl IntoIterator<Item = Link>) -> Self {
        self.more.extend(links);
        self
    }

    /// One of several alike, whose columns should line up down the page whatever is in them.
    pub fn in_series(self) -> Self {
        Self { is_in_series: true, ..self }
    }

    /// A column in which no row has anything to say is only in the way.
    pub(super) fn without_blank_columns(mut self) -> Self {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row.get(column).is_some_and(|cell| cell.text.is_empty())) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    /// Each row is a name, and then nothing but figures.
    pub(super) fn is_tally(&self) -> bool {
        self.rows.iter().flat_map(|row| row.iter().skip(1)).all(|cell| cell.is_number && cell.note.is_none())
    }

    /// A column's heading is aligned as its first cell is.
    pub(super) fn headings(&self) -> impl Iterator<Item = (&String, &'static str)> {
        self.columns.iter().zip(self.rows.iter().take(1).flatten().map(Cell::class))
    }
}

#[derive(Default)]
pub(crate) struct Cell {
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) note: Option<String>,
    is_number: bool,
}

#[derive(Default)]
pub(super) enum Kind {
    #[default]
    Text,
    Link(String),
    Badge(Tone),
    /// Posts to this address, with nothing but the screen's token and key.
    Button(String),
    /// The id of its form, and the value that it sends as `chosen`.
    Checkbox(&'static str, String),
}

impl Cell {
    pub fn text(text: impl Display) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }

    pub fn maybe(text: Option<impl Display>) -> Self {
        text.map(Self::text).unwrap_or_default()
    }

    pub fn count(count: impl TryInto<u64>) -> Self {
        Self::figure(grouped(count))
    }

    /// `None` is unlimited.
    pub fn seats(seats: Option<Seats>) -> Self {
        seats.map_or_else(|| Self::figure("No limit"), |seats| Self::count(seats.0))
    }

    /// Aligned as numbers are.
    pub fn figure(text: impl Display) -> Self {
        Self { is_number: true, ..Self::text(text) }
    }

    pub fn badge(text: impl Display, tone: Tone) -> Self {
        Self { kind: Kind::Badge(tone), ..Self::text(text) }
    }

    pub fn button(label: impl Display, action: impl Into<String>) -> Self {
        Self { kind: Kind::Button(action.into()), ..Self::text(label) }
    }

    /// `label` is for screen readers.
    pub fn checkbox(form: &'static str, value: impl Display, label: impl Display) -> Self {
        Self { kind: Kind::Checkbox(form, value.to_string()), ..Self::text(label) }
    }

    pub fn to(self, path: impl Into<String>) -> Self {
        Self { kind: Kind::Link(path.into()), ..self }
    }

    /// A second, quieter line.
    pub fn note(self, note: Option<impl Display>) -> Self {
        Self { note: note.map(|note| note.to_string()), ..self }
    }

    pub(super) fn class(&self) -> &'static str {
        match self.kind {
            Kind::Checkbox(..) => "tick",
            _ if self.is_number => "figure",
            _ => "",
        }
    }
}
