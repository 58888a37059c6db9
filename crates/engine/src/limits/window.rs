//! Sliding windows in bounded memory. Requests are counted in fixed windows, and those of the previous one weigh as much
//! as it still overlaps the sliding window.

use std::collections::HashMap;
use std::time::Duration;

use seatline_core::Time;

/// Keys counted in one window, in about 2 MB. Those that were counted least then make way, since refusing new ones
/// would refuse everyone.
pub(super) const MOST_KEYS: usize = 100_000;

/// Where an instant falls among fixed windows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub number: u64,
    pub length_millis: u64,
    pub left_millis: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Counts {
    pub previous: u64,
    pub current: u64,
}

impl Window {
    pub fn at(now: Time, length: Duration) -> Self {
        let (now, length_millis) = (now.millis().unsigned_abs(), length.as_millis() as u64);
        Self { number: now / length_millis, length_millis, left_millis: length_millis - now % length_millis }
    }

    /// How long until one more request would be within `most`, or `None` if it is now.
    pub fn wait(self, Counts { previous, current }: Counts, most: u32) -> Option<Duration> {
        let (length, left, room) = (self.length_millis, self.left_millis, u64::from(most.saturating_sub(1)));
        let millis = match room.checked_sub(current) {
            Some(spare) if previous * left <= spare * length => return None,
            Some(spare) => left - spare * length / previous,
            None => left + length - room * length / current,
        };
        Some(Duration::from_millis(millis))
    }
}

#[derive(Default)]
pub(super) struct Tally {
    number: u64,
    previous: HashMap<u64, u32>,
    current: HashMap<u64, u32>,
}

impl Tally {
    /// Counts a request, unless it has to wait.
    pub fn take(&mut self, window: Window, key: u64, most: u32) -> Result<(), Duration> {
        // A request that read the clock just before another must not turn the windows back.
        if window.number > self.number || window.number + 1 < self.number {
            let ended = std::mem::take(&mut self.current);
            self.previous = if window.number == self.number + 1 { ended } else { HashMap::new() };
            self.number = window.number;
        }
        let count = |counts: &HashMap<u64, u32>| counts.get(&key).copied().unwrap_or(0).into();
        let counts = Counts { previous: count(&self.previous), current: count(&self.current) };
        window.wait(counts, most).map_or(Ok(()), Err)?;
        if counts.current == 0 && self.current.len() >= MOST_KEYS {
            let mut least = 0;
            while self.current.len() > MOST_KEYS / 2 {
                least += 1;
                self.current.retain(|_, count| *count > least);
            }
        }
        *self.current.entry(key).or_default() += 1;
        Ok(())
    }

    /// For a request that turned out not to count.
    pub fn give_back(&mut self, key: u64) {
        let counts = [self.current.get_mut(&key), self.previous.get_mut(&key)];
        if let Some(count) = counts.into_iter().flatten().find(|count| **count > 0) {
            *count -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(millis: u64) -> Window {
        Window::at(Time::from_millis(millis.cast_signed()), Duration::from_secs(60))
    }

    #[test]
    fn a_refusal_names_the_very_moment_from_which_the_request_is_taken() {
        for most in [1, 2, 7, 100] {
            let (mut tally, mut now) = (Tally::default(), 659_000);
            for _ in 0..most {
                assert_eq!(tally.take(at(now), 1, most), Ok(()));
            }
            for _ in 0..3 * most {
                let Err(wait) = tally.take(at(now), 1, most) else { continue };
                now += wait.as_millis() as u64;
                assert!(tally.take(at(now - 1), 1, most).is_err());
                assert_eq!(tally.take(at(now), 1, most), Ok(()));
            }
            assert!(now > 659_000 + 120_000, "{most} a minute took until {now}");
        }
    }

    #[test]
    fn a_new_window_forgives_nothing_at_once() {
        let mut tally = Tally::default();
        (0..10).for_each(|_| assert_eq!(tally.take(at(59_999), 1, 10), Ok(())));

        assert!(tally.take(at(60_000), 1, 10).is_err());
        assert_eq!((0..10).filter(|_| tally.take(at(90_000), 1, 10).is_ok()).count(), 5);
    }

    #[test]
    fn a_flood_of_keys_neither_grows_memory_nor_frees_those_that_are_counted_most() {
        let mut tally = Tally::default();
        (0..2).for_each(|_| assert_eq!(tally.take(at(0), 0, 2), Ok(())));
        (1..3 * MOST_KEYS as u64).for_each(|key| assert_eq!(tally.take(at(0), key, 2), Ok(())));
        assert!(tally.current.len() <= MOST_KEYS && tally.take(at(0), 0, 2).is_err());
        assert_eq!((0..5).filter(|_| tally.take(at(0), u64::MAX, 2).is_ok()).count(), 2);
    }
}
