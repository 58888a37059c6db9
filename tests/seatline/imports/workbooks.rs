//! XLSX in and out, and exports that come back as they left.

use std::fs::File;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use seatline_tables::Table;
use serde_json::{Value, json};

use super::waitlist::{import, run_file};
use crate::harness::{Fields, List, Site};

const HOSTILE: [&str; 6] = ["=1+1", "+1", "-x", "@SUM(A1)", "'=kept", "Ann \"A\", <b>"];

/// The path of the file.
fn export(site: &Site, list: &List, flags: &[&str]) -> String {
    let path = site.database.file("export", "");
    let mut command = site.database.command(&[&["export", "--list", &list.slug], flags].concat());
    assert!(command.stdout(File::create(&path).expect("a file")).status().expect("it runs").success());
    path
}

fn busy_launch(site: &Site, questions: &Value) -> List {
    let launch = site.list_with("launch", questions.clone());
    let fields = |name| {
        json!({
            "name": name, "source": name, "utm": {"medium": "mail"}, "consent_given": true,
            "metadata": {"size": 2.5, "health": "asthma", "other": {"deep": [1]}},
        })
    };
    let entries: Vec<_> =
        HOSTILE.iter().enumerate().map(|(n, name)| launch.add_with(&format!("p{n}"), fields(name))).collect();
    launch.add_with(
        "friend",
        json!({"referred_by": entries[5].now()["referral_code"], "phone": "+14155550123", "tier": 1}),
    );
    entries[4].api.patch("", json!({"priority_boost": -3})).is(200);
    launch.invite(3);
    entries[0].act("accept").is(200);
    entries[1].act("decline").is(200);
    entries[2].act("cancel").is(200);
    launch
}

fn questions() -> Value {
    json!({"fields": [
        {"key": "size", "label": "Team size", "type": "number"},
        {"key": "health", "label": "Health", "sensitive": true},
    ]})
}

#[test]
fn an_export_of_either_format_imports_back_unchanged() {
    let site = Site::start();
    let launch = busy_launch(&site, &questions());
    // The first and third columns are ids, which belong to their list.
    let cells = |list: &List| {
        let table =
            Table::read(std::io::Cursor::new(list.get("/export?sensitive=true").body.as_bytes())).expect("a table");
        let kept = table.rows().map(|row| row.cells().skip(3).chain([row.cell(2)]).map(String::from).collect());
        kept.collect::<Vec<Vec<_>>>()
    };
    for format in ["csv", "xlsx"] {
        let (file, copy) =
            (export(&site, &launch, &["--format", format, "--sensitive"]), site.list_with("launch", questions()));

        run_file(&site, &copy, &file, &[]).succeeded();

        assert_eq!(cells(&copy), cells(&launch), "{format}");
        copy.entries("")[4].has(json!({"name": "'=kept", "metadata": launch.entries("")[4]["metadata"]}));
        assert!(run_file(&site, &launch, &file, &[]).succeeded().contains("0 new, 7 unchanged"));
    }
    site.passes_check();
}

#[test]
fn an_export_is_inert_and_leaves_out_sensitive_answers_unless_asked() {
    let site = Site::start();
    let launch = busy_launch(&site, &json!({"fields": [questions()["fields"][1], {"key": "note", "label": "Note"}]}));
    for (name, note) in [("tab", "\t=1"), ("return", "\r=2")] {
        launch.add_with(name, json!({"metadata": {"note": note}}));
    }

    let csv = launch.get("/export").body;

    for guarded in [",'=1+1,", ",'+1,", ",'-x,", ",'@SUM(A1),", ",'=1,", ",'=2,"] {
        assert!(csv.contains(guarded), "{guarded:?} in {csv}");
    }
    assert!(!csv.contains("asthma") && launch.get("/export?sensitive=true").body.contains("asthma"));
    let workbook = launch.get("/export?format=xlsx");
    assert!(workbook.header("content-disposition").ends_with(".xlsx\"") && workbook.body.starts_with("PK"));
}

#[test]
fn a_workbook_is_read_past_its_cover_and_title_with_real_dates_and_numbers() -> Result<(), Box<dyn std::error::Error>> {
    let site = Site::start();
    let launch = site.list("launch");
    let (mut book, path) = (Workbook::new(), site.database.file("book.xlsx", ""));
    book.add_worksheet().write(0, 0, "Read me first")?;
    let sheet =
        book.add_worksheet().write(0, 1, "Our waitlist")?.write_row(2, 1, ["E-Mail", "Date", "Phone", "Tier"])?;
    let time = ExcelDateTime::parse_from_str("2026-11-04T14:53:41")?;
    sheet.write(4, 1, "ann@example.org")?.write(4, 3, 4_155_550_123.0)?.write(4, 4, 2)?;
    sheet.write_with_format(4, 2, &time, &Format::new().set_num_format("m/d/yy"))?;
    sheet.write(5, 1, "ben@example.org")?.write(5, 4, 1.5)?;
    book.save(&path)?;

    run_file(&site, &launch, &path, &[]).failed_saying(r#"row 6, column 5 "Tier": "1.5""#);
    run_file(&site, &launch, &path, &["--skip-bad-rows"]).succeeded();

    launch.entries("")[0].has(json!({"signup_time": "2026-11-04T14:53:41Z", "phone": "+14155550123", "tier": 2}));
    import(&site, &launch, "email\nann@example.org\n", &[]).has(json!({"unchanged": 1}));
    Ok(())
}

#[test]
fn a_workbook_that_would_unpack_too_large_is_refused() {
    let mut bytes = Workbook::new().save_to_buffer().expect("an empty workbook");
    let listing = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").expect("its first part's listing");
    bytes[listing + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());

    assert_eq!(Table::read(std::io::Cursor::new(&bytes)).err(), Some(seatline_tables::Error::UnpacksTooLarge));
}
