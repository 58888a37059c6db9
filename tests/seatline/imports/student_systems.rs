//! Made-up catalogs in the shapes of student systems, each imported with no options.

use serde_json::{Value, json};

use super::{each, run_sample};
use crate::harness::{Fields, List, Site};

#[track_caller]
fn imported(site: &Site, name: &str) -> List {
    let term = site.list("term");
    run_sample(site, &term, "catalog", name, &[]).succeeded();
    term
}

fn of_pools(term: &List, field: &str) -> Value {
    each(&term.all("/pools").into(), field)
}

fn meeting(days: &[&str], start: &str, end: &str) -> Value {
    json!({"days": days, "start": start, "end": end})
}

#[test]
fn meetings_and_credits_are_found_under_any_name() {
    let site = Site::start();
    let term = imported(&site, "times-dropped");
    term.pool("30001").has(json!({"credits": 3, "meetings": [meeting(&["mon", "wed"], "09:00", "10:15")]}));
    let ana = term.student("ana");
    ana.enroll(&["30001"]).is(201);
    ana.enroll(&["30002"]).is_refused("time_conflict");

    assert_eq!(
        of_pools(&imported(&site, "start-and-length"), "meetings"),
        json!([[meeting(&["mon"], "14:10", "17:10")]])
    );
    assert_eq!(of_pools(&imported(&site, "credits-or"), "credits"), json!([{"min": 3, "max": 4}]));
    assert_eq!(of_pools(&imported(&site, "section-title"), "title"), json!(["Rivers", "Glaciers"]));
}

#[test]
fn a_flag_is_no_prerequisite_and_is_listed_to_be_settled() {
    let site = Site::start();
    let term = site.list("term");
    let printed = run_sample(&site, &term, "catalog", "prereq-flag", &["--json"]).succeeded();

    assert_eq!(each(&serde_json::from_str::<Value>(&printed).unwrap()["unsettled_rules"], "text"), json!(["Y"]));
    term.student("ana").enroll(&["70001"]).is(201);
}

#[test]
fn of_two_terms_one_is_chosen() {
    let site = Site::start();
    let term = site.list("term");
    run_sample(&site, &term, "catalog", "two-terms", &[]).failed_saying("--term 27/FA").failed_saying("--term 28/SP");
    assert!(term.all("/pools").is_empty());

    run_sample(&site, &term, "catalog", "two-terms", &["--term", "28/SP"]).succeeded();

    assert_eq!(of_pools(&term, "meetings"), json!([[meeting(&["tue", "thu"], "13:30", "14:45")]]));
}

#[test]
fn workday_packs_its_meetings_and_has_two_capacities() {
    let site = Site::start();
    let term = imported(&site, "workday");
    assert_eq!(of_pools(&term, "course"), json!(["GEO 110", "GEO 110", "GEO 210"]));
    assert_eq!(of_pools(&term, "capacity"), json!([18, 60, 26]));
    let days = |pool: &Value| each(&pool["meetings"], "days");
    assert_eq!(
        Value::from_iter(term.all("/pools").iter().map(days)),
        json!([[["tue", "thu"]], [["mon", "wed", "fri"]], [["fri"], ["mon", "wed"]]])
    );

    let first = &imported(&site, "workday-dates-first").pool("60001")["meetings"][0];
    first.has(meeting(&["tue", "thu"], "09:30", "11:00")).has(json!({"from": "2027-09-07", "until": "2027-12-02"}));
}

#[test]
fn courseleaf_has_headings_statuses_and_consent() {
    let site = Site::start();
    let meetings =
        json!([[meeting(&["tue", "thu"], "10:30", "11:45")], [], [meeting(&["mon", "wed"], "09:00", "10:15")]]);
    assert_eq!(of_pools(&imported(&site, "courseleaf"), "meetings"), meetings);

    let ana = imported(&site, "courseleaf-status").student("ana");
    ana.enroll(&["GEO 1100-1"]).is_refused("cancelled");
    ana.enroll(&["GEO 4990-1"]).is_refused("permission");
}

