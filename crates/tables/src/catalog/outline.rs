//! A report's rows are not all sections. Some head a group of them, and some go on with the one above.

use super::Layout;
use super::field::Field;
use crate::cell::{course, term};
use crate::row::Row;
use crate::sheet::Vocabulary;

pub enum Line {
    Heading(usize),
    /// With what it leaves to the row above filled in.
    Section {
        row: Row,
        term: String,
        heading: Option<Heading>,
    },
}

/// The course that a heading names, and its title.
#[derive(Clone)]
pub struct Heading {
    pub course: String,
    pub title: Option<String>,
}

const KEYS: [Field; 5] = [Field::Code, Field::Course, Field::Subject, Field::Number, Field::Section];

pub fn lines(layout: &Layout, rows: usize) -> impl Iterator<Item = Line> {
    let positions = |is_wanted: &dyn Fn(Field) -> bool| -> Vec<usize> {
        layout
            .fields()
            .filter(|field| is_wanted(*field))
            .flat_map(|field| layout.columns(field))
            .map(|it| it.position)
            .collect()
    };
    let keys = positions(&|field| KEYS.contains(&field));
    let goes_on = positions(&|field| field.is_numbered());
    let of_term = positions(&|field| field.supplies() == Field::Term);
    let capacity = positions(&|field| field == Field::Capacity);
    let of_section =
        [Field::CrossList, Field::CrossListCapacity, Field::Dates, Field::From, Field::Until, Field::Status];
    let inherited = [&keys[..], &of_term, &positions(&|field| of_section.contains(&field))].concat();
    let (mut above, mut heading, mut headed_term) = (None::<Row>, None, String::new());
    layout.table().rows().take(rows).map(move |row| {
        if let Some(text) = heading_in(&row, layout, &goes_on) {
            if term::is_term(text) {
                headed_term = text.to_owned();
            }
            let named = course::read(text).filter(|_| !term::is_term(text));
            heading = named.map(|named| Heading { course: named.course, title: named.title.map(str::to_owned) });
            above = None;
            return Line::Heading(row.number());
        }
        let row = above.as_ref().filter(|_| !layout.sheet.is_own).and_then(|above| row.dittoed(above)).unwrap_or(row);
        let is_filled = |positions: &[usize]| positions.iter().any(|position| !row.cell(*position).is_empty());
        let continued = above.as_ref().filter(|above| {
            let is_same = |position: &usize| ["", above.cell(*position)].contains(&row.cell(*position));
            // If the row that it goes on from has been skipped, it must not join the one before that.
            let skipped = &layout.table().skipped.rows;
            let follows =
                skipped.partition_point(|it| *it < above.number()) == skipped.partition_point(|it| *it < row.number());
            !is_filled(&capacity) && is_filled(&goes_on) && keys.iter().all(is_same) && follows
        });
        let row = continued.map_or_else(|| row.clone(), |above| row.filled_from(above, &inherited));
        above = Some(row.clone());
        let term = of_term.iter().map(|position| row.cell(*position)).collect::<Vec<_>>().join(" ");
        let term = if of_term.is_empty() { headed_term.clone() } else { term.trim().to_owned() };
        Line::Section { row, term, heading: heading.clone() }
    })
}

/// The words of a row that has nothing else, unless they could be a code, part of a meeting, or news of one.
fn heading_in<'a>(row: &'a Row, layout: &Layout, goes_on: &[usize]) -> Option<&'a str> {
    let mut filled = (1..).zip(row.cells()).filter(|(_, cell)| !cell.is_empty());
    let (Some((position, text)), None) = (filled.next(), filled.next()) else { return None };
    let is_key = KEYS.iter().any(|key| layout.column(*key).is_some_and(|column| column.position == position));
    let is_title = layout.column(Field::Title).is_some_and(|column| column.position == position);
    let is_more_than_a_code = text.contains(' ') && term::is_term(text)
        || course::read(text).map_or(text.contains(' ') && text.len() > 20, |named| named.title.is_some());
    let is_heading = layout.table().columns().len() > 2
        && text.contains(char::is_alphabetic)
        && !goes_on.contains(&position)
        && !text.to_lowercase().contains("cancel")
        && (is_more_than_a_code || !is_key && (position == 1 || is_title));
    is_heading.then_some(text)
}
