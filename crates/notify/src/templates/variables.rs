//! The variables that templates may use.

use minijinja::Value;
use seatline_core::Head;
use seatline_core::MessageKind::{self, *};

use crate::particulars::{Particulars, is_about_a_person};

pub struct Variable {
    pub name: &'static str,
    pub meaning: &'static str,
    /// Guests type it, so it may not go into a header.
    pub(super) is_guests: bool,
    is_in: fn(MessageKind) -> bool,
    pub(crate) value: fn(&Head, &Particulars) -> Value,
}

const fn variable(
    name: &'static str,
    meaning: &'static str,
    is_in: fn(MessageKind) -> bool,
    value: fn(&Head, &Particulars) -> Value,
) -> Variable {
    Variable { name, meaning, is_guests: false, is_in, value }
}

static VARIABLES: [Variable; 19] = [
    variable("list", "The list's name.", |_| true, |head, _| head.name.clone().into()),
    Variable {
        is_guests: true,
        ..variable(
            "name",
            "Their name. Empty if they gave none or their address is not confirmed. Not for the subject.",
            |kind| !matches!(kind, Confirm | AddressChanged),
            |_, own| own.name.clone().into(),
        )
    },
    Variable {
        is_guests: true,
        ..variable(
            "applicant",
            "Whom they applied for, such as their child. Empty when `name` would be. Not for the subject.",
            |kind| !matches!(kind, Confirm | AddressChanged) && !is_about_a_person(kind),
            |_, own| own.applicant.clone().into(),
        )
    },
    variable(
        "position",
        "Their position in line, if they have one.",
        |kind| matches!(kind, Confirm | Waiting | Link | MovedUp | Lapsed | OfferWithdrawn | Announcement | News),
        |_, own| own.position.clone().into(),
    ),
    variable(
        "booking",
        "What they asked for or hold, and for how many. Empty where the list has only one thing to give.",
        |kind| !is_about_a_person(kind) && !matches!(kind, Rescheduled | AddressChanged),
        |_, own| own.booking.clone().into(),
    ),
    variable(
        "deadline",
        "When the offer lapses, in the list's time zone.",
        |kind| matches!(kind, Offer | Reminder | Rescheduled),
        |_, own| own.deadline.clone().into(),
    ),
    variable(
        "starts_at",
        "When it starts, briefly, in the list's time zone. Empty if it has no start.",
        |kind| {
            matches!(kind, Offer | Reminder | Joined | PoolCancelled | BookingCancelled | Rescheduled | OfferWithdrawn)
        },
        |head, own| {
            own.starts_at.map(|start| own.words.when_briefly(head.time_zone.at(start))).unwrap_or_default().into()
        },
    ),
    variable(
        "courses",
        "On a term, the courses that they got, or the section that an override or a petition is for.",
        |kind| matches!(kind, Joined | OverrideGranted | OverrideWithdrawn | PetitionAnswered),
        |_, own| own.courses.clone().into(),
    ),
    variable(
        "is_swap",
        "Whether the seat replaces another of theirs.",
        |kind| kind == Joined,
        |_, own| own.is_swap.into(),
    ),
    variable(
        "cancelled",
        "What was cancelled or, on a term, removed.",
        |kind| matches!(kind, PoolCancelled | Removed),
        |_, own| own.cancelled.clone().into(),
    ),
    variable(
        "has_seat",
        "Whether they keep a seat in the rest of their booking.",
        |kind| matches!(kind, PoolCancelled | Removed),
        |_, own| own.has_seat.into(),
    ),
    variable(
        "is_waiting",
        "Whether they are back in line, since something else may suit them.",
        |kind| kind == PoolCancelled,
        |_, own| own.is_waiting.into(),
    ),
    variable(
        "changes",
        "What has changed: each as it is now and as it was, a paragraph each.",
        |kind| matches!(kind, Rescheduled | RequestChanged),
        |_, own| own.changes.clone().into(),
    ),
    variable(
        "keeps_booking",
        "Whether they have a seat, and only wait for a better one.",
        |kind| matches!(kind, Waiting | Offer | Reminder | WaitEnded | OfferWithdrawn | Lapsed),
        |_, own| own.keeps_booking.into(),
    ),
    variable(
        "answer",
        "What was decided and where it leaves them, a paragraph each. Empty if advice was taken back.",
        |kind| matches!(kind, PetitionAnswered | Advised),
        |_, own| own.answer.clone().into(),
    ),
    variable(
        "is_approved",
        "Whether their petition was approved.",
        |kind| kind == PetitionAnswered,
        |_, own| own.is_approved.into(),
    ),
    variable("note", "What staff wrote.", |kind| kind == Note, |_, own| own.note.clone().into()),
    variable("reward", "What they have earned.", |kind| kind == Milestone, |_, own| own.reward.clone().into()),
    variable(
        "schedule",
        "Their sections and lines, a paragraph each.",
        |kind| matches!(kind, Schedule | Drafted),
        |_, own| own.schedule.clone().into(),
    ),
];

pub fn variables(kind: MessageKind) -> impl Iterator<Item = &'static Variable> {
    VARIABLES.iter().filter(move |variable| (variable.is_in)(kind))
}
