//! Small pieces of English, for the console and the command line.

use std::sync::LazyLock;

use seatline_core::{Preset, Settings, Wants};

use crate::ENGLISH;

/// A count with thousands separators: 1,247.
pub fn grouped(count: impl TryInto<u64>) -> String {
    ENGLISH.number(count)
}

/// "1 seat", "1,200 seats".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "1 person", "1,200 people".
pub fn people(count: usize) -> String {
    format!("{} {}", grouped(count), if count == 1 { "person" } else { "people" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Staff read their own texts as they wrote them.
static UNTRANSLATED: LazyLock<Settings> = LazyLock::new(|| Settings::of(Preset::Launch));

pub fn attribute(name: &str) -> String {
    ENGLISH.attribute(&UNTRANSLATED, name)
}

pub fn attribute_value(name: &str, value: &str) -> String {
    ENGLISH.attribute_value(&UNTRANSLATED, name, value)
}

pub fn wants(wants: &Wants) -> Vec<String> {
    ENGLISH.wants(&UNTRANSLATED, wants)
}
