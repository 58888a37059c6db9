//! Who leads in referrals, whom each referrer brought in, and which of those await review: all of live entries only.

use std::cmp::Reverse;

use imbl::OrdSet;

use super::List;
use crate::abuse::ReferralHold;
use crate::entry::Entry;
use crate::id::EntryId;

/// Pairs of a referrer and an entry that they referred.
type Pairs = OrdSet<(EntryId, EntryId)>;

#[derive(Clone, Debug, Default)]
pub(super) struct Referrals {
    leaders: OrdSet<(Reverse<u32>, EntryId)>,
    referred: Pairs,
    held: Pairs,
}

impl Referrals {
    /// Each side is the entry if it is live.
    pub fn update(&mut self, old: Option<&Entry>, new: Option<&Entry>) {
        let score = |entry: &Entry| (entry.referral_count > 0).then_some((Reverse(entry.referral_count), entry.id));
        let pair = |entry: &Entry| Some((entry.referrer?, entry.id));
        let held = |entry: &Entry| pair(entry).filter(|_| entry.referral_hold.is_some_and(ReferralHold::awaits_review));
        replace(&mut self.leaders, old.and_then(score), new.and_then(score));
        replace(&mut self.referred, old.and_then(pair), new.and_then(pair));
        replace(&mut self.held, old.and_then(held), new.and_then(held));
    }
}

fn replace<Key: Ord + Clone>(set: &mut OrdSet<Key>, old: Option<Key>, new: Option<Key>) {
    if old != new {
        if let Some(old) = old {
            set.remove(&old);
        }
        set.extend(new);
    }
}

fn under(pairs: &Pairs, referrer: EntryId) -> impl DoubleEndedIterator<Item = EntryId> {
    let (first, last) = (EntryId::FIRST, EntryId::from_index(usize::MAX));
    pairs.range((referrer, first)..=(referrer, last)).map(|(_, entry)| *entry)
}

impl List {
    /// Entries with credited referrals: the most first, and the earlier of equals.
    pub fn top_referrers(&self) -> impl ExactSizeIterator<Item = EntryId> {
        self.referrals.leaders.iter().map(|(_, entry)| *entry)
    }

    /// How many entries came by a referral, credited or not.
    pub fn total_referred(&self) -> usize {
        self.referrals.referred.len()
    }

    /// Oldest first, credited or not.
    pub fn referred_by(&self, referrer: EntryId) -> impl DoubleEndedIterator<Item = EntryId> {
        under(&self.referrals.referred, referrer)
    }

    /// Entries whose referral awaits review, each referrer's together.
    pub fn held_referrals(&self) -> impl ExactSizeIterator<Item = EntryId> {
        self.referrals.held.iter().map(|(_, entry)| *entry)
    }

    pub fn held_referrals_of(&self, referrer: EntryId) -> impl Iterator<Item = EntryId> {
        under(&self.referrals.held, referrer)
    }
}
