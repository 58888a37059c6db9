//! Actions on an entry as the console shows them: their buttons, what each asks for, and reading that back.

use super::wants;
use seatline_app::least_role_for;
use seatline_core::{Action, ActionKind, Capability, Entry, EntryId, Invalid, List, Role, Status, Time, limit};
use seatline_http::problem::Result;
use seatline_words::ENGLISH;

use super::search::MOST_IN_A_MENU;
use crate::StaffRequest;
use crate::ui::{Answers, Control};

pub(super) struct Button {
    pub label: &'static str,
    pub consequence: &'static str,
    /// It comes before whom it was done to.
    pub done: &'static str,
    /// Whether it is worth offering. The core has the last word.
    pub suits: fn(&List, &Entry) -> bool,
}

/// The button on an entry's page.
pub(super) fn button(kind: ActionKind) -> Option<Button> {
    use ActionKind::*;
    let is_waiting = |_: &List, entry: &Entry| entry.status == Status::Waiting;
    let is_invited = |_: &List, entry: &Entry| entry.status == Status::Invited;
    let is_to_be_ordered = |_: &List, entry: &Entry| matches!(entry.status, Status::Unconfirmed | Status::Waiting);
    Some(match kind {
        Invite => Button {
            label: "Invite",
            consequence: "A seat is held for them ahead of their turn, and they are sent an offer.",
            done: "Invited",
            suits: is_waiting,
        },
        Accept => Button {
            label: "Accept for them",
            consequence: "They take the seat that is on offer, and are told.",
            done: "Accepted for",
            suits: is_invited,
        },
        Decline => Button {
            label: "Decline for them",
            consequence: "The seat that is on offer goes back to the line, and they are told.",
            done: "Declined for",
            suits: is_invited,
        },
        Extend => Button {
            label: "Extend the offer",
            consequence: "They get longer to answer, and are sent the new deadline.",
            done: "Extended the offer of",
            suits: is_invited,
        },
        Reach => Button {
            label: "I have told them",
            consequence: "You have told them of the offer yourself, so their time to answer starts now.",
            done: "Started the time of",
            suits: |_, entry| entry.offer.as_ref().is_some_and(|offer| offer.is_unreached()),
        },
        Confirm => Button {
            label: "Confirm",
            consequence: "You vouch for their address. They take their place, and are told.",
            done: "Confirmed",
            suits: |_, entry| entry.status == Status::Unconfirmed,
        },
        Boost => Button {
            label: "Boost",
            consequence: "They move in the line. Nobody is told.",
            done: "Boosted",
            suits: is_to_be_ordered,
        },
        Front => Button {
            label: "Move to the front",
            consequence: "They go ahead of everyone in their tier. Nobody is told.",
            done: "Moved up",
            suits: is_waiting,
        },
        Tier => Button {
            label: "Change tier",
            consequence: "A lower tier goes ahead of a higher one, whatever the order of arrival.",
            done: "Changed the tier of",
            suits: is_to_be_ordered,
        },
        Swap => Button {
            label: "Swap",
            consequence: "They give up what they have only when they get the new seats, and are then told.",
            done: "Swapped",
            suits: |list, entry| matches!(entry.status, Status::Waiting | Status::Joined) && list.pool_count() > 1,
        },
        SwapForAny => Button {
            label: "Wait for an earlier slot",
            consequence: "They keep their booking, and are offered any earlier slot that suits them. They are told.",
            done: "Put in line",
            suits: |list, entry| entry.status == Status::Joined && list.head().preset.has(Capability::Appointments),
        },
        Write => Button {
            label: "Write to them",
            consequence: "Your words go as they are, by text or mail as their other messages do.",
            done: "Wrote to",
            suits: |list, entry| can_be_told(list, entry),
        },
        Forewarn => Button {
            label: "Tell them they're next",
            consequence: "They are asked to stay close by. No table is held for them yet.",
            done: "Told",
            suits: |list, entry| {
                list.settings().host_stand && entry.status == Status::Waiting && can_be_told(list, entry)
            },
        },
        Finish => Button {
            label: "Mark as finished",
            consequence: "Their seat has been used, and is free for the next in line.",
            done: "Finished",
            suits: |_, entry| entry.status == Status::Joined,
        },
        Reinstate => Button {
            label: "Reinstate",
            consequence: "They go back in line at their old place, and are told. Nobody loses a seat.",
            done: "Reinstated",
            suits: |_, entry| !entry.status.is_live() && !entry.is_erased(),
        },
        Cancel => Button {
            label: "Cancel entry",
            consequence: "They leave the list and are told, and any seat goes to the next in line.",
            done: "Cancelled",
            suits: |_, entry| entry.status.is_live(),
        },
        Disqualify => Button {
            label: "Disqualify",
            consequence: "They are removed and told, and whoever referred them loses the credit.",
            done: "Disqualified",
            suits: |_, entry| entry.status != Status::Disqualified,
        },
        // These belong to the stand, or have screens of their own.
        Call | Seat | Move | NoShow | Undo | Edit | Erase | ReviewReferral | ReviewPriority => return None,
        // Staff never do these.
        Redeem | Reply | Subscribe | Remove | Supplement | Reroute | Anonymise => return None,
    })
}

