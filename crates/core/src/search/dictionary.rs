//! The terms of one field, in order, with the rows in which each occurs.

use std::collections::BTreeMap;
use std::ops::Range;

use smallvec::SmallVec;

use super::bits::Bits;
use super::typo::{Letters, Typo};

/// Rows that follow one another, as the sections of a course do.
type Run = Range<u32>;

#[derive(Debug, Default)]
pub(super) struct Dictionary {
    terms: Vec<Box<str>>,
    /// Where each term's runs begin, and where the last term's end.
    starts: Vec<usize>,
    /// In the order of the terms, so that all those with one prefix have their runs side by side.
    runs: Vec<Run>,
    /// The terms that have enough letters to be misspelt.
    spellings: Vec<(Letters, usize)>,
}

impl Dictionary {
    pub fn new(rows: impl Iterator<Item = Vec<String>>) -> Self {
        let mut occurrences = BTreeMap::<String, SmallVec<[Run; 2]>>::new();
        for (row, terms) in (0..).zip(rows) {
            for term in terms.into_iter().filter(|term| !term.is_empty()) {
                let runs = occurrences.entry(term).or_default();
                match runs.last_mut() {
                    Some(run) if run.end >= row => run.end = row + 1,
                    _ => runs.push(row..row + 1),
                }
            }
        }
        let mut dictionary = Self { starts: vec![0], ..Self::default() };
        for (place, (term, runs)) in occurrences.into_iter().enumerate() {
            dictionary.spellings.extend(Typo::could_mean(&term).then(|| (Letters::of(&term), place)));
            dictionary.terms.push(term.into());
            dictionary.runs.extend(runs);
            dictionary.starts.push(dictionary.runs.len());
        }
        dictionary
    }

    pub fn add_exact(&self, word: &str, rows: &mut Bits) {
        if let Ok(place) = self.terms.binary_search_by(|term| (**term).cmp(word)) {
            self.add(place..place + 1, rows);
        }
    }

    pub fn add_prefixed(&self, prefix: &str, rows: &mut Bits) {
        let first = self.terms.partition_point(|term| **term < *prefix);
        if self.terms.get(first).is_some_and(|term| term.starts_with(prefix)) {
            let count = self.terms[first..].partition_point(|term| term.starts_with(prefix));
            self.add(first..first + count, rows);
        }
    }

    pub fn add_meant(&self, typo: &Typo, rows: &mut Bits) {
        for &(letters, place) in &self.spellings {
            if typo.is_near(letters) && typo.begins(&self.terms[place]) {
                self.add(place..place + 1, rows);
            }
        }
    }

    fn add(&self, terms: Range<usize>, rows: &mut Bits) {
        for run in &self.runs[self.starts[terms.start]..self.starts[terms.end]] {
            rows.fill(run.start as usize..run.end as usize);
        }
    }
}
