//! Several rows about one thing.

pub enum Outcome {
    Same,
    Filled,
    Differs,
}

impl Outcome {
    pub fn of(same: bool) -> Self {
        if same { Self::Same } else { Self::Differs }
    }
}

/// A blank disagrees with nothing: exports often give a value on one of the rows only.
pub fn fill<T: PartialEq>(kept: &mut Option<T>, other: Option<T>) -> Outcome {
    if kept.is_none() && other.is_some() {
        *kept = other;
        return Outcome::Filled;
    }
    Outcome::of(other.is_none() || *kept == other)
}

/// Stops growing just past `most`, which a later check then reports.
pub fn extend_distinct<T: PartialEq>(items: &mut Vec<T>, others: impl IntoIterator<Item = T>, most: usize) {
    for other in others {
        if items.len() <= most && !items.contains(&other) {
            items.push(other);
        }
    }
}
