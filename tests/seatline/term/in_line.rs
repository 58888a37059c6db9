//! A request whose answer takes a while.

use serde_json::json;

use super::{browser, fill_cart, form, open_term};
use crate::harness::{Database, Site, eventually};

#[test]
fn a_student_is_told_that_they_are_in_line_and_keeps_their_turn_however_often_they_reload() {
    let site = Site::start_on(Database::on_sqlite(), &[]);
    let term = open_term(&site);
    let students = ["ana", "ben"].map(|id| term.student(id));
    let [ana, ben] = students.each_ref().map(|student| {
        fill_cart(student, json!([{"pool": "cs-a"}]));
        let browser = browser(&term, student);
        (form(&browser.get("/cart"), &[]), browser)
    });
    let other_program = rusqlite::Connection::open(site.database.data_folder().join("seatline.db")).unwrap();
    other_program.busy_timeout(crate::harness::TIMEOUT).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();

    let in_line = ana.1.submit("/cart", &ana.0);
    in_line.is_page(202).says("You are in line").says("costs you nothing");
    assert_eq!(in_line.filled(&[]), ana.0);
    drop(other_program);

    eventually("the first request to be decided unasked", || (students[0].seats() == ["cs-a"]).then_some(()));
    ben.1.submit("/cart", &ben.0).is_page(409);
    for _ in 0..2 {
        ana.1.submit("/cart", &ana.0).is_page(200).says("Enrolled");
    }
    assert_eq!(term.entries("").len(), 1);
}
