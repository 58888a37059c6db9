//! Signing in by an emailed link.

use super::{SESSION, is_signed_in, naming, whose};
use crate::harness::{Browser, List, Provider, Site, address};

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
            assert_eq!(page.is_page(410).says("That link has lapsed").links(), [format!("/l/{}/sign-in", list.slug)]);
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
