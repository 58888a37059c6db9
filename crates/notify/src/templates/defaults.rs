//! What each kind of message says until a list changes it. The words are each language's `mail.toml` and `texts.toml`.

use seatline_core::{Capability, GuestField, Head, Message, MessageKind};
use seatline_store::Wording;
use seatline_words::Words;

use crate::particulars::is_about_a_person;

/// The names that a message's words may have, the most particular first.
fn names(head: &Head, kind: MessageKind, is_to_student: bool) -> Vec<String> {
    let settings = &head.settings;
    let at_this_stand = format!("host_stand-{}", head.preset);
    let cases = [
        ("after_draw", settings.awaiting_draw && !head.takes_entrants()),
        ("draw", settings.awaiting_draw),
        ("walk_in", settings.walk_in),
        ("shared", settings.offer_to > 1 && !settings.host_stand),
        (&at_this_stand, settings.host_stand),
        ("host_stand", settings.host_stand),
        ("student", is_to_student),
        (head.preset.as_str(), true),
    ];
    let particular = cases.into_iter().filter(|(_, applies)| *applies).map(|(case, _)| format!("{kind}-{case}"));
    particular.chain([kind.to_string(), "other".into()]).collect()
}

/// With what is the same for all of a list's messages filled in.
fn for_list(words: Words, head: &Head, template: &str) -> String {
    (template.replace("{{ a_seat }}", &words.a_seat(head.preset)))
        .replace("{{ offer_heading }}", &words.offer_heading(head.preset))
        .replace("{{ minutes }}", &words.number(Message::SIGN_IN_LINK.as_secs() / 60))
}

pub(super) fn mail(words: Words, head: &Head, kind: MessageKind, is_to_student: bool) -> Wording {
    if kind == MessageKind::MissedOffers {
        let heading = words.staff_alert_heading();
        return Wording { subject: format!("{heading}: {{{{ list }}}}"), heading, body: words.staff_alert() };
    }
    let mail = words.mail(&names(head, kind, is_to_student)).expect("a test finds words for every kind of mail");
    let mut body = String::new();
    if !is_about_a_person(kind) && kind != MessageKind::AddressChanged {
        if kind != MessageKind::Confirm && head.settings.asks_for(GuestField::Applicant) {
            body += &format!("{{% if applicant %}}{}{{% endif %}}\n\n", words.for_applicant("{{ applicant }}"));
        }
        if !matches!(kind, MessageKind::Rescheduled | MessageKind::RequestChanged | MessageKind::Note) {
            body += "{{ booking }}\n\n";
        }
    }
    let (own, can_swap) = (for_list(words, head, &mail.body), head.preset.has(Capability::ManyPools));
    body += &match kind {
        MessageKind::Waiting if can_swap => {
            format!("{{% if keeps_booking %}}{}{{% else %}}{own}{{% endif %}}", words.waiting_with_booking())
        }
        MessageKind::WaitEnded | MessageKind::OfferWithdrawn | MessageKind::Lapsed if can_swap => {
            format!("{own}\n\n{{% if keeps_booking %}}{}{{% endif %}}", words.booking_stands())
        }
        MessageKind::Offer | MessageKind::Reminder if can_swap && !is_to_student => {
            format!("{own}\n\n{{% if keeps_booking %}}{}{{% endif %}}", words.offer_replaces_booking())
        }
        MessageKind::Joined if can_swap && !is_to_student => {
            format!("{{% if is_swap %}}{}{{% endif %}}\n\n{own}", words.booking_replaced())
        }
        MessageKind::Link if can_swap && !is_to_student => format!("{own}\n\n{}", words.mail_no_second_entry()),
        _ => own,
    };
    Wording { subject: for_list(words, head, &mail.subject), heading: for_list(words, head, &mail.heading), body }
}

pub(crate) fn text(words: Words, head: &Head, kind: MessageKind) -> String {
    for_list(words, head, words.text(&names(head, kind, false)).unwrap_or("{{ list }}"))
}
