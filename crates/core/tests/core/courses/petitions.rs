//! Asking for a rule to be lifted, and permission codes.

use seatline_core::MessageKind::{PetitionAnswered, PetitionWaiting};
use seatline_core::RefusalCode::{InvalidTransition, Permission};
use seatline_core::{AccountChange, Actor, Command, Decider, Decision, PetitionState, Rule, Status};
use serde_json::json;

use super::campus::both;
use crate::harness::{List, STAFF};
use crate::reply::Reply;

fn term() -> List {
    let taught =
        |name: &str| json!({ "permission_required": true, "instructor_emails": [format!("{name}@example.org")] });
    List::term().pool_with("seminar", 1, taught("Prof")).pool_with("other", 9, taught("rival"))
}

fn prompts(term: &List) -> usize {
    term.rows.messages.iter().filter(|message| message.kind == PetitionWaiting).count()
}

#[test]
fn an_approval_lifts_the_rule_enrolls_the_student_and_tells_them_once() {
    let mut term = term();
    term.enroll("ana", &["seminar"]).is_refused(Permission);
    term.petition("ana", &["seminar"]).is_ok();

    term.answer("prof", "ana", true).is_ok();
    term.answer("prof", "ana", true).is_ok();

    assert_eq!((term.schedule("ana"), term.mail("ana")), (vec!["seminar"], vec![PetitionAnswered]));
    term.enroll("ana", &["other"]).is_refused(Permission);
}

#[test]
fn an_approval_takes_no_seat_from_those_who_wait() {
    let mut term = term();
    for name in ["ana", "ben", "cy"] {
        term.petition(name, &["seminar"]).is_ok();
    }
    for name in ["cy", "ben", "ana"] {
        term.answer("prof", name, true).is_ok();
    }

    term.entry("cy").is_joined();
    term.entry("ben").is_waiting_at(1);
    term.entry("ana").is_waiting_at(2);
}

#[test]
fn only_the_sections_own_instructor_or_staff_can_answer() {
    let mut term = term();
    term.petition("ana", &["seminar"]).is_ok();
    let (person, petition) = (term.person("ana"), term.petitions("ana")[0].id);
    let approval = || Command::Decide { person, decision: Decision::Answer { petition, approves: true, note: None } };

    term.answer("rival", "ana", true).is_not_found();
    term.run(Actor::Student(person), approval()).is_not_found();
    term.run(Actor::Faculty(person), approval()).is_not_found();
    term.run(STAFF, approval()).is_ok();
}

#[test]
fn a_student_who_teaches_does_not_answer_their_own_petition() {
    let mut term = term().student("prof", json!({}));
    term.petition("prof", &["seminar"]).is_ok();

    term.answer("prof", "prof", true).is_not_found();

    let (student, petition) = (term.state.student_of(term.person("prof")).unwrap(), &term.petitions("prof")[0]);
    assert_eq!(term.state.decider_of(student, petition.rule, petition.pool).0, Decider::Registrar);
}

#[test]
fn what_was_asked_or_denied_is_not_asked_again_but_can_still_be_approved() {
    let mut term = term();
    term.petition("ana", &["seminar"]).is_ok();
    term.petition("ana", &["seminar"]).is_refused(InvalidTransition);
    term.answer("prof", "ana", false).is_ok();
    term.petition("ana", &["seminar"]).is_refused(InvalidTransition);
    assert!(term.schedule("ana").is_empty());

    term.answer("prof", "ana", true).is_ok();

    assert_eq!(term.schedule("ana"), ["seminar"]);
    term.answer("prof", "ana", false).is_refused(InvalidTransition);
}

#[test]
fn a_withdrawn_petition_enrolls_nobody() {
    let mut term = term();
    term.petition("ana", &["seminar"]).is_ok();
    let withdrawal = AccountChange::WithdrawPetition(term.petitions("ana")[0].id);
    term.change_account(Actor::Student(term.person("ana")), "ana", withdrawal).is_ok();

    term.answer("prof", "ana", true).is_refused(InvalidTransition);
    term.petition("ana", &["seminar"]).is_ok();
}

#[test]
fn each_rule_goes_to_its_own_decider_and_the_last_approval_enrolls() {
    let mut term = term().student("ana", json!({ "holds": ["advising"], "advisers": ["guide@example.org"] }));
    term.petition("ana", &["seminar"]).is_ok();
    assert_eq!(Vec::from_iter(term.petitions("ana").iter().map(|it| it.rule)), [Rule::Hold, Rule::Permission]);

    term.answer("guide", "ana", true).is_not_found();
    term.answer("prof", "ana", true).is_ok();
    assert!(term.schedule("ana").is_empty());
    term.decide_as("guide", "ana", Decision::LiftAdvisingHolds).is_ok();

    assert_eq!((term.schedule("ana"), term.petitions("ana")[0].state), (vec!["seminar"], PetitionState::Approved));
}

