//! One row of cells, each tidied of what nobody can see in a spreadsheet.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;

use crate::writer::unguarded;

/// Ends each cell. Tidying leaves none inside one.
const CELL_END: char = '\0';

/// The cells share one string, which is also how the row is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    number: usize,
    text: String,
    /// Just after each cell's [`CELL_END`].
    ends: Vec<u32>,
}

impl Row {
    pub(crate) fn new(number: usize) -> Self {
        Self { number, text: String::with_capacity(256), ends: Vec::with_capacity(32) }
    }

    pub(crate) fn from_stored(number: usize, text: &str) -> Self {
        let mut ends = Vec::with_capacity(32);
        ends.extend((1..).zip(text.bytes()).filter(|(_, byte)| *byte == CELL_END as u8).map(|(end, _)| end));
        Self { number, text: text.to_owned(), ends }
    }

    pub(crate) fn stored(&self) -> &str {
        &self.text
    }

    pub(crate) fn push(&mut self, cell: &str) {
        let cell = tidy(cell);
        self.text.push_str(unguarded(cell.trim()).map_or_else(|| unwrap_formula(cell.trim()), str::trim));
        self.text.push(CELL_END);
        self.ends.push(u32::try_from(self.text.len()).unwrap_or(u32::MAX));
    }

    /// With its blank cells at these positions taken from another row.
    pub(crate) fn filled_from(&self, other: &Self, positions: &[usize]) -> Self {
        self.mixed(other, |position| self.cell(position).is_empty() && positions.contains(&position))
    }

    /// With what its ditto marks stand for, if it has any.
    pub(crate) fn dittoed(&self, above: &Self) -> Option<Self> {
        let is_ditto = |cell: &str| matches!(cell, "\"" | "〃");
        self.cells().any(is_ditto).then(|| self.mixed(above, |position| is_ditto(self.cell(position))))
    }

    /// With one line, counted from zero, of each cell that has several.
    pub(crate) fn line(&self, index: usize) -> Self {
        let lines =
            self.cells().map(|cell| if cell.contains('\n') { cell.lines().nth(index).unwrap_or("") } else { cell });
        Self::from_stored(
            self.number,
            &lines.flat_map(|line| line.trim().chars().chain([CELL_END])).collect::<String>(),
        )
    }

    fn mixed(&self, other: &Self, is_taken: impl Fn(usize) -> bool) -> Self {
        let source = |position| if is_taken(position) { other } else { self };
        let cells = (1..=self.width().max(other.width())).map(|position| source(position).cell(position));
        Self::from_stored(self.number, &cells.flat_map(|cell| cell.chars().chain([CELL_END])).collect::<String>())
    }

    /// As a spreadsheet numbers it: from one, counting blank rows, and not counting line breaks inside cells.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The cell at this position, counted from one. Beyond the row's end, cells are blank.
    pub fn cell(&self, position: usize) -> &str {
        let end_of = |position: usize| self.ends.get(position.checked_sub(1)?).map(|&end| end as usize);
        let start = end_of(position.saturating_sub(1)).unwrap_or(0);
        end_of(position).and_then(|end| self.text.get(start..end - 1)).unwrap_or_default()
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|index| self.cell(index + 1))
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub(crate) fn width(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.len() == self.ends.len()
    }
}

/// Makes cells that look the same compare the same.
fn tidy(cell: &str) -> Cow<'_, str> {
    if cell.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return cell.into();
    }
    let visible: String = (cell.replace("\r\n", "\n").chars())
        .filter(|c| !matches!(c, '\0' | '\x1A' | '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}'))
        .map(|c| match c {
            '\n' | '\r' | '\x0B' | '\u{2028}' | '\u{2029}' => '\n',
            _ if c.is_whitespace() => ' ',
            _ => c,
        })
        .collect();
    ComposingNormalizerBorrowed::new_nfc().normalize(&visible).into_owned().into()
}

/// Exports write `="007"` to stop a spreadsheet dropping the zeros.
fn unwrap_formula(cell: &str) -> &str {
    let inner = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).map_or(cell, str::trim)
}
