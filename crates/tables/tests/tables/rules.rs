use serde_json::json;

use crate::{assert_noted, each, read, refused};

#[test]
fn who_may_enroll_is_read_from_plain_columns() {
    let catalog = read(
        "CRN,Course,Cap,Coreqs,Bundle,Restricted To,Permission Required,Cancelled\n\
         1,CS 1,5,['MA-1'],lab,CS; MATH,Y,N\n2,CS 2,5,[],,,,yes\n",
    );
    assert_eq!(each(&catalog, "corequisites"), json!(["MA-1", null]));
    assert_eq!(each(&catalog, "bundle"), json!([["lab"], []]));
    assert_eq!(each(&catalog, "restricted_to"), json!([["CS", "MATH"], []]));
    assert_eq!(each(&catalog, "permission_required"), json!([true, false]));
    assert_eq!(each(&catalog, "cancelled"), json!([false, true]));
    refused("CRN,Cap,Permission Required\n1,5,sometimes\n", &["row 2, column 3", "yes or no"]);
}

#[test]
fn a_deadline_without_a_time_lasts_through_its_day() {
    let catalog = read("CRN,Cap,Last Day to Add,Drop Deadline\n1,5,1/25/2027,2027-02-01 17:00\n");
    assert_eq!(each(&catalog, "add_deadline"), json!(["2027-01-26T05:00:00Z"]));
    assert_eq!(each(&catalog, "drop_deadline"), json!(["2027-02-01T22:00:00Z"]));
}

#[test]
fn each_reserved_block_has_a_row() {
    let header = "CRN,Cap,Reserved For,Reserved Seats,Release Date\n";
    let catalog = read(format!("{header}1,30,CS,5,2027-01-25\n1,30,Seniors,3,\n2,30,,0,\n"));
    let cs = json!({"group": "CS", "seats": 5, "release_at": "2027-01-25T05:00:00Z"});
    assert_eq!(each(&catalog, "reserved"), json!([[cs, {"group": "Seniors", "seats": 3, "release_at": null}], []]));
    refused(format!("{header}1,30,CS; MATH,5,\n"), &["row 2, column 3", "one group"]);
    refused(format!("{header}1,30,CS,,\n"), &["row 2, column 4", "how many"]);
}

#[test]
fn cross_listed_sections_lie_within_a_pool_of_their_shared_cap() {
    let file = "CRN,Cap,Cross List ID,Cross List Cap\n1,30,A7,40\n2,30,A7,40\n3,30,,0\n";
    let catalog = read(file);
    assert_eq!(each(&catalog, "code"), json!(["1", "XL-A7", "2", "3"]));
    assert_eq!(each(&catalog, "within"), json!(["XL-A7", null, "XL-A7", null]));
    assert_eq!(each(&catalog, "capacity")[1], 40);
    assert_eq!(catalog.fields, ["code", "capacity", "within", "cross_listed"]);

    refused(file.replace("2,30,A7,40", "2,30,A7,45"), &["row 3, column 4", "row 2"]);
    assert_noted(&read("CRN,Cap,Cross List ID\n1,30,A7\n"), "--map cross_list.capacity=COLUMN");
}
