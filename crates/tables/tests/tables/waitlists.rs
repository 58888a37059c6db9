//! Waitlists whose columns could be taken the wrong way.

use std::io::Cursor;

use seatline_core::Arrival;
use seatline_tables::{Error, Survey, Waitlist};

use crate::{assert_refused, empty_list, options};

/// `@` in the file stands for `@example.org`.
fn read(file: &str, flags: &[&str]) -> Result<Vec<Arrival>, Error> {
    let file = Cursor::new(file.replace('@', "@example.org"));
    let mut waitlist = Waitlist::read(file, &options(flags), &empty_list(), &mut Survey::default())?;
    (0..waitlist.count()).map(|place| waitlist.entry(place).map(|entry| entry.arrival)).collect()
}

/// Each person's letter in the order of their tiers and arrival, with their status unless they wait.
#[track_caller]
fn people(file: &str, flags: &[&str]) -> String {
    let mut arrivals = read(file, flags).unwrap_or_else(|error| panic!("{error}"));
    arrivals.sort_by_key(|arrival| arrival.tier);
    let person = |arrival: &Arrival| {
        let status =
            Some(arrival.status.as_str()).filter(|status| *status != "waiting").map(|status| format!(":{status}"));
        format!(
            "{}{}{}",
            &arrival.contact.email.as_ref().unwrap().as_str()[..1],
            status.unwrap_or_default(),
            if arrival.unsubscribed { "!" } else { "" }
        )
    };
    arrivals.iter().map(person).collect::<Vec<_>>().join(" ")
}

fn dated(header: &str, cells: [&str; 3]) -> String {
    format!(
        "email,created,{header}\nc@,2026-09-03,{}\nb@,2026-09-02,{}\na@,2026-09-01,{}\n",
        cells[2], cells[1], cells[0]
    )
}

#[test]
fn a_priority_is_checked_against_the_signup_times() {
    assert_eq!(people(&dated("priority", ["4047", "4048", "4049"]), &[]), "a b c");
    assert_eq!(people(&dated("priority", ["90000", "89999", "89998"]), &[]), "a b c");
    assert_eq!(people(&dated("priority", ["0", "5", "0"]), &[]), "b a c");
    for file in [dated("priority", ["10", "250", "900"]), "email,priority\na@,1\nb@,2\nc@,3\n".into()] {
        assert_refused(read(&file, &[]), &["--assume priority=lowest-first", "--assume priority=highest-first"]);
        assert_eq!(people(&file, &["--assume priority=lowest-first"]), "a b c");
        assert_eq!(people(&file, &["--assume priority=highest-first"]), "c b a");
        assert_eq!(people(&file, &["priority=priority"]), "c b a");
    }
}

#[test]
fn positions_that_reverse_the_signups_are_asked_about() {
    let file = dated("position", ["3", "2", "1"]);
    assert_refused(read(&file, &[]), &["--assume position=lowest-first"]);
    assert_eq!(people(&file, &["--assume position=lowest-first"]), "c b a");
    assert_eq!(people(&file, &["--assume position=highest-first"]), "a b c");
}

#[test]
fn zero_is_first_unless_it_stands_for_no_position() {
    assert_eq!(people("email,position\nb@,1\na@,0\n", &[]), "a b");
    assert_eq!(people("email,position\nb@,0\nc@,0\na@,1\n", &[]), "a b c");
    assert_eq!(people("email,position,priority\na@,1,1\nb@,2,9\n", &[]), "a b");
}

#[test]
fn a_time_is_found_by_its_values_and_in_its_headers_zone() {
    let first = |file: &str| read(file, &[]).unwrap()[0].history.signup_time.unwrap().to_string();
    assert_eq!(first("Zeitstempel,Adresse\n14.09.2026 10:00:00,a@\n"), "2026-09-14T14:00:00Z");
    assert_eq!(
        first("#,Mail?,Start Date (UTC),Submit Date (UTC)\nx1,a@,2026-09-14 09:00:00,2026-09-14 10:00:00\n"),
        "2026-09-14T10:00:00Z"
    );
    assert_eq!(first("email,Created (GMT+2)\na@,2026-09-14 10:00\n"), "2026-09-14T08:00:00Z");
    assert_eq!(
        first("Id,Start time,Completion time,Email,Your address\n1,9/14/26 9:58:00,9/14/26 10:00:00,anonymous,a@\n"),
        "2026-09-14T14:00:00Z"
    );
    assert_eq!(first("Timestamp,email\n2026/12/14 10:00:00 AM EST,a@\n"), "2026-12-14T15:00:00Z");

    let far = "Timestamp,email\n2026/09/14 10:00:00 AM IST,a@\n";
    assert_refused(read(far, &[]), &["IST", "America/New_York", "--assume IST=+05:30"]);
    assert_eq!(
        read(far, &["--assume IST=+05:30"]).unwrap()[0].history.signup_time.unwrap().to_string(),
        "2026-09-14T04:30:00Z"
    );
}

