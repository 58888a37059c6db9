//! A walk through each preset's pages and messages. Whatever staff and guests type is in capitals, so that any other
//! word is Seatline's own.

use serde_json::{Value, json};

use super::tour::Tour;
use crate::harness::{Client, Fields, List, Student, address, path_of};

pub type Scene = fn(&Tour);

pub const ALL: [Scene; 9] = [launch, event, restaurant, clinic, admissions, term, campus, draft, changes];

const FAR_OFF: &str = "2099-03-02T17:05:00Z";

/// Signs someone up and confirms them, and gives the path of their status page.
fn join(tour: &Tour, list: &List, name: &str, more: &[(&str, &str)]) -> String {
    let email = address(name);
    tour.browser.submit(&format!("/l/{}/join", list.slug), &[&[("email", &*email)], more].concat()).is(200);
    list.confirm(name);
    list.mail(name, "confirm").link("status")
}

fn offer_to(list: &List, name: &str) -> String {
    list.mail(name, "offer").link("offer")
}

pub fn launch(tour: &Tour) {
    let fields = json!([
        {"key": "size", "label": "SIZE", "type": "number", "purpose": "PLANNING"},
        {"key": "start", "label": "START", "type": "date", "sensitive": true},
        {"key": "paid", "label": "PAID", "type": "yes_no"},
    ]);
    let list = tour.list("launch", json!({"fields": fields, "allowed_origins": ["https://example.com"]}));
    tour.open("join", "/l/launch");
    tour.open("embedded form", "/l/launch/embed");
    tour.submit("nothing filled in", "/l/launch/join", &[]);
    let long = "N".repeat(201);
    let wrong = [("email", "ANN"), ("metadata.size", "SOME"), ("metadata.start", "SOON")];
    tour.submit("wrong answers", "/l/launch/join", &wrong);
    tour.submit("too long", "/l/launch/join", &[("email", "ann@example.org"), ("name", &long)]);
    tour.submit("thanks", "/l/launch/join", &[("email", "ann@example.org"), ("name", "ANN"), ("consent", "on")]);
    let (confirm, status) = (list.mail("ann", "confirm").link("confirm"), list.mail("ann", "confirm").link("status"));
    tour.open("unconfirmed", &status);
    tour.open("erasing a signup", &format!("{status}/erase"));
    tour.open("confirm", &confirm);
    tour.submit("in line", &confirm, &[]);
    tour.open("confirmed already", &confirm);
    tour.open("dead confirmation link", "/confirm/NONE");
    tour.open("dead link", "/status/NONE");
    let others = ["ben", "cy", "dee"].map(|name| join(tour, &list, name, &[("consent", "on")]));
    join(tour, &list, "eve", &[("ref", list.entry_of("dee").text("referral_code"))]);
    tour.open("referred someone", &others[2]);
    tour.open("further back", &others[1]);
    tour.open("lost link", "/l/launch/link");
    tour.submit("link sent", "/l/launch/link", &[("email", "ben@example.org")]);
    tour.open("retention", "/l/launch/privacy");
    let unsubscribe = list.mail("ann", "waiting").link("unsubscribe");
    tour.open("unsubscribe", &unsubscribe);
    tour.submit("unsubscribed", &unsubscribe, &[]);
    tour.read_outbox(&list);

    list.invite(5);
    let offer = offer_to(&list, "ann");
    tour.open("offer", &offer);
    tour.read_outbox(&list);
    tour.submit("accepted", &format!("{offer}/accept"), &[]);
    tour.submit("declined", &format!("{}/decline", offer_to(&list, "ben")), &[]);
    tour.open("after declining", &others[0]);
    let withdrawn = offer_to(&list, "cy");
    tour.open("leave", &format!("{}/leave", others[1]));
    tour.submit("left", &format!("{}/leave", others[1]), &[]);
    tour.open("offer ended", &withdrawn);
    list.entry_of("dee").act("disqualify").is(200);
    tour.open("removed", &others[2]);
    tour.read_outbox(&list);
    tour.open("data", &format!("{status}/data"));
    tour.open("erase", &format!("{status}/erase"));
    tour.submit("erased", &format!("{status}/erase"), &[]);
    list.set(json!({"opens_at": FAR_OFF}));
    tour.open("not open yet", "/l/launch");
    list.set(json!({"open": false}));
    tour.open("closed", "/l/launch");
    tour.open("closed, embedded", "/l/launch/embed");
}

