//! An import's report: whole as JSON, as text that fits a screen, or in parts for a page.

use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};

use seatline_core::{Fault, Time, Zone};
use seatline_engine::import::Affected;
use seatline_tables::Reading;
use seatline_words::ENGLISH;
use seatline_words::english::{capitalised, counted, grouped};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const SHOWN_PER_HEADING: usize = 20;
const TEXT_SHOWN: usize = 100;
pub(super) const KEPT_PER_HEADING: usize = 20_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    #[serde(skip)]
    json: Value,
    /// Each field, and where it was read from.
    #[serde(skip)]
    columns: Vec<(&'static str, String)>,
    pub unused_columns: Vec<String>,
    pub notes: Vec<String>,
    /// The options that were taken from an earlier file with the same columns.
    pub remembered: Vec<String>,
    pub sentences: Vec<String>,
    pub samples: Vec<Sample>,
    pub warning: Option<String>,
    pub sections: Vec<Section>,
    /// How many of what are new, changed and so on.
    pub counts: Vec<(usize, String)>,
    /// Of what is [bound](Self::bind).
    digest: u64,
}

/// A few rows as they will stand.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub heading: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    heading: String,
    /// Whether the heading says what the import does to them.
    #[serde(default)]
    is_an_effect: bool,
    pub total: usize,
    pub lines: Vec<String>,
}

impl Section {
    pub fn heading(&self, verdict: Verdict) -> String {
        match (self.is_an_effect, verdict) {
            (false, _) => self.heading.clone(),
            (true, Verdict::Imported) => capitalised(&self.heading),
            (true, _) => format!("Would be {}", self.heading),
        }
    }
}

