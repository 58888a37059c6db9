//! Draws that anyone can check: a seed is committed to, the field is frozen, and the result follows from the two.
//!
//! [`Field::draw`] knows nothing of lists, so the same code gives the real result and [`verify`]s a published one.
//! `docs/draws.md` specifies it.

mod acceptance;
mod draft;
mod field;
mod hash;
mod numbers;
mod plan;
mod record;
mod summary;

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::field::{Award, Cap, Entrant, Field, Kept, Queued, Reserved, Seating, Wish, Won};
pub use self::hash::{BatchId, Hash, Pseudonym, Seed};
pub use self::numbers::Mix;
pub use self::plan::{Frozen, Holder, Pick, Task};
pub use self::record::{Discrepancy, Header, lines, verify};
pub use self::summary::{Demand, Summary};
use crate::contact::Contact;
use crate::entry::Entry;
use crate::flaw::Flaw;
use crate::id::{EntryId, PersonId};
use crate::input::{Invalid, check_codes, check_line, limit};
use crate::list::{Head, List};
use crate::person::Student;
use crate::time::Time;
use crate::word::words;

words! {
    #[schema(as = DrawMethod)]
    pub enum Method {
        /// Orders the line, which then moves as usual.
        Lottery = "lottery",
        /// Orders the line, and offers each person the best of their ranked choices that their priority allows.
        DeferredAcceptance = "deferred_acceptance",
        /// Students take turns to pick from their ranked carts.
        SnakeDraft = "snake_draft",
    }
}

words! {
    #[schema(as = DrawStage)]
    pub enum Stage {
        /// The seed is committed to, and people may enter.
        Open = "open",
        /// The field is frozen, and its digest is public.
        Closed = "closed",
        /// The result is being written, and nothing goes by it yet.
        Applying = "applying",
        Drawn = "drawn",
    }
}

/// What staff announce when they commit to a draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub method: Method,
    /// Describes a value that will become public after closing, such as a named day's lottery numbers.
    pub public_source: Option<String>,
    pub closes_at: Option<Time>,
    /// In a draft, the groups whose students pick first, in order. Everyone else is in one last tier.
    pub tiers: Vec<String>,
}

impl Terms {
    pub fn of(method: Method) -> Self {
        Self { method, public_source: None, closes_at: None, tiers: Vec::new() }
    }

    /// A student's tier in a draft, from zero.
    pub fn tier_of(&self, student: &Student) -> i16 {
        self.tiers.iter().position(|group| student.is_in(group)).unwrap_or(self.tiers.len()) as i16
    }

    pub fn check(&self, now: Time) -> Result<(), Invalid> {
        check_line("public_source", self.public_source.as_deref().unwrap_or_default(), limit::NOTE)?;
        check_codes("tiers", &self.tiers, limit::ITEMS)?;
        if self.public_source.as_ref().is_some_and(|source| source.trim().is_empty()) {
            return Err(Invalid::new("public_source", Flaw::BlankSource));
        }
        if self.closes_at.is_some_and(|closing| closing <= now) {
            return Err(Invalid::new("closes_at", Flaw::NotInTheFuture));
        }
        if self.method != Method::SnakeDraft && !self.tiers.is_empty() {
            return Err(Invalid::new("tiers", Flaw::TiersWithoutDraft));
        }
        Ok(())
    }
}

/// A list's one real draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    pub id: BatchId,
    pub terms: Terms,
    pub commitment: Hash,
    pub committed_at: Time,
    pub closing: Option<Closing>,
    pub run: Option<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Closing {
    pub at: Time,
    pub digest: Hash,
    /// Names the stored copy of the field.
    pub edition: u32,
    pub pools: usize,
    pub entrants: usize,
    /// The first entry that came too late.
    pub next_entry: EntryId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub at: Time,
    pub seed: Seed,
    pub public_value: Option<String>,
    /// How many [`Task`]s are done, which is where a job that was interrupted takes up.
    pub applied: usize,
    /// When the last of those was done. `None` once there are no more.
    pub advanced_at: Option<Time>,
    pub is_published: bool,
    /// Seats that were won but not given, because the person had left or no longer qualified.
    pub withheld: usize,
}

impl Draw {
    /// A job that has made no progress for this long is taken to have died.
    const TIMEOUT: Duration = Duration::from_secs(2);