pub fn event(tour: &Tour) {
    let pool = |code: &str, seats: u32, start: &str| json!({"code": code, "title": code, "capacity": seats, "starts_at": start, "description": "DOORS AT 7"});
    let list = tour.list("event", json!({})).with(pool("STALLS", 2, FAR_OFF)).with(pool("CIRCLE", 1_200, FAR_OFF));
    tour.open("join", "/l/event");
    let party = [("email", "ann@example.org"), ("pools", "STALLS"), ("party_size", "2")];
    tour.submit("too many", "/l/event/join", &[party[0], party[1], ("party_size", "21")]);
    tour.submit("thanks", "/l/event/join", &party);
    let ann = list.mail("ann", "confirm").link("status");
    tour.submit("seated", &list.mail("ann", "confirm").link("confirm"), &[]);
    tour.submit("full", "/l/event/join", &[("email", "zed@example.org"), party[1], ("wait", "false")]);
    let friends = [party[1], ("group_reservation_id", "FRIENDS")];
    let ben = join(tour, &list, "ben", &friends);
    tour.open("alone in a group", &ben);
    tour.open("joining a group", "/l/event?group_reservation_id=FRIENDS");
    join(tour, &list, "cy", &friends);
    tour.open("in a group", &ben);
    tour.browser.press(&format!("{ann}/leave")).is(303);
    tour.open("offer", &offer_to(&list, "ben"));
    tour.read_outbox(&list);
    list.patch("/pools/STALLS", json!({"cancelled": true})).is(200);
    tour.read_outbox(&list);
    list.post("/pools", pool("MATINEE", 0, "2099-03-03T14:00:00Z")).is(201);
    tour.open("several dates", "/l/event");
}

pub fn restaurant(tour: &Tour) {
    let table = json!({"code": "T1", "capacity": 1, "counts": "parties", "max_party": 4,
        "attributes": {"seating_area": "TERRACE", "accessible": true}});
    let list = tour.list("restaurant", json!({})).with(table);
    tour.open("join", "/l/restaurant");
    let join = "/l/restaurant/join";
    tour.submit("wrong answers", join, &[("phone", "12"), ("party_size", "")]);
    tour.submit("too large", join, &[("phone", "+14155550123"), ("party_size", "9")]);
    let ann = [("phone", "+14155550123"), ("party_size", "3"), ("name", "ANN"), ("seating_area", "TERRACE")];
    tour.submit("in line", join, &ann);
    tour.submit("again", join, &ann);
    tour.submit("by mail", join, &[("email", "ben@example.org"), ("party_size", "2")]);
    let entries = list.entries("").into_iter().map(|entry| list.entry(entry)).collect::<Vec<_>>();
    let status = |index: usize| entries[index].status_path();
    tour.read_outbox(&list);
    entries[0].act("call").is(200);
    tour.open("called", &status(0));
    tour.open("board", "/l/restaurant/board");
    tour.read_outbox(&list);
    entries[0].act("seat").is(200);
    tour.open("seated", &status(0));
    tour.open("erase", &format!("{}/erase", status(0)));
    entries[0].act("finish").is(200);
    tour.open("finished", &status(0));
    entries[1].act("call").is(200);
    tour.read_outbox(&list);
    entries[1].act("no-show").is(200);
    tour.open("missed", &status(1));
    tour.submit("another", join, &[("email", "cy@example.org"), ("party_size", "2")]);
    list.post("/close", json!({})).is(200);
    tour.open("line closed", &list.entry_of("cy").status_path());
    tour.open("lost link", "/l/restaurant/link");
    tour.open("retention", "/l/restaurant/privacy");
    tour.read_outbox(&list);
}

