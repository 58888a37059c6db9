//! Which way a column of positions or priorities runs. In one product the highest `priority` goes first, and in the
//! next it is a place in line, so each is checked against the signup times.

use std::collections::BTreeSet;

use seatline_core::Time;

use super::field::Field;
use super::{Cells, Layout};
use crate::cell::number;
use crate::findings::{Findings, quote};
use crate::question::{Question, Topic};
use crate::sheet::Vocabulary;
use crate::sheet::dates::Instants;

const ROWS_SAMPLED: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Ranking {
    /// The field whose values are places in line, and whether its highest is first.
    places: Option<(Field, bool)>,
}

impl Ranking {
    pub fn of(layout: &Layout, times: Option<&Instants<Field>>, findings: &mut Findings) -> Self {
        let places = if layout.has(Field::Position) {
            let sample = Sample::of(layout, Field::Position, times);
            let is_reversed = sample.values.len() >= 3 && sample.agreement().is_some_and(|agreement| agreement < -0.8);
            let is_doubted = is_reversed && !layout.has(Field::Number) && !layout.is_mapped(Field::Position);
            let reason = "gives its lowest numbers to those who signed up last";
            Some((Field::Position, is_doubted && is_highest_first(layout, Field::Position, reason, findings)))
        } else if layout.has(Field::Priority) {
            priorities(layout, times, findings).map(|is_highest_first| (Field::Priority, is_highest_first))
        } else {
            None
        };
        Self { places }
    }

    /// The tier that a priority gives, and the position.
    pub fn read(self, cells: &mut Cells<'_>) -> (Option<i16>, Option<u32>) {
        let position = self.places.and_then(|(field, is_highest_first)| {
            let place = cells.read(field, number::whole::<u32>)?;
            Some(if is_highest_first { (u32::MAX - 1).saturating_sub(place) } else { place })
        });
        let is_tier = self.places.is_none_or(|(field, _)| field != Field::Priority);
        (
            is_tier.then(|| cells.read(Field::Priority, number::whole::<i16>)).flatten().map(i16::saturating_neg),
            position,
        )
    }
}

/// Whether the highest is first, if they are places in line. Otherwise many share each, and they are tiers.
fn priorities(layout: &Layout, times: Option<&Instants<Field>>, findings: &mut Findings) -> Option<bool> {
    let sample = Sample::of(layout, Field::Priority, times);
    let distinct = BTreeSet::from_iter(sample.values.iter().map(|(value, _)| *value));
    let (count, lowest, highest) = (sample.values.len(), *distinct.first()?, *distinct.last()?);
    let is_a_run = highest - lowest < 2 * layout.table().row_count() as i64;
    let as_tiers = (highest > i16::MAX.into()).then_some(true);
    if lowest < 0 || count < 2 || distinct.len() * 5 < count * 4 || count == 2 && !is_a_run {
        return None;
    }
    match sample.agreement() {
        _ if layout.is_mapped(Field::Priority) => as_tiers,
        Some(0.5..) if is_a_run && count >= 3 => {
            findings.note(
                None,
                layout.column(Field::Priority),
                "rises with the signup times, so it was read as a place in line",
            );
            Some(false)
        }
        Some(..-0.5) => as_tiers,
        Some(..0.5) | None if !is_a_run && count < 10 => as_tiers,
        _ if is_highest_first(
            layout,
            Field::Priority,
            "is different for nearly everyone, as a place in line is",
            findings,
        ) =>
        {
            as_tiers
        }
        _ => Some(false),
    }
}

fn is_highest_first(layout: &Layout, field: Field, reason: &str, findings: &mut Findings) -> bool {
    let text = format!(
        "The column {} {reason}. Who is first in line?",
        layout.column(field).map_or(String::new(), |column| quote(&column.name))
    );
    let answers = [("lowest-first", "whoever has the lowest number"), ("highest-first", "whoever has the highest")];
    let given = layout.sheet.options.mapping.assume.get(field.name());
    findings.answer(given, Question::new(Topic::Doubt(field.name().into()), text, answers)).as_deref()
        == Some("highest-first")
}

/// A column's numbers from all through the file, each with its row's signup time.
struct Sample {
    values: Vec<(i64, Option<Time>)>,
}

impl Sample {
    fn of(layout: &Layout, field: Field, times: Option<&Instants<Field>>) -> Self {
        let (count, mut reader, mut unheard) =
            (layout.table().row_count(), layout.table().reader(), Findings::default());
        let rows = (0..count).step_by(count.div_ceil(ROWS_SAMPLED)).map_while(|index| reader.row(index));
        let values = rows.filter_map(|row| {
            let cells = &mut Cells::new(&row, layout, &mut unheard);
            Some((cells.read(field, number::whole)?, times.and_then(|times| times.read(cells))))
        });
        Self { values: values.collect() }
    }

    /// From -1, where a later signup always has a lower number, to 1, where it always has a higher.
    fn agreement(&self) -> Option<f64> {
        let timed: Vec<_> = self.values.iter().filter_map(|(value, time)| Some((value, time.as_ref()?))).collect();
        let pairs =
            timed.iter().enumerate().flat_map(|(index, one)| timed[..index].iter().map(move |other| (one, other)));
        let votes: Vec<_> = pairs
            .map(|(one, other)| one.0.cmp(other.0) as i8 * one.1.cmp(other.1) as i8)
            .filter(|vote| *vote != 0)
            .collect();
        (!votes.is_empty()).then(|| votes.iter().map(|vote| f64::from(*vote)).sum::<f64>() / votes.len() as f64)
    }
}
