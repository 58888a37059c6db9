//! An import's report: whole as JSON, as text that fits a screen, or in parts for a page.

use std::fmt::Display;

use seatline_engine::import::Affected;
use seatline_notify::wording::grouped;
use seatline_tables::Reading;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const SHOWN_PER_HEADING: usize = 20;
const KEPT_PER_HEADING: usize = 20_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    #[serde(skip)]
    json: Value,
    /// Each field, and where it was read from.
    #[serde(skip)]
    columns: Vec<(&'static str, String)>,
    pub unused_columns: Vec<String>,
    pub notes: Vec<String>,
    pub sentences: Vec<String>,
    pub warning: Option<String>,
    pub sections: Vec<Section>,
    /// How many of what are new, changed and so on.
    pub counts: Vec<(usize, String)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    pub heading: String,
    pub total: usize,
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Imported,
    DryRun,
    Refused,
}

impl Report {
    /// `facts` are JSON objects, whose fields join those of the reading.
    pub(super) fn new(reading: &Reading, facts: [Value; 2], tally: &[(usize, &str)]) -> Self {
        let mut json = json!(reading);
        for (name, fact) in facts.into_iter().filter_map(into_fields).flatten() {
            json[name] = fact;
        }
        let unused = (!reading.unused_columns.is_empty()).then(|| ("not used", reading.unused_columns.join(", ")));
        let columns = reading.columns.iter().map(|(field, column)| (*field, format!("from {column}"))).chain(unused);
        let skipped = Some((reading.skipped.rows.len(), "skipped")).filter(|(count, _)| *count > 0);
        let counts = tally.iter().copied().chain(skipped).map(|(count, what)| (count, what.to_owned())).collect();
        let notes = reading.notes.iter().map(ToString::to_string).collect();
        let mut report = Self { json, columns: columns.collect(), notes, counts, ..Self::default() };
        report.unused_columns.clone_from(&reading.unused_columns);
        report.list("Skipped, because they cannot be read", &reading.skipped.rows, |row| {
            let problems = reading.skipped.problems.iter().filter(|problem| problem.row == *row);
            problems
                .map(ToString::to_string)
                .reduce(|all, next| format!("{all}; {next}"))
                .unwrap_or(format!("row {row}"))
        });
        report
    }

    pub fn of_counts(counts: Vec<(usize, String)>, warning: Option<String>) -> Self {
        Self { counts, warning, ..Self::default() }
    }

    pub(super) fn say(&mut self, sentence: String) {
        self.sentences.push(sentence);
    }

    pub(super) fn list<T, Line: Display>(&mut self, heading: &str, items: &[T], line: impl Fn(&T) -> Line) {
        let lines = items.iter().take(KEPT_PER_HEADING).map(|item| line(item).to_string()).collect();
        self.sections.extend((!items.is_empty()).then(|| Section {
            heading: heading.into(),
            total: items.len(),
            lines,
        }));
    }

    pub(super) fn list_students(&mut self, promoted: &[Affected], unqualified: &[Affected]) {
        let line = |student: &Affected| {
            let id = student.person.clone().unwrap_or_else(|| format!("entry {}", student.number));
            let name = student.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
            let reasons: String = student.reasons.iter().map(|reason| format!(" {}", reason.detail)).collect();
            format!("{id}{name} in {}.{reasons}", student.pools.join(" and "))
        };
        self.list("Promoted from a line, and told so", promoted, line);
        self.list("No longer qualified, and still enrolled", unqualified, line);
    }

    pub fn tally(&self) -> String {
        self.counts.iter().map(|(count, what)| format!("{} {what}", grouped(*count))).collect::<Vec<_>>().join(", ")
    }

    pub fn into_json(mut self, verdict: Verdict) -> Value {
        self.json["dry_run"] = json!(verdict == Verdict::DryRun);
        self.json["written"] = json!(verdict == Verdict::Imported);
        self.json
    }

    pub fn into_text(self, verdict: Verdict) -> String {
        let tally = self.tally();
        let mut lines: Vec<_> = self.columns.iter().map(|(field, column)| format!("{field:>19}  {column}")).collect();
        lines.extend(self.notes.iter().map(|note| format!("Note: {note}")));
        lines.extend(self.sentences.into_iter().chain(self.warning));
        for Section { heading, total, lines: items } in self.sections {
            lines.push(format!("\n{heading} ({}):", grouped(total)));
            lines.extend(items.iter().take(SHOWN_PER_HEADING).map(|item| format!("  {item}")));
            if total > SHOWN_PER_HEADING {
                lines.push(format!("  and {} more, which --json lists", grouped(total - SHOWN_PER_HEADING)));
            }
        }
        let verdict = match verdict {
            Verdict::Imported => "Imported",
            Verdict::DryRun => "Dry run, so nothing was written",
            Verdict::Refused => "Nothing was written",
        };
        format!("{}\n\n{verdict}: {tally}.", lines.join("\n"))
    }
}

fn into_fields(value: Value) -> Option<serde_json::Map<String, Value>> {
    if let Value::Object(fields) = value { Some(fields) } else { None }
}
