use std::io::Cursor;

use seatline_core::Student;
use seatline_tables::{Error, Roster, Survey};
use serde_json::{Value, json};

use crate::{assert_refused, empty_list, options};

fn read_with(file: &str, map: &[&str]) -> Result<Roster, Error> {
    Roster::read(Cursor::new(file), &options(map), &mut Survey::default())
}

#[track_caller]
fn read(file: &str) -> Roster {
    read_with(file, &[]).unwrap()
}

/// The first person of each file, laid over what the files before it left.
#[track_caller]
fn after(files: &[&str]) -> Student {
    let lay = |known: Option<Student>, roster: Roster| Some(roster.student(&roster.people[0], known.as_ref()));
    files.iter().map(|file| read(file)).fold(None, lay).unwrap()
}

#[track_caller]
fn record(files: &[&str]) -> Value {
    json!(after(files).record)
}

#[test]
fn the_id_is_known_by_its_usual_headers_and_keeps_its_zeros() {
    for header in ["id", "Student ID", "EMPLID", "Banner ID", "NetID", "Student #"] {
        assert_eq!(read(&format!("{header},E-mail\n00417,a@example.edu\n")).people[0].id, "00417");
    }
    assert_eq!(read("NetID,EMPLID,Email\nab1,007,a@example.edu\n").people[0].id, "007");
    assert_eq!(read("id,Email\n００７,a@example.edu\n").people[0].id, "007");
}

#[test]
fn a_bad_cell_is_named_by_row_and_column() {
    for (row, column) in [
        ("1.23E+08,a@example.edu,18", "column 1"),
        (",a@example.edu,18", "column 1"),
        ("N/A,a@example.edu,18", "column 1"),
        ("per_1_1,a@example.edu,18", "column 1"),
        ("7,nobody,18", "column 2"),
        ("7,a@example.edu,lots", "column 3"),
    ] {
        assert_refused(read_with(&format!("id,email,Max Units\n{row}\n"), &[]), &[&format!("row 2, {column}")]);
    }
}

#[test]
fn a_name_is_whole_or_in_halves() {
    let name = |file| after(&[file]).contact.name.unwrap();
    assert_eq!(name("id,Last Name,First Name\n1,Null,Na\n"), "Na Null");
    assert_eq!(name("id,Student Name,First,Last\n1,\"Ng, Bo\",Bo,Ng\n"), "Ng, Bo");
    assert!(read("id,email,First Name\n1,a@example.edu,Bo\n").reading.notes[0].message.contains("last_name"));
}

#[test]
fn lists_are_in_one_cell_or_over_several_rows() {
    for rows in ["1,A 1; B 2", "1,A 1|B 2", "1,\"A 1, B 2\"", "1,\"['A 1', 'B 2']\"", "1,A 1\n2,C 3\n1,B 2\n1,A 1"] {
        assert_eq!(record(&[&format!("id,completed\n{rows}\n")])["completed"], json!(["A 1", "B 2"]), "{rows}");
    }
}

#[test]
fn several_columns_feed_the_groups() {
    let file = "id,Major 1,Major 2,Class,Level,Dorm\n1,CS,\"Law, Ethics;\",Senior,N/A,North\n";
    assert_eq!(record(&[file])["groups"], json!(["CS", "Law, Ethics", "Senior"]));
    assert_eq!(read_with(file, &["groups=Dorm", "groups=Class"]).unwrap().people[0].record.groups, ["North", "Senior"]);
    assert_eq!(after(&[file, &file.replace("CS", "Senior").replace("\",Senior", "\",CS")]), after(&[file]));
}

#[test]
fn a_column_of_yes_and_no_is_a_hold_named_by_its_header() {
    let roster = read_with("id,Bursar\n1,Y\n2,N\n", &["holds=Bursar"]).unwrap();
    assert_eq!(roster.people[0].record.holds, ["Bursar"]);
    assert!(roster.people[1].record.holds.is_empty());
}

#[test]
fn rows_of_one_student_must_agree() {
    let file = "id,email,hold\n1,,fees\n1,a@example.edu,library\n1,b@example.edu,\n";
    assert_refused(read_with(file, &[]), &["row 4, column 2", "in row 3"]);
}