#[test]
fn nothing_can_be_asked_about_a_rule_without_a_decider_or_a_hold_for_fees() {
    let mut term = List::term().pool("full", 0).pool("free", 9).student("ben", json!({ "holds": ["fees"] }));

    term.petition("ana", &["full"]).is_refused(InvalidTransition);
    term.petition("ana", &["free"]).is_refused(InvalidTransition);
    term.petition("ben", &["free"]).is_refused(InvalidTransition);
}

#[test]
fn an_instructor_is_mailed_once_a_day_until_they_answer() {
    let mut term = term();
    term.petition("ana", &["seminar"]).is_ok();
    term.petition("ben", &["seminar"]).is_ok();
    assert_eq!(prompts(&term), 1);

    term.answer("prof", "ana", false).is_ok();
    term.petition("cy", &["seminar"]).is_ok();
    term.wait("25h");
    term.petition("di", &["seminar"]).is_ok();

    assert_eq!(prompts(&term), 3);
}

fn with_lectures_and_a_lab() -> List {
    let section = |component: &str| json!({ "course": "CH 1", "component": component });
    let by_permission =
        both(section("Lecture"), json!({ "permission_required": true, "instructor_emails": ["prof@example.org"] }));
    let term = List::term().pool_with("honors", 9, by_permission).pool_with("plain", 9, section("Lecture"));
    term.pool_with("lab", 1, section("Lab"))
}

#[test]
fn an_approval_takes_no_seat_that_the_student_has_got_since_asking() {
    let mut term = with_lectures_and_a_lab();
    term.petition("ana", &["honors"]).is_ok();
    term.enroll("ana", &["plain", "lab"]).is_joined();

    term.answer("prof", "ana", true).is_ok();

    assert_eq!(term.schedule("ana"), ["lab", "plain"]);
}

#[test]
fn an_approval_swaps_the_section_that_the_student_agreed_to_leave_and_keeps_the_lab() {
    let mut term = with_lectures_and_a_lab();
    term.enroll("ana", &["plain", "lab"]).is_joined();
    term.enroll_or_wait("ben", &["lab"]).is_waiting_at(1);
    term.petition("ana", &["honors"]).is_ok();

    term.answer("prof", "ana", true).is_ok();

    assert_eq!(term.schedule("ana"), ["honors", "lab"]);
}

fn change(term: &mut List, code: &str, patch: serde_json::Value) {
    let patch = serde_json::from_value(patch).expect("an object");
    term.run(STAFF, Command::UpdatePool { code: code.into(), patch }).is_ok();
}

#[test]
fn a_petition_is_closed_and_its_student_told_when_its_section_or_term_ends() {
    let mut term = term();
    term.petition("ana", &["seminar"]).is_ok();
    term.petition("ben", &["other"]).is_ok();

    change(&mut term, "seminar", json!({ "cancelled": true }));
    assert!(term.petitions("ben")[0].is_open());
    term.run(STAFF, Command::Archive(true)).is_ok();

    for name in ["ana", "ben"] {
        assert_eq!((term.petitions(name)[0].state, term.mail(name)), (PetitionState::Closed, vec![PetitionAnswered]));
    }
}

#[test]
fn petitions_are_granted_in_the_order_of_asking_when_their_rule_goes() {
    let mut term = term().student("ana", json!({}));
    term.petition("ben", &["seminar"]).is_ok();
    term.petition("ana", &["seminar"]).is_ok();

    change(&mut term, "seminar", json!({ "permission_required": false }));

    term.entry("ben").is_joined();
    term.entry("ana").is_waiting_at(1);
    assert_eq!(term.state.open_petitions().count(), 0);
}

#[test]
fn a_sections_new_instructor_is_told_of_what_waits() {
    let mut term = term();
    term.petition("ana", &["seminar"]).is_ok();

    change(&mut term, "seminar", json!({ "capacity": 2 }));
    assert_eq!(prompts(&term), 1);
    change(&mut term, "seminar", json!({ "instructor_emails": ["new@example.org"] }));
    assert_eq!(prompts(&term), 2);
}

fn use_code(term: &mut List, name: &str, pool: &str, code: &str) -> Reply {
    let actor = Actor::Student(term.rostered(name));
    term.change_account(actor, name, AccountChange::UseCode { pool: pool.into(), code: code.into() })
}

#[test]
fn a_code_gives_one_student_permission_for_one_section() {
    let mut term = term();
    let person = term.faculty("prof");
    let make =
        |pool: &str| Command::Account { person, change: AccountChange::MakeCodes { pool: pool.into(), count: 1 } };
    term.run(Actor::Faculty(person), make("other")).is_not_found();
    term.run(Actor::Faculty(person), make("seminar")).is_ok();
    let code = term.state.signer(person).unwrap().account.codes[0].code.to_string();

    term.rostered("prof");
    use_code(&mut term, "ana", "other", &code).is_refused(Permission);
    use_code(&mut term, "ana", "seminar", &code.to_lowercase()).is_ok();
    use_code(&mut term, "ben", "seminar", &code).is_refused(Permission);

    term.enroll("ana", &["seminar"]).is(Status::Joined);
}
