//! Cells that hold several values, and cells that say yes or no.

use super::{is_absent, one_line, plain};
use seatline_core::Email;

const STRONG_SEPARATORS: [char; 3] = [';', '|', '\n'];

/// The values between `;`, `|` or line breaks. Commas part them only where none of those does, so that a value can
/// contain one. A program's list, such as `['A', 'B']`, loses its brackets and quotation marks.
pub fn items(text: &str) -> Vec<String> {
    if let Some(exact) = text.starts_with("[\"").then(|| serde_json::from_str(text).ok()).flatten() {
        return exact;
    }
    let array = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let edges: &[char] = if array.is_some() { &[' ', '\'', '"'] } else { &[' '] };
    let separators: &[char] = if text.contains(STRONG_SEPARATORS) { &STRONG_SEPARATORS } else { &[','] };
    let items = array.unwrap_or(text).split(separators).map(|item| item.trim_matches(edges));
    items.filter(|item| !is_absent(item)).map(one_line).collect()
}

/// A cell that [`items`] reads back as these.
pub fn written(values: &[String]) -> String {
    let text = values.join("; ");
    if items(&text) == values && flag(&text).is_err() { text } else { serde_json::json!(values).to_string() }
}

/// Whether [`items`] may have cut up one name, as it does `Science, Technology and Society`.
pub fn may_be_one_name(text: &str) -> bool {
    !text.contains(STRONG_SEPARATORS)
        && text.rsplit_once(',').is_some_and(|(_, last)| last.contains(" and ") || last.contains(" & "))
}

pub fn flag(text: &str) -> Result<bool, &'static str> {
    match plain(text).as_str() {
        "y" | "yes" | "true" | "1" | "1.0" | "x" | "t" | "on" | "checked" | "ja" | "oui" | "sí" | "si" | "sim"
        | "wahr" | "✓" => Ok(true),
        "n" | "no" | "false" | "0" | "0.0" | "f" | "off" | "unchecked" | "nein" | "non" | "não" | "falsch" => {
            Ok(false)
        }
        _ => Err("is not yes or no"),
    }
}

/// The addresses among whatever else a cell says, as in `Ada Byron <ada@example.edu>; TBA`.
pub fn addresses(text: &str) -> Result<Vec<Email>, &'static str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;|<>()".contains(c)).filter(|word| word.contains('@'));
    words
        .map(|word| word.trim_start_matches("mailto:").parse().or(Err("has an email address that is not valid")))
        .collect()
}

pub fn written_addresses(addresses: &[Email]) -> String {
    Vec::from_iter(addresses.iter().map(Email::as_str)).join("; ")
}
