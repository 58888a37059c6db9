//! When swaps that wait for each other may go through together, and when they must.

use seatline_core::{Actor, Entry, Event, EventKind, OnFreeSeat, PoolId, Reason, Status};

use crate::rows::Rows;

pub fn is_exchange(event: &Event) -> bool {
    (event.actor, event.reason, event.kind) == (Actor::System, Some(Reason::Swapped), EventKind::Joined)
}

/// The grants of the ring with which these events begin, if they do, and the ends of the waits that those bring about.
pub fn grants_of(events: &[Event]) -> (Vec<&Event>, Vec<&Event>) {
    let gives_way = |event: &&Event| {
        (event.actor, event.reason, event.kind) == (Actor::System, Some(Reason::Swapped), EventKind::Cancelled)
    };
    let size = events.iter().take_while(gives_way).count();
    let (mut grants, mut ends) = (Vec::new(), Vec::new());
    for event in &events[size..] {
        if size < 2 || grants.len() == size {
            break;
        }
        if event.reason == Some(Reason::OtherSection) { &mut ends } else { &mut grants }.push(event);
    }
    (grants, ends)
}

impl Rows {
    fn gains(&self, entry: &Entry, pool: &PoolId) -> bool {
        entry.pools().contains(pool) && entry.replaces.is_none_or(|old| !self.entries[&old].granted.contains(pool))
    }

    fn is_reserving(&self, pool: PoolId) -> bool {
        self.chain(pool).any(|cap| !cap.spec.reserved.is_empty())
    }

    /// Whether the entry is eligible, and first among those with the same claim on each seat that it lacks.
    pub(super) fn is_first_eligible(&self, entry: &Entry) -> bool {
        let groups = |entry| &self.student(entry).record.groups;
        let stands_before = |rival: &&Entry| {
            let is_peer = groups(entry).iter().all(|group| self.student(rival).record.groups.contains(group));
            let is_contested = |pool: &PoolId| {
                self.gains(entry, pool) && self.gains(rival, pool) && (is_peer || !self.is_reserving(*pool))
            };
            self.key(rival) < self.key(entry)
                && rival.pools().iter().any(is_contested)
                && self.broken_rules(rival).is_empty()
        };
        self.broken_rules(entry).is_empty() && !self.waiting().iter().any(stands_before)
    }
}

/// No two students are left waiting for each other's plain seat.
pub fn check_no_pair_is_stuck(rows: &Rows) {
    if super::is_held(rows) || rows.head.settings.on_free_seat != OnFreeSeat::Admit {
        return;
    }
    let is_plain = |pool: PoolId| {
        let spec = &rows.pools[&pool].spec;
        spec.within.is_none()
            && spec.reserved.is_empty()
            && spec
                .capacity
                .is_some_and(|seats| seats.0 >= rows.used(&rows.pools[&pool], &[Status::Joined, Status::Invited]))
    };
    let as_move = |entry: &Entry| match (&rows.entries[&entry.replaces?].granted[..], entry.pools()) {
        (&[from], &[to]) if is_plain(to) && rows.is_first_eligible(entry) => Some((entry.person, from, to)),
        _ => None,
    };
    let moves: Vec<_> = rows.waiting().into_iter().filter_map(as_move).collect();
    for (person, from, to) in &moves {
        assert!(!moves.iter().any(|other| other.0 != *person && (other.1, other.2) == (*to, *from)), "{moves:?}");
    }
}
