use seatline_core::draw::{Discrepancy, Hash, Header, Method, Terms, lines, verify};
use seatline_core::{Preset, Signup};
use serde_json::{Value, json};

use crate::harness::{List, codes, signup};

/// A header, two pools, three entrants and their awards.
fn record() -> Vec<String> {
    let mut school = List::of(Preset::Admissions).pool("north", 1).pool("south", 1);
    for name in ["ana", "ben", "cy"] {
        school.submit(Signup { pools: codes(&["north"]), ..signup(name) });
    }
    let terms = Terms { public_source: Some("Saturday's numbers".into()), ..Terms::of(Method::DeferredAcceptance) };
    let closed = school.commit_and_close(terms, 1);
    let (awards, tasks) = school.reveal(&closed, Some("4 8 15"));
    school.apply(&tasks);
    let (header, field) =
        ([Header::of(school.state.head(), &school.latest_draw()).expect("a header")], closed.frozen.field);
    lines(&header).chain(lines(&field.pools)).chain(lines(&field.entrants)).chain(lines(&awards)).collect()
}

fn flaw(record: &[String]) -> Option<Discrepancy> {
    verify(&record.join("\n")).err()
}

fn with(mut record: Vec<String>, line: usize, field: &str, value: Value) -> Vec<String> {
    let mut fields: Value = record[line].parse().expect("JSON");
    fields[field] = value;
    record[line] = fields.to_string();
    record
}

#[test]
fn a_record_holds_until_any_one_character_of_it_is_changed() {
    let record = record().join("\n");
    assert!(verify(&record).is_ok() && verify(&record.replace('\n', "\r\n")).is_ok());

    for (index, old) in record.char_indices() {
        let new = if old == '1' { '2' } else { '1' };
        let forged = format!("{}{new}{}", &record[..index], &record[index + 1..]);
        assert!(verify(&forged).is_err(), "{forged}");
    }
}

#[test]
fn a_flaw_says_what_was_tampered_with() {
    let record = record();
    let edited = |line, field, value| flaw(&with(record.clone(), line, field, value));

    assert_eq!(edited(0, "seed", json!("0".repeat(64))), Some(Discrepancy::Commitment));
    assert_eq!(edited(0, "method", json!("lottery")), Some(Discrepancy::Commitment));
    assert_eq!(edited(0, "public_value", json!(null)), Some(Discrepancy::PublicValue));
    assert!(matches!(edited(0, "public_value", json!("4 8 16")), Some(Discrepancy::Result { line: 7, .. })));
    assert!(matches!(edited(1, "free", json!(2)), Some(Discrepancy::Digest(_))));
    assert!(matches!(edited(3, "weight", json!(2)), Some(Discrepancy::Digest(_))));
    assert!(matches!(edited(8, "number", json!(9)), Some(Discrepancy::Result { line: 9, .. })));
    assert_eq!(flaw(&record[..8]), Some(Discrepancy::Length { expected: 9, found: 8 }));
    assert!(matches!(flaw(&[]), Some(Discrepancy::Unreadable { line: 1, .. })));
}

#[test]
fn a_field_that_makes_no_sense_is_refused_even_with_a_digest_to_match() {
    let record = record();
    let first = record[3].parse::<Value>().unwrap()["pseudonym"].clone();
    let nonsense = [
        (1, "within", json!(0)),
        (1, "within", json!(7)),
        (3, "weight", json!(0)),
        (3, "wishes", json!([{ "options": [{ "pools": [2] }] }])),
        (4, "pseudonym", first),
    ];
    for (index, field, value) in nonsense {
        let forged = with(record.clone(), index, field, value);
        let digest = json!(Hash::of_lines(&forged[1..6]));

        let found = flaw(&with(forged, 0, "digest", digest));

        assert!(matches!(found, Some(Discrepancy::Unreadable { line, .. }) if line == index + 1), "{field}: {found:?}");
    }
}
