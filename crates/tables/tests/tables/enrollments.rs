use std::io::Cursor;

use seatline_tables::{Enrollment, Enrollments, Error, Section, Survey};

use crate::{assert_refused, empty_list, options};

fn read(file: &str) -> Result<Enrollments, Error> {
    Enrollments::read(Cursor::new(file), &options(&[]), &mut Survey::default())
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
