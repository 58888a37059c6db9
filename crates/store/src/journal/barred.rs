//! The keys by which imports leave erased people out.
//!
//! A line for each would tie it to the time of an erasure, and so to an entry. So they are not in the `journal` table:
//! a folder has one file of them all, made from `erased_keys` and replaced as that grows.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;

use seatline_core::{ContactKey, ListId, Time};

use super::{Fact, Line, Mark};
use crate::sql::{Conflict, Table, values};
use crate::{Result, Transaction};

const KEYS: Table = Table { name: "erased_keys", key_columns: 2, columns: &["list_id", "key"] };

pub(super) fn line(list: Mark, keys: BTreeSet<NonZeroU64>) -> Line {
    Line { at: Time::EARLIEST, fact: Fact::BarredFromImports { list, keys } }
}

impl Transaction<'_> {
    /// For every list, even one that has none.
    pub fn barred_keys(&self) -> Result<BTreeMap<Mark, BTreeSet<NonZeroU64>>> {
        let of_list = |id| self.erased_keys(id).map(|keys| keys.into_iter().map(|key| key.0).collect());
        self.heads(None, usize::MAX)?.iter().map(|head| Ok((Mark::of_list(head.salt), of_list(head.id)?))).collect()
    }

    pub fn bar_keys(&self, list: ListId, keys: &BTreeSet<NonZeroU64>) -> Result<()> {
        self.put(&KEYS, Conflict::Keep, keys.iter().map(|key| values![list, ContactKey(*key)]))
    }
}
