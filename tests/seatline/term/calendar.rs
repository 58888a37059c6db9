//! A schedule, taken away as a file or as mail.

use serde_json::json;

use super::{browser, edit, form, open_term};
use crate::harness::Site;

#[test]
fn the_calendar_keeps_local_times_across_a_change_of_clocks_and_escapes_its_text() {
    let site = Site::start();
    let term = open_term(&site);
    let dates = json!({"classes_from": "2027-03-02", "classes_until": "2027-03-22"});
    term.patch("", json!({"time_zone": "America/New_York", "settings": dates})).is(200);
    let long = "é".repeat(60);
    edit(&term, "math", json!({"title": format!("a;b,c\\n END:VEVENT {long}")}));
    edit(&term, "cs-b", json!({"capacity": 0}));
    let ana = term.student("ana");
    ana.enroll(&["math"]).is(201);
    ana.wait_for(&["cs-b"]).is(201);

    for file in [ana.get("/me/schedule.ics"), browser(&term, &ana).get("/schedule.ics")] {
        assert_eq!(file.header("content-type"), "text/calendar; charset=utf-8");
        assert!(file.body.split("\r\n").all(|line| line.len() <= 75));
        let unfolded = file.body.replace("\r\n ", "");
        for lines in [
            "BEGIN:DAYLIGHT\r\nDTSTART:20270314T020000\r\nTZOFFSETFROM:-0500\r\nTZOFFSETTO:-0400",
            "DTSTART;TZID=America/New_York:20270308T100000",
            "RRULE:FREQ=WEEKLY;BYDAY=MO;UNTIL=20270322T140000Z",
            &format!(r"SUMMARY:MATH 200 · a\;b\,c\\n END:VEVENT {long}"),
        ] {
            assert!(unfolded.contains(&format!("\r\n{lines}\r\n")), "{lines} in {unfolded}");
        }
        assert_eq!(unfolded.matches("BEGIN:VEVENT").count(), 1);
    }
    term.patch("/pools/math", json!({"title": "A\r\nEND:VEVENT"})).blames("title");
}

#[test]
fn a_schedule_is_mailed_once_for_each_request() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    let browser = browser(&term, &ana);
    edit(&term, "cs-b", json!({"capacity": 0}));
    ana.enroll(&["math"]).is(201);
    ana.wait_for(&["cs-b"]).is(201);
    let sent = form(&browser.get("/schedule"), &[]);

    for _click in 0..2 {
        browser.submit("/schedule", &sent).leads_to("/l/term-1/schedule?mailed=1");
        ana.keyed("once").post("/me/schedule/email", json!({})).is(200);
    }

    assert_eq!(term.mail_kinds("ana"), ["schedule", "schedule"]);
    term.mail("ana", "schedule").says("1 section, for 4 credits").says("MATH 200").says("#1 in line: CS 101");
}
