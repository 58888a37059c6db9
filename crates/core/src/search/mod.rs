//! Searching the catalog as someone types.
//!
//! The index numbers the pools in natural order, so that a set of bits is also a sorted list of results. A search
//! narrows the catalog to candidates, deals those into tiers, and checks each one only when it is asked for.

mod bits;
mod dictionary;
mod hint;
mod hits;
mod index;
mod substrings;
mod text;

pub use self::text::fold;
mod timetable;
mod typo;
mod word;

use self::hits::Hits;
pub(crate) use self::index::Index;
use crate::course::{Day, TimeOfDay};
use crate::id::PoolId;
use crate::list::List;
use crate::pool::Pool;

/// What someone is looking for. The default finds every pool.
///
/// Days and hours concern weekly meetings, or one-off meetings where a section has no others. A section that has no
/// meetings passes neither filter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Search<'a> {
    /// Words that must all match, in any order. Anything past 200 characters is ignored.
    pub text: &'a str,
    /// Meets on no other days than these. Empty is any day.
    pub days: &'a [Day],
    /// Never starts before this.
    pub from: Option<TimeOfDay>,
    /// Never ends after this.
    pub until: Option<TimeOfDay>,
    /// Has a seat left.
    pub open: bool,
}

impl List {
    /// The pools that match, best first, and equally good ones in natural order: CS 9 before CS 10.
    pub fn search<'a>(&'a self, search: &Search<'_>) -> impl Iterator<Item = &'a Pool> + use<'a> {
        self.search_ids(search).map(|id| self.pool(id))
    }

    /// The same without fetching each pool, for whoever counts or skips most of them.
    pub fn search_ids<'a>(&'a self, search: &Search<'_>) -> impl Iterator<Item = PoolId> + use<'a> {
        Hits::new(self, self.search_index(), search)
    }
}
