//! How the secret, from which links are made, gets to the restored site.

use std::fs;

use serde_json::{Value, json};

use super::{Shelf, move_site, secret_file, small_site};
use crate::harness::{Console, Database, Fields, Site, path_of};

const GIVEN: [&str; 2] = ["--secret", "the-operator-keeps-this-one-in-a-vault"];
const WRONG: [&str; 2] = ["--secret", "another-secret-that-is-just-as-long-as-it"];

fn kept_secret(database: &Database) -> Option<String> {
    fs::read_to_string(secret_file(database)).ok()
}

#[test]
fn a_plain_backup_does_not_hold_the_secret_and_its_restore_asks_for_it() {
    let ((mut site, gig), shelf, target) = (small_site(Database::new(), &[]), Shelf::new(), Database::new());
    let (link, backup) = (gig.add("cy").status_path(), shelf.path("site.tar.gz"));
    let secret = kept_secret(&site.database).unwrap();

    let taken = site.database.run(&["backup", &backup]).succeeded();
    let restored = target.run(&["restore", &backup]).succeeded();

    let unpacked = shelf.run("gzip", &["-dc", &backup]);
    assert!(unpacked.contains("cy@example.org") && !unpacked.contains(secret.trim()));
    assert!(taken.contains("secret is not inside"), "{taken}");
    assert!(restored.contains(&format!("file `secret` to {}", secret_file(&target).display())), "{restored}");
    target.run(&["serve"]).failed_saying("no secret was given").failed_saying("A restored site needs the secret");
    assert_eq!(kept_secret(&target), None);
    move_site(&mut site, target, &[]);
    site.guest.get(&link).is_page(200);
}

#[test]
fn whoever_serves_a_stolen_backup_makes_no_link_or_token_for_the_live_site() {
    let ((site, gig), shelf, stolen) = (small_site(Database::new(), &[]), Shelf::new(), Database::new());
    let term = site.list("term");
    term.student("gus");
    stolen.run(&["restore", &shelf.back_up(&site.database)]).succeeded();

    let copy = Site::start_on(stolen, &["--replace-secret"]);

    let link = copy.existing(&gig.slug).entry_of("ana").status_path();
    let token = copy.existing(&term.slug).post("/sign-in", json!({"person": "gus"})).is(201);
    copy.guest.get(&link).is_page(200);
    site.guest.get(&link).is(404);
    term.bearing(token.text("token")).get("/me").is(401);
}

#[test]
fn a_plain_backup_that_has_the_secret_inside_still_brings_it_back() {
    let ((site, _), shelf, target) = (small_site(Database::new(), &[]), Shelf::new(), Database::new());
    shelf.run("tar", &["-xmzf", &shelf.back_up(&site.database)]);
    let secret = kept_secret(&site.database).unwrap();
    fs::write(shelf.path("secret"), secret.trim()).unwrap();
    let mut manifest: Value = serde_json::from_slice(&fs::read(shelf.path("manifest.json")).unwrap()).unwrap();
    manifest["files"]["secret"] =
        json!({"bytes": secret.trim().len(), "sha256": shelf.run("sha256sum", &["secret"])[..64]});
    fs::write(shelf.path("manifest.json"), manifest.to_string()).unwrap();
    shelf.run("tar", &["-czf", "older.tar.gz", "manifest.json", "seatline.db", "secret"]);

    target.run(&["restore", &shelf.path("older.tar.gz")]).succeeded();

    assert_eq!(kept_secret(&target), Some(secret));
}

