//! The backup file: `manifest.json`, `seatline.db` and perhaps `secret`, in that order, in a gzipped tar.
//!
//! The secret is written only into one that is encrypted. Older plain backups may hold it too.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use aws_lc_rs::digest::{Context, SHA256};
use data_encoding::HEXLOWER;
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use seatline_core::Time;
use serde::{Deserialize, Serialize};

use super::{DATABASE_FILE, Error, Progress, Result};
use crate::sqlite::SCHEMA;

const FORMAT: u32 = 1;
const MANIFEST_FILE: &str = "manifest.json";
const SECRET_FILE: &str = "secret";
const MOST_SMALL_FILE_BYTES: u64 = 1024 * 1024;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    /// The release that took it.
    pub seatline: String,
    pub schema: u32,
    pub taken_at: Time,
    pub files: BTreeMap<String, Checksum>,
    /// By table.
    pub rows: BTreeMap<String, u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    pub bytes: u64,
    pub sha256: String,
}

/// Reports, in megabytes, how much has been read through it.
struct Watched<'a, R> {
    reader: R,
    what: &'a str,
    bytes: u64,
    progress: Progress<'a>,
}

impl<'a, R> Watched<'a, R> {
    fn new(reader: R, what: &'a str, progress: Progress<'a>) -> Self {
        Self { reader, what, bytes: 0, progress }
    }
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.bytes += count as u64;
        (self.progress)(self.what, self.bytes / 1_000_000);
        Ok(count)
    }
}

/// Copies while summing. A failure to read is `on_read`'s to word, since it may mean damage; one to write never does.
fn summed(mut from: impl Read, mut to: impl Write, on_read: fn(io::Error) -> Error) -> Result<Checksum> {
    let (mut context, mut bytes, mut buffer) = (Context::new(&SHA256), 0, vec![0; 256 * 1024]);
    loop {
        let count = from.read(&mut buffer).map_err(on_read)?;
        if count == 0 {
            return Ok(Checksum { bytes, sha256: HEXLOWER.encode(context.finish().as_ref()) });
        }
        context.update(&buffer[..count]);
        to.write_all(&buffer[..count])?;
        bytes += count as u64;
    }
}

pub(super) fn pack(
    archive: impl Write,
    database: &Path,
    secret: Option<&str>,
    rows: BTreeMap<String, u64>,
    now: Time,
    progress: Progress<'_>,
) -> Result<()> {
    let database_sum = summed(File::open(database)?, io::sink(), Error::Io)?;
    let mut files = BTreeMap::from([(DATABASE_FILE.to_owned(), database_sum.clone())]);
    if let Some(secret) = secret {
        files.insert(SECRET_FILE.to_owned(), summed(secret.as_bytes(), io::sink(), Error::Io)?);
    }
    let seatline = env!("CARGO_PKG_VERSION").to_owned();
    let manifest = Manifest { format: FORMAT, seatline, schema: SCHEMA, taken_at: now, files, rows };
    let manifest = serde_json::to_vec_pretty(&manifest).map_err(io::Error::from)?;

    let mut tar = tar::Builder::new(GzEncoder::new(archive, Compression::fast()));
    let mut add = |name: &str, bytes: u64, content: &mut dyn Read| {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes);
        header.set_mode(0o600);
        header.set_mtime(now.millis().unsigned_abs() / 1_000);
        tar.append_data(&mut header, name, content)
    };
    add(MANIFEST_FILE, manifest.len() as u64, &mut manifest.as_slice())?;
    add(DATABASE_FILE, database_sum.bytes, &mut Watched::new(File::open(database)?, "Compressing, in MB", progress))?;
    if let Some(secret) = secret {
        add(SECRET_FILE, secret.len() as u64, &mut secret.as_bytes())?;
    }
    Ok(tar.into_inner()?.finish()?.flush()?)
}

fn damaged(error: impl ToString) -> Error {
    // The tar reader quotes what it could not parse, which may be any bytes at all.
    Error::Damaged(error.to_string().chars().filter(|c| c.is_ascii_graphic() || *c == ' ').take(120).collect())
}

/// Writes the database to `database` and nothing anywhere else, whatever names the archive holds.
pub(super) fn unpack(
    archive: impl Read,
    database: &Path,
    progress: Progress<'_>,
) -> Result<(Manifest, Option<String>)> {
    let mut tar = tar::Archive::new(MultiGzDecoder::new(BufReader::new(archive)));
    let mut entries = tar.entries().map_err(damaged)?;
    let first =
        entries.next().transpose().map_err(damaged)?.filter(|entry| *entry.path_bytes() == *MANIFEST_FILE.as_bytes());
    let first = first.ok_or_else(|| damaged("it has no manifest"))?;
    let manifest: serde_json::Value = serde_json::from_reader(first.take(MOST_SMALL_FILE_BYTES)).map_err(damaged)?;
    let exceeds = |field: &str, known: u32| manifest[field].as_u64().is_some_and(|found| found > known.into());
    if exceeds("format", FORMAT) || exceeds("schema", SCHEMA) {
        return Err(Error::Newer);
    }
    let manifest: Manifest = serde_json::from_value(manifest).map_err(damaged)?;
    if manifest.format != FORMAT {
        return Err(damaged("its manifest names no known format"));
    }

    let (mut found, mut secret) = (BTreeMap::new(), None);
    for entry in entries {
        let entry = entry.map_err(damaged)?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let sum = match name.as_str() {
            DATABASE_FILE => {
                summed(Watched::new(entry, "Unpacking, in MB", progress), File::create(database)?, damaged)?
            }
            SECRET_FILE => summed(entry.take(MOST_SMALL_FILE_BYTES), secret.insert(Vec::new()), damaged)?,
            _ => return Err(damaged("it holds a file that no backup has")),
        };
        found.insert(name, sum);
    }
    // Reading to the very end is what checks gzip's own checksum, which covers the manifest too.
    io::copy(&mut tar.into_inner(), &mut io::sink()).map_err(damaged)?;
    if found != manifest.files || !found.contains_key(DATABASE_FILE) {
        return Err(damaged("its files do not match the checksums in its manifest"));
    }
    if schema_of(database).ok() != Some(manifest.schema) {
        return Err(damaged("its database does not have the schema that its manifest names"));
    }
    Ok((manifest, secret.map(String::from_utf8).transpose().map_err(damaged)?))
}

/// Read from the file's header, because opening it would migrate it.
fn schema_of(database: &Path) -> io::Result<u32> {
    const USER_VERSION_OFFSET: u64 = 60;
    let (mut file, mut version) = (File::open(database)?, [0; 4]);
    file.seek(SeekFrom::Start(USER_VERSION_OFFSET))?;
    file.read_exact(&mut version)?;
    Ok(u32::from_be_bytes(version))
}
