//! The students, and what each has been told about their own entries.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Instant;

use fastrand::Rng;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::campus::YEARS;
use super::catalog::{Catalog, HOT};
use crate::api::{Scratch, Session};
use crate::{Result, Stage};

pub(super) const COURSES_EACH: usize = 12;
/// After so many refusals in a row a section is tried only now and then.
const SHUNNED: u8 = 4;

/// The last that the server acknowledged of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Told {
    Joined,
    /// It may have been given a seat since.
    Waiting,
    Cancelled,
}

#[derive(Clone)]
pub(super) struct Entry {
    /// The API names an entry by its id and pages by its number, and neither shows the other's.
    pub id: Option<Box<str>>,
    pub number: Option<u32>,
    pub student: u32,
    pub section: u32,
    pub told: Told,
    /// A write that concerns it has yet to be answered.
    pub is_busy: bool,
}

#[derive(Clone, Default)]
pub(super) struct Student {
    pub token: String,
    /// Indexes of live entries.
    pub entries: Vec<usize>,
    /// Sections that unanswered writes ask for.
    pub asked: Vec<usize>,
    /// When each message that has yet to arrive was asked for.
    pub mails: VecDeque<Instant>,
}

#[derive(Clone)]
pub(super) struct Students {
    pub all: Vec<Student>,
    /// Every entry that was ever acknowledged.
    pub entries: Vec<Entry>,
    pub use_pages: bool,
}

#[derive(Deserialize)]
struct SignedIn {
    token: String,
}

pub(super) fn roster_id(student: usize) -> String {
    format!("s{student}")
}

impl Students {
    pub async fn enrol(stage: &Stage, list: &Scratch, catalog: &Catalog, count: usize) -> Result<Self> {
        let all = RefCell::new(Vec::from_iter(std::iter::repeat_with(Student::default).take(count)));
        let enrol = async |session: &mut Session, student: usize| {
            let (id, dice) = (roster_id(student), &mut Rng::with_seed(student as u64));
            let courses = &catalog.earlier_courses;
            let completed: Vec<_> = (0..dice.usize(16..=40)).map(|_| &courses[dice.usize(..courses.len())]).collect();
            let record = json!({
                "email": stage.address(&id),
                "name": format!("Student {student}"),
                "groups": [YEARS[student % YEARS.len()]],
                "completed": completed,
            });
            session.send::<IgnoredAny>("PUT", format!("{}/people/{id}", list.path), record).await?;
            let SignedIn { token } =
                session.send("POST", format!("{}/sign-in", list.path), json!({"person": id})).await?;
            all.borrow_mut()[student].token = token;
            stage.step("Adding the students", student);
            Ok(())
        };
        stage.api.each(count, enrol).await?;
        Ok(Self { all: all.into_inner(), entries: Vec::new(), use_pages: false })
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn load(&self, student: usize) -> usize {
        self.all[student].entries.len() + self.all[student].asked.len()
    }

    /// An entry that the student can name and that nothing is being done to, among those that pass the test.
    pub fn free_entry(&self, student: usize, dice: &mut Rng, test: impl Fn(&Entry) -> bool) -> Option<usize> {
        let own = &self.all[student].entries;
        let from = dice.usize(..own.len().max(1));
        let is_named = |entry: &Entry| if self.use_pages { entry.number.is_some() } else { entry.id.is_some() };
        let is_free = |entry: &Entry| !entry.is_busy && is_named(entry) && test(entry);
        own[from..].iter().chain(&own[..from]).copied().find(|it| is_free(&self.entries[*it]))
    }

    /// Takes in that the server has made an entry.
    pub fn acknowledge(&mut self, student: usize, section: usize, told: Told, id: Option<&str>) {
        self.all[student].entries.push(self.entries.len());
        let (student, section) = (student as u32, section as u32);
        self.entries.push(Entry { id: id.map(Into::into), number: None, student, section, told, is_busy: false });
    }

    fn sections(&self, student: usize) -> impl Iterator<Item = usize> {
        let own = &self.all[student];
        own.entries.iter().map(|entry| self.entries[*entry].section as usize).chain(own.asked.iter().copied())
    }

    pub fn has_asked_for(&self, student: usize, section: usize) -> bool {
        self.sections(student).any(|own| own == section)
    }

    /// An ordinary section that fits the timetable, as far as the student can tell.
    pub fn find_section(&self, student: usize, catalog: &Catalog, dice: &mut Rng) -> Option<usize> {
        (0..40).find_map(|_| {
            let index = dice.usize(HOT..catalog.sections.len());
            let section = &catalog.sections[index];
            let clashes = |own: usize| {
                catalog.sections[own].course == section.course || catalog.sections[own].week.overlaps(&section.week)
            };
            let is_shunned = section.refusals >= SHUNNED && dice.u8(..16) > 0;
            (!is_shunned && !self.sections(student).any(clashes)).then_some(index)
        })
    }
}
