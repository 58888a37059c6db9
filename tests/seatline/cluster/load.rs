//! Steady writes to a list while something goes wrong, and holding the nodes to what they answered.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::{Client, Ending, Fields, List, Reply, TIMEOUT, eventually, in_parallel};

const WRITERS: usize = 12;
const MOST_WRITES: usize = 50_000;
/// Far longer than any of a node's own timeouts, so only a hang exceeds it.
pub const NO_HANG: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Acknowledged,
    NotApplied,
    Unknown,
}

impl Answer {
    #[track_caller]
    pub fn of(reply: &Reply) -> Self {
        if reply.status == 201 {
            return Self::Acknowledged;
        }
        let problem = reply.is(503);
        assert!(reply.header("retry-after").parse::<u32>().is_ok(), "no Retry-After with {problem}");
        match problem.text("code") {
            "unavailable" => Self::NotApplied,
            "outcome_unknown" => Self::Unknown,
            other => panic!("a write was refused as {other}"),
        }
    }
}

/// A walk-in has no address to be recognised by, so only the key keeps a repeat from making a second entry.
pub fn add_walk_in(list: &Client, name: &str) -> Reply {
    list.keyed(name).post("/entries", json!({"name": name}))
}

#[track_caller]
pub fn add_walk_in_patiently(list: &Client, name: &str) -> Value {
    let is_acknowledged = |reply: &Reply| Answer::of(reply) == Answer::Acknowledged;
    eventually("a write to be taken", || Some(add_walk_in(list, name)).filter(is_acknowledged)).json()
}

pub fn names(list: &List) -> Vec<String> {
    list.entries("").iter().map(|entry| entry.text("name").to_owned()).collect()
}

struct Write {
    name: String,
    answer: Answer,
    took: Duration,
    ended: Instant,
}

#[derive(Default)]
pub struct Load {
    writes: Mutex<Vec<Write>>,
    begun: AtomicUsize,
    is_over: AtomicBool,
}

impl Load {
    /// Writes through these nodes from before `mishap` until they are taking writes again after it.
    pub fn during(nodes: &[List], mishap: impl FnOnce(&Self)) -> Self {
        let load = Self::default();
        thread::scope(|scope| {
            let _ending = Ending(&load.is_over);
            for node in nodes.iter().cycle().take(WRITERS) {
                scope.spawn(|| load.write_to(node));
            }
            load.sees(100, Answer::Acknowledged);
            mishap(&load);
            load.sees(100, Answer::Acknowledged);
        });
        load
    }

    fn write_to(&self, list: &List) {
        let began = Instant::now();
        while !self.is_over.load(Ordering::SeqCst) && began.elapsed() < 2 * TIMEOUT {
            let number = self.begun.fetch_add(1, Ordering::SeqCst);
            assert!(number < MOST_WRITES, "the load has run for too long");
            let (name, started) = (format!("guest-{number}"), Instant::now());
            let answer = Answer::of(&add_walk_in(list, &name));
            let write = Write { name, answer, took: started.elapsed(), ended: Instant::now() };
            self.writes.lock().expect("an unpoisoned lock").push(write);
            if answer != Answer::Acknowledged {
                thread::sleep(Duration::from_millis(100));
            }
        }
    }

    pub fn count(&self, answer: Answer) -> usize {
        self.writes.lock().expect("an unpoisoned lock").iter().filter(|write| write.answer == answer).count()
    }

    /// Waits for this many more such answers.
    #[track_caller]
    pub fn sees(&self, more: usize, answer: Answer) {
        let wanted = self.count(answer) + more;
        eventually(&format!("{more} more {answer:?}"), || (self.count(answer) >= wanted).then_some(()));
    }

    /// Every answer was prompt and true, and sending the doubtful writes again leaves exactly one entry for each.
    pub fn was_answered_truly(self, mishap: &str, nodes: &[List]) {
        let counts = [Answer::Acknowledged, Answer::NotApplied, Answer::Unknown].map(|answer| self.count(answer));
        let writes = self.writes.into_inner().expect("an unpoisoned lock");
        let (acknowledged, doubtful): (Vec<_>, Vec<_>) =
            writes.iter().partition(|write| write.answer == Answer::Acknowledged);
        let gap = acknowledged.windows(2).map(|pair| pair[1].ended - pair[0].ended).max().unwrap_or_default();
        let slowest = writes.iter().map(|write| write.took).max().unwrap_or_default();
        println!("{mishap}: {counts:?} acknowledged, unavailable, unknown; gap {gap:.1?}; slowest {slowest:.1?}");
        assert!(slowest < NO_HANG, "a write hung for {slowest:?}");

        nodes.iter().for_each(|node| is_back(node));
        let stored = tally(&nodes[0]);
        for Write { name, answer, .. } in &writes {
            match (answer, stored.get(name)) {
                (Answer::Acknowledged | Answer::Unknown, Some(1)) | (Answer::NotApplied | Answer::Unknown, None) => {}
                (_, entries) => panic!("{name} was {answer:?}, and has {entries:?} entries"),
            }
        }
        let again: Vec<_> = doubtful.iter().chain(acknowledged.iter().take(20)).collect();
        in_parallel(again.len(), 16, |index| add_walk_in_patiently(&nodes[index % nodes.len()], &again[index].name));
        let once_each = writes.iter().map(|write| (write.name.clone(), 1)).collect();
        assert!(nodes.iter().all(|node| tally(node) == once_each), "a retry did not leave exactly one entry");
    }
}

/// Waits until the node has found its database again.
#[track_caller]
pub fn is_back(list: &Client) {
    eventually("the node to recover", || (list.get("/entries?limit=1").status != 503).then_some(()));
}

/// How many entries each of the load's names has.
fn tally(list: &List) -> BTreeMap<String, usize> {
    let mut tally = BTreeMap::new();
    for name in names(list).into_iter().filter(|name| name.starts_with("guest-")) {
        *tally.entry(name).or_default() += 1;
    }
    tally
}
