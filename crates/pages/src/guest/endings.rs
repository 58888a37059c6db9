//! What a page says of an entry that has ended.

use seatline_core::{Reason, Status};
use seatline_engine::Purpose;
use seatline_http::page::{Choice, Notice};

use super::{Visit, booking, door};

/// `None` if it has not.
pub(super) fn notice(visit: &Visit) -> Option<Notice> {
    door::ending(visit).or_else(|| usual(visit))
}

fn usual(visit: &Visit) -> Option<Notice> {
    let (words, entry) = (visit.words, visit.entry());
    let is_open = visit.head().settings.open;
    let again = || is_open.then(|| Choice::link(words.join_again(), format!("/l/{}", visit.head().slug)));
    let ended = |heading, text| match booking::link(visit) {
        Some(booking) => visit.notice(heading).say(text).say(words.booking_stands()).offer(booking),
        None => visit.notice(heading).say(text).say_any(is_open.then(|| words.back_of_the_line())).offer_any(again()),
    };
    Some(match (entry.status, entry.end_reason) {
        (Status::Unconfirmed | Status::Waiting | Status::Invited | Status::Joined, _) => return None,
        (_, Some(Reason::Swapped | Reason::BetterChoice | Reason::RequestChanged)) => replaced(visit),
        // Nobody has said that they came.
        (Status::Finished, Some(Reason::TimePassed)) => visit.notice(words.appointment_passed()).offer_any(again()),
        (Status::Finished, _) => visit.notice(words.finished_heading()).say_any(visit.booking()).say(words.finished()),
        (_, Some(Reason::TimePassed)) => ended(words.wait_ended_heading(), words.wait_ended()),
        (_, Some(Reason::Archived)) => ended(words.wait_ended_heading(), words.list_ended()),
        (Status::Declined, _) => ended(words.declined_heading(), words.declined_passed_on()),
        (Status::Expired, _) => ended(words.expired_heading(), words.expired()),
        (Status::Cancelled, _) if booking::link(visit).is_some() => {
            ended(words.wait_ended_heading(), words.cancelled())
        }
        (Status::Cancelled, _) => ended(words.cancelled_heading(), words.cancelled()),
        (Status::Disqualified, _) => visit.notice(words.disqualified_heading()).say(words.disqualified()),
    })
}

fn replaced(visit: &Visit) -> Notice {
    let (words, entry) = (visit.words, visit.entry());
    let is_successor = |replaced| replaced == entry.id || Some(replaced) == entry.replaces;
    let swap = visit.list().entries_of(entry.person).find(|other| other.replaces.is_some_and(is_successor));
    let onward = match swap {
        Some(swap) => Some(visit.status_path_of(swap)),
        None => (!visit.choices().is_empty()).then(|| visit.path(Purpose::Status)),
    };
    let lost_link = || Choice::link(words.get_your_link_again(), format!("/l/{}/link", visit.head().slug));
    let step = onward.map_or_else(lost_link, |path| Choice::link(words.see_your_status(), path));
    visit.notice(words.replaced_heading()).say(words.replaced()).offer(step)
}
