//! What guests' pages say on a list with a host stand, where they wait minutes and a host shows them in.

use std::sync::Arc;

use seatline_core::{List, Offer, Reason, Seats, Status, Waits};
use seatline_engine::Purpose;
use seatline_notify::wording::{booking, offer_heading, wait_range};

use super::Visit;
use crate::page::{Choice, Notice};

/// What someone who joined now could expect, for each size of party of which anything is known.
pub(crate) fn newcomers_waits(list: &List, waits: &Waits, unit: &str) -> Vec<(&'static str, String)> {
    let sizes = [("1 or 2 people", 2), ("3 or 4 people", 4), ("5 or 6 people", 6), ("7 or more", 7)];
    let wait = |size| {
        let ask = Arc::new(list.ask(&[], None, Seats(size)).ok()?);
        waits.estimate(ask.party_size, list.position_of_next(&ask)?)
    };
    sizes.into_iter().filter_map(|(party, size)| Some((party, wait_range(wait(size)?, unit)))).collect()
}

pub(super) fn estimate(visit: &Visit) -> Option<String> {
    let position = visit.list().position(visit.entry()).filter(|_| visit.head().settings.host_stand)?;
    Some(match visit.link.handle.waits().estimate(visit.entry().ask.party_size, position) {
        Some(wait) => format!("Parties like yours usually wait {} from here.", wait_range(wait, "minutes")),
        None => "We have no estimate of your wait yet.".into(),
    })
}

/// "Ticket 12 · Table 4 · Party of 3".
pub(super) fn ticket(visit: &Visit) -> Option<String> {
    let number = visit.head().settings.host_stand.then(|| format!("Ticket {}", visit.entry().ticket()))?;
    Some(Vec::from_iter([number].into_iter().chain(booking(visit.list(), visit.entry()))).join(" · "))
}

/// It has no button to accept, because they are seated when the host says so.
pub(super) fn called(visit: &Visit, offer: &Offer) -> Option<Notice> {
    let (head, ticket) = (visit.head(), ticket(visit).filter(|_| visit.head().settings.activation_url.is_none())?);
    let deadline = offer.deadline.timestamp().to_zoned_datetime(head.time_zone.rules().clone());
    let notice = Notice::new(Some(head), &offer_heading(head.preset))
        .live_from(super::status::source(visit))
        .say(ticket)
        .say(format!("Please come to the host stand. We'll hold it until {}.", deadline.strftime("%R %Z")));
    Some(notice.offer(Choice::post("We can't make it", format!("{}/decline", visit.path(Purpose::Offer))).quietly()))
}

pub(super) fn seated(visit: &Visit) -> Option<Notice> {
    let notice = || Notice::new(Some(visit.head()), "You're seated").say_any(booking(visit.list(), visit.entry()));
    visit.head().settings.host_stand.then(|| notice().say("Thank you for waiting. Enjoy your visit."))
}

pub(super) fn ending(visit: &Visit) -> Option<Notice> {
    let (head, entry) = (visit.head(), visit.entry());
    let again = Choice::link("Join again", format!("/l/{}", head.slug));
    match (entry.status, entry.end_reason?) {
        (Status::Expired, Reason::Closed) => {
            let notice = Notice::new(Some(head), "The line has closed").say("We're sorry that your turn did not come.");
            Some(match super::closure(&visit.site, head) {
                Some(closure) => notice.say(closure),
                None => notice.offer(again),
            })
        }
        (Status::Expired, Reason::NoShow) => Some(
            Notice::new(Some(head), "We missed you")
                .say("We called, and could not find you. If you are here, please speak to the host.")
                .offer(again),
        ),
        _ => None,
    }
}
