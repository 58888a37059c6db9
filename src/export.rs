//! `seatline export`.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use clap::Args;
use seatline_core::Status;
use seatline_engine::Engine;
use seatline_web::{Export, ExportFilter};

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
}

pub async fn run(config: &Config, options: Options) -> Result<()> {
    let engine = config.open_engine().await?;
    let printed = print(&engine, options).await;
    engine.shut_down().await;
    printed
}

async fn print(engine: &Engine, Options { list, pool, status, by_section }: Options) -> Result<()> {
    let list = find_list(engine, &list).await?.state();
    let mut export = Export::new(engine, list, &ExportFilter { pool, status, by_section })?;
    while let Some(page) = export.next_page().await.context("the export is incomplete")? {
        match std::io::stdout().write_all(page.as_bytes()) {
            // A reader such as `head` has seen enough.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            written => written.context("the export is incomplete")?,
        }
    }
    Ok(())
}
