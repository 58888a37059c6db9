//! Several nodes, each the real writer on the real store, under every mishap that a seed can arrange.
//!
//! `SIMULATION_OPERATIONS=1000000` searches further, from `SIMULATION_SEED` or 0. That variable alone replays one run.

mod machine;
mod oracle;
mod run;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use seatline_core::Preset;

use self::machine::{Disk, Fault};
use self::run::Run;

/// How often each thing happened.
type Tally = BTreeMap<&'static str, u64>;

/// Requests that reached a node, repeats included.
const OPERATIONS: &str = "operations";
/// A new database costs as much as a run, and one that has grown slows each commit.
const RUNS_ON_A_DISK: u64 = 100;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().expect("a number"))
}

#[test]
fn nodes_under_mishaps_answer_as_one_faultless_list_would() {
    let (first, operations) = (setting("SIMULATION_SEED"), setting("SIMULATION_OPERATIONS"));
    let (mut seed, mut tally, mut disk) = (first.unwrap_or(0), Tally::new(), Disk::new());
    let wanted = operations.unwrap_or(if first.is_some() { 1 } else { 6_500 });

    while tally.get(OPERATIONS).is_none_or(|done| *done < wanted) {
        let run = AssertUnwindSafe(|| Run::new(&disk, seed, Fault::ALL, &mut tally).play());
        assert!(
            catch_unwind(run).is_ok(),
            "replay it with SIMULATION_SEED={seed} cargo test --test core cluster::nodes"
        );
        seed += 1;
        if seed % RUNS_ON_A_DISK == 0 {
            disk = Disk::new();
        }
    }

    println!("seeds {}..{seed}: {tally:#?}", first.unwrap_or(0));
    let mishaps =
        ["crashes", "stalls", "clock jumps", "lost logs", "lost answers", "repeats", "replays", "reused keys"];
    let (faults, presets) =
        (Fault::ALL.iter().map(|fault| fault.name()), Preset::ALL.iter().map(|preset| preset.as_str()));
    for mishap in mishaps.into_iter().chain(faults).chain(presets) {
        assert!(wanted == 1 || tally.contains_key(mishap), "the runs had no {mishap}");
    }
}

/// Undoing a cancellation brings back a stay that has run out, which the reply must show as ended.
#[test]
fn a_reply_includes_what_its_command_made_due() {
    Run::new(&Disk::new(), 193, Fault::ALL, &mut Tally::new()).play();
}

#[test]
fn a_seed_replays_exactly() {
    let (disk, mut tallies) = (Disk::new(), [Tally::new(), Tally::new()]);

    let [first, second] = tallies.each_mut().map(|tally| Run::new(&disk, 3, Fault::ALL, tally).play());

    assert_eq!((first.entries, first.events), (second.entries, second.events));
    assert_eq!(tallies[0], tallies[1]);
}

#[test]
#[should_panic(expected = "was answered, though nothing was committed")]
fn control_an_answer_without_a_commit_is_caught() {
    Run::new(&Disk::new(), 0, &[Fault::FalseSuccess], &mut Tally::new()).play();
}

#[test]
#[should_panic(expected = "was said not to be applied")]
fn control_a_commit_that_is_reported_as_a_failure_is_caught() {
    Run::new(&Disk::new(), 0, &[Fault::FalseFailure], &mut Tally::new()).play();
}
