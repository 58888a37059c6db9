//! A term, as its students and its registrar use it: by page and by API.

mod caching;
mod calendar;
mod cart;
mod durability;
mod fair_opening;
mod fields;
mod forms;
mod in_line;
mod live;
mod opening;
mod registrar;
mod roster;
mod sections;
mod strangers;

use serde_json::{Value, json};

use crate::harness::{Client, List, Reply, Site, Student, address, eventually};

const FAR_OFF: &str = "2099-01-01T09:00:00Z";

fn section(code: &str, course: &str, capacity: u32, day: &str) -> Value {
    let meetings = json!([{"days": [day], "start": "10:00", "end": "10:50"}]);
    json!({"code": code, "course": course, "capacity": capacity, "credits": 4, "meetings": meetings})
}

/// The term `term-1`. `cs-a` has one seat, and clashes with `math`.
fn open_term(site: &Site) -> List {
    site.list("term")
        .with(section("cs-a", "CS 101", 1, "mon"))
        .with(section("cs-b", "CS 101", 9, "tue"))
        .with(section("math", "MATH 200", 9, "mon"))
        .with(json!({"code": "study", "course": "CS 490", "capacity": 9, "credits": {"min": 1, "max": 4}}))
}

fn edit(term: &List, code: &str, fields: Value) {
    term.patch(&format!("/pools/{code}"), fields).is(200);
}

fn put_record(term: &List, student: &Student, mut record: Value) {
    record["email"] = address(&student.id).into();
    term.put(&format!("/people/{}", student.id), record).is(200);
}

fn fill_cart(student: &Student, items: Value) -> Value {
    student.put("/me/cart", json!({"items": items})).is(200)
}

fn submit_cart(student: &Student) -> Reply {
    student.post("/me/cart/submit", json!({}))
}

/// The student's browser, under `/l/{slug}`.
fn browser(term: &List, student: &Student) -> Client {
    term.public.with_header("cookie", &format!("seatline_session={}", student.token))
}

/// What a page's form sends with these fields filled in.
fn form(page: &Reply, typed: &[(&str, &str)]) -> Vec<(String, String)> {
    let typed = typed.iter().map(|(name, value)| (name.to_string(), value.to_string()));
    [("idempotency_key".to_owned(), key_of(page))].into_iter().chain(typed).collect()
}

fn key_of(page: &Reply) -> String {
    page.input("idempotency_key").get("value").expect("a key")
}

/// One field of each item.
fn each(items: &[Value], field: &str) -> Value {
    items.iter().map(|item| item[field].clone()).collect()
}

fn codes(refusals: &Value) -> Value {
    each(refusals.as_array().expect("a list of refusals"), "code")
}

fn leave_path(entry: &Value) -> String {
    format!("/leave/{}", entry["number"])
}

fn in_seconds(seconds: u64) -> Value {
    json!(seatline_engine::system_clock()().plus(std::time::Duration::from_secs(seconds)))
}

/// A term whose registration opens far ahead.
fn coming_term(site: &Site) -> List {
    let term = open_term(site);
    term.set(json!({"opens_at": FAR_OFF}));
    term
}

fn enter(student: &Student, pools: &[&str]) -> Value {
    fill_cart(student, pools.iter().map(|pool| json!({"pool": pool})).collect());
    student.post("/me/cart/entry", json!({})).is(201)
}

/// What came of the student's cart, once it has been drafted.
fn drafted(student: &Student) -> Value {
    eventually("the cart to be drafted", || {
        Some(student.get("/me/cart").is(200)["draft"].take()).filter(Value::is_object)
    })
}
