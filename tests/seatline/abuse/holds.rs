use serde_json::{Value, json};

use super::{BEHIND_A_PROXY, behind_a_proxy, join, visitor};
use crate::harness::{Entry, Fields, List, Site, address, in_parallel};

fn refer(list: &List, referrer: &Entry, name: &str) -> Entry {
    list.add_with(name, json!({"referred_by": referrer["referral_code"]}))
}

fn numbers(list: &List, path: &str) -> Value {
    list.all(path).iter().map(|entry| entry["number"].clone()).collect()
}

#[test]
fn of_three_referred_addresses_only_the_one_that_is_not_throwaway_earns_credit() {
    let site = Site::start();
    let launch = site.list("launch");
    let ana = launch.add("ana");

    let holds = ["b@mailinator.com", "c@a.mailinator.com", "d@notmailinator.example"].map(|friend| {
        let entry = launch.join_with(friend, json!({"ref": ana["referral_code"]}));
        launch.confirm(friend);
        entry.is("waiting").now()["referral_hold"].clone()
    });

    assert_eq!(json!(holds), json!(["throwaway_domain", "throwaway_domain", null]));
    ana.now().has(json!({"referral_count": 1}));
}

#[test]
fn a_referral_from_the_referrers_own_address_is_held_across_a_restart_until_approved() {
    let mut site = behind_a_proxy();
    let launch = site.list("launch");
    join(&visitor(&launch, "203.0.113.7"), "ana").is(202);
    let ana = launch.entry_of("ana");
    for (name, ip) in [("ben", "203.0.113.7"), ("cy", "203.0.113.8")] {
        visitor(&launch, ip).post("/join", json!({"email": address(name), "ref": ana["referral_code"]})).is(202);
        launch.confirm(name);
    }

    site.restart_with(&BEHIND_A_PROXY);

    let ben = launch.entry_of("ben");
    ben.has(json!({"referral_hold": "same_ip", "status": "waiting"}));
    ben.events()[1].has(json!({"kind": "referral_held", "reason_code": "same_ip", "actor": "system"}));
    assert_eq!(numbers(&launch, "/referrals/held"), json!([2]));
    ana.now().has(json!({"referral_count": 1}));

    ben.act("approve-referral").is(200).has(json!({"referral_hold": null}));
    ana.now().has(json!({"referral_count": 2}));
    ben.act("reject-referral").is(200).has(json!({"referral_hold": "rejected", "status": "waiting"}));
    ana.now().has(json!({"referral_count": 1}));
    ana.act("approve-referral").is_refused("invalid_transition");
    site.passes_check();
}

#[test]
fn a_burst_is_held_and_can_be_settled_for_its_referrer_at_once() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"confirm": "none", "referral_burst": 5}));
    let [ana, ben] = ["ana", "ben"].map(|name| launch.add(name));
    refer(&launch, &ben, "x@mailinator.com");
    in_parallel(300, 16, |number| {
        launch
            .public
            .post("/join", json!({"email": address(&format!("f{number}")), "ref": ana["referral_code"]}))
            .is(201)
    });
    ana.now().has(json!({"referral_count": 5}));
    assert_eq!(launch.all(&format!("/referrals/held?referrer={}", ana.text("id"))).len(), 295);

    for _replay in 0..2 {
        let approved = ana.api.keyed("k").post("/held-referrals/approve", json!({"through": 300}));
        assert_eq!(approved.is(200), json!({"changed": 292}));
    }
    assert_eq!(ana.act("held-referrals/reject").is(200), json!({"changed": 3}));

    ana.now().has(json!({"referral_count": 297}));
    assert_eq!([numbers(&launch, "/referrals"), numbers(&launch, "/referrals/held")], [json!([1]), json!([3])]);
    site.passes_check();
}

#[test]
fn a_ring_is_followed_through_those_who_left_and_no_seat_is_offered_within_it() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 2);
    let honest = gig.add("honest");
    let ana = refer(&gig, &honest, "ana");
    let ben = refer(&gig, &ana, "ben");
    let cy = refer(&gig, &ben, "cy");
    let dee = refer(&gig, &cy, "dee");
    let eli = refer(&gig, &honest, "eli");
    ben.act("cancel").is(200);
    assert_eq!(numbers(&gig, &format!("/entries/{}/ring", ana.text("id"))), json!([2, 4, 5]));

    let answer = ana.api.post("/ring/disqualify", json!({"reason": "Bots"})).is(200);

    assert_eq!(answer, json!({"changed": 3}));
    for member in [&ana, &cy, &dee] {
        member.now().has(json!({"status": "disqualified", "cancel_reason": "Bots", "invited_at": null}));
    }
    honest.now().has(json!({"status": "joined", "referral_count": 1}));
    eli.is("invited");
    ben.is("cancelled");
    site.passes_check();
}
