//! Values that many entries share, each kept once and known by a small number.

use std::collections::HashMap;
use std::sync::Arc;

use seatline_core::PoolId;

/// Guests can send any text, so there is a bound on how many different ones are told apart.
#[derive(Default)]
pub(super) struct Words {
    numbers: HashMap<Arc<str>, u16>,
    words: Vec<Arc<str>>,
}

impl Words {
    const NONE: u16 = 0;
    const OTHER: u16 = u16::MAX;
    const LONGEST: usize = 200;

    pub fn number_of(&mut self, word: Option<&str>) -> u16 {
        let Some(word) = word.filter(|word| !word.is_empty()) else { return Self::NONE };
        let word = word.char_indices().nth(Self::LONGEST).map_or(word, |(end, _)| &word[..end]);
        if let Some(number) = self.numbers.get(word) {
            return *number;
        }
        let number = u16::try_from(self.words.len() + 1).unwrap_or(Self::OTHER);
        if number != Self::OTHER {
            let word = Arc::<str>::from(word);
            self.words.push(word.clone());
            self.numbers.insert(word, number);
        }
        number
    }

    pub fn word(&self, number: usize) -> Option<String> {
        Some(self.words.get(number.checked_sub(1)?).map_or("(other values)", |word| &**word).to_owned())
    }
}

/// Sets of pools. Zero is the empty one.
#[derive(Default)]
pub(super) struct Bundles {
    numbers: HashMap<Arc<[PoolId]>, u32>,
    bundles: Vec<Arc<[PoolId]>>,
}

impl Bundles {
    pub fn number_of(&mut self, pools: &[PoolId]) -> u32 {
        self.numbers.get(pools).copied().unwrap_or_else(|| {
            let bundle = Arc::<[PoolId]>::from(pools);
            self.bundles.push(bundle.clone());
            self.numbers.insert(bundle, self.bundles.len() as u32);
            self.bundles.len() as u32
        })
    }

    pub fn pools(&self, number: u32) -> &[PoolId] {
        (number as usize).checked_sub(1).map_or(&[], |index| &self.bundles[index])
    }
}
