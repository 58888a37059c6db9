//! The carts that are entered for each window's opening, and the draws that await them.
//!
//! A window's draw is not stored until it is made. Its id follows from its instant, and its seed from its id, so its
//! commitment can be published from the moment that the window is set.

use std::collections::BTreeSet;

use imbl::{OrdMap, OrdSet};

use super::List;
use crate::draw::{BatchId, Draw, Hash, Seed, Terms};
use crate::fault::Fault;
use crate::id::{PersonId, PoolId};
use crate::person::Student;
use crate::rules::Rule;
use crate::settings::{Capability, Settings};
use crate::time::Time;

/// The low bits of an id count the earlier draws of the same instant. There is one more whenever an entered student is
/// moved to a window that has opened.
const REPEAT_BITS: u32 = 16;

/// Each student whose cart is entered, after their window. Those who have none go by the general opening.
#[derive(Clone, Debug, Default)]
pub(super) struct Entered {
    students: OrdSet<(Option<Time>, PersonId)>,
    /// How many of their carts have each pool as a first choice.
    demand: OrdMap<PoolId, usize>,
}

fn wanted_by(student: Option<&Student>) -> impl Iterator<Item = PoolId> {
    let entered = student.filter(|student| student.account.entered_at.is_some());
    entered.into_iter().flat_map(|student| &student.account.cart).map(|item| item.pool)
}

impl Entered {
    pub fn update(&mut self, person: PersonId, old: Option<&Student>, new: Option<&Student>, settings: &Settings) {
        if !wanted_by(old).eq(wanted_by(new)) {
            wanted_by(old).for_each(|pool| *self.demand.entry(pool).or_default() -= 1);
            wanted_by(new).for_each(|pool| *self.demand.entry(pool).or_default() += 1);
        }
        let key = |student: &Student| student.account.entered_at.map(|_| (settings.window_for(student), person));
        let (old, new) = (old.and_then(key), new.and_then(key));
        if old != new {
            old.and_then(|old| self.students.remove(&old));
            self.students.extend(new);
        }
    }

    fn of(&self, window: Option<Time>) -> impl Iterator<Item = PersonId> {
        let onward = self.students.range((window, PersonId::FIRST)..);
        onward.take_while(move |(other, _)| *other == window).map(|(_, person)| *person)
    }
}

impl List {
    pub(super) fn index_entered(&mut self) {
        let mut entered = Entered::default();
        self.entered().for_each(|person| entered.update(person, None, self.student_of(person), self.settings()));
        self.entered = entered;
    }

    /// Everyone whose cart is entered.
    pub fn entered(&self) -> impl ExactSizeIterator<Item = PersonId> {
        self.entered.students.iter().map(|(_, person)| *person)
    }

    /// How many carts that have yet to be drafted have this pool as a first choice, whatever their window.
    pub fn carts_entered_with(&self, pool: PoolId) -> usize {
        if self.entered.students.is_empty() { 0 } else { self.entered.demand.get(&pool).copied().unwrap_or(0) }
    }

    /// Those whose carts are entered for the window that opens then.
    pub fn entered_for(&self, opening: Time) -> impl Iterator<Item = PersonId> {
        let without_window = self.entered.of(None).take_while(move |_| self.general_opening() == Some(opening));
        self.entered.of(Some(opening)).chain(without_window)
    }

    /// That of students who have no window. A term that anyone may enroll in at any time opened as it was made.
    fn general_opening(&self) -> Option<Time> {
        let at_any_time = (!self.settings().needs_opening).then_some(self.head.created_at);
        self.settings().opens_at.or_else(|| self.last_window()).or(at_any_time)
    }

    /// The first opening, past or future, for which carts are entered.
    pub(crate) fn next_window(&self) -> Option<Time> {
        let (first, _) = self.entered.students.get_min().filter(|_| self.settings().fair_opening)?;
        let own =
            self.entered.students.range((Some(Time::EARLIEST), PersonId::FIRST)..).next().and_then(|(time, _)| *time);
        own.into_iter().chain(self.general_opening().filter(|_| first.is_none())).min()
    }

