//! A waitlist from a file: what is kept, what is refused, and that nothing is done twice.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Fields, List, Run, Site};

pub fn run(site: &Site, list: &List, content: &str, flags: &[&str]) -> Run {
    run_file(site, list, &site.database.file("waitlist.csv", content), flags)
}

pub fn run_file(site: &Site, list: &List, file: &str, flags: &[&str]) -> Run {
    let run = site.database.run(&[&["import", "entries", file, "--list", &list.slug], flags].concat());
    // A server catches up before any write of its own.
    list.set(json!({}));
    run
}

#[track_caller]
pub fn import(site: &Site, list: &List, content: &str, flags: &[&str]) -> Value {
    serde_json::from_str(&run(site, list, content, &[flags, &["--json"]].concat()).succeeded()).expect("JSON")
}

/// One field of each entry that a query finds.
pub fn all(list: &List, query: &str, field: &str) -> Value {
    list.entries(query).iter().map(|entry| entry[field].clone()).collect()
}

const LAUNCH: &str = "\
Name,Email,Status,Signed up,Invited at,Referral code,Referred by,UTM campaign,Consent,Unsubscribed
Cy,cy@example.org,waiting,2026-03-03 10:00,,3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b,,,no,yes
Ann,ann@example.org,joined,2026-03-01 10:00,2026-04-01 09:00,ann_42,,spring,yes,
Ben,ben@example.org,waiting,2026-03-02 10:00,,https://old.example/?ref=Ben7,,,,
Di,di@example.org,invited,2026-03-04 10:00,2026-04-02 09:00,,ann_42,,,
Ed,ed@example.org,cancelled,2026-02-05 10:00,,,Ben7,,,
Flo,flo@example.org,unconfirmed,2026-03-06 10:00,,,ben@example.org,,,
";

#[test]
fn order_statuses_times_and_referrals_are_kept_and_nobody_is_mailed() {
    let site = Site::start();
    let launch = site.list("launch");

    import(&site, &launch, LAUNCH, &[]).has(json!({"created": 6, "written": true}));

    assert_eq!(all(&launch, "", "name"), json!(["Ed", "Ann", "Ben", "Cy", "Di", "Flo"]));
    assert_eq!(
        all(&launch, "", "status"),
        json!(["cancelled", "joined", "waiting", "waiting", "invited", "unconfirmed"])
    );
    assert_eq!(all(&launch, "", "referred_by"), json!(["Ben7", null, null, null, "ann_42", "Ben7"]));
    assert_eq!(all(&launch, "", "referral_count"), json!([0, 1, 0, 0, 0, 0]));
    launch.entries("status=joined")[0].has(json!({
        "signup_time": "2026-03-01T10:00:00Z", "invited_at": "2026-04-01T09:00:00Z", "consent_given": true,
        "utm": {"campaign": "spring"},
    }));
    let events: Vec<_> = launch.entries("").into_iter().flat_map(|entry| launch.entry(entry).events()).collect();
    assert!(events.len() >= 6 && events.iter().all(|event| event["reason_code"] == "imported"), "{events:?}");
    assert!(launch.outbox("").is_empty());
    site.passes_check();
}

#[test]
fn links_that_were_shared_elsewhere_go_on_earning_credit() {
    let site = Site::start();
    let launch = site.list("launch");
    import(&site, &launch, LAUNCH, &[]);

    launch.add_with("gus", json!({"referred_by": "3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b"}));
    launch.join_with("hal", json!({"ref": "Ben7"}));
    launch.confirm("hal");
    launch.entry(launch.entries("status=invited").remove(0)).act("cancel").is(200);

    assert_eq!(all(&launch, "", "referral_count"), json!([0, 0, 1, 1, 0, 0, 0, 0]));
    assert!(launch.mails("cy").is_empty(), "Cy had unsubscribed");
    site.passes_check();
}

#[test]
fn importing_twice_changes_nothing_and_brings_nobody_back() {
    let site = Site::start();
    let launch = site.list("launch");
    let file =
        format!("{LAUNCH}Walk In,,cancelled,,,,,,,\nWalk In,,waiting,,,,,,,\nBen,BEN+x@example.org,waiting,,,,,,,\n");
    import(&site, &launch, &file, &[]).has(json!({"created": 8, "repeated_rows": [10]}));
    launch.entry(launch.entries("status=waiting").remove(0)).act("cancel").is(200);
    let before = launch.snapshot();

    import(&site, &launch, &file, &[]).has(json!({"created": 0, "unchanged": 8}));

    assert_eq!(launch.snapshot(), before);
}

#[test]
fn positions_that_already_count_referrals_are_not_moved_by_them_again() {
    let site = Site::start();
    let launch = site.list("launch");
    let file = "name,position,created at,referrals\nA,2,2026-01-01,0\nB,3,2026-01-02,1\nC,1,2026-01-03,4\n";

    import(&site, &launch, file, &[]);

    assert_eq!(all(&launch, "status=waiting", "name"), json!(["C", "A", "B"]));
    assert_eq!(all(&launch, "status=waiting", "referral_count"), json!([4, 0, 1]));
}

