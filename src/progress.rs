//! Showing that long work is moving: a line for each stage, and a count every few seconds while it lasts.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anstream::eprintln;
use seatline_words::english::grouped;

const EVERY: Duration = Duration::from_secs(2);

/// A stage may end with the unit of its count: "Uploading, in MB".
pub fn on_stderr() -> impl Fn(&str, u64) {
    let last = RefCell::new((String::new(), Instant::now()));
    move |stage, count| {
        let (last_stage, shown_at) = &mut *last.borrow_mut();
        let (work, unit) = stage.split_once(", in").unwrap_or((stage, ""));
        if stage != last_stage {
            eprintln!("{work}…");
            (*last_stage, *shown_at) = (stage.to_owned(), Instant::now());
        } else if shown_at.elapsed() >= EVERY {
            eprintln!("  {}{unit}", grouped(count));
            *shown_at = Instant::now();
        }
    }
}