pub fn clinic(tour: &Tour) {
    let options =
        json!({"appointment_type": ["SCAN", "TEST"], "day": ["mon", "tue"], "time_of_day": ["afternoon", "evening"]});
    let list = tour.list("clinic", json!({"options": options}));
    tour.open("join", "/l/clinic");
    tour.submit("no type", "/l/clinic/join", &[("email", "ann@example.org"), ("wants.day", "fri")]);
    let wants =
        [("appointment_type", "SCAN"), ("wants.day", "mon"), ("wants.day", "tue"), ("wants.time_of_day", "evening")];
    let ann = join(tour, &list, "ann", &wants);
    tour.open("in line", &ann);
    tour.submit("thanks, by text", "/l/clinic/join", &[("phone", "+14155550123"), wants[0]]);
    let slot = |code: &str| json!({"code": code, "capacity": 1, "starts_at": FAR_OFF, "attributes": {"appointment_type": "SCAN"}});
    list.post("/pools", slot("S1")).is(201);
    let first = offer_to(&list, "ann");
    tour.open("offer", &first);
    tour.read_outbox(&list);
    tour.submit("declined", &format!("{first}/decline"), &[]);
    tour.open("passed", &ann);
    list.post("/pools", slot("S2")).is(201);
    tour.submit("booked", &format!("{}/accept", offer_to(&list, "ann")), &[]);
    tour.open("cancel", &format!("{ann}/leave"));
    tour.read_outbox(&list);
    list.patch("/pools/S2", json!({"cancelled": true})).is(200);
    tour.read_outbox(&list);
}

pub fn admissions(tour: &Tour) {
    let school =
        |code: &str, places| json!({"code": code, "title": code, "capacity": places, "attributes": {"grade": "K"}});
    let list = tour.list("admissions", json!({})).with(school("NORTH", 0)).with(school("SOUTH", 1));
    list.post("/draw", json!({"closes_at": FAR_OFF})).is(201);
    tour.open("apply", "/l/admissions");
    let join = "/l/admissions/join";
    let mia = [
        ("email", "pat@example.org"),
        ("applicant", "MIA"),
        ("choices", "NORTH"),
        ("choices", "SOUTH"),
        ("priority_reason", "sibling"),
    ];
    tour.submit("nothing chosen", join, &mia[..1]);
    tour.submit("the same twice", join, &[mia[0], mia[1], mia[2], mia[2]]);
    tour.submit("thanks", join, &mia);
    let (confirm, status) = (list.mail("pat", "confirm").link("confirm"), list.mail("pat", "confirm").link("status"));
    tour.open("unconfirmed", &status);
    tour.open("confirm", &confirm);
    tour.submit("in the draw", &confirm, &[]);
    tour.open("withdraw", &format!("{status}/leave"));
    tour.open("the draw, open", "/l/admissions/draw");
    tour.read_outbox(&list);
    list.post("/draw/close", json!({})).is(200);
    tour.open("applying late", "/l/admissions");
    tour.open("the draw, closed", "/l/admissions/draw");
    list.post("/draw/run", json!({})).is(200);
    tour.open("the draw, made", "/l/admissions/draw");
    tour.open("offered", &status);
    let offer = offer_to(&list, "pat");
    tour.open("offer", &offer);
    tour.read_outbox(&list);
    tour.submit("accepted", &format!("{offer}/accept"), &[]);
    tour.open("placed", &status);
    tour.open("retention", "/l/admissions/privacy");
    tour.read_outbox(&list);
}

fn section(code: &str, course: &str, capacity: u32, day: &str) -> Value {
    let meetings = json!([{"days": [day, "fri"], "start": "13:00", "end": "13:50", "location": "HALL 2"}]);
    json!({"code": code, "course": course, "title": "BASICS", "capacity": capacity, "credits": 4, "meetings": meetings})
}

