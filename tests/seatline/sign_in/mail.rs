//! Signing in by an emailed link.

use serde_json::json;

use super::{SESSION, is_signed_in, naming, whose};
use crate::harness::{Browser, List, Provider, Site, address, at_once};

fn term_with_ana(site: &Site) -> List {
    let term = site.list("term");
    term.student("ana");
    term
}

fn latest_link(term: &List) -> String {
    term.mails("ana").last().expect("a mail").link("l")
}

fn ask_for_link(term: &List) -> String {
    term.public.submit("/sign-in", &[("email", address("ana"))]).is_page(200);
    latest_link(term)
}

#[test]
fn the_link_shows_a_button_and_the_button_signs_in() {
    let site = Site::start();
    let (term, browser) = (term_with_ana(&site), Browser::new(&site.guest));
    let form = browser.get("/l/term-1/sign-in?next=/l/term-1/cart");

    browser.submit(&form.actions()[0], &form.filled(&[("email", "Ana@example.org")])).says("Check your email");
    let page = browser.get(&latest_link(&term));

    assert!(page.is_page(200).says("You're signing in as ana.").cookies().is_empty());
    browser.press(&page.actions()[0]).leads_to("/l/term-1/cart");
    assert_eq!(whose(&browser, &term), "ana");
}

#[test]
fn the_form_answers_alike_for_known_and_unknown_addresses() {
    let site = Site::start();
    let term = term_with_ana(&site);

    let [known, unknown] = ["ana", "zed"].map(|name| term.public.submit("/sign-in", &[("email", address(name))]));

    assert_eq!((known.status, &known.body, known.cookies()), (200, &unknown.body, unknown.cookies()));
    assert_eq!((term.mails("ana").len(), term.outbox("").len()), (1, 1));
}

#[test]
fn a_mistyped_address_is_kept_with_its_fault_beside_it() {
    let site = Site::start();

    let page = term_with_ana(&site).public.submit("/sign-in", &[("email", "ana@"), ("next", "/l/term-1/cart")]);

    page.is_page(422).says("Enter an email address");
    assert_eq!(["email", "next"].map(|name| page.input(name).get("value").unwrap()), ["ana@", "/l/term-1/cart"]);
}

#[test]
fn a_link_that_is_cut_short_revoked_or_for_another_list_offers_a_new_one() {
    let site = Site::start();
    let (term, browser) = (term_with_ana(&site), Browser::new(&site.guest));
    let other = term_with_ana(&site);
    let link = ask_for_link(&term);
    let has_lapsed = |link: &str, list: &List| {
        for page in [browser.get(link), browser.press(link)] {
            let mut links = page.is_page(410).says("That link has lapsed").links();
            links.retain(|link| !link.starts_with("?lang="));
            assert_eq!(links, [format!("/l/{}/sign-in", list.slug)]);
        }
    };

    has_lapsed(&link[..link.len() - 1], &term);
    has_lapsed(&link.replace("term-1", "term-2"), &other);
    browser.press(&link).is(303);
    browser.submit("/l/term-1/sign-out", &[("everywhere", "1")]).is_page(200);
    has_lapsed(&link, &term);

    assert_eq!(browser.cookie(SESSION), None);
}

#[test]
fn another_site_can_neither_ask_for_a_link_nor_press_its_button() {
    let site = Site::start();
    let term = term_with_ana(&site);
    let (link, foreign) = (ask_for_link(&term), site.guest.with_header("sec-fetch-site", "same-site"));

    foreign.submit("/l/term-1/sign-in", &[("email", address("ana"))]).is_page(403);

    assert!(foreign.press(&link).is_page(403).cookies().is_empty());
    assert_eq!(term.mails("ana").len(), 1);
}

#[test]
fn a_link_is_no_way_round_a_provider() {
    let (mut site, provider) = (Site::start(), Provider::start());
    let (term, browser) = (term_with_ana(&site), Browser::new(&site.guest));
    let link = ask_for_link(&term);

    site.restart_with(&naming(&provider));

    browser.press(&link).is_page(403).says("Sign in with your university account");
    browser.submit("/l/term-1/sign-in", &[("email", address("ana"))]).is_page(403);
    assert!(!is_signed_in(&browser, &term));
}