#[test]
fn a_student_whom_the_list_cannot_take_is_skipped_whole() {
    let rows: String = (0..101).map(|hold| format!("1,a@example.edu,H{hold}\n")).collect();
    let file = format!("id,email,hold\n{rows}2,b@example.edu,fees\n");
    let skipping = options(&["--skip-bad-rows"]);
    let roster =
        Roster::read_for(Cursor::new(file), &skipping, &empty_list(), &Default::default(), &mut Survey::default())
            .unwrap();
    assert_eq!(Vec::from_iter(roster.people.iter().map(|listed| listed.id.as_str())), ["2"]);
    assert_eq!(roster.reading.skipped.rows, Vec::from_iter(2..=102));
}

#[test]
fn a_file_changes_only_the_fields_that_it_supplies() {
    let whole = "id;email;name;holds;max credits\n1;a@example.edu;Ana;fees;19,5\n";
    let holds = "id,holds\n1,\n";
    assert_eq!(read(holds).fields(), ["id", "holds"]);
    assert_eq!(after(&[whole, holds]), after(&[&whole.replace("fees", "")]));
    assert_eq!(record(&[whole, holds])["max_credits"], 19.5);
}

#[test]
fn a_time_ticket_is_in_the_lists_zone_unless_it_says_otherwise() {
    for cell in [
        "2027-01-25 09:00",
        "2027-01-25T09:00:00",
        "1/25/2027 9:00 AM",
        "1/25/2027 9:00:00 AM",
        "25.01.2027 09:00",
        "\"January 25, 2027 at 9am\"",
        "46412.375",
        "2027-01-25T14:00:00Z",
        "2027-01-25 15:00+01:00",
    ] {
        assert_eq!(record(&[&format!("id,Time Ticket\n1,{cell}\n")])["opens_at"], "2027-01-25T14:00:00Z", "{cell}");
    }
    let apart = "id,Registration Date,Registration Time\n1,2027-07-25,1:30 PM\n";
    assert_eq!(record(&[apart])["opens_at"], "2027-07-25T17:30:00Z");
    for (cell, why) in [("11/4/2026 9:00", "both ways"), ("2027-03-14 02:30", "clocks")] {
        assert_refused(read_with(&format!("id,opens_at\n1,{cell}\n"), &[]), &["row 2, column 2", why]);
    }
    assert_refused(read_with("id,opens_at\n1,2027-01-25 9:00 PST\n", &[]), &["--assume PST=-08"]);
}

#[test]
fn a_final_grade_ends_a_course_and_a_pass_completes_it() {
    let before = "id,groups,completed,in progress\n1,CS,OLD 1,CS-101;MA 1;PH 1;ART 1\n";
    let grades = "id,Subj,Crse,Level,Grade\n1,CS,101,UG,B+\n1,MA,1,UG,F\n1,PH,1,UG,I\n1,ART,1,UG,W\n1,OLD,1,UG,F\n";
    let record = record(&[before, grades]);
    assert_eq!(record["completed"], json!(["OLD 1", "CS 101"]));
    assert_eq!(record["in_progress"], json!(["PH 1"]));
    assert_eq!(record["groups"], json!(["CS"]));
    assert_eq!(after(&[before, grades, grades]), after(&[before, grades]));
}

#[test]
fn an_unknown_grade_is_named() {
    for grade in ["E", "3.0", "55", "XF"] {
        assert_refused(read_with(&format!("id,course,grade\n1,CS 101,{grade}\n"), &[]), &["row 2, column 3", grade]);
    }
    assert_refused(read_with("id,course\n1,CS 101\n", &[]), &["--map grade=COLUMN"]);
}

#[test]
fn a_hold_that_has_ended_is_no_hold() {
    let file = "id,Hold Type,Hold From,Hold To\n1,Bursar,2024-01-01,2024-02-01\n1,Library,2026-12-01,31-DEC-2099\n";
    assert_eq!(record(&[file])["holds"], json!(["Library"]));
}
