//! Which rows have a word anywhere in their text.
//!
//! Every stretch of up to three bytes hashes to a bucket, and a row can have a word only if it is in all the word's
//! buckets. That takes 128 bytes a row however long its text, where a suffix array takes four for every character.

use super::bits::Bits;

const BUCKET_BITS: u32 = 10;
const LONGEST_GRAM: usize = 3;

#[derive(Debug)]
pub(super) struct Substrings {
    texts: Vec<Box<str>>,
    buckets: Vec<Bits>,
}

impl Substrings {
    pub fn new(texts: Vec<Box<str>>) -> Self {
        let mut buckets = vec![Bits::none(texts.len()); 1 << BUCKET_BITS];
        for (row, text) in texts.iter().enumerate() {
            buckets_of(text).for_each(|bucket| buckets[bucket].insert(row));
        }
        Self { texts, buckets }
    }

    /// Every row that has the word, and a few that do not.
    pub fn candidates(&self, word: &str) -> Bits {
        let mut rows = Bits::all(self.texts.len());
        buckets_of(word).for_each(|bucket| rows.keep(&self.buckets[bucket]));
        rows
    }

    pub fn has(&self, row: usize, word: &str) -> bool {
        self.texts[row].contains(word)
    }
}

fn buckets_of(text: &str) -> impl Iterator<Item = usize> {
    (1..=LONGEST_GRAM).flat_map(|length| text.as_bytes().windows(length)).map(bucket)
}

/// Fibonacci hashing.
fn bucket(gram: &[u8]) -> usize {
    let packed = gram.iter().fold(0_u32, |packed, byte| packed << 8 | u32::from(*byte));
    (packed.wrapping_mul(0x9e37_79b9) >> (u32::BITS - BUCKET_BITS)) as usize
}
