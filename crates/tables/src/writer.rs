//! Writes CSV that a spreadsheet will not run.

use crate::cell::is_digits;

/// An apostrophe makes a spreadsheet take the cell for text.
pub(crate) const GUARD: char = '\'';

/// Rows of RFC 4180 text. Each is whole in itself, so a long file can be written a page at a time.
#[derive(Debug, Default)]
pub struct Csv(String);

impl Csv {
    /// The start of a file. Without a byte-order mark, Excel takes UTF-8 for a legacy encoding.
    pub fn opening() -> Self {
        Self('\u{FEFF}'.into())
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        for (index, cell) in cells.into_iter().enumerate() {
            self.0.extend((index > 0).then_some(','));
            self.cell(cell.as_ref());
        }
        self.0.push_str("\r\n");
    }

    fn cell(&mut self, text: &str) {
        // Some locales split on semicolons or tabs, which would begin a new cell in the middle of this one.
        let quote = text.contains([',', '"', '\r', '\n', ';', '\t']).then_some('"');
        self.0.extend(quote);
        self.0.extend((needs_guard(text) && !is_negative_number(text)).then_some(GUARD));
        self.0.push_str(&text.replace('"', "\"\""));
        self.0.extend(quote);
    }

    pub fn into_text(self) -> String {
        self.0
    }
}

/// Text that only looks guarded is guarded too, so that reading takes off no apostrophe but the one put on here.
pub(crate) fn needs_guard(text: &str) -> bool {
    text.trim_start_matches(GUARD).starts_with(|c: char| matches!(c, '=' | '+' | '-' | '@') || c.is_whitespace())
}

fn is_negative_number(text: &str) -> bool {
    text.strip_prefix('-').is_some_and(|number| number.splitn(2, '.').all(is_digits))
}

/// A guarded cell's own text.
pub(crate) fn unguarded(cell: &str) -> Option<&str> {
    cell.strip_prefix(GUARD).filter(|text| needs_guard(text))
}

/// A cell that is blank where there is no value.
pub(crate) fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
