use seatline_tables::{Csv, Table};

fn written(cell: &str) -> String {
    let mut csv = Csv::default();
    csv.row([cell]);
    csv.into_text().trim_end_matches("\r\n").to_owned()
}

#[test]
fn a_cell_that_a_spreadsheet_would_run_is_made_text() {
    for cell in ["=1+1", "+14155550123", "-1+1", "@SUM(A1)", "\t=1", "\r=1", " =1"] {
        assert!(written(cell).trim_start_matches('"').starts_with('\''), "{cell:?}");
    }
    assert_eq!(written("a;=1"), "\"a;=1\"");
}

#[test]
fn numbers_and_ordinary_text_are_left_alone() {
    for cell in ["-5", "-1.5", "007", "O'Neil", "'t Hooft", "a@example.edu"] {
        assert_eq!(written(cell), cell);
    }
}

#[test]
fn what_is_written_reads_back() {
    let cells = ["=1+1", "'=1", "''+", "=\"007\"", "-5", "-", "'t Hooft", "Ng, \"Bo\"", "two\nlines", "a;b|c", "Zoë"];
    let mut csv = Csv::default();
    csv.row((0..cells.len()).map(|index| format!("c{index}")));
    csv.row(cells);
    let table = Table::read(std::io::Cursor::new(csv.into_text())).unwrap();
    assert_eq!(table.rows().next().unwrap().cells().collect::<Vec<_>>(), cells);
}