    pub fn stage(&self) -> Stage {
        match (&self.closing, &self.run) {
            (_, Some(Run { is_published: true, .. })) => Stage::Drawn,
            (_, Some(_)) => Stage::Applying,
            (Some(_), None) => Stage::Closed,
            (None, None) => Stage::Open,
        }
    }

    /// The seed and what went with it, once the result stands.
    pub fn published(&self) -> Option<&Run> {
        self.run.as_ref().filter(|run| run.is_published)
    }

    /// When the draw was run and its first task that is not done, if there is one.
    pub fn resumes_from(&self) -> Option<(Time, usize)> {
        self.run.as_ref().filter(|run| run.advanced_at.is_some()).map(|run| (run.at, run.applied))
    }

    pub fn mix(&self) -> Option<Mix> {
        let (closing, run) = self.closing.as_ref().zip(self.run.as_ref())?;
        Some(Mix::new(run.seed, closing.digest, run.public_value.as_deref()))
    }
}

impl Head {
    /// The draw that the list is being held for. Switching `awaiting_draw` off sets it aside.
    pub fn pending_draw(&self) -> Option<&Draw> {
        self.draw.as_deref().filter(|draw| self.settings.awaiting_draw && draw.stage() != Stage::Drawn)
    }

    pub fn pending_draft(&self) -> Option<&Draw> {
        self.pending_draw().filter(|draw| draw.terms.method == Method::SnakeDraft)
    }

    /// Whether someone who confirms now is in the draw, which need not have been committed to yet.
    pub fn takes_entrants(&self) -> bool {
        self.settings.awaiting_draw && self.draw.as_ref().is_none_or(|draw| draw.closing.is_none())
    }

    pub fn has_set_draw_aside(&self) -> bool {
        !self.settings.awaiting_draw && self.draw.as_ref().is_some_and(|draw| draw.run.is_none())
    }

    pub fn is_applying_draw(&self) -> bool {
        self.draw.as_ref().is_some_and(|draw| draw.stage() == Stage::Applying)
    }

    /// When the draw is to be closed, or taken up again, though nobody asks.
    pub fn draw_due_at(&self) -> Option<Time> {
        match &self.draw.as_ref()?.run {
            Some(run) => Some(run.advanced_at?.plus(Draw::TIMEOUT)),
            None => self.pending_draw().filter(|draw| draw.stage() == Stage::Open)?.terms.closes_at,
        }
    }

    /// What stands for a person in the draw's record. Without the list's salt it leads to nobody.
    pub fn pseudonym(&self, draw: BatchId, person: PersonId) -> Pseudonym {
        let hash = Hash::of([&self.salt.0[..], &draw.0, &person.get().to_be_bytes()]);
        Pseudonym(std::array::from_fn(|index| hash.0[index]))
    }
}

impl List {
    /// The draw that placed an entry, and the number that its person drew.
    pub fn tie_breaker(&self, entry: &Entry) -> Option<(BatchId, u32)> {
        let draw = self.head().draw.as_ref().filter(|_| entry.place.is_drawn())?;
        let number = match draw.terms.method {
            // There the place is the turn at which the wish came up.
            Method::SnakeDraft => self.student_of(entry.person)?.account.draw_number?,
            _ => entry.place.get(),
        };
        Some((draw.id, number))
    }
}

/// What a draw needs to know of entries that memory does not hold.
#[derive(Clone, Debug, Default)]
pub struct Stakes {
    pub weights: HashMap<EntryId, u16>,
    /// The contacts of those who asked to share a number.
    pub sharers: HashMap<PersonId, Contact>,
}

#[derive(Clone, Debug)]
pub enum Step {
    /// Holds the list for a draw. The seed itself stays with the caller.
    Commit {
        id: BatchId,
        terms: Terms,
        commitment: Hash,
    },
    Close(Closing),
    /// Reveals the seed, which settles the result.
    Run {
        seed: Seed,
        public_value: Option<String>,
    },
    /// Does nothing unless exactly `from` tasks are done, so any number of jobs may try.
    Apply {
        /// When the draw that these tasks are of was run. After a rewind, the list's may be another.
        run_at: Time,
        from: usize,
        tasks: Vec<Task>,
    },
}

impl Step {
    /// The entries that it gives numbers to, some of which may have ended.
    pub(crate) fn numbered(&self) -> impl Iterator<Item = EntryId> {
        let tasks = if let Self::Apply { tasks, .. } = self { &tasks[..] } else { &[] };
        tasks.iter().filter_map(|task| if let Task::Number { entry, .. } = task { Some(*entry) } else { None })
    }
}
