//! Keeping people told, hearing them back, and letting them change their minds.

mod announcements;
mod bounces;
mod clinics;
mod launches;
mod life;
mod look;
mod replies;
mod requests;
mod schools;
mod told;

use serde_json::{Value, json};

use crate::harness::{Entry, List, Site};

const MONDAY: &str = "2099-03-02T10:00:00Z";
const TUESDAY: &str = "2099-03-03T10:00:00Z";
const FRIDAY: &str = "2099-03-06T10:00:00Z";
const PAST: &str = "2020-03-02T10:00:00Z";

fn dated(code: &str, capacity: u32, start: &str) -> Value {
    json!({"code": code, "title": code, "capacity": capacity, "starts_at": start})
}

/// It has no quiet hours, so that its offers go out whenever a test runs.
fn clinic(site: &Site, mut settings: Value) -> List {
    settings["quiet_hours"] = Value::Null;
    site.list_with("clinic", settings)
}

fn page_of(list: &List, rest: &str) -> String {
    format!("/staff/lists/{}{rest}", list.slug)
}

fn entry_page(list: &List, entry: &Entry, rest: &str) -> String {
    page_of(list, &format!("/entries/{}{rest}", entry["number"]))
}

fn count(list: &List, kind: &str) -> usize {
    list.outbox("").iter().filter(|message| message["kind"] == kind).count()
}
