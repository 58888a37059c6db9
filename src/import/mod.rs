//! `seatline import`.

mod catalog;
mod entries;
mod people;
mod report;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use seatline_core::{List, Rejection, Rule};
use seatline_engine::import::Plan;
use seatline_engine::{Engine, Error, ListHandle};
use seatline_tables::MAX_FILE_BYTES;

use self::report::{Report, Verdict};
use crate::config::Config;

#[derive(Args)]
pub struct Options {
    /// What the file holds
    kind: Kind,
    /// A CSV or TSV file
    file: PathBuf,
    /// The list to import into, which must exist
    #[arg(long, value_name = "SLUG")]
    list: String,
    /// Read FIELD from COLUMN, a header or a position such as #3. With no COLUMN the field is left out
    #[arg(long, value_name = "FIELD=COLUMN", value_parser = parse_mapping)]
    map: Vec<(String, String)>,
    /// Report what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// For a catalog: cancel the sections that the file does not list, and mail their students
    #[arg(long)]
    cancel_missing: bool,
    /// For entries: lift this rule, such as prerequisite or full, for the students and sections that need it
    #[arg(long = "override", value_name = "RULE")]
    overrides: Vec<Rule>,
    /// For entries: import the rest of a file in which some rows are refused
    #[arg(long)]
    skip_refused: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// Course sections, or any other pools
    Catalog,
    /// A roster, or holds, time tickets or grades for the people on it
    People,
    /// A term's existing enrollments and lines
    Entries,
}

fn parse_mapping(text: &str) -> Result<(String, String), &'static str> {
    let (field, column) = text.split_once('=').ok_or("must be FIELD=COLUMN, like capacity=\"Max Enroll\"")?;
    Ok((field.trim().to_owned(), column.to_owned()))
}

pub async fn run(config: &Config, options: &Options) -> Result<()> {
    for (flag, is_given, kind, name) in [
        ("--cancel-missing", options.cancel_missing, Kind::Catalog, "catalog"),
        ("--override", !options.overrides.is_empty(), Kind::Entries, "entries"),
        ("--skip-refused", options.skip_refused, Kind::Entries, "entries"),
    ] {
        ensure!(!is_given || options.kind == kind, "{flag} is only for `import {name}`");
    }
    let bytes = read_file(&options.file).with_context(|| format!("cannot read {}", options.file.display()))?;
    let engine = config.open_engine().await?;
    let imported = import(&engine, options, bytes).await;
    engine.shut_down().await;
    imported
}

async fn import(engine: &Engine, options: &Options, bytes: Vec<u8>) -> Result<()> {
    let handle = find_list(engine, &options.list).await?;
    let job = Job { engine, list: handle.state(), handle, options };
    match options.kind {
        Kind::Catalog => catalog::run(&job, bytes).await,
        Kind::People => people::run(&job, bytes).await,
        Kind::Entries => entries::run(&job, bytes).await,
    }
}

pub async fn find_list(engine: &Engine, slug: &str) -> Result<ListHandle> {
    engine.list(slug).await.map_err(|error| match error {
        Error::Rejected(Rejection::NotFound(_)) => {
            anyhow!("there is no list `{slug}`; create it first, with POST /api/v1/lists")
        }
        error => error.into(),
    })
}

struct Job<'a> {
    engine: &'a Engine,
    handle: ListHandle,
    list: Arc<List>,
    options: &'a Options,
}

impl Job<'_> {
    /// The result of a step that comes before anything is written.
    fn checked<T>(&self, result: Result<T, impl std::error::Error + Send + Sync + 'static>) -> Result<T> {
        result.with_context(|| format!("nothing was imported from {}", self.options.file.display()))
    }

    async fn finish<Preview>(&self, plan: Plan<Preview>, report: Report) -> Result<()> {
        if self.options.dry_run {
            report.print(Verdict::DryRun, self.options.json);
            return Ok(());
        }
        let overtaken = plan.apply(&self.handle).await.context("the import stopped part way, and can be run again")?;
        if let Some(first) = overtaken.first() {
            let count = overtaken.len();
            bail!(
                "the list changed during the import, which was written but for {count} of its changes; run it again \
                 to see them all. The first was refused with: {first}"
            );
        }
        report.print(Verdict::Imported, self.options.json);
        Ok(())
    }
}

/// Reads one byte past the limit, which is enough for the reader to refuse the file.
fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
