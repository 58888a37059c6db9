//! Credentials with something wrong with them.

use crate::harness::{Site, in_parallel};

/// Each with one character changed, and cut short, lengthened or put into another alphabet.
fn damaged(token: &str) -> Vec<String> {
    let changed = token
        .char_indices()
        .map(|(at, old)| format!("{}{}{}", &token[..at], if old == 'A' { 'B' } else { 'A' }, &token[at + 1..]));
    let cut = [1, 4, token.len() / 2, token.len() - 1].map(|length| token[..length].to_owned());
    let lengthened = ["A", "=", "%00", "%C3%A9", &"A".repeat(4_000)].map(|tail| format!("{token}{tail}"));
    changed.chain(cut).chain(lengthened).chain([format!("{}%C3%A9", &token[2..])]).collect()
}

#[test]
fn no_damaged_link_opens_anything() {
    let site = Site::start();
    let path = site.list("launch").add("ann").status_path();
    site.guest.get(&path).is_page(200);
    let tokens = damaged(path.strip_prefix("/status/").unwrap());

    let statuses = in_parallel(tokens.len(), 8, |index| site.guest.get(&format!("/status/{}", tokens[index])).status);

    assert_eq!(statuses, vec![404; tokens.len()]);
}

#[test]
fn no_damaged_key_or_sign_in_is_taken() {
    let site = Site::start();
    let term = site.list("term");

    for genuine in [&site.key, &term.student("ana").token] {
        assert_ne!(term.bearing(genuine).get("/entries?limit=1").status, 401);
        let tokens = damaged(genuine);
        let statuses =
            in_parallel(tokens.len(), 8, |index| term.bearing(&tokens[index]).get("/entries?limit=1").status);
        assert_eq!(statuses, vec![401; tokens.len()]);
    }
}
