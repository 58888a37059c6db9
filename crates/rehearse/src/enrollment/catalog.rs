//! The sections, as the server describes them, and what students type to find them.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::students::COURSES_EACH;
use super::{Size, campus};
use crate::api::{Scratch, Session, encoded};
use crate::{Error, Result, Stage};

const USUAL_STUDENTS: usize = 40_000;
/// The courses that everyone wants. They come first among the sections.
pub(super) const HOT: usize = 5;
pub(super) const HOT_SEATS: u32 = 30;
const QUERIES: usize = 20_000;

#[derive(Deserialize)]
struct Pool {
    code: String,
    capacity: Option<u32>,
    within: Option<String>,
    course: Option<String>,
    title: Option<String>,
    instructor: Option<String>,
    prerequisites: Option<String>,
    #[serde(default)]
    bundle: Vec<String>,
    #[serde(default)]
    meetings: Vec<Meeting>,
}

#[derive(Deserialize)]
struct Meeting {
    days: Vec<String>,
    start: String,
    end: String,
}

/// The quarters of an hour that are taken, on each day.
#[derive(Clone, Copy, Default)]
pub(super) struct Week([u128; 7]);

impl Week {
    fn of(meetings: &[Meeting]) -> Self {
        let minutes = |time: &str| time.split(':').fold(0, |sum, part| sum * 60 + part.parse::<u32>().unwrap_or(0));
        let mut week = Self::default();
        for Meeting { days, start, end } in meetings {
            let quarters = (minutes(start) / 15..minutes(end).div_ceil(15).min(96)).fold(0, |bits, it| bits | 1 << it);
            for (taken, day) in week.0.iter_mut().zip(["mon", "tue", "wed", "thu", "fri", "sat", "sun"]) {
                *taken |= if days.iter().any(|own| own == day) { quarters } else { 0 };
            }
        }
        week
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }
}

#[derive(Clone, Default)]
pub(super) struct Section {
    pub code: String,
    /// The code as it goes into a path, and into JSON.
    pub in_path: String,
    pub quoted: String,
    pub course: usize,
    pub capacity: Option<u32>,
    pub week: Week,
    /// How often in a row it has refused someone. Word gets around, and few try a section that keeps refusing.
    pub refusals: u8,
}

#[derive(Clone)]
pub(super) struct Catalog {
    pub sections: Vec<Section>,
    /// Ready to go into a query string.
    pub queries: Vec<String>,
    /// The courses that students may have completed.
    pub earlier_courses: Vec<String>,
}

impl Catalog {
    pub async fn set_up(stage: &Stage, list: &Scratch, size: &Size) -> Result<Self> {
        let path = format!("{}/pools", list.path);
        stage.step("Adding the sections", 0);
        match &size.catalog {
            Some(file) => import(stage, list, file).await?,
            None => {
                let count = (size.students.unwrap_or(USUAL_STUDENTS) * 3 / 10).max(120);
                let add = async |session: &mut Session, index| {
                    session.send::<IgnoredAny>("POST", &path, campus::section(index)).await.map(drop)
                };
                stage.api.each(count, add).await?;
            }
        }
        let mut pools: Vec<Pool> = Vec::new();
        stage.api.walk(&path, |pool| pools.push(pool)).await?;
        let parents: HashSet<_> = pools.iter().filter_map(|pool| pool.within.clone()).collect();
        pools.retain(|pool| !parents.contains(&pool.code) && pool.capacity != Some(0) && pool.bundle.is_empty());
        pools.sort_by(|a, b| a.code.cmp(&b.code));
        Rng::with_seed(0).shuffle(&mut pools);
        pools.sort_by_key(|pool| pool.prerequisites.is_some());
        if pools.len() < HOT + 2 * COURSES_EACH {
            let detail = format!("the catalog has only {} sections that can be taken alone", pools.len());
            return Err(Error::Unusable(detail));
        }
        for pool in &mut pools[..HOT] {
            let (path, patch) = (format!("{path}/{}", encoded(&pool.code)), json!({"capacity": HOT_SEATS}));
            stage.api.session().send::<IgnoredAny>("PATCH", path, patch).await?;
            pool.capacity = Some(HOT_SEATS);
        }
        Ok(Self::of(&pools, size.catalog.is_some()))
    }