fn signed_in(tour: &Tour, student: &Student) -> Client {
    tour.browser.with_header("cookie", &format!("seatline_session={}", student.token))
}

pub fn term(tour: &Tour) {
    let strict = json!({
        "code": "STRICT", "course": "CS 490", "capacity": 9, "credits": {"min": 1, "max": 4}, "instructor": "KNUTH",
        "prerequisites": "CS 201 AND (MA 1 OR MA 2)", "corequisites": "MA 3", "restricted_to": ["SENIORS", "HONORS"],
        "permission_required": true, "add_deadline": FAR_OFF, "component": "LECTURE", "bundle": ["LAB"],
        "reserved": [{"group": "HONORS", "seats": 2, "release_at": FAR_OFF}], "cross_listed": ["EE 490"],
        "meetings": [
            {"days": ["wed"], "start": "09:00", "end": "09:50", "from": "2099-01-07", "until": "2099-03-04"},
            {"days": ["tue"], "start": "18:00", "end": "21:00", "from": "2099-03-10", "until": "2099-03-10"},
        ],
    });
    let list = tour.list("term", json!({"max_credits": 12}));
    tour.open("empty catalog", "/l/term/catalog");
    let lab = json!({"code": "LAB1", "course": "CS 490", "capacity": 9, "component": "LAB"});
    let list = (list.with(section("CS-A", "CS 101", 1, "mon")).with(section("CS-B", "CS 101", 9, "tue")))
        .with(section("MA-A", "MA 200", 9, "mon"))
        .with(strict)
        .with(lab);
    let [ann, ben] = ["ANN", "BEN"].map(|id| list.student(id));
    tour.open("front page", "/l/term");
    tour.open("catalog", "/l/term/catalog");
    tour.open("nothing found", "/l/term/catalog?q=ZZZZZZ&days=sun");
    tour.open("section", "/l/term/catalog/STRICT");
    tour.open("retention", "/l/term/privacy");
    tour.open("sign in", "/l/term/sign-in");
    tour.submit("link sent", "/l/term/sign-in", &[("email", "ANN@example.org")]);
    let link = list.mail("ANN", "sign_in").urls().map(path_of).next().expect("a link");
    tour.open("finish signing in", &link);
    tour.browser.press(&link).is(303);
    tour.open("link used", &link);
    tour.open("link lapsed", "/l/term/sign-in/NONE");

    let browser = signed_in(tour, &ann);
    let open = |heading, path: &str| tour.note(heading, browser.get(&format!("/l/term{path}")));
    let submit = |heading, path: &str, fields: &[(&str, &str)]| {
        tour.submit_as(&browser, heading, &format!("/l/term{path}"), fields)
    };
    open("empty schedule", "/schedule");
    open("empty cart", "/cart");
    open("warnings", "/enroll/STRICT");
    submit("refused", "/enroll/STRICT", &[("intent", "enroll"), ("credits", "2.5")]);
    ben.enroll(&["CS-A"]).is(201);
    open("a full section", "/enroll/CS-A");
    browser.submit("/l/term/enroll/CS-A", &[("intent", "cart"), ("wait", "on"), ("backup", "CS-B")]).is(303);
    submit("cart", "/enroll/MA-A", &[("intent", "cart")]);
    submit("cart submitted", "/cart", &[]);
    open("schedule", "/schedule");
    open("a clash", "/enroll/MA-A");
    open("enrolled", "/enroll/CS-B");
    submit("mailed", "/schedule", &[]);
    for entry in ann.get("/me").is(200).list("entries") {
        open("leave", &format!("/leave/{}", entry["number"]));
    }
    ben.act(&ben.get("/me").is(200).list("entries")[0], "cancel", json!({})).is(200);
    tour.read_outbox(&list);
    list.patch("/pools/CS-A", json!({"cancelled": true})).is(200);
    list.put("/people/ANN", json!({"email": address("ANN"), "holds": ["FEES"], "opens_at": FAR_OFF})).is(200);
    open("held, and early", "/schedule");
    submit("too early", "/enroll/MA-A", &[("intent", "enroll")]);
    list.set(json!({"open": false}));
    open("closed", "/cart");
    submit("signed out", "/sign-out", &[]);
    tour.read_outbox(&list);
}

