//! Sections that share a cap, as a cross-list id and a cross-list capacity on each of their rows.

use std::collections::HashMap;

use seatline_core::{PoolSpec, Seats};

use super::Cells;
use super::field::Field;
use crate::cell::number;
use crate::row::Row;

#[derive(Default)]
pub struct CrossLists<'a> {
    caps: HashMap<String, (Option<Seats>, &'a Row)>,
}

/// The code of the pool that the row's cross-list becomes. The prefix keeps it apart from the codes of sections.
pub fn code(cells: &mut Cells<'_>) -> Option<String> {
    cells.given(Field::CrossList)?;
    cells.identifier(Field::CrossList).map(|id| format!("XL-{id}"))
}

impl<'a> CrossLists<'a> {
    /// The pool of the row's cross-list, if no earlier row had it.
    pub fn add(&mut self, row: &'a Row, cells: &mut Cells<'_>) -> Option<PoolSpec> {
        let code = code(cells)?;
        let capacity = number::capacity(cells.raw(Field::CrossListCapacity));
        let capacity = capacity.map_err(|reason| cells.refuse(Field::CrossListCapacity, reason)).ok()?;
        if let Some(&(earlier, earlier_row)) = self.caps.get(&code) {
            if earlier != capacity {
                cells.disagree(Field::CrossListCapacity, earlier_row, &code);
            }
            return None;
        }
        self.caps.insert(code.clone(), (capacity, row));
        let title = format!("Cross-list {}", cells.line(Field::CrossList)?);
        Some(PoolSpec { title: Some(title), ..PoolSpec::new(code, capacity) })
    }
}
