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
        site.guest.press(&page.says(warning).actions()[0])
    };

    accept("If you accept, you stay in line for North Primary").says("See all your choices");
    site.guest.get(&mia.status_path()).says("You have a place").says("#1 in line");
    schools.post("/pools/north/release", json!({"count": 1})).is(200);
    accept("Accepting gives up the place at South Primary").says("You're in");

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

#[test]
fn a_claim_cannot_move_an_entrant_between_the_closing_of_the_draw_and_its_result() {
    let site = Site::start();
    let (schools, dana) = (district(&site), site.console("Dana", "manager"));
    let (home, claim) = (format!("/staff/lists/{}", schools.slug), json!({"priority_reason": "sibling"}));
    dana.get(&home).says("A manager sets one up under Draw");
    schools.post("/draw", json!({})).is(201);
    let mia = schools.add_with("pat", json!({"choices": ["south"], "priority_reason": "sibling"}));
    dana.get(&format!("{home}/draw/close")).says("1 claim to priority");
    schools.post("/draw/close", json!({})).is(200);

    mia.api.post("/priority", claim.clone()).is_refused("draw_closed");
    dana.get(&format!("{home}/applications")).says("must wait for its result");
    schools.add_with("lou", json!({"choices": ["south"]})).api.post("/priority", claim.clone()).is(200);

    schools.post("/draw/run", json!({})).is(200);
    mia.api.post("/priority", claim).is(200).has(json!({"tier": -3, "status": "invited"}));
}

#[test]
fn a_parent_is_told_the_deadline_and_a_late_one_is_never_told_that_they_are_in_the_draw() {
    let site = Site::start();
    let schools = district(&site);
    schools.post("/draw", json!({"closes_at": "2099-03-05T17:00:00Z"})).is(201);
    schools.public.get("").says("confirm by Thursday 5 March 2099 at 17:00 UTC");
    schools.post("/draw/close", json!({})).is(200);

    schools.public.get("").says("Entries to the draw have closed");
    apply(&schools, "Mia", &BOTH).says("wait behind those who are in the draw");
    let link = schools.mail("pat", "confirm").says("Entries to the draw have closed").link("confirm");
    assert!(!site.guest.get(&link).words().contains("in the draw"));
    schools.confirm("pat");
    site.guest.get(&schools.entry_of("pat").status_path()).says("too late for the draw").says("After the draw.");
}

#[test]
fn pages_and_mail_name_the_child_and_say_that_their_other_choices_stand() {
    let site = Site::start();
    let schools = district(&site);
    schools.set(json!({"awaiting_draw": false}));
    let mia = schools.add_with("pat", json!({"applicant": "Mia", "choices": ["north", "south"]}));
    let leo = schools.add_with("lou", json!({"applicant": "Leo", "choices": ["south", "north"]}));
    schools.mail("lou", "waiting").says("We cannot offer this place yet");
    let leave = site.guest.get(&format!("{}/leave", mia.status_path()));
    leave.says("Withdraw this choice?").says("For Mia").says("North Primary");

    let offer = schools.mail("pat", "offer").link("offer");
    site.guest.get(&offer).says("For Mia");
    schools.set(json!({"offer_window": "2s", "own_notifications": true}));
    site.guest.press(&format!("{offer}/decline")).says("Your other choices still stand.");

    leo.becomes("expired");
    schools.mail("lou", "expired").says("Any other choices that you made still stand.");
}

#[test]
fn programmes_of_one_name_are_told_apart_by_grade_and_term() {
    let site = Site::start();
    let programme = |code: &str, grade: &str, term: &str| json!({"code": code, "title": "North", "capacity": 1, "attributes": {"grade": grade, "term": term}});
    let programmes = [programme("a", "K", "Autumn"), programme("b", "K", "Spring"), programme("c", "1", "Spring")];
    let schools = programmes.into_iter().fold(site.list("admissions"), List::with);
    let (dana, home) = (site.console("Dana", "manager"), format!("/staff/lists/{}", schools.slug));

    let page = apply(&schools, "Mia", &[("term", "Spring"), ("grade", "K"), ("choices", "c")]);
    page.is_page(422).says("This does not match the choice of North.").says("North, Grade K, Spring");

    schools.add_with("lou", json!({"choices": ["c"]}));
    dana.get(&format!("{home}/entries")).says("1st choice");
    for page in ["", "/entries/1", "/pools", "/pools/3", "/draw/practice"] {
        dana.get(&format!("{home}{page}")).says("North, Grade 1, Spring");
    }
}
