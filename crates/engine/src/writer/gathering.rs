//! When a writer waits for more commands before its next batch.
//!
//! Much of a commit's cost is the same whatever it holds, so under a steady stream of arrivals a few milliseconds of
//! waiting save more than half of the writer's work. But a fixed set of callers, each of whom waits for one answer
//! before asking again, only stands idle meanwhile. Their sign is that the arrivals dry up all at once.

use std::time::{Duration, Instant};

/// A batch of this many shows company. A lone caller never waits.
const COMPANY: usize = 2;
/// If this many come at once, waiting would only have the writer and its callers take turns at standing idle.
const PLENTY: usize = 48;
/// Beyond this, waiting saves little.
const ENOUGH: usize = 192;
/// A stream that brings this many in each step seldom has an empty one by chance.
const BRISK: usize = 4;
const STEP: Duration = Duration::from_millis(2);
const LONGEST: Duration = Duration::from_millis(40);
/// A stream can dry up by chance, but seldom this often in a row.
const DRY_SPELLS: u32 = 8;
/// How long it then goes without, which keeps the cost of finding out again to about a hundredth.
const REST: Duration = Duration::from_millis(400);

pub(super) struct Gathering {
    batch_began: Instant,
    dry_spells: u32,
    rests_until: Instant,
}

impl Gathering {
    pub fn new() -> Self {
        Self { batch_began: Instant::now(), dry_spells: 0, rests_until: Instant::now() }
    }

    /// `take_in` adds whatever has arrived to the next batch, and gives its size.
    pub fn before_batch(&mut self, last_size: usize, mut take_in: impl FnMut() -> usize) {
        if last_size >= COMPANY && self.rests_until <= Instant::now() {
            let (mut size, mut steps) = (take_in(), 0);
            let mut arrived = size;
            while (1..PLENTY).contains(&arrived) && size < ENOUGH && self.batch_began.elapsed() < LONGEST {
                std::thread::sleep(STEP);
                arrived = take_in() - size;
                size += arrived;
                steps += 1;
            }
            // A thin stream always ends with an empty step, but it lasts beyond the first.
            let has_dried_up = size > 0 && arrived == 0 && (steps <= 2 || size >= BRISK * steps);
            self.dry_spells = if has_dried_up { self.dry_spells.saturating_add(1) } else { 0 };
            if self.dry_spells >= DRY_SPELLS {
                self.rests_until = Instant::now() + REST;
            }
        }
        self.batch_began = Instant::now();
    }
}
