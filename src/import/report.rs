//! An import's report: whole as JSON, or as text that fits a screen.

use std::fmt::Display;

use seatline_engine::import::Affected;
use seatline_notify::wording::grouped;
use seatline_tables::Reading;
use serde_json::{Value, json};

const SHOWN_PER_HEADING: usize = 20;

pub struct Report {
    json: Value,
    lines: Vec<String>,
    /// How many of what are new, changed and so on.
    tally: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Imported,
    DryRun,
    Refused,
}

impl Report {
    /// `facts` are JSON objects, whose fields join those of the reading.
    pub fn new(reading: &Reading, facts: [Value; 2], tally: &[(usize, &str)]) -> Self {
        let mut json = json!(reading);
        for (name, fact) in facts.into_iter().filter_map(into_fields).flatten() {
            json[name] = fact;
        }
        let unused = (!reading.unused_columns.is_empty()).then(|| ("not used", reading.unused_columns.join(", ")));
        let columns = reading.columns.iter().map(|(field, column)| (*field, format!("from {column}"))).chain(unused);
        let mut lines: Vec<_> = columns.map(|(field, column)| format!("{field:>19}  {column}")).collect();
        lines.extend(reading.notes.iter().map(|note| format!("Note: {note}")));
        let tally: Vec<_> = tally.iter().map(|(count, what)| format!("{} {what}", grouped(*count))).collect();
        Self { json, lines, tally: tally.join(", ") }
    }

    pub fn say(&mut self, line: String) {
        self.lines.push(line);
    }

    pub fn list<T, Line: Display>(&mut self, heading: &str, items: &[T], line: impl Fn(&T) -> Line) {
        if items.is_empty() {
            return;
        }
        self.say(format!("\n{heading} ({}):", grouped(items.len())));
        self.lines.extend(items.iter().take(SHOWN_PER_HEADING).map(|item| format!("  {}", line(item))));
        if items.len() > SHOWN_PER_HEADING {
            self.say(format!("  and {} more, which --json lists", grouped(items.len() - SHOWN_PER_HEADING)));
        }
    }

    pub fn list_students(&mut self, promoted: &[Affected], unqualified: &[Affected]) {
        let line = |student: &Affected| {
            let id = student.person.clone().unwrap_or_else(|| format!("entry {}", student.number));
            let name = student.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
            let reasons: String = student.reasons.iter().map(|reason| format!(" {}", reason.detail)).collect();
            format!("{id}{name} in {}.{reasons}", student.pools.join(" and "))
        };
        self.list("Promoted from a line, and told so", promoted, line);
        self.list("No longer qualified, and still enrolled", unqualified, line);
    }

    pub fn print(mut self, verdict: Verdict, as_json: bool) {
        if as_json {
            self.json["dry_run"] = json!(verdict == Verdict::DryRun);
            self.json["written"] = json!(verdict == Verdict::Imported);
            return println!("{}", self.json);
        }
        let verdict = match verdict {
            Verdict::Imported => "Imported",
            Verdict::DryRun => "Dry run, so nothing was written",
            Verdict::Refused => "Nothing was written",
        };
        println!("{}\n\n{verdict}: {}.", self.lines.join("\n"), self.tally);
    }
}

fn into_fields(value: Value) -> Option<serde_json::Map<String, Value>> {
    if let Value::Object(fields) = value { Some(fields) } else { None }
}
