//! How long a party is likely to wait, going by those that waited here before.
//!
//! An estimate comes from the parties of about the same size that joined at about the same position, with each wait
//! scaled to that position. Those who gave up count too, as having waited at least so long (Kaplan and Meier's
//! estimator): leaving them out would leave out the worst waits, and promise too much.

use std::sync::Arc;

use imbl::OrdMap;
use serde::Serialize;
use utoipa::ToSchema;

use crate::entry::Entry;
use crate::event::{Event, EventKind, Reason};
use crate::id::{EntryId, Seats};
use crate::status::Status;
use crate::time::Time;

/// One or two, three or four, five or six, and more.
const SIZES: usize = 4;
const REMEMBERED: usize = 2_000;
const NEIGHBOURS: usize = 50;
/// With fewer parties like it that got a table, a party gets no estimate.
const FEWEST_SERVED: usize = 8;
/// A wait says nothing about a position that is more than this many times further up or down the line.
const FURTHEST: f64 = 3.0;
const LAST_POSITION: u32 = 200;
const STEP_MINUTES: u32 = 5;

/// About eight parties in ten wait between these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Estimate {
    pub least_minutes: u32,
    pub most_minutes: u32,
}

#[derive(Clone, Copy, Debug)]
struct Wait {
    size: usize,
    position: u32,
    since: Time,
    /// When it ended, and whether in a call or a seat.
    end: Option<(Time, bool)>,
}

/// Cloning it takes constant time.
#[derive(Clone, Debug, Default)]
pub struct Waits {
    waits: OrdMap<EntryId, Wait>,
    /// By size, and then by position.
    estimates: Arc<[Vec<Option<Estimate>>; SIZES]>,
}

fn size_of(party: Seats) -> usize {
    (party.0.saturating_sub(1) as usize / 2).min(SIZES - 1)
}

impl Waits {
    /// Takes a list's next events, in order, and the size of each party that they put in line.
    pub fn learn(&mut self, events: &[Event], party_size: impl Fn(EntryId) -> Option<Seats>) {
        let mut has_learned = false;
        for event in events {
            let (Some(id), Some(status)) = (event.entry, event.status) else { continue };
            if event.kind == EventKind::Queued && event.reason != Some(Reason::Imported) {
                let wait =
                    |(party, position)| (id, Wait { size: size_of(party), position, since: event.at, end: None });
                self.waits.extend(party_size(id).zip(event.position_after).map(wait));
            }
            let Some(wait) = self.waits.get_mut(&id) else { continue };
            let before = wait.end;
            wait.end = match status {
                Status::Waiting if event.kind == EventKind::Undone => None,
                Status::Waiting => before,
                _ => before.or(Some((event.at, status.holds_seats()))),
            };
            has_learned |= wait.end != before;
        }
        while self.waits.len() > REMEMBERED {
            self.waits = self.waits.without_min().1;
        }
        if has_learned {
            self.estimates = Arc::new(std::array::from_fn(|size| self.tabulate(size)));
        }
    }

    /// What is left to wait for a party at this position.
    pub fn estimate(&self, party: Seats, position: u32) -> Option<Estimate> {
        *self.estimates[size_of(party)].get(position.checked_sub(1)? as usize)?
    }

    /// The whole wait of a party that is in line, from the position at which it joined.
    pub fn whole_wait(&self, entry: &Entry) -> Option<Estimate> {
        self.estimate(entry.ask.party_size, self.waits.get(&entry.id)?.position)
    }

    fn tabulate(&self, size: usize) -> Vec<Option<Estimate>> {
        let newest_first: Vec<_> = self.waits.values().rev().filter(|wait| wait.size == size).collect();
        let furthest = newest_first.iter().map(|wait| wait.position).max().unwrap_or(0);
        let positions = 1..=LAST_POSITION.min(furthest.saturating_mul(FURTHEST as u32));
        positions.map(|position| range(neighbours(&newest_first, position))).collect()
    }
}

/// The most alike of the waits that have ended: their minutes, scaled to this position, and whether they were served.
fn neighbours(newest_first: &[&Wait], position: u32) -> Vec<(f64, bool)> {
    let scaled = newest_first.iter().filter_map(|wait| {
        let ((end, was_served), scale) = (wait.end?, f64::from(position) / f64::from(wait.position));
        let (distance, minutes) = (scale.max(scale.recip()), end.since(wait.since).as_secs_f64() / 60.0);
        (distance <= FURTHEST).then_some((distance, (minutes * scale, was_served)))
    });
    let mut scaled: Vec<_> = scaled.collect();
    scaled.sort_by(|a, b| a.0.total_cmp(&b.0));
    scaled.into_iter().take(NEIGHBOURS).map(|(_, wait)| wait).collect()
}

/// From when a tenth have been served to when nine tenths have, rounded outwards.
fn range(mut waits: Vec<(f64, bool)>) -> Option<Estimate> {
    if waits.iter().filter(|(_, was_served)| *was_served).count() < FEWEST_SERVED {
        return None;
    }
    waits.sort_by(|a, b| a.0.total_cmp(&b.0));
    let steps_until = |share_served: f64| {
        let mut share_waiting = 1.0;
        let reached = waits.iter().enumerate().find(|(index, (_, was_served))| {
            share_waiting *= 1.0 - f64::from(*was_served) / (waits.len() - index) as f64;
            1.0 - share_waiting >= share_served
        });
        reached.map(|(_, wait)| wait).or(waits.last()).map_or(0.0, |(minutes, _)| minutes / f64::from(STEP_MINUTES))
    };
    let least = steps_until(0.1).floor() as u32;
    let most = (steps_until(0.9).ceil() as u32).max(least + 1);
    Some(Estimate { least_minutes: least * STEP_MINUTES, most_minutes: most * STEP_MINUTES })
}
