//! A list's figures, by API.

mod history;
mod naive;

use history::History;
use naive::Naive;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::{Cluster, Database, Fields, List, Postgres, Site};

const ALL_TIME: [&str; 2] = ["0001-01-01", "9999-12-31"];

fn signups_by(list: &List, query: &str) -> Value {
    let report = list.get(&format!("/report?by={query}")).is(200);
    report.list("groups").iter().map(|group| json!([group["key"], group["total_signups"]])).collect()
}

/// Changes a site's rows while its server is down.
fn rewrite(site: &mut Site, statements: &str) {
    site.server.stop();
    let file = Connection::open(site.database.data_folder().join("seatline.db"));
    file.and_then(|file| file.execute_batch(statements)).expect("the SQL runs");
    site.restart();
}

#[test]
fn a_report_is_exact_straight_after_each_write() {
    let site = Site::start();
    let launch = site.list("launch");
    let report = || launch.get("/report").is(200);
    report().has(json!({"total_signups": 0, "offer_acceptance_rate": null, "avg_wait_seconds": null, "groups": []}));

    let [ana, ben, _, di] = ["ana", "ben", "cy", "di"].map(|name| launch.add(name));
    launch.join_with("ed", json!({"referred_by": ana["referral_code"]}));
    report().has(json!({"total_signups": 5, "total_waiting": 4, "referred": 1, "referral_conversion_rate": 0.0}));

    launch.post("/invites", json!({"entries": [ana["id"], ben["id"], di["id"]]})).is(201);
    report().has(json!({"total_waiting": 1, "invited": 3, "open_offers": 3, "expedited": 1}));

    ana.act("accept").is(200);
    ben.act("decline").is(200);
    report().has(json!({"accepted": 1, "declined": 1, "total_joined": 1, "offer_acceptance_rate": 1.0 / 3.0}));
}

#[test]
fn figures_agree_with_a_naive_count_as_a_history_unfolds_and_after_a_restart() {
    let mut site = Site::start();
    let mut histories = [1, 2].map(|seed| History::begin(&site, seed));
    for history in &mut histories {
        for _ in 0..2 {
            history.go_on(90);
            Naive::of(&history.list).agrees_with(&history.list, ALL_TIME);
        }
    }

    site.restart();

    for History { list, .. } in &histories {
        Naive::of(list).agrees_with(list, ALL_TIME);
        let report = list.get("/report").is(200);
        let unreached: Vec<_> = report.as_object().unwrap().iter().filter(|(_, figure)| **figure == 0).collect();
        assert!(unreached.is_empty(), "the history never reached {unreached:?}");
    }
}

#[test]
fn figures_agree_with_a_naive_count_over_months_in_any_zone() {
    let mut site = Site::start_on(Database::on_sqlite(), &[]);
    let mut history = History::begin(&site, 3);
    history.go_on(180);
    // From 1 March 2024, an entry every 17 hours, with its life drawn out 600 times.
    let stretched = |time: &str, entry: &str| {
        format!("{time} = 1709251200000 + {entry} * 61200000 + ({time} - (SELECT created_at FROM lists)) * 600")
    };
    let [signup, joined] = ["signup_time", "joined_at"].map(|time| stretched(time, "id"));
    let [invited, at] = ["invited_at", "at"].map(|time| stretched(time, "coalesce(entry_id, 0)"));
    let updates = format!("UPDATE entries SET {signup}, {joined}; UPDATE offers SET {invited}; UPDATE events SET {at}");
    rewrite(&mut site, &updates);

    for zone in ["America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe", "America/Havana"] {
        history.list.patch("", json!({"time_zone": zone})).is(200);
        let naive = Naive::of(&history.list);
        naive.agrees_with(&history.list, ALL_TIME);
        naive.agrees_with(&history.list, ["2024-03-10", "2024-04-07"]);
    }
}

