//! Taking turns at the one writing connection.
//!
//! A plain mutex lets the thread that has just unlocked it lock it again before a waiting one has woken. A list with
//! batch after batch to write would then keep every other list out until it had finished.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard};
use std::thread::Thread;
use std::time::{Duration, Instant};

use crate::lock;

/// Another process cannot join the queue, and only tries the file's lock every so often. So once this one has written
/// for so long without a gap, it leaves one that the other cannot miss.
const LONGEST_RUN: Duration = Duration::from_millis(50);
const GAP: Duration = Duration::from_millis(1);

/// A lock that is given in the order in which it was asked for.
#[derive(Debug)]
pub(super) struct Turns<T> {
    /// The first has the turn.
    queue: Mutex<VecDeque<Thread>>,
    held: Mutex<Held<T>>,
}

#[derive(Debug)]
struct Held<T> {
    value: T,
    run_began: Instant,
    last_turn_ended: Instant,
}

pub(super) struct Turn<'a, T> {
    queue: &'a Mutex<VecDeque<Thread>>,
    held: MutexGuard<'a, Held<T>>,
}

impl<T> Turns<T> {
    pub fn new(value: T) -> Self {
        let now = Instant::now();
        Self { queue: Mutex::default(), held: Mutex::new(Held { value, run_began: now, last_turn_ended: now }) }
    }

    pub fn take(&self) -> Turn<'_, T> {
        let own = std::thread::current();
        lock(&self.queue).push_back(own.clone());
        while lock(&self.queue).front().is_some_and(|first| first.id() != own.id()) {
            std::thread::park();
        }
        let mut held = lock(&self.held);
        let idle = held.last_turn_ended.elapsed();
        if idle >= GAP || held.run_began.elapsed() >= LONGEST_RUN {
            std::thread::sleep(GAP.saturating_sub(idle));
            held.run_began = Instant::now();
        }
        Turn { queue: &self.queue, held }
    }
}

impl<T> Drop for Turn<'_, T> {
    fn drop(&mut self) {
        self.held.last_turn_ended = Instant::now();
        let mut queue = lock(self.queue);
        queue.pop_front();
        if let Some(next) = queue.front() {
            next.unpark();
        }
    }
}

impl<T> Deref for Turn<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.held.value
    }
}

impl<T> DerefMut for Turn<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.held.value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whoever_has_just_had_a_turn_goes_behind_those_who_wait() {
        let turns = &Turns::new(Vec::new());
        std::thread::scope(|scope| {
            let mut first = turns.take();
            first.push("busy");
            for (ahead, name) in ["ana", "ben", "cy"].into_iter().enumerate() {
                scope.spawn(move || turns.take().push(name));
                while lock(&turns.queue).len() < ahead + 2 {
                    std::thread::yield_now();
                }
            }
            drop(first);
            turns.take().push("busy");
        });

        assert_eq!(*turns.take(), ["busy", "ana", "ben", "cy", "busy"]);
    }

    #[test]
    fn a_panic_ends_the_turn() {
        let turns = Turns::new(());
        let failed = std::thread::scope(|scope| scope.spawn(|| panic!("{:?}", *turns.take())).join());

        assert!(failed.is_err());
        drop(turns.take());
    }
}
