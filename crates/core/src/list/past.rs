//! Where someone stood at an earlier time. Positions are not stored, so this works back from the line as it is now.

use std::collections::HashMap;

use super::List;
use crate::ask::{Ask, Choice};
use crate::entry::Entry;
use crate::event::Event;
use crate::id::{EntryId, PoolId};
use crate::place::Place;
use crate::status::Status;

/// How a list differed at some earlier event.
#[derive(Debug, Default)]
pub struct Past {
    /// The newest entry that there was.
    pub last_entry: Option<EntryId>,
    pub spots_per_referral: u16,
    pub awaiting_draw: bool,
    /// In order: live entries that were waiting then, and have kept their order since. Most who were invited are such.
    pub were_waiting: Vec<EntryId>,
    /// The other entries that have changed since, as they were.
    changed: HashMap<EntryId, Entry>,
}

impl Past {
    /// Takes an entry as it is now. Its events up to then must be [`replay`](Self::replay)ed next.
    pub fn rewind(&mut self, entry: Entry) {
        self.changed.insert(
            entry.id,
            Entry {
                status: Status::Unconfirmed,
                tier: 0,
                boost: 0,
                referral_count: 0,
                place: Place::on_arrival(entry.id),
                ..entry
            },
        );
    }

    pub fn replay(&mut self, Event { entry, status, facts, .. }: &Event) {
        let Some(entry) = entry.and_then(|entry| self.changed.get_mut(&entry)) else { return };
        entry.status = status.unwrap_or(entry.status);
        entry.place = facts.place.map_or(entry.place, |place| Place::drawn(facts.round, place));
        entry.tier = facts.tier.unwrap_or(entry.tier);
        entry.boost = facts.priority_boost.unwrap_or(entry.boost);
        entry.referral_count = facts.referral_count.unwrap_or(entry.referral_count);
    }
}

impl List {
    /// An entry's status then, and its position if it was waiting. `None` if it did not exist yet. Wants are matched
    /// against the pools as they are now.
    pub fn standing_in(&self, past: &Past, entry: &Entry) -> Option<(Status, Option<u32>)> {
        let existed = |entry: &&Entry| Some(entry.id) <= past.last_entry;
        let entry = Some(past.changed.get(&entry.id).unwrap_or(entry)).filter(existed)?;
        let status = |entry: &Entry| match entry.status {
            status if status == Status::Waiting || past.were_waiting.binary_search(&entry.id).is_err() => status,
            _ => Status::Waiting,
        };
        if status(entry) != Status::Waiting || past.awaiting_draw || !self.shows_positions() {
            return Some((status(entry), None));
        }
        let order = entry.order(past.spots_per_referral);
        let is_ahead =
            |other: &&Entry| status(other) == Status::Waiting && other.order(past.spots_per_referral) < order;
        let unchanged = self.entries().map(|other| &**other).take_while(existed).filter(is_ahead);
        let ahead = unchanged
            .filter(|other| !past.changed.contains_key(&other.id))
            .chain(past.changed.values().filter(is_ahead));

        let stands_in =
            |ask: &Ask, pool: PoolId| ask.choice.pools().contains(&pool) || self.pools.matches(self.pool(pool), ask);
        let mut lines: Vec<_> = self.serving(&entry.ask).iter().map(|pool| (*pool, 0)).collect();
        let mut everyone = 0;
        for other in ahead {
            everyone += 1;
            lines.iter_mut().for_each(|(pool, count)| *count += u32::from(stands_in(&other.ask, *pool)));
        }
        let counts = lines.into_iter().map(|(_, count)| count);
        let ahead = if let Choice::Pools(_) = entry.ask.choice { counts.max() } else { counts.min() };
        Some((Status::Waiting, Some(ahead.unwrap_or(everyone) + 1)))
    }
}
