//! The results of one search, ranked as they are asked for.

use super::Search;
use super::bits::{Bits, Rows};
use super::hint::Hint;
use super::index::{Field, Index};
use super::text::{fold, squeeze};
use super::word::Word;
use crate::id::{PoolId, Seats};
use crate::input::limit;
use crate::list::List;

/// Each typo costs a pass over the catalog's vocabulary, so a search with more than this finds nothing.
const MOST_TYPOS: usize = 4;

/// How well a row matches. It is only as good as its worst word.
#[derive(Clone, Copy)]
enum Tier {
    /// The words, run together, are the whole of this field.
    Exact(Field),
    /// Every word begins a term of this field or of a better one.
    Begun(Field),
    /// The same, with hints taken for their meaning. Coming later, Monday's classes do not bury "Monetary Policy".
    Meant(Field),
    Rest,
}

impl Tier {
    fn best_first(has_hints: bool) -> Vec<Self> {
        let mut tiers = Vec::with_capacity(2 * Field::ALL.len() + 3);
        tiers.extend([Field::Code, Field::Course].map(Self::Exact));
        tiers.extend(Field::ALL.map(Self::Begun));
        if has_hints {
            tiers.extend(Field::ALL.map(Self::Meant));
        }
        tiers.push(Self::Rest);
        tiers
    }
}

pub(super) struct Hits<'a> {
    list: &'a List,
    index: &'a Index,
    words: Vec<Word<'a>>,
    phrase: String,
    only_open: bool,
    /// Rows that may match, and that no tier has taken yet.
    candidates: Bits,
    tiers: std::vec::IntoIter<Tier>,
    current: Rows,
}

impl<'a> Hits<'a> {
    pub fn new(list: &'a List, index: &'a Index, search: &Search<'_>) -> Self {
        let end = search.text.char_indices().nth(limit::LINE).map_or(search.text.len(), |(end, _)| end);
        let text = fold(&search.text[..end]);
        let mut typed: Vec<_> = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '/')).collect();
        typed.sort_unstable();
        typed.dedup();

        let mut candidates = index.timetable.within(search.days, search.from, search.until);
        let mut words = Vec::with_capacity(typed.len());
        for typed in typed {
            let squeezed = squeeze(typed);
            if squeezed.is_empty() || candidates.is_empty() {
                continue;
            }
            let hint = Hint::read(typed, &squeezed);
            words.push(Word::narrowing(&mut candidates, index, squeezed, hint));
            if words.iter().filter(|word| word.is_typo()).count() > MOST_TYPOS {
                candidates = Bits::none(index.pools.len());
            }
        }
        let tiers = Tier::best_first(words.iter().any(Word::is_hint)).into_iter();
        let phrase = squeeze(&text);
        Self { list, index, words, phrase, only_open: search.open, candidates, tiers, current: Rows::default() }
    }

    fn take_tier(&mut self, tier: Tier) -> Rows {
        let mut rows = self.candidates.clone();
        match tier {
            Tier::Exact(field) => {
                let mut exact = Bits::none(self.index.pools.len());
                self.index.dictionary(field).add_exact(&self.phrase, &mut exact);
                rows.keep(&exact);
            }
            Tier::Begun(field) => self.words.iter().for_each(|word| rows.keep(word.begun(field))),
            Tier::Meant(field) => self.words.iter().filter_map(|word| word.meant(field)).for_each(|set| rows.keep(set)),
            Tier::Rest => {}
        }
        self.candidates.remove(&rows);
        rows.into_rows()
    }

    fn confirms(&self, row: usize) -> bool {
        let is_open = || self.list.counts(self.index.pools[row]).available != Some(Seats::NONE);
        self.words.iter().all(|word| word.confirms(row, is_open)) && (!self.only_open || is_open())
    }
}

impl Iterator for Hits<'_> {
    type Item = PoolId;

    fn next(&mut self) -> Option<PoolId> {
        loop {
            match self.current.next() {
                Some(row) if self.confirms(row) => return Some(self.index.pools[row]),
                Some(_) => {}
                None if self.candidates.is_empty() => return None,
                None => self.current = self.tiers.next().map(|tier| self.take_tier(tier))?,
            }
        }
    }
}
