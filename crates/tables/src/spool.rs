//! Rows on disk, so that a file of any size can be read again, in any order, in little memory.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tempfile::SpooledTempFile;

use crate::error::Error;
use crate::row::Row;
use crate::table::{MAX_FILE_BYTES, MAX_ROWS};

/// A smaller file never reaches the disk.
const IN_MEMORY_BYTES: usize = 4 << 20;
const BLOCK_BYTES: u32 = 128 << 10;
/// A legacy encoding's letter may take three bytes here, and a workbook's one text can fill any number of cells.
const MOST_BYTES: u64 = 3 * MAX_FILE_BYTES;

pub(crate) struct SpoolWriter {
    file: BufWriter<SpooledTempFile>,
    /// Where each row ends in the file.
    ends: Vec<u32>,
    numbers: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Spool {
    file: Mutex<SpooledTempFile>,
    ends: Vec<u32>,
    numbers: Vec<u32>,
    /// Why a row could not be read back. It ends a walk early, so whoever walks must ask afterwards.
    failure: OnceLock<String>,
}

impl SpoolWriter {
    pub fn new() -> Self {
        let file = BufWriter::with_capacity(BLOCK_BYTES as usize, SpooledTempFile::new(IN_MEMORY_BYTES));
        Self { file, ends: Vec::new(), numbers: Vec::new() }
    }

    /// Blank rows are left out.
    pub fn push(&mut self, row: &Row) -> Result<(), Error> {
        if row.is_blank() {
            return Ok(());
        }
        let end = u64::from(self.ends.last().copied().unwrap_or(0)) + row.stored().len() as u64;
        if end > MOST_BYTES {
            return Err(Error::UnpacksTooLarge);
        } else if self.ends.len() == MAX_ROWS {
            return Err(Error::TooManyRows);
        }
        self.ends.push(end as u32);
        self.numbers.push(u32::try_from(row.number()).or(Err(Error::TooManyRows))?);
        Ok(self.file.write_all(row.stored().as_bytes())?)
    }

    pub fn last_number(&self) -> usize {
        self.numbers.last().map_or(0, |number| *number as usize)
    }

    pub fn finish(self) -> Result<Arc<Spool>, Error> {
        let file = Mutex::new(self.file.into_inner().map_err(io::IntoInnerError::into_error)?);
        Ok(Arc::new(Spool { file, ends: self.ends, numbers: self.numbers, failure: OnceLock::new() }))
    }
}

impl Spool {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn number(&self, index: u32) -> usize {
        self.numbers[index as usize] as usize
    }

    pub fn index_of(&self, number: usize) -> Option<u32> {
        self.numbers.binary_search(&u32::try_from(number).ok()?).ok().map(|index| index as u32)
    }

    pub fn check(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |reason| Err(Error::Io(reason.clone())))
    }

    pub fn reader(self: &Arc<Self>) -> SpoolReader {
        SpoolReader { spool: self.clone(), block: Vec::new(), held: 0..0, last: 0 }
    }

    pub fn rows(self: &Arc<Self>) -> impl Iterator<Item = Row> + use<> {
        let mut reader = self.reader();
        (0..self.len() as u32).map_while(move |index| reader.row(index))
    }
}

/// Reads ahead, in either direction, while it is asked for neighbouring rows.
pub(crate) struct SpoolReader {
    spool: Arc<Spool>,
    block: Vec<u8>,
    held: Range<u32>,
    last: u32,
}

impl SpoolReader {
    pub fn row(&mut self, index: u32) -> Option<Row> {
        let row = self.read(index);
        self.last = index;
        row.map_err(|error| self.spool.failure.set(error.to_string())).ok()
    }

    fn read(&mut self, index: u32) -> io::Result<Row> {
        let ends = &self.spool.ends;
        let (start, end) = (index.checked_sub(1).map_or(0, |before| ends[before as usize]), ends[index as usize]);
        if start < self.held.start || end > self.held.end {
            let wanted = match index.abs_diff(self.last) {
                0..16 if index >= self.last => start..(start + BLOCK_BYTES).clamp(end, ends[ends.len() - 1]),
                0..16 => end.saturating_sub(BLOCK_BYTES).min(start)..end,
                _ => start..end,
            };
            self.held = 0..0;
            self.block.resize(wanted.len(), 0);
            let mut file = self.spool.file.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(wanted.start.into()))?;
            file.read_exact(&mut self.block)?;
            self.held = wanted;
        }
        let bytes = &self.block[(start - self.held.start) as usize..(end - self.held.start) as usize];
        Ok(Row::from_stored(self.spool.number(index), str::from_utf8(bytes).map_err(io::Error::other)?))
    }
}
