//! Bad input is refused with the name of the field at fault.

use seatline_core::{
    Action, Batch, Command, Contact, Details, Edit, EntryId, Head, Invitees, Moment, Named, Period, PersonId, PoolSpec,
    Preset, Record, RefusalCode, Rejection, Signup, Student, Time, Utm, Wants, Who, Zone, limit,
};
use seatline_words::ENGLISH;
use serde_json::{Value, json};

use crate::harness::{List, STAFF, codes, contact, head, object, signup};

fn text(length: usize) -> String {
    "é".repeat(length)
}

#[test]
fn a_bad_setting_is_named() {
    let mut launch = List::launch();
    for (field, value) in [
        ("offer_window", json!("soon")),
        ("offer_window", json!("0s")),
        ("offer_window", json!("-1h")),
        ("offer_window", json!("367d")),
        ("offer_window", json!(null)),
        ("max_offers", json!(0)),
        ("spots_per_referral", json!(-1)),
        ("spots_per_referral", json!(10_001)),
        ("fit", json!("tight")),
        ("opens_at", json!("2027-01-11 09:00")),
        ("activation_url", json!("https://app.example/activate")),
        ("activation_url", json!("javascript:{token}")),
        ("accent_color", json!("#+12345")),
        ("consent_text", json!(text(limit::NOTE + 1))),
        ("description", json!(text(limit::PROSE + 1))),
        ("colour", json!("red")),
    ] {
        launch.set(json!({ field: value })).is_invalid(&format!("settings.{field}"));
    }
}

#[test]
fn two_tiers_cannot_be_claimed_by_spellings_of_one_reason() {
    let tier = |tier: i16, reason: &str| json!({ "tier": tier, "name": reason, "priority_reason": reason });
    let tiers = [tier(-2, "staff_child"), tier(-1, "Staff child")];

    List::launch().set(json!({ "tiers": tiers })).is_invalid("settings.tiers[1].priority_reason");
}

#[test]
fn a_bad_pool_field_is_named() {
    let mut gig = List::event().pool("room", 9).pool_within("room", "floor", 5);
    let meeting = |end| json!([{ "days": ["mon"], "start": "10:00", "end": end }]);
    for (patch, field) in [
        (json!({ "code": "hall" }), "code"),
        (json!({ "capacity": -1 }), "capacity"),
        (json!({ "capacity": limit::CAPACITY + 1 }), "capacity"),
        (json!({ "title": "two\nlines" }), "title"),
        (json!({ "within": "nowhere" }), "within"),
        (json!({ "within": "room" }), "within"),
        (json!({ "within": "floor" }), "within"),
        (json!({ "min_party": 0 }), "min_party"),
        (json!({ "min_party": 3, "max_party": 2 }), "max_party"),
        (json!({ "credits": { "min": 4, "max": 1 } }), "credits.max"),
        (json!({ "attributes": { "day": { "deep": 1 } } }), "attributes.day"),
        (json!({ "meetings": meeting("09:00") }), "meetings[0].end"),
        (json!({ "meetings": meeting("25:00") }), "meetings[0].end"),
        (json!({ "meetings": [{ "days": ["mon"], "end": "11:00" }] }), "meetings[0].start"),
        (json!({ "seats": 3 }), "seats"),
    ] {
        gig.change_pool("room", patch).is_invalid(field);
    }
}

#[test]
fn a_pool_needs_a_usable_code_of_its_own() {
    let mut gig = List::event().pool("floor", 1);
    let mut create = |code: &str| gig.run(STAFF, Command::CreatePool(Box::new(PoolSpec::new(code, None))));

    for code in ["", " floor", "..", &text(limit::CODE + 1)] {
        create(code).is_invalid("code");
    }
    create("floor").is_refused(RefusalCode::AlreadyExists);
    create(&text(limit::CODE)).is_ok();
}

#[test]
fn pools_nest_only_four_deep() {
    let mut gig = List::event().pool("a", 1).pool_within("a", "b", 1).pool_within("b", "c", 1);
    gig = gig.pool("x", 1).pool_within("x", "y", 1);

    gig.change_pool("x", json!({ "within": "c" })).is_invalid("within");
    gig.change_pool("x", json!({ "within": "b" })).is_ok();
}

#[test]
fn a_release_adds_at_least_one_seat_to_a_pool_that_has_a_capacity() {
    let mut launch = List::launch().pool("beta", 1);

    launch.release("beta", 0).is_invalid("count");
    launch.release("beta", limit::CAPACITY).is_invalid("count");
    launch.release("access", 1).is_invalid("count");
    launch.release("nowhere", 1).is_not_found();
}

#[test]
fn a_bad_ask_is_named() {
    let mut gig = List::event().pool("floor", 1).pool("balcony", 1);

    for pools in [&[][..], &["nowhere"], &["floor", "floor"], &["floor"; limit::POOLS_PER_ENTRY + 1]] {
        gig.ask_for("ana", pools).is_invalid("pools");
    }
    for size in [0, limit::PARTY_SIZE + 1] {
        gig.ask_as_party("ana", size, &["floor"]).is_invalid("party_size");
    }
    gig.ask_wanting("ana", json!({ "day": [] })).is_invalid("wants.day");
    let wants = serde_json::from_value(json!({ "day": ["mon"] })).ok();
    gig.submit(Signup { pools: codes(&["floor"]), wants, ..signup("ana") }).is_invalid("wants");
    gig.submit(Signup { pools: codes(&["floor"]), rank: Some(0), ..signup("ana") }).is_invalid("rank");
}