pub fn draft(tour: &Tour) {
    let list = tour
        .list("term", json!({}))
        .with(section("CS-A", "CS 101", 1, "mon"))
        .with(section("MA-A", "MA 200", 9, "mon"));
    let ann = list.student("ANN");
    list.put("/people/ANN", json!({"email": address("ANN"), "groups": ["SENIORS"]})).is(200);
    list.post("/draw", json!({"tiers": ["SENIORS"], "closes_at": FAR_OFF, "public_source": "LOTTO"})).is(201);
    let browser = signed_in(tour, &ann);
    let open = |heading, path: &str| tour.note(heading, browser.get(&format!("/l/term{path}")));
    tour.open("front page", "/l/term");
    open("nothing to rank", "/draft");
    ann.put("/me/cart", json!({"items": [{"pool": "CS-A"}, {"pool": "MA-A"}]})).is(200);
    open("cart", "/cart");
    open("ranking", "/draft");
    tour.submit_as(&browser, "enrolling meanwhile", "/l/term/enroll/CS-A", &[("intent", "enroll")]);
    list.post("/draw/close", json!({})).is(200);
    open("closed", "/draft");
    tour.submit_as(&browser, "ranking late", "/l/term/draft", &[("up", "MA-A")]);
    list.post("/draw/run", json!({"public_value": "4 8 15"})).is(200);
    open("result", "/draft");
    tour.open("the draw", "/l/term/draw");
    tour.read_outbox(&list);
}

pub fn changes(tour: &Tour) {
    let look = json!({"milestones": [{"referrals": 1, "reward": "PIN"}], "leaderboard": true, "spots_per_referral": 0,
        "organisation": "ACME", "privacy_url": "https://example.com/privacy"});
    let launch = tour.list("launch", look);
    let ann = join(tour, &launch, "ann", &[("name", "ANN")]);
    tour.open("empty leaderboard", "/l/launch/leaderboard");
    join(tour, &launch, "ben", &[("ref", launch.entry_of("ann").text("referral_code"))]);
    tour.open("rewarded", &ann);
    tour.open("leaderboard", "/l/launch/leaderboard");
    tour.open("change", &format!("{ann}/change"));
    launch.entry_of("ben").api.patch("", json!({"email": address("bea")})).is(200);
    launch.entry_of("ann").api.post("/write", json!({"text": "HELLO"})).is(200);
    launch.post("/announcements", json!({"subject": "NEWS", "body": "SOON", "kind": "service"})).is(201);
    launch.post("/archive", json!({})).is(200);
    tour.open("archived", &ann);
    tour.read_outbox(&launch);

    let settings = json!({"offer_to": 2, "quiet_hours": null, "options": {"day": ["mon", "tue"]}});
    let slot = |code: &str, start: &str| json!({"code": code, "capacity": 1, "starts_at": start});
    let clinic = tour.list("clinic", settings);
    let [cy, di] = ["cy", "di"].map(|name| join(tour, &clinic, name, &[]));
    tour.submit("days changed", &format!("{di}/change"), &[("wants.day", "mon"), ("wants.day", "tue")]);
    clinic.entry_of("di").api.patch("", json!({"wants": {"day": "tue"}})).is(200);
    clinic.post("/pools", slot("S1", "2099-03-03T10:00:00Z")).is(201);
    let offer = offer_to(&clinic, "di");
    tour.open("shared offer", &offer);
    tour.open("decline", &format!("{offer}/decline"));
    tour.read_outbox(&clinic);
    tour.submit("booked", &format!("{}/accept", offer_to(&clinic, "cy")), &[]);
    tour.open("taken", &offer);
    clinic.patch("/pools/S1", json!({"starts_at": "2099-03-03T11:00:00Z"})).is(200);
    tour.open("earlier", &format!("{cy}/earlier"));
    tour.submit("waiting for earlier", &format!("{cy}/earlier"), &[]);
    tour.read_outbox(&clinic);
    clinic.post("/pools", slot("S0", FAR_OFF)).is(201);
    tour.open("earlier offer", &offer_to(&clinic, "cy"));
    tour.browser.press(&format!("{}/accept", offer_to(&clinic, "cy"))).is(200);
    tour.open("replaced", &cy);
    clinic.entry_of("cy").act("cancel").is(200);
    tour.read_outbox(&clinic);
}

