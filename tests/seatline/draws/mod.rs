//! Draws, by API, page and command line.

mod console;
mod draft;
mod lottery;
mod rounds;

use serde_json::{Value, json};

use crate::harness::{List, Site};

fn commit(list: &List, terms: Value) -> Value {
    list.post("/draw", terms).is(201)
}

fn close(list: &List) -> Value {
    list.post("/draw/close", json!({})).is(200)
}

fn close_and_run(list: &List) -> Value {
    close(list);
    list.post("/draw/run", json!({})).is(200)
}

/// The public record, once the command line has verified it with no database.
#[track_caller]
fn verified_record(site: &Site, list: &List) -> String {
    let record = list.public.get("/draw/record").body;
    let file = site.database.file("record.jsonl", &record);
    let verdict = crate::harness::Database::on_sqlite().run(&["draw", "verify", &file]).succeeded();
    assert!(verdict.starts_with("The record holds"), "{verdict}");
    record
}
