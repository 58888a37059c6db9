//! Student-proposing deferred acceptance, with caps that nest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::{Award, Field, Won};

/// The order of a line, in which the last field only says whose claim it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    tier: i16,
    score: i64,
    number: Reverse<u32>,
    arrival: usize,
    entrant: usize,
}

struct Claim {
    priority: Priority,
    option: usize,
    load: SmallVec<[(usize, u64); 4]>,
}

/// The claims that a pool holds for now, and how much of it each uses.
#[derive(Default)]
struct Holding {
    claims: BTreeMap<Priority, u64>,
    used: u64,
}

struct Market<'a> {
    field: &'a Field,
    pools: Vec<Holding>,
    held: Vec<Option<Claim>>,
    unmatched: BTreeSet<usize>,
}

pub(super) fn allocate(field: &Field, awards: &mut [Award]) {
    let mut market = Market {
        field,
        pools: field.pools.iter().map(|_| Holding::default()).collect(),
        held: awards.iter().map(|_| None).collect(),
        unmatched: (0..awards.len()).collect(),
    };
    let mut untried: Vec<_> = field.entrants.iter().map(|entrant| entrant.options().enumerate()).collect();
    while let Some(entrant) = market.unmatched.pop_first() {
        let number = awards[entrant].number;
        let mut claims = untried[entrant].by_ref().map(|(option, (wish, seating))| {
            let wish = &field.entrants[entrant].wishes[wish];
            let score = i64::from(number) - i64::from(wish.advance);
            Claim {
                priority: Priority { tier: wish.tier, score, number: Reverse(number), arrival: wish.arrival, entrant },
                option,
                load: field.load(seating.pools.iter().copied(), wish.companions.saturating_add(1)),
            }
        });
        if let Some(claim) = claims.find(|claim| market.would_hold(claim)) {
            market.hold(claim);
        }
    }
    for (award, claim) in awards.iter_mut().zip(market.held) {
        award.won.extend(claim.map(|claim| Won { option: claim.option, ..Won::default() }));
    }
}

impl Market<'_> {
    fn free(&self, pool: usize) -> u64 {
        self.field.pools[pool].free.map_or(u64::MAX, u64::from)
    }

    /// Whether it fits beside the claims that come before it.
    fn would_hold(&self, claim: &Claim) -> bool {
        claim.load.iter().all(|&(pool, need)| {
            let Holding { claims, used } = &self.pools[pool];
            let excess = (used + need).saturating_sub(self.free(pool));
            let mut freed = claims.range(claim.priority..).rev().scan(0, |freed, (_, size)| {
                *freed += size;
                Some(*freed)
            });
            excess == 0 || freed.any(|freed| freed >= excess)
        })
    }

    /// Inner pools make room first, since whoever they let go leaves the outer ones too.
    fn hold(&mut self, claim: Claim) {
        for &(pool, need) in &claim.load {
            while self.pools[pool].used + need > self.free(pool)
                && let Some((last, _)) = self.pools[pool].claims.last_key_value()
            {
                self.release(last.entrant);
            }
            self.pools[pool].claims.insert(claim.priority, need);
            self.pools[pool].used += need;
        }
        let entrant = claim.priority.entrant;
        self.held[entrant] = Some(claim);
    }

    fn release(&mut self, entrant: usize) {
        let Claim { priority, load, .. } = self.held[entrant].take().expect("a pool holds only its entrants' claims");
        for (pool, need) in load {
            self.pools[pool].claims.remove(&priority);
            self.pools[pool].used -= need;
        }
        self.unmatched.insert(entrant);
    }
}
