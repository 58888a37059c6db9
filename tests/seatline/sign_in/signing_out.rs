//! What the next person at a shared computer can do once someone has signed out.

use serde_json::{Value, json};

use super::{Campus, SESSION, changed, is_signed_in, naming, whose};
use crate::harness::{Browser, Cluster, Console, FIRST_KEY, Fields, Postgres, Provider, Reply, Site};

const SIGN_OUT: &str = "/l/term-1/sign-out";
const STAFF_START: &str = "/staff/sign-in/provider";

fn asks_again(url: &str) -> bool {
    let query = Provider::query(url);
    query["prompt"] == "login" && query["max_age"] == "0"
}

fn hint_in(page: &Reply) -> Value {
    Provider::query(&page.links()[0])["id_token_hint"].clone()
}

#[test]
fn signing_out_ends_every_copy_of_that_session_for_good_and_no_other() {
    let mut campus = Campus::open(&[]);
    campus.term.post("/pools", json!({"code": "A", "capacity": 5})).is(201);
    let (library, phone) = (campus.signed_in(), campus.signed_in());
    let (copy, api) = (library.clone(), campus.term.bearing(&library.cookie(SESSION).unwrap()));

    library.press(SIGN_OUT).is_page(200);

    for _ in 0..2 {
        assert!(!is_signed_in(&copy, &campus.term) && is_signed_in(&phone, &campus.term));
        copy.submit("/l/term-1/enroll/A", &[("intent", "enroll")]).leads_to("/l/term-1/sign-in");
        api.get("/me").is_problem(401, "unauthorized");
        api.post("/entries", json!({"pools": ["A"]})).is_problem(401, "unauthorized");
        campus.restart();
    }
    assert!(is_signed_in(&campus.signed_in(), &campus.term));
}

#[test]
fn a_token_is_worthless_with_its_serial_changed_or_cut_off() {
    let site = Site::start();
    let term = site.list("term");
    let token = term.student("ana").token;
    let signed = &token[..token.len() - 11];

    for altered in [signed.to_owned(), format!("{signed}AAAAAAAAAAA"), format!("{token}A"), format!("{signed}é")] {
        let browser = Browser::new(&site.guest);
        browser.cookies.borrow_mut().push((SESSION.into(), altered));
        assert!(!is_signed_in(&browser, &term));
    }
}

#[test]
fn a_student_who_has_used_up_their_changes_can_still_sign_out() {
    let site = Site::start();
    let term = site.list_with("term", json!({"limit_per_account": 1}));
    let ana = term.student("ana");
    let statuses: Vec<_> = (0..4).map(|_| ana.put("/me/cart", json!({"items": []})).status).collect();
    assert!(statuses.contains(&429));

    term.public.with_header("cookie", &format!("{SESSION}={}", ana.token)).press("/sign-out").is_page(200);

    ana.get("/me").is(401);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_session_ends_on_every_node_at_once() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 2);
    let [here, there] = cluster.list("fall", "term", json!({}));
    here.post("/pools", json!({"code": "A", "capacity": 50})).is(201);

    for number in 0..10 {
        let student = here.student(&format!("s{number}"));
        let elsewhere = there.bearing(&student.token);
        elsewhere.get("/me").is(200);

        here.public.with_header("cookie", &format!("{SESSION}={}", student.token)).press("/sign-out").is_page(200);

        if number % 2 == 0 {
            elsewhere.get("/me").is(401);
        }
        assert!([401, 404].contains(&elsewhere.post("/entries", json!({"pools": ["A"]})).status));
    }
    here.pool("A").has(json!({"taken": 0}));
}

#[test]
fn every_page_of_a_student_has_a_way_to_sign_out() {
    let campus = Campus::open(&[]);
    campus.term.post("/pools", json!({"code": "A", "capacity": 5})).is(201);
    let browser = campus.signed_in();
    browser.submit("/l/term-1/enroll/A", &[("intent", "enroll")]).is(303);

    let has_way_out = |page: &Reply| page.actions().iter().any(|action| action == SIGN_OUT);
    let public = ["", "/privacy", "/link", "/catalog/999", "/nowhere"];

    for page in ["/catalog", "/catalog/A", "/enroll/A", "/cart", "/schedule", "/leave/1"].iter().chain(&public) {
        assert!(has_way_out(&browser.get(&format!("/l/term-1{page}"))), "{page}");
    }
    assert!(!browser.get("/l/term-1").says("Your schedule").words().contains("Sign in"));

    let copy = browser.clone();
    assert!(!has_way_out(&browser.press(SIGN_OUT)));
    for page in public {
        assert!(!has_way_out(&copy.get(&format!("/l/term-1{page}"))), "{page}");
    }
    copy.get("/l/term-1").says("Sign in");
}

/// Signs the browser in to the second term, and gives the token.
fn sign_in_to_spring(campus: &Campus, browser: &Browser, who: &str) -> String {
    let departure = browser.get("/l/term-2/sign-in/provider");
    browser.get(&campus.provider.visit(departure.header("location"), who, |claims| FIRST_KEY.sign(&claims))).is(303);
    browser.cookie(SESSION).expect("a session cookie")
}

