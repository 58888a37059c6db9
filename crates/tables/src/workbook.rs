//! An XLSX workbook's rows, with each cell spelled as the readers of text expect it.

use std::io::{self, BufReader, Read};
use std::sync::Arc;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use crate::error::Error;
use crate::row::Row;
use crate::spool::{Spool, SpoolWriter};
use crate::table::{MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROW_BYTES, Source};

/// The most rows that a sheet can have. A longer table goes on in the next.
pub(crate) const SHEET_ROWS: usize = 1 << 20;

/// Sheets are streamed, and their markup is several times their text. Every other part is held in memory.
const MOST_SHEET_BYTES: u64 = 4 * MAX_FILE_BYTES;
const MOST_OTHER_BYTES: u64 = MAX_FILE_BYTES / 2;

type Book<'a> = Xlsx<BufReader<&'a mut dyn Source>>;

pub(crate) fn is_zip(file: &mut dyn Source) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(4).read_to_end(&mut start)?;
    file.rewind().map(|()| start == b"PK\x03\x04")
}

/// The rows of the first visible sheet that holds a table, and that sheet's name if there are others.
pub(crate) fn read(file: &mut dyn Source) -> Result<(Arc<Spool>, Option<String>), Error> {
    check_unpacked_size(file)?;
    file.rewind()?;
    let mut book = Book::new(BufReader::new(file)).map_err(|_| NOT_XLSX)?;
    let shown = book
        .sheets_metadata()
        .iter()
        .filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    let (mut room, mut cover) = (MAX_FILE_BYTES, None);
    for (index, name) in names.iter().enumerate() {
        let mut spool = SpoolWriter::new();
        for (part, name) in names[index..].iter().enumerate() {
            read_sheet(&mut book, name, part * SHEET_ROWS, &mut spool, &mut room)?;
            if spool.last_number() < (part + 1) * SHEET_ROWS {
                break;
            }
        }
        let found = (spool.finish()?, (names.len() > 1).then(|| name.clone()));
        // A cover sheet has a title and a few lines of notes, one cell to a row.
        if found.0.rows().filter(|row| row.filled().nth(1).is_some()).nth(1).is_some() {
            return Ok(found);
        }
        found.0.check()?;
        cover = cover.filter(|(longest, _): &(Arc<Spool>, _)| longest.len() >= found.0.len()).or(Some(found));
    }
    cover.ok_or(Error::Empty)
}

const NOT_XLSX: Error = Error::NotText { kind: "a damaged workbook, one that is not XLSX, or a ZIP archive" };

/// Unpacks every part and keeps none, because the sizes that an archive declares may be false.
fn check_unpacked_size(file: &mut dyn Source) -> Result<(), Error> {
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|_| NOT_XLSX)?;
    let (mut for_sheets, mut for_others) = (MOST_SHEET_BYTES, MOST_OTHER_BYTES);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| NOT_XLSX)?;
        let is_sheet = part.name_raw().starts_with(b"xl/worksheets/sheet");
        let room = if is_sheet { &mut for_sheets } else { &mut for_others };
        if part.size() > *room {
            return Err(Error::UnpacksTooLarge);
        }
        let size = io::copy(&mut part.take(*room + 1), &mut io::sink()).map_err(|_| NOT_XLSX)?;
        *room = room.checked_sub(size).ok_or(Error::UnpacksTooLarge)?;
    }
    Ok(())
}

/// `room` bounds what all the sheets take together, since one shared text can fill any number of cells.
fn read_sheet(
    book: &mut Book<'_>,
    name: &str,
    above: usize,
    spool: &mut SpoolWriter,
    room: &mut u64,
) -> Result<(), Error> {
    let mut cells = book.worksheet_cells_reader(name).map_err(|_| NOT_XLSX)?;
    let mut row = Row::new(above);
    while let Some(cell) = cells.next_cell().map_err(|_| NOT_XLSX)? {
        let ((index, column), text) = (cell.get_position(), spelled(cell.get_value()));
        let (number, column) = (above + index as usize + 1, column as usize);
        if text.trim().is_empty() {
            continue;
        } else if column >= MAX_COLUMNS {
            return Err(Error::TooManyColumns { row: number });
        } else if number < row.number() {
            return Err(NOT_XLSX);
        } else if number > row.number() {
            spool.push(&std::mem::replace(&mut row, Row::new(number)))?;
        }
        let gap = column.checked_sub(row.width()).ok_or(NOT_XLSX)?;
        *room = room.checked_sub((text.len() + gap) as u64).ok_or(Error::UnpacksTooLarge)?;
        (0..gap).for_each(|_| row.push(""));
        row.push(&text);
        if row.stored().len() > MAX_ROW_BYTES {
            return Err(Error::RowTooLong { row: number });
        }
    }
    spool.push(&row)
}

fn spelled(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => spelled_number(*number),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(date) => spelled_date(date),
        DataRef::Error(error) => error.to_string(),
    }
}

/// A spreadsheet keeps fifteen digits. Those beyond are noise in a fraction, and lost in a long id.
fn spelled_number(number: f64) -> String {
    match number.abs() < 1e15 {
        true => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        false => format!("{number:E}").replace('E', "E+"),
    }
}

fn spelled_date(date: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_465.0;
    if !(0.0..=LAST_DAY).contains(&date.as_f64()) {
        return spelled_number(date.as_f64());
    }
    let (year, month, day, hour, minute, second, milli) = date.to_ymd_hms_milli();
    let time = match (second, milli) {
        (0, 0) => format!("{hour:02}:{minute:02}"),
        (_, 0) => format!("{hour:02}:{minute:02}:{second:02}"),
        _ => format!("{hour:02}:{minute:02}:{second:02}.{milli:03}"),
    };
    match time.as_str() {
        _ if date.as_f64() < 1.0 => time,
        "00:00" => format!("{year}-{month:02}-{day:02}"),
        _ => format!("{year}-{month:02}-{day:02} {time}"),
    }
}
