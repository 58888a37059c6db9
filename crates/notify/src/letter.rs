//! What each kind of message says.
//!
//! No letter repeats anything that a guest typed, so the join form cannot be used to send words to a stranger.

use seatline_core::{Entry, List, Message, MessageKind, PoolId, Status};
use seatline_engine::{Links, Purpose};

use crate::student_letter::schedule_step;
use crate::wording::{a_seat, booking, courses, grouped, offer_heading, referral_goal, referral_terms};

/// The content of a mail, which its text and HTML parts both lay out.
pub(crate) struct Letter {
    pub list_name: String,
    pub subject: String,
    pub heading: String,
    pub paragraphs: Vec<String>,
    /// The one thing to do next.
    pub action: Step,
    pub extras: Vec<Step>,
    pub footnote: String,
    /// A message that is about no entry was asked for, and there is nothing to unsubscribe from.
    pub unsubscribe_url: Option<String>,
}

pub(crate) struct Step {
    pub label: String,
    pub url: String,
}

pub(crate) fn step(label: impl Into<String>, url: String) -> Step {
    Step { label: label.into(), url }
}

impl Letter {
    pub fn about_entry(links: &Links, list: &List, entry: &Entry, message: &Message) -> Option<Self> {
        let head = list.head();
        let (name, seat) = (&head.name, a_seat(head.preset));
        let url = |purpose| links.url(purpose, head.id, entry);
        let position = list.provisional_position(entry).or(message.position).map(grouped).unwrap_or_default();
        let status = || match list.student_of(entry.person) {
            Some(_) => schedule_step(links, head),
            None => step("See your place", url(Purpose::Status)),
        };
        let private_status =
            || step("Your status page, where you can also leave. Keep this link to yourself:", url(Purpose::Status));
        let share = || {
            let spots = head.settings.spots_per_referral;
            let pitch = list.referral_goal(entry).map_or_else(|| referral_terms(spots), referral_goal);
            (spots > 0).then(|| step(format!("{pitch} Share this link:"), links.referral_url(head, entry.code)))
        };
        let mut footnote = format!("You are getting this because you are on the list for {name}.");

        let (subject, heading, text, action, extras) = match message.kind {
            MessageKind::Confirm => {
                footnote = "If you did not sign up, ignore this message and you will not be added.".into();
                let text = match head.settings.walk_in {
                    true => format!(
                        "Confirm your address and you get {seat} if one is free. If not, you'll be #{position} in line."
                    ),
                    false => format!(
                        "Confirm your address and you'll be #{position} in line for {name}. Confirming later costs you no place."
                    ),
                };
                let action = step("Confirm my place", url(Purpose::Confirm));
                (
                    format!("Confirm your place for {name}"),
                    "Confirm your place".into(),
                    text,
                    action,
                    vec![share(), Some(private_status())],
                )
            }
            MessageKind::Waiting => {
                let text = format!("Your place is confirmed. We'll write as soon as we have {seat} for you.");
                (
                    format!("You're #{position} in line for {name}"),
                    format!("You're #{position} in line"),
                    text,
                    status(),
                    vec![share()],
                )
            }
            MessageKind::Link => {
                let text = match entry.status {
                    Status::Waiting => format!("You're #{position} in line. Here is your link again."),
                    _ => "Here is your link again.".into(),
                };
                footnote = "Someone entered your address on our page. If that was not you, nothing has changed.".into();
                (format!("Your link for {name}"), "You're already on the list".into(), text, status(), vec![share()])
            }
            MessageKind::MovedUp => {
                let text = "A friend joined through your link. Thank you!".into();
                (
                    format!("You moved up to #{position} for {name}"),
                    format!("You moved up to #{position}"),
                    text,
                    status(),
                    vec![share()],
                )
            }
            MessageKind::Offer => {
                let offer = entry.offer.as_ref().filter(|offer| offer.number == message.occasion);
                let until =
                    offer.map(|offer| format!(" It is held until {}.", head.time_zone.describe(offer.deadline)));
                let text = format!(
                    "It's your turn.{} The link is yours alone and can be used once.",
                    until.unwrap_or_default()
                );
                let page = links.offer_url(head.id, entry, message.occasion);
                let (action, extra) = match links.activation_url(head, entry, message.occasion) {
                    Some(activation) => {
                        (step("Get started", activation), step("Not interested? Let the next person in:", page))
                    }
                    None => (step("Accept or decline", page), private_status()),
                };
                let heading = offer_heading(head.preset);
                (format!("{heading}: {name}"), heading, text, action, vec![Some(extra)])
            }
            MessageKind::Joined if list.student_of(entry.person).is_some() => {
                let courses = courses(list, entry.pools());
                let text = match entry.replaces {
                    Some(_) => "Your swap went through, and the seat that you had has gone back to its line.",
                    None => {
                        "The seat is yours. If you no longer want it, please drop it so that the next student can have it."
                    }
                };
                (
                    format!("You're enrolled in {courses}: {name}"),
                    format!("You're enrolled in {courses}"),
                    text.into(),
                    status(),
                    vec![],
                )
            }
            MessageKind::Joined => {
                let text = "Your place is confirmed. If your plans change, please give it up so that the next person can have it.".into();
                (format!("You're in: {name}"), "You're in".into(), text, status(), vec![])
            }
            MessageKind::Lapsed => {
                let text = format!(
                    "Your offer was not claimed in time, so it has lapsed. You are back in your place in line, at #{position}."
                );
                (
                    format!("Your offer for {name} lapsed, and you're back in line"),
                    "You're back in line".into(),
                    text,
                    status(),
                    vec![],
                )
            }
            MessageKind::Expired => {
                let text = "Your offer was not claimed in time, so your place on the list has expired. You are welcome to join again.".into();
                let action = step("See your status", url(Purpose::Status));
                (format!("Your place for {name} has expired"), "Your place has expired".into(), text, action, vec![])
            }
            MessageKind::PoolCancelled => {
                let heading = format!("{} is cancelled", list.pool(PoolId::new(message.occasion)?).spec.label());
                let text = match entry.status {
                    Status::Joined => {
                        "We're sorry. You keep your seat in the above, and may need another section to go with it."
                    }
                    _ => "We're sorry. It no longer holds a seat or a place in line for you.",
                };
                (format!("{heading}: {name}"), heading, text.into(), status(), vec![])
            }
            MessageKind::SignIn | MessageKind::Schedule => return None,
        };
        Some(Self {
            list_name: name.clone(),
            subject,
            heading,
            paragraphs: booking(list, entry).into_iter().chain([text]).collect(),
            action,
            extras: extras.into_iter().flatten().collect(),
            footnote,
            unsubscribe_url: Some(url(Purpose::Unsubscribe)),
        })
    }
}
