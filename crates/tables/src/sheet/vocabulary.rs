//! The fields that one kind of file can supply, and how their headers are recognised.

use crate::cell::plain;
use crate::table::name_key;

/// How surely a header means a field. A column with a clear name is read in preference to one with a loose name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Clear,
    Loose,
}

/// Each field, its name, its clear headers and its loose ones, as `name_key` spells them.
///
/// Headers match whole. That is what keeps `Seats Available`, `Waitlist Cap` and `Room Capacity` from being capacity.
pub type Words<F> = &'static [(F, &'static str, &'static str, &'static str)];

pub trait Vocabulary: Copy + Ord + 'static {
    const WORDS: Words<Self>;
    /// Words that exports put before a name without changing what it means.
    const PREFIXES: &[&str];
    /// The fields that hold codes, which a spreadsheet may have taken for numbers.
    const CODES: &[Self];
    /// The fields that take every column that claims them, where others take one.
    const GATHERED: &[Self] = &[];
    /// The field by which a row names another row.
    const PARENT: Option<Self> = None;
    /// The word before the dot, if columns may be read under names of their own, as in `attributes.NAME`.
    const ATTRIBUTES: Option<&str> = None;

    /// The JSON field that this one is, or is part of.
    fn supplies(self) -> Self {
        self
    }

    /// Whether a cell with one of this field's words is a sign of the header row.
    fn marks_header(self) -> bool {
        true
    }

    /// Whether a header still means this field with such a remark in brackets, which is usually a format.
    fn allows_remark(self, _remark: &str) -> bool {
        true
    }

    fn names() -> impl Iterator<Item = &'static str> {
        Self::WORDS.iter().map(|&(_, name, ..)| name)
    }

    fn named(name: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(_, known, ..)| known.eq_ignore_ascii_case(name)).map(|&(field, ..)| field)
    }

    fn name(self) -> &'static str {
        Self::WORDS.iter().find(|&&(field, ..)| field == self).map_or("", |&(_, name, ..)| name)
    }

    fn of_header(header: &str) -> Option<(Self, Claim)> {
        if header.len() > 100 {
            return None;
        }
        let header = plain(header);
        let key = name_key(&header);
        let numbered = || {
            prefixed(key.trim_end_matches(|c: char| c.is_ascii_digit()))
                .filter(|(field, _)| Self::GATHERED.contains(field))
        };
        prefixed(&key).or_else(numbered).or_else(|| {
            let (name, remark) = header.split_once(['(', '['])?;
            prefixed::<Self>(&name_key(name)).filter(|(field, _)| field.allows_remark(&name_key(remark)))
        })
    }
}

fn prefixed<F: Vocabulary>(key: &str) -> Option<(F, Claim)> {
    exact(key).or_else(|| F::PREFIXES.iter().find_map(|prefix| exact(key.strip_prefix(prefix)?)))
}

fn exact<F: Vocabulary>(key: &str) -> Option<(F, Claim)> {
    F::WORDS.iter().find_map(|&(field, _, clear, loose)| {
        let has = |words: &str| words.split_ascii_whitespace().any(|word| word == key);
        has(clear).then_some((field, Claim::Clear)).or_else(|| has(loose).then_some((field, Claim::Loose)))
    })
}
