//! What a grade does to a student's record.

use seatline_core::{Record, is_same_course, limit};

use crate::cell::plain;

/// In the order in which they are applied, so that a course that was failed and is being retaken stays in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Passed,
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
        let letter = text.strip_suffix(['+', '-']).unwrap_or(&text);
        Ok(match text.as_str() {
            _ if matches!(letter, "a" | "b" | "c" | "d") => Self::Passed,
            "p" | "pass" | "passed" | "s" | "satisfactory" | "cr" | "credit" | "tr" | "transfer" => Self::Passed,
            "f" | "fail" | "failed" | "np" | "no pass" | "u" | "unsatisfactory" | "nc" | "no credit" | "w" | "wf"
            | "wp" | "withdrawn" | "au" | "audit" => Self::NotPassed,
            "ip" | "in progress" => Self::InProgress,
            "i" | "inc" | "incomplete" | "nr" | "ng" => Self::Pending,
            _ => return Err("is not a grade that is known to pass or to fail"),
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
            Self::Passed => add(&mut record.completed),
            Self::InProgress => add(&mut record.in_progress),
            Self::NotPassed | Self::Pending => {}
        }
        if matches!(self, Self::Passed | Self::NotPassed) {
            record.in_progress.retain(|other| !is_same_course(other, course));
        }
    }
}