    fn of(pools: &[Pool], is_real: bool) -> Self {
        let mut courses: HashMap<&str, usize> = HashMap::new();
        let sections = pools.iter().map(|pool| {
            let next = courses.len();
            Section {
                course: *courses.entry(pool.course.as_ref().unwrap_or(&pool.code)).or_insert(next),
                code: pool.code.clone(),
                in_path: encoded(&pool.code),
                quoted: json!(pool.code).to_string(),
                capacity: pool.capacity,
                week: Week::of(&pool.meetings),
                refusals: 0,
            }
        });
        let sections = sections.collect();
        let mut named: Vec<_> = courses.into_keys().map(str::to_owned).collect();
        named.sort();
        let dice = &mut Rng::with_seed(1);
        Self {
            sections,
            queries: (0..QUERIES).map(|_| query(&pools[popular(pools.len(), dice)], dice)).collect(),
            earlier_courses: if is_real { named } else { campus::introductions() },
        }
    }

    /// How many students' schedules leave a sixth of the seats free.
    pub fn students_seated(&self) -> usize {
        let seats: usize = self.sections.iter().map(|section| section.capacity.unwrap_or(100).min(500) as usize).sum();
        (seats * 5 / 6 / COURSES_EACH).next_multiple_of(100).min(USUAL_STUDENTS)
    }
}

/// One of so many sections. Three times in ten it is a hot one.
pub(super) fn popular(sections: usize, dice: &mut Rng) -> usize {
    if dice.u8(..10) < 3 { dice.usize(..HOT) } else { dice.usize(HOT..sections) }
}

async fn import(stage: &Stage, list: &Scratch, file: &[u8]) -> Result<()> {
    let report: Value = stage.api.session().upload(format!("{}/import?kind=catalog", list.path), file).await?;
    match report["written"].as_bool() {
        Some(true) => Ok(()),
        _ => Err(Error::Unusable("the catalog has bad rows; `seatline import catalog --dry-run` names them".into())),
    }
}

/// Codes as people type them, words of the title, names, slips of the finger, filters, and searches that find nothing.
fn query(pool: &Pool, dice: &mut Rng) -> String {
    let course = pool.course.as_ref().unwrap_or(&pool.code);
    let words: Vec<_> =
        pool.title.as_deref().unwrap_or(course).split_whitespace().filter(|word| word.len() > 2).collect();
    let word = |dice: &mut Rng| dice.choice(&words).map_or(course.as_str(), |word| *word).to_lowercase();
    let (text, filters) = match dice.u8(..20) {
        0..4 => (course.clone(), ""),
        4..6 => (course.to_lowercase().replace([' ', '-'], ""), ""),
        6..8 => (course.split([' ', '-']).next().unwrap_or(course).to_owned(), "&open=true"),
        8..11 => (word(dice), ""),
        11..14 => (format!("{} {}", word(dice), word(dice)), ""),
        14..16 => {
            (pool.instructor.as_deref().and_then(|name| name.split(' ').next_back()).unwrap_or(course).into(), "")
        }
        16 => (word(dice), "&days=mon,wed,fri&from=10:00"),
        17 | 18 => {
            let mut letters: Vec<_> = word(dice).chars().collect();
            letters.remove(dice.usize(..letters.len()));
            (letters.into_iter().collect(), "")
        }
        _ => (std::iter::repeat_with(|| dice.lowercase()).take(8).collect(), ""),
    };
    format!("q={}{filters}&limit=20", encoded(&text))
}