pub fn campus(tour: &Tour) {
    let faculty = json!([address("prof")]);
    let once = |code, course, capacity, day| {
        let mut pool = section(code, course, capacity, day);
        pool["meetings"][0]["days"] = json!([day]);
        pool
    };
    let mut seminar = once("SEMINAR", "CS 490", 1, "fri");
    (seminar["permission_required"], seminar["instructor_emails"]) = (true.into(), faculty.clone());
    seminar["prerequisites"] = "CS 1 WITH A GRADE OF B OR BETTER OR PERMISSION".into();
    let list = (tour.list("term", json!({"max_credits": 16, "advising_holds": ["ADVISING"]})).with(seminar))
        .with(once("CS-A", "CS 101", 0, "mon"))
        .with(once("CS-B", "CS 101", 0, "tue"))
        .with(once("MA-A", "MA 200", 9, "mon"));
    let ann = list.student("ANN");
    list.put(
        "/people/ANN",
        json!({"email": address("ANN"), "holds": ["ADVISING"], "advisers": faculty, "completed": ["MA 1"]}),
    )
    .is(200);
    let student = signed_in(tour, &ann);
    let open = |browser: &Client, heading, path: &str| tour.note(heading, browser.get(&format!("/l/term{path}")));
    let submit = |browser: &Client, heading, path: &str, fields: &[(&str, &str)]| {
        tour.submit_as(browser, heading, &format!("/l/term{path}"), fields)
    };
    open(&student, "empty planner", "/plan");
    submit(&student, "which course", "/plan", &[("add", "MA")]);
    for fields in [[("add", "MA 200")], [("add", "CS 101")], [("pin", "MA-A")]] {
        student.submit("/l/term/plan", &fields).is(303);
    }
    submit(&student, "no plan", "/plan", &[("add", "CS 490")]);
    student.submit("/l/term/plan", &[("block", "1"), ("wed", "on"), ("start", "09:00"), ("end", "12:00")]).is(303);
    submit(&student, "a plan", "/plan", &[("assume", "1")]);
    submit(&student, "cart", "/enroll/MA-A", &[("intent", "cart")]);
    open(&student, "clashes", "/catalog?mine=marks");
    open(&student, "asking", "/ask?pool=SEMINAR");
    submit(&student, "asked", "/ask?pool=SEMINAR", &[("note", "PLEASE"), ("enroll", "on")]);

    let prof = tour.browser.with_header("cookie", &format!("seatline_session={}", list.faculty_token("prof")));
    open(&prof, "requests", "/faculty");
    open(&prof, "advisees", "/faculty/advisees");
    open(&prof, "advisee", "/faculty/advisees/1");
    submit(&prof, "advised", "/faculty/advisees/1", &[("lift", "1")]);
    submit(
        &prof,
        "approved",
        "/faculty",
        &[("approve", list.all("/petitions?state=open")[0].text("id")), ("reply", "WELCOME")],
    );
    open(&prof, "sections", "/faculty/sections");
    submit(&prof, "class", "/faculty/sections/SEMINAR", &[("subject", "HELLO"), ("body", "ROOM 9")]);
    ["CS-A", "CS-B"].into_iter().for_each(|code| drop(ann.wait_for(&[code]).is(201)));
    open(&student, "two lines", "/schedule");
    list.patch("/pools/CS-B", json!({"capacity": 1})).is(200);
    tour.read_outbox(&list);
}