#[test]
fn a_file_of_many_steps_links_referrers_who_come_later() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"spots_per_referral": 0}));
    let rows: String = (0..4_100).map(|n| format!("p{n}@example.org,c{n},c{}\n", 4_099 - n)).collect();

    import(&site, &launch, &format!("email,referral code,referred by\n{rows}"), &[]).has(json!({"created": 4_100}));

    let entries = launch.entries("status=waiting");
    for n in [0, 2_000, 4_099] {
        entries[n].has(
            json!({"referral_code": format!("c{n}"), "referred_by": format!("c{}", 4_099 - n), "referral_count": 1}),
        );
    }
    site.passes_check();
}

#[test]
fn a_bad_cell_is_named_and_nothing_is_written_unless_its_row_is_skipped() {
    let site = Site::start();
    let launch = site.list("launch");
    let file =
        "email,status\nann@example.org,waiting\nben.example.org,waiting\ncy@example.org,perhaps\ndi@example.org,,x\n";

    run(&site, &launch, &file.replace(",,x", ","), &[])
        .failed_saying(r#"row 3, column 1 "email": "ben.example.org""#)
        .failed_saying(r#"row 4, column 2 "status": "perhaps""#);
    assert!(launch.entries("").is_empty());

    assert_eq!(import(&site, &launch, file, &["--skip-bad-rows"])["skipped"]["rows"], json!([3, 4, 5]));
    assert_eq!(all(&launch, "", "email"), json!(["ann@example.org"]));
}

#[test]
fn dates_that_read_both_ways_are_asked_about_even_when_bad_rows_are_skipped() {
    let site = Site::start();
    let file = "email,date\nann@example.org,11/4/2026\nben@example.org,10/5/2026\n";
    for (order, first) in [("dmy", "2026-04-11T00:00:00Z"), ("mdy", "2026-10-05T00:00:00Z")] {
        let launch = site.list("launch");
        run(&site, &launch, file, &["--skip-bad-rows"]).failed_saying("11 April 2026 or 4 November 2026");

        import(&site, &launch, file, &["--date-order", order]);

        assert_eq!(launch.entries("")[0]["signup_time"], first);
    }
}

#[test]
fn a_meeting_that_ends_before_it_starts_is_named_by_row_and_cell() {
    let site = Site::start();
    let term = site.list("term");
    let file = site.database.file("catalog.csv", "CRN,Cap,Days,Start,End\n1,5,M,09:00,10:00\n2,5,M,15:00,14:00\n");
    let import =
        |flags: &[&str]| site.database.run(&[&["import", "catalog", &file, "--list", &term.slug], flags].concat());

    import(&[]).failed_saying(r#"row 3, column 5 "End": "14:00""#);
    import(&["--skip-bad-rows", "--cancel-missing"]).failed_saying("cannot be cancelled");
    assert!(import(&["--skip-bad-rows"]).succeeded().contains("1 new, 0 changed, 0 unchanged, 1 skipped"));
}

#[test]
fn seats_are_not_oversold_and_free_ones_are_not_offered_by_an_import() {
    let site = Site::start();
    let file = "email,status\nann@example.org,waiting\nben@example.org,joined\ncy@example.org,joined\n";
    let [small, exact, roomy] = [1, 2, 3].map(|seats| site.list("event").with_pool("floor", seats));
    let is_paused = |list: &List| list.get("").json()["settings"]["paused"] == true;

    let refused = run(&site, &small, file, &[]).failed_saying("--skip-refused");
    import(&site, &exact, file, &[]).has(json!({"pauses": false}));
    import(&site, &roomy, file, &[]).has(json!({"pauses": true}));

    assert!(refused.stdout.contains("row 4") && small.entries("").is_empty(), "{refused:?}");
    assert!(!is_paused(&exact) && is_paused(&roomy) && site.outbox("").is_empty());
    site.passes_check();
    roomy.set(json!({"paused": false}));
    assert_eq!(all(&roomy, "", "status"), json!(["invited", "joined", "joined"]));
}

#[test]
fn the_api_imports_a_body() {
    let site = Site::start();
    let launch = site.list("launch");
    let send = |query: &str, file: &str| {
        launch.send(Method::POST, &format!("/import?{query}"), Some(("text/csv", file.into())))
    };

    send("dry_run=true", LAUNCH).is(200).has(json!({"created": 6, "written": false}));
    send("", "email\nnobody\n").is_problem(422, "bad_file");
    send("map=email=Wer,name=2", "Wer,Wie\nann@example.org,Ann\n").is(200).has(json!({"written": true}));

    assert_eq!(all(&launch, "", "name"), json!(["Ann"]));
}