#[test]
fn an_unused_column_that_may_decide_order_seats_or_mail_is_asked_about() {
    for (header, cells, field) in [
        ("Wann", ["14. Oktober 2026 10:00", "13. Oktober 2026 10:00"], "signup_time"),
        ("Queue spot no", ["2", "1"], "position"),
        ("Points", ["0", "30"], "priority"),
        ("Priority", ["Low", "High"], "priority"),
        ("Stage of status", ["Lead", "Won"], "status"),
        ("Approved?", ["no", "yes"], "status"),
        ("Hard bounces", ["0", "2"], "unsubscribed"),
        ("I agree to the newsletter", ["", "Sure"], "consent_given"),
        ("confirmed_at", ["", "2026-09-01 10:00"], "verified"),
    ] {
        let file = format!("email,{header}\na@,{}\nb@,{}\n", cells[0], cells[1]);
        assert_refused(read(&file, &[]), &[&format!("--map {field}=#2"), "--map ignore=#2"]);
        assert_eq!(people(&file, &["ignore=#2"]), "a b");
    }
}

#[test]
fn a_status_is_read_by_the_company_that_it_keeps() {
    assert_eq!(people("email,status\na@,active\nb@,inactive\n", &[]), "a b!");
    assert_eq!(people("email,status\na@,applied\nb@,invited\nc@,active\n", &[]), "a b:invited c:joined");
    assert_eq!(people("email,Wo\na@,Going\nb@,Invited\nc@,Not going\n", &[]), "a:joined c:declined");
    let mixed = "email,status\na@,waiting\nb@,active\n";
    assert_refused(read(mixed, &[]), &["--value status:active=waiting (or joined"]);
    assert_eq!(people(mixed, &["--value status:active=joined"]), "a b:joined");
}

#[test]
fn marks_beside_the_status_count() {
    let file = "email,verified,is_spam,removed_date,subscribed_to_emails\na@,true,false,,true\nb@,false,false,,true\n\
                c@,true,true,,true\nd@,true,false,2026-09-01_10-00-00,true\ne@,true,false,,false\n";
    assert_eq!(people(file, &[]), "a b:unconfirmed c:disqualified d:cancelled e!");
    let nobody = "email,verified\na@,false\n";
    assert_refused(read(nobody, &[]), &["--assume unverified=waiting"]);
    assert_eq!(people(nobody, &["--assume unverified=waiting"]), "a");
}

#[test]
fn a_buyers_tickets_are_one_party_and_orders_without_a_status_are_asked_about() {
    let file = "Order ID,email,Quantity\n1,a@,1\n2,b@,2\n2,b@,2\n1,a@,1\n3,A@,3\n";
    assert_refused(read(file, &[]), &["--assume orders=joined"]);
    let parties = read(file, &["--assume orders=joined"]).unwrap();
    assert_eq!(Vec::from_iter(parties.iter().map(|arrival| arrival.ask.party_size.0)), [5, 2]);
}

#[test]
fn pending_among_a_newsletters_readers_is_asked_about() {
    let file = "email,status\na@,active\nb@,pending\nc@,inactive\n";
    assert_refused(read(file, &[]), &["--value status:pending=", "unconfirmed"]);
}

#[test]
fn a_date_and_a_time_of_day_may_have_a_column_each() {
    for names in ["Signup Date,Signup Time", "Date,Time", "Date,Hora"] {
        assert_eq!(people(&format!("email,{names}\nb@,2026-01-15,15:00:07\na@,2026-01-15,9:00 AM\n"), &[]), "a b");
    }
    let apart = "Clock in,email,Date\n15:00,b@,2026-01-15\n9:00,a@,2026-01-15\n";
    assert_refused(read(apart, &[]), &["--map signup_time.time=#1"]);
    assert_eq!(people(apart, &["signup_time.time=#1"]), "a b");
}

#[test]
fn an_opt_out_on_any_of_someones_rows_is_theirs() {
    assert_eq!(people("email,status\na@,subscribed\nb@,subscribed\na@,unsubscribed\n", &[]), "a! b a!");
}

#[test]
fn a_forms_questions_and_other_marks_that_may_decide_something_are_asked_about() {
    for (column, [first, second], option) in [
        ("May we email you about events?", ["Yes", "No"], "--map consent_given=#2"),
        ("Keep me posted", ["Yes", "No"], "--map consent_given=#2"),
        ("Will you attend?", ["I will be there", "Sorry"], "--map status=#2"),
        ("waitlisted", ["false", "true"], "--map status=#2"),
        ("No.", ["2", "1"], "--map position=#2"),
        ("id", ["12", "11"], "--map position=#2"),
    ] {
        assert_refused(read(&format!("email,{column}\na@,{first}\nb@,{second}\n"), &[]), &[option]);
    }
    assert_eq!(people("email,id\na@,11\nb@,12\n", &[]), "a b");
    assert_refused(read("email,status\na@,active\nb@,cancelled\n", &[]), &["--value status:cancelled="]);
}

#[test]
fn somebody_elses_address_is_not_taken_unasked() {
    for columns in ["Contact,Friend's email", "Contact,Manager email"] {
        assert_refused(read(&format!("Name,{columns}\nAnn,a@,z@\n"), &[]), &["--map email="]);
    }
    assert_refused(read("Name,Friend's email\nAnn,z@\n", &[]), &["other people's"]);
}
