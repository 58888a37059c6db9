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
