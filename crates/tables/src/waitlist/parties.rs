//! A ticket shop lists each ticket of an order on a row of its own. One buyer's tickets of one kind are one party.

use std::hash::{DefaultHasher, Hash, Hasher};

use seatline_core::Seats;

use super::field::Field;
use super::standing::{Dialect, Standing};
use super::{Cells, Layout, asks};
use crate::cell::number;
use crate::findings::Findings;

/// The index of each row in a party of several rows, in order, and the party's size. That is none for all but its first.
#[derive(Default)]
pub struct Parties(Vec<(u32, Seats)>);

/// Those of one row.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Tickets {
    party: u64,
    order: u64,
    index: u32,
    count: u32,
}

impl Parties {
    pub fn of(layout: &Layout, rows: usize, dialect: Dialect) -> Self {
        if !layout.has(Field::Order) {
            return Self::default();
        }
        let mut unheard = Findings::default();
        let tickets = layout.table().rows().take(rows).zip(0..).filter_map(|(row, index)| {
            let cells = &mut Cells::new(&row, layout, &mut unheard);
            let Standing::Is(status) = dialect.read(cells)? else { return None };
            let buyer = (cells.given(Field::Email)?.to_lowercase(), cells.raw(Field::Applicant));
            let (party, order) = (hash((buyer, status.as_str(), asks::key(cells))), hash(cells.given(Field::Order)?));
            Some(Tickets { party, order, index, count: cells.read(Field::PartySize, number::whole).unwrap_or(1) })
        });
        let mut tickets: Vec<_> = tickets.collect();
        tickets.sort_unstable();
        let mut sizes = Vec::new();
        for party in tickets.chunk_by(|one, other| one.party == other.party).filter(|party| party.len() > 1) {
            let size =
                Seats(party.chunk_by(|one, other| one.order == other.order).map(size_of).fold(0, u32::saturating_add));
            let first = party.iter().map(|tickets| tickets.index).min();
            sizes.extend(party.iter().map(|it| (it.index, if Some(it.index) == first { size } else { Seats::NONE })));
        }
        sizes.sort_unstable();
        Self(sizes)
    }

    pub fn size(&self, index: u32) -> Option<Seats> {
        self.0.binary_search_by_key(&index, |(own, _)| *own).ok().map(|found| self.0[found].1)
    }
}

/// Some reports repeat an order's whole quantity on each of its rows.
fn size_of(order: &[Tickets]) -> u32 {
    let is_repeated = order.iter().all(|tickets| tickets.count as usize == order.len());
    if is_repeated { order[0].count } else { order.iter().map(|tickets| tickets.count).fold(0, u32::saturating_add) }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
