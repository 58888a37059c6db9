//! How fast the mail server may be sent to, going by its answers.
//!
//! Mail goes at full speed until the server throttles. The rate is then set to what the server has just been taking,
//! and raised again for as long as it takes everything. While it takes nothing, mails go singly, and then seldom.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::Instant;

use crate::Rate;
use crate::smtp::{Failure, Fault};
use crate::worker::backoff;

/// The rate is worked out afresh when a mail is taken, but no more often than this.
const PERIOD: Duration = Duration::from_secs(1);
/// Mails a second. A server that allows fewer is waited for by pausing.
const SLOWEST: f64 = 1.0;
/// Mails a second above which pacing is pointless.
const FASTEST: f64 = 10_000.0;
/// A timer may fire this late without the rate falling behind.
const TIMER_SLACK: Duration = Duration::from_millis(5);
/// Refusals in a row before the long pauses begin. Until then it may be those mails that are at fault, and the ones
/// behind them must not wait long.
const QUICK_TRIES: u32 = 50;
const QUICK_GAP: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
const LONGEST_THROTTLED_PAUSE: Duration = Duration::from_secs(4);
/// Refusals in a row, from which some other mail is tried.
const SUSPICIOUS_REFUSALS: u32 = 3;
/// Mails are leased for about this far ahead.
const LOOKAHEAD: Duration = Duration::from_millis(500);
/// Each is written out in full, so a quick server must not have thousands made ready.
const MOST_AT_HAND: usize = 300;

pub(super) struct Pace {
    /// The operator's own limit.
    least_gap: Duration,
    /// Mails a second, once the server has throttled.
    rate: Option<f64>,
    period: Period,
    previous_rate_taken: f64,
    periods_unthrottled: i32,
    last_send: Option<Instant>,
    /// A mail has just been refused, which must not use up the turn of the one behind it.
    is_turn_unused: bool,
    recent_sends: VecDeque<Instant>,
    paused_until: Instant,
    /// Since the server last took a mail: the failures that were not a mail's own, and the latest one's kind.
    failures: u32,
    fault: Option<Fault>,
    /// Deferrals since then that did not say what they were about.
    guessed_deferrals: u32,
}

struct Period {
    began: Instant,
    taken: u32,
    was_throttled: bool,
}

impl Period {
    fn new(began: Instant) -> Self {
        Self { began, taken: 0, was_throttled: false }
    }
}

impl Pace {
    pub fn new(limit: Rate, now: Instant) -> Self {
        Self {
            least_gap: limit.gap,
            rate: None,
            period: Period::new(now),
            previous_rate_taken: 0.0,
            periods_unthrottled: 0,
            last_send: None,
            is_turn_unused: false,
            recent_sends: VecDeque::new(),
            paused_until: now,
            failures: 0,
            fault: None,
            guessed_deferrals: 0,
        }
    }

    fn gap(&self) -> Duration {
        let found = self
            .rate
            .filter(|_| !self.is_turn_unused)
            .map_or(Duration::ZERO, |rate| Duration::from_secs_f64(1.0 / rate));
        let cautious = if self.fault.is_some() { QUICK_GAP } else { Duration::ZERO };
        self.least_gap.max(found).max(cautious)
    }

    pub fn next_send(&self) -> Instant {
        self.last_send.map_or(self.paused_until, |last| self.paused_until.max(last + self.gap()))
    }

    /// How many mails to have at hand.
    pub fn demand(&self, connections: usize, now: Instant) -> usize {
        let recent = self.recent_sends.iter().filter(|sent| now - **sent < LOOKAHEAD).count();
        let allowed =
            LOOKAHEAD.as_nanos().checked_div(self.gap().as_nanos()).map_or(usize::MAX, |count| count as usize);
        recent.min(MOST_AT_HAND).max(connections).min(allowed).max(1)
    }

    /// Whether the mails that were just refused may themselves be the cause.
    pub fn needs_probe(&self) -> bool {
        self.fault != Some(Fault::Outage) && self.failures >= SUSPICIOUS_REFUSALS
    }

    /// Whether staff should be told that no mail is going out.
    pub fn is_down(&self) -> bool {
        matches!(self.fault, Some(Fault::Outage | Fault::Account)) || self.failures > QUICK_TRIES
    }

    pub fn sending(&mut self, now: Instant) {
        const MOST_REMEMBERED: usize = 200;
        let turn = self.next_send();
        let lateness = now.saturating_duration_since(turn);
        if lateness > PERIOD && !self.period.was_throttled {
            // Time with nothing to send says nothing of the server.
            self.period = Period::new(now);
        }
        self.last_send =
            Some(if self.last_send.is_some() && lateness < TIMER_SLACK.min(self.gap()) { turn } else { now });
        self.is_turn_unused = false;
        self.recent_sends.push_front(now);
        self.recent_sends.truncate(MOST_REMEMBERED);
    }

