//! A persistent array of rows whose ids count up without gaps.
//!
//! Every request reads dozens of rows by id, and every batch copies the leaves that it changes. A general persistent
//! vector pays for splicing, which is never needed here. This has a fixed depth and small leaves.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use smallvec::SmallVec;

const LEAF: usize = 16;
const FORK: usize = 64;

type Leaf<T> = Arc<SmallVec<[T; LEAF]>>;
type Fork<T> = Arc<SmallVec<[T; FORK]>>;

/// Cloning it takes constant time.
#[derive(Clone, Debug)]
pub(crate) struct Dense<T> {
    trunks: Arc<Vec<Fork<Fork<Leaf<T>>>>>,
    len: usize,
}

impl<T> Default for Dense<T> {
    fn default() -> Self {
        Self { trunks: Arc::default(), len: 0 }
    }
}

/// Which trunk, which branch of that, which leaf of that, and which row.
fn path(index: usize) -> [usize; 4] {
    [index / LEAF / FORK / FORK, index / LEAF / FORK % FORK, index / LEAF % FORK, index % LEAF]
}

impl<T> Dense<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        let [trunk, branch, leaf, row] = path(index);
        self.trunks.get(trunk)?.get(branch)?.get(leaf)?.get(row)
    }

    /// As for a slice: how many rows at the front pass the test.
    pub fn partition_point(&self, passes: impl Fn(&T) -> bool) -> usize {
        let (mut low, mut high) = (0, self.len);
        while low < high {
            let middle = low.midpoint(high);
            if passes(&self[middle]) { low = middle + 1 } else { high = middle }
        }
        low
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        let branches = self.trunks.iter().flat_map(|trunk| trunk.iter());
        branches.flat_map(|branch| branch.iter()).flat_map(|leaf| leaf.iter())
    }
}

impl<T: Clone> Dense<T> {
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        (index < self.len).then(|| &mut self.own_leaf(index)[index % LEAF])
    }

    pub fn push(&mut self, row: T) {
        self.own_leaf(self.len).push(row);
        self.len += 1;
    }

    /// Makes the path to a row, or to the place just after the last, and copies whatever of it is shared.
    fn own_leaf(&mut self, index: usize) -> &mut SmallVec<[T; LEAF]> {
        fn own<Node: Clone + Default>(
            nodes: &mut (impl Extend<Arc<Node>> + AsMut<[Arc<Node>]>),
            at: usize,
        ) -> &mut Node {
            if at == nodes.as_mut().len() {
                nodes.extend([Arc::default()]);
            }
            Arc::make_mut(&mut nodes.as_mut()[at])
        }
        let [trunk, branch, leaf, _] = path(index);
        own(own(own(Arc::make_mut(&mut self.trunks), trunk), branch), leaf)
    }
}

impl<T> Index<usize> for Dense<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.get(index).expect("an id is of its own list")
    }
}

impl<T: Clone> IndexMut<usize> for Dense<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.get_mut(index).expect("an id is of its own list")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_like_a_vector_and_its_copies_never_change() {
        let (mut dense, mut plain, mut copies) = (Dense::default(), Vec::new(), Vec::new());
        for step in 0..2 * LEAF * FORK * FORK + 5 {
            dense.push(step);
            plain.push(step);
            let earlier = step * 7_919 % (step / 2 + 1) * 2 % plain.len();
            (dense[earlier], plain[earlier]) = (step, step);
            if step.is_power_of_two() || (step + 1).is_power_of_two() {
                copies.push((dense.clone(), plain.clone()));
            }
        }

        for (mut dense, plain) in copies.into_iter().chain([(dense, plain)]) {
            assert!(dense.len() == plain.len() && dense.iter().eq(&plain));
            assert!((0..plain.len() + LEAF).all(|index| dense.get(index) == plain.get(index)));
            assert_eq!(dense.get_mut(plain.len()), None);
        }
    }
}