#[test]
fn a_named_field_has_no_more_values_than_a_want_may() {
    let gig = List::event().pool("floor", 1);
    let fault = |count: usize| {
        let grades = (0..count).map(|grade| grade.to_string()).collect();
        let spelled = gig.state.spell_out(Vec::new(), Wants::default(), [(Named::Grade, grades)].into());
        spelled.err().map(|invalid| invalid.field)
    };

    assert_eq!([limit::ITEMS, limit::ITEMS + 1].map(fault), [None, Some("grade".to_owned())]);
}

#[test]
fn a_signup_must_say_who_it_is_for() {
    let mut launch = List::launch();

    launch.submit(Signup::new(Who::Contact(Contact::default()))).is_invalid("email");
    launch.submit(Signup::new(Who::Person(PersonId::FIRST))).is_invalid("person");
    launch.submit_as_guest(Signup::new(Who::Contact(Contact { email: None, ..contact("ana") }))).is_invalid("email");
}

#[test]
fn names_and_sources_are_single_short_lines_whichever_way_they_come_in() {
    let mut launch = List::launch();
    launch.ask("ben");
    for bad in [text(limit::LINE + 1), "two\r\nlines".into()] {
        let bad = || Some(bad.clone());
        let (named, applying) =
            (Contact { name: bad(), ..contact("ana") }, Contact { applicant: bad(), ..contact("ana") });
        let with = |details| Signup { details, ..signup("ana") };
        let student = Student::new("s1", named.clone(), Record::default());

        launch.submit(Signup::new(Who::Contact(named))).is_invalid("name");
        launch.submit(Signup::new(Who::Contact(applying))).is_invalid("applicant");
        launch.submit(with(Details { source: bad(), ..Details::default() })).is_invalid("source");
        let utm = Some(Utm { campaign: bad(), ..Utm::default() });
        launch.submit(with(Details { utm, ..Details::default() })).is_invalid("utm.campaign");
        launch.edit("ben", Edit { source: bad(), ..Edit::default() }).is_invalid("source");
        launch.run(STAFF, Command::PutStudent(Box::new(student))).is_invalid("name");
    }
}

#[test]
fn metadata_is_bounded_in_size_and_depth() {
    let nested = |levels| (0..levels).fold(json!(1), |inner, _| json!({ "a": inner }));
    let sized = |bytes: usize| json!({ "a": "x".repeat(bytes - r#"{"a":""}"#.len()) });
    let mut launch = List::launch();
    let mut submit = |metadata: Value| {
        let details = Details { metadata: Some(object(metadata)), ..Details::default() };
        launch.submit(Signup { details, ..signup("ana") })
    };

    submit(nested(limit::METADATA_DEPTH + 1)).is_invalid("metadata");
    submit(sized(limit::METADATA_BYTES + 1)).is_invalid("metadata");
    submit(nested(limit::METADATA_DEPTH)).is_ok();
    submit(sized(limit::METADATA_BYTES)).is_ok();
}

#[test]
fn a_bad_staff_action_is_named() {
    let mut launch = List::launch();
    launch.ask("ana");
    let unknown = Invitees::Chosen(vec![EntryId::FIRST, launch.state.next_entry()]);
    let wordy = Command::Entry { id: EntryId::FIRST, action: Action::Cancel, note: Some(text(limit::NOTE + 1)) };

    launch.boost("ana", limit::BOOST + 1).is_invalid("priority_boost");
    launch.swap("ana", &[]).is_invalid("pools");
    launch.invite_top(0).is_invalid("count");
    launch.invite_top(limit::BULK_STEP + 1).is_invalid("count");
    launch.run(STAFF, Command::Invite { whom: unknown, note: None }).is_invalid("entries[1]");
    launch.run(STAFF, wordy).is_invalid("reason");

    launch.entry("ana").is_waiting_at(1);
}

#[test]
fn a_list_needs_a_slug_and_a_name() {
    for (slug, name, field) in [("", "A", "slug"), ("Fall", "A", "slug"), ("a--b", "A", "slug"), ("a", " ", "name")] {
        let head = Head { slug: slug.into(), name: name.into(), ..head(Preset::Event) };
        let founded = Batch::founding(head, STAFF, Moment { now: Time::EARLIEST, entropy: [0; 16] });
        assert!(matches!(founded, Err(Rejection::Invalid(invalid)) if invalid.field == field), "{slug:?}, {name:?}");
    }
}

#[test]
fn times_read_back_as_people_wrote_them() {
    let period: Period = "48h".parse().unwrap();
    let time: Time = "2027-01-11T09:00:00-05:00".parse().unwrap();
    let zone: Zone = "America/New_York".parse().unwrap();

    assert_eq!((period.to_string().as_str(), period.duration().as_secs()), ("48h", 172_800));
    assert_eq!(time.to_string(), "2027-01-11T14:00:00Z");
    assert_eq!(ENGLISH.when(zone.at(time)), "Monday 11 January 2027 at 09:00 EST");
    assert!("Mars/Olympus".parse::<Zone>().is_err() && "1969-12-31T23:59:59Z".parse::<Time>().is_err());
}
