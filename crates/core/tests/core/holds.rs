//! Referrals that are held for review.

use seatline_core::ReferralHold::{Burst, Rejected, SameIp, ThrowawayDomain};
use seatline_core::Verdict::{Approve, Reject};
use seatline_core::{Action, Entry, Network, RefusalCode, Signup, Verdict};
use serde_json::json;

use crate::harness::{List, STAFF, codes};
use crate::reply::Reply;

impl List {
    fn review(&mut self, name: &str, verdict: Verdict) -> Reply {
        self.act(STAFF, name, Action::ReviewReferral(verdict))
    }

    fn visitor(&self, referrer: &str, name: &str, network: Network) -> Signup {
        Signup { network, ..self.referred_by(referrer, name) }
    }
}

fn with_ana() -> List {
    let mut launch = List::launch();
    launch.ask("ana");
    launch
}

#[test]
fn an_entry_is_no_larger_for_its_hold() {
    assert!(size_of::<Entry>() <= 128, "{}", size_of::<Entry>());
}

#[test]
fn a_throwaway_address_gets_its_place_and_earns_nothing() {
    let mut launch = with_ana();

    for (address, hold) in [
        ("b@mailinator.com", Some(ThrowawayDomain)),
        ("c@a.MAILINATOR.com", Some(ThrowawayDomain)),
        ("d@notmailinator.example", None),
        ("e@mailinator.com.example.org", None),
    ] {
        assert_eq!(launch.submit(launch.referred_by("ana", address)).row().referral_hold, hold, "{address}");
    }

    launch.entry("ana").has_referrals(2);
    launch.entry("b@mailinator.com").is_waiting_at(2);
    assert_eq!(launch.ask("f@mailinator.com").row().referral_hold, None, "nobody referred them");
}

#[test]
fn a_verdict_gives_or_takes_the_credit_and_can_be_reversed() {
    let mut launch = with_ana();
    assert_eq!(launch.submit(launch.visitor("ana", "ben", Network::Referrers)).row().referral_hold, Some(SameIp));

    for (verdict, hold, credit) in
        [(Approve, None, 1), (Approve, None, 1), (Reject, Some(Rejected), 0), (Approve, None, 1)]
    {
        assert_eq!(launch.review("ben", verdict).row().referral_hold, hold);
        launch.entry("ana").has_referrals(credit);
        assert_eq!(launch.state.held_referrals().len(), 0);
    }
    launch.review("ana", Approve).is_refused(RefusalCode::InvalidTransition);
}

#[test]
fn an_approved_referral_still_has_to_be_confirmed() {
    let mut launch = with_ana();
    launch.submit_as_guest(launch.visitor("ana", "ben", Network::Referrers));

    launch.review("ben", Approve);
    launch.entry("ana").has_referrals(0);

    launch.confirm("ben");
    launch.entry("ana").has_referrals(1);
}

#[test]
fn neither_coming_back_nor_swapping_lifts_a_hold() {
    let mut launch = with_ana().pool("beta", 5);
    launch.submit(Signup { pools: codes(&["access"]), ..launch.visitor("ana", "ben", Network::Referrers) });

    launch.cancel("ben");
    launch.reinstate("ben");
    assert_eq!(launch.swap_or_wait("ben", &["beta"]).row().referral_hold, Some(SameIp));

    launch.entry("ana").has_referrals(0);
}

#[test]
fn a_burst_is_held_until_ten_minutes_have_passed() {
    let mut launch = with_ana().with(json!({ "referral_burst": 2 }));
    let refer =
        |launch: &mut List, name, network| launch.submit(launch.visitor("ana", name, network)).row().referral_hold;

    assert_eq!(["ben", "cy", "dee"].map(|name| refer(&mut launch, name, Network::Visitors)), [None, None, Some(Burst)]);
    assert_eq!(refer(&mut launch, "eli", Network::Unknown), None, "a backend sets its own pace");
    launch.wait("599s");
    assert_eq!(refer(&mut launch, "fay", Network::Visitors), Some(Burst));
    launch.wait("1s");
    assert_eq!(refer(&mut launch, "gus", Network::Visitors), None);
}

#[test]
fn an_imported_referral_is_taken_as_it_was() {
    let mut launch = with_ana();

    launch.submit(Signup { imported: true, ..launch.referred_by("ana", "b@mailinator.com") });

    launch.entry("ana").has_referrals(1);
}

#[test]
fn the_leaderboard_follows_credit_and_drops_those_who_have_gone() {
    let mut launch = with_ana();
    for (name, friends) in [("ben", 1), ("cy", 3), ("dee", 1)] {
        launch.ask(name);
        launch.refer(name, friends);
    }
    let [ben, cy, dee] = ["ben", "cy", "dee"].map(|name| launch.id(name));
    assert_eq!(Vec::from_iter(launch.state.top_referrers()), [cy, ben, dee]);

    launch.act(STAFF, "cy", Action::Disqualify);
    launch.refer("dee", 1);

    assert_eq!(Vec::from_iter(launch.state.top_referrers()), [dee, ben]);
    assert_eq!(Vec::from_iter(launch.rows.load().top_referrers()), [dee, ben]);
}
