//! The steps of an import, landing on a list that is in use and has changed since they were planned.

use seatline_core::{
    Actor, Arrival, Arrivals, Command, EventKind, History, Landing, Outcome, Reason, ReferralCode, Referrer, Seats,
    Status, Time,
};

use super::{ANY_LIST, Decided, Dice, Scenario, venue};
use crate::harness::{List, STAFF};
use crate::rows::Rows;

pub(super) const SCENARIO: Scenario = Scenario {
    runs: 18,
    command: |dice, list| if dice.one_in(5) { dice.import(list) } else { (venue::SCENARIO.command)(dice, list) },
    check_step: |before, after| {
        (venue::SCENARIO.check_step)(before, after);
        check_arrivals_are_not_mailed(before, after);
    },
    check_answer,
    ..ANY_LIST
};

impl Dice {
    fn import(&mut self, list: &List) -> (Actor, Command) {
        let arrivals = match self.below(4) {
            0 => Arrivals { resume: true, ..Arrivals::default() },
            rows => Arrivals { entries: (0..rows).filter_map(|_| self.arrival(list)).collect(), ..Arrivals::default() },
        };
        (STAFF, Command::Arrive(Box::new(arrivals)))
    }

    fn arrival(&mut self, list: &List) -> Option<Arrival> {
        let pools = if list.state.pool_count() == 0 || self.one_in(6) { Vec::new() } else { self.pools(list) };
        let ask = list.state.ask(&pools, None, Seats(self.pick(&[1, 1, 1, 2]))).ok()?;
        let status = if self.one_in(2) { Status::Waiting } else { self.pick(Status::ALL) };
        let referrer = self.contact().email_key(list.rows.head.salt).map(ReferralCode::sharing);
        let mut time = |from_now: &[i64]| {
            self.one_in(2).then(|| Time::from_millis(list.now.millis() + self.pick(from_now) * 3_600_000))
        };
        let history = History {
            signup_time: time(&[-900, -50]),
            invited_at: time(&[-40, -1]),
            deadline: time(&[-1, 1, 48]),
            responded_at: time(&[-30, 0]),
            joined_at: time(&[-30, 0]),
            ended_at: time(&[-20, 0]),
        };
        Some(Arrival {
            contact: self.contact(),
            unsubscribed: self.one_in(8),
            status,
            ask: ask.into(),
            seat: None,
            tier: self.pick(&[0, 0, 0, -1]),
            rank: self.pick(&[None, None, None, Some(1), Some(2)]),
            group: self.pick(&[None, None, None, Some("g")]).map(Into::into),
            boost: self.pick(&[0, 0, 3]),
            code: self.pick(&[None, None, Some("AAAAAAAA"), Some("BBBBBBBB")]).and_then(|code| code.parse().ok()),
            referral_count: 0,
            referrer: referrer.filter(|_| self.one_in(2)).map(Referrer::Code),
            history,
            details: None,
        })
    }
}

/// Each row is answered for, with the next number or with an entry that exists.
fn check_answer(rows: &Rows, command: &Command, answer: &Decided) {
    let Command::Arrive(arrivals) = command else { return };
    let Ok(Outcome::Arrived { landings, .. }) = answer else { panic!("{command:?} got {answer:?}") };
    assert_eq!(landings.len(), arrivals.entries.len());
    let mut count = rows.entries.len();
    for landing in landings {
        match landing {
            Landing::Created(id) => {
                assert_eq!(id.index(), count);
                count += 1;
            }
            Landing::Known(id) => assert!(rows.entries.get(id).map_or(id.index() < count, |it| it.status.is_live())),
            Landing::Refused(_) => {}
        }
    }
}

/// A step that did nothing but take entries in tells nobody.
fn check_arrivals_are_not_mailed(before: &Rows, after: &Rows) {
    let events = &after.events[before.events.len()..];
    let has_arrivals = events.iter().any(|event| event.kind == EventKind::Created);
    if has_arrivals && events.iter().all(|event| event.reason == Some(Reason::Imported)) {
        assert_eq!(after.messages[before.messages.len()..], []);
    }
}
