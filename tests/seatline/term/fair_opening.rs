//! Carts that are entered before a window opens.

use serde_json::{Value, json};

use super::{
    FAR_OFF, browser, coming_term, drafted, each, edit, enter, fill_cart, in_seconds, put_record, submit_cart,
};
use crate::harness::{Database, Fields, List, Site, Student, at_once, eventually};

fn mail_of_the_draft(term: &List, name: &str) -> crate::harness::Mail {
    eventually("the draft's mail", || term.mail_kinds(name).contains(&"drafted".into()).then_some(()));
    term.mail(name, "drafted")
}

/// Asks again and again from before the opening, and gives the first answer that is not `not_open`.
fn race(script: &Student, pool: &str) -> u16 {
    loop {
        let reply = script.enroll(&[pool]);
        if reply.status != 429 && !reply.body.contains("not_open") {
            return reply.status;
        }
    }
}

#[test]
fn scripts_win_no_seat_ahead_of_entered_carts() {
    let site = Site::start();
    let term = coming_term(&site);
    edit(&term, "cs-a", json!({"capacity": 5}));
    let students = term.students(25);
    let (scripts, people) = students.split_at(5);
    people.iter().for_each(|student| drop(enter(student, &["cs-a"])));

    term.set(json!({"opens_at": in_seconds(1)}));

    assert_eq!(at_once(5, |index| race(&scripts[index], "cs-a")), [409; 5]);
    let mut people = Vec::from_iter(people);
    people.sort_by_cached_key(|student| drafted(student)["number"].as_u64());
    assert!(people[..5].iter().all(|student| student.seats() == ["cs-a"]));
    let position = |student: &&Student| student.get("/me").is(200)["entries"][0]["position"].clone();
    assert_eq!(Vec::from_iter(people[5..].iter().map(position)), Vec::from_iter(1..=15));
    scripts[0].wait_for(&["cs-a"]).is(201).has(json!({"position": 16}));
    site.passes_check();
}

#[test]
fn each_student_is_shown_and_mailed_their_number_and_why_they_got_what_they_got() {
    let site = Site::start();
    let term = coming_term(&site);
    let [ana, ben] = ["ana", "ben"].map(|id| term.student(id));
    fill_cart(&ana, json!([{"pool": "cs-a"}, {"pool": "math"}]));
    browser(&term, &ana).get("/cart").says("Your cart is not entered yet").says("Enter my cart");
    browser(&term, &ana).press("/cart/entry").is(303);
    browser(&term, &ana).get("/cart").says("Your cart is entered").says("1 January 2099");
    enter(&ben, &["cs-a", "math"]);

    term.set(json!({"opens_at": in_seconds(1)}));

    let (first, second) = if drafted(&ana)["number"] == 1 { (ana, ben) } else { (ben, ana) };
    assert_eq!(each(drafted(&first).list("wishes"), "reason"), json!([null, "time_conflict"]));
    assert_eq!(each(drafted(&second).list("wishes"), "reason"), json!(["full", null]));
    mail_of_the_draft(&term, &first.id).says("You drew number 1.").says("which you ranked higher and got");
    mail_of_the_draft(&term, &second.id).says("You drew number 2.").says("so you were put in its line");
    browser(&term, &second).get("/draft").is_page(200).says("You drew number 2").says("Earlier turns had taken");
    assert_eq!((first.seats(), second.seats()), (vec![json!("cs-a")], vec![json!("math")]));
    first.post("/me/cart/entry", json!({})).is(409);
    first.enroll(&["study"]).is(201);
    site.passes_check();
}

#[test]
fn each_window_has_a_draw_that_was_committed_to_beforehand_and_can_be_verified() {
    let site = Site::start();
    let term = coming_term(&site);
    let [ana, ben, cy] = ["ana", "ben", "cy"].map(|id| term.student(id));
    put_record(&term, &ana, json!({"groups": ["seniors"]}));
    [&ana, &ben].into_iter().for_each(|student| drop(enter(student, &["cs-a"])));

    for (student, settings) in [(&ana, "windows"), (&ben, "opens_at")] {
        let time = in_seconds(3);
        term.set(json!({settings: if settings == "windows" { json!({"seniors": time}) } else { time }}));
        let promised = student.get("/me/cart").is(200)["entry"].take();
        let path = format!("/draws/{}", promised.text("draw_batch_id"));
        term.public.get(&path).is_page(200).says(promised.text("commitment"));

        drafted(student).has(json!({"draw_batch_id": promised["draw_batch_id"]}));
        eventually("the draw to be made", || (term.get(&path).is(200)["stage"] == "drawn").then_some(()));
        let record = format!("{path}/record");
        for stranger in [term.public.clone(), browser(&term, &cy)] {
            assert!(!stranger.get(&record).body.contains("seatline-draw-1"), "one entrant's wishes are no secret");
        }
        let file = site.database.file("record.jsonl", &browser(&term, student).get(&record).body);
        Database::on_sqlite().run(&["draw", "verify", &file, "--commitment", promised.text("commitment")]).succeeded();
    }

    assert_eq!(each(&term.all("/draws"), "entrants"), json!([1, 1]));
    assert_eq!((ana.seats(), &ben.get("/me").is(200)["entries"][0]["position"]), (vec![json!("cs-a")], &json!(1)));
    site.passes_check();
}

