//! Gathers the rows that share a code into one pool.

use std::collections::HashMap;
use std::collections::btree_map::Entry;

use seatline_core::{PoolSpec, Seats, limit};

use super::field::Field;
use super::{Cells, Layout, components};
use crate::findings::{Findings, quote};
use crate::sheet::{Outcome, extend_distinct, fill};

struct Section {
    spec: PoolSpec,
    first_row: usize,
    later_rows: Vec<usize>,
    /// The rows that gave a field which the first row left blank.
    filled_by: Vec<(Field, usize)>,
    /// The components that its rows name, without repeats.
    kinds: Vec<String>,
    /// Its first row was refused, so comparing with it would only repeat that.
    is_faulty: bool,
}

#[derive(Default)]
pub struct Sections {
    sections: Vec<Section>,
    by_code: HashMap<String, usize>,
}

impl Sections {
    pub fn add(&mut self, mut spec: PoolSpec, cells: &mut Cells<'_>) {
        if spec.code.is_empty() {
            return;
        }
        let is_faulty = cells.has_problems();
        match self.by_code.get(&spec.code) {
            Some(&index) if is_faulty || self.sections[index].is_faulty => {}
            Some(&index) => self.sections[index].absorb(spec, cells),
            None => {
                self.by_code.insert(spec.code.clone(), self.sections.len());
                let kinds = spec.component.take().into_iter().collect();
                let (later_rows, filled_by) = Default::default();
                self.sections.push(Section {
                    spec,
                    first_row: cells.row.number(),
                    later_rows,
                    filled_by,
                    kinds,
                    is_faulty,
                });
            }
        }
    }

    pub fn count(&self) -> usize {
        self.sections.len()
    }

    /// The latest section, passing over the pool of its cross-list.
    pub fn last_with_course(&self) -> Option<&PoolSpec> {
        self.sections.iter().rev().take(2).map(|section| &section.spec).find(|spec| spec.course.is_some())
    }

    /// What an earlier row with this code gave.
    pub fn capacity_of(&self, code: &str) -> Option<Option<Seats>> {
        self.by_code.get(code).map(|index| self.sections[*index].spec.capacity)
    }

    pub fn finish(self, layout: &Layout, findings: &mut Findings) -> Vec<PoolSpec> {
        for section in self.sections.iter().filter(|section| self.nests_too_deep(section)) {
            let message = format!("puts the pool within itself, or more than {} levels deep", limit::POOL_DEPTH);
            findings.shared_problem(section.first_row, &section.later_rows, layout.column(Field::Within), message);
        }
        let kinds: Vec<_> = self.sections.iter().map(|section| (&section.spec, &section.kinds[..])).collect();
        let components = components::assign(&kinds, layout.sheet.is_own);
        let mut specs = Vec::with_capacity(components.len());
        for (section, component) in self.sections.into_iter().zip(components) {
            let row = section.first_row;
            if section.kinds.len() > 1 {
                let message = "has meetings of several types, which count as one component throughout its course";
                findings.note(Some(row), layout.column(Field::Component), message);
            }
            if section.kinds.len() == 1
                && !component.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(&section.kinds[0]))
            {
                let message = "is an alternative to another type in its course, so a student can hold only one of them";
                findings.note(Some(row), layout.column(Field::Component), message);
            }
            if section.spec.within.as_ref().is_some_and(|parent| !self.by_code.contains_key(parent)) {
                let message = "names a pool that is not in this file, so the list must have it already";
                findings.note(Some(row), layout.column(Field::Within), message);
            }
            let spec = PoolSpec { component, ..section.spec };
            if let (Err(invalid), false) = (spec.check(), section.is_faulty) {
                let message = format!("with the other rows for {}, {invalid}", quote(&spec.code));
                findings.shared_problem(row, &section.later_rows, None, message);
            }
            specs.push(spec);
        }
        specs
    }

    /// A parent that the file does not list may be in the list already, so only the list can judge it.
    fn nests_too_deep(&self, section: &Section) -> bool {
        let parent = |spec: &&PoolSpec| Some(&self.sections[*self.by_code.get(spec.within.as_ref()?)?].spec);
        std::iter::successors(Some(&section.spec), parent).nth(limit::POOL_DEPTH).is_some()
    }
}

