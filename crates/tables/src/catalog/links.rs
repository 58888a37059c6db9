//! Which labs and discussions go with which lecture. A file names the sections outright, or gives PeopleSoft's
//! associated class, or Banner's link identifier and connectors.

use std::collections::{HashMap, HashSet};

use seatline_core::{PoolSpec, limit};

use super::field::Field;
use super::{Cells, Layout, components};
use crate::cell::{course, list};
use crate::findings::{Findings, quote};
use crate::sheet::extend_distinct;
use crate::table::name_key;

/// PeopleSoft's associated class for a section that goes with any.
const ANY_ASSOCIATION: &str = "9999";

/// What the rows say, by their section's code.
#[derive(Default)]
pub struct Links(HashMap<String, Said>);

#[derive(Default)]
struct Said {
    row: usize,
    named: Vec<String>,
    association: Option<String>,
    identifier: Option<String>,
    connectors: Vec<String>,
}

/// A spreadsheet turns 01 into 1.
fn key(label: &str) -> String {
    name_key(label.strip_suffix(".0").unwrap_or(label)).trim_start_matches('0').to_owned()
}

fn is_companion(spec: &PoolSpec) -> bool {
    spec.component.as_deref().is_some_and(components::is_companion)
}

impl Links {
    pub fn add(&mut self, spec: &PoolSpec, cells: &Cells<'_>) {
        if [Field::LinkedTo, Field::Association, Field::LinkId].iter().any(|field| cells.layout.has(*field)) {
            let said =
                self.0.entry(spec.code.clone()).or_insert_with(|| Said { row: cells.row.number(), ..Said::default() });
            extend_distinct(&mut said.named, list::items(cells.raw(Field::LinkedTo)), limit::ITEMS);
            extend_distinct(&mut said.connectors, list::items(cells.raw(Field::LinkConnector)), limit::ITEMS);
            said.association = said.association.take().or(cells.given(Field::Association).map(key));
            said.identifier = said.identifier.take().or(cells.given(Field::LinkId).map(key));
        }
    }

    pub fn finish(self, specs: &mut [PoolSpec], layout: &Layout, findings: &mut Findings) {
        if self.0.is_empty() {
            return;
        }
        let (mut courses, codes) =
            (HashMap::<_, Vec<_>>::new(), HashSet::<_>::from_iter(specs.iter().map(|it| &it.code)));
        specs.iter().for_each(|spec| courses.entry(name_key(spec.course_name())).or_default().push(spec));
        let links_of = |spec: &PoolSpec| {
            let Some(said) = self.0.get(&spec.code) else { return Vec::new() };
            let (course, mut linked) = (&courses[&name_key(spec.course_name())], Vec::new());
            for name in &said.named {
                let found = if codes.contains(name) || layout.sheet.is_own {
                    Some(name)
                } else {
                    labelled(name, spec, &courses)
                };
                if found.is_none() {
                    let message = "names a section that is not in this file, so the list must have it already";
                    findings.note(Some(said.row), layout.column(Field::LinkedTo), message);
                }
                linked.push(found.unwrap_or(name).clone());
            }
            for connector in &said.connectors {
                let has_it = |other: &&&PoolSpec| {
                    self.0.get(&other.code).is_some_and(|it| it.identifier == Some(key(connector)))
                };
                if !course.iter().any(|other| has_it(&other)) {
                    let message = "is no link identifier of its course, so it links the section to nothing";
                    findings.note(Some(said.row), layout.column(Field::LinkConnector), message);
                }
                linked.extend(course.iter().filter(has_it).map(|other| other.code.clone()));
            }
            linked.extend(self.associates(spec, course).map(|other| other.code.clone()));
            let mut distinct = Vec::new();
            extend_distinct(&mut distinct, linked.into_iter().filter(|code| *code != spec.code), limit::ITEMS);
            if let Err(invalid) =
                (PoolSpec { linked_to: distinct.clone(), ..PoolSpec::new(spec.code.clone(), None) }).check()
            {
                findings.shared_problem(said.row, &[], None, format!("for {}, {invalid}", quote(&spec.code)));
            }
            distinct
        };
        let links: Vec<_> = specs.iter().map(links_of).collect();
        specs.iter_mut().zip(links).for_each(|(spec, links)| spec.linked_to = links);
    }

    /// A lab needs a lecture of its own association. Whether the lecture needs a lab is for `bundle` to say.
    fn associates<'a>(&'a self, spec: &'a PoolSpec, course: &'a [&PoolSpec]) -> impl Iterator<Item = &'a PoolSpec> {
        let of = |spec: &PoolSpec| self.0.get(&spec.code)?.association.as_deref();
        let own = of(spec).filter(|own| *own != ANY_ASSOCIATION && is_companion(spec));
        let goes_with = move |other: &PoolSpec| of(other).is_some_and(|it| Some(it) == own || it == ANY_ASSOCIATION);
        let has_a_rival = move |other: &PoolSpec| course.iter().any(|it| it.is_section_beside(other) && !goes_with(it));
        let others =
            own.into_iter().flat_map(|_| course.iter().copied()).filter(|other| !other.is_section_beside(spec));
        others.filter(move |other| goes_with(other) && (!is_companion(other) || has_a_rival(other)))
    }
}

/// The code of the section that is written as `01`, in the row's own course, or as `BIO 101-01`.
fn labelled<'a>(name: &str, spec: &PoolSpec, courses: &HashMap<String, Vec<&'a PoolSpec>>) -> Option<&'a String> {
    let named = course::read(name).and_then(|named| Some((named.course, named.section?)));
    let (course, label) = named.unwrap_or((spec.course_name().into(), name));
    let has_label =
        |other: &&&PoolSpec| other.code != spec.code && other.section.as_deref().map(key) == Some(key(label));
    courses.get(&name_key(&course))?.iter().find(has_label).map(|other| &other.code)
}
