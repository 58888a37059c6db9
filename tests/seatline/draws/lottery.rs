use std::time::Duration;

use serde_json::{Value, json};

use super::{close, close_and_run, commit, verified_record};
use crate::harness::{Fields, Site, eventually};

#[test]
fn a_draw_is_committed_to_closed_run_once_and_verified() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 2);
    let committed = commit(&gig, json!({"public_source": "Saturday's <b>numbers</b>"}));
    let guests = ["ana", "ben", "cy", "dee"].map(|name| gig.add_with(name, json!({"name": name, "weight": 3})));
    gig.public.get("/draw").is_page(200).says(committed.text("commitment")).says("Entries to the draw are open");
    gig.post("/draw/run", json!({"public_value": "7"})).is_refused("invalid_transition");

    let closed = close(&gig);
    let late = gig.add_with("late", json!({"tier": -9}));
    closed.has(json!({"stage": "closed", "entrants": 4, "seed": null}));
    assert_eq!(close(&gig), closed);
    gig.public.get("/draw/record").is_page(404);
    gig.post("/draw/run", json!({})).blames("public_value");
    let drawn = gig.keyed("once").post("/draw/run", json!({"public_value": "4 8 15"})).is(200);

    assert_eq!(gig.keyed("once").post("/draw/run", json!({"public_value": "4 8 15"})).is(200), drawn);
    gig.post("/draw/run", json!({"public_value": "16"})).is_refused("already_drawn");
    gig.post("/draw", json!({})).is_refused("already_drawn");
    late.is_waiting_at(3).now().has(json!({"tie_breaker": null, "draw_batch_id": null}));
    let record = verified_record(&site, &gig);
    assert!(!record.contains("example.org") && record.contains(r#""weight":3"#), "{record}");
    let export = gig.get("/export").body;
    for guest in guests {
        let (now, page) = (guest.now(), site.guest.get(&guest.status_path()).words());
        let number = now["tie_breaker"].as_u64().unwrap();
        now.has(
            json!({"draw_batch_id": drawn["draw_batch_id"], "status": if number <= 2 { "invited" } else { "waiting" }}),
        );
        let (_, rest) =
            page.split_once(&format!("You drew number {number}. In the draw's public record you are ")).unwrap();
        let award = record.lines().rfind(|line| line.contains(&rest[..20])).unwrap();
        assert_eq!(award.parse::<Value>().unwrap()["number"], number);
        assert!(guest.events().iter().any(|event| event["kind"] == "drawn" && event["place"] == number));
        assert!(export.contains(&format!(",3,,{},{number}", drawn.text("draw_batch_id"))), "{export}");
    }
    let page = gig.public.get("/draw");
    page.says(drawn.text("seed")).says(closed.text("digest"));
    assert!(page.tags("b").is_empty());
    site.passes_check();
}

#[test]
fn nobody_is_shown_a_position_before_the_draw() {
    let site = Site::start();
    let launch = site.list("launch");
    let early = launch.add("early");
    commit(&launch, json!({}));
    let (ana, ben) = (launch.add("ana"), launch.join("ben"));
    let thanks = launch.public.submit("/join", &[("email", "cy@example.org")]);

    for entry in [&early, &ana, &ben] {
        entry.now().has(json!({"position": null}));
        site.guest.wanting_json().get(&entry.status_path()).is(200).has(json!({"position": null}));
        assert!(entry.events().iter().all(|event| event["position_after"].is_null()));
        entry.api.get("/position?at=2099-01-01T00:00:00Z").is(200).has(json!({"position": null}));
        let page = site.guest.get(&entry.status_path());
        assert!(!page.says("Waiting for the draw").words().contains('#'), "{}", page.words());
    }
    assert!(!thanks.is_page(200).words().contains('#'), "{}", thanks.words());
    for mail in launch.outbox("") {
        assert!(!format!("{} {}", mail["subject"], mail["text"]).contains('#'), "{}", *mail);
    }
    let export = launch.get("/export").body;
    let column = export.lines().next().unwrap().split(',').position(|name| name == "position").unwrap();
    assert!(export.lines().skip(1).all(|row| row.split(',').nth(column) == Some("")), "{export}");
}

#[test]
fn practice_changes_nothing_and_the_database_does_not_hold_the_seed() {
    let site = Site::start();
    let school = site.list("admissions").with_pool("north", 2);
    school.crowd(3);
    let expected =
        json!({"entrants": 3, "granted": 2, "pools": [{"code": "north", "free": 2, "wishes": 3, "granted": 2}]});
    school.post("/draw/practice", json!({})).is(200).has(expected.clone());
    school.get("/draw").is_problem(404, "not_found");
    commit(&school, json!({}));
    close(&school);
    let before = (school.snapshot(), school.get("/draw").is(200));

    school.post("/draw/practice", json!({})).is(200).has(expected);

    assert_eq!((school.snapshot(), school.get("/draw").is(200)), before);
    let another_secret = "a secret that is not the site's own";
    let run = ["draw", "run", "--list", &school.slug, "--secret", another_secret];
    site.database.run(&run).failed_saying("not the secret");
    school.get("/draw").is(200).has(json!({"stage": "closed"}));
}

#[test]
fn twins_share_a_number_and_weights_come_from_staff_and_imports() {
    let site = Site::start();
    let school = site.list("admissions").with_pool("north", 0);
    let [kim, kit] =
        ["Kim", "Kit"].map(|child| school.add_with("lee", json!({"applicant": child, "shares_draw": true})));
    let file = site.database.file("more.csv", "email,weight\nroe@example.org,7\n");
    site.database.run(&["import", "entries", &file, "--list", &school.slug]).succeeded();
    kim.api.patch("", json!({"weight": 5})).is(200).has(json!({"weight": 5}));
    kim.api.patch("", json!({"weight": 0})).blames("weight");
    school.post("/entries", json!({"email": "max@example.org", "weight": 1_001})).blames("weight");
    school.public.post("/join", json!({"email": "max@example.org", "weight": 9})).blames("weight");
    commit(&school, json!({}));

    close_and_run(&school);

    assert_eq!(kim.now()["tie_breaker"].as_u64().unwrap(), kit.now()["tie_breaker"]);
    let record = verified_record(&site, &school);
    assert_eq!([5, 7].map(|weight| record.matches(&format!(r#""weight":{weight}"#)).count()), [2, 1]);
}

#[test]
fn entries_close_by_themselves_at_the_time_that_was_announced() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.add("ana");
    launch.post("/draw", json!({"closes_at": "2020-01-01T00:00:00Z"})).blames("closes_at");
    launch.post("/draw", json!({"tiers": ["seniors"]})).blames("tiers");

    commit(&launch, json!({"closes_at": seatline_engine::system_clock()().plus(Duration::from_secs(3))}));

    eventually("the draw to close", || Some(launch.get("/draw").is(200)).filter(|draw| draw["stage"] == "closed"))
        .has(json!({"entrants": 1}));
}

#[test]
fn the_command_line_makes_a_draw_and_catches_a_forged_record() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.crowd(5);
    let draw = |arguments: &[&str]| site.database.run(&[&["draw"], arguments, &["--list", &launch.slug]].concat());
    assert!(draw(&["practise"]).succeeded().contains("Entrants: 5"));
    draw(&["commit", "--public-source", "Saturday's numbers"]).succeeded();
    draw(&["close"]).succeeded();
    draw(&["record"]).failed_saying("no record");
    draw(&["run", "--public-value", "4 8 15"]).succeeded();
    draw(&["run", "--public-value", "4 8 16"]).failed_saying("has been run");

    let record = draw(&["record"]).succeeded();

    eventually("the server to see it", || (launch.public.get("/draw/record").body == record).then_some(()));
    let verify = |record: &str, flags: &[&str]| {
        site.database.run(&[&["draw", "verify", &site.database.file("record.jsonl", record)], flags].concat())
    };
    verify(&record, &["--digest", launch.get("/draw").is(200).text("digest")]).succeeded();
    verify(&record, &["--digest", &"0".repeat(64)]).failed_saying("not the one you saw");
    verify(&record.replacen(r#""weight":1"#, r#""weight":2"#, 1), &[]).failed_saying("not those that were frozen");
    verify(&record.replace(r#""number":5"#, r#""number":1"#), &[]).failed_saying("is not what the draw gives");
}

#[test]
fn a_draw_that_is_cut_short_by_a_crash_is_finished_after_the_restart() {
    const ENTRANTS: usize = 4_100;
    let mut site = Site::spawn();
    let launch = site.list("launch");
    let rows: String = (0..ENTRANTS).map(|number| format!("guest{number}\n")).collect();
    let file = site.database.file("line.csv", &format!("name\n{rows}"));
    site.database.run(&["import", "entries", &file, "--list", &launch.slug]).succeeded();
    commit(&launch, json!({}));
    close(&launch);
    std::thread::scope(|scope| {
        scope.spawn(|| launch.try_post("/draw/run", json!({})).is_ok());
        eventually("the draw to begin", || (launch.get("/draw").is(200)["stage"] != "closed").then_some(()));
        site.server.kill();
    });

    site.restart();

    eventually("the draw to finish", || (launch.get("/draw").is(200)["stage"] == "drawn").then_some(()));
    let line = launch.entries("status=waiting");
    assert!(line.iter().map(|entry| entry["tie_breaker"].as_u64().unwrap()).eq(1..=ENTRANTS as u64));
    verified_record(&site, &launch);
    site.passes_check();
}
