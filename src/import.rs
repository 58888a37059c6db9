//! `seatline import`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueEnum};
use seatline_core::{Actor, Rejection};
use seatline_engine::{Error, Imported};
use seatline_notify::wording::grouped;
use seatline_tables::{Catalog, MAX_FILE_BYTES, read_catalog};
use serde_json::json;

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
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Course sections, or any other pools
    Catalog,
}

fn parse_mapping(text: &str) -> Result<(String, String), &'static str> {
    let (field, column) = text.split_once('=').ok_or("must be FIELD=COLUMN, like capacity=\"Max Enroll\"")?;
    Ok((field.trim().to_owned(), column.to_owned()))
}

pub async fn run(config: &Config, options: &Options) -> Result<()> {
    let Kind::Catalog = options.kind;
    let bytes = read_file(&options.file).with_context(|| format!("cannot read {}", options.file.display()))?;
    let catalog = read_catalog(&bytes, &options.map)
        .with_context(|| format!("nothing was imported from {}", options.file.display()))?;
    let engine = config.open_engine().await?;
    let handle = engine.list(&options.list).await.map_err(|error| match error {
        Error::Rejected(Rejection::NotFound(_)) => {
            anyhow!("there is no list `{}`; create it first, with POST /api/v1/lists", options.list)
        }
        error => error.into(),
    })?;
    let imported = engine
        .import_pools(&handle, Actor::CommandLine, catalog.sections.clone(), &catalog.fields, options.dry_run)
        .await;
    engine.shut_down().await;
    let imported = imported.map_err(|error| match error {
        Error::Rejected(rejection) => anyhow!("nothing was imported: {rejection}"),
        error => anyhow!("the import stopped part way, and can be run again: {error}"),
    })?;
    report(options, &catalog, imported);
    Ok(())
}

/// Reads one byte past the limit, which is enough for the reader to refuse the file.
fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn report(options: &Options, catalog: &Catalog, Imported { created, changed, unchanged }: Imported) {
    let seats: u64 = catalog.sections.iter().filter_map(|pool| pool.capacity).map(|seats| u64::from(seats.0)).sum();
    if options.json {
        let columns: serde_json::Map<_, _> =
            catalog.columns.iter().map(|(field, column)| (field.to_string(), json!(column))).collect();
        let report = json!({
            "dry_run": options.dry_run, "rows": catalog.rows, "pools": catalog.sections.len(), "seats": seats,
            "created": created, "changed": changed, "unchanged": unchanged,
            "columns": columns, "unused_columns": catalog.unused_columns, "notes": catalog.notes,
        });
        return println!("{report}");
    }
    catalog.columns.iter().for_each(|(field, column)| println!("{field:>14}  from {column}"));
    if !catalog.unused_columns.is_empty() {
        println!("{:>14}  {}", "not used", catalog.unused_columns.join(", "));
    }
    catalog.notes.iter().for_each(|note| println!("Note: {note}"));
    println!(
        "Read {} rows into {} pools with {} seats.",
        grouped(catalog.rows),
        grouped(catalog.sections.len()),
        grouped(seats)
    );
    let verdict = if options.dry_run { "Dry run, so nothing was written" } else { "Imported" };
    println!("{verdict}: {} new, {} changed, {} unchanged.", grouped(created), grouped(changed), grouped(unchanged));
}
