//! Earning, losing and promising referral credit.

use seatline_core::{Action, Edit, ReferralCode, ReferralGoal, Signup, Status};
use serde_json::json;

use crate::harness::{List, STAFF, codes, contact, signup};

impl List {
    pub fn referred_by(&self, referrer: &str, name: &str) -> Signup {
        Signup { referred_by: Some(self.row(referrer).code), ..signup(name) }
    }

    /// Brings in new, confirmed friends.
    pub fn refer(&mut self, referrer: &str, friends: u32) {
        for _ in 0..friends {
            let name = format!("friend{}", self.state.next_entry());
            self.submit(self.referred_by(referrer, &name)).is_new();
        }
    }
}

fn ana_has_referred_ben() -> List {
    let mut launch = List::launch();
    launch.ask("ana");
    launch.submit(launch.referred_by("ana", "ben"));
    launch.entry("ana").has_referrals(1);
    launch
}

#[test]
fn referring_another_spelling_of_your_own_address_makes_no_entry_and_no_credit() {
    let mut launch = List::launch();
    let ann = launch.ask("ann@gmail.com").row();

    for alias in ["ann+1@gmail.com", "a.nn@googlemail.com"] {
        launch.submit_as_guest(launch.referred_by("ann@gmail.com", alias)).is_a_repeat().has_referrals(0);
    }

    assert_eq!(launch.rows.entries.len(), 1);
    assert_eq!(launch.rows.contacts[&ann.person].email.as_ref().unwrap().as_str(), "ann@gmail.com");
}

#[test]
fn a_second_entry_of_your_own_is_no_referral() {
    let mut launch = List::launch().pool("beta", 5).with(json!({ "one_entry_per": "pool" }));
    launch.ask_for("ana", &["access"]);

    launch.submit(Signup { pools: codes(&["beta"]), ..launch.referred_by("ana", "ana") }).is_new();

    launch.entry("ana:access").has_referrals(0);
}

#[test]
fn a_referral_is_credited_once_and_only_on_confirmation() {
    let mut launch = List::launch();
    launch.ask("ana");
    for friend in ["ben", "cy", "dee", "eli", "fay"] {
        launch.submit_as_guest(launch.referred_by("ana", friend));
    }
    launch.entry("ana").has_referrals(0);

    launch.confirm("cy");
    launch.confirm("cy");

    launch.entry("ana").has_referrals(1);
}

#[test]
fn credit_is_taken_back_when_the_friend_goes_and_returns_when_they_are_reinstated() {
    for exit in [Action::Cancel, Action::Disqualify] {
        let mut launch = ana_has_referred_ben();

        launch.act(STAFF, "ben", exit);
        launch.entry("ana").has_referrals(0);

        launch.reinstate("ben");
        launch.entry("ana").has_referrals(1);
    }
}

#[test]
fn credit_is_taken_back_only_once() {
    let mut launch = ana_has_referred_ben();
    launch.refer("ana", 1);

    launch.cancel("ben");
    launch.act(STAFF, "ben", Action::Disqualify).is(Status::Disqualified);

    launch.entry("ana").has_referrals(1);
}

#[test]
fn a_friend_who_joins_again_and_again_counts_once() {
    let mut launch = ana_has_referred_ben();

    launch.cancel("ben");
    launch.submit(launch.referred_by("ana", "ben")).is_new();
    launch.invite(&["ben"]);
    launch.decline("ben").is(Status::Declined);
    launch.submit(launch.referred_by("ana", "ben")).is_new();

    launch.entry("ana").has_referrals(1);
}

#[test]
fn credit_is_kept_true_while_the_referrer_is_away() {
    let mut launch = ana_has_referred_ben();
    launch.refer("ana", 1);
    launch.cancel("ana");

    launch.cancel("ben");

    launch.reinstate("ana").has_referrals(1);
}

#[test]
fn credit_follows_a_friend_through_a_swap() {
    let mut launch = ana_has_referred_ben().pool("beta", 5);

    launch.swap_or_wait("ben", &["beta"]).is_new();
    launch.entry("ana").has_referrals(1);

    launch.cancel("ben");
    launch.entry("ana").has_referrals(0);
}

