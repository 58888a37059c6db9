//! The overview's account of seats and lines.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use seatline_core::{Capability, List, Pool, PoolId, Seats};
use seatline_words::ENGLISH;
use seatline_words::english::grouped;

use crate::StaffRequest;
use crate::nouns::nouns;
use crate::ui::{Cell, Link, Panel, Table};

const LINES: usize = 8;

/// What a pool and those within it can hold. `None` is unlimited.
fn capacity(pool: &Pool, within: &BTreeMap<PoolId, Vec<&Pool>>) -> Option<Seats> {
    let inner = within.get(&pool.id).and_then(|pools| pools.iter().map(|pool| capacity(pool, within)).sum());
    pool.spec.capacity.into_iter().chain(inner).min()
}

/// A figure for the whole list, with its capacity as the note.
pub(super) fn taken(list: &List) -> (&'static str, String, Option<String>) {
    let (mut outermost, mut within) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    // A combination has no room of its own, and a party at it is counted at each of its tables.
    for pool in list.pools().filter(|pool| !pool.spec.cancelled && pool.spec.combines.is_empty()) {
        pool.parent.map_or(&mut outermost, |parent| within.entry(parent).or_default()).push(pool);
    }
    let taken: Seats = outermost.iter().map(|pool| list.counts(pool.id).taken).sum();
    let seats: Option<Seats> = outermost.iter().map(|pool| capacity(pool, &within)).sum();
    let label = nouns(list.head().preset).taken;
    (label, grouped(taken.0), seats.map(|seats| format!("of {}", grouped(seats.0))))
}

#[derive(Clone, Copy)]
struct Line {
    waiting: usize,
    taken: Seats,
    capacity: Option<Seats>,
}

/// By course, or else by pool. A lecture and its lab share their students, so a course shows its busiest component.
pub(super) fn longest_lines(request: &StaffRequest) -> Option<Panel> {
    let (list, preset) = (&request.list, request.head().preset);
    if !preset.has(Capability::ManyPools) && list.pool_count() < 2 {
        return None;
    }
    let mut components = BTreeMap::new();
    for pool in list.innermost_pools().filter(|pool| !pool.spec.cancelled) {
        let (spec, counts) = (&pool.spec, list.counts(pool.id));
        let empty = Line { waiting: 0, taken: Seats::NONE, capacity: Some(Seats::NONE) };
        let (_, line) = components.entry((spec.course_name(), &spec.component)).or_insert((spec, empty));
        line.waiting += counts.waiting;
        line.taken = line.taken + counts.taken;
        line.capacity = line.capacity.zip(spec.capacity).map(|(sum, seats)| sum + seats);
    }
    let mut lines: Vec<_> = components.into_values().filter(|(_, line)| line.waiting > 0).collect();
    lines.sort_by_key(|(spec, line)| (spec.course_name(), Reverse(line.waiting)));
    lines.dedup_by_key(|(spec, _)| spec.course_name());
    lines.sort_by_key(|(_, line)| Reverse(line.waiting));
    let rows = lines.iter().take(LINES).map(|(spec, line)| {
        let name = match &spec.course {
            Some(course) => Cell::text(course).note(spec.title.as_ref()),
            None => Cell::maybe(list.pool_by_code(&spec.code).map(|pool| ENGLISH.choice_label(list, pool.id))),
        };
        let capacity = Cell::seats(line.capacity);
        [name, Cell::count(line.waiting), Cell::count(line.taken.0), capacity]
    });
    let columns = [if preset.has(Capability::Roster) { "Course" } else { "Name" }, "Waiting", "Taken", "Capacity"];
    let all = Link::new(nouns(preset).pools, request.at("/pools"));
    let table = Table::new(columns, "Nobody is waiting.").rows(rows);
    Some(Panel::new("Longest lines").live("lines").aside([all]).table(table))
}
