use std::io::{Cursor, Read, Write};

use seatline_tables::{Error, MAX_COLUMNS, MAX_FILE_BYTES, Workbook};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::saved_forms::CLEAN;
use crate::{read_with, refused};

const SHEET: &str = "xl/worksheets/sheet1.xml";

/// A catalog of three pools, and the markup of its sheet.
pub fn sound_workbook() -> (Vec<u8>, String) {
    let mut workbook =
        Workbook::new(vec![("code".into(), false), ("capacity".into(), true), ("title".into(), false)]).unwrap();
    ["A", "B", "C"].iter().for_each(|code| workbook.row(&[code.to_string(), "30".into(), "Rocks".into()]).unwrap());
    let (mut saved, mut sheet) = (Vec::new(), String::new());
    workbook.save(&mut saved).unwrap();
    ZipArchive::new(Cursor::new(&saved)).unwrap().by_name(SHEET).unwrap().read_to_string(&mut sheet).unwrap();
    (saved, sheet)
}

pub fn with_sheet(workbook: &[u8], sheet: &[u8]) -> Vec<u8> {
    let (mut sound, mut damaged) =
        (ZipArchive::new(Cursor::new(workbook)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    for index in (0..sound.len()).filter(|index| Some(*index) != sound.index_for_name(SHEET)).collect::<Vec<_>>() {
        damaged.raw_copy_file(sound.by_index_raw(index).unwrap()).unwrap();
    }
    damaged.start_file(SHEET, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
    damaged.write_all(sheet).unwrap();
    damaged.finish().unwrap().into_inner()
}

#[test]
fn other_kinds_of_file_are_told_to_be_saved_as_csv() {
    let noise: Vec<u8> = (0..=255).cycle().take(2_000).collect();
    for file in [&b"PK\x03\x04\x14\0"[..], b"\xD0\xCF\x11\xE0\xA1\xB1", b"%PDF-1.7", b"<html><table>", &noise] {
        refused(file, &["save it as CSV"]);
    }
}

#[test]
fn a_file_with_nothing_to_import_is_refused() {
    refused("", &["empty"]);
    refused("\n,,\n", &["empty"]);
    refused("code,capacity\n", &["no rows"]);
}

#[test]
fn a_file_beyond_the_limits_is_refused() {
    assert_eq!(read_with(vec![0; MAX_FILE_BYTES as usize + 1], &[]), Err(Error::TooLarge));
    let file = format!("code,cap\nA,5\nB{}\n", ",5".repeat(MAX_COLUMNS));
    assert_eq!(read_with(file, &[]), Err(Error::TooManyColumns { row: 3 }));
    let long = "x".repeat(2 << 20);
    assert_eq!(read_with(format!("code,cap\nA,5\nB,{long}\n"), &[]), Err(Error::RowTooLong { row: 3 }));
    refused(format!("code,cap\nA,\"5\nB,{long}\n"), &["row 2, column 2", "quotation mark"]);
}

#[test]
fn slipped_cells_are_refused_rather_than_misread() {
    refused("code,title,cap\nA,Rooms 1,2,30\n", &["row 2", "more cells"]);
    refused("code,cap,title\nA,5,\"Open\nB,6,Lost\n", &["row 2, column 3", "quotation mark"]);
    refused("code,cap,title\nA,5,\"Open\nB,6,\"Lost\"\n", &["row 2, column 3", "quotation mark"]);
}

#[test]
fn a_workbook_whose_rows_go_backwards_is_refused() {
    let (saved, sheet) = sound_workbook();
    let sheet = sheet.replace("\"A2\"", "\"A9\"").replace("\"B2\"", "\"B9\"").replace("\"C2\"", "\"C9\"");
    refused(with_sheet(&saved, sheet.as_bytes()), &["damaged workbook"]);
}

#[test]
fn a_stray_byte_in_utf8_names_its_line() {
    refused(["\u{FEFF}".as_bytes(), CLEAN.as_bytes(), b"103,Caf\xE9,5,,,\n"].concat(), &["line 4", "UTF-8"]);
}

#[test]
fn no_damage_panics_or_yields_an_invalid_pool() {
    let packed = "code\tcap\tunits\tmeetings\nA\t1,200\t1-4\tLE,TuTh,9:00 - 9:50am,Hall|FI,5 May 2027,8-11am,\n";
    for sample in [CLEAN, packed] {
        for at in 0..sample.len() {
            let (before, after) = sample.as_bytes().split_at(at);
            for damage in ["", "\"", ",", "\n", "-", ":", "é", "–", "\0", "\x1B", "99999999999"] {
                for rest in [&after[1..], &[]] {
                    let file = [before, damage.as_bytes(), rest].concat();
                    let sections = read_with(file, &[]).map(|catalog| catalog.sections).unwrap_or_default();
                    assert!(sections.iter().all(|section| section.check().is_ok()));
                }
            }
        }
    }
}
