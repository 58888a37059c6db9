//! Whether a section runs, and whether it needs permission, in the words of student systems.

use crate::cell::{is_absent, is_among, list, plain};
use crate::sheet::SKIP;
use crate::table::name_key;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Running {
    Yes,
    Cancelled,
    /// Its rows are not for this list.
    Skipped,
}

/// A section that is closed or full still runs, and its capacity keeps it so. `C` may be either closed or cancelled.
pub fn read(text: &str) -> Result<Running, &'static str> {
    let word = name_key(&plain(text));
    if is_absent(text)
        || is_among(
            "open o active a offered scheduled published closed full waitlist waitlisted wait w reopened",
            &word,
        )
    {
        Ok(Running::Yes)
    } else if word.starts_with("cancel") || is_among("x canc cxl notoffered", &word) {
        Ok(Running::Cancelled)
    } else if word == SKIP {
        Ok(Running::Skipped)
    } else {
        Err("does not say whether the section runs or is cancelled")
    }
}

/// `I` and `D` are an instructor's consent and a department's.
pub fn needs_permission(text: &str) -> Result<bool, &'static str> {
    let words = plain(text);
    let is_about_it = ["consent", "permission", "approval", "signature"].iter().any(|word| words.contains(word));
    match list::flag(text) {
        Ok(is_needed) => Ok(is_needed),
        _ if is_absent(text)
            || words.starts_with("no ")
            || words.starts_with("not ")
            || words.contains("not required") =>
        {
            Ok(false)
        }
        _ if is_about_it || is_among("i d instructor department dept required", &words) => Ok(true),
        Err(reason) => Err(reason),
    }
}
