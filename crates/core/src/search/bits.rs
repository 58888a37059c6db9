//! Sets of rows. A row is a pool's place in the natural order.

use std::ops::Range;

const BLOCK: usize = u64::BITS as usize;

/// Sets that are combined must have been made for the same number of rows.
#[derive(Clone, Debug, Default)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    pub fn none(rows: usize) -> Self {
        Self(vec![0; rows.div_ceil(BLOCK)])
    }

    pub fn all(rows: usize) -> Self {
        let mut bits = Self::none(rows);
        bits.fill(0..rows);
        bits
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|block| *block == 0)
    }

    pub fn contains(&self, row: usize) -> bool {
        self.0[row / BLOCK] & 1 << (row % BLOCK) != 0
    }

    pub fn insert(&mut self, row: usize) {
        self.0[row / BLOCK] |= 1 << (row % BLOCK);
    }

    pub fn fill(&mut self, Range { mut start, end }: Range<usize>) {
        while start < end {
            let count = (end - start).min(BLOCK - start % BLOCK);
            self.0[start / BLOCK] |= u64::MAX >> (BLOCK - count) << (start % BLOCK);
            start += count;
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours | theirs);
    }

    pub fn keep(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & theirs);
    }

    pub fn remove(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & !theirs);
    }

    fn combine(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            *ours = combine(*ours, *theirs);
        }
    }

    pub fn into_rows(self) -> Rows {
        Rows { bits: self, block: 0 }
    }
}

/// The rows of a set, lowest first.
#[derive(Default)]
pub(super) struct Rows {
    bits: Bits,
    block: usize,
}

impl Iterator for Rows {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.block += self.bits.0[self.block..].iter().position(|block| *block != 0)?;
        let block = &mut self.bits.0[self.block];
        let lowest = block.trailing_zeros() as usize;
        *block &= *block - 1;
        Some(self.block * BLOCK + lowest)
    }
}
