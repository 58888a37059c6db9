//! Draws, driven as the engine drives them.

mod admissions;
mod chance;
mod draft;
mod lottery;
mod record;

use std::sync::Arc;

use seatline_core::draw::{Award, BatchId, Closing, Draw, Frozen, Method, Seed, Stakes, Step, Task, Terms};
use seatline_core::{Actor, Command, EventKind, PersonId, Reason};

use crate::harness::{List, STAFF};
use crate::reply::Reply;

const ID: BatchId = BatchId([1; 8]);

fn seed(number: u64) -> Seed {
    Seed(std::array::from_fn(|index| number.to_be_bytes()[index % 8]))
}

/// A draw between its closing and its run.
struct Closed {
    seed: Seed,
    frozen: Frozen,
}

impl List {
    fn step(&mut self, actor: Actor, step: Step) -> Reply {
        self.run(actor, Command::Draw(Box::new(step)))
    }

    fn latest_draw(&self) -> Arc<Draw> {
        self.state.head().draw.clone().expect("a draw")
    }

    fn terms(&self) -> Terms {
        self.state.head().draw.as_ref().expect("a draw").terms.clone()
    }

    fn commit_to(&mut self, terms: Terms, seed: Seed) -> Reply {
        let commitment = seed.commitment("spring", ID, terms.method, terms.public_source.as_deref());
        self.step(STAFF, Step::Commit { id: ID, terms, commitment })
    }

    fn close(&mut self, seed: Seed, stakes: &Stakes) -> Closed {
        let frozen = self.state.freeze(ID, &self.terms(), stakes, self.now);
        let (pools, entrants, next_entry) = (frozen.field.pools.len(), frozen.holders.len(), self.state.next_entry());
        let closing = Closing { at: self.now, digest: frozen.field.digest(), edition: 1, pools, entrants, next_entry };
        self.step(STAFF, Step::Close(closing)).is_ok();
        Closed { seed, frozen }
    }

    fn commit_and_close(&mut self, terms: Terms, number: u64) -> Closed {
        self.commit_to(terms, seed(number)).is_ok();
        self.close(seed(number), &Stakes::default())
    }

    /// Reveals the seed, and applies nothing yet.
    fn reveal(&mut self, closed: &Closed, public_value: Option<&str>) -> (Vec<Award>, Vec<Task>) {
        self.step(STAFF, Step::Run { seed: closed.seed, public_value: public_value.map(Into::into) }).is_ok();
        let draw = self.state.head().draw.clone().expect("a draw");
        let awards = closed.frozen.field.draw(draw.terms.method, draw.mix().expect("a seed"));
        let tasks = closed.frozen.tasks(&draw, &awards);
        (awards, tasks)
    }

    /// From the stored rows each time, as after a crash.
    fn apply(&mut self, tasks: &[Task]) {
        while let Some((run_at, from)) = self.state.head().draw.as_ref().and_then(|draw| draw.resumes_from()) {
            let draw = self.latest_draw().id;
            self.step(Actor::System, Step::Apply { draw, run_at, from, tasks: Task::step(&tasks[from..]).to_vec() })
                .is_ok();
            self.state = self.rows.load();
        }
    }

    fn finish(&mut self, closed: &Closed) -> Vec<Award> {
        let (awards, tasks) = self.reveal(closed, None);
        self.apply(&tasks);
        awards
    }

    fn draw(&mut self, method: Method, number: u64) {
        let closed = self.commit_and_close(Terms::of(method), number);
        self.finish(&closed);
    }

    fn withheld(&self) -> usize {
        self.state.head().draw.as_ref().and_then(|draw| draw.published()).expect("a result").withheld
    }

    /// Who was given which pools by the draw itself, as opposed to the line after it.
    fn won(&self) -> Vec<(PersonId, Vec<usize>)> {
        let grants = self.rows.events.iter().filter(|event| {
            event.reason == Some(Reason::Draw) && matches!(event.kind, EventKind::Invited | EventKind::Joined)
        });
        let won = grants.map(|event| {
            let person = self.rows.entries[&event.entry.expect("an entry")].person;
            (person, event.facts.granted.iter().map(|pool| pool.index()).collect())
        });
        let mut won: Vec<_> = won.collect();
        won.sort();
        won
    }
}
