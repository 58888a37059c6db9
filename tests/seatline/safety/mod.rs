//! Nothing stops, is lost or leaks under the default settings.

mod erased;
mod floods;
mod held;
mod ids;
mod imports;
mod offers;
mod onlookers;
mod origins;
mod reading;
mod replies;
mod requests;
mod unproven;
mod visits;

use serde_json::Value;

use crate::harness::{List, Reply};

fn import(list: &List, kind: &str, file: &str) -> Reply {
    list.send(reqwest::Method::POST, &format!("/import?kind={kind}"), Some(("text/csv", file.to_owned())))
}

/// A file of this many people, each with these further cells.
fn people(count: usize, columns: &str, cells: &str) -> String {
    let rows = (0..count).map(|number| format!("p{number}@example.org,{cells}\n"));
    format!("email,{columns}\n{}", rows.collect::<String>())
}

fn statuses(entries: &[Value]) -> Vec<&str> {
    entries.iter().filter_map(|entry| entry["status"].as_str()).collect()
}
