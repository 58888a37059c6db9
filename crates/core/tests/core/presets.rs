//! Presets are nothing but starting settings.

use seatline_core::{Preset, RefusalCode, Settings, WaitReason};
use serde_json::{Value, json};

use crate::harness::List;

#[test]
fn each_preset_starts_with_its_documented_settings() {
    let table = json!({
        "walk_in": [false, true, false, false, false, true],
        "on_free_seat": ["manual", "offer", "manual", "offer", "offer", "admit"],
        "awaiting_draw": [false, false, false, false, true, false],
        "offer_window": ["7d", "48h", "10m", "48h", "48h", "24h"],
        "max_offers": [3, 1, 2, null, 1, 1],
        "on_decline": ["exit", "exit", "exit", "keep_place", "exit", "exit"],
        "confirm": ["email", "email", "none", "email", "email", "sign_in"],
        "spots_per_referral": [5, 0, 0, 0, 0, 0],
        "fit": ["skip", "skip", "skip", "skip", "skip", "skip"],
        "wait": [true, true, true, true, true, false],
        "one_entry_per": ["list", "list", "list", "list", "pool", "course"],
        "open": [true, true, true, true, true, true],
    });
    let presets = ["launch", "event", "restaurant", "clinic", "admissions", "term"]
        .map(|name| serde_json::to_value(Settings::of(name.parse().unwrap())).unwrap());

    for (setting, expected) in table.as_object().unwrap() {
        assert_eq!(&presets.iter().map(|preset| preset[setting].clone()).collect::<Value>(), expected, "{setting}");
    }
}

#[test]
fn any_preset_can_be_given_the_settings_of_any_other() {
    for (from, to) in Preset::ALL.iter().flat_map(|from| Preset::ALL.iter().map(move |to| (*from, *to))) {
        let list = List::of(from).with(serde_json::to_value(Settings::of(to)).unwrap());
        assert_eq!(list.rows.head.settings, Settings::of(to));
    }
}

#[test]
fn only_a_launch_starts_with_a_pool_and_it_is_unlimited() {
    for preset in Preset::ALL {
        let capacities: Vec<_> = List::of(*preset).rows.pools.values().map(|pool| pool.spec.capacity).collect();
        assert_eq!(capacities, if *preset == Preset::Launch { vec![None] } else { vec![] });
    }
}

#[test]
fn admissions_offer_nothing_until_the_draw_is_over() {
    let mut school = List::of(Preset::Admissions).pool("grade-1", 1);
    school.ask("ana").because(WaitReason::AwaitingDraw);

    school.set(json!({ "awaiting_draw": false }));

    school.entry("ana").is_invited();
}

#[test]
fn a_term_has_no_public_form() {
    List::term().pool("cs", 1).sign_up("ana").is_refused(RefusalCode::NotOpen);
}

#[test]
fn a_restaurant_guest_needs_no_confirmation() {
    List::restaurant().pool("tables", 1).sign_up("ana").is_waiting_at(1).because(WaitReason::AwaitingInvite);
}
