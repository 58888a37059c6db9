//! The messages that a student asks for: a sign-in link, and their schedule.

use seatline_core::{Credits, Entry, Head, List, Message, MessageKind, Person, Status};
use seatline_engine::Links;

use crate::letter::{Letter, Step, step};
use crate::wording::{counted, grouped, section_in_full};

pub(crate) fn schedule_step(links: &Links, head: &Head) -> Step {
    step("See your schedule", links.absolute(format_args!("/l/{}/schedule", head.slug)))
}

impl Letter {
    pub fn about_person(links: &Links, list: &List, person: &Person, message: &Message) -> Option<Self> {
        let head = list.head();
        let (subject, heading, paragraphs, action, footnote) = match message.kind {
            MessageKind::SignIn => {
                let minutes = Message::SIGN_IN_LINK.as_secs() / 60;
                (
                    format!("Sign in to {}", head.name),
                    "Your sign-in link",
                    vec![format!(
                        "It works for {minutes} minutes. Anyone who has it can act as you, so do not pass it on."
                    )],
                    step("Sign in", links.sign_in_url(head, person, message.at)),
                    "Someone entered your address on our sign-in page. If that was not you, ignore this message.",
                )
            }
            MessageKind::Schedule => (
                format!("Your schedule for {}", head.name),
                "Your schedule",
                schedule(list, person),
                schedule_step(links, head),
                "You asked for this message. It shows your schedule as it stood when it was sent.",
            ),
            _ => return None,
        };
        Some(Self {
            list_name: head.name.clone(),
            subject,
            heading: heading.into(),
            paragraphs,
            action,
            extras: Vec::new(),
            footnote: footnote.into(),
            unsubscribe_url: None,
        })
    }
}

fn schedule(list: &List, person: &Person) -> Vec<String> {
    let (enrolled, others): (Vec<_>, Vec<_>) =
        list.entries_of(person.id).map(|entry| &**entry).partition(|entry| entry.status == Status::Joined);
    let credits: Credits = enrolled.iter().map(|entry| list.credits_of(entry)).sum();
    let sections = counted(enrolled.iter().map(|entry| entry.granted.len()).sum(), "section");
    let summary = match enrolled.len() {
        0 => "You are not enrolled in anything yet.".to_owned(),
        _ if credits == Credits::default() => format!("You are enrolled in {sections}."),
        _ => format!("You are enrolled in {sections}, for {credits} credits."),
    };
    let lines = enrolled.into_iter().chain(others).flat_map(|entry: &Entry| {
        let standing = match list.position(entry) {
            Some(position) => format!("#{} in line: ", grouped(position)),
            None if entry.status == Status::Invited => "Offered to you: ".to_owned(),
            None => String::new(),
        };
        entry.pools().iter().map(move |pool| format!("{standing}{}", section_in_full(&list.pool(*pool).spec)))
    });
    let zone = format!("Times are in {}.", list.head().time_zone);
    [summary].into_iter().chain(lines).chain([zone]).collect()
}
