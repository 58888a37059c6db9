//! Which spellings are one person.

use seatline_core::{Contact, Email, Phone, Signup, Who};

use crate::harness::{List, contact};

fn are_one_person(first: Contact, second: Contact) -> bool {
    let mut launch = List::launch();
    let [first, second] = [first, second].map(|contact| launch.submit(Signup::new(Who::Contact(contact))).row());
    first.id == second.id
}

fn with_phone(number: &str, contact: Contact) -> Contact {
    Contact { phone: Some(number.parse().expect("a number")), ..contact }
}

#[test]
fn case_padding_plus_tags_and_gmail_dots_do_not_make_a_second_person() {
    for (first, second) in [
        ("ann@example.org", " ANN@Example.ORG "),
        ("ann@example.org", "\u{feff}ann@example.org\u{200b}"),
        ("ann@example.org", "ann+news+more@example.org"),
        ("ann@gmail.com", "A.n.n+1@GoogleMail.com"),
        ("ann@bücher.example", "ann@xn--bcher-kva.example"),
        ("änn@bücher.example", "ÄNN@BÜCHER.example"),
    ] {
        assert!(are_one_person(contact(first), contact(second)), "{first} and {second}");
    }
}

#[test]
fn dots_count_everywhere_but_at_gmail() {
    assert!(!are_one_person(contact("a.nn@example.org"), contact("ann@example.org")));
    assert!(!are_one_person(contact("a.nn@notgmail.com"), contact("ann@notgmail.com")));
}

#[test]
fn addresses_that_begin_with_a_plus_are_not_all_one_person() {
    assert!(!are_one_person(contact("+ann@example.org"), contact("+ben@example.org")));
}

#[test]
fn an_address_is_kept_as_typed_and_routed_in_ascii() {
    let email: Email = " Ann+News@Bücher.example\n".parse().unwrap();

    assert_eq!(email.as_str(), "Ann+News@Bücher.example");
    assert_eq!(email.routable(), "Ann+News@xn--bcher-kva.example");
}

#[test]
fn unusual_but_real_addresses_are_taken() {
    for address in ["o'neil@example.ie", "用户@例子.广告", "a@b.co", "ann@mail.3com.example", "ann@ab--c.example"]
    {
        assert_eq!(address.parse::<Email>().map(|email| email.to_string()).as_deref(), Ok(address));
    }
}

#[test]
fn malformed_addresses_are_refused() {
    let (long_name, long_domain) = (format!("{}@example.org", "a".repeat(65)), format!("a@{}org", "b.".repeat(130)));
    let malformed = [
        "",
        "ann",
        "ann@",
        "@example.org",
        "ann@example",
        "ann@@example.org",
        "ann@example..org",
        "ann@example.org.",
        "ann@.example.org",
        "ann@-example.org",
        "ann@exa mple.org",
        "ann@192.0.2.1",
        "ann@[192.0.2.1]",
        ".ann@example.org",
        "a..nn@example.org",
        "a nn@example.org",
        "Ann <ann@example.org>",
        "ann@example.org, ben@example.org",
        "ann@example.org\r\nBcc: ben@example.org",
        &long_name,
        &long_domain,
    ];
    for address in malformed {
        assert!(address.parse::<Email>().is_err(), "{address:?}");
    }
}

#[test]
fn a_phone_number_is_its_digits() {
    let [first, second] = ["+1 (415) 555-0123", "+14155550123"].map(|number| with_phone(number, Contact::default()));

    assert!(are_one_person(first, second));
    for malformed in ["", "555-01", "1415555012345678", "415 555 O123", "1+4155550123"] {
        assert!(malformed.parse::<Phone>().is_err(), "{malformed:?}");
    }
}

#[test]
fn two_addresses_that_share_a_phone_are_two_people() {
    assert!(!are_one_person(with_phone("4155550123", contact("ana")), with_phone("4155550123", contact("ben"))));
}

#[test]
fn applicants_who_share_an_address_are_told_apart_by_name() {
    let child = |name: &str| Contact { applicant: Some(name.into()), ..contact("parent") };

    assert!(!are_one_person(child("Mia Lee"), child("Leo Lee")));
    assert!(are_one_person(child("Mia Lee"), child("mia  LEE")));
}

#[test]
fn walk_ins_with_the_same_name_are_two_people() {
    let sam = || Contact { name: Some("Sam".into()), ..Contact::default() };

    assert!(!are_one_person(sam(), sam()));
}
