use serde_json::json;

use crate::{assert_noted, assert_refused, each, read, read_with, refused};

#[test]
fn common_headers_are_recognised() {
    for code in ["code", "CRN", "Class Nbr", "Section ID", "course_crn", "Class #"] {
        for capacity in ["CAPACITY", "Max. Enroll", "Cap", "Seats", "Enrl Cap", "totalSeats", "Capacity (seats)"] {
            let catalog = read(format!("{code},{capacity}\n101,30\n"));
            assert_eq!(catalog.reading.columns, [("code", code.into()), ("capacity", capacity.into())]);
            assert_eq!(catalog.fields, ["code", "capacity"]);
        }
    }
}

#[test]
fn other_counts_of_seats_are_never_the_capacity() {
    for other in
        ["Enrolled", "Seats Available", "Seats (open)", "Remaining", "Waitlist Cap", "Room Capacity", "Tot Enrl"]
    {
        refused(format!("CRN,{other}\n101,7\n"), &["--map capacity=COLUMN", other]);
        let catalog = read(format!("CRN,{other},Cap\n101,7,30\n"));
        assert_eq!(each(&catalog, "capacity"), json!([30]));
        assert_eq!(catalog.reading.unused_columns, [other]);
    }
}

#[test]
fn a_clear_name_beats_a_loose_one_and_a_tie_is_asked_about() {
    assert_eq!(each(&read("CRN,Seats,Max Enroll\n1,7,30\n"), "capacity"), json!([30]));

    let file = "CRN,Capacity,Max Enroll\n1,90,30\n";
    refused(file, &["--map capacity=#2 or --map capacity=#3"]);
    for map in ["capacity=#3", "capacity=3", "capacity=max_enroll"] {
        assert_eq!(each(&read_with(file, &[map]).unwrap(), "capacity"), json!([30]));
    }
}

#[test]
fn columns_of_one_name_are_told_apart_by_position() {
    let file = "code,cap,days,time,Date,Date\nA,5,M,9:00-9:50,2027-01-11,2027-04-26\n";
    refused(file, &["--map dates=#5 or --map dates=#6"]);
    assert_refused(read_with(file, &["from=Date"]), &["--map from=#5 or --map from=#6"]);

    let catalog = read_with(file, &["from=#5"]).unwrap();
    assert_eq!(each(&catalog, "meetings")[0][0]["from"], "2027-01-11");
    assert_eq!(catalog.reading.unused_columns, ["Date (#6)"]);
}

#[test]
fn a_map_reads_unknown_headers_and_can_leave_a_field_out() {
    let file = "Kursliste\nNummer;Plätze;Title;Etage\nK1;12;Töpfern;2\n";
    let catalog = read_with(file, &["code=Nummer", "capacity=PLÄTZE", "title=", "attributes.floor=Etage"]).unwrap();
    assert_eq!(catalog.fields, ["code", "capacity", "attributes"]);
    assert_eq!(each(&catalog, "attributes"), json!([{"floor": "2"}]));
    assert_eq!(catalog.reading.unused_columns, ["Title"]);
}

#[test]
fn a_bad_map_says_what_there_is() {
    let file = "code,cap\nA,5\n";
    assert_refused(read_with(file, &["size=cap"]), &["\"size\" is not a field", "capacity"]);
    assert_refused(read_with(file, &["title=Name"]), &["no column \"Name\"", "column 2 \"cap\""]);
    assert_refused(read_with(file, &["title=#0"]), &["no column"]);
    assert_refused(read_with(file, &["code=#1", "code=#2"]), &["more than once"]);
    assert_refused(read_with(file, &["start=#2"]), &["--map end=COLUMN"]);
    assert_refused(read_with("A,5\nB,6\n", &["code=#1", "capacity=#2"]), &["row 1 holds values"]);
}

#[test]
fn course_and_section_are_the_key_where_there_is_no_code() {
    for file in [
        "Subject,Catalog Number,Section,Cap\nCS,101,01,30\nCS,101,02,25\n",
        "Subj,Course,Sec,Cap\nCS,101,01,30\nCS,101,02,25\n",
        "Course ID,Subject,Catalog Nbr,Section,Cap\n004417,CS,101,01,30\n004417,CS,101,02,25\n",
        "Course Number,Section,Cap\nCS 101,01,30\nCS 101,02,25\n",
    ] {
        let catalog = read(file);
        assert_eq!(each(&catalog, "code"), json!(["CS 101-01", "CS 101-02"]));
        assert_eq!(catalog.fields, ["code", "capacity", "course", "section"]);
    }
    refused("Course,Cap\nCS 101,30\n", &["--map code=COLUMN"]);
    let catalog = read_with("Course,Cap\nCS 101,30\n", &["code=Course"]).unwrap();
    assert_eq!(each(&catalog, "course"), json!(["CS 101"]));
}

#[test]
fn a_file_of_plain_pools_needs_nothing_of_courses() {
    let catalog = read(
        "code,capacity,title,within,counts,max_party,starts_at,attributes.area,Type,Location\n\
         hall,unlimited,Main hall,,,,2027-03-01T19:00:00Z,,Venue,Leeds\n\
         booths,6,Booths,hall,Parties,4,,quiet; upstairs,Table,Leeds\n",
    );
    assert_eq!(each(&catalog, "capacity"), json!([null, 6]));
    assert_eq!(each(&catalog, "within"), json!([null, "hall"]));
    assert_eq!(each(&catalog, "counts"), json!(["seats", "parties"]));
    assert_eq!(each(&catalog, "max_party"), json!([null, 4]));
    assert_eq!(each(&catalog, "starts_at"), json!(["2027-03-01T19:00:00Z", null]));
    assert_eq!(each(&catalog, "attributes"), json!([{}, {"area": ["quiet", "upstairs"]}]));
    assert_eq!(catalog.reading.unused_columns, ["Type", "Location"]);
    assert_eq!(catalog.reading.notes, []);
}

#[test]
fn prerequisites_come_from_the_column_that_keeps_and_and_or() {
    let catalog = read("code,cap,prerequisites,raw_prereqs\nA,5,\"['X 1', 'Y 2']\",X 1  or Y 2\nB,5,[],\n");
    assert_eq!(each(&catalog, "prerequisites"), json!(["X 1 or Y 2", null]));
    refused("code,cap,Prereqs,Prereqs\nA,5,X 1,Y 2 or Z 3\n", &["--map prerequisites=#3"]);
}

#[test]
fn a_bare_list_is_never_made_into_a_rule() {
    let stripped = read("code,cap,prerequisites\nA,5,\"['X 1', 'Y 2']\"\nB,5,['X 1']\n");
    assert_eq!(each(&stripped, "prerequisites"), json!(["X 1, Y 2", "X 1"]));
    assert_noted(&stripped, "all or any");

    let typed = read("code,cap,prerequisites\nA,5,\"X 1, Y 2\"\nB,5,None\n");
    assert_eq!(each(&typed, "prerequisites"), json!(["X 1, Y 2", null]));
    assert_noted(&typed, "row 2, column 3");
}
