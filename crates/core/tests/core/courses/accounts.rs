//! A student's record is their own, and their inbox cannot be flooded.

use std::time::Duration;

use seatline_core::{
    AccountChange, Action, Actor, Command, MessageKind, RefusalCode, SignInToken, Signup, Status, WaitReason,
};
use serde_json::json;

use super::campus::major;
use crate::harness::{List, STAFF, codes, contact, signup};
use crate::reply::Reply;

fn type_address(term: &mut List, name: &str, pool: &str) -> Reply {
    term.submit_as_guest(Signup { pools: codes(&[pool]), wait: Some(true), ..signup(name) })
}

fn ask_for_link(term: &mut List, name: &str) -> Reply {
    term.run(Actor::Guest, Command::SendSignInLink(contact(name).email.expect("an address")))
}

#[test]
fn a_guest_who_types_a_students_address_is_refused_just_as_a_stranger_is() {
    for confirm in ["sign_in", "email"] {
        let term = List::term().with(json!({ "confirm": confirm }));
        let term = term.pool_with("A", 9, json!({ "restricted_to": ["majors"] })).student("enrolled", major());
        let mut term = term.student("member", major()).student("held", json!({ "holds": ["fees"] }));
        term.enroll("enrolled", &["A"]).is_joined();

        let to_a_stranger = type_address(&mut term, "stranger", "A").result;

        for name in ["enrolled", "member", "held"] {
            assert_eq!(type_address(&mut term, name, "A").result, to_a_stranger, "{name}");
        }
    }
}

#[test]
fn the_guest_form_is_no_way_round_a_hold_or_the_limit_on_lines() {
    let term = List::term().with(json!({ "confirm": "email", "max_lines": 1 })).pool("A", 9).pool("B", 0);
    let mut term = term.student("ana", json!({ "holds": ["fees"] }));

    type_address(&mut term, "ana", "A").is(Status::Unconfirmed);
    term.confirm("ana").because(WaitReason::NotEligible);

    type_address(&mut term, "ana", "B").is(Status::Unconfirmed);
    term.confirm("ana").is_refused(RefusalCode::LineLimit);
}

#[test]
fn a_student_reaches_neither_the_entries_nor_the_account_of_another() {
    let mut term = List::term().pool("A", 9);
    term.enroll("ana", &["A"]);
    let (person, ben) = (term.person("ana"), Actor::Student(term.rostered("ben")));

    term.act(ben, "ana", Action::Cancel).is_not_found();
    term.change_account(ben, "ana", AccountChange::MailSchedule).is_not_found();
    term.run(ben, Command::SubmitCart { person, all_or_nothing: false }).is_not_found();
}

#[test]
fn three_sign_in_links_go_out_in_half_an_hour_and_the_answer_never_varies() {
    let mut term = List::term().student("ana", json!({}));
    let to_a_stranger = ask_for_link(&mut term, "stranger").result;

    for _ in 0..5 {
        assert_eq!(ask_for_link(&mut term, "ana").result, to_a_stranger);
    }
    assert_eq!(term.mail("ana"), [MessageKind::SignIn; 3]);

    term.wait("30m");
    ask_for_link(&mut term, "ana");
    assert_eq!(term.mail("ana").len(), 4);
}

#[test]
fn revoking_sign_ins_voids_unsent_links_and_allows_a_new_one() {
    let mut term = List::term().student("ana", json!({}));
    for _ in 0..3 {
        ask_for_link(&mut term, "ana");
    }

    term.change_account(STAFF, "ana", AccountChange::RevokeSignIns);
    ask_for_link(&mut term, "ana");

    let ana = &term.rows.people[&term.person("ana")];
    let owed: Vec<_> = term.rows.messages.iter().map(|link| link.is_owed(None, ana, term.now)).collect();
    assert_eq!(owed, [false, false, false, true]);
}

#[test]
fn a_schedule_is_mailed_thirty_times_an_hour() {
    let mut term = List::term();
    let ana = Actor::Student(term.rostered("ana"));
    let mail = |term: &mut List| term.change_account(ana, "ana", AccountChange::MailSchedule);

    (0..30).for_each(|_| mail(&mut term).is_ok());
    mail(&mut term).is_refused(RefusalCode::TooManyMails);
    term.wait("1h");
    mail(&mut term).is_ok();

    assert_eq!(term.mail("ana"), [MessageKind::Schedule; 31]);
}

#[test]
fn a_link_is_spent_once_and_spent_tokens_are_forgotten_after_they_expire() {
    let mut term = List::term();
    let person = term.rostered("ana");
    let token = |term: &List, id| SignInToken { id, expires_at: term.now.plus(Duration::from_secs(1_800)) };
    let (ana, link) = (Actor::Student(person), token(&term, 1));
    let use_link = AccountChange::UseSignInLink { link, written_at: term.now };
    term.change_account(ana, "ana", use_link.clone()).is_ok();
    term.change_account(ana, "ana", use_link.clone()).is_refused(RefusalCode::AlreadyRedeemed);

    term.wait("2h");
    let session = token(&term, 2);
    term.change_account(ana, "ana", AccountChange::SignOut(session)).is_ok();

    assert_eq!(term.state.student_of(person).expect("a student").account.spent, [session]);
    term.change_account(ana, "ana", use_link).is_refused(RefusalCode::AlreadyRedeemed);
}