#[test]
fn signing_out_of_one_term_ends_the_browsers_sessions_in_all() {
    let campus = Campus::open(&[]);
    let spring = campus.site.list("term");
    spring.student("ana");
    let (library, phone) = (campus.signed_in(), campus.signed_in());
    let in_fall = library.cookie(SESSION).unwrap();
    let in_spring = sign_in_to_spring(&campus, &library, "ana");

    let page = library.press("/l/term-2/sign-out");

    campus.term.bearing(&in_fall).get("/me").is(401);
    spring.bearing(&in_spring).get("/me").is(401);
    assert!(page.cookies().iter().any(|line| line.starts_with("seatline_session=; Path=/l/term-1; Max-Age=0")));
    assert!(library.cookies.borrow().iter().all(|(name, _)| !name.starts_with(SESSION)));
    assert!(is_signed_in(&phone, &campus.term));
}

#[test]
fn signing_out_everywhere_reaches_ones_own_other_terms_and_not_someone_elses_phone() {
    for (who, is_left_signed_in) in [("ana", false), ("ben", true)] {
        let campus = Campus::open(&[]);
        campus.site.list("term").student(who);
        let (library, anas_phone) = (campus.signed_in(), campus.signed_in());
        sign_in_to_spring(&campus, &library, who);

        library.submit("/l/term-2/sign-out", &[("everywhere", "1")]).is_page(200);

        assert_eq!(is_signed_in(&anas_phone, &campus.term), is_left_signed_in);
    }
}

#[test]
fn a_session_that_signing_out_could_not_see_ends_when_the_browser_next_shows_it() {
    let site = Site::start();
    let (fall, browser) = (site.list("term"), Browser::new(&site.guest));
    let ana = fall.student("ana");
    site.list("term");
    browser.press("/l/term-2/sign-out").is_page(200);
    browser.cookies.borrow_mut().push((SESSION.into(), ana.token.clone()));

    assert!(!is_signed_in(&browser, &fall));
    crate::harness::eventually("the session to end", || (ana.get("/me").status == 401).then_some(()));
}

#[test]
fn a_provider_with_no_sign_out_page_asks_again_until_someone_has_answered() {
    let provider = Provider::start();
    provider.state().metadata["end_session_endpoint"].take();
    let campus = Campus::open_with(provider, &[]);
    campus.term.student("ben");
    campus.site.list("term");
    let library = campus.signed_in();
    assert!(!asks_again(&campus.depart(&library, "")));

    library.press(SIGN_OUT).is_page(200);

    for start in ["/l/term-1/sign-in/provider?afresh=false", "/l/term-2/sign-in/provider", STAFF_START] {
        assert!(asks_again(library.get(start).header("location")), "{start}");
    }
    library.get(&campus.callback(&library, "ben", "")).is(303);
    assert_eq!(whose(&library, &campus.term), "ben");
    assert!(!asks_again(&campus.depart(&library, "")));
}

#[test]
fn the_providers_sign_out_page_is_given_the_id_token() {
    let campus = Campus::open(&[]);

    for (padding, is_kept) in [(0, true), (4_000, false)] {
        let (browser, mut issued) = (campus.browser(), String::new());
        let arrival = campus.sign_in_with(&browser, |claims| {
            issued = FIRST_KEY.sign(&changed(claims, &json!({"groups": "g".repeat(padding)})));
            issued.clone()
        });
        arrival.is(303);

        assert_eq!(hint_in(&browser.press(SIGN_OUT)), json!(is_kept.then_some(issued)));
        assert!(browser.cookie("seatline_id_token").is_none() && asks_again(&campus.depart(&browser, "")));
    }
}

#[test]
fn neither_an_older_tab_nor_a_provider_that_did_not_ask_brings_the_student_back() {
    let campus = Campus::open(&[]);
    let library = campus.signed_in();
    let older_tab = campus.callback(&library, "ana", "");
    let asked_ago = |seconds: u64| {
        let asked = json!({"auth_time": Provider::now() - seconds});
        campus.sign_in_with(&library, |claims| FIRST_KEY.sign(&changed(claims, &asked)))
    };

    library.press(SIGN_OUT).is_page(200);

    library.get(&older_tab).is_page(400);
    asked_ago(600).is_page(403).says("didn't ask who you are");
    assert!(!is_signed_in(&library, &campus.term));
    asked_ago(0).leads_to("/l/term-1/schedule");
}

#[test]
fn a_provider_tells_apart_students_who_share_an_address() {
    let campus = Campus::open(&[]);
    campus.term.put("/people/ben", json!({"email": "ana@example.org"})).is(201);
    let browser = campus.browser();

    browser.get(&campus.callback(&browser, "ben", "")).is(303);

    assert_eq!(whose(&browser, &campus.term), "ben");
}

#[test]
fn staff_who_sign_out_are_asked_again_too() {
    let provider = Provider::start();
    let site = Site::start_with(&naming(&provider));
    site.console("Dana", "owner");
    let dana = json!({"email": "dana@example.org", "email_verified": true});

    for way_out in ["/staff/sign-out", "/staff/account/sign-out"] {
        let (browser, mut issued) = (Browser::new(&site.guest), String::new());
        let callback = provider.visit(browser.get(STAFF_START).header("location"), "u1", |claims| {
            issued = FIRST_KEY.sign(&changed(claims, &dana));
            issued.clone()
        });
        browser.get(&callback).leads_to("/staff");
        let console = Console::new(browser);

        let page = console.submit(way_out, &[]);

        assert!(asks_again(console.get(STAFF_START).header("location")));
        assert_eq!(hint_in(&page), json!(issued));
    }
}
