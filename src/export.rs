//! `seatline export`.

use std::io::{ErrorKind, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use clap::Args;
use seatline_core::{Actor, Status};
use seatline_engine::Engine;
use seatline_web::{Export, ExportFilter, ExportFormat};

use crate::config::Config;
use crate::import::find_list;

#[derive(Args)]
pub struct Options {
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
    let engine = config.open_engine().await?;
    let printed = print(&engine, options).await;
    engine.shut_down().await;
    printed
}

async fn print(engine: &Engine, Options { list, pool, status, by_section, format, sensitive }: Options) -> Result<()> {
    let is_readable = format == ExportFormat::Csv || !std::io::stdout().is_terminal();
    ensure!(is_readable, "a workbook is not text; send it to a file with `> {list}.xlsx`");
    let (list, filter) =
        (find_list(engine, &list).await?.state(), ExportFilter { pool, status, by_section, format, sensitive });
    let mut export = Export::start(engine, list, Actor::CommandLine, &filter).await?;
    while let Some(bytes) = export.next_bytes().await.context("the export is incomplete")? {
        match std::io::stdout().write_all(&bytes).and_then(|()| std::io::stdout().flush()) {
            // A reader such as `head` has seen enough.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            written => written.context("the export is incomplete")?,
        }
    }
    Ok(())
}