#[test]
fn a_window_that_opened_while_no_server_ran_is_drafted_before_the_first_request() {
    let mut site = Site::spawn();
    let term = coming_term(&site);
    let [ana, ben] = ["ana", "ben"].map(|id| term.student(id));
    enter(&ana, &["cs-a"]);
    term.set(json!({"opens_at": in_seconds(1)}));
    site.server.kill();
    std::thread::sleep(std::time::Duration::from_millis(1_100));

    site.restart();

    ben.enroll(&["cs-a"]).is_refused("full");
    assert_eq!(ana.seats(), ["cs-a"]);
    mail_of_the_draft(&term, "ana");
    assert_eq!(term.mail_kinds("ana"), ["drafted"]);
}

#[test]
fn entering_twice_changes_nothing_and_a_withdrawn_cart_is_left_alone() {
    let site = Site::start();
    let term = coming_term(&site);
    let [ana, ben] = ["ana", "ben"].map(|id| term.student(id));
    ana.post("/me/cart/entry", json!({})).is(409);
    let entry = enter(&ana, &["cs-a"])["entry"].take();
    ana.post("/me/cart/entry", json!({})).is(200).has(json!({"entry": entry}));
    enter(&ben, &["cs-a"]);
    fill_cart(&ben, json!([]));
    fill_cart(&ben, json!([{"pool": "cs-b"}]));
    let cy = term.student("cy");
    enter(&cy, &["cs-a"]);
    fill_cart(&cy, json!([]));
    ana.send(reqwest::Method::DELETE, "/me/cart/entry", None).is(200).has(json!({"entry": null}));

    term.set(json!({"opens_at": in_seconds(1)}));

    drafted(&ben);
    drafted(&cy).has(json!({"wishes": []}));
    assert_eq!((ana.seats(), ben.seats()), (vec![], vec![json!("cs-b")]));
    submit_cart(&ana).is(200);
    assert_eq!(ana.seats(), ["cs-a"]);
}

#[test]
fn switching_it_off_tells_those_who_had_entered_that_they_must_come() {
    let site = Site::start();
    let term = coming_term(&site);
    let ana = term.student("ana");
    enter(&ana, &["cs-a"]);

    term.set(json!({"fair_opening": false}));

    term.mail("ana", "cart_withdrawn").says("you need to submit it yourself");
    assert!(!browser(&term, &ana).get("/cart").words().contains("entered"));
    ana.post("/me/cart/entry", json!({})).is(409);
    term.set(json!({"opens_at": "2020-01-01T09:00:00Z"}));
    assert_eq!((ana.seats(), term.all("/draws")), (Vec::<Value>::new(), Vec::new()));
    submit_cart(&ana).is(200);
}

#[test]
fn a_paused_term_drafts_its_carts_when_it_resumes_and_still_before_anyone_else() {
    let site = Site::start();
    let term = coming_term(&site);
    let [ana, ben] = ["ana", "ben"].map(|id| term.student(id));
    enter(&ana, &["cs-a"]);
    term.set(json!({"paused": true, "opens_at": "2020-01-01T09:00:00Z"}));
    browser(&term, &ana).get("/cart").says("The registrar has put the opening on hold").says("Ready");
    term.public.get("/draws").says("Registration is on hold");
    ben.wait_for(&["cs-a"]).is_refused("not_open");

    term.set(json!({"paused": false}));

    ben.enroll(&["cs-a"]).is_refused("full");
    assert_eq!(ana.seats(), ["cs-a"]);
    term.set(json!({"opens_at": FAR_OFF}));
    enter(&ben, &["cs-b"]);
    site.passes_check();
}

#[test]
fn no_window_is_promised_while_a_draft_of_the_whole_term_is_pending_or_once_the_term_is_archived() {
    let site = Site::start();
    for (path, status) in [("/draw", 201), ("/archive", 200)] {
        let term = coming_term(&site);
        let ana = term.student("ana");
        enter(&ana, &["cs-a"]);

        term.post(path, json!({})).is(status);

        assert!(term.all("/draws").iter().all(|draw| draw["at_opening"] == false), "{path}");
        assert!(!browser(&term, &ana).get("/cart").words().contains("It will be drafted"), "{path}");
    }
}
