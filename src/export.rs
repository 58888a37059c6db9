//! `seatline export`.

use std::io::IsTerminal;

use anyhow::{Context, Result, ensure};
use clap::Args;
use seatline_app::export::{Export, ExportFilter, ExportFormat};
use seatline_app::import::ImportKind;
use seatline_core::{Actor, Status};
use seatline_engine::{Engine, ListHandle};

use crate::config::Config;
use crate::output;

#[derive(Args)]
pub struct Options {
    /// entries, catalog or people
    #[arg(default_value_t)]
    kind: ImportKind,
    /// The list to export
    #[arg(long, value_name = "SLUG")]
    list: String,
    /// Only the entries of this pool, and of the pools within it
    #[arg(long, value_name = "CODE")]
    pool: Option<String>,
    /// Only the entries with this status
    #[arg(long)]
    status: Option<Status>,
    /// A row for each student and section, of live entries unless --status is given. With --pool, a class roster
    #[arg(long)]
    by_section: bool,
    /// csv or xlsx
    #[arg(long, default_value_t)]
    format: ExportFormat,
    /// Include the answers to questions that are marked sensitive
    #[arg(long)]
    sensitive: bool,
}

pub async fn run(config: &Config, options: Options) -> Result<()> {
    let Options { kind, list, pool, status, by_section, format, sensitive } = options;
    let is_readable = format == ExportFormat::Csv || !std::io::stdout().is_terminal();
    ensure!(is_readable, "a workbook is not text; send it to a file with `> {list}.xlsx`");
    let filter = ExportFilter { kind: Some(kind), pool, status, by_section, format, sensitive };
    config.on_list(&list, async |engine, list| print(engine, &list, &filter).await).await
}

async fn print(engine: &Engine, list: &ListHandle, filter: &ExportFilter) -> Result<()> {
    let mut export = Export::start(engine, list, list.state(), Actor::CommandLine, filter).await?;
    while let Some(bytes) = export.next_bytes().await.context("the export is incomplete")?
        && output::write(bytes).context("the export is incomplete")?
    {}
    Ok(())
}
