//! Applications with ranked choices, and claims to priority.

use serde_json::{Value, json};

use crate::harness::{Fields, List, Reply, Site};

fn district(site: &Site) -> List {
    let school = |code: &str, title: &str, places| json!({"code": code, "title": title, "capacity": places, "attributes": {"grade": "K"}});
    site.list("admissions").with(school("north", "North Primary", 0)).with(school("south", "South Primary", 1))
}

fn apply(list: &List, child: &str, more: &[(&str, &str)]) -> Reply {
    list.public.submit("/join", &[&[("email", "pat@example.org"), ("applicant", child)], more].concat())
}

const BOTH: [(&str, &str); 2] = [("choices", "north"), ("choices", "south")];

#[test]
fn one_form_makes_an_entry_for_each_choice_with_one_confirmation_and_one_page() {
    let site = Site::start();
    let schools = district(&site);
    apply(&schools, "Mia", &[BOTH[0], BOTH[0]]).is_page(422).says("Second choice must differ");
    apply(&schools, "", &[]).is_page(422).says("Enter the child's full name.").says("Choose one.");
    assert!(schools.entries("").is_empty());

    apply(&schools, "Mia", &BOTH).is_page(200).says("enter the draw");
    schools.mail("pat", "confirm").says("1st choice: North Primary, Grade K").says("2nd choice: South Primary");
    schools.confirm("pat");

    assert_eq!(schools.mail_kinds("pat"), ["confirm", "waiting"]);
    let mia = schools.mail("pat", "waiting");
    let entries = schools.entries("");
    for (entry, (rank, code)) in entries.iter().zip([(1, "north"), (2, "south")]) {
        entry.has(json!({"status": "waiting", "rank": rank, "program_id": code, "grade": "K", "application_id": "A1"}));
    }
    apply(&schools, "Leo", &BOTH[1..]).is_page(200);
    assert_eq!((entries.len(), schools.entries("").len()), (2, 3));
    let page = site.guest.get(&mia.says("For Mia").link("status"));
    page.says("Mia").says("Application received").says("North Primary").says("South Primary");
    assert!(!page.words().contains(['#']) && !page.words().contains("Leo"));
}

#[test]
fn a_claim_earns_nothing_until_staff_verify_it() {
    let site = Site::start();
    let (schools, dana) = (district(&site), site.console("Dana", "manager"));
    let home = format!("/staff/lists/{}", schools.slug);
    let tiers = || schools.entries("").iter().map(|entry| entry["tier"].clone()).collect::<Value>();
    apply(&schools, "Mia", &[BOTH[0], ("priority_reason", "royalty")]).is_page(422);
    apply(&schools, "Mia", &[BOTH[0], BOTH[1], ("priority_reason", "sibling")]).is_page(200);
    dana.get(&format!("{home}/applications")).says("No claim is waiting");
    schools.confirm("pat");
    let leo =
        schools.add_with("lou", json!({"applicant": "Leo", "program_id": "south", "priority_reason": "Staff child"}));
    assert_eq!(tiers(), json!([0, 0, 0]));
    dana.get(&home).says("2 claims to priority");

    dana.follow(&format!("{home}/applications/1/verify"), &[]).says("The claim for Mia is verified.");
    dana.follow(&format!("{home}/applications/3/reject"), &[]).says("No claim is waiting");

    assert_eq!(tiers(), json!([-3, -3, 0]));
    site.guest.get(&schools.entry_of("pat").status_path()).says("Sibling of a pupil: verified.");
    let review =
        |verified| leo.api.post("/priority", json!({"priority_reason": "staff_child", "priority_verified": verified}));
    review(true).is(200).has(json!({"tier": -2, "priority_verified": true}));
    review(false).is(200).has(json!({"tier": 0, "priority_verified": false}));
    site.passes_check();
}

#[test]
fn a_parent_keeps_a_lower_place_until_they_accept_a_better_one() {
    let site = Site::start();
    let schools = district(&site);
    schools.set(json!({"awaiting_draw": false}));
    let mia = schools.add_with("pat", json!({"applicant": "Mia", "choices": ["north", "south"]}));
    let leo = schools.add_with("lou", json!({"choices": ["south"]}));
    let accept = |warning| {
        let page = site.guest.get(&mia.status_path());
        site.guest.press(&page.says(warning).actions()[0]).says("See all your choices");
    };

    accept("If you accept, you stay in line for North Primary");
    site.guest.get(&mia.status_path()).says("You have a place").says("#1 in line");
    schools.post("/pools/north/release", json!({"count": 1})).is(200);
    accept("Accepting gives up the place at South Primary");

    mia.is("joined");
    leo.is("invited");
    site.passes_check();
}

#[test]
fn a_link_that_was_never_mailed_shows_only_its_own_application() {
    let site = Site::start();
    let schools = district(&site);
    schools.set(json!({"confirm": "none"}));
    schools.add_with("pat", json!({"applicant": "Mia", "choices": ["north"], "priority_reason": "legacy"}));

    let stranger = apply(&schools, "Mia", &[("pools", "south"), ("rank", "2")]);

    let page = site.guest.follow(stranger);
    assert!(
        page.words().contains("South Primary") && !page.words().contains("North") && !page.words().contains("former")
    );
}
