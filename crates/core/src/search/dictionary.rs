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
    /// The first bytes of each, side by side, so that a binary search seldom has to fetch a term.
    heads: Vec<u64>,
    /// Where each term's runs begin, and where the last term's end.
    starts: Vec<usize>,
    /// In the order of the terms, so that all those with one prefix have their runs side by side.
    runs: Vec<Run>,
    /// The terms that have enough letters to be misspelt.
    spellings: Vec<(Letters, usize)>,
}

/// Sorts as the first eight bytes do.
fn head(term: &str) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|index| term.as_bytes().get(index).copied().unwrap_or(0)))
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
            dictionary.heads.push(head(&term));
            dictionary.terms.push(term.into());
            dictionary.runs.extend(runs);
            dictionary.starts.push(dictionary.runs.len());
        }
        dictionary
    }

    pub fn add_exact(&self, word: &str, rows: &mut Bits) {
        let place = self.first_from(word);
        if self.terms.get(place).is_some_and(|term| **term == *word) {
            self.add(place..place + 1, rows);
        }
    }

    pub fn add_prefixed(&self, prefix: &str, rows: &mut Bits) {
        let first = self.first_from(prefix);
        let has_prefix = |term: &str| term.starts_with(prefix);
        if self.terms.get(first).is_some_and(|term| has_prefix(term)) {
            let last_head = head(prefix) | u64::MAX.checked_shr(8 * prefix.len() as u32).unwrap_or(0);
            let mut count = self.heads[first..].partition_point(|head| *head <= last_head);
            if prefix.len() > size_of::<u64>() {
                count = self.terms[first..first + count].partition_point(|term| has_prefix(term));
            }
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

    /// The place of the first term that does not sort before the word.
    fn first_from(&self, word: &str) -> usize {
        let first = self.heads.partition_point(|other| *other < head(word));
        if word.len() <= size_of::<u64>() {
            return first;
        }
        let alike = self.heads[first..].partition_point(|other| *other == head(word));
        first + self.terms[first..first + alike].partition_point(|term| **term < *word)
    }

    fn add(&self, terms: Range<usize>, rows: &mut Bits) {
        for run in &self.runs[self.starts[terms.start]..self.starts[terms.end]] {
            rows.fill(run.start as usize..run.end as usize);
        }
    }
}
