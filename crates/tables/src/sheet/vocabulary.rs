//! The fields that one kind of file can supply, and how their headers are recognised.

use std::collections::HashMap;

use super::{Header, Shape};
use crate::cell::{is_among, plain};
use crate::table::name_key;

/// How surely a column holds a field. Of several, the one with the best claim is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Clear,
    Loose,
    /// Its name ends in the field's, as `CSM_START_TIME` does. That counts only if its values agree.
    Partial,
    /// Its name says nothing.
    ByValues,
}

/// Each field, its name, its clear headers and its loose ones, as `name_key` spells them.
pub type WordTable<F> = &'static [(F, &'static str, &'static str, &'static str)];

pub struct Words<F: 'static> {
    table: WordTable<F>,
    by_key: HashMap<&'static str, (F, Claim)>,
}

impl<F: Copy> Words<F> {
    pub fn new(table: WordTable<F>) -> Self {
        let claims = table.iter().rev().flat_map(|&(field, _, clear, loose)| {
            let keys =
                move |words: &'static str, claim| words.split_ascii_whitespace().map(move |key| (key, (field, claim)));
            keys(loose, Claim::Loose).chain(keys(clear, Claim::Clear))
        });
        Self { table, by_key: claims.collect() }
    }
}

/// At the end of a longer name these could be of anything.
const VAGUE: &str = "code name id number type description date time day start end from until source class level \
                     group title section course term subject max min";
/// At the end of a name these add nothing.
const TRAILING: &str = "code desc descr description ind indicator flag text utc gmt local value short long";

pub trait Vocabulary: Copy + Ord + 'static {
    /// Words that exports put before a name without changing what it means.
    const PREFIXES: &[&str];
    /// Words that make a name about something else, as in `Room Capacity`. [`Header::has`] reads them.
    const OF_SOMETHING_ELSE: &str;
    /// The fields that hold codes, which a spreadsheet may have taken for numbers.
    const CODES: &[Self];
    /// The fields that take every column that claims them, where others take one.
    const GATHERED: &[Self] = &[];
    /// The field by which a row names another row.
    const PARENT: Option<Self> = None;
    /// The word before the dot, if columns may be read under names of their own, as in `attributes.NAME`.
    const ATTRIBUTES: Option<&str> = None;

    fn words() -> &'static Words<Self>;

    /// What its cells look like, if they have a look.
    fn shape(self) -> Option<Shape>;

    /// Whether a [partial](Claim::Partial) name is enough.
    fn takes_partial_name(self) -> bool;

    /// Whether a column that clearly has its name, and other values, has bad cells. If not, it is about something else.
    fn insists(self) -> bool {
        true
    }

    /// Whether a row may give it several times over, in numbered columns.
    fn is_numbered(self) -> bool {
        false
    }

    /// Whether no rule rests on it, so that the first of several doubtful columns will do.
    fn is_for_show(self) -> bool;

    /// What its values can be said to mean, each with a few words on that.
    fn meanings(self) -> &'static [(&'static str, &'static str)];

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
        Self::words().table.iter().map(|&(_, name, ..)| name)
    }

    fn named(name: &str) -> Option<Self> {
        Self::words().table.iter().find(|(_, known, ..)| known.eq_ignore_ascii_case(name)).map(|&(field, ..)| field)
    }

    fn name(self) -> &'static str {
        Self::words().table.iter().find(|&&(field, ..)| field == self).map_or("", |&(_, name, ..)| name)
    }

    fn of_header(name: &str) -> Option<(Self, Claim)> {
        if name.len() > 100 {
            return None;
        }
        prefixed(&name_key(&plain(name))).or_else(|| {
            let header = Header::read(name);
            let abbreviated = || prefixed(&header.in_full().concat()).map(|(field, _)| (field, Claim::Loose));
            let (field, claim) =
                prefixed::<Self>(&header.words.concat()).or_else(abbreviated).or_else(|| partial(&header))?;
            let may_repeat = field.is_numbered() || Self::GATHERED.contains(&field);
            let is_sound = (header.number.is_none() || may_repeat)
                && (header.remark.is_empty() || field.allows_remark(&name_key(&header.remark)));
            is_sound.then_some((field, claim))
        })
    }
}

fn exact<F: Vocabulary>(key: &str) -> Option<(F, Claim)> {
    F::words().by_key.get(key).copied()
}

fn prefixed<F: Vocabulary>(key: &str) -> Option<(F, Claim)> {
    exact(key).or_else(|| F::PREFIXES.iter().find_map(|prefix| exact(key.strip_prefix(prefix)?)))
}

/// The longest ending that is a field's clear name.
fn partial<F: Vocabulary>(header: &Header) -> Option<(F, Claim)> {
    let (full, count) = (header.in_full(), header.words.len());
    let has_trailer = full.last().is_some_and(|word| is_among(TRAILING, word));
    let ends = [count].into_iter().chain(has_trailer.then(|| count - 1));
    let mut spans = ends.flat_map(|end| (0..end).map(move |start| start..end));
    let field = spans.find_map(|span| {
        let key = full[span.clone()].concat();
        let (field, claim) = exact::<F>(&header.words[span.clone()].concat()).or_else(|| exact(&key))?;
        let before = Header { words: header.words[..span.start].to_vec(), number: None, remark: String::new() };
        let is_specific = span.start == 0 || claim == Claim::Clear && !is_among(VAGUE, &key);
        is_specific.then(|| Some(field).filter(|field| field.takes_partial_name() && !before.has(F::OF_SOMETHING_ELSE)))
    });
    Some((field??, Claim::Partial))
}