impl Section {
    fn absorb(&mut self, other: PoolSpec, cells: &mut Cells<'_>) {
        let row = cells.row.number();
        self.later_rows.push(row);
        let spec = &mut self.spec;
        let outcomes = [
            (Field::Capacity, Outcome::of(spec.capacity == other.capacity)),
            (Field::Counts, Outcome::of(spec.counts == other.counts || cells.given(Field::Counts).is_none())),
            (Field::Title, fill(&mut spec.title, other.title)),
            (Field::Description, fill(&mut spec.description, other.description)),
            (Field::Within, fill(&mut spec.within, other.within)),
            (Field::MinParty, fill(&mut spec.min_party, other.min_party)),
            (Field::MaxParty, fill(&mut spec.max_party, other.max_party)),
            (Field::StartsAt, fill(&mut spec.starts_at, other.starts_at)),
            (Field::Course, fill(&mut spec.course, other.course)),
            (Field::Section, fill(&mut spec.section, other.section)),
            (Field::Credits, fill(&mut spec.credits, other.credits)),
            (Field::CreditStep, fill(&mut spec.credit_step, other.credit_step)),
            (Field::Prerequisites, fill(&mut spec.prerequisites, other.prerequisites)),
            (Field::Corequisites, fill(&mut spec.corequisites, other.corequisites)),
            (Field::AddDeadline, fill(&mut spec.add_deadline, other.add_deadline)),
            (Field::DropDeadline, fill(&mut spec.drop_deadline, other.drop_deadline)),
            (
                Field::Cancelled,
                Outcome::of(
                    spec.cancelled == other.cancelled
                        || cells.given(Field::Cancelled).or(cells.given(Field::Status)).is_none(),
                ),
            ),
        ];
        for (field, outcome) in outcomes {
            match (outcome, field) {
                (Outcome::Same, _) => {}
                (Outcome::Filled, _) => self.filled_by.push((field, row)),
                // No rule rests on these, so a difference is not worth refusing the file.
                (Outcome::Differs, Field::Title | Field::Description) => {
                    cells.note(field, "differs from an earlier row with the same code, whose text was kept");
                }
                (Outcome::Differs, _) => cells.disagree(field, self.row_that_gave(field), &self.spec.code),
            }
        }
        if cells.layout.source(Field::Meetings).is_none() && !cells.layout.has(Field::Reserved) {
            cells.note(Field::Code, "repeats an earlier row's code, and was read as the same pool");
        }

        let spec = &mut self.spec;
        for (name, value) in other.attributes {
            match spec.attributes.entry(name) {
                Entry::Vacant(entry) => drop(entry.insert(value)),
                Entry::Occupied(entry) if *entry.get() == value => {}
                Entry::Occupied(entry) => {
                    let first = self.first_row;
                    cells.row_problem(format!("has the code of row {first} but another {}", quote(entry.key())));
                }
            }
        }
        // Each list stops growing just past its limit, which the final check then reports.
        for name in other.instructor.iter().flat_map(|names| names.split("; ")) {
            match &mut spec.instructor {
                Some(names) if names.len() > 4 * limit::NOTE || names.split("; ").any(|known| known == name) => {}
                Some(names) => names.extend(["; ", name]),
                None => spec.instructor = Some(name.into()),
            }
        }
        extend_distinct(&mut spec.meetings, other.meetings, limit::ITEMS);
        extend_distinct(&mut spec.combines, other.combines, limit::ITEMS);
        extend_distinct(&mut spec.bundle, other.bundle, limit::ITEMS);
        extend_distinct(&mut spec.restricted_to, other.restricted_to, limit::ITEMS);
        extend_distinct(&mut spec.reserved, other.reserved, limit::ITEMS);
        spec.permission_required |= other.permission_required;
        spec.repeatable |= other.repeatable;
        extend_distinct(&mut spec.instructor_emails, other.instructor_emails, limit::ITEMS);
        extend_distinct(&mut self.kinds, other.component, limit::ITEMS);
    }

    fn row_that_gave(&self, field: Field) -> usize {
        self.filled_by.iter().find(|(filled, _)| *filled == field).map_or(self.first_row, |&(_, row)| row)
    }
}