#[test]
fn credit_follows_a_waiting_swap_that_is_changed() {
    let mut term = List::term().pool("a", 5).pool("b", 5).pool("c", 0).pool("d", 0);
    term.ask_for("ana", &["a"]);
    for pool in ["a", "b"] {
        term.submit(Signup { pools: codes(&[pool]), ..term.referred_by("ana", "ben") });
    }
    term.cancel("ben:a");
    term.swap_or_wait("ben:b", &["c"]);
    term.swap_or_wait("ben:b", &["d"]);

    term.cancel("ben:d");
    term.cancel("ben:b");

    term.entry("ana").has_referrals(0);
}

#[test]
fn an_unknown_code_does_not_block_a_signup() {
    let mut launch = List::launch();

    let reply = launch.submit(Signup { referred_by: "ZZZZZZZZ".parse().ok(), ..signup("ana") });

    assert_eq!(reply.is_waiting_at(1).row().referrer, None);
}

#[test]
fn the_code_on_the_thank_you_page_credits_its_owner_even_before_they_confirm() {
    let mut launch = List::launch();
    launch.sign_up("ana");
    let shared = ReferralCode::sharing(contact("ANA+x@example.org").email_key(launch.rows.head.salt).unwrap());
    assert_ne!(shared, launch.row("ana").code);

    launch.submit(Signup { referred_by: shared.to_string().parse().ok(), ..signup("ben") });

    launch.confirm("ana").has_referrals(1);
}

#[test]
fn a_code_survives_being_retyped() {
    assert_eq!(" 7kq2mOlI ".parse::<ReferralCode>().unwrap().to_string(), "7KQ2M011");
    for malformed in ["", " ", &"x".repeat(201)] {
        assert!(malformed.parse::<ReferralCode>().is_err(), "{malformed}");
    }
}

#[test]
fn a_foreign_code_is_kept_if_short_and_otherwise_has_an_alias() {
    let code = |text: &str| text.parse::<ReferralCode>().unwrap();
    for short in ["0", "00", "ab", "aB", "7KQ2M01U", "ann-lee_99", "__________"] {
        assert_eq!(code(short).to_string(), short);
    }
    for long in ["ann-lee_999", "7KQ2M0é", "3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b"] {
        assert_eq!(code(&code(long).to_string()), code(long));
        assert_ne!(code(&format!("{long}0")), code(long));
    }
}

#[track_caller]
fn keeps_its_promise(mut launch: List, name: &str, friends: u32, position: u32) {
    assert_eq!(launch.state.referral_goal(launch.row(name)), Some(ReferralGoal { friends, position }));
    launch.refer(name, friends);
    launch.confirm(name).is_waiting_at(position);
}

fn line_of_forty() -> List {
    let mut launch = List::launch();
    launch.crowd(40);
    launch
}

#[test]
fn the_referral_goal_is_what_the_referrals_then_do() {
    keeps_its_promise(line_of_forty(), "guest40", 3, 25);
}

#[test]
fn the_referral_goal_holds_for_someone_yet_to_confirm() {
    let mut launch = line_of_forty();
    launch.sign_up("ana");
    keeps_its_promise(launch, "ana", 3, 26);
}

#[test]
fn the_referral_goal_asks_for_no_more_friends_than_it_takes() {
    keeps_its_promise(line_of_forty(), "guest4", 1, 1);
}

#[test]
fn the_referral_goal_asks_for_more_friends_when_three_would_change_nothing() {
    let mut launch = line_of_forty();
    launch.boost("guest1", 22);
    keeps_its_promise(launch, "guest2", 5, 1);
}

#[test]
fn the_referral_goal_allows_for_friends_who_would_themselves_go_ahead() {
    let mut launch = line_of_forty();
    for number in 21..=40 {
        launch.edit(&format!("guest{number}"), Edit { tier: Some(1), ..Edit::default() });
    }
    keeps_its_promise(launch, "guest40", 3, 28);
}

#[test]
fn there_is_no_referral_goal_where_referrals_would_not_help() {
    let mut launch = line_of_forty();
    assert_eq!(launch.state.referral_goal(launch.row("guest1")), None);

    launch.set(json!({ "spots_per_referral": 0 }));
    assert_eq!(launch.state.referral_goal(launch.row("guest40")), None);
}
