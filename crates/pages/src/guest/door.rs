//! What guests' pages say on a list with a host stand, where they wait minutes and a host shows them in.

use seatline_core::{Offer, Reason, Status};
use seatline_engine::Purpose;
use seatline_http::page::{Choice, Notice};

use super::Visit;

pub(super) fn estimate(visit: &Visit) -> Option<String> {
    let position = visit.list().position(visit.entry()).filter(|_| visit.head().settings.host_stand)?;
    Some(match visit.link.handle.waits().estimate(visit.entry().ask.party_size, position) {
        Some(wait) => visit.words.your_estimate(visit.words.estimate(wait)),
        None => visit.words.no_estimate_for_you(),
    })
}

/// "Ticket 12 · Table 4 · Party of 3".
pub(super) fn ticket(visit: &Visit) -> Option<String> {
    let number = visit.head().settings.host_stand.then(|| visit.words.ticket(visit.entry().ticket().to_string()))?;
    Some(visit.words.with_dots([number].into_iter().chain(visit.booking())))
}

/// It has no button to accept, because they are seated when the host says so.
pub(super) fn called(visit: &Visit, offer: &Offer) -> Option<Notice> {
    let (head, ticket) = (visit.head(), ticket(visit).filter(|_| visit.head().settings.activation_url.is_none())?);
    let words = visit.words;
    let notice = visit
        .notice(words.offer_heading(head.preset))
        .live_from(super::status::source(visit))
        .say(ticket)
        .say(words.come_to_the_stand(words.time_of_day(head.time_zone.at(offer.deadline))));
    Some(
        notice.offer(Choice::link(words.cannot_make_it(), format!("{}/decline", visit.path(Purpose::Offer))).quietly()),
    )
}

pub(super) fn seated(visit: &Visit) -> Option<Notice> {
    let notice = || visit.notice(visit.words.seated_heading()).say_any(visit.booking());
    visit.head().settings.host_stand.then(|| notice().say(visit.words.seated()))
}

pub(super) fn ending(visit: &Visit) -> Option<Notice> {
    let (head, entry, words) = (visit.head(), visit.entry(), visit.words);
    let again = Choice::link(words.join_again(), format!("/l/{}", head.slug));
    match (entry.status, entry.end_reason?) {
        (Status::Expired, Reason::Closed) => {
            let notice = visit.notice(words.line_closed_heading()).say(words.line_closed());
            Some(match super::closure(&visit.site, words, head) {
                Some(closure) => notice.say(closure),
                None => notice.offer(again),
            })
        }
        (Status::Expired, Reason::NoShow) => {
            Some(visit.notice(words.missed_heading()).say(words.missed()).offer(again))
        }
        _ => None,
    }
}