pub(crate) fn can_be_told(list: &List, entry: &Entry) -> bool {
    let has_channel = |person| list.settings().channel_to(person, true).is_some();
    entry.status != Status::Unconfirmed && !entry.is_erased() && list.person(entry.person).is_some_and(has_channel)
}

/// What goes on the record with it, which for a message is its words.
pub(super) fn note(kind: ActionKind) -> Control {
    match kind {
        ActionKind::Write => Control::sentence("reason", "Message").attribute("maxlength", limit::LINE).required(),
        _ => Control::reason(),
    }
}

pub(super) fn buttons(role: Role) -> impl Iterator<Item = (ActionKind, Button)> {
    let allowed = ActionKind::ALL.iter().filter(move |kind| least_role_for(**kind) <= role);
    allowed.filter_map(|kind| Some((*kind, button(*kind)?)))
}

/// Whether its person gets a message, which staff can then hold back.
pub(super) fn tells(kind: ActionKind) -> bool {
    use ActionKind::*;
    !matches!(kind, Reach | Boost | Front | Tier | Finish | Write | Forewarn)
}

pub(super) fn is_grave(kind: ActionKind) -> bool {
    matches!(kind, ActionKind::Decline | ActionKind::Cancel | ActionKind::Disqualify)
}

/// What it asks for besides a reason, with defaults that suit the first entry.
pub(super) fn controls(request: &StaffRequest, kind: ActionKind, first: &Entry) -> Vec<Control> {
    match kind {
        ActionKind::Boost => vec![
            Control::of("number", "priority_boost", "Places to move up")
                .hint("A negative number moves them down.")
                .required(),
        ],
        ActionKind::Tier => vec![super::named::tier_control(request.list.settings(), first.tier).required()],
        ActionKind::Extend => {
            let later =
                first.offer.as_ref().map(|offer| offer.deadline.plus(request.list.settings().offer_window.duration()));
            let whole_minute = later.map(|later| Time::from_millis(later.millis() / 60_000 * 60_000 + 60_000));
            vec![
                Control::instant("response_deadline", "New deadline", &request.head().time_zone, whole_minute)
                    .required(),
            ]
        }
        ActionKind::Swap => vec![
            match request.list.pool_count() {
                ..=MOST_IN_A_MENU => {
                    let pools = request
                        .list
                        .innermost_pools()
                        .map(|pool| (&pool.spec.code, ENGLISH.choice_label(&request.list, pool.id)));
                    Control::checkboxes("pools", "What they get instead", pools)
                }
                _ => Control::text("pools", "Codes of what they get instead")
                    .hint("Part several with commas.")
                    .required(),
            },
            Control::check("wait", "If that is full, wait for it", false),
        ],
        ActionKind::SwapForAny => wants::of_entry(request, first).unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// The action that a form on an entry's page or on the stand comes to.
pub(crate) async fn read(
    request: &StaffRequest,
    kind: ActionKind,
    entry: EntryId,
    answers: &Answers,
) -> Result<Action> {
    use ActionKind::*;
    Ok(match kind {
        Invite => Action::Invite,
        Accept => Action::Accept { offer: None },
        Decline => Action::Decline { offer: None },
        Extend => match answers.parse("until")? {
            Some(deadline) => Action::Extend { deadline },
            None => {
                Action::Extend { deadline: answers.require_instant("response_deadline", &request.head().time_zone)? }
            }
        },
        Reach => Action::Reach { offer: None },
        Confirm => Action::Confirm,
        Boost => Action::Boost { places: answers.require_whole("priority_boost")? },
        Front => Action::Front,
        Tier => Action::Tier(answers.require_whole("tier")?),
        Swap => {
            let is_ticked = answers.all("pools").all(|code| request.list.pool_by_code(code).is_some());
            let pools =
                if is_ticked { answers.all("pools").map(str::to_owned).collect() } else { answers.items("pools") };
            Action::Swap { pools, wait: Some(answers.flag("wait")), credits: None }
        }
        SwapForAny => {
            let booked = request.list.entry(entry).ok_or_else(not_offered)?;
            let wants = wants::revised(request, booked, answers).or_else(|| booked.wants_shown_to(Role::Owner));
            Action::SwapForAny { wants: wants.unwrap_or_default(), earlier_only: true }
        }
        Write => Action::Write,
        Forewarn => Action::Forewarn,
        Finish => Action::Finish,
        Reinstate => Action::Reinstate,
        Cancel => Action::Cancel,
        Disqualify => Action::Disqualify,
        Call => Action::Call { table: answers.string("pool") },
        Seat => Action::Seat { table: answers.string("pool") },
        Move => Action::Move { table: answers.require("pool")? },
        NoShow => Action::NoShow,
        Undo => request.site.engine.undoing(&request.list, entry, answers.whole("event")?).await?,
        Edit | Erase | ReviewReferral | ReviewPriority | Redeem | Reply | Subscribe | Remove | Supplement | Reroute
        | Anonymise => {
            return Err(not_offered().into());
        }
    })
}

pub(super) fn not_offered() -> Invalid {
    Invalid::new("do", "is not something that can be done here")
}
