//! One freed seat among 100,000 waiting, of whom only the last fits. This times the core alone, from the command that
//! frees the seat to the offer that fills it.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use seatline_core::{
    Action, Actor, Batch, Command, Contact, EntryId, Head, List, ListId, Moment, Outcome, Preset, Salt, Seats,
    Settings, Signup, Status, Time, Who, Zone,
};
use serde_json::{Value, json};

use crate::report::{Report, median};

const WAITING: usize = 100_000;
const ROUNDS: usize = 1_001;
const DAYS: [&str; 5] = ["mon", "tue", "wed", "thu", "fri"];
const TIMES: [&str; 3] = ["morning", "afternoon", "evening"];
const TYPES: [&str; 3] = ["check-up", "scan", "physio"];

fn moment(entropy: usize) -> Moment {
    Moment { now: Time::from_millis(1_799_000_000_000), entropy: (entropy as u128).to_le_bytes() }
}

struct Venue(List);

impl Venue {
    fn new(preset: Preset, pools: impl IntoIterator<Item = Value>) -> Result<Self> {
        let mut venue = Self(List::new(Head {
            id: ListId::FIRST,
            slug: "venue".into(),
            name: "Venue".into(),
            preset,
            time_zone: Zone::default(),
            settings: Settings::of(preset),
            salt: Salt([7; 16]),
            draw: None,
            created_at: moment(0).now,
        }));
        for pool in pools {
            venue.decide(Command::CreatePool(serde_json::from_value(pool)?))?;
        }
        Ok(venue)
    }

    fn decide(&mut self, command: Command) -> Result<Outcome> {
        let mut batch = Batch::new(&self.0, moment(self.0.next_entry().index()));
        batch.catch_up();
        let outcome = batch.decide(Actor::CommandLine, command)?;
        self.0 = batch.finish().0;
        Ok(outcome)
    }

    fn join(&mut self, edit: impl FnOnce(&mut Signup)) -> Result<EntryId> {
        let mut signup = Signup::new(Who::Contact(Contact { name: Some("Guest".into()), ..Contact::default() }));
        edit(&mut signup);
        let id = self.0.next_entry();
        self.decide(Command::Join(Box::new(signup))).map(|_| id)
    }

    /// The median and the 99th percentile, in microseconds. Every round begins from this same list.
    fn free(&self, holder: EntryId, last: EntryId) -> Result<(f64, f64)> {
        ensure!(self.0.total_waiting() >= WAITING, "only {} are waiting", self.0.total_waiting());
        let mut times = Vec::new();
        for _ in 0..ROUNDS {
            let (mut venue, started) = (Self(self.0.clone()), Instant::now());
            venue.decide(Command::Entry { id: holder, action: Action::Cancel, note: None })?;
            times.push(started.elapsed().as_secs_f64() * 1e6);
            ensure!(venue.0.entry(last).context("no last entry")?.status == Status::Invited, "the last got no offer");
        }
        times.sort_by(f64::total_cmp);
        Ok((median(times.iter().copied()), times[ROUNDS * 99 / 100]))
    }
}

/// Everyone else is a party of 2 to 12, or with `in_groups` a group of 2 to 5 who joined one by one.
fn event(in_groups: bool) -> Result<(f64, f64)> {
    let mut gig = Venue::new(Preset::Event, [json!({"code": "floor", "capacity": 1})])?;
    let holder = gig.join(|_| {})?;
    for party in 0.. {
        if gig.0.total_waiting() >= WAITING - 1 {
            break;
        }
        for _ in 0..if in_groups { 2 + party % 4 } else { 1 } {
            gig.join(|signup| match in_groups {
                true => signup.group = Some(party.to_string()),
                false => signup.party_size = Seats(2 + party % 11),
            })?;
        }
    }
    let last = gig.join(|_| {})?;
    gig.free(holder, last)
}

/// Patients want every combination of type, days and times, among four weeks of booked slots. One Saturday slot frees.
fn clinic() -> Result<(f64, f64)> {
    let slot = |code: String, capacity: u32, kind: &str, date: usize, hour: usize| {
        let start = format!("2027-02-{date:02}T{hour:02}:00:00Z");
        json!({"code": code, "capacity": capacity, "attributes": {"appointment_type": kind}, "starts_at": start})
    };
    let weekdays = (1..=28).filter(|date| (date - 1) % 7 < 5);
    let booked = weekdays
        .flat_map(|date| (9..19).map(move |hour| slot(format!("{date}-{hour}"), 0, TYPES[hour % 3], date, hour)));
    let mut clinic = Venue::new(Preset::Clinic, booked.chain([slot("saturday".into(), 1, TYPES[0], 6, 9)]))?;
    let holder = clinic.join(|signup| signup.pools = vec!["saturday".into()])?;
    let some_of = |all: &[&'static str], bits: usize| -> Vec<&str> {
        all.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1).map(|(_, value)| *value).collect()
    };
    for patient in 0..WAITING - 1 {
        let (days, times) = (some_of(&DAYS, 1 + patient % 31), some_of(&TIMES, 1 + patient % 7));
        let wants = serde_json::from_value(
            json!({"appointment_type": [TYPES[patient % 3]], "day": days, "time_of_day": times}),
        )?;
        clinic.join(|signup| signup.wants = Some(wants))?;
    }
    let wants = serde_json::from_value(json!({"appointment_type": [TYPES[0]]}))?;
    let last = clinic.join(|signup| signup.wants = Some(wants))?;
    clinic.free(holder, last)
}

pub fn run() -> Result<()> {
    let mut report = Report::default();
    for (line, (median, slow)) in [("parties", event(false)?), ("groups", event(true)?), ("patients' wants", clinic()?)]
    {
        report.at_most(&format!("A freed seat matched among {line}, median µs"), median, 1_000.0);
        report.at_most(&format!("A freed seat matched among {line}, p99 µs"), slow, 1_000.0);
    }
    report.finish()
}
