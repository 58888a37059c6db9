use seatline_tables::Error;
use serde_json::json;

use crate::{assert_noted, each, read, read_with, refused};

#[test]
fn rows_of_one_code_are_one_section_with_its_capacity_counted_once() {
    let catalog = read(
        "CRN,Cap,Units,Instructor,Days,Time\n\
         7,30,,Okafor,MR,10:00-11:20\n\
         3,12,2,Lind,,\n\
         7,30,4,Haas,W,14:00-15:50\n\
         7,30,4,Okafor,RM,10:00am-11:20am\n",
    );
    assert_eq!(catalog.reading.rows, 4);
    assert_eq!(each(&catalog, "code"), json!(["7", "3"]));
    assert_eq!(each(&catalog, "capacity"), json!([30, 12]));
    assert_eq!(each(&catalog, "credits"), json!([4, 2]));
    assert_eq!(each(&catalog, "instructor"), json!(["Okafor; Haas", "Lind"]));
    assert_eq!(catalog.sections[0].meetings.len(), 2);
}

#[test]
fn a_combination_has_the_tables_of_all_its_rows() {
    assert_eq!(each(&read("code,cap,combines\nAB,1,A\nAB,1,B\n"), "combines"), json!([["A", "B"]]));
}

#[test]
fn rows_that_disagree_are_both_named() {
    refused("CRN,Cap\n7,30\n8,5\n7,25\n", &["row 4, column 2 \"Cap\": \"25\" differs from \"30\" in row 2"]);
    refused("CRN,Cap,Units\n7,30,\n7,30,3\n7,30,4\n", &["row 4, column 3", "in row 3"]);
    refused("Section ID,Subject,Number,Cap\n1,CS,101,30\n1,CS,102,30\n", &["\"CS 102\" differs from \"CS 101\""]);
}

#[test]
fn types_that_share_a_section_are_one_component_throughout_their_course() {
    let catalog = read(
        "CRN,Cap,Course,Type\n\
         1,20,BIO 1,LAB\n1,20,BIO 1,LEC\n\
         2,20,BIO 1,LAB\n\
         3,90,CHEM 1,LEC\n4,20,CHEM 1,LAB\n5,20,CHEM 1,lab\n6,20,CHEM 1,\n",
    );
    assert_eq!(each(&catalog, "component"), json!(["LEC", "LEC", "LEC", "LAB", "LAB", "LEC"]));
}

#[test]
fn a_row_needs_its_code() {
    refused("CRN,Cap\n7,30\n,30\n", &["row 3, column 1"]);
    refused("Course,Section,Cap\nCS 1,,30\n", &["row 2, column 2"]);
}

#[test]
fn a_last_row_of_totals_is_no_pool_unless_it_is_a_parent() {
    let catalog = read("code,cap\nA,5\nB,6\nTotal,11\n");
    assert_eq!(each(&catalog, "code"), json!(["A", "B"]));
    assert_noted(&catalog, "row 4: is a total");
    assert_eq!(read("code,cap,within\nA,5,total\ntotal,11,\n").sections.len(), 2);
}

#[test]
fn pools_cannot_be_within_each_other() {
    refused("code,cap,within\nA,5,B\nB,5,A\n", &["row 2, column 3", "row 3, column 3"]);
    assert_noted(&read("code,cap,within\nA,5,Hall\nhall,9,\n"), "not in this file");
}

#[test]
fn a_section_is_held_to_the_limit_on_meetings() {
    let rows: String = (0..101).map(|room| format!("A,5,M,9:00-9:50,R{room}\n")).collect();
    refused(format!("code,cap,days,time,room\n{rows}"), &["row 2", "at most 100"]);
}

#[test]
fn a_section_whose_rows_are_wrong_only_together_is_skipped_whole() {
    let rows: String = (0..101).map(|room| format!("A,5,M,9:00-9:50,R{room}\n")).collect();
    let file = format!("code,cap,days,time,room\n{rows}B,5,M,9:00-9:50,R1\n");
    let catalog = read_with(file, &["--skip-bad-rows"]).unwrap();
    assert_eq!(each(&catalog, "code"), json!(["B"]));
    assert_eq!(catalog.reading.skipped.rows, Vec::from_iter(2..=102));
}

#[test]
fn the_first_bad_cells_are_named_and_the_rest_counted() {
    let rows: String = (0..40).map(|code| format!("{code},many,lots\n")).collect();
    let Err(Error::Cells { problems, more, .. }) = read_with(format!("code,cap,units\n{rows}"), &[]) else { panic!() };
    assert_eq!((problems.len(), more), (25, 55));
    assert_eq!((problems[0].row, problems[24].row), (2, 14));
}