    pub fn taken(&mut self, now: Instant) {
        self.recover(now);
        self.guessed_deferrals = 0;
        let length = now - self.period.began;
        if length >= PERIOD {
            self.adjust(f64::from(self.period.taken.max(1)) / length.as_secs_f64());
            self.period = Period::new(now);
        }
        self.period.taken += 1;
    }

    fn recover(&mut self, now: Instant) {
        (self.failures, self.fault, self.paused_until) = (0, None, self.paused_until.min(now));
    }

    fn adjust(&mut self, rate_taken: f64) {
        if self.period.was_throttled {
            // The refusals themselves cost time, so a little more than was taken can be taken.
            let nearby = self.rate.map_or(0.0, |rate| (rate * 0.95).min(rate_taken * 1.15));
            // A server that counts by the minute takes nothing for most of it, which is no reason to crawl afterwards.
            self.rate = Some(rate_taken.max(nearby).max(self.previous_rate_taken / 2.0).max(SLOWEST));
            self.periods_unthrottled = 0;
        } else {
            let growth = 0.05 * 2_f64.powi(self.periods_unthrottled.min(4));
            self.rate = self.rate.map(|rate| rate * (1.0 + growth)).filter(|rate| *rate < FASTEST);
            self.periods_unthrottled = self.periods_unthrottled.saturating_add(1);
        }
        self.previous_rate_taken = rate_taken;
    }

    /// Only a mail's first try says anything of the rate. One that is throttled every time must not slow the rest.
    pub fn failed(&mut self, failure: &Failure, is_first_try: bool, now: Instant) {
        self.is_turn_unused = true;
        let fault = failure.fault;
        if failure.is_guess {
            self.guessed_deferrals = self.guessed_deferrals.saturating_add(1);
            if self.guessed_deferrals > QUICK_TRIES {
                self.fault = Some(Fault::Throttled);
                self.period.was_throttled |= is_first_try;
            }
        }
        match fault {
            Fault::Deferred | Fault::Refused | Fault::Unexplained if self.fault == Some(Fault::Outage) => {
                self.recover(now)
            }
            Fault::Deferred | Fault::Refused | Fault::Unexplained | Fault::Connection => {}
            Fault::Outage | Fault::Account | Fault::Throttled => {
                self.period.was_throttled |= fault == Fault::Throttled && is_first_try;
                self.pause(fault, now);
            }
        }
    }

    fn pause(&mut self, fault: Fault, now: Instant) {
        self.fault = Some(fault);
        // Mails that were in flight together fail together, and count as one long pause.
        if now < self.paused_until {
            return;
        }
        let least = if fault == Fault::Outage { QUICK_TRIES } else { 0 };
        self.failures = self.failures.max(least).saturating_add(1);
        if let Some(pauses) = self.failures.checked_sub(QUICK_TRIES + 1) {
            let longest = if fault == Fault::Throttled { LONGEST_THROTTLED_PAUSE } else { LONGEST_PAUSE };
            self.paused_until = now + backoff(pauses, longest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sends for ten minutes to a server that takes `limit` mails in any `window`. Gives the shares of what it could
    /// have taken that were taken, and that were refused.
    fn run(limit: usize, window: Duration) -> (f64, f64) {
        let (start, length) = (Instant::now(), Duration::from_secs(600));
        let (mut pace, mut now) = (Pace::new(Rate::default(), start), start);
        let (mut taken, mut refused) = (Vec::new(), 0);
        while now - start < length {
            now = pace.next_send().max(now + Duration::from_micros(500));
            pace.sending(now);
            if taken.len() < limit || now - taken[taken.len() - limit] >= window {
                taken.push(now);
                pace.taken(now);
            } else {
                refused += 1;
                pace.failed(&Failure::new(Fault::Throttled, ""), true, now);
            }
        }
        let possible = limit as f64 * length.div_duration_f64(window);
        (taken.len() as f64 / possible, f64::from(refused) / possible)
    }

    #[test]
    fn a_servers_rate_is_found_whatever_it_is() {
        for (limit, seconds, most_refused) in [(1, 1, 1.5), (14, 1, 0.1), (200, 1, 0.1), (600, 60, 0.3), (30, 60, 3.0)]
        {
            let (taken, refused) = run(limit, Duration::from_secs(seconds));
            assert!(taken > 0.9 && refused < most_refused, "{limit} in {seconds} s: {taken} taken, {refused} refused");
        }
    }
}
