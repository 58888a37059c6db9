//! The pages about erasing say just what goes.

use serde_json::{Value, json};

use crate::harness::{Entry, Fields, List, Site};

fn visit(door: &List, name: &str, email: &str, phone: &str) -> Entry {
    door.public.post("/join", json!({"name": name, "email": email, "phone": phone, "party_size": 2}));
    door.entry(door.entries("status=waiting").pop().expect("they are in line"))
}

fn dine(door: &List, name: &str, email: &str, phone: &str) -> Entry {
    let entry = visit(door, name, email, phone);
    entry.act("seat").is(200);
    entry.act("finish").is(200);
    entry
}

#[test]
fn a_returning_diner_is_told_that_one_visit_goes_in_the_same_words_as_a_newcomer() {
    let site = Site::start();
    let door = site.list("restaurant");
    let first = dine(&door, "Ana", "ana@example.org", "+14155550101");
    let again = visit(&door, "Ana", "ana@example.org", "+14155550101");
    let newcomer = visit(&door, "Ben", "ben@example.org", "+14155550102");

    let [returning, new] = [(again, "Ana"), (newcomer, "Ben")].map(|(entry, name)| {
        let path = |page| format!("{}/{page}", entry.status_path());
        let data = site.guest.get(&path("download")).is(200);
        data["person"].has(json!({"name": name}));
        assert_eq!(data.list("entries").len(), 1);
        let (offer, question) = (site.guest.get(&path("data")), site.guest.get(&path("erase")));
        let outcome = site.guest.press(&path("erase"));
        question.says("notes for this visit are deleted").says("Any other visit of yours keeps its own");
        outcome.says("This visit is erased").says("Erase it from its own link, or ask the staff");
        [offer, question, outcome].map(|page| page.words())
    });

    assert_eq!(returning, new);
    first.now().has(json!({"email": "ana@example.org"}));
}

#[test]
fn a_manager_finds_and_erases_every_visit_of_an_address_or_a_number() {
    let site = Site::start();
    let (door, dana) = (site.list("restaurant"), site.console("Dana", "manager"));
    let visits = [
        dine(&door, "Ana", "ana@example.org", "+14155550101"),
        dine(&door, "Ana", "ana@example.org", "+14155550101"),
        dine(&door, "Ana Lee", "Ana+work@example.org", "+14155550102"),
        dine(&door, "Annie", "annie@example.net", "+14155550101"),
        dine(&door, "Anabel", "anabel@example.org", "+14155550103"),
        visit(&door, "A. Lee", "ana@example.org", "+14155550104"),
    ];
    let at = |page: &str| format!("/staff/lists/{}/entries{page}", door.slug);
    let names = || visits.iter().map(|entry| entry.now()["name"].take()).collect::<Value>();
    assert!(dana.get(&at("?q=ana@example.org")).links().contains(&at("/1")));

    let question = dana.get(&at("/1/erase"));
    question.says("Erase every entry with this phone number").says("Ana Lee").says("Annie").says("A. Lee");
    assert!(!question.words().contains("Anabel"));
    dana.follow(&at("/1/erase"), &[("same_email", "true")]);
    assert_eq!(names(), json!([null, null, null, "Annie", "Anabel", null]));

    let later = visit(&door, "Nan", "nan@example.net", "+14155550101");
    dana.follow(&at("/7/erase"), &[("same_phone", "true")]);
    assert_eq!(names(), json!([null, null, null, null, "Anabel", null]));
    later.now().has(json!({"name": null, "status": "cancelled"}));
    site.passes_check();
}

#[test]
fn an_unconfirmed_signup_a_parent_and_a_student_are_told_what_stays() {
    let site = Site::start();
    let question = |entry: &Entry| site.guest.get(&format!("{}/erase", entry.status_path()));
    let (launch, school) = (site.list("launch"), site.list("admissions").with_pool("north", 0));
    let term = site.list("term").with_pool("cs101", 1);

    question(&launch.add("ana")).says("Your contact details, your answers and any notes about you are deleted");
    launch.public.post("/join", json!({"email": "ben@example.org"}));
    let signup = launch.entry(launch.entries("status=unconfirmed").remove(0));
    question(&signup).says("Erase this signup?").says("Any other signup of yours keeps");
    let child = school.add_with("cy", json!({"applicant": "Dot", "pools": ["north"]}));
    question(&child).says("Any application for someone else");
    term.student("s1").enroll(&["cs101"]).is(201);
    let seat = question(&term.entry(term.entries("").remove(0)));
    seat.says("with your name and contact details, is the registrar's and stays");
    assert!(!seat.words().contains("Your contact details"));
}
