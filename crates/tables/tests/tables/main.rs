//! Files in, pools, people, enrollments or messages out.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod columns;
mod damaged_files;
mod enrollments;
mod fuzz;
mod links;
mod meetings;
mod memory;
mod questions;
mod real_catalogs;
mod roster;
mod round_trips;
mod rules;
mod saved_forms;
mod sections;
mod student_systems;
mod values;
mod waitlists;
mod writing;

use std::io::Cursor;

use seatline_core::{Head, List, ListId, Preset, Salt, Settings, Zone};
use seatline_tables::{Catalog, Error, ImportOptions, Survey};
use serde_json::Value;

/// Each is `FIELD=COLUMN` as for `--map`, or else another flag with its value.
fn options(flags: &[&str]) -> ImportOptions {
    let list = empty_list();
    let mut options = ImportOptions::for_list(list.head(), list.head().created_at);
    let pair = |text: &str| text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).unwrap();
    for flag in flags {
        match flag.split_once(' ').unwrap_or((flag, "")) {
            ("--value", value) => options.mapping.values.push(value.parse().unwrap()),
            ("--assume", answer) => options.mapping.assume.extend([pair(answer)]),
            ("--term", term) => options.mapping.term = Some(term.into()),
            ("--skip-bad-rows", _) => options.skip_bad_rows = true,
            _ => options.mapping.map.push(pair(flag)),
        }
    }
    options
}

fn read_with(file: impl AsRef<[u8]>, flags: &[&str]) -> Result<Catalog, Error> {
    Catalog::read(Cursor::new(file), &options(flags), &mut Survey::default())
}

fn new_york() -> Zone {
    "America/New_York".parse().unwrap()
}

fn empty_list() -> List {
    List::new(Head {
        id: ListId::FIRST,
        slug: "orbit".into(),
        name: "Orbit".into(),
        preset: Preset::Launch,
        time_zone: new_york(),
        settings: Settings::of(Preset::Launch),
        salt: Salt([7; 16]),
        draw: None,
        created_at: "2027-01-11T09:00:00Z".parse().unwrap(),
    })
}

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Catalog {
    match read_with(file, &[]) {
        Ok(catalog) => catalog,
        Err(error) => panic!("refused: {error}"),
    }
}

/// One JSON field of every pool.
fn each(catalog: &Catalog, field: &str) -> Value {
    catalog.sections.iter().map(|spec| serde_json::to_value(spec).unwrap()[field].clone()).collect()
}

#[track_caller]
fn assert_refused(outcome: Result<impl std::fmt::Debug, Error>, phrases: &[&str]) {
    let message = outcome.unwrap_err().to_string();
    for phrase in phrases {
        assert!(message.contains(phrase), "{phrase:?} is not in: {message}");
    }
}

#[track_caller]
fn refused(file: impl AsRef<[u8]>, phrases: &[&str]) {
    assert_refused(read_with(file, &[]), phrases);
}

#[track_caller]
fn assert_noted(catalog: &Catalog, phrase: &str) {
    assert!(
        catalog.reading.notes.iter().any(|note| note.to_string().contains(phrase)),
        "{phrase:?}: {:?}",
        catalog.reading.notes
    );
}
