//! What each kind of message says until a list changes it.

use seatline_core::{GuestField, Head, Message, MessageKind, Preset};
use seatline_store::Wording;

use crate::particulars::is_about_a_person;
use crate::wording::{a_seat, offer_heading};

pub(super) fn wording(head: &Head, kind: MessageKind, is_to_student: bool) -> Wording {
    let seat = a_seat(head.preset);
    let words = |subject: &str, heading: &str, text: &str| {
        let has_booking = !is_about_a_person(kind);
        let booking = if has_booking { "{{ booking }}\n\n" } else { "" };
        let names_child = has_booking && kind != MessageKind::Confirm && head.settings.asks_for(GuestField::Applicant);
        let child = if names_child { "{% if applicant %}For {{ applicant }}{% endif %}\n\n" } else { "" };
        Wording { subject: subject.into(), heading: heading.into(), body: format!("{child}{booking}{text}") }
    };
    match kind {
        MessageKind::Confirm if head.settings.awaiting_draw && !head.takes_entrants() => words(
            "Confirm your entry for {{ list }}",
            "Confirm your entry",
            "Entries to the draw have closed. Confirm your address to wait behind those who are in it.",
        ),
        MessageKind::Confirm if head.settings.awaiting_draw => words(
            "Confirm your entry for {{ list }}",
            "Confirm your entry",
            "Places are settled by a draw. To be in it, confirm your address before entries close.",
        ),
        MessageKind::Waiting if head.settings.awaiting_draw => words(
            "We have your entry for {{ list }}",
            "We have your entry",
            "Places are settled by a draw, so nobody has a position yet. We'll write once it has been made.",
        ),
        MessageKind::Confirm => words(
            "Confirm your place for {{ list }}",
            "Confirm your place",
            &if head.settings.walk_in {
                format!("Confirm your address and you get {seat} if one is free. ")
                    + "If not, you'll be #{{ position }} in line."
            } else {
                "Confirm your address and you'll be #{{ position }} in line for {{ list }}. \
                 Confirming later costs you no place."
                    .into()
            },
        ),
        MessageKind::Waiting if head.preset == Preset::Admissions => words(
            "You're on the waiting list for {{ list }}",
            "You're on the waiting list",
            "We cannot offer this place yet, and will write as soon as we can. \
             Your page shows your position for each of your choices.",
        ),
        MessageKind::Waiting if head.preset == Preset::Clinic => words(
            "You're #{{ position }} in line for {{ list }}",
            "You're #{{ position }} in line",
            "You are on the list, but nothing is booked yet. We'll write as soon as an appointment suits you.",
        ),
        MessageKind::Waiting => words(
            "You're #{{ position }} in line for {{ list }}",
            "You're #{{ position }} in line",
            &format!("Your place is confirmed. We'll write as soon as we have {seat} for you."),
        ),
        MessageKind::Link => words(
            "Your link for {{ list }}",
            "You're already on the list",
            "{% if position %}You're #{{ position }} in line. {% endif %}Here is your link again.",
        ),
        MessageKind::MovedUp => words(
            "You moved up to #{{ position }} for {{ list }}",
            "You moved up to #{{ position }}",
            "A friend joined through your link. Thank you!",
        ),
        MessageKind::Offer if head.settings.host_stand => words(
            &(offer_heading(head.preset) + ": {{ list }}"),
            &offer_heading(head.preset),
            "Please come to the host stand.{% if deadline %} We'll hold it until {{ deadline }}.{% endif %}",
        ),
        MessageKind::Reminder if head.settings.host_stand => words(
            "Last call: {{ list }}",
            "Last call",
            "Please come to the host stand. We'll hold your place until {{ deadline }}, and then call the next party.",
        ),
        MessageKind::Lapsed if head.settings.host_stand => words(
            "We missed you at {{ list }}, and you're back in line",
            "You're back in line",
            "We called, and could not find you. You still have your place, at #{{ position }}, and we'll call again.",
        ),
        MessageKind::Expired if head.settings.host_stand => words(
            "We missed you at {{ list }}",
            "We missed you",
            "We called, and could not find you. If you are here, please speak to the host. You are welcome to join again.",
        ),
        MessageKind::Closed => words(
            "The line for {{ list }} has closed",
            "The line has closed",
            "We're sorry that your turn did not come. You are welcome to join again when we next open.",
        ),
        MessageKind::Offer => words(
            &(offer_heading(head.preset) + ": {{ list }}"),
            &offer_heading(head.preset),
            "It's your turn. {% if deadline %}It is held until {{ deadline }}. {% endif %}\
             The link is yours alone and can be used once.",
        ),
        MessageKind::Reminder => words(
            "Reminder: your offer for {{ list }} is about to lapse",
            "Your offer is about to lapse",
            "We have not had your answer yet. It is held until {{ deadline }}, and then goes to the next in line.",
        ),
        MessageKind::Joined if is_to_student => words(
            "You're enrolled in {{ courses }}: {{ list }}",
            "You're enrolled in {{ courses }}",
            "{% if is_swap %}\nYour swap went through, and the seat that you had has gone back to its line.\n{% else %}\n\
             The seat is yours. If you no longer want it, please drop it so that the next student can have it.\n{% endif %}",
        ),
        MessageKind::Joined if head.preset == Preset::Clinic => words(
            "Your appointment is booked: {{ list }}",
            "Your appointment is booked",
            "If you cannot come, please cancel it so that the next patient can have it.",
        ),
        MessageKind::Joined => words(
            "You're in: {{ list }}",
            "You're in",
            "Your place is confirmed. If your plans change, please give it up so that the next person can have it.",
        ),
        MessageKind::Lapsed => words(
            "Your offer for {{ list }} lapsed, and you're back in line",
            "You're back in line",
            "Your offer was not claimed in time, so it has lapsed. You are back in your place in line{% if position %}, at #{{ position }}{% endif %}.",
        ),
        MessageKind::Expired if head.preset == Preset::Admissions => words(
            "Your offer for {{ list }} has lapsed",
            "Your offer has lapsed",
            "It was not accepted in time, so this choice has ended. Any other choices that you made still stand.",
        ),
        MessageKind::Expired => words(
            "Your place for {{ list }} has expired",
            "Your place has expired",
            "Your offer was not claimed in time, so your place on the list has expired. You are welcome to join again.",
        ),
        MessageKind::PoolCancelled => words(
            "{{ cancelled }} is cancelled: {{ list }}",
            "{{ cancelled }} is cancelled",
            "{% if has_seat %}\nWe're sorry. You keep your seat in the above, and may need another section to go with it.\n\
             {% elif is_waiting %}\nWe're sorry. You are back in line, in the place that you had.\n\
             {% else %}\nWe're sorry. It no longer holds a seat or a place in line for you.\n{% endif %}",
        ),
        MessageKind::Removed if is_to_student => words(
            "{{ cancelled }} is off your schedule: {{ list }}",
            "{{ cancelled }} is off your schedule",
            "The registrar's records no longer have it for you.{% if has_seat %} You keep your seat in the above.{% endif %} \
             If that is a mistake, please contact the registrar.",
        ),
        MessageKind::Removed => words(
            "You're no longer on the list for {{ list }}",
            "You're no longer on the list",
            "The organisers' records no longer have a place for you. If that is a mistake, please contact them.",
        ),
        MessageKind::Withdrawn => words(
            "You have been withdrawn from {{ list }}",
            "You have been withdrawn",
            "The registrar's roster no longer has you, so your seats and your places in line have ended, and you \
             cannot sign in. If that is a mistake, please contact the registrar.",
        ),
        MessageKind::MissedOffers => Wording {
            subject: "Someone keeps missing their offers: {{ list }}".into(),
            heading: "Someone keeps missing their offers".into(),
            body: "They have kept their place. Please ask whether they still want it, and whether our messages reach them.".into(),
        },
        MessageKind::SignIn => words(
            "Sign in to {{ list }}",
            "Your sign-in link",
            &format!(
                "It works once, within {} minutes. Anyone who has it can act as you, so do not pass it on.",
                Message::SIGN_IN_LINK.as_secs() / 60
            ),
        ),
        MessageKind::Drafted => {
            words("What you got in the draft for {{ list }}", "Your draft result", "{{ schedule }}")
        }
        MessageKind::Schedule => words("Your schedule for {{ list }}", "Your schedule", "{{ schedule }}"),
    }
}