pub(super) enum Heading<'a> {
    Plain(&'a str),
    /// Goes on from "They are".
    Effect(&'a str),
}

impl<'a> From<&'a str> for Heading<'a> {
    fn from(text: &'a str) -> Self {
        Self::Plain(text)
    }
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
        let unused = (!reading.unused_columns.is_empty()).then(|| ("not used", reading.unused_columns.join(", ")));
        let columns = reading.columns.iter().map(|(field, column)| (*field, format!("from {column}"))).chain(unused);
        let skipped = Some((reading.skipped.rows.len(), "skipped")).filter(|(count, _)| *count > 0);
        let counts = tally.iter().copied().chain(skipped).map(|(count, what)| (count, what.to_owned())).collect();
        let mut report = Self {
            json: json!(reading),
            columns: columns.collect(),
            unused_columns: reading.unused_columns.clone(),
            notes: reading.notes.iter().map(ToString::to_string).collect(),
            remembered: reading.remembered.clone(),
            counts,
            ..Self::default()
        };
        facts.into_iter().for_each(|facts| report.add_facts(facts));
        for (reason, count) in &reading.left_out {
            report.say(format!("Left out {} {reason}.", counted(*count, "row")));
        }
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

    pub(super) fn add_facts(&mut self, mut facts: Value) {
        put_faults_in_words(&mut facts);
        for (name, fact) in into_fields(facts).into_iter().flatten() {
            self.json[name] = fact;
        }
    }

    /// Makes something part of what a confirmation is bound to.
    pub(super) fn bind(&mut self, shown: impl Hash) {
        let mut hasher = DefaultHasher::new();
        (self.digest, shown).hash(&mut hasher);
        self.digest = hasher.finish();
    }

    /// Says how many of `total` have each thing, as in "0 of 8,675 sections have a meeting".
    pub(super) fn cover(&mut self, total: usize, noun: &str, counts: &[(&str, usize, &str)]) {
        self.json["coverage"] = counts.iter().map(|(name, count, _)| (*name, *count)).collect();
        let mut parts =
            counts.iter().map(|(_, count, what)| (grouped(*count), if *count == 1 { "has" } else { "have" }, what));
        if let Some((count, verb, what)) = parts.next().filter(|_| total > 0) {
            let rest: String = parts.map(|(count, verb, what)| format!(", {count} {verb} {what}")).collect();
            self.say(format!("{count} of {} {verb} {what}{rest}.", counted(total, noun)));
        }
    }

    /// Shows rows under a heading, and in the JSON under `name`. A column that is blank in them all is left out.
    pub(super) fn show<const N: usize>(
        &mut self,
        name: &str,
        heading: &str,
        columns: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.into_iter().collect();
        let key = |column: &str| column.to_lowercase().replace(' ', "_");
        let object = |row: &[String; N]| {
            Value::from_iter(columns.iter().zip(row).map(|(column, cell)| (key(column), cell.as_str())))
        };
        self.json[name] = rows.iter().map(object).collect();
        let filled: Vec<_> = (0..N).filter(|column| rows.iter().any(|row| !row[*column].is_empty())).collect();
        self.samples.extend((!rows.is_empty()).then(|| Sample {
            heading: heading.into(),
            columns: filled.iter().map(|column| columns[*column].to_owned()).collect(),
            rows: rows.iter().map(|row| filled.iter().map(|column| clipped(&row[*column])).collect()).collect(),
        }));
    }

    pub(super) fn say(&mut self, sentence: String) {
        self.sentences.push(sentence);
    }

    pub(super) fn list<'a, T, Line: Display>(
        &mut self,
        heading: impl Into<Heading<'a>>,
        items: &[T],
        line: impl Fn(&T) -> Line,
    ) {
        let (heading, is_an_effect) = match heading.into() {
            Heading::Plain(text) => (text, false),
            Heading::Effect(text) => (text, true),
        };
        let lines = items.iter().take(KEPT_PER_HEADING).map(|item| line(item).to_string()).collect();
        self.sections.extend((!items.is_empty()).then(|| Section {
            heading: heading.into(),
            is_an_effect,
            total: items.len(),
            lines,
        }));
    }

    pub(super) fn list_students(&mut self, promoted: &[Affected], unqualified: &[Affected]) {
        self.list_affected(Heading::Effect("promoted from a line, and told so"), promoted);
        self.list_affected("No longer qualified, and still enrolled", unqualified);
    }

    pub(super) fn list_affected<'a>(&mut self, heading: impl Into<Heading<'a>>, students: &[Affected]) {
        let line = |student: &Affected| {
            let id = student.person.clone().unwrap_or_else(|| format!("entry {}", student.number));
            let name = student.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
            let reasons: String =
                student.reasons.iter().map(|reason| format!(" {}", ENGLISH.refusal(reason))).collect();
            format!("{id}{name} in {}.{reasons}", student.pools.join(" and "))
        };
        self.bind(Vec::from_iter(students.iter().map(|student| (student.number, &student.pools))));
        self.list(heading, students, line);
    }

    /// Differs if the import would add, end or order things otherwise, as far as its preview shows that. Rows that are
    /// only read into more fields of the same entries make no difference.
    pub fn shown(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let counts =
            self.counts.iter().filter(|(_, what)| !matches!(what.as_str(), "changed" | "added to" | "unchanged"));
        (self.digest, Vec::from_iter(counts)).hash(&mut hasher);
        hasher.finish()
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
        if !self.remembered.is_empty() {
            let flags = self.remembered.join(" ");
            lines.push(format!(
                "Remembered from the last file with these columns: {flags}. --forget reads it without them."
            ));
        }
        lines.extend(self.sentences.into_iter().chain(self.warning));
        lines.extend(self.samples.iter().flat_map(Sample::lines));
        for section in self.sections {
            let (heading, Section { total, lines: items, .. }) = (section.heading(verdict), section);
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

impl Sample {
    fn lines(&self) -> Vec<String> {
        let rows = || [&self.columns].into_iter().chain(&self.rows);
        let width = |column: usize| rows().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let line = |row: &Vec<String>| {
            let cells = row.iter().enumerate().map(|(column, cell)| format!("  {cell:0$}", width(column)));
            cells.collect::<String>().trim_end().to_owned()
        };
        [format!("\n{}:", self.heading)].into_iter().chain(rows().map(line)).collect()
    }
}

/// Short, on one line, and harmless to a terminal.
pub(super) fn clipped(text: &str) -> String {
    let shown: String = text.chars().take(TEXT_SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(TEXT_SHOWN).is_some() { shown + "…" } else { shown }
}

/// A cell that is blank where there is no value.
pub(super) fn text(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// As the list's clocks show it.
pub(super) fn local(time: Option<Time>, zone: &Zone) -> String {
    text(time.map(|time| {
        time.timestamp().to_zoned_datetime(zone.rules().clone()).strftime("%-d %b %Y %H:%M %Z").to_string()
    }))
}

fn into_fields(value: Value) -> Option<serde_json::Map<String, Value>> {
    if let Value::Object(fields) = value { Some(fields) } else { None }
}

/// The engine's previews hold refusals as faults, which readers get in words.
fn put_faults_in_words(facts: &mut Value) {
    match facts {
        Value::Array(items) => items.iter_mut().for_each(put_faults_in_words),
        Value::Object(fields) => {
            let fault = fields.get("fault").and_then(|fault| Fault::deserialize(fault).ok());
            if let Some(fault) = fault.filter(|_| fields.contains_key("code")) {
                fields.remove("fault");
                fields.insert("detail".into(), ENGLISH.fault(&fault).into());
            }
            fields.values_mut().for_each(put_faults_in_words);
        }
        _ => {}
    }
}
