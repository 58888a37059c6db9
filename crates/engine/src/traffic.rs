//! A term's traffic, minute by minute, for a registrar to watch. Each process counts in memory and stores a row of its
//! own every few seconds, so the sums cover every node and outlast a restart.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use seatline_core::{Capability, Changes, EventKind, List, ListId, Outcome, PersonId, Rejection, Time};
use seatline_store::Traffic;

use crate::{Engine, Error, ListHandle, Result};

const MINUTE: Duration = Duration::from_secs(60);
const KEPT: Duration = Duration::from_secs(30 * 86_400);

/// One minute, over all nodes.
#[derive(Clone, Debug)]
pub struct Minute {
    pub begins_at: Time,
    pub counts: Traffic,
}

impl Minute {
    pub fn answered(&self) -> u64 {
        self.counts.answers.iter().sum()
    }

    /// A time within which this share of the answers went out. It is a power of two in milliseconds.
    pub fn answered_within(&self, share: f64) -> Option<Duration> {
        let (wanted, mut sum) = ((self.answered() as f64 * share).max(1.0), 0);
        let is_reached = |count: &u64| {
            sum += count;
            sum as f64 >= wanted
        };
        self.counts.answers.iter().position(is_reached).map(|power| Duration::from_millis(1 << power))
    }
}

fn add(own: &mut Traffic, other: Traffic) {
    own.students += other.students;
    own.carts_entered += other.carts_entered;
    own.seats_given += other.seats_given;
    own.turned_away += other.turned_away;
    other.refusals.into_iter().for_each(|(code, count)| *own.refusals.entry(code).or_default() += count);
    own.answers.iter_mut().zip(other.answers).for_each(|(own, other)| *own += other);
}

#[derive(Default)]
pub(crate) struct Counters(Mutex<BTreeMap<Time, Counting>>);

#[derive(Default)]
struct Counting {
    counts: Traffic,
    /// A bit for each person.
    seen: Vec<u64>,
    is_stored: bool,
}

fn minute_of(time: Time) -> Time {
    Time::from_millis(time.millis() - time.millis().rem_euclid(MINUTE.as_millis() as i64))
}

impl Counters {
    fn minutes(&self) -> MutexGuard<'_, BTreeMap<Time, Counting>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn count(&self, now: Time, change: impl FnOnce(&mut Counting)) {
        let mut minutes = self.minutes();
        let minute = minutes.entry(minute_of(now)).or_default();
        minute.is_stored = false;
        change(minute);
    }

    /// Those that have changed since this was last asked. The last minute stays, for requests that are still under way.
    fn take_unstored(&self, now: Time) -> Vec<(Time, Traffic)> {
        let mut minutes = self.minutes();
        let unstored = minutes.iter_mut().filter_map(|(time, minute)| {
            (!std::mem::replace(&mut minute.is_stored, true)).then(|| (*time, minute.counts.clone()))
        });
        let unstored = unstored.collect();
        minutes.retain(|time, _| now.since(*time) < 2 * MINUTE);
        unstored
    }
}

impl ListHandle {
    pub(crate) fn count_student(&self, person: PersonId) {
        self.0.traffic.count(self.used_at(), |Counting { counts, seen, .. }| {
            let (word, bit) = (person.index() / 64, 1 << (person.index() % 64));
            seen.resize(seen.len().max(word + 1), 0);
            counts.students += u64::from(seen[word] & bit == 0);
            seen[word] |= bit;
        });
    }

    pub(crate) fn count_batch<'a>(
        &self,
        list: &List,
        changes: &Changes,
        answers: impl Iterator<Item = &'a Result<Outcome>>,
    ) {
        let Some(now) = list.progress().as_of.filter(|_| list.head().preset.has(Capability::Roster)) else { return };
        let mut batch = Traffic::default();
        for event in &changes.events {
            batch.carts_entered += u64::from(event.kind == EventKind::CartEntered);
            batch.seats_given += event.facts.granted.len() as u64;
        }
        let mut refuse = |code| *batch.refusals.entry(code).or_default() += 1;
        for answer in answers {
            match answer {
                Err(Error::Rejected(Rejection::Refused(refusals))) => {
                    refusals.iter().take(1).for_each(|it| refuse(it.code))
                }
                Ok(Outcome::Cart(checkout)) => {
                    let refused = checkout.placements.iter().filter(|placement| placement.is_refused());
                    refused.filter_map(|placement| placement.refusals.first()).for_each(|it| refuse(it.code));
                }
                _ => {}
            }
        }
        if batch != Traffic::default() {
            self.0.traffic.count(now, |minute| add(&mut minute.counts, batch));
        }
    }
}

impl Engine {
    /// Counts a request to a list, if that is a term and is in memory. `took` is `None` if it was turned away.
    pub fn count_request(&self, slug: &str, took: Option<Duration>) {
        self.registry(|lists| {
            let is_term = |handle: &&ListHandle| {
                handle.0.published.load().as_ref().is_some_and(|shown| shown.list.head().preset.has(Capability::Roster))
            };
            let Some(handle) = lists.by_slug.get(slug).filter(is_term) else { return };
            handle.0.traffic.count(self.now(), |Counting { counts, .. }| match took {
                Some(took) => {
                    let power = took.as_millis().checked_ilog2().map_or(0, |power| power as usize + 1);
                    counts.answers[power.min(counts.answers.len() - 1)] += 1;
                }
                None => counts.turned_away += 1,
            });
        });
    }

    /// So many minutes, the last of which has this instant in it.
    pub async fn traffic(&self, list: ListId, until: Time, minutes: u32) -> Result<Vec<Minute>> {
        let last = minute_of(until);
        let blank = |back| Minute { begins_at: last.minus(MINUTE * back), counts: Traffic::default() };
        let mut all: Vec<_> = (0..minutes).rev().map(blank).collect();
        let first = all.first().map_or(last, |minute| minute.begins_at);
        for (time, counts) in self.read(move |tx| tx.history().traffic(list, first, last)).await? {
            if let Some(minute) = all.iter_mut().find(|minute| minute.begins_at == time) {
                add(&mut minute.counts, counts);
            }
        }
        Ok(all)
    }

    pub(crate) async fn store_traffic(self) -> Result<()> {
        let (now, process) = (self.now(), self.0.process);
        let unstored = |(id, handle): (&ListId, &ListHandle)| (*id, handle.0.traffic.take_unstored(now));
        let mut lists: Vec<_> = self.registry(|lists| lists.by_id.iter().map(unstored).collect());
        lists.retain(|(_, minutes)| !minutes.is_empty());
        if lists.is_empty() {
            return Ok(());
        }
        self.write(move |tx| {
            for (list, minutes) in &lists {
                minutes
                    .iter()
                    .try_for_each(|(minute, counts)| tx.history().put_traffic(*list, *minute, process, counts))?;
                tx.history().forget_traffic(*list, now.minus(KEPT))?;
            }
            Ok(())
        })
        .await
    }
}
