//! What a grade does to a student's record.

use std::collections::BTreeMap;

use seatline_core::{Grade as Letter, Record, is_same_course, limit};

use crate::cell::{list, plain};

/// What a value that is no known grade can be said to mean.
#[rustfmt::skip]
pub const MEANINGS: &[(&str, &str)] = &[
    ("F", "Not passed"), ("P", "Passed, and meets any least grade"), ("IP", "In progress"), ("NR", "Not reported yet"),
    ("A", "A"), ("A-", "A-"), ("B+", "B+"), ("B", "B"), ("B-", "B-"), ("C+", "C+"), ("C", "C"), ("C-", "C-"),
    ("D+", "D+"), ("D", "D"), ("D-", "D-"),
];

/// In the order in which they are applied, so that a course that was failed and is being retaken stays in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Passed(Option<Letter>),
    /// Final, and earns nothing: failed, withdrawn or audited.
    NotPassed,
    InProgress,
    /// Incomplete or not yet reported.
    Pending,
}

impl Grade {
    /// `E` and numbers are not here, since they pass at one university and fail at the next.
    pub fn read(text: &str) -> Result<Self, &'static str> {
        let text = plain(text);
        let letter = text.to_uppercase().parse().ok();
        Ok(match text.as_str() {
            _ if letter.is_some() => Self::Passed(letter),
            "p" | "pass" | "passed" | "s" | "satisfactory" | "cr" | "credit" | "tr" | "transfer" => Self::Passed(None),
            "f" | "fail" | "failed" | "np" | "no pass" | "u" | "unsatisfactory" | "nc" | "no credit" | "w" | "wf"
            | "wp" | "withdrawn" | "au" | "audit" => Self::NotPassed,
            "ip" | "in progress" => Self::InProgress,
            "i" | "inc" | "incomplete" | "nr" | "ng" => Self::Pending,
            _ => {
                return Err(
                    "is not a grade that is known to pass or to fail (a letter can meet or miss a least grade, and P meets any)",
                );
            }
        })
    }

    pub fn apply(self, course: &str, record: &mut Record) {
        // A list stops growing just past its limit, which the check of the whole record then reports.
        let add = |courses: &mut Vec<String>| {
            if courses.len() <= limit::COURSES && !courses.iter().any(|other| is_same_course(other, course)) {
                courses.push(course.to_owned());
            }
        };
        match self {
            Self::Passed(_) => add(&mut record.completed),
            Self::InProgress => add(&mut record.in_progress),
            Self::NotPassed | Self::Pending => {}
        }
        if let Self::Passed(letter @ Some(better)) = self
            && letter > record.grade_in(course)
        {
            record.grades.retain(|other, _| !is_same_course(other, course));
            record.grades.insert(course.to_owned(), better);
        }
        if matches!(self, Self::Passed(_) | Self::NotPassed) {
            record.in_progress.retain(|other| !is_same_course(other, course));
        }
    }
}

/// A student's letters in one cell: `CS 101=B+; MATH 150=A`.
pub fn read(text: &str) -> Result<BTreeMap<String, Letter>, &'static str> {
    let pair = |item: &String| {
        let (course, letter) = item.rsplit_once('=')?;
        Some((course.trim().to_owned(), letter.trim().to_uppercase().parse().ok()?))
    };
    list::items(text)
        .iter()
        .map(pair)
        .collect::<Option<_>>()
        .ok_or("is not passing grades, such as CS 101=B+; MATH 150=A")
}

pub fn written(grades: &BTreeMap<String, Letter>) -> String {
    list::written(&Vec::from_iter(grades.iter().map(|(course, letter)| format!("{course}={letter}"))))
}
