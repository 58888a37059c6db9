//! `seatline import`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::eprintln;
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use seatline_app::import::{Blocked, Choices, ImportKind, Purpose, Report, Verdict, prepare};
use seatline_core::{Actor, Capability, Rule, Time};
use seatline_engine::{Engine, ListHandle};
use seatline_tables::{DateOrder, MAX_FILE_BYTES, Mapping, Replacement};

use crate::config::Config;
use crate::serve::stop_signal;
use crate::{output, progress};

/// Fewer entries than this are in before anyone would wonder.
const SHOWN_FROM: usize = 50_000;

#[derive(Args)]
pub struct Options {
    /// What the file holds
    kind: Kind,
    /// A CSV, TSV or XLSX file
    file: PathBuf,
    /// The list to import into, which must exist
    #[arg(long, value_name = "SLUG")]
    list: String,
    /// Read FIELD from COLUMN, a header or a position such as #3. With no COLUMN the field is left out
    #[arg(long, value_name = "FIELD=COLUMN", value_parser = parse_mapping)]
    map: Vec<(String, String)>,
    /// Read a field's cells that say VALUE as if they said MEANING, such as "status:On hold=waiting"
    #[arg(long = "value", value_name = "FIELD:VALUE=MEANING")]
    values: Vec<Replacement>,
    /// Settle a reading that is only likely, as the question about it says
    #[arg(long, value_name = "NAME=ANSWER", value_parser = parse_answer)]
    assume: Vec<(String, String)>,
    /// Of a file with several terms, read only this one's rows
    #[arg(long, value_name = "NAME")]
    term: Option<String>,
    /// Take nothing from how the last file with these columns was read
    #[arg(long)]
    forget: bool,
    /// Whether the day or the month comes first, in a column whose every date reads both ways
    #[arg(long, value_name = "dmy|mdy")]
    date_order: Option<DateOrder>,
    /// Import the rest of a file in which some rows cannot be read, or are refused
    #[arg(long)]
    skip_bad_rows: bool,
    /// Report what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// For a catalog: cancel the sections that the file does not list, and mail their students
    #[arg(long)]
    cancel_missing: bool,
    /// For a catalog or a roster: tell nobody of what it moves, cancels or replaces, and record that
    #[arg(long)]
    no_notify: bool,
    /// For a term's entries: lift this rule, such as prerequisite or full, for the students and sections that need it
    #[arg(long = "override", value_name = "RULE")]
    overrides: Vec<Rule>,
    /// For entries: import the rest of a file in which some rows are refused
    #[arg(long)]
    skip_refused: bool,
    /// The file is the truth: end the enrollments, students or sections that it drops or lacks, and tell their people
    #[arg(long)]
    sync: bool,
    /// Sync even if that ends an implausible share
    #[arg(long, requires = "sync")]
    force: bool,
    /// For a sync of entries: when the file was made. Whoever's entries have changed here since is left as they are
    #[arg(long, value_name = "TIME", requires = "sync")]
    as_of: Option<Time>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// Course sections, or any other pools
    Catalog,
    /// A roster, or holds, time tickets or grades for the people on it
    People,
    /// A waitlist, or a term's existing enrollments and lines
    Entries,
}

fn parse_mapping(text: &str) -> Result<(String, String), &'static str> {
    let (field, column) = text.split_once('=').ok_or("must be FIELD=COLUMN, like capacity=\"Max Enroll\"")?;
    Ok((field.trim().to_owned(), column.to_owned()))
}

fn parse_answer(text: &str) -> Result<(String, String), &'static str> {
    parse_mapping(text).or(Err("must be NAME=ANSWER, like early-hours=pm"))
}

pub async fn run(config: &Config, options: &Options) -> Result<()> {
    for (flag, is_given, kind, name) in [
        ("--cancel-missing", options.cancel_missing, Kind::Catalog, "catalog"),
        ("--override", !options.overrides.is_empty(), Kind::Entries, "entries"),
        ("--skip-refused", options.skip_refused, Kind::Entries, "entries"),
        ("--as-of", options.as_of.is_some(), Kind::Entries, "entries"),
    ] {
        ensure!(!is_given || options.kind == kind, "{flag} is only for `import {name}`");
    }
    ensure!(!options.no_notify || options.kind != Kind::Entries, "--no-notify is only for a catalog or a roster");
    let file = open(&options.file).with_context(|| format!("cannot read {}", options.file.display()))?;
    config.on_list(&options.list, async |engine, list| import(engine, &list, options, file).await).await
}

