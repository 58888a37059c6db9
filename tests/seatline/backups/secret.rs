//! How the secret, from which links are made, gets to the restored site.

use std::fs;

use super::{Shelf, move_site, small_site};
use crate::harness::Database;

const GIVEN: [&str; 2] = ["--secret", "the-operator-keeps-this-one-in-a-vault"];
const WRONG: [&str; 2] = ["--secret", "another-secret-that-is-just-as-long-as-it"];

fn kept_secret(database: &Database) -> Option<String> {
    fs::read_to_string(database.data_folder().join("secret")).ok()
}

#[test]
fn a_generated_secret_travels_inside_and_lands_in_the_new_data_folder() {
    let ((mut site, gig), shelf, target) = (small_site(Database::new(), &[]), Shelf::new(), Database::new());
    let (link, backup) = (gig.add("cy").status_path(), shelf.path("site.tar.gz"));

    let taken = site.database.run(&["backup", &backup]).succeeded();
    let restored = target.run(&["restore", &backup]).succeeded();

    assert!(taken.contains("secret is inside"), "{taken}");
    assert!(restored.contains(&format!("is now in {}", target.data_folder().join("secret").display())), "{restored}");
    let secret = kept_secret(&site.database).unwrap();
    assert_eq!(kept_secret(&target).as_ref(), Some(&secret));
    assert!(!(taken + &restored).contains(secret.trim()));
    move_site(&mut site, target, &[]);
    site.guest.get(&link).is_page(200);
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
    target.run(&["serve"]).failed_saying("different secret");
    move_site(&mut site, target, &GIVEN);
    site.guest.get(&link).is_page(200);
}

#[test]
fn a_secret_file_that_the_site_no_longer_uses_stays_out() {
    let ((mut site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    site.restart_with(&["--replace-secret", GIVEN[0], GIVEN[1]]);

    let backup = shelf.back_up(&site.database);

    assert_eq!(shelf.run("tar", &["-tzf", &backup]), "manifest.json\nseatline.db\n");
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
