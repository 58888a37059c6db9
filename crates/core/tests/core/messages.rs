//! Which messages are written, and which are still worth sending when their turn comes.

use seatline_core::MessageKind::{self, Confirm, Expired, Joined, Lapsed, Link, MovedUp, Offer, Waiting};
use seatline_core::{Action, Actor, Command, Contact, Outcome, Signup, Who};
use serde_json::json;

use crate::harness::{List, contact};

impl List {
    /// What a mail worker that had fallen behind until now would still send to this entry.
    fn owed(&self, name: &str) -> Vec<MessageKind> {
        let entry = self.row(name);
        let theirs = self.rows.messages.iter().filter(|message| message.about.entry() == Some(entry.id));
        let owed = theirs.filter(|message| message.is_owed(Some(entry), &self.rows.people[&entry.person], self.now));
        owed.map(|message| message.kind).collect()
    }

    fn send_links(&mut self, name: &str) {
        assert_eq!(self.run(Actor::Guest, Command::SendLinks(Box::new(contact(name)))).result, Ok(Outcome::Done));
    }
}

#[test]
fn an_address_submitted_twenty_times_gets_three_mails() {
    let mut launch = List::launch();
    let first = launch.sign_up("ana").row();

    for _ in 1..20 {
        assert_eq!(launch.sign_up("ana").row(), first);
    }

    assert_eq!(launch.mail("ana"), [Confirm; 3]);
}

#[test]
fn asking_for_a_lost_link_shares_the_allowance_which_returns_after_six_hours() {
    let mut launch = List::launch();
    launch.sign_up("ana");
    (0..5).for_each(|_| launch.send_links("ana"));

    launch.wait("5h 59m");
    launch.send_links("ana");
    assert_eq!(launch.mail("ana"), [Confirm; 3]);

    launch.wait("1m");
    launch.send_links("ana");
    assert_eq!(launch.mail("ana"), [Confirm; 4]);
}

#[test]
fn confirming_renews_the_allowance() {
    let mut launch = List::launch();
    (0..5).for_each(|_| launch.sign_up("ana").is_ok());

    launch.confirm("ana");
    launch.send_links("ana");

    assert_eq!(launch.mail("ana"), [Confirm, Confirm, Confirm, Waiting, Link]);
}

#[test]
fn asking_for_the_links_of_an_unknown_address_gets_the_same_answer_and_no_mail() {
    let mut launch = List::launch();

    launch.send_links("ana");

    assert_eq!((launch.rows.messages.len(), launch.rows.people.len()), (0, 0));
}

#[test]
fn the_first_mails_state_the_position() {
    let mut launch = List::launch();
    launch.crowd(2);

    launch.sign_up("ana");
    launch.cancel("guest1");
    launch.confirm("ana");

    let stated: Vec<_> = launch.rows.messages[2..].iter().map(|message| (message.kind, message.position)).collect();
    assert_eq!(stated, [(Confirm, Some(3)), (Waiting, Some(2))]);
}

#[test]
fn unsubscribing_twice_works_and_keeps_the_place() {
    let mut launch = List::launch();
    launch.ask("ana");

    launch.act(Actor::Guest, "ana", Action::Subscribe(false)).is_waiting_at(1);
    launch.act(Actor::Guest, "ana", Action::Subscribe(false)).is_waiting_at(1).is_a_repeat();

    assert_eq!(launch.owed("ana"), []);
    launch.act(Actor::Guest, "ana", Action::Subscribe(true));
    assert_eq!(launch.owed("ana"), [Waiting]);
}

#[test]
fn unsubscribing_does_not_stop_offers_or_links() {
    let mut launch = List::launch();
    launch.ask("ana");
    launch.act(Actor::Guest, "ana", Action::Subscribe(false));

    launch.invite_top(1);
    launch.wait("7d");
    launch.send_links("ana");

    assert_eq!(launch.mail("ana"), [Waiting, Offer, Link]);
}

#[test]
fn a_message_is_owed_only_while_it_is_true() {
    let mut launch = List::launch();
    launch.sign_up("ana");
    assert_eq!(launch.owed("ana"), [Confirm]);
    launch.confirm("ana");
    assert_eq!(launch.owed("ana"), [Waiting]);
    launch.invite_top(1);
    assert_eq!(launch.owed("ana"), [Offer]);
    launch.sleep("7d");
    assert_eq!(launch.owed("ana"), []);
    launch.wait("1s");
    assert_eq!(launch.owed("ana"), [Waiting, Lapsed]);
    launch.invite_top(1);
    assert_eq!(launch.owed("ana"), [Offer]);
    launch.accept("ana");
    launch.send_links("ana");
    assert_eq!(launch.owed("ana"), [Joined, Link]);
    launch.cancel("ana");
    assert_eq!(launch.owed("ana"), []);
}

#[test]
fn news_of_an_expiry_is_dropped_once_the_entry_is_reinstated() {
    let mut launch = List::launch().with(json!({ "max_offers": 1 }));
    launch.ask("ana");
    launch.invite_top(1);
    launch.wait("7d");
    assert_eq!(launch.owed("ana"), [Expired]);

    launch.reinstate("ana");

    assert!(!launch.owed("ana").contains(&Expired));
}

#[test]
fn only_the_latest_lapse_is_worth_a_mail() {
    let mut launch = List::launch();
    launch.ask("ana");

    for _ in 0..2 {
        launch.invite_top(1);
        launch.wait("7d");
    }

    assert_eq!(launch.owed("ana"), [Waiting, Lapsed]);
}

#[test]
fn a_burst_of_referrals_ends_in_one_mail() {
    let mut launch = List::launch();
    launch.crowd(20);

    launch.refer("guest20", 3);
    launch.refer("guest1", 1);

    assert_eq!(launch.owed("guest20"), [Waiting, MovedUp]);
    assert_eq!(launch.mail("guest1"), [Waiting]);
}

#[test]
fn someone_with_no_address_is_written_no_mail() {
    let mut door = List::restaurant().pool("tables", 1);
    door.submit(Signup::new(Who::Contact(Contact { name: Some("sam".into()), ..Contact::default() })));

    door.invite_top(1);

    assert_eq!((door.mail("sam"), door.row("sam").offer.as_ref().unwrap().channel), (vec![], None));
}

#[test]
fn a_student_is_mailed_about_a_promotion_but_not_about_their_own_click() {
    let mut term = List::term().pool("cs", 0);
    let ana = term.put_on_roster("ana");
    let signup = Signup { wait: Some(true), ..Signup::new(Who::Person(ana)) };
    term.run(Actor::Student(ana), Command::Join(Box::new(signup))).is_waiting_at(1);

    term.release("cs", 1);

    assert_eq!(term.mail("ana"), [Joined]);
}
