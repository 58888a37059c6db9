use std::io::Cursor;

use seatline_tables::{Enrollment, Enrollments, Error, Section, Survey};

use crate::{assert_refused, empty_list, options};

fn read(file: &str) -> Result<Enrollments, Error> {
    read_with(file, &[])
}

fn read_with(file: &str, flags: &[&str]) -> Result<Enrollments, Error> {
    Enrollments::read(Cursor::new(file), &options(flags), &mut Survey::default())
}

fn people(enrollments: &[Enrollment]) -> Vec<&str> {
    enrollments.iter().map(|enrollment| enrollment.person.as_str()).collect()
}

#[test]
fn a_section_is_named_by_its_code_or_within_its_course() {
    let section = |file| read(file).unwrap().seated.remove(0).section;
    for file in ["Student ID,CRN\n1,40112\n", "id,Section\n1,40112\n", "EMPLID,Class Nbr,Course,Sec\n1,40112,CS 1,01\n"]
    {
        assert_eq!(section(file), Section::Codes("40112".into()));
    }
    let of_course = Section::OfCourse { course: "CS 101".into(), section: "01".into(), component: None };
    assert_eq!(section("id,Subject,Course,Section\n1,CS,101,01\n"), of_course);
    assert_refused(read("id,Course\n1,CS 101\n"), &["--map pools=COLUMN"]);
}

#[test]
fn statuses_are_read_in_their_words_and_ours() {
    let file = "id,crn,status\na,1,Enrolled\nb,1,**Web Registered**\nc,1,joined\nd,1,Wait-listed\ne,1,waiting\n\
                f,1,Dropped\ng,1,cancelled\n";
    let enrollments = read(file).unwrap();
    assert_eq!(people(&enrollments.seated), ["a", "b", "c"]);
    assert_eq!((people(&enrollments.waiting), enrollments.ended), (vec!["d", "e"], 2));
    for status in ["W", "", "maybe"] {
        assert_refused(read(&format!("id,crn,status\na,1,{status}\n")), &["row 2, column 3"]);
    }
}

#[test]
fn a_line_is_in_the_order_of_its_positions_or_its_times() {
    for file in [
        "id,crn,Waitlist Position\na,1,10\nb,1,9\nc,1,0\n",
        "id,crn,status,Date Added\na,1,WL,1/25/2027 9:00:31\nb,1,WL,1/25/2027 9:00:07\nc,1,RE,\n",
    ] {
        let enrollments = read(file).unwrap();
        assert_eq!((people(&enrollments.seated), people(&enrollments.waiting)), (vec!["c"], vec!["b", "a"]));
    }
    assert_refused(read("id,crn,status,position\na,1,WL,\n"), &["row 2, column 4", "where in line"]);
}

#[test]
fn a_row_names_no_more_sections_than_an_entry_can_have() {
    let file = format!("id,crn\na,{}\n", ["A1"; 11].join("|"));
    let matched = read(&file).unwrap().matched(&empty_list(), &Default::default());
    assert!(matched.strangers[0].message.ends_with("at most 10 sections."), "{:?}", matched.strangers);
}

#[test]
fn a_line_keeps_its_order_whatever_its_column_is_called() {
    let file = |name| format!("EMPLID,CLASS_NBR,STDNT_ENRL_STATUS,{name}\n1,9,E,0\n2,9,W,2\n3,9,W,1\n");
    let waits = "--value status:W=waitlisted";
    assert_eq!(people(&read_with(&file("STDNT_POSITIN"), &[waits]).unwrap().waiting), ["3", "2"]);
    assert_refused(read_with(&file("QUE"), &[waits]), &["--map position=#4"]);
    let timed = "id,CRN,status,Date,Time\n2,9,WL,2027-01-15,15:00\n3,9,WL,2027-01-15,09:00\n";
    assert_eq!(people(&read(timed).unwrap().waiting), ["3", "2"]);
}

#[test]
fn a_mark_of_withdrawal_beside_a_live_status_is_asked_about() {
    for (column, staying, gone) in
        [("Grade", "A", "W"), ("ENRL_STATUS_REASON", "ENRL", "WDRW"), ("Drop Date", "", "2027-02-01")]
    {
        let file = format!("id,CRN,Status,{column}\n1,9,E,{staying}\n2,9,E,{gone}\n");
        assert_refused(read(&file), &["--map ended=#4"]);
        assert_eq!(people(&read_with(&file, &["ended=#4"]).unwrap().seated), ["1"]);
        assert_eq!(people(&read(&file.replace("2,9,E", "2,9,D")).unwrap().seated), ["1"]);
    }
}
