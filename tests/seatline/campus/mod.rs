//! The planner, petitions, and what instructors and advisers see and do.

mod advisers;
mod asking;
mod instructors;
mod planner;
mod registrar;
mod truthful_pages;

use serde_json::{Value, json};

use crate::harness::{Client, List, Reply, Site, Student, address};

fn section(code: &str, course: &str, capacity: u32, day: &str) -> Value {
    let meetings = json!([{"days": [day], "start": "10:00", "end": "10:50"}]);
    json!({"code": code, "course": course, "capacity": capacity, "credits": 4, "meetings": meetings})
}

/// The term `term-1`. `prof` teaches `seminar`, which has one seat and needs permission, and `cs-a`. `rival` teaches `math`.
fn campus(site: &Site) -> List {
    let term = (site.list("term").with(section("cs-a", "CS 101", 9, "mon")).with(section("cs-b", "CS 101", 9, "tue")))
        .with(section("math", "MATH 200", 9, "mon"))
        .with(section("seminar", "CS 490", 1, "fri"));
    edit(&term, "seminar", json!({"permission_required": true, "instructor_emails": [address("prof")]}));
    edit(&term, "cs-a", json!({"instructor_emails": [address("prof")]}));
    edit(&term, "math", json!({"instructor_emails": [address("rival")]}));
    term
}

fn edit(term: &List, code: &str, fields: Value) {
    term.patch(&format!("/pools/{code}"), fields).is(200);
}

fn student_with(term: &List, name: &str, mut record: Value) -> Student {
    let student = term.student(name);
    (record["email"], record["name"]) = (address(name).into(), name.to_uppercase().into());
    term.put(&format!("/people/{name}"), record).is(200);
    student
}

/// A browser, under `/l/{slug}`.
fn browser(term: &List, token: &str) -> Client {
    term.public.with_header("cookie", &format!("seatline_session={token}"))
}

fn faculty(term: &List, name: &str) -> Client {
    browser(term, &term.faculty_token(name))
}

/// The page that a form leads to.
#[track_caller]
fn send(browser: &Client, path: &str, fields: &[(&str, &str)]) -> Reply {
    let reply = browser.submit(path, fields);
    reply.is(303);
    browser.get(reply.header("location").strip_prefix("/l/term-1").expect("a page of the term"))
}

/// The value of the first button with this name.
#[track_caller]
fn button(page: &Reply, name: &str) -> String {
    let buttons = page.tags("button");
    buttons
        .iter()
        .find(|it| it.get("name").as_deref() == Some(name))
        .and_then(|it| it.get("value"))
        .expect("such a button")
}

/// What a student holds, in alphabetical order.
fn held(student: &Student) -> Vec<String> {
    let me = student.get("/me").is(200);
    let granted = me["entries"]
        .as_array()
        .into_iter()
        .flatten()
        .flat_map(|entry| entry["granted"].as_array().into_iter().flatten());
    let mut codes = Vec::from_iter(granted.filter_map(Value::as_str).map(str::to_owned));
    codes.sort();
    codes
}
