//! A sorted set that knows each item's rank and clones in constant time.
//!
//! It is a B-tree whose branches count their items and whose nodes are copied on write. The published crates offer
//! rank or persistence, but not both.

use std::sync::Arc;

const WIDTH: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Ranked<T> {
    root: Option<Subtree<T>>,
}

/// A node that is never empty, with what its parent needs to steer by.
#[derive(Clone, Debug)]
struct Subtree<T> {
    last: T,
    len: usize,
    node: Arc<Node<T>>,
}

#[derive(Clone, Debug)]
enum Node<T> {
    Leaf(Vec<T>),
    Branch(Vec<Subtree<T>>),
}

impl<T> Default for Ranked<T> {
    fn default() -> Self {
        Self { root: None }
    }
}

impl<T: Ord + Copy> Ranked<T> {
    pub fn len(&self) -> usize {
        self.root.as_ref().map_or(0, |root| root.len)
    }

    /// Adds an item that the set does not hold.
    pub fn insert(&mut self, item: T) {
        self.root = Some(match self.root.take() {
            None => Subtree::of(Node::Leaf(vec![item])),
            Some(mut root) => match root.insert(item, item > root.last) {
                None => root,
                Some(right) => Subtree::of(Node::Branch(vec![root, right])),
            },
        });
    }

    pub fn remove(&mut self, item: &T) {
        let Some(root) = &mut self.root else { return };
        root.remove(item);
        match &*root.node {
            _ if root.len == 0 => self.root = None,
            Node::Branch(children) if children.len() == 1 => self.root = children.first().cloned(),
            _ => {}
        }
    }

    /// How many items sort before `item`, which need not be in the set.
    pub fn rank(&self, item: &T) -> usize {
        let mut before = 0;
        let mut next = self.root.as_ref();
        while let Some(subtree) = next {
            match &*subtree.node {
                Node::Leaf(items) => return before + items.partition_point(|other| other < item),
                Node::Branch(children) => {
                    let index = children.partition_point(|child| child.last < *item);
                    before += children[..index].iter().map(|child| child.len).sum::<usize>();
                    next = children.get(index);
                }
            }
        }
        before
    }

    pub fn get(&self, mut rank: usize) -> Option<T> {
        let mut subtree = self.root.as_ref()?;
        loop {
            match &*subtree.node {
                Node::Leaf(items) => return items.get(rank).copied(),
                Node::Branch(children) => {
                    subtree = children.iter().find(|child| match rank.checked_sub(child.len) {
                        Some(rest) => {
                            rank = rest;
                            false
                        }
                        None => true,
                    })?;
                }
            }
        }
    }

    /// The items in order, beginning after `after`.
    pub fn iter(&self, after: Option<T>) -> impl Iterator<Item = T> + '_ {
        let first = after.map_or(0, |after| self.rank(&after));
        (first..).map_while(|rank| self.get(rank)).skip_while(move |item| Some(*item) == after)
    }
}

impl<T: Ord + Copy> Subtree<T> {
    fn of(node: Node<T>) -> Self {
        let (last, len) = node.summary().expect("a new node has items");
        Self { last, len, node: Arc::new(node) }
    }

    /// Returns the right half if the node had to split.
    fn insert(&mut self, item: T, is_greatest: bool) -> Option<Self> {
        let right = match Arc::make_mut(&mut self.node) {
            Node::Leaf(items) => {
                items.reserve_exact((WIDTH + 1).min(2 * items.len()) - items.len());
                items.insert(items.partition_point(|other| *other < item), item);
                split(items, is_greatest).map(Node::Leaf)
            }
            Node::Branch(children) => {
                let index = children.partition_point(|child| child.last < item).min(children.len() - 1);
                if let Some(right) = children[index].insert(item, is_greatest) {
                    children.insert(index + 1, right);
                }
                split(children, is_greatest).map(Node::Branch)
            }
        };
        self.summarise();
        right.map(Self::of)
    }

    fn remove(&mut self, item: &T) {
        match Arc::make_mut(&mut self.node) {
            Node::Leaf(items) => items.retain(|other| other != item),
            Node::Branch(children) => {
                let index = children.partition_point(|child| child.last < *item);
                let Some(child) = children.get_mut(index) else { return };
                child.remove(item);
                if child.len == 0 {
                    children.remove(index);
                } else if index > 0 && children[index - 1].node.width() + children[index].node.width() <= WIDTH / 2 {
                    let right = children.remove(index);
                    children[index - 1].append(&right);
                }
            }
        }
        self.summarise();
    }

    fn append(&mut self, right: &Self) {
        match (Arc::make_mut(&mut self.node), &*right.node) {
            (Node::Leaf(ours), Node::Leaf(theirs)) => ours.extend_from_slice(theirs),
            (Node::Branch(ours), Node::Branch(theirs)) => ours.extend_from_slice(theirs),
            _ => unreachable!("siblings are at one depth"),
        }
        self.summarise();
    }

    fn summarise(&mut self) {
        (self.last, self.len) = self.node.summary().unwrap_or((self.last, 0));
    }
}

impl<T: Copy> Node<T> {
    fn width(&self) -> usize {
        match self {
            Self::Leaf(items) => items.len(),
            Self::Branch(children) => children.len(),
        }
    }

    fn summary(&self) -> Option<(T, usize)> {
        match self {
            Self::Leaf(items) => Some((*items.last()?, items.len())),
            Self::Branch(children) => Some((children.last()?.last, children.iter().map(|child| child.len).sum())),
        }
    }
}

/// Most arrivals join the back of the line, so a split there leaves the left node full.
fn split<T>(items: &mut Vec<T>, at_the_back: bool) -> Option<Vec<T>> {
    (items.len() > WIDTH).then(|| items.split_off(if at_the_back { WIDTH } else { WIDTH / 2 }))
}

#[cfg(test)]
mod tests {
    use siphasher::sip::SipHasher13;

    use super::*;

    #[test]
    fn it_agrees_with_a_sorted_vector_and_leaves_its_clones_alone() {
        let mut set = Ranked::default();
        let mut model: Vec<u64> = Vec::new();
        let mut earlier = (set.clone(), model.clone());
        for step in 0..60_000_u64 {
            let random = SipHasher13::new().hash(&step.to_le_bytes());
            // It grows at the back, churns, and then drains, to reach every kind of split and merge.
            let item = match step {
                0..5_000 => step * 2,
                5_000..50_000 => random % 10_000,
                _ if model.is_empty() => break,
                _ => model[random as usize % model.len()],
            };
            match model.binary_search(&item) {
                Ok(index) => set.remove(&model.remove(index)),
                Err(index) => {
                    model.insert(index, item);
                    set.insert(item);
                }
            }
            let probe = (random >> 32) % 10_001;
            assert_eq!(set.rank(&probe), model.partition_point(|other| *other < probe));
            assert_eq!(
                set.iter(Some(probe)).next(),
                model.get(model.partition_point(|other| *other <= probe)).copied()
            );
            if step % 1_000 == 0 {
                assert_eq!(earlier.0.iter(None).collect::<Vec<_>>(), earlier.1);
                earlier = (set.clone(), model.clone());
            }
        }
        assert_eq!((set.len(), model.len()), (0, 0));
    }
}