    /// An opening waits while the term gives no seats, or an import is bringing some in.
    pub(super) fn can_draft(&self) -> bool {
        self.settings().open && !self.settings().is_on_hold() && self.import.is_none()
    }

    /// The opening whose carts are to be drafted now.
    pub fn due_window(&self) -> Option<Time> {
        self.next_window().filter(|opening| *opening <= self.as_of && self.can_draft())
    }

    /// From a window's opening until the seats and places of its entered carts have all been written.
    pub fn is_opening(&self) -> bool {
        self.head.is_drafting_window() || self.due_window().is_some()
    }

    /// Whether carts have yet to be drafted that go before anything that this student asks for.
    pub fn awaits_draft(&self, student: &Student) -> bool {
        let is_behind = |first: Time| first <= self.as_of && self.opening_for(student).is_none_or(|own| own >= first);
        self.is_opening() || self.next_window().is_some_and(is_behind) && !student.account.waives(Rule::NotOpen, &[])
    }

    /// The opening for which the student's cart is entered, or could be.
    pub fn window_to_enter(&self, student: &Student, now: Time) -> Result<Time, Fault> {
        match self.opening_for(student) {
            _ if !self.settings().fair_opening => Err(Fault::NoFairOpening),
            _ if self.head.pending_draft().is_some() => Err(Fault::DraftPending),
            None if self.awaits_opening(student) => Err(Fault::NoOpening { list: self.head.name.clone() }),
            Some(opening) if now < opening || self.entered_for(opening).next().is_some() => Ok(opening),
            _ => Err(Fault::AlreadyOpen),
        }
    }

    /// The openings that have yet to come, or to be drafted, the first first.
    pub fn windows_ahead(&self, now: Time) -> impl Iterator<Item = Time> {
        let settings = self.settings();
        let all = settings.windows.values().copied().chain(settings.opens_at).chain(self.own_openings());
        let is_drafted = settings.fair_opening
            && self.head.preset.has(Capability::Roster)
            && settings.archived.is_none()
            && self.head.pending_draft().is_none();
        let all = BTreeSet::from_iter(all.filter(|_| is_drafted)).into_iter();
        all.filter(move |opening| now < *opening || self.entered_for(*opening).next().is_some())
    }

    fn id_mask(&self) -> i64 {
        i64::from_be_bytes(Hash::of([&self.head.salt.0[..], b"windows"]).0.as_chunks().0[0])
    }

    fn id_of_window(&self, opening: Time) -> BatchId {
        let (mask, mut bits) = (self.id_mask(), opening.millis() << REPEAT_BITS);
        while self.draw_by_id(BatchId((bits ^ mask).to_be_bytes())).is_some() {
            bits += 1;
        }
        BatchId((bits ^ mask).to_be_bytes())
    }

    /// The opening that is ahead, and whose draw will have this id.
    pub fn window_with_id(&self, id: BatchId, now: Time) -> Option<Time> {
        let millis = (i64::from_be_bytes(id.0) ^ self.id_mask()) >> REPEAT_BITS;
        self.windows_ahead(now).find(|opening| opening.millis() == millis && self.id_of_window(*opening) == id)
    }

    /// The draw of a window that is ahead, as it is published. `seed` gives the seed that goes with an id.
    pub fn draw_of_window(&self, opening: Time, seed: impl FnOnce(BatchId) -> Seed) -> Draw {
        let (id, terms, (number, round)) = (self.id_of_window(opening), Terms::of_window(opening), self.next_draw());
        let commitment = seed(id).commitment(&self.head.slug, id, terms.method, None);
        Draw { number, round, id, terms, commitment, committed_at: self.head.created_at, closing: None, run: None }
    }
}
