//! What a host sees of the tables: who could sit where, and how long people have sat.

use std::sync::Arc;

use super::{List, Terms};
use crate::ask::Choice;
use crate::entry::Entry;
use crate::fault::Fault;
use crate::id::{EntryId, PoolId};
use crate::pool::Pool;
use crate::refusal::Refusal;
use crate::status::Status;
use crate::time::Time;

impl Entry {
    /// A number short enough to call out or put on a board. It comes round again after 999 entries.
    pub fn ticket(&self) -> u32 {
        (self.id.get() - 1) % 999 + 1
    }

    pub(super) fn stay(&self) -> Option<(Time, EntryId)> {
        self.joined_at.filter(|_| self.status == Status::Joined).map(|since| (since, self.id))
    }
}

impl List {
    /// The party to call next, for one table or for any, and its table unless the list has none.
    pub fn next_party(&self, table: Option<PoolId>) -> Option<(&Arc<Entry>, Option<PoolId>)> {
        let (id, seats) = self.next_to_call(table)?.grants.into_iter().next()?;
        Some((self.entry(id)?, seats.first().copied()))
    }

    /// Those who hold an offer, the nearest deadline first.
    pub fn invited(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.deadlines.iter().filter_map(|(_, entry)| self.entry(*entry))
    }

    /// The free seats that suit a party best, whoever is ahead of it. They are none on a list without tables.
    pub fn best_seats(&self, entry: &Entry) -> Option<Vec<PoolId>> {
        self.seats_for(entry, Terms::CHOSEN).map(Vec::from_iter)
    }

    /// Whether any table is what the party asked for, free or not.
    pub fn has_a_table_for(&self, entry: &Entry) -> bool {
        self.pool_count() == 0 || !self.serving(&entry.ask).is_empty()
    }

    /// The other tables at which a host could put a party now.
    pub fn tables_open_to(&self, entry: &Entry) -> impl Iterator<Item = &Pool> {
        let others = self.innermost_pools().filter(|table| !entry.granted.contains(&table.id));
        others.filter(|table| self.objection_to_seats(entry, &[table.id], self.as_of).is_none())
    }

    /// Why a host cannot give a party these seats in place of any that it has. The host has spoken to them, so the
    /// area that they wanted does not bind, and nor does a table's smallest party.
    pub(crate) fn objection_to_seats(&self, entry: &Entry, seats: &[PoolId], now: Time) -> Option<Refusal> {
        let size = entry.ask.party_size;
        match &entry.ask.choice {
            Choice::Pools(named) if named[..] != *seats => return Some(Fault::SeatsWereNamed.into()),
            Choice::Wants(_) if seats.is_empty() && self.pool_count() > 0 => {
                return Some(Fault::TablesSinceAdded.into());
            }
            _ => {}
        }
        for table in seats.iter().map(|table| self.pool(*table)) {
            let is_short = |cap: &Pool| {
                let others = self.used(cap) - self.freed_in(cap, Some(entry));
                cap.spec.capacity.is_some_and(|capacity| others + self.share_of(cap, seats, size) > capacity)
            };
            let label = table.spec.label();
            if table.spec.max_party.is_some_and(|most| size > most) {
                return Some(Fault::PartySize { pool: label, size }.into());
            }
            if self.chain(table.id).any(is_short) || !self.leaves_reserves(entry, seats, Some(entry)) {
                return Some(Fault::TableTaken { table: label }.into());
            }
        }
        let applicant = self.applicant(entry.person, now);
        applicant.explain(applicant.taking(entry, seats)).into_iter().next()
    }

    /// Stays are indexed only where they are limited, which spares a term its million seats.
    pub(super) fn index_stays(&mut self) {
        let limited = self.settings().longest_stay.iter().flat_map(|_| self.entries());
        self.stays = limited.filter_map(|entry| entry.stay()).collect();
    }

    pub(crate) fn first_stay_to_end(&self) -> Option<(Time, EntryId)> {
        let (since, entry) = *self.stays.get_min()?;
        Some((since.plus(self.settings().longest_stay.as_ref()?.duration()), entry))
    }
}
