//! An erasure is what its page says, and lasts.

use serde_json::json;

use super::import;
use crate::harness::{Fields, Site, path_of};

#[test]
fn an_erased_person_is_left_out_of_an_import_and_counted() {
    let site = Site::start();
    let launch = site.list("launch");
    let sheet = "email,phone,name\nana@example.org,,Ana\n,+14155550101,Ben\n,,Cy\ndee@example.org,,Dee\n";
    import(&launch, "entries", sheet).is(200);
    for entry in &launch.entries("")[..3] {
        site.guest.press(&format!("{}/erase", path_of(entry.text("status_url")))).is_page(200);
    }

    let report = import(&launch, "entries", &sheet.replace("ana@", "Ana+again@")).is(200);

    assert!(report.to_string().contains(r#""erased":3"#), "{report}");
    assert_eq!(launch.entries("status=waiting").len(), 1);
    launch.join("ana");
    launch.confirm("ana");
    assert_eq!(launch.entries("status=waiting").len(), 2, "they can still come back by themselves");
}

#[test]
fn an_erased_student_is_left_off_the_next_roster_until_staff_put_them_back() {
    let site = Site::start();
    let term = site.list("term");
    let roster = "Student ID,Email\n001,ana@example.org\n002,ben@example.org\n";
    import(&term, "people", roster).is(200);
    term.post("/people/001/erase", json!({})).is(200);

    let report = import(&term, "people", roster).is(200);

    assert!(report.to_string().contains(r#""erased":1"#), "{report}");
    term.get("/people/001").is(404);
    term.put("/people/001", json!({"email": "old@example.org"})).is(201);
    import(&term, "people", roster).is(200);
    term.get("/people/001").is(200).has(json!({"email": "ana@example.org"}));
}

#[test]
fn every_answer_goes_and_so_does_the_code_that_friends_knew_them_by() {
    let site = Site::start();
    let fields = json!([{"key": "role", "label": "Role", "type": "choice", "options": ["Founder", "Other"]}]);
    let launch = site.list_with("launch", json!({"fields": fields}));
    let ana = launch.add_with("ana", json!({"metadata": {"role": "Founder"}}));
    let erase = format!("{}/erase", ana.status_path());
    site.guest.get(&erase).says("your answers").says("We keep that someone asked");

    site.guest.press(&erase).is_page(200);

    assert_eq!(ana.now()["metadata"], json!({}));
    assert_ne!(ana.now()["referral_code"], ana["referral_code"]);
    assert!(launch.entries("metadata.role=Founder").is_empty());
}

#[test]
fn someone_is_left_out_under_an_address_that_was_corrected_before_their_erasure() {
    let site = Site::start();
    let launch = site.list("launch");
    let sheet = "email\nold@example.org\n";
    import(&launch, "entries", sheet).is(200);
    let entry = launch.entry(launch.entries("").remove(0));
    entry.api.patch("", json!({"email": "new@example.org"})).is(200);

    entry.act("erase").is(200);

    import(&launch, "entries", sheet).is(200).has(json!({"created": 0, "erased": 1}));
    assert_eq!(site.database.count("SELECT count(*) FROM former_keys"), 0);
}

#[test]
fn erasing_what_nobody_proved_leaves_out_only_the_same_name() {
    let site = Site::start();
    let door = site.list("restaurant");
    let joined = door.public.post("/join", json!({"email": "own@example.org", "name": "Evil", "party_size": 2}));
    site.guest.press(&format!("{}/erase", path_of(joined.is(201).text("status_url")))).is_page(200);

    for (name, created) in [("evil", 0), ("Olga", 1)] {
        let report = import(&door, "entries", &format!("email,name\nown@example.org,{name}\n"));
        report.is(200).has(json!({"created": created, "erased": 1 - created}));
    }
}

#[test]
fn a_registrars_other_files_go_in_without_whoever_or_whatever_was_erased() {
    let site = Site::start();
    let term = site.list("term").with_pool("101", 5);
    import(&term, "people", "Student ID,Email\na,a@example.org\nb,b@example.org\nc,c@example.org\n").is(200);
    import(&term, "entries", "Student ID,CRN\na,101\nb,101\n").is(200);
    term.post("/people/a/erase", json!({})).is(200);
    term.entry(term.entries("person=b").remove(0)).act("erase").is(200);

    let seats = import(&term, "entries", "Student ID,CRN\na,101\nb,101\nc,101\n");
    let holds = import(&term, "people", "Student ID,Holds\na,Bursar\nc,Bursar\n");

    seats.is(200).has(json!({"created": 1, "erased": 2}));
    holds.is(200).has(json!({"changed": 1, "erased": 1}));
    term.pool("101").has(json!({"taken": 1}));
}
