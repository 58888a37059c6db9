use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use seatline_tables::Table;
use serde_json::json;

use crate::{assert_noted, each, read, refused};

pub const CLEAN: &str = "CRN,Title,Cap,Days,Time,Start Date\n\
                         101,Théâtre français,30,MW,10:00-10:50,2027-01-25\n\
                         102,Études de société,12,R,14:00-15:50,2027-01-25\n";

#[test]
fn a_file_reads_the_same_however_it_was_laid_out() {
    let clean = read(CLEAN).sections;
    for file in [
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " | "),
        format!("sep=;\r\n{}", CLEAN.replace(',', ";")),
        format!("\u{FEFF}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace('\n', "\n\n,,,,,\n  \n"),
        CLEAN.replace(',', "\u{A0},\u{A0}").replace(' ', "\u{A0}"),
        CLEAN.replace('é', "e\u{301}"),
        CLEAN.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\", \""))).collect(),
        format!("Spring courses; final, v2\n\nTerm:,Spring\nSection,,,Meeting,,\n{CLEAN}"),
        CLEAN.repeat(2),
        format!("```csv\n{CLEAN}```\n"),
    ] {
        assert_eq!(read(&file).sections, clean, "{file:?}");
    }
}

#[test]
fn a_file_reads_the_same_in_any_encoding() {
    let clean = read(CLEAN).sections;
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        assert_eq!(read(saved(&format!("\u{FEFF}{CLEAN}"))).sections, clean);
        refused(saved(CLEAN), &["UTF-16 without its byte-order mark"]);
    }
    for (encoding, title) in
        [(WINDOWS_1252, "Théâtre français"), (WINDOWS_1251, "История искусства"), (SHIFT_JIS, "日本語の歴史と文化")]
    {
        let catalog = read(encoding.encode(&format!("code,cap,title\nA,5,{title}\n")).0);
        assert_eq!(each(&catalog, "title"), json!([title]));
        assert_noted(&catalog, encoding.name());
    }
}

#[test]
fn decimal_commas_do_not_hide_the_separator() {
    assert_eq!(each(&read("code;cap;credits\nA;1.200;1,5\nB;30,0;2,5\n"), "credits"), json!([1.5, 2.5]));
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    refused("sep=,\nSpring\n\ncode,cap,description\nA,5,\"two\nlines\"\n\nB,five,\n", &["row 6, column 2"]);
}

#[test]
fn a_table_of_any_kind_keeps_columns_of_one_name_apart() {
    let table = Table::read(std::io::Cursor::new(
        "Sign-ups\n\nEmail;Date;Date;\nana@example.org;2027-01-25;\"say \"\"hi\"\"\";\n",
    ))
    .unwrap();
    assert_eq!(table.columns().iter().map(|column| &column.name).collect::<Vec<_>>(), ["Email", "Date", "Date"]);
    let [row] = &table.rows().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((table.header_row(), row.number(), row.cell(2), row.cell(3)), (3, 4, "2027-01-25", "say \"hi\""));
}

#[test]
fn typed_text_may_begin_with_a_quotation() {
    assert_eq!(each(&read("code,title,cap\nA,\"Hamlet\" on film,5\n"), "title"), json!(["\"Hamlet\" on film"]));
}

/// Whatever falls across the end of a piece: a letter of several bytes, a doubled quotation mark, a line's end.
#[test]
fn a_long_file_reads_the_same_wherever_its_pieces_end() {
    let rows: String = (0..5_500).map(|code| format!("{code:04},5,\"é \"\"日\"\"\r\nb\"\r\n")).collect();
    for padding in 0..26 {
        let file = format!("code,cap,description{}\r\n{rows}{rows}", " ".repeat(padding));
        let table = Table::read(std::io::Cursor::new(file)).unwrap();
        assert!(table.rows().zip(2..).all(|(row, number)| row.number() == number && row.cell(3) == "é \"日\"\nb"));
        assert_eq!(table.row_count(), 11_000);
    }
}
