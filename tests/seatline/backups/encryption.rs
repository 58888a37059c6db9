//! Backups that are encrypted with age, and so may hold the secret.

use std::fs;

use super::schedule::{schedule, stop_after};
use super::{Shelf, has_no_scratch_files, secret_file, small_site};
use crate::harness::{Database, Site};

/// Keys that were made for these tests alone.
const RECIPIENT: &str = "age1cxzv9lev2u3wym0jrspkm8ltxycjce4aann8ng4fx7rx76h0m92sfqmc8x";
const IDENTITY: &str = "AGE-SECRET-KEY-1982ANVW9DZ5K8WP7C6SF0Z3L3AXV0VJ95SKFJ9FAJ7S8GGNM7J6SYC0ZC9";
const OTHER_IDENTITY: &str = "AGE-SECRET-KEY-1JCLNWZG3W0EJ3UE075DL4LAF92MNC68XYKMEQF2VHCY3MUXZ459SC2GRWY";
const GIVEN: [&str; 2] = ["--secret", "the-operator-keeps-this-one-in-a-vault"];

fn encrypted(site: &Site, shelf: &Shelf, flags: &[&str]) -> String {
    site.database.run(&[&["backup", &shelf.folder(), "--encrypt-to", RECIPIENT], flags].concat()).succeeded();
    shelf.paths().pop().expect("a backup")
}

fn restore(target: &Database, backup: &str) -> String {
    target.run(&["restore", backup, "--identity", &target.file("identity", IDENTITY)]).succeeded()
}

#[test]
fn an_encrypted_backup_brings_back_the_secret_however_that_was_kept() {
    for flags in [&[][..], &GIVEN] {
        let ((mut site, gig), shelf, target) = (small_site(Database::new(), flags), Shelf::new(), Database::new());
        let link = gig.add("cy").status_path();

        let backup = encrypted(&site, &shelf, flags);
        restore(&target, &backup);

        assert!(backup.ends_with(".tar.gz.age") && fs::read(&backup).unwrap().starts_with(b"age-encryption.org/v1"));
        has_no_scratch_files(&site.database);
        assert!(!site.console("Dana", "owner").get("/staff/health").words().contains("Save the site's secret"));
        site.server.stop();
        site.database = target;
        site.restart();
        site.guest.get(&link).is_page(200);
    }
}

#[test]
fn without_its_key_or_with_a_byte_changed_nothing_is_restored() {
    let ((site, _), shelf, target) = (small_site(Database::new(), &[]), Shelf::new(), Database::new());
    let backup = encrypted(&site, &shelf, &[]);
    let bytes = fs::read(&backup).unwrap();
    let (mut changed, [short, flipped]) = (bytes.clone(), ["short", "flipped"].map(|name| shelf.path(name)));
    changed[bytes.len() - 3] ^= 1;
    fs::write(&short, &bytes[..bytes.len() - 1]).and_then(|()| fs::write(&flipped, changed)).unwrap();

    target.run(&["restore", &backup]).failed_saying("is encrypted").failed_saying("--identity");
    for (source, identity, words) in [
        (&backup, OTHER_IDENTITY, "no key in the --identity file opens it"),
        (&backup, RECIPIENT, "--identity cannot be used"),
        (&backup, "# Only a comment", "holds no private key"),
        (&short, IDENTITY, "damaged"),
        (&flipped, IDENTITY, "damaged"),
    ] {
        target.run(&["restore", source, "--identity", &target.file("identity", identity)]).failed_saying(words);
    }
    assert!(!target.data_folder().exists());
}

#[test]
fn a_bad_recipient_or_a_missing_secret_gets_no_backup() {
    let ((site, _), shelf) = (small_site(Database::new(), &GIVEN), Shelf::new());
    let attempt = |recipient| site.database.run(&["backup", &shelf.folder(), "--encrypt-to", recipient]);

    attempt("dana@example.org").failed_saying("--encrypt-to must be a public key");
    attempt("").failed_saying("--encrypt-to");
    assert!(!attempt(IDENTITY).failed_saying("is a private key").stderr.contains(IDENTITY));
    attempt(RECIPIENT).failed_saying("holds the site's secret, which is not here");
    site.database.run(&["serve", "--encrypt-to", RECIPIENT, GIVEN[0], GIVEN[1]]).failed_saying("needs --backup-to");

    assert_eq!(shelf.paths(), [""; 0]);
}

#[test]
fn the_schedule_encrypts_and_counts_plain_backups_among_those_that_it_keeps() {
    let ((mut site, _), shelf, target) = (small_site(Database::new(), &[]), Shelf::new(), Database::new());
    let folder = shelf.folder();
    site.database.run(&["backup", &folder]).succeeded();

    site.restart_with(&[&schedule(&folder, "100ms", "2")[..], &["--encrypt-to", RECIPIENT]].concat());
    let proven = stop_after(&mut site, 3);

    assert_eq!(shelf.paths(), proven[proven.len() - 2..]);
    restore(&target, &proven[proven.len() - 1]);
    assert_eq!(fs::read(secret_file(&target)).unwrap(), fs::read(secret_file(&site.database)).unwrap());
}

#[test]
fn a_secret_that_was_replaced_does_not_come_back() {
    let ((mut site, gig), shelf, target) = (small_site(Database::new(), &[]), Shelf::new(), Database::new());
    let (old_link, backup) = (gig.entry_of("ana").status_path(), encrypted(&site, &shelf, &[]));
    site.restart_with(&["--replace-secret", GIVEN[0], GIVEN[1]]);
    let new_link = gig.entry_of("ana").status_path();
    site.server.stop();

    let said = restore(&target, &backup);

    assert!(said.contains("secret was replaced after this backup") && !secret_file(&target).exists(), "{said}");
    site.database = target;
    site.restart_with(&GIVEN);
    site.guest.get(&old_link).is(404);
    site.guest.get(&new_link).is_page(200);
}

#[test]
#[ignore = "needs age"]
fn the_age_program_opens_our_backups_and_we_open_its_files() {
    let ((site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let backup = encrypted(&site, &shelf, &[]);
    fs::write(shelf.path("identity"), IDENTITY).unwrap();

    shelf.run("age", &["--decrypt", "--identity", "identity", "--output", "opened.tar.gz", &backup]);
    shelf.run("age", &["--recipient", RECIPIENT, "--output", "theirs.age", "opened.tar.gz"]);

    assert_eq!(shelf.run("tar", &["-tzf", "opened.tar.gz"]), "manifest.json\nseatline.db\nsecret\n");
    assert!(restore(&Database::new(), &shelf.path("theirs.age")).contains("The secret came from the backup"));
}