#[test]
fn a_day_is_as_long_as_the_clocks_make_it() {
    let mut site = Site::start_on(Database::on_sqlite(), &[]);
    let launch = site.list("launch");
    // In New York, 10 March 2024 had 23 hours and 3 November 25. These are the moments either side of their ends.
    let times = ["03-10T04:59:59", "03-10T05:00:00", "03-11T03:59:59", "03-11T04:00:00"].into_iter();
    let times = times.chain(["11-03T03:59:59", "11-03T04:00:00", "11-04T04:59:59", "11-04T05:00:00"]);
    launch.crowd(8);
    let update =
        |(time, id)| format!("UPDATE entries SET signup_time = unixepoch('2024-{time}') * 1000 WHERE id = {id};");
    rewrite(&mut site, &times.zip(1..).map(update).collect::<String>());
    assert_eq!(signups_by(&launch, "day&until=2024-03-31"), json!([["2024-03-10", 2], ["2024-03-11", 2]]));

    launch.patch("", json!({"time_zone": "America/New_York"})).is(200);

    let spring = json!([["2024-03-09", 1], ["2024-03-10", 2], ["2024-03-11", 1]]);
    assert_eq!(signups_by(&launch, "day&until=2024-03-31"), spring);
    assert_eq!(signups_by(&launch, "day&from=2024-11-03&until=2024-11-03"), json!([["2024-11-03", 2]]));
    assert_eq!(signups_by(&launch, "week&from=2024-11-01"), json!([["2024-10-28", 3], ["2024-11-04", 1]]));
}

#[test]
fn a_field_is_a_cohort_from_when_it_is_declared_until_it_is_made_sensitive() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.add_with("ana", json!({"metadata": {"team": "red"}}));
    launch.add("ben");
    launch.get("/report").is(200);
    launch.get("/report?by=metadata.team").blames("by");

    launch.set(json!({"fields": [{"key": "team", "label": "Team"}]}));
    assert_eq!(signups_by(&launch, "metadata.team"), json!([[null, 1], ["red", 1]]));

    launch.set(json!({"fields": [{"key": "team", "label": "Team", "sensitive": true}]}));
    launch.get("/report?by=metadata.team").blames("by");
}

#[test]
fn a_referral_that_is_held_for_review_has_not_converted() {
    let site = Site::start();
    let launch = site.list("launch");
    let referred = json!({"referred_by": launch.add("ana")["referral_code"]});

    launch.add_with("ben", referred.clone());
    launch.add_with("cy@mailinator.com", referred);

    launch.get("/report").is(200).has(json!({"referred": 2, "referral_conversion_rate": 0.5}));
}

#[test]
fn erasure_changes_no_figure_but_takes_answers_out_of_their_cohorts() {
    let mut site = Site::start();
    let launch = site.list_with("launch", json!({"fields": [{"key": "team", "label": "Team"}]}));
    let details = json!({"source": "press", "utm": {"campaign": "spring"}, "metadata": {"team": "red"}});
    let ana = launch.add_with("ana", details);
    launch.post("/invites", json!({"count": 1})).is(201);
    ana.act("decline").is(200);
    let reports = || ["day", "source", "campaign", "channel"].map(|by| launch.get(&format!("/report?by={by}")).is(200));
    let before = reports();

    ana.act("erase").is(200);

    assert_eq!((reports(), signups_by(&launch, "metadata.team")), (before.clone(), json!([[null, 1]])));
    site.restart();
    assert_eq!(reports(), before);
}

#[test]
fn a_bad_question_names_its_fault() {
    let site = Site::start();
    let launch = site.list("launch");

    launch.get("/report?by=colour").blames("by");
    launch.get("/report?from=11/4/2026").blames("from");
    launch.get("/report?from=2026-02-30").blames("from");
    launch.get("/report?from=2026-03-02&until=2026-03-01").blames("until");
    launch.get("/report?format=pdf").blames("format");
}

#[test]
fn a_reports_csv_has_every_figure_and_is_inert() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.add_with("ana", json!({"source": "=HYPERLINK(\"x\")"}));

    let csv = launch.get("/report?by=source&format=csv").body;

    let [header, row] = csv.lines().collect::<Vec<_>>()[..] else { panic!("not two lines: {csv}") };
    assert!(row.starts_with(r#""'=HYPERLINK(""x"")",1,1,"#), "{row}");
    let mut columns: Vec<_> = header.split(',').skip(1).chain(["key"]).collect();
    columns.sort_unstable();
    let report = launch.get("/report?by=source").is(200);
    let mut fields: Vec<_> = report["groups"][0].as_object().unwrap().keys().collect();
    fields.sort_unstable();
    assert_eq!(columns, fields);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn each_node_reports_what_another_has_just_written() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 2);
    let nodes: [List; 2] = cluster.list("orbit", "launch", json!({}));

    for count in 1..=20 {
        nodes[count % 2].add(&format!("guest{count}"));
        nodes[(count + 1) % 2].get("/report").is(200).has(json!({"total_signups": count, "total_waiting": count}));
    }
}
