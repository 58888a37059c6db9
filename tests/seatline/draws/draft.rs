use serde_json::json;

use super::{close, commit, verified_record};
use crate::harness::{Fields, Site, address};

#[test]
fn students_rank_their_carts_and_each_gets_one_mail_of_what_the_draft_gave() {
    let site = Site::start();
    let section = |code: &str| json!({"code": code, "course": code.to_uppercase(), "capacity": 1, "credits": 4});
    let term = site
        .list_with("term", json!({"max_credits": 8}))
        .with(section("art"))
        .with(section("bio"))
        .with(section("law"));
    let [ana, ben] = ["ana", "ben"].map(|name| term.student(name));
    term.put("/people/ana", json!({"email": address("ana"), "groups": ["seniors"], "completed": ["SECRET 1"]})).is(200);
    commit(&term, json!({"tiers": ["seniors"], "closes_at": "2099-01-01T09:00:00Z"}));
    for student in [&ana, &ben] {
        student.put("/me/cart", json!({"items": [{"pool": "art"}, {"pool": "bio"}, {"pool": "law"}]})).is(200);
    }
    let browser = term.public.with_header("cookie", &format!("seatline_session={}", ana.token));
    browser.get("/cart").is_page(200).says("Rank your cart by Thursday 1 January 2099");
    ana.post("/me/cart/submit", json!({})).is_refused("not_open");
    ana.wait_for(&["art"]).is_refused("not_open");

    browser.submit("/draft", &[("up", "law")]).is(303);
    browser.get("/draft").is_page(200).says("2. LAW").says("You are in tier 1 of 2");
    close(&term);
    browser.submit("/draft", &[("up", "bio")]).is_page(409);
    term.post("/draw/run", json!({})).is(200).has(json!({"method": "snake_draft", "withheld": 0}));

    assert_eq!((ana.seats(), ben.seats()), (vec![json!("art"), json!("law")], vec![json!("bio")]));
    browser.get("/draft").is_page(200).says("You drew number").says("You got this");
    assert_eq!([term.mail_kinds("ana"), term.mail_kinds("ben")], [["drafted"], ["drafted"]]);
    term.mail("ben", "drafted").says("#1 in line: ART");
    let record = verified_record(&site, &term);
    assert!(!record.contains("SECRET") && !record.contains("seniors"), "{record}");
    let me = ana.get("/me").is(200);
    assert!(me.list("entries").iter().all(|entry| entry["tie_breaker"].is_u64()));
    ana.act(&me.list("entries")[0], "cancel", json!({})).is(200);
    assert_eq!(ben.seats().len(), 2);
    term.get("/report").is(200).has(json!({"total_signups": 5, "total_waiting": 1}));
    site.passes_check();
}

#[test]
fn the_front_page_of_a_term_tells_of_its_draft() {
    let site = Site::start();
    let term = site.list("term");
    super::commit(&term, json!({}));

    term.public.get("").says("Seats go by a draft.");
}

#[test]
fn the_command_line_does_not_spend_the_only_draw_on_a_slip() {
    let site = Site::start();
    let term = site.list("term");
    term.put("/people/ana", json!({"email": "ana@example.org", "groups": ["seniors"]})).is(201);
    let draw = |arguments: &[&str]| site.database.run(&[&["draw"], arguments, &["--list", &term.slug]].concat());

    draw(&["commit", "--tier", "senoirs"]).failed_saying("nobody on the roster is in that group");
    assert!(draw(&["commit", "--tier", "seniors"]).succeeded().contains("seniors, then everyone else"));
    draw(&["close"]).failed_saying("nobody has entered");
    draw(&["close", "--even-if-empty"]).succeeded();
}
