//! Estimates, against the true waits of a simulated restaurant. Each is made from what had happened by then.

use std::collections::HashMap;
use std::time::Duration;

use seatline_core::{Action, Batch, Command, EntryId, Estimate, Moment, Outcome, Seats, Signup, Status, Time, Waits};
use serde_json::json;

use crate::dice::Dice;
use crate::harness::{List, STAFF, signup};

struct Diner {
    size: u32,
    since: Time,
    patience: Duration,
    quote: Option<Estimate>,
    /// The mean of all the waits so far.
    naive: f64,
}

#[derive(Default)]
struct Tally {
    waits: Vec<f64>,
    /// The true wait, the estimate and the naive guess of each party that was quoted and seated.
    quoted: Vec<(f64, Estimate, f64)>,
}

/// Three weeks of evenings, some much busier than others, at six tables for two, four for four and one for six.
fn simulate(seed: u64) -> Tally {
    let tables = |least: u32, most: u32| json!({"counts": "parties", "min_party": least, "max_party": most});
    let start = (List::restaurant().pool_with("two", 6, tables(1, 2)).pool_with("four", 4, tables(3, 4))).pool_with(
        "six",
        1,
        tables(5, 6),
    );
    let (mut list, mut dice, mut waits, mut tally) = (start.state, Dice(seed), Waits::default(), Tally::default());
    let (mut diners, mut meals) = (HashMap::<EntryId, Diner>::new(), HashMap::new());
    let minutes = |count: usize| Duration::from_secs(count as u64 * 60);
    for evening in 0..21 {
        let arrivals_in_100 = dice.pick(&[18, 24, 30]);
        for minute in 0..360 {
            let now = start.now.plus(minutes(evening * 24 * 60 + minute));
            let mut batch = Batch::new(&list, Moment { now, entropy: [0; 16] });
            assert!(batch.catch_up());
            let act = |batch: &mut Batch, id, action| batch.decide(STAFF, Command::Entry { id, action, note: None });
            for entry in batch.list().entries().cloned().collect::<Vec<_>>() {
                let diner = &diners[&entry.id];
                match entry.status {
                    Status::Joined if meals[&entry.id] <= now => drop(act(&mut batch, entry.id, Action::Finish)),
                    Status::Waiting if now.since(diner.since) > diner.patience => {
                        drop(act(&mut batch, entry.id, Action::Cancel));
                    }
                    _ => {}
                }
            }
            if minute < 210 && dice.below(100) < arrivals_in_100 {
                let size = dice.pick(&[1, 2, 2, 2, 2, 2, 3, 4, 4, 4, 6]);
                let party = Signup { party_size: Seats(size), ..signup(&format!("p{evening}-{minute}")) };
                let Ok(Outcome::Entry { entry, position, .. }) = batch.decide(STAFF, Command::Join(party.into()))
                else {
                    panic!("the party joins");
                };
                let quote = position.and_then(|position| waits.estimate(Seats(size), position));
                let naive = tally.waits.iter().sum::<f64>() / tally.waits.len().max(1) as f64;
                diners
                    .insert(entry.id, Diner { size, since: now, patience: minutes(45 + dice.below(90)), quote, naive });
            }
            while let Some(id) = batch.list().next_party(None).map(|(entry, _)| entry.id) {
                act(&mut batch, id, Action::Seat { table: None }).expect("the next party can be seated");
                let diner = &diners[&id];
                meals.insert(id, now.plus(minutes(30 + 3 * diner.size as usize + dice.below(20) + dice.below(20))));
                let waited = now.since(diner.since).as_secs_f64() / 60.0;
                tally.waits.push(waited);
                tally.quoted.extend(diner.quote.map(|quote| (waited, quote, diner.naive)));
            }
            let (next, changes) = batch.finish();
            waits.learn(&changes.events, |id| Some(Seats(diners[&id].size)));
            list = next;
        }
    }
    tally
}

#[test]
fn most_waits_fall_in_their_range_whose_middle_beats_the_mean_wait() {
    let Tally { waits, quoted } = simulate(1);
    let mean = |of: fn(f64, f64, f64, f64) -> f64| {
        let each = quoted
            .iter()
            .map(|(wait, range, naive)| of(*wait, range.least_minutes.into(), range.most_minutes.into(), *naive));
        each.sum::<f64>() / quoted.len() as f64
    };
    let within = mean(|wait, least, most, _| f64::from((least..=most).contains(&wait)));
    let width = mean(|_, least, most, _| most - least);
    let error = mean(|wait, least, most, _| (wait - (least + most) / 2.0).abs());
    let naive_error = mean(|wait, _, _, naive| (wait - naive).abs());
    let naive_within = mean(|wait, least, most, naive| f64::from((wait - naive).abs() <= (most - least) / 2.0));
    println!("{} of {} quoted, {within:.2} within {width:.1} min ({naive_within:.2})", quoted.len(), waits.len());
    println!("off by {error:.1} min, against {naive_error:.1}");

    assert!(quoted.len() * 10 > waits.len() * 9, "nearly everyone gets an estimate");
    assert!((0.8..0.97).contains(&within) && within > naive_within + 0.1);
    assert!(error < naive_error * 0.8);
}

/// Parties of two who each join at position 1 and wait so many minutes, to be seated or to give up.
fn history(parties: &[(u32, bool)]) -> Waits {
    let mut counter = List::restaurant();
    for (index, (minutes, is_seated)) in parties.iter().enumerate() {
        let name = format!("p{index}");
        counter.party(&name, 2);
        counter.wait(&format!("{minutes}m"));
        counter.act(STAFF, &name, if *is_seated { Action::Seat { table: None } } else { Action::Cancel });
    }
    let mut waits = Waits::default();
    waits.learn(&counter.rows.events, |_| Some(Seats(2)));
    waits
}

fn range(least_minutes: u32, most_minutes: u32) -> Option<Estimate> {
    Some(Estimate { least_minutes, most_minutes })
}

#[test]
fn there_is_no_estimate_without_enough_parties_like_this_one() {
    let waits = history(&[(12, true); 8]);

    assert_eq!((waits.estimate(Seats(1), 1), waits.estimate(Seats(2), 3)), (range(10, 15), range(35, 40)));
    assert_eq!((waits.estimate(Seats(3), 1), waits.estimate(Seats(2), 4)), (None, None));
    assert_eq!(history(&[(12, true); 7]).estimate(Seats(2), 1), None);
}

#[test]
fn those_who_gave_up_after_a_long_wait_lengthen_the_estimate() {
    let with = |minutes| history(&[&[(12, true); 8][..], &[(minutes, false); 4]].concat()).estimate(Seats(2), 1);

    assert_eq!((with(1), with(38)), (range(10, 15), range(10, 40)));
}

#[test]
fn a_call_that_was_undone_ends_no_wait() {
    let mut counter = List::restaurant();
    for name in (0..8).map(|index| format!("p{index}")) {
        counter.party(&name, 2);
        counter.call(&name, None);
        counter.undo(&name);
        counter.wait("22m");
        counter.seat(&name, None);
    }
    let mut waits = Waits::default();

    counter.rows.events.chunks(3).for_each(|events| waits.learn(events, |_| Some(Seats(2))));

    assert_eq!(waits.estimate(Seats(2), 1), range(20, 25));
}
