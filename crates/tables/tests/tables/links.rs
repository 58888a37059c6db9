//! Instructors' addresses, and which sections go together.

use serde_json::json;

use super::{assert_noted, each, read, refused};

#[test]
fn instructors_addresses_are_gathered_from_cells_columns_and_rows() {
    let catalog = read(
        "CRN,Capacity,Instructor Email,Instructor Email 2\n\
         1,9,Ada Byron <ada@example.edu>; bo@example.edu,\n1,9,ada@example.edu,cy@example.edu\n2,9,TBA,\n",
    );

    assert_eq!(
        each(&catalog, "instructor_emails"),
        json!([["ada@example.edu", "bo@example.edu", "cy@example.edu"], []])
    );
    refused("CRN,Capacity,Instructor Email\n1,9,ada@example.edu\n2,9,bo@\n", &["not valid"]);
}

#[test]
fn a_linked_section_is_named_by_code_by_label_or_in_full() {
    let catalog = read(
        "CRN,Course,Section,Component,Capacity,Linked To\n\
         11,BIO 101,01,Lecture,9,\n12,BIO 101,02,Lecture,9,\n\
         21,BIO 101,L1,Lab,9,11\n22,BIO 101,L2,Lab,9,2\n23,BIO 101,L3,Lab,9,BIO 101-01; 99\n",
    );

    assert_eq!(each(&catalog, "linked_to"), json!([[], [], ["11"], ["12"], ["11", "99"]]));
    assert_noted(&catalog, "not in this file");
}

#[test]
fn a_lab_goes_with_the_lectures_of_its_associated_class() {
    let catalog = read(
        "Class Nbr,Course,Component,Capacity,Associated Class\n\
         11,BIO 101,LEC,9,1\n12,BIO 101,LEC,9,2\n21,BIO 101,LAB,9,1\n22,BIO 101,LAB,9,2\n23,BIO 101,LAB,9,9999\n\
         31,CS 101,LEC,9,9999\n32,CS 101,DIS,9,301\n33,CS 101,DIS,9,302\n",
    );

    assert_eq!(each(&catalog, "linked_to"), json!([[], [], ["11"], ["12"], [], [], ["31"], ["31"]]));
}

#[test]
fn banners_connectors_name_the_identifiers_of_their_own_course() {
    let catalog = read(
        "CRN,Course,Schedule Type,Capacity,Link Identifier,Link Connector\n\
         11,BIO 101,Lecture,9,L1,B1\n21,BIO 101,Lab,9,B1,L1\n22,BIO 101,Lab,9,B1,L1\n31,CS 101,Lecture,9,L1,B1\n",
    );

    assert_eq!(each(&catalog, "linked_to"), json!([["21", "22"], ["11"], ["11"], []]));
    assert_noted(&catalog, "is no link identifier of its course");
}

#[test]
fn an_address_that_is_not_plainly_an_instructors_is_noted_and_not_taken() {
    let catalog = read(
        "CRN,Capacity,Primary Instructor Email,Secondary Instructor Email,Email\n\
         1,9,ada@example.edu,bo@example.edu,office@example.edu\n2,9,ada@example.edu,,office@example.edu\n\
         3,9,ada@example.edu,,office@example.edu\n4,9,jsmith,,office@example.edu\n",
    );

    assert_eq!(each(&catalog, "instructor_emails")[0], json!(["ada@example.edu", "bo@example.edu"]));
    assert_noted(&catalog, "has addresses and was not read");
    assert_noted(&catalog, "has no email address");
}

#[test]
fn a_prerequisite_that_must_be_taken_beside_its_course_is_a_corequisite() {
    let catalog = read(
        "CRN,Course,Capacity,Requisites,Coreqs\n\
         1,BIO 10,9,BIO 15 or BIO 16,\n2,BIO 15,9,BIO 10,BIO-10\n3,BIO 16,9,BIO 10,BIO-10\n4,BIO 20,9,BIO 10,\n",
    );

    assert_eq!(each(&catalog, "prerequisites"), json!([null, null, null, "BIO 10"]));
    assert_eq!(each(&catalog, "corequisites"), json!(["BIO 15 or BIO 16", "BIO-10", "BIO-10", null]));
}
