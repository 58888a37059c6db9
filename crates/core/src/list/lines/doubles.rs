//! A student is in a section's line once, and not at all if they sit in it.
//!
//! One who waits to change labs names their lecture too, and one who waits for two labs names it twice. Those entries
//! stay in the lecture's lanes, since they need it as soon as the other has gone, but are left out of what is shown.

use imbl::{OrdMap, OrdSet};

use crate::entry::Entry;
use crate::id::{EntryId, PersonId, PoolId};
use crate::list::List;
use crate::status::Status;

#[derive(Clone, Debug, Default)]
pub(super) struct Doubles {
    by_pool: OrdSet<(PoolId, EntryId)>,
    by_person: OrdMap<PersonId, Vec<(PoolId, EntryId)>>,
}

impl Doubles {
    pub fn is_empty(&self) -> bool {
        self.by_pool.is_empty()
    }
}

impl List {
    pub(in crate::list) fn track_doubles(&mut self, person: PersonId) {
        let (mut doubles, mut awaited) = (Vec::new(), Vec::new());
        let own = self.student_of(person).into_iter().flat_map(|_| self.entries_of(person));
        for entry in own.filter(|entry| entry.status == Status::Waiting && entry.rank.is_none()) {
            for &pool in entry.ask.choice.pools() {
                if awaited.contains(&pool) || self.already_sits_in(entry, pool) {
                    doubles.push((pool, entry.id));
                } else {
                    awaited.push(pool);
                }
            }
        }
        let Doubles { by_pool, by_person } = &mut self.lines.doubles;
        if by_person.get(&person).map_or(&[][..], Vec::as_slice) != doubles {
            for old in by_person.remove(&person).unwrap_or_default() {
                by_pool.remove(&old);
            }
            by_pool.extend(doubles.iter().copied());
            by_person.extend((!doubles.is_empty()).then_some((person, doubles)));
        }
    }

    /// Whether it is a swap that would keep its seat in this pool.
    pub(crate) fn already_sits_in(&self, entry: &Entry, pool: PoolId) -> bool {
        self.replaced_by(entry).is_some_and(|seat| seat.granted.contains(&pool))
    }

    /// Whether the entry names this pool, and yet is not shown in its line.
    pub fn is_double(&self, pool: PoolId, entry: EntryId) -> bool {
        self.lines.doubles.by_pool.contains(&(pool, entry))
    }

    pub(in crate::list) fn doubles_in(&self, pool: PoolId) -> impl Iterator<Item = EntryId> {
        let all = Some(&self.lines.doubles.by_pool).filter(|all| !all.is_empty());
        let onward = all.into_iter().flat_map(move |all| all.range((pool, EntryId::FIRST)..));
        onward.take_while(move |(other, _)| *other == pool).map(|(_, entry)| *entry)
    }
}
