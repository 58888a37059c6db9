//! Sections that are one class under several names, and may share a cap. Their rows have the id of their cross-list, or
//! name each other.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use seatline_core::{PoolSpec, Seats, is_same_course};

use super::Cells;
use super::field::Field;
use crate::cell::{course, list, number};
use crate::table::name_key;

#[derive(Default)]
pub struct CrossLists {
    /// By the code of each cross-list's pool, its cap and the row that gave it.
    caps: HashMap<String, (Option<Seats>, usize)>,
    /// The codes of the sections that have each id.
    members: BTreeMap<String, BTreeSet<String>>,
    /// By a section's code, the text that names its partners, and the cap that they share.
    partners: BTreeMap<String, (String, Option<Seats>)>,
}

/// The pool that a cross-list becomes. The prefix keeps its code apart from those of sections.
fn parent(id: &str, capacity: Option<Seats>) -> PoolSpec {
    PoolSpec { title: Some(format!("Cross-list {id}")), ..PoolSpec::new(format!("XL-{id}"), capacity) }
}

impl CrossLists {
    /// Notes a row's cross-listing. It gives the pool of its cross-list, if no earlier row had that.
    pub fn add(&mut self, spec: &mut PoolSpec, cells: &mut Cells<'_>) -> Option<PoolSpec> {
        if cells.is_own() {
            spec.cross_listed = list::items(cells.raw(Field::CrossListed));
        } else if let Some(text) = cells.given(Field::CrossListed) {
            let cap = cells.read(Field::CrossListCapacity, number::capacity).flatten().filter(|cap| *cap > Seats::NONE);
            self.partners.insert(spec.code.clone(), (text.to_owned(), cap));
        }
        cells.given(Field::CrossList)?;
        let id = cells.identifier(Field::CrossList)?;
        self.members.entry(id.clone()).or_default().insert(spec.code.clone());
        cells.layout.column(Field::CrossListCapacity)?;
        let capacity = number::capacity(cells.raw(Field::CrossListCapacity));
        let parent = parent(&id, capacity.map_err(|reason| cells.refuse(Field::CrossListCapacity, reason)).ok()?);
        spec.within.get_or_insert_with(|| parent.code.clone());
        if let Some(&(earlier, earlier_row)) = self.caps.get(&parent.code) {
            if earlier != parent.capacity {
                cells.disagree(Field::CrossListCapacity, earlier_row, &parent.code);
            }
            return None;
        }
        self.caps.insert(parent.code.clone(), (parent.capacity, cells.row.number()));
        Some(parent)
    }

    /// Gives each cross-listed section its other names, and adds the pools that partners without an id lie within.
    pub fn finish(self, specs: &mut Vec<PoolSpec>) {
        let index = Index::of(specs);
        let mut classes: Vec<BTreeSet<usize>> = Vec::new();
        let mut names: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for (id, codes) in &self.members {
            // An id that no other section has may be the code of the partner.
            let partner = Some(id).filter(|_| codes.len() == 1 && self.caps.is_empty());
            join(
                &mut classes,
                codes.iter().chain(partner).filter_map(|code| index.by_code.get(code).copied()).collect(),
            );
        }
        for (code, (text, _)) in &self.partners {
            let Some(&own) = index.by_code.get(code) else { continue };
            let named = course::find_all(text);
            let by_label =
                named.iter().filter_map(|(course, label)| index.by_label.get(&key(course, (*label)?)).copied());
            let by_code = list::items(text).into_iter().filter_map(|code| index.by_code.get(&code).copied());
            join(&mut classes, by_label.chain(by_code).chain([own]).collect());
            names.insert(own, named.into_iter().map(|(course, _)| course).collect());
        }
        for class in classes {
            let courses = class.iter().filter_map(|member| specs[*member].course.clone());
            let courses: Vec<_> =
                courses.chain(class.iter().filter_map(|member| names.remove(member)).flatten()).collect();
            let cap =
                class.iter().find_map(|member| self.partners.get(&specs[*member].code)?.1).filter(|_| class.len() > 1);
            let id = class.iter().map(|member| &specs[*member].code).min().cloned().unwrap_or_default();
            let parent = cap
                .filter(|_| class.iter().all(|member| specs[*member].within.is_none()))
                .map(|cap| parent(&id, Some(cap)));
            for member in class {
                let spec = &mut specs[member];
                for course in courses.iter().filter(|_| spec.course.is_some()) {
                    if !spec.course.iter().chain(&spec.cross_listed).any(|known| is_same_course(known, course)) {
                        spec.cross_listed.push(course.clone());
                    }
                }
                spec.cross_listed.sort();
                spec.within = spec.within.take().or(parent.as_ref().map(|parent| parent.code.clone()));
            }
            specs.extend(parent);
        }
    }
}

/// Adds a class, together with those that have any of its sections.
fn join(classes: &mut Vec<BTreeSet<usize>>, mut class: BTreeSet<usize>) {
    let overlapping: Vec<_> = classes.extract_if(.., |other| !other.is_disjoint(&class)).collect();
    class.extend(overlapping.into_iter().flatten());
    classes.push(class);
}

struct Index {
    by_code: HashMap<String, usize>,
    by_label: HashMap<(String, String), usize>,
}

impl Index {
    fn of(specs: &[PoolSpec]) -> Self {
        let labelled =
            |(spec, index): (&PoolSpec, usize)| Some((key(spec.course.as_ref()?, spec.section.as_ref()?), index));
        let by_code = specs.iter().map(|spec| spec.code.clone()).zip(0..).collect();
        Self { by_code, by_label: specs.iter().zip(0..).filter_map(labelled).collect() }
    }
}

/// A spreadsheet turns section 01 into 1.
fn key(course: &str, section: &str) -> (String, String) {
    (name_key(course), name_key(section).trim_start_matches('0').to_owned())
}
