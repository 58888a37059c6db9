//! The overview, the reports and the site's health.

use serde_json::json;

use crate::harness::{Reply, Site, eventually};

const HOSTILE: &str = "</title></svg><script>alert(1)</script>";

trait Shows {
    /// Like `says`, for words that stand in boxes of their own, with nothing but markup between them.
    fn shows(&self, words: &str) -> &Self;
}

impl Shows for Reply {
    #[track_caller]
    fn shows(&self, words: &str) -> &Self {
        assert!(self.words().replace(' ', "").contains(&words.replace(' ', "")), "no {words:?} in {}", self.words());
        self
    }
}

#[test]
fn the_overview_goes_from_first_steps_to_a_funnel() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("Dana", "manager"));
    let overview = || dana.get(&format!("/staff/lists/{}", launch.slug));
    overview().shows("Nobody is on this list yet").shows(&format!("/l/{}", launch.slug));

    let ana = launch.add_with("ana", json!({"source": HOSTILE}));
    launch.add("ben");
    launch.add("cy");
    launch.join("di");
    launch.post("/invites", json!({"count": 2})).is(201);
    ana.act("accept").is(200);

    let page = overview();
    page.shows("Waiting 1 Signups 4 Open invites 1 Joined 1 50% of invites");
    page.shows("Signed up 100% 4 Confirmed 75% 3 Invited 50% 2 Joined 25% 1");
    page.shows(&format!("Direct or unknown 75% 3 {HOSTILE} 25% 1"));
    assert!(!page.body.contains("<script>alert"));
}

#[test]
fn a_new_event_and_a_new_clinic_are_shown_their_own_first_steps() {
    let site = Site::start();
    let dana = site.console("Dana", "manager");
    for (preset, step) in [("event", "Add a date"), ("clinic", "List appointment types")] {
        let list = site.list(preset);
        dana.get(&format!("/staff/lists/{}", list.slug)).shows(step);
    }
}

#[test]
fn the_overview_warns_of_what_holds_a_list_up() {
    let site = Site::start();
    let (launch, vic) = (site.list("launch"), site.console("Vic", "viewer"));
    let overview = || vic.get(&format!("/staff/lists/{}", launch.slug));
    assert!(!overview().shows("No mail is being delivered").words().contains("This list is"));

    launch.set(json!({"open": false, "paused": true}));

    overview().shows("This list is closed").shows("This list is paused");
    assert!(!overview().links().iter().any(|link| link.ends_with("/invite") || link.ends_with("/settings")));
}

#[test]
fn a_terms_overview_shows_its_seats_and_longest_lines() {
    let site = Site::start();
    let section = |code, course, capacity| json!({"code": code, "course": course, "capacity": capacity});
    let term =
        site.list("term").with(section("1", "ART 1", 1)).with(section("2", "CS 1", 0)).with(section("3", "GEO 1", 5));
    let students = term.students(3);
    for (student, code) in [(0, "1"), (1, "1"), (1, "2"), (2, "2")] {
        students[student].wait_for(&[code]).is(201);
    }

    let page = site.console("Vic", "viewer").get(&format!("/staff/lists/{}", term.slug));

    page.shows("Waiting 3 Students 3").shows("Seats taken 1 of 6").shows("Capacity CS 1 2 0 0 ART 1 1 1 1 Share");
}

#[test]
fn tables_that_are_pushed_together_count_once_each() {
    let site = Site::start();
    let table = |code| json!({"code": code, "capacity": 1, "counts": "parties", "max_party": 2});
    let pair = json!({"code": "1+2", "capacity": 1, "counts": "parties", "max_party": 4, "combines": ["1", "2"]});
    let bistro = site.list("restaurant").with(table("1")).with(table("2")).with(table("3")).with(pair);
    bistro.add_with("ana", json!({"party_size": 4})).act("seat").is(200);

    let page = site.console("Vic", "viewer").get(&format!("/staff/lists/{}", bistro.slug));

    page.shows("Seated 2 of 3");
}

#[test]
fn a_report_is_broken_down_as_its_form_asks() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"fields": [{"key": "team", "label": "<i>Team</i>"}]}));
    let vic = site.console("Vic", "viewer");
    let report = |query: &str| vic.get(&format!("/staff/lists/{}/reports{query}", launch.slug));
    report("").shows("nothing to report until somebody signs up");
    launch.add_with("ana", json!({"metadata": {"team": HOSTILE}}));

    let page = report("?by=metadata.team&chart=total_waiting&from=&until=");
    assert!(!page.shows(&format!("{HOSTILE} 1 1 0")).body.contains("<script>alert") && !page.body.contains("<i>"));
    let download = page.links().into_iter().find(|link| link.contains("/csv")).expect("a link to the CSV");
    assert_eq!(vic.get(&download).body, launch.get("/report?by=metadata.team&format=csv").body);
    report("?until=2001-01-01").shows("There were none between these dates.");
    report("?from=2001-01-02&until=2001-01-01").is_page(422).shows("This must not be before the first date");
    report("?by=month&from=0001-01-01&until=9999-12-31&page=99").is_page(200);
}

#[test]
fn health_warns_until_a_backup_has_been_proven() {
    let mut site = Site::start();
    site.list("launch").add("ana");
    let dana = site.console("Dana", "manager");
    dana.get("/staff/health").shows("No backup has been taken").shows("Schedule None").shows("Waiting to be sent 1");

    let folder = tempfile::tempdir().unwrap();
    site.restart_with(&["--backup-to", folder.path().to_str().unwrap(), "--backup-every", "6h"]);

    let is_proven = |page: &Reply| page.body.contains("A recent backup has been proven");
    let page = eventually("a backup", || Some(dana.get("/staff/health")).filter(is_proven));
    assert!(!page.shows("Schedule Every 6 h").body.contains("Never"));
}

#[test]
fn a_report_by_a_choice_outlasts_retention_and_nothing_personal_is_kept_for_it() {
    let (site, choice) =
        (Site::start(), |key| json!({"key": key, "label": key, "type": "choice", "options": ["a", "b"]}));
    let fields = json!([
        choice("plan"), choice("other"), {"key": "beta", "label": "Beta", "type": "yes_no"}, {"key": "pet", "label": "Pet"},
        {"key": "ill", "label": "Ill", "type": "yes_no", "sensitive": true},
    ]);
    let launch = site.list_with("launch", json!({"fields": fields}));
    let ana = launch.add("ana");
    let answers = json!({"plan": "b", "other": "Zephyrine", "beta": true, "pet": "Rex", "ill": true, "crm": true});
    ana.api.patch("", json!({"metadata": answers})).is(200);
    let reports = || {
        ["plan", "beta"]
            .map(|key| launch.get(&format!("/report?by=metadata.{key}")).is(200)["groups"][0]["key"].clone())
    };

    ana.act("cancel").is(200);
    launch.set(json!({"keep_ended": "1ms"}));
    let erased = eventually("retention", || Some(ana.now()).filter(|entry| entry["erased"] == true));

    assert_eq!((&erased["metadata"], reports()), (&json!({"plan": "b", "beta": true}), [json!("b"), json!("true")]));
    assert_eq!(launch.entries("metadata.plan=b").len(), 1);
    assert_eq!(site.database.traces(["zephyrine"]), [""; 0]);
}
