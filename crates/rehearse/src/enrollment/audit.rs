//! Every acknowledged write against what the server holds, and the seats counted afresh from its entries.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::students::{Told, roster_id};
use super::traffic::Traffic;
use crate::Check;

#[derive(Deserialize)]
pub(super) struct Held {
    id: String,
    status: String,
    person: String,
    pools: Vec<String>,
    granted: Vec<String>,
}

pub(super) struct Audit {
    /// Acknowledged entries that the server has yet to show.
    unseen: HashMap<Box<str>, usize>,
    /// The person and the section of each write that was never answered, and so may have made one entry.
    unanswered: HashSet<(String, Vec<String>)>,
    altered: usize,
    unasked: usize,
    seats: HashMap<String, u32>,
    holders: HashSet<(String, String)>,
    doubled: usize,
}

impl Audit {
    pub fn of(traffic: &Traffic) -> Self {
        let entries = traffic.students.entries.iter().enumerate();
        let unseen: HashMap<_, _> = entries.map(|(index, entry)| (entry.id.clone(), index)).collect();
        // One id that was given out twice is a write lost.
        let altered = traffic.students.entries.len() - unseen.len();
        let unanswered = traffic.students.all.iter().enumerate().flat_map(|(index, student)| {
            student
                .asked
                .iter()
                .map(move |section| (roster_id(index), vec![traffic.catalog.sections[*section].code.clone()]))
        });
        Self {
            unseen,
            unanswered: unanswered.collect(),
            altered,
            unasked: 0,
            seats: HashMap::new(),
            holders: HashSet::new(),
            doubled: 0,
        }
    }

    pub fn see(&mut self, traffic: &Traffic, held: Held) {
        match self.unseen.remove(held.id.as_str()).map(|index| &traffic.students.entries[index]) {
            Some(told) => {
                let asked = std::slice::from_ref(&traffic.catalog.sections[told.section as usize].code);
                let stands = match (held.status.as_str(), told.told) {
                    ("joined", Told::Joined | Told::Waiting) => held.granted == asked,
                    ("waiting", Told::Waiting) | ("cancelled", Told::Cancelled) => held.granted.is_empty(),
                    ("cancelled", _) => told.is_busy,
                    _ => false,
                };
                self.altered +=
                    usize::from(!(stands && held.pools == asked && held.person == roster_id(told.student as usize)));
            }
            None => self.unasked += usize::from(!self.unanswered.remove(&(held.person.clone(), held.pools))),
        }
        for section in held.granted {
            *self.seats.entry(section.clone()).or_default() += 1;
            self.doubled += usize::from(!self.holders.insert((held.person.clone(), section)));
        }
    }

    pub fn finish(self, traffic: &Traffic) -> Vec<Check> {
        let is_oversold = |section: &&super::catalog::Section| {
            section
                .capacity
                .is_some_and(|capacity| self.seats.get(&section.code).is_some_and(|taken| *taken > capacity))
        };
        let acknowledged = traffic.students.entries.len();
        vec![
            Check::none_of("Acknowledged entries lost or altered", self.unseen.len() + self.altered, acknowledged),
            Check::none("Entries that nobody asked for", self.unasked),
            Check::none("Sections over capacity", traffic.catalog.sections.iter().filter(is_oversold).count()),
            Check::none("Students seated twice in a section", self.doubled),
        ]
    }
}
