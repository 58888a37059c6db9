//! Charts. Only their shapes are SVG, which stretches to any width; their words are HTML, and keep their size.

use askama::Template;
use seatline_words::english::grouped;

const WAIT_UNITS: [(u64, &str); 4] = [(86_400, "d"), (3_600, "h"), (60, "min"), (1, "s")];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unit {
    Count,
    /// From nought to one.
    Rate,
    Seconds,
}

impl Unit {
    /// "1,247", "12.5%" or "3 d 4 h", and a dash for what is not known.
    pub fn show(self, value: impl Into<Option<f64>>) -> String {
        let Some(value) = value.into() else { return "–".into() };
        match self {
            Self::Count => grouped(value as u64),
            Self::Rate if value > 0.0 && value < 0.000_5 => "<0.1%".into(),
            Self::Rate => format!("{}%", (value * 1_000.0).round() / 10.0),
            Self::Seconds => {
                let seconds = value.round() as u64;
                let units = WAIT_UNITS.iter().skip_while(|(length, _)| seconds < *length).take(2);
                let parts = units.scan(seconds, |left, (length, name)| {
                    Some((std::mem::replace(left, *left % length) / length, name))
                });
                let parts: Vec<_> = parts.filter(|(n, _)| *n > 0).map(|(n, name)| format!("{n} {name}")).collect();
                if parts.is_empty() { "0 s".into() } else { parts.join(" ") }
            }
        }
    }

    /// A round number, at least `most`, whose half is round too.
    fn top_of_axis(self, most: f64) -> f64 {
        let step = match self {
            Self::Count => 1.0,
            Self::Rate => 0.01,
            Self::Seconds => WAIT_UNITS.iter().map(|(length, _)| *length as f64).find(|n| most >= *n).unwrap_or(1.0),
        };
        let tops = (0..12).flat_map(|power| [2.0, 4.0, 6.0, 8.0, 10.0].map(|n| n * 10f64.powi(power) * step));
        tops.into_iter().find(|top| *top >= most).unwrap_or(most)
    }
}

struct Mark {
    label: String,
    value: String,
    note: Option<String>,
    /// Out of a hundred.
    size: f64,
}

/// Anything above nothing is large enough to see.
fn size(value: f64, whole: f64) -> f64 {
    if value > 0.0 { (value / whole * 1_000.0).round().clamp(10.0, 1_000.0) / 10.0 } else { 0.0 }
}

/// A figure over time, with its numbers in a table that opens below.
#[derive(Template)]
#[template(path = "console/columns.html")]
pub(crate) struct Columns {
    name: String,
    summary: String,
    /// From the top down.
    ticks: [String; 3],
    marks: Vec<Mark>,
}

impl Columns {
    pub fn new(name: &str, unit: Unit, points: Vec<(String, Option<f64>)>) -> Self {
        let known = points.iter().filter_map(|(label, value)| Some((label, (*value)?)));
        let peak = known.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, most)| *most > 0.0);
        let top = unit.top_of_axis(peak.map_or(0.0, |(_, most)| most));
        let summary = match peak {
            Some((label, most)) => format!("{name}: highest at {}, {label}", unit.show(most)),
            None => format!("{name}: none"),
        };
        let mark = |(label, value): (String, Option<f64>)| Mark {
            label,
            value: unit.show(value),
            note: None,
            size: size(value.unwrap_or(0.0), top),
        };
        let ticks = [top, top / 2.0, 0.0].map(|tick| unit.show(tick));
        Self { name: name.into(), summary, ticks, marks: points.into_iter().map(mark).collect() }
    }

    /// The first and the last, and one between them if it stands in the very middle.
    fn labels(&self) -> Vec<&str> {
        let count = self.marks.len();
        let is_shown = |index: usize| index == 0 || index + 1 == count || count >= 7 && index * 2 + 1 == count;
        self.marks.iter().enumerate().filter(|(index, _)| is_shown(*index)).map(|(_, mark)| &*mark.label).collect()
    }
}

/// A few things compared, each with its number in words beside its bar.
#[derive(Template)]
#[template(path = "console/bars.html")]
pub(crate) struct Bars {
    marks: Vec<Mark>,
}

impl Bars {
    /// Takes labels, values and notes.
    pub fn new(unit: Unit, bars: impl IntoIterator<Item = (String, Option<f64>, Option<String>)>) -> Self {
        let bars: Vec<_> = bars.into_iter().collect();
        let most = bars.iter().filter_map(|(_, value, _)| *value).fold(0.0, f64::max);
        let whole = if unit == Unit::Rate { 1.0 } else { most };
        let mark = |(label, value, note): (_, Option<f64>, _)| Mark {
            label,
            value: unit.show(value),
            note,
            size: size(value.unwrap_or(0.0), whole),
        };
        Self { marks: bars.into_iter().map(mark).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::Unit;

    #[test]
    fn a_wait_is_told_in_its_two_largest_units() {
        let waits = [0.4, 59.6, 3_725.0, 86_459.0, 273_600.0].map(|seconds| Unit::Seconds.show(seconds));
        assert_eq!(waits, ["0 s", "1 min", "1 h 2 min", "1 d", "3 d 4 h"]);
    }
}
