//! Backups that a server takes by itself.

use std::fs;

use super::{Shelf, has_no_scratch_files, logs_repeatedly, proven_by, small_site, sqlite_file, tamper};
use crate::harness::{Database, Server, Site, eventually};
use crate::metrics::Metrics;

const AGE: &str = "seatline_last_backup_age_seconds";
const BREAK: &str = "UPDATE pools SET capacity = 2";
const MEND: &str = "UPDATE pools SET capacity = 1";

pub fn schedule<'a>(to: &'a str, every: &'a str, keep: &'a str) -> [&'a str; 6] {
    ["--backup-to", to, "--backup-every", every, "--backup-keep", keep]
}

/// Stops the server once it has proven at least this many backups, and gives them all.
pub fn stop_after(site: &mut Site, count: usize) -> Vec<String> {
    logs_repeatedly(&site.server, "taken and proven", count);
    site.server.stop();
    proven_by(&site.server)
}

#[test]
fn the_last_few_are_kept_and_other_files_are_left_alone() {
    let ((mut site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let others = ["notes.txt", "seatline-20200101T000000.000Z.tar.gz.gpg", "seatline-before-upgrade.tar.gz"];
    let mut expected = others.map(|name| shelf.path(name)).to_vec();
    expected.iter().for_each(|path| fs::write(path, "precious").unwrap());

    site.restart_with(&schedule(&shelf.folder(), "100ms", "2"));
    let proven = stop_after(&mut site, 4);

    expected.extend_from_slice(&proven[proven.len() - 2..]);
    expected.sort();
    assert_eq!(shelf.paths(), expected);
    has_no_scratch_files(&site.database);
    Database::new().run(&["restore", proven.last().unwrap()]).succeeded();
}

#[test]
fn a_restart_does_not_bring_the_next_backup_forward() {
    let shelf = Shelf::new();
    let mut site = Site::start_with(&schedule(&shelf.folder(), "24h", "5"));
    let first = stop_after(&mut site, 1);

    // A server looks at the schedule once before it can stop.
    site.restart_with(&schedule(&shelf.folder(), "24h", "5"));
    site.server.stop();

    assert_eq!((first.len(), shelf.paths()), (1, first));
}

#[test]
fn a_backup_taken_by_hand_does_not_put_off_the_schedule() {
    let ((mut site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    Shelf::new().back_up(&site.database);

    site.restart_with(&schedule(&shelf.folder(), "24h", "5"));
    site.server.stop();

    assert_eq!(shelf.paths().len(), 1);
}

#[test]
fn a_failing_destination_is_logged_and_does_not_count_as_proven() {
    let shelf = Shelf::new();
    let blocked = shelf.path("backups");
    fs::write(&blocked, "a file where the folder should be").unwrap();
    let site = Site::start_with(&schedule(&blocked, "100ms", "1"));

    logs_repeatedly(&site.server, "the scheduled backup failed", 2);
    assert_eq!(Metrics::of(&site).find(AGE), None);

    fs::remove_file(&blocked).unwrap();
    eventually("a proven backup", || Metrics::of(&site).find(AGE));
}

#[test]
fn backups_that_fail_their_proof_delete_no_proven_one_and_do_not_pile_up() {
    let ((mut site, _), shelf) = (small_site(Database::on_sqlite(), &[]), Shelf::new());
    site.restart_with(&schedule(&shelf.folder(), "100ms", "2"));
    stop_after(&mut site, 2);
    let proven = shelf.paths();
    tamper(&sqlite_file(&site.database), BREAK);

    site.restart_with(&schedule(&shelf.folder(), "100ms", "1"));
    logs_repeatedly(&site.server, "NOT proven", 3);
    site.server.stop();

    let paths = shelf.paths();
    assert_eq!((&paths[..2], paths.len()), (&proven[..], 3));
}

#[test]
fn a_backup_that_was_never_proven_does_not_push_a_proven_one_out() {
    let ((mut site, _), shelf) = (small_site(Database::on_sqlite(), &[]), Shelf::new());
    site.server.stop();
    for _ in 0..2 {
        site.database.run(&["backup", &shelf.folder()]).succeeded();
    }
    tamper(&sqlite_file(&site.database), BREAK);
    site.database.run(&["backup", &shelf.folder()]).failed_saying("NOT proven");
    tamper(&sqlite_file(&site.database), MEND);
    fs::write(shelf.path("seatline-29990101T000000.000Z.tar.gz"), "from a clock that was wrong").unwrap();
    let [_, proven, unproven, future] = shelf.paths().try_into().unwrap();

    site.restart_with(&schedule(&shelf.folder(), "24h", "2"));
    let newest = stop_after(&mut site, 1).remove(0);

    assert_eq!(shelf.paths(), [proven, unproven, newest, future]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn two_nodes_share_one_schedule() {
    const DAY_MILLIS: i64 = 86_400_000;
    let shelf = Shelf::new();
    let folder = shelf.folder();
    let flags = schedule(&folder, "1s", "1000");
    let mut site = Site::start_on(Database::on_postgres(), &flags);
    let mut second = Server::start(&site.database, &flags);

    let taken = || proven_by(&site.server).len() + proven_by(&second).len();
    let earlier = taken();
    eventually("four more backups", || (taken() >= earlier + 4).then_some(()));
    site.server.stop();
    logs_repeatedly(&second, "taken and proven", proven_by(&second).len() + 1);
    second.stop();

    // A busy machine can only widen the gaps between the times in their names.
    let millis_of_day = |path: &String| {
        let digits = path.rsplit_once('T').unwrap().1;
        let part = |from, to| digits[from..to].parse::<i64>().unwrap();
        ((part(0, 2) * 60 + part(2, 4)) * 60 + part(4, 6)) * 1_000 + part(7, 10)
    };
    let times: Vec<_> = shelf.paths().iter().map(millis_of_day).collect();
    assert!(times.len() >= 5 && times.windows(2).all(|pair| (pair[1] - pair[0]).rem_euclid(DAY_MILLIS) >= 1_000));
}
