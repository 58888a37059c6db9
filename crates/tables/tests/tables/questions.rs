//! A catalog that could be misread stops with a question, and each option in the question settles it.

use serde_json::json;

use crate::{assert_refused, each, read, read_with, refused};

#[test]
fn an_unused_column_that_may_decide_seats_must_be_mapped_or_ignored() {
    for (header, cells, field) in [
        ("Timetable", ["3M12", "5T34"], "meetings"),
        ("Gün", ["Cuma", "Salı"], "days"),
        ("Aula", ["GEO 110", "ART 120"], "course"),
        ("Offering Status", ["Live", "Pulled"], "status"),
        ("Remarks", ["", "Cancelled"], "status"),
        ("Is Open", ["true", "false"], "status"),
        ("Dept Approval Needed", ["N", "Y"], "permission_required"),
        ("Term Key", ["202810", "202820"], "term"),
        ("XL Flag", ["N", "Y"], "cross_list"),
        ("Major Restrictions", ["", "CS"], "restricted_to"),
    ] {
        let file = format!("CRN,Cap,{header}\n1,5,{}\n2,5,{}\n", cells[0], cells[1]);
        refused(&file, &[header, &format!("--map {field}=#3"), "--map ignore=#3"]);
        assert_refused(read_with(&file, &["--skip-bad-rows"]), &["--map ignore=#3"]);
        for answer in ["ignore=#3", &format!("{field}=")] {
            assert_eq!(read_with(&file, &[answer]).unwrap().fields, ["code", "capacity"], "{header}");
        }
    }
}

#[test]
fn a_column_that_says_nothing_against_any_section_raises_none() {
    let file = "CRN,Cap,XL Cap,XL Act,Dept Approval Needed,Is Open,Last Updated,Final Exam Time,Room Capacity,Campus\n\
                1,5,0,0,N,true,2027-01-04 09:00,8:00-11:00,90,Main\n2,5,0,0,N,true,2027-01-05 10:00,12:00-15:00,40,City\n";
    assert_eq!(read(file).reading.unused_columns.len(), 8);
}

#[test]
fn half_a_meeting_is_not_dropped_in_silence() {
    refused("CRN,Cap,Pattern Key,Start,End\n1,5,135,8:00,9:00\n", &["--map days=COLUMN", "--map ignore=#4"]);
    let file = "CRN,Cap,Days,Time\n1,5,,9:00-9:50\n";
    refused(file, &["no section has a meeting", "--assume meetings=none"]);
    assert_eq!(each(&read_with(file, &["--assume meetings=none"]).unwrap(), "meetings"), json!([[]]));
}

#[test]
fn a_class_in_the_night_is_asked_about() {
    let file = "CRN,Cap,Days,Time\n1,5,M,2:00-2:50\n2,5,M,12:30-1:45\n3,5,M,9:00-9:50\n";
    refused(file, &["Row 2", "--assume early-hours=pm", "--assume early-hours=am"]);
    let meetings = each(&read_with(file, &["--assume early-hours=pm"]).unwrap(), "meetings");
    let times =
        [0, 1, 2].map(|row| format!("{}{}", meetings[row][0]["start"], meetings[row][0]["end"]).replace('"', " "));
    assert_eq!(times, [" 14:00  14:50 ", " 12:30  13:45 ", " 09:00  09:50 "]);
    assert_refused(read_with(file, &["--assume early-hours=am"]), &["row 3", "not after its start"]);
    assert_refused(read_with(file, &["--assume early-hours=maybe"]), &["--assume early-hours=pm"]);
}

#[test]
fn a_course_that_its_titles_contradict_is_asked_about() {
    let file = "CRN,Cap,Course,Title\n1,5,101,Rivers\n2,5,101,Clay\n3,5,201,Maps\n4,5,201,Glaze\n";
    refused(file, &["may not be their course", "--map number=#3"]);
    assert_eq!(each(&read_with(file, &["course=#3"]).unwrap(), "course")[0], "101");
}

#[test]
fn credits_with_a_gap_are_asked_about() {
    let file = "CRN,Cap,Credits\n1,5,1 or 3\n";
    refused(file, &["--assume credit-choices=range"]);
    assert_eq!(
        each(&read_with(file, &["--assume credit-choices=range"]).unwrap(), "credits"),
        json!([{"min": 1, "max": 3}])
    );
}

#[test]
fn an_unknown_value_is_mapped_by_itself_and_told_once() {
    let file = "CRN,Cap,Status\n1,5,Open\n2,5,It's off\n3,5,It's off\n4,5,Draft\n";
    refused(file, &[r"--value 'status:It'\''s off=open' (or cancelled, skip)", "row 5", "and 1 more"]);
    let catalog = read_with(file, &["--value status:it's off=cancelled", "--value status:Draft=skip"]).unwrap();
    assert_eq!(each(&catalog, "cancelled"), json!([false, true, true]));
    assert_refused(read_with(file, &["--value state:a=b"]), &["--value: \"state\" is not a field"]);
}

#[test]
fn a_term_that_is_chosen_must_be_in_the_file() {
    assert_refused(read_with("Term,CRN,Cap\n28/SP,1,5\n", &["--term 27/FA"]), &["another term", "--term 28/SP"]);
    assert_refused(read_with("CRN,Cap\n1,5\n", &["--term 27/FA"]), &["--map term=COLUMN"]);
}
