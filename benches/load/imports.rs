//! The memory and the time that large files take to import.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use jiff::Timestamp;
use tempfile::NamedTempFile;

use crate::client::{Call, Connection};
use crate::report::Report;
use crate::server::Site;

const FILE_BYTES: usize = 200_000_000;
const DRY_RUN_MEGABYTES: f64 = 300.0;
const ENTRIES: usize = 1_000_000;
const IMPORT_SECONDS: f64 = 45.0;
const SHORT_COLUMNS: usize = 89;

type Row = fn(usize) -> String;

pub async fn run() -> Result<()> {
    let site = Site::new(None)?;
    let server = site.serve()?;
    let list = Call::new(
        "POST /api/v1/lists",
        &site.authorization,
        r#"{"slug":"launch","name":"Launch","preset":"launch"}"#,
        201,
    );
    Connection::open(&server.address).await?.send(&list).await?;
    drop(server);
    let mut report = Report::default();

    let narrow = "email,name,created_at,position,referral_code,referred_by";
    let wide =
        |prefix| (0..SHORT_COLUMNS).fold("email".to_owned(), |header, column| format!("{header},{prefix}{column}"));
    let shapes: [(_, _, Row); 3] = [
        ("narrow", narrow.to_owned(), person),
        ("wide, with unused columns", wide("q"), answers),
        ("wide, with every column kept", wide("metadata.q"), answers),
    ];
    for (shape, header, row) in shapes {
        let (file, rows) = write(&header, row, usize::MAX)?;
        let started = Instant::now();
        let (printed, megabytes) =
            site.run_watching_memory(&["import", "entries", &path(&file), "--list", "launch", "--dry-run", "--json"])?;
        ensure!(printed.contains(&format!("\"created\":{rows},")), "the {shape} file was not read whole");
        report.at_most(&format!("MB to dry-run 200 MB, {shape}"), megabytes, DRY_RUN_MEGABYTES);
        report.figure(&format!("  Seconds for its {rows} rows"), started.elapsed().as_secs_f64());
    }

    let (file, _) = write(narrow, person, ENTRIES)?;
    let started = Instant::now();
    let (printed, megabytes) = site.run_watching_memory(&["import", "entries", &path(&file), "--list", "launch"])?;
    ensure!(printed.contains("Imported: 1,000,000 new"), "not every entry was imported");
    report.at_most("Seconds to import 1,000,000 entries", started.elapsed().as_secs_f64(), IMPORT_SECONDS);
    report.figure("  MB, with the list that they make", megabytes);
    report.finish()
}

/// Rows are in no order of signup, and every third person was referred by an earlier one.
fn person(row: usize) -> String {
    let turn = row * 1_000_003 % 2_000_003;
    let time = Timestamp::UNIX_EPOCH + std::time::Duration::from_secs(1_700_000_000 + turn as u64);
    let referrer = if row % 3 == 2 { format!("r{:08}", row / 3) } else { String::new() };
    format!("someone.number.{row:07}@mail.example.com,Someone Numbered {row},{time},{},r{row:08},{referrer}", turn + 1)
}

fn answers(row: usize) -> String {
    (0..SHORT_COLUMNS).fold(format!("p{row}@example.com"), |line, column| format!("{line},{}", (row + column) % 10))
}

/// With the count of its rows, which end at 200 MB if not before.
fn write(header: &str, row: Row, most_rows: usize) -> Result<(NamedTempFile, usize)> {
    let file = NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR"))?;
    let mut lines = BufWriter::new(File::create(file.path())?);
    writeln!(lines, "{header}")?;
    let (mut rows, mut bytes) = (0, 0);
    while rows < most_rows && bytes < FILE_BYTES {
        let line = row(rows);
        writeln!(lines, "{line}")?;
        (rows, bytes) = (rows + 1, bytes + line.len() + 1);
    }
    lines.flush()?;
    Ok((file, rows))
}

fn path(file: &NamedTempFile) -> String {
    file.path().display().to_string()
}