#[test]
fn a_continuation_row_is_another_meeting() {
    let site = Site::start();
    for (name, capacity, second) in [
        ("colleague-continuation", 24, meeting(&["tue"], "13:00", "15:50")),
        ("banner-continuation", 25, meeting(&["fri"], "13:00", "14:50")),
    ] {
        let [pool] = &imported(&site, name).all("/pools")[..] else { panic!("{name} has one section") };
        assert_eq!((&pool["capacity"], &pool["meetings"][1]), (&json!(capacity), &second));
    }
}

#[test]
fn dates_take_their_year_from_the_term() {
    let site = Site::start();
    let term = site.list("term");
    term.patch("", json!({"name": "Fall 2031"})).is(200);
    run_sample(&site, &term, "catalog", "banner-dates", &[]).succeeded();

    term.pool("20012")["meetings"][0].has(json!({"from": "2031-10-25", "until": "2031-12-10"}));
    term.student("ana").enroll(&["20011", "20012"]).is(201);
}

#[test]
fn a_way_of_delivery_is_no_component() {
    let site = Site::start();
    let ana = imported(&site, "delivery-type").student("ana");
    ana.enroll(&["40011"]).is(201);
    ana.enroll(&["40012"]).is_refused("already_enrolled");
}

#[test]
fn a_cross_listed_class_is_held_once_and_meets_a_prerequisite_by_either_name() {
    let site = Site::start();
    let term = imported(&site, "cross-listed");
    term.patch("/pools/601", json!({"prerequisites": "CS 330"})).is(200);
    let (ana, ben) = (term.student("ana"), term.student("ben"));
    term.put("/people/ben", json!({"email": "ben@example.org", "completed": ["info330"]})).is(200);

    ana.enroll(&["501", "502"]).is_refused("already_enrolled");
    ana.enroll(&["501"]).is(201);
    ana.enroll(&["502"]).is_refused("already_enrolled");
    ana.enroll(&["601"]).is_refused("prerequisite");
    ben.enroll(&["601"]).is(201);
    site.passes_check();
}

#[test]
fn a_catalog_and_a_roster_import_back_unchanged_here_and_elsewhere() {
    let site = Site::start();
    let (term, copy) = (imported(&site, "cross-listed"), site.list("term"));
    run_sample(&site, &term, "catalog", "workday", &[]).succeeded();
    term.put(
        "/people/007",
        json!({"email": "zoe@example.org", "name": "Zoë", "holds": ["fees"], "opens_at": "2027-04-12T09:00:00Z"}),
    )
    .is(201);

    for (kind, path) in [("catalog", "/pools"), ("people", "/people")] {
        let export = site.database.run(&["export", kind, "--list", &term.slug]).succeeded();
        assert!(
            export.starts_with('\u{FEFF}') && term.get(&format!("/export?kind={kind}")).body.ends_with(&export[3..])
        );
        let file = site.database.file("export.csv", &export);
        let import =
            |list: &List| site.database.run(&["import", kind, &file, "--list", &list.slug, "--sync"]).succeeded();

        assert!(import(&term).contains("Imported: 0 new, 0 changed"));
        import(&copy);
        copy.set(json!({}));
        assert_eq!(copy.all(path), term.all(path));
    }
    term.get("/export?kind=people&status=waiting").blames("kind");
}

#[test]
fn a_numbered_room_and_a_class_level_are_read_and_a_restriction_in_prose_is_asked_about() {
    let site = Site::start();
    let term = site.list("term");
    let import = |kind: &str, file: &str| {
        term.send(reqwest::Method::POST, &format!("/import?kind={kind}"), Some(("text/csv", file.to_owned())))
    };

    import("catalog", "CRN,Course,Cap,Days,Time,Room #\n1,CS 101,30,MW,9:00-9:50am,B-204\n").is(200);
    import("people", "Student ID,Email,Class Level\n1,ana@example.edu,Senior\n").is(200);
    let asked = import("catalog", "CRN,Course,Cap,Audience\n2,AC 101,15,For ACCT students only\n3,AC 102,15,\n");

    assert_eq!(term.pool("1")["meetings"][0]["location"], "B-204");
    term.get("/people/1").is(200).has(json!({"groups": ["Senior"]}));
    assert!(asked.status == 422 && asked.body.contains("who may enroll"), "{}", asked.body);
}