#[test]
fn a_link_outlasts_a_scanner_and_then_works_once_for_good() {
    let mut site = Site::start();
    let term = term_with_ana(&site);
    let (link, library) = (ask_for_link(&term), Browser::new(&site.guest));
    site.guest.get(&link).is_page(200);
    site.guest.get(&link).is_page(200);

    library.press(&link).leads_to("/l/term-1/schedule");

    library.get(&link).is_page(410).says("You're still signed in on this device.");
    library.press("/l/term-1/sign-out").is_page(200);
    site.restart();
    for page in [library.get(&link), library.press(&link)] {
        page.is_page(410).says("That link has been used");
        assert!(page.cookies().is_empty() && !page.words().contains("ana"));
    }
}

#[test]
fn of_eight_who_press_one_link_at_once_one_gets_in() {
    let site = Site::start();
    let link = ask_for_link(&term_with_ana(&site));

    let mut statuses = at_once(8, |_| site.guest.press(&link).status);

    statuses.sort_unstable();
    assert_eq!(statuses, [303, 410, 410, 410, 410, 410, 410, 410]);
}

#[test]
fn each_new_link_works_however_soon_and_however_often_it_is_asked_for() {
    let site = Site::start();
    let term = term_with_ana(&site);

    for _ in 0..5 {
        Browser::new(&site.guest).press(&ask_for_link(&term)).leads_to("/l/term-1/schedule");
    }

    assert_eq!(term.mails("ana").len(), 5);
}

#[test]
fn an_address_that_two_students_share_signs_in_neither_until_it_is_one_students_again() {
    let site = Site::start();
    let (term, browser) = (term_with_ana(&site), Browser::new(&site.guest));
    let earlier = ask_for_link(&term);
    term.put("/people/ben", json!({"email": "ANA@example.org"})).is(201);

    for link in [earlier, ask_for_link(&term)] {
        for page in [browser.get(&link), browser.press(&link)] {
            assert!(page.is_page(409).says("more than one student").cookies().is_empty());
        }
    }

    term.put("/people/ana", json!({"email": "ana.ng@example.org"})).is(200);
    term.public.submit("/sign-in", &[("email", address("ana"))]).is_page(200);
    browser.press(&term.outbox("").last().expect("a mail").link("l")).is(303);
    assert_eq!(whose(&browser, &term), "ben");
}

#[test]
fn tagged_addresses_of_one_mailbox_each_lead_to_their_own_student() {
    let site = Site::start();
    let term = site.list("term");
    for id in ["ana", "ben"] {
        term.put(&format!("/people/{id}"), json!({"email": format!("home+{id}@example.org")})).is(201);
    }

    term.public.submit("/sign-in", &[("email", "home@example.org")]).is_page(200);
    assert!(term.outbox("").is_empty());

    for id in ["ben", "ana"] {
        let browser = Browser::new(&site.guest);
        browser.submit("/l/term-1/sign-in", &[("email", format!("Home+{id}@example.org"))]).is_page(200);
        browser.press(&term.outbox("").last().expect("a mail").link("l")).is(303);
        assert_eq!(whose(&browser, &term), id);
    }
}

#[test]
fn using_a_link_spends_the_others() {
    let site = Site::start();
    let term = term_with_ana(&site);
    let [first, second, third] = [(); 3].map(|()| ask_for_link(&term));

    site.guest.press(&second).is(303);

    for page in [site.guest.get(&first), site.guest.press(&first), site.guest.press(&third)] {
        assert!(page.is_page(410).says("You've signed in or out since it was sent.").cookies().is_empty());
    }
}

#[test]
fn signing_out_spends_the_links_so_far_and_leaves_room_for_another() {
    let site = Site::start();
    let (term, library) = (term_with_ana(&site), Browser::new(&site.guest));
    library.press(&ask_for_link(&term)).is(303);
    let unused = [(); 3].map(|()| ask_for_link(&term));

    library.press("/l/term-1/sign-out").is_page(200);

    assert_eq!(unused.map(|link| library.press(&link).status), [410; 3]);
    library.press(&ask_for_link(&term)).is(303);
    assert!(is_signed_in(&library, &term));
}
