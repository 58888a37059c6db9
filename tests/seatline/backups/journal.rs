//! What was erased or revoked stays so, when the database goes back to before that.

use std::fs;
use std::path::Path;

use reqwest::Method;
use serde_json::json;

use super::schedule::schedule;
use super::{JOURNAL, Shelf, contents, fall_back, logs_repeatedly, move_site, small_site, sqlite_file};
use crate::harness::{App, Browser, Console, Database, Fields, Receiver, Site, Twilio, eventually};
use crate::imports::waitlist::{all, import};

const SESSION: &str = "seatline_session";
const BEN: [&str; 1] = ["ben@example.org"];

pub(super) fn status_with(site: &Site, key: &str) -> u16 {
    site.guest.bearing(key).get("/api/v1/lists").status
}

pub(super) fn journal_in(folder: &Path) -> String {
    contents(&folder.join(JOURNAL)).iter().map(|file| fs::read_to_string(file).expect("text")).collect()
}

/// The backup by itself, with no journal beside it.
pub(super) fn alone(backup: &str, elsewhere: &Shelf) -> String {
    let path = elsewhere.path("site.tar.gz");
    fs::copy(backup, &path).expect("a copy");
    path
}

#[test]
fn an_erasure_and_a_revoked_key_stay_so_after_a_restore() {
    let ((mut site, gig), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let (ana, ben, leaked) = (gig.entry_of("ana"), gig.entry_of("ben"), site.database.create_key("leaked"));
    let (link, backup) = (ana.status_path(), shelf.back_up(&site.database));
    site.database.run(&["key", "revoke", "leaked"]).succeeded();
    site.guest.press(&format!("{link}/erase")).is(200);

    let said = fall_back(&mut site, &backup);

    assert_eq!(site.database.traces(["ana@example.org"]), [""; 0]);
    assert_eq!(status_with(&site, &leaked), 401);
    site.guest.get(&link).is(404);
    ana.now().has(json!({"erased": true, "email": null}));
    ben.is("invited");
    assert!(said.contains("erasures: 1, revoked API keys: 1") && said.contains("newest line is from"), "{said}");
    assert!(said.contains("cannot know") && said.contains("--journal"), "{said}");
    let journal = journal_in(shelf.0.path());
    assert!(journal.contains("entry_erased") && !journal.contains("example.org") && !journal.contains("leaked"));
    site.passes_check();
}

#[test]
fn a_restore_revives_no_removed_factor_and_keeps_a_later_rule() {
    let ((mut site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let (dana, eli) = (site.console("Dana", "owner"), site.console("Eli", "owner"));
    App::add(&dana);
    let backup = shelf.back_up(&site.database);
    let page = dana.get("/staff/account/factors");
    let removal = page.tags("button").iter().filter_map(|it| it.get("formaction")).find(|it| it.ends_with("/remove"));
    dana.submit(&removal.unwrap(), &[]).is(303);
    App::add(&eli);
    eli.submit("/staff/sign-in-rule", &[("rule", "second-factor")]).is(303);

    fall_back(&mut site, &backup);

    assert_eq!(site.database.count("SELECT count(*) FROM staff_factors"), 0);
    let browser = Browser::new(&site.guest);
    browser.submit("/staff/sign-in", &[("email", "eli@example.org"), ("password", Console::PASSWORD)]).is(303);
    browser.get("/staff").leads_to("/staff/account/factors?next=%2Fstaff");
}

#[test]
fn with_no_journal_a_restore_says_what_it_cannot_know_and_lists_the_keys() {
    let ((site, gig), shelf, elsewhere) = (small_site(Database::new(), &[]), Shelf::new(), Shelf::new());
    site.database.create_key("leaked");
    let backup = alone(&shelf.back_up(&site.database), &elsewhere);
    site.database.run(&["key", "revoke", "leaked"]).succeeded();
    gig.entry_of("ben").act("erase").is(200);
    // Another site's journal is no substitute.
    Site::spawn().database.run(&["backup", &elsewhere.path("other.tar.gz")]).succeeded();

    let said = Database::new().run(&["restore", &backup]).succeeded();

    assert!(said.contains("No journal of this backup") && said.contains("cannot know what was erased"), "{said}");
    assert!(said.contains("keys will work:\n  1\tops\t") && said.contains("2\tleaked\t"), "{said}");

    let (target, old_data) = (Database::new(), site.database.data_folder().display().to_string());
    target.run(&["restore", &backup, "--journal", &elsewhere.path("typo")]).failed_saying("there is no journal in");
    let said = target.run(&["restore", &backup, "--journal", &old_data]).succeeded();
    assert!(!said.contains("No journal") && !said.contains("leaked"), "{said}");
    assert_eq!(target.traces(BEN), [""; 0]);
}

#[test]
fn a_damaged_journal_is_not_taken_for_a_whole_one() {
    let ((mut site, gig), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let backup = shelf.back_up(&site.database);
    gig.entry_of("ben").act("erase").is(200);
    site.server.stop();
    for file in contents(&shelf.0.path().join(JOURNAL)) {
        if fs::read_to_string(&file).unwrap().contains("entry_erased") {
            fs::write(file, "").unwrap();
        }
    }

    let said = Database::new().run(&["restore", &backup]).succeeded();

    assert!(said.contains("is damaged") && said.contains("is incomplete"), "{said}");
}

#[test]
fn a_line_that_was_committed_and_never_copied_is_copied_at_the_next_start() {
    let ((mut site, gig), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let backup = shelf.back_up(&site.database);
    let (journal, away) = (shelf.path(JOURNAL), shelf.path("away"));
    fs::rename(&journal, &away).unwrap();
    gig.entry_of("ben").act("erase").is(200);
    site.server.kill();
    fs::rename(&away, &journal).unwrap();
    assert!(!journal_in(shelf.0.path()).contains("entry_erased"));

    site.restart();
    fall_back(&mut site, &backup);

    assert_eq!(site.database.traces(BEN), [""; 0]);
}

#[test]
fn the_schedules_folder_has_the_journal_and_health_says_when_it_cannot() {
    let (shelf, target) = (Shelf::new(), Database::new());
    let (mut site, gig) = small_site(Database::new(), &[]);
    let (dana, folder) = (site.console("Dana", "owner"), shelf.folder());
    fs::write(shelf.path(JOURNAL), "a file where the folder should be").unwrap();
    site.restart_with(&schedule(&folder, "24h", "2"));
    logs_repeatedly(&site.server, "taken and proven", 1);
    gig.entry_of("ben").act("erase").is(200);
    dana.get("/staff/health").says("could undo erasures and revocations");

    fs::remove_file(shelf.path(JOURNAL)).unwrap();
    site.restart_with(&schedule(&folder, "24h", "2"));

    assert!(!dana.get("/staff/health").words().contains("could undo"));
    target.run(&["restore", &shelf.paths()[0]]).succeeded();
    assert_eq!(target.traces(BEN), [""; 0]);
}

#[test]
fn a_line_never_hits_whoever_has_since_been_given_the_same_numbers() {
    let ((mut site, gig), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let term = site.list("term");
    let first = shelf.back_up(&site.database);
    gig.add("lost").act("erase").is(200);
    term.student("lost");
    term.post("/people/lost/revoke", json!({})).is(200);
    term.post("/people/lost/erase", json!({})).is(200);
    let elsewhere = Shelf::new();
    fall_back(&mut site, &alone(&first, &elsewhere));
    let (cy, gus, second) = (gig.add("cy"), term.student("gus"), shelf.path("second.tar.gz"));
    site.database.run(&["backup", &second]).succeeded();

    let said = fall_back(&mut site, &second);

    assert!(!said.contains("Applied again"), "{said}");
    cy.now().has(json!({"email": "cy@example.org", "erased": false}));
    gus.get("/me").is(200);
}

#[test]
fn a_trial_restore_does_not_write_to_the_real_sites_journal() {
    let ((mut site, gig), shelf, trial) = (small_site(Database::new(), &[]), Shelf::new(), Database::new());
    let backup = shelf.back_up(&site.database);
    trial.run(&["restore", &backup, "--trial"]).succeeded();
    let trial = Site::start_on(trial, &["--replace-secret"]);
    trial.existing(&gig.slug).entry_of("ben").act("erase").is(200);

    fall_back(&mut site, &backup);

    gig.entry_of("ben").is("waiting");
}

#[test]
fn students_stay_erased_and_signed_out_even_past_a_drop_deadline() {
    let (mut site, shelf) = (Site::spawn(), Shelf::new());
    let term = site.list("term").with_pool("A", 5);
    let [zelda, gus, hal] = ["zelda", "gus", "hal"].map(|id| term.student(id));
    zelda.enroll(&["A"]).is(201);
    term.patch("/pools/A", json!({"drop_deadline": "2020-01-01T00:00:00Z"})).is(200);
    let backup = shelf.back_up(&site.database);
    term.patch("/pools/A", json!({"drop_deadline": null})).is(200);
    term.post("/people/zelda/erase", json!({})).is(200);
    for _ in 0..2 {
        term.post("/people/gus/revoke", json!({})).is(200);
    }
    let again = term.post("/sign-in", json!({"person": "gus"})).is(201);

    fall_back(&mut site, &backup);

    assert_eq!(site.database.traces(["zelda"]), [""; 0]);
    assert!(!journal_in(shelf.0.path()).contains("zelda"));
    term.pool("A").has(json!({"taken": 0}));
    assert_eq!([&zelda, &gus, &hal].map(|student| student.get("/me").status), [401, 401, 200]);
    term.bearing(again.text("token")).get("/me").is(200);
    site.passes_check();
}

#[test]
fn a_session_that_a_student_signed_out_of_stays_over() {
    let (mut site, shelf) = (Site::spawn(), Shelf::new());
    let term = site.list("term");
    let (library, phone) = (term.student("gus"), term.post("/sign-in", json!({"person": "gus"})).is(201));
    let backup = shelf.back_up(&site.database);
    site.guest.with_header("cookie", &format!("{SESSION}={}", library.token)).press("/l/term-1/sign-out");
    library.get("/me").is(401);
    site.server.stop();

    fall_back(&mut site, &backup);

    library.get("/me").is(401);
    term.bearing(phone.text("token")).get("/me").is(200);
}

#[test]
fn a_link_that_a_later_one_spent_stays_spent() {
    let (mut site, shelf) = (Site::spawn(), Shelf::new());
    let term = site.list("term");
    term.student("gus");
    let [first, second] = [(); 2].map(|()| {
        term.public.submit("/sign-in", &[("email", "gus@example.org")]).is_page(200);
        term.mails("gus").last().expect("a mail").link("l")
    });
    let backup = shelf.back_up(&site.database);
    site.guest.press(&second).is(303);
    site.server.stop();

    fall_back(&mut site, &backup);

    site.guest.press(&first).is_page(410);
}

#[test]
fn staff_lose_again_whatever_access_they_had_lost() {
    let (mut site, shelf) = (Site::spawn(), Shelf::new());
    site.list("launch");
    let dana = site.console("Dana", "owner");
    let [removed, demoted, rotated, back, listed] =
        [("Eli", "owner"), ("Fay", "owner"), ("Gil", "viewer"), ("Hal", "manager"), ("Ida", "")]
            .map(|(name, role)| site.console(name, role));
    let (signed_out, team) = (Console::sign_in(&site.guest, "Dana"), "/staff/lists/launch-1/team");
    dana.submit(team, &[("name", "Ida"), ("email", "Ida@example.org"), ("role", "viewer")]).is(303);
    let [old_session, rotated_session] = [&signed_out, &rotated].map(|console| console.browser.client());
    let backup = shelf.back_up(&site.database);
    dana.submit("/staff/team/2/remove", &[]).is(303);
    for (account, role) in [(3, "viewer"), (5, "viewer"), (5, "manager")] {
        dana.submit(&format!("/staff/team/{account}"), &[("role", role)]).is(303);
    }
    dana.submit(&format!("{team}/6/remove"), &[]).is(303);
    signed_out.submit("/staff/sign-out", &[]).is(303);
    rotated
        .submit("/staff/account/password", &[("current", Console::PASSWORD), ("password", "a wholly new password")])
        .is(303);

    let said = fall_back(&mut site, &backup);

    assert_eq!([&dana, &removed, &demoted, &back].map(|staff| staff.get("/staff/health").status), [200, 303, 403, 200]);
    listed.get("/staff/lists/launch-1").is(404);
    assert_eq!([old_session, rotated_session].map(|session| session.get("/staff").status), [303, 303]);
    let old_password = [("email", "Gil@example.org"), ("password", Console::PASSWORD)];
    Browser::new(&site.guest).submit("/staff/sign-in", &old_password).is(403);
    assert!(said.contains("seatline staff reset Gil@example.org"), "{said}");
}

#[test]
fn deleted_lists_webhooks_and_consent_do_not_come_back() {
    let (mut site, shelf, receiver) = (Site::start_with(Receiver::FLAGS), Shelf::new(), Receiver::start());
    let (practice, launch) = (site.list_with("launch", json!({"scratch": true})), site.list("launch"));
    practice.add("zelda");
    let (ann, mistyped) = (launch.join("ann"), launch.add("bne"));
    let hook = |name| launch.post("/webhooks", json!({"url": format!("{}/{name}", receiver.url())})).is(201);
    let [removed, moved, rotated] = ["a", "b", "c"].map(|name| format!("/webhooks/{}", hook(name).text("id")));
    let backup = shelf.back_up(&site.database);
    practice.send(Method::DELETE, "", None).is(200);
    launch.send(Method::DELETE, &removed, None).is(200);
    launch.patch(&moved, json!({"url": receiver.url()})).is(200);
    let secret = launch.post(&format!("{rotated}/rotate"), json!({"keep_old": false})).is(200)["secret"].clone();
    site.guest.press(&launch.mail("ann", "confirm").link("unsubscribe")).is(200);
    mistyped.api.patch("", json!({"email": "ben@example.org"})).is(200);

    let said = fall_back(&mut site, &backup);

    practice.get("").is(404);
    assert_eq!(site.database.traces(["zelda"]), [""; 0]);
    launch.get(&removed).is(404);
    launch.get(&moved).is(200).has(json!({"state": "paused"}));
    site.restart_with(Receiver::FLAGS);
    let listener = Receiver::start();
    launch.patch(&rotated, json!({"url": listener.url()})).is(200);
    launch.post(&format!("{rotated}/test"), json!({})).is(200);
    assert!(listener.accepted(1)[0].is_signed_with(secret.as_str().unwrap()));
    ann.now().has(json!({"unsubscribed": true}));
    assert!(said.contains("Entry 2 of launch-2 has an address or number that had been corrected"), "{said}");
}

#[test]
fn a_number_that_texted_stop_stays_opted_out() {
    const ANN: &str = "+14155550123";
    let (twilio, shelf) = (Twilio::start(), Shelf::new());
    let mut site = twilio.site(&[]);
    let door = site.list("restaurant").with_pool("tables", 50);
    let ann = door.entry(door.post("/entries", json!({"phone": ANN})).is(201));
    let (download, backup) = (format!("{}/download", ann.status_path()), shelf.back_up(&site.database));
    Twilio::pass_on(&site, ANN, "STOP");

    fall_back(&mut site, &backup);

    assert!(site.guest.get(&download).is(200)["person"]["opted_out_of_texts_at"].is_string());
}

#[test]
fn someone_who_came_and_was_erased_after_the_backup_is_left_out_when_the_import_is_done_again() {
    const SHEET: &str = "Email\nann@example.org\nben@example.org\ncy@example.org\n";
    let (mut site, shelf) = (Site::spawn(), Shelf::new());
    let launch = site.list("launch");
    let backup = shelf.back_up(&site.database);
    import(&site, &launch, SHEET, &[]);
    for entry in launch.entries("").into_iter().take(2) {
        launch.entry(entry).act("erase").is(200);
    }

    fall_back(&mut site, &backup);
    import(&site, &launch, SHEET, &[]);

    assert_eq!(all(&launch, "", "email"), json!(["cy@example.org"]));
    assert_eq!(journal_in(shelf.0.path()).matches("barred_from_imports").count(), 1);
}

#[test]
fn a_restored_site_carries_the_journal_on_to_its_own_backups() {
    let ((mut site, gig), shelf, later) = (small_site(Database::new(), &[]), Shelf::new(), Shelf::new());
    let backup = shelf.back_up(&site.database);
    gig.entry_of("ben").act("erase").is(200);
    fall_back(&mut site, &backup);
    site.database.run(&["backup", &later.path("newer.tar.gz")]).succeeded();
    let target = Database::new();

    target.run(&["restore", &alone(&backup, &later)]).succeeded();

    move_site(&mut site, target, &[]);
    assert_eq!(site.database.traces(BEN), [""; 0]);
}

#[test]
fn a_database_file_that_is_put_back_by_hand_is_put_right_before_it_is_served() {
    let ((mut site, gig), shelf) = (small_site(Database::on_sqlite(), &[]), Shelf::new());
    let (leaked, file) = (site.database.create_key("leaked"), sqlite_file(&site.database));
    site.server.stop();
    site.passes_check();
    fs::copy(&file, shelf.path("copy")).unwrap();
    site.restart();
    gig.entry_of("ben").act("erase").is(200);
    site.server.stop();
    site.database.run(&["key", "revoke", "leaked"]).succeeded();
    fs::copy(shelf.path("copy"), &file).unwrap();

    site.restart();

    assert_eq!(status_with(&site, &leaked), 401);
    assert_eq!(site.database.traces(BEN), [""; 0]);
    eventually("the log", || site.server.logs().contains("the journal was applied").then_some(()));
}
