//! Every acknowledged write against what the server holds, and the seats counted afresh from its entries.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::catalog::Section;
use super::students::{Entry, Students, Told, roster_id};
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
    sections: Vec<Section>,
    acknowledged: usize,
    /// Acknowledged entries that the server has yet to show.
    unseen: HashMap<Box<str>, Entry>,
    /// The same of those that were made through pages, by person and section. Those that have ended come first.
    unseen_by_person: HashMap<(String, Vec<String>), Vec<Entry>>,
    /// The person and the section of each write that was never answered, and so may have made one entry.
    unanswered: HashSet<(String, Vec<String>)>,
    altered: usize,
    unasked: usize,
    seats: HashMap<String, u32>,
    holders: HashSet<(String, String)>,
    doubled: usize,
}

impl Audit {
    pub fn of(students: &Students, sections: &[Section]) -> Self {
        let (mut unseen, mut unseen_by_person, mut altered) = (HashMap::new(), HashMap::<_, Vec<_>>::new(), 0);
        for entry in students.entries.iter().cloned() {
            let asked = || (roster_id(entry.student as usize), vec![sections[entry.section as usize].code.clone()]);
            match entry.id.clone() {
                // One id that was given out twice is a write lost.
                Some(id) => altered += usize::from(unseen.insert(id, entry).is_some()),
                None => unseen_by_person.entry(asked()).or_default().push(entry),
            }
        }
        let unanswered = students.all.iter().enumerate().flat_map(|(index, student)| {
            student.asked.iter().map(move |section| (roster_id(index), vec![sections[*section].code.clone()]))
        });
        Self {
            sections: sections.to_vec(),
            acknowledged: students.entries.len(),
            altered,
            unseen,
            unseen_by_person,
            unanswered: unanswered.collect(),
            unasked: 0,
            seats: HashMap::new(),
            holders: HashSet::new(),
            doubled: 0,
        }
    }

    pub fn see(&mut self, held: Held) {
        match self.unseen.remove(held.id.as_str()).or_else(|| self.take_alike(&held)) {
            Some(entry) => self.altered += usize::from(!self.is_as_told(&entry, &held)),
            None => self.unasked += usize::from(!self.unanswered.remove(&(held.person.clone(), held.pools))),
        }
        for section in held.granted {
            *self.seats.entry(section.clone()).or_default() += 1;
            self.doubled += usize::from(!self.holders.insert((held.person.clone(), section)));
        }
    }

    fn take_alike(&mut self, held: &Held) -> Option<Entry> {
        let key = (held.person.clone(), held.pools.clone());
        let index = self.unseen_by_person.get(&key)?.iter().position(|entry| self.is_as_told(entry, held))?;
        Some(self.unseen_by_person.get_mut(&key)?.remove(index))
    }

    fn is_as_told(&self, entry: &Entry, held: &Held) -> bool {
        let asked = std::slice::from_ref(&self.sections[entry.section as usize].code);
        let stands = match (held.status.as_str(), entry.told) {
            ("joined", Told::Joined | Told::Waiting) => held.granted == asked,
            ("waiting", Told::Waiting) | ("cancelled", Told::Cancelled) => held.granted.is_empty(),
            ("cancelled", _) => entry.is_busy,
            _ => false,
        };
        stands && held.pools == asked && held.person == roster_id(entry.student as usize)
    }

    pub fn finish(self) -> Vec<Check> {
        let is_oversold = |section: &&Section| {
            section.capacity.zip(self.seats.get(&section.code)).is_some_and(|(capacity, taken)| *taken > capacity)
        };
        let lost = self.unseen.len() + self.unseen_by_person.values().map(Vec::len).sum::<usize>();
        vec![
            Check::none_of("Acknowledged entries lost or altered", lost + self.altered, self.acknowledged),
            Check::none("Entries that nobody asked for", self.unasked),
            Check::none("Sections over capacity", self.sections.iter().filter(is_oversold).count()),
            Check::none("Students seated twice in a section", self.doubled),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::super::students::Student;
    use super::*;

    /// How many of these entries are found stray, after s0 has asked for section A and had no answer.
    fn strays(entries: &[(&str, &str)]) -> String {
        let section = |code: &str| Section { code: code.into(), ..Section::default() };
        let all = vec![Student { asked: vec![0], ..Student::default() }, Student::default()];
        let mut audit =
            Audit::of(&Students { all, entries: Vec::new(), use_pages: false }, &[section("A"), section("B")]);
        for (id, &(person, section)) in entries.iter().enumerate() {
            let (person, pools) = (person.into(), vec![section.into()]);
            audit.see(Held { id: id.to_string(), status: "waiting".into(), person, pools, granted: Vec::new() });
        }
        audit.finish().into_iter().find(|check| check.name == "Entries that nobody asked for").unwrap().measured
    }

    #[test]
    fn an_entry_that_was_made_through_a_page_is_missed_if_the_server_lacks_it() {
        let lost = |statuses: &[&str]| {
            let mut students = Students { all: vec![Student::default()], entries: Vec::new(), use_pages: true };
            [Told::Cancelled, Told::Waiting].into_iter().for_each(|told| students.acknowledge(0, 0, told, None));
            let mut audit = Audit::of(&students, &[Section { code: "A".into(), ..Section::default() }]);
            for status in statuses {
                let (id, person, pools) = (status.to_string(), "s0".into(), vec!["A".into()]);
                audit.see(Held { id, status: status.to_string(), person, pools, granted: Vec::new() });
            }
            audit.finish().remove(0).measured
        };

        assert_eq!(lost(&["waiting", "cancelled"]), "0 of 2");
        assert_eq!(lost(&["cancelled", "cancelled"]), "1 of 2");
        assert_eq!(lost(&[]), "2 of 2");
    }

    #[test]
    fn an_unanswered_write_excuses_the_one_entry_that_it_asked_for_and_no_other() {
        assert_eq!(strays(&[]), "0");
        assert_eq!(strays(&[("s0", "A")]), "0");
        assert_eq!(strays(&[("s0", "A"), ("s0", "A")]), "1");
        assert_eq!(strays(&[("s0", "B")]), "1");
        assert_eq!(strays(&[("s1", "A")]), "1");
    }
}
