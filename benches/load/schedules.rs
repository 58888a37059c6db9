//! Schedules that the rules should allow, worked out without the server's own code.

use anyhow::{Context, Result};
use serde_json::Value;

/// The first and last day of the catalog's term.
pub const CLASSES: [&str; 2] = ["2024-09-26", "2024-12-06"];

pub struct Section {
    pub code: String,
    pub course: String,
    meetings: Vec<Meeting>,
}

/// Times and dates are kept as text, which sorts as they do.
struct Meeting {
    days: Vec<Value>,
    hours: [String; 2],
    dates: [String; 2],
}

impl Section {
    pub fn new(pool: &Value) -> Result<Self> {
        let text = |value: &Value, otherwise: &str| value.as_str().unwrap_or(otherwise).to_owned();
        let meeting = |meeting: &Value| Meeting {
            days: meeting["days"].as_array().cloned().unwrap_or_default(),
            hours: [text(&meeting["start"], ""), text(&meeting["end"], "")],
            dates: [text(&meeting["from"], CLASSES[0]), text(&meeting["until"], CLASSES[1])],
        };
        let meetings = pool["meetings"].as_array().context("no meetings")?.iter().map(meeting).collect();
        Ok(Self { code: text(&pool["code"], ""), course: text(&pool["course"], ""), meetings })
    }

    fn goes_with(&self, other: &Self) -> bool {
        let clashes = |ours: &Meeting| other.meetings.iter().any(|theirs| ours.overlaps(theirs));
        self.course != other.course && !self.meetings.iter().any(clashes)
    }
}

impl Meeting {
    fn overlaps(&self, other: &Self) -> bool {
        (self.hours[0] < other.hours[1] && other.hours[0] < self.hours[1])
            && (self.dates[0] <= other.dates[1] && other.dates[0] <= self.dates[1])
            && self.days.iter().any(|day| other.days.contains(day))
    }
}

/// For each student, the indexes of `count` sections. Every run draws the same ones.
pub fn plan(sections: &[Section], students: usize, count: usize) -> Vec<Vec<usize>> {
    let mut state = 1_u64;
    let mut draw = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % sections.len()
    };
    let mut schedules = vec![Vec::<usize>::new(); students];
    for schedule in &mut schedules {
        while schedule.len() < count {
            let drawn = draw();
            if schedule.iter().all(|held| sections[*held].goes_with(&sections[drawn])) {
                schedule.push(drawn);
            }
        }
    }
    schedules
}
