use seatline_core::{AccountChange, Action, Actor, Command, Contact, Edit, Preset, RefusalCode, Rule, Signup, Status};
use serde_json::json;

use crate::harness::{List, STAFF, contact, join, signup};

impl List {
    fn erase(&mut self, name: &str) {
        self.act(Actor::Guest, name, Action::Erase).is_ok();
    }

    /// What the retention job does, and whether the entry is erased afterwards.
    fn is_anonymised(&mut self, name: &str) -> bool {
        self.act(Actor::System, name, Action::Anonymise).row().is_erased()
    }

    fn knows(&self, name: &str) -> bool {
        self.rows.contacts[&self.person(name)] != Contact::default()
    }

    /// Ana refers Ben, who is invited and declines, which leaves her the credit.
    fn with_an_ended_referral() -> Self {
        let mut launch = Self::launch();
        let referred_by = Some(launch.ask("ana").row().code);
        launch.submit(Signup { referred_by, ..signup("ben") });
        launch.invite(&["ben"]);
        launch.decline("ben");
        launch.entry("ana").has_referrals(1);
        launch
    }
}

#[test]
fn an_erased_entrys_seat_goes_to_the_line() {
    let mut gig = List::event().pool("floor", 1);
    gig.ask("ana").is_joined();
    gig.ask("ben");

    gig.erase("ana");

    gig.entry("ana").is(Status::Cancelled);
    gig.entry("ben").is_invited();
    assert!(!gig.knows("ana"));
}

#[test]
fn an_erased_address_joins_afresh_even_in_the_same_batch() {
    let mut launch = List::launch();
    let first = launch.ask("ana").row();

    let replies = launch.at_once([(STAFF, launch.command("ana", Action::Erase)), (STAFF, join("ana"))]);

    assert_ne!(replies[1].is_new().row().person, first.person);
    assert_eq!(launch.rows.contacts[&launch.person("ana")], contact("ana"));
}

#[test]
fn a_contact_stays_while_any_entry_keeps_it_even_an_ended_one() {
    let mut launch = List::launch();
    let first = launch.ask("ana").row().id;
    launch.cancel("ana");
    launch.ask("ana");

    launch.erase("ana");
    assert!(launch.knows("ana"));

    launch.run(STAFF, Command::Entry { id: first, action: Action::Erase, note: None });
    assert!(!launch.knows("ana"));
}

#[test]
fn erasure_reaches_the_entries_that_a_swap_left_behind() {
    let mut gig = List::event().pool("floor", 1).pool("balcony", 1);
    gig.ask_for("ana", &["floor"]);
    gig.swap("ana", &["balcony"]);

    gig.erase("ana:balcony");

    assert!(gig.row("ana:floor").is_erased() && !gig.knows("ana"));
}

#[test]
fn erasure_takes_a_referral_back_and_retention_does_not() {
    let (mut erased, mut outlived) = (List::with_an_ended_referral(), List::with_an_ended_referral());

    erased.erase("ben");
    outlived.sleep("60d");
    assert!(outlived.is_anonymised("ben"));

    erased.entry("ana").has_referrals(0);
    outlived.entry("ana").has_referrals(1);
}

#[test]
fn an_erased_entry_cannot_come_back_or_be_given_data() {
    let mut launch = List::launch();
    launch.ask("ana");
    launch.erase("ana");

    launch.reinstate("ana").is_refused(RefusalCode::InvalidTransition);
    launch
        .edit("ana", Edit { source: Some("ad".into()), ..Edit::default() })
        .is_refused(RefusalCode::InvalidTransition);
    launch.act(STAFF, "ana", Action::Erase).is_a_repeat();
}

#[test]
fn each_stage_is_kept_for_its_own_period_and_a_place_in_line_for_ever() {
    let mut gig = List::event().pool("floor", 1);
    let names = ["unconfirmed", "left", "seated", "waiting"];
    gig.sign_up("unconfirmed");
    for name in ["seated", "left", "waiting"] {
        gig.ask(name);
    }
    gig.cancel("left");

    for (days, anonymised) in [("6d", 0), ("1d", 1), ("52d", 1), ("1d", 2), ("304d", 2), ("1d", 3), ("366d", 3)] {
        gig.sleep(days);
        let found = names.map(|name| gig.is_anonymised(name));
        assert_eq!(found, std::array::from_fn(|index| index < anonymised), "after another {days}");
    }

    gig.entry("unconfirmed").is(Status::Cancelled);
    gig.entry("seated").is_joined().holds(&["floor"]);
    gig.entry("waiting").is_waiting_at(1);
}

#[test]
fn a_seat_for_something_yet_to_start_is_counted_from_its_start() {
    let mut gig = List::event().pool_with("floor", 1, json!({"starts_at": "2027-12-01T20:00:00Z"}));
    gig.ask("ana");

    gig.sleep("366d");
    assert!(!gig.is_anonymised("ana"));
    gig.sleep("330d");
    assert!(gig.is_anonymised("ana"));
}

#[test]
fn an_ended_application_is_kept_for_a_year_in_case_of_appeal() {
    let mut school = List::of(Preset::Admissions).pool("year-1", 1);
    school.ask("ana");
    school.cancel("ana");

    school.sleep("364d");
    assert!(!school.is_anonymised("ana"));
    school.sleep("1d");
    assert!(school.is_anonymised("ana"));
}

#[test]
fn a_student_stays_on_the_roster_until_they_are_forgotten_themselves() {
    let mut term = List::term().pool("A", 1);
    let ana = term.put_on_roster("ana");
    term.ask_for("ana", &["A"]);
    let change = AccountChange::Override { rule: Rule::Hold, pool: None, note: None };
    term.run(STAFF, Command::Account { person: ana, change }).is_ok();
    term.run(STAFF, Command::Forget(ana)).is_refused(RefusalCode::InvalidTransition);

    term.erase("ana");
    assert!(term.state.student("ana").is_some() && term.knows("ana"));

    term.run(STAFF, Command::Forget(ana)).is_ok();
    assert!(term.state.student("ana").is_none() && !term.knows("ana"));
}
