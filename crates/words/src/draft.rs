//! Why a student did not get a wish in a draft.

use seatline_core::List;
use seatline_core::draw::{Miss, WishResult};

use crate::Words;

impl Words {
    /// Whole sentences, which stay true however the student's schedule changes afterwards.
    pub fn why_missed(self, list: &List, wish: &WishResult) -> Vec<String> {
        let miss = wish.miss.and_then(|miss| match miss {
            Miss::Full if wish.is_queued => Some(self.miss_full_and_queued()),
            Miss::Full if wish.refusals.is_empty() => Some(self.miss_full_and_no_line()),
            Miss::Full => Some(self.miss_full()),
            Miss::Rival(other) => Some(self.miss_rival(self.sections(list, &[other]))),
            Miss::Clash(other) => Some(self.miss_clash(self.sections(list, &[other]))),
            Miss::Companion => Some(self.miss_companion()),
            Miss::Credits => Some(self.miss_credits()),
            Miss::Rules => None,
        });
        let backup = (!wish.backup.is_empty()).then(|| self.miss_backup(self.sections(list, &wish.backup)));
        miss.into_iter().chain(self.refusals(&wish.refusals)).chain(backup).collect()
    }
}