#[test]
fn the_owner_is_asked_to_save_the_secret_until_they_have() {
    const ASKS: &str = "Save the site's secret";
    let mut site = Site::spawn();
    let setup = site.server.stdout().split_whitespace().find(|word| word.contains("/staff/setup/")).map(path_of);
    site.guest.get(&setup.unwrap()).says("save the site's secret");
    assert!(site.server.stdout().contains("Save a copy of the secret"));
    let (dana, secret) = (site.console("Dana", "owner"), kept_secret(&site.database).unwrap());

    let refused = dana.submit("/staff/secret", &[("secret", WRONG[1])]);
    refused.is_page(422).says("is not this site's secret");
    dana.get("/staff/health").says(ASKS);
    dana.get("/staff/secret").says(&format!("cat {}", secret_file(&site.database).display()));
    assert!(!dana.get("/staff/secret").body.contains(secret.trim()) && !refused.body.contains(WRONG[1]));

    assert!(!dana.follow("/staff/secret", &[("secret", &secret)]).words().contains(ASKS));
    site.restart();
    assert!(!dana.get("/staff/health").words().contains(ASKS));

    fs::remove_file(secret_file(&site.database)).unwrap();
    site.restart_with(&["--replace-secret"]);
    Console::sign_in(&site.guest, "Dana").get("/staff/health").says(ASKS);
}

#[test]
fn nobody_is_asked_to_save_a_secret_that_they_gave() {
    let site = Site::start_with(&GIVEN);

    assert!(!site.console("Dana", "owner").get("/staff/health").is_page(200).words().contains("secret"));
}

#[test]
fn a_given_secret_stays_out_and_must_be_given_again() {
    let ((mut site, gig), shelf, target) = (small_site(Database::new(), &GIVEN), Shelf::new(), Database::new());
    let (link, backup) = (gig.add("cy").status_path(), shelf.path("site.tar.gz"));

    let taken = site.database.run(&["backup", &backup, GIVEN[0], GIVEN[1]]).succeeded();
    let restored = target.run(&["restore", &backup]).succeeded();

    assert!(taken.contains("secret is not inside"), "{taken}");
    let unpacked = shelf.run("gzip", &["-dc", &backup]);
    assert!(unpacked.contains("cy@example.org") && !unpacked.contains(GIVEN[1]));
    assert!(restored.contains("does not hold the site's secret"), "{restored}");
    assert_eq!(kept_secret(&target), None);
    target.run(&["serve"]).failed_saying("no secret was given");
    move_site(&mut site, target, &GIVEN);
    site.guest.get(&link).is_page(200);
}

#[test]
fn a_wrong_secret_is_refused_before_anything_is_written() {
    refuses_a_wrong_secret(Database::on_sqlite());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_wrong_secret_is_refused_before_anything_is_written_to_postgres() {
    refuses_a_wrong_secret(Database::on_postgres());
}

fn refuses_a_wrong_secret(target: Database) {
    let ((site, _), shelf) = (small_site(Database::on_sqlite(), &GIVEN), Shelf::new());
    let backup = shelf.back_up(&site.database);

    target.run(&["restore", &backup, WRONG[0], WRONG[1]]).failed_saying("different secret from --secret");

    assert!(!target.data_folder().exists());
    target.run(&["check"]).failed_saying("there is no database");
    let restored = target.run(&["restore", &backup, GIVEN[0], GIVEN[1]]).succeeded();
    assert!(restored.contains("The secret matches"), "{restored}");
}

#[test]
fn another_secret_in_the_data_folder_is_never_overwritten() {
    let ((site, _), shelf, target) = (small_site(Database::new(), &[]), Shelf::new(), Database::new());
    fs::create_dir(target.data_folder()).unwrap();
    let file = target.file("data/secret", WRONG[1]);

    target.run(&["restore", &shelf.back_up(&site.database)]).failed_saying(&format!("different secret from {file}"));

    assert_eq!(kept_secret(&target).unwrap(), WRONG[1]);
    target.run(&["check"]).failed_saying("there is no database");
}

#[test]
fn a_site_that_has_never_served_restores_under_any_secret() {
    let (source, shelf, target) = (Database::new(), Shelf::new(), Database::new());
    source.create_key("ops");

    let restored = target.run(&["restore", &shelf.back_up(&source), WRONG[0], WRONG[1]]).succeeded();

    assert!(restored.contains("any secret will do"), "{restored}");
}
