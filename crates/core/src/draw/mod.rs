//! Draws that anyone can check: a seed is committed to, the field is frozen, and the result follows from the two.
//!
//! [`Field::draw`] knows nothing of lists, so the same code gives the real result and [`verify`]s a published one.
//! `docs/draws.md` specifies it.

mod acceptance;
mod draft;
mod drafted;
mod field;
mod hash;
mod numbers;
mod plan;
mod record;
mod summary;

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::drafted::{Drafted, Miss, WishResult};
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
use crate::list::Head;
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
    /// It closes and runs by itself as the list opens or, if it is a draft, as one window does.
    #[serde(default)]
    pub at_opening: bool,
    /// Staff know that a draw has been made, and are not asking for the same one twice.
    #[serde(default)]
    pub another_round: bool,
}

impl Terms {
    pub fn of(method: Method) -> Self {
        Self {
            method,
            public_source: None,
            closes_at: None,
            tiers: Vec::new(),
            at_opening: false,
            another_round: false,
        }
    }

    pub fn of_window(opening: Time) -> Self {
        Self { closes_at: Some(opening), at_opening: true, ..Self::of(Method::SnakeDraft) }
    }

    /// When the window opens whose entered carts it drafts, if it is such a draw.
    pub fn window(&self) -> Option<Time> {
        self.closes_at.filter(|_| self.at_opening && self.method == Method::SnakeDraft)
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
        if self.at_opening && self.method == Method::SnakeDraft {
            return Err(Invalid::new("at_opening", Flaw::DraftAtOpening));
        }
        for (field, is_given) in
            [("closes_at", self.closes_at.is_some()), ("public_source", self.public_source.is_some())]
        {
            if self.at_opening && is_given {
                return Err(Invalid::new(field, Flaw::NotAtOpening));
            }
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    /// How many draws the list had before it.
    #[serde(default)]
    pub number: u32,
    /// How many of those assigned places.
    #[serde(default)]
    pub round: u8,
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

impl Run {
    pub(crate) fn new(at: Time, seed: Seed, public_value: Option<String>) -> Self {
        Self { at, seed, public_value, applied: 0, advanced_at: Some(at), is_published: false, withheld: 0 }
    }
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

    /// A draft that follows other draws assigns none: it lines wishes up behind whoever already waits.
    pub fn assigns_places(&self) -> bool {
        self.terms.method != Method::SnakeDraft || self.number == 0 && !self.terms.at_opening
    }

    /// Whether even its last message has been written.
    pub fn is_finished(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.advanced_at.is_none())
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
        let is_pending = |draw: &&Draw| draw.stage() != Stage::Drawn && draw.terms.window().is_none();
        self.draw.as_deref().filter(is_pending).filter(|_| self.settings.awaiting_draw)
    }

    pub fn pending_draft(&self) -> Option<&Draw> {
        self.pending_draw().filter(|draw| draw.terms.method == Method::SnakeDraft)
    }

    /// Whether someone who confirms now is in the draw, which need not have been committed to yet.
    pub fn takes_entrants(&self) -> bool {
        self.settings.awaiting_draw && self.pending_draw().is_none_or(|draw| draw.closing.is_none())
    }

    /// Whether it was there when the pending draw closed, or has been drawn.
    pub fn has_frozen(&self, entry: &Entry) -> bool {
        let closing = self.draw.as_ref().filter(|_| !self.takes_entrants()).and_then(|draw| draw.closing);
        entry.place.is_drawn() || closing.is_some_and(|closing| entry.id < closing.next_entry)
    }

    pub fn has_set_aside(&self, draw: &Draw) -> bool {
        let is_awaited = self.pending_draw().is_some_and(|pending| pending.id == draw.id);
        draw.run.is_none() && draw.terms.window().is_none() && !is_awaited
    }

    pub fn has_set_draw_aside(&self) -> bool {
        self.draw.as_ref().is_some_and(|draw| self.has_set_aside(draw))
    }

    /// The round whose places are only partly written.
    pub fn round_being_applied(&self) -> Option<u8> {
        self.draw
            .as_ref()
            .filter(|draw| draw.stage() == Stage::Applying && draw.assigns_places())
            .map(|draw| draw.round)
    }

    pub fn is_drafting_window(&self) -> bool {
        self.draw
            .as_ref()
            .is_some_and(|draw| draw.stage() == Stage::Applying && draw.terms.at_opening && !draw.assigns_places())
    }

    /// When the draw is to be closed, or taken up again, though nobody asks.
    pub(crate) fn draw_due_at(&self) -> Option<Time> {
        match &self.draw.as_ref()?.run {
            Some(run) => Some(run.advanced_at?.plus(Draw::TIMEOUT)),
            None => {
                self.pending_draw().filter(|draw| draw.stage() == Stage::Open || draw.terms.at_opening)?.terms.closes_at
            }
        }
    }

    /// What stands for a person in the draw's record. Without the list's salt it leads to nobody.
    pub fn pseudonym(&self, draw: BatchId, person: PersonId) -> Pseudonym {
        let hash = Hash::of([&self.salt.0[..], &draw.0, &person.get().to_be_bytes()]);
        Pseudonym(std::array::from_fn(|index| hash.0[index]))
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
    /// Commits to, closes and runs the draft of a window that is due, unless another job has.
    OpenWindow {
        /// As it was published beforehand.
        draw: Box<Draw>,
        closing: Closing,
        seed: Seed,
    },
    /// Does nothing unless exactly `from` tasks are done, so any number of jobs may try.
    Apply {
        draw: BatchId,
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