async fn import(engine: &Engine, handle: &ListHandle, options: &Options, file: File) -> Result<()> {
    let is_term = handle.state().head().preset.has(Capability::Roster);
    ensure!(
        is_term || options.overrides.is_empty(),
        "--override is only for a term, and `{}` is not one",
        options.list
    );
    options.choices().check(handle.state().head().preset)?;
    let purpose = if options.dry_run { Purpose::Preview } else { Purpose::Import };
    let was_interrupted =
        if options.kind == Kind::Entries && !options.dry_run { defer_interruption()? } else { Arc::default() };
    let (_, prepared) = prepare(engine, handle, Actor::CommandLine, options.choices(), purpose, file).await;
    let prepared = prepared.with_context(|| format!("nothing was imported from {}", options.file.display()))?;
    if options.dry_run || prepared.blocked.is_some() {
        options.print(prepared.report, if options.dry_run { Verdict::DryRun } else { Verdict::Refused })?;
        match prepared.blocked {
            Some(Blocked::Refused(remedy)) => bail!("nothing was imported, because of the refused rows; {remedy}"),
            Some(Blocked::EndsTooMuch(share)) => {
                bail!("nothing was imported, because it would end {share}; if the file is whole, add --force")
            }
            None => return Ok(()),
        }
    }
    if was_interrupted.load(Ordering::Relaxed) {
        prepared.give_up().await;
        bail!("interrupted, so nothing was imported");
    }
    let show = (prepared.steps() > Some(SHOWN_FROM)).then(progress::on_stderr);
    let progress = |count| show.iter().for_each(|show| show("Importing entries", count as u64));
    let applied = prepared.apply(engine, handle, Actor::CommandLine, progress).await;
    let (report, overtaken) =
        applied.context("the import stopped part way; run it again, and then resume the list if it is paused")?;
    if let Some(overtaken) = overtaken {
        bail!(overtaken);
    }
    options.print(report, Verdict::Imported)
}

/// Half a file would let newcomers ahead of the other half, so only a second Ctrl-C stops one that is being written.
fn defer_interruption() -> Result<Arc<AtomicBool>> {
    let (was_interrupted, first) = (Arc::new(AtomicBool::new(false)), stop_signal()?);
    let flag = was_interrupted.clone();
    tokio::spawn(async move {
        first.await;
        flag.store(true, Ordering::Relaxed);
        let Ok(second) = stop_signal() else { return };
        eprintln!("Stopping once the file is either all in or not begun. Press Ctrl-C again to stop at once.");
        second.await;
        eprintln!("Stopped. Run the import again, and then resume the list if it is paused.");
        std::process::exit(130);
    });
    Ok(was_interrupted)
}

impl Options {
    fn choices(&self) -> Choices {
        let kind = match self.kind {
            Kind::Catalog => ImportKind::Catalog,
            Kind::People => ImportKind::People,
            Kind::Entries => ImportKind::Entries,
        };
        let mapping = Mapping {
            map: self.map.clone(),
            values: self.values.clone(),
            assume: self.assume.iter().cloned().collect(),
            term: self.term.clone(),
            date_order: self.date_order,
        };
        let Self { forget, skip_bad_rows, skip_refused, cancel_missing, sync, force, as_of, .. } = *self;
        let overrides = self.overrides.clone();
        Choices {
            kind,
            mapping,
            forget,
            skip_bad_rows,
            skip_refused,
            cancel_missing,
            is_silent: self.no_notify,
            overrides,
            sync,
            force,
            as_of,
        }
    }

    fn print(&self, report: Report, verdict: Verdict) -> Result<()> {
        let text = if self.json { report.into_json(verdict).to_string() } else { report.into_text(verdict) };
        output::write(text + "\n").map(drop).context("the report cannot be printed")
    }
}

/// A pipe can be read only once, so it is copied, up to one byte past the limit, which is enough to refuse it.
fn open(path: &Path) -> std::io::Result<File> {
    let file = File::open(path)?;
    if file.metadata()?.is_file() {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()?;
    std::io::copy(&mut file.take(MAX_FILE_BYTES + 1), &mut copy).map(|_| copy)
}
