//! The unused columns of a waitlist that may decide who is in line, in what order, or who may be mailed.

use std::collections::BTreeSet;

use seatline_core::{Capability, List};

use super::field::{Field, STATUSES};
use super::{Layout, standing, values};
use crate::sheet::{Shape, Unused};
use crate::table::name_key;

pub fn suspect(layout: &Layout, list: &List, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    // These describe another column, and decide nothing.
    if column.is_called("ip id url link reason campaign token text version") {
        return numbering(layout, column);
    }
    mail(layout, column)
        .or_else(|| status(layout, column))
        .or_else(|| order(layout, column))
        .or_else(|| numbering(layout, column))
        .or_else(|| seats(layout, list, column))
}

fn mail(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    const OPTING_OUT: &str = "unsub* optout* optedout* suppress* bounce* donot* disabled blocklist* blacklist* complain* cleaned \
                              abgemeldet désabonn* désinscri*";
    const AGREEING: &str = "consent* gdpr optin* optedin* agree* marketing newsletter* news updates accept* akzept* acept* \
                            einwillig* zustimm*";
    let asks_leave = column.is_worded()
        && column.is_called("contact* email* mail* posted hear inform* touch notif* send receive")
        && column.holds(Shape::Words(|text| values::consent(text).is_ok() && !Shape::Instant.fits(text)));
    let has_consent = layout.has(Field::ConsentGiven) || layout.has(Field::ConsentTime);
    Some(if column.is_called(OPTING_OUT) && column.says_something() {
        (Field::Unsubscribed, "an opt-out")
    } else if column.is_called("subscribed mailable") && !column.holds(Shape::Instant) && column.varies() {
        (Field::Subscribed, "whether they take mail")
    } else if !has_consent
        && (column.is_called(AGREEING) || asks_leave)
        && !column.is_called("sms terms")
        && column.says_something()
    {
        (Field::ConsentGiven, "consent to news")
    } else {
        return None;
    })
}

fn status(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    const LEAVING: &str = "cancel* remov* delet* refund* void* banned blocked reject* declin* archiv*";
    const ADMISSION: &str = "approv* invited invitesent* admitted activated attend* checkedin* checkin* granted hasaccess* converted \
                             onboard* redeemed";
    let is_marker = column.holds(Shape::FlagOrInstant);
    let has_status = layout.has(Field::Status);
    Some(if column.is_called("spam fraud*") && column.says_something() {
        (Field::Spam, "a mark of spam")
    } else if column.is_called("verif* confirm*") && is_marker && column.varies() && !has_status {
        (Field::Verified, "whether their address is confirmed")
    } else if column.is_called(LEAVING) && column.evidently_holds(Shape::Instant) && !layout.has(Field::EndedAt) {
        (Field::EndedAt, "when they left")
    } else if has_status {
        let says_more = STATUSES.share(column.sample()) > Some(0.5) && column.has_any(standing::is_an_exit);
        return says_more.then_some((Field::Status, "a second status"));
    } else if column.is_called("status state")
        && !column.is_called("marital home address")
        && (column.is_called("status") || STATUSES.share(column.sample()) > Some(0.0))
        || (column.is_called(LEAVING) || column.is_called(ADMISSION)) && is_marker && column.says_something()
        || column.is_worded()
            && column.is_called("attend attending coming rsvp")
            && !column.is_called("many names which")
            && column.has_several_values()
            && !column.holds(Shape::Whole)
        || column.is_called("waitlisted waiting") && column.holds(Shape::Flag) && column.varies()
        || column.is_called("active")
            && !column.is_called("subscription last")
            && column.holds(Shape::Flag)
            && column.varies()
        || STATUSES.share(column.sample()) >= Some(0.5)
    {
        (Field::Status, "a status")
    } else {
        return None;
    })
}

fn order(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    let has_time = layout.has(Field::SignupTime) || layout.has(Field::ConsentTime);
    let has_places = layout.has(Field::Position) || layout.has(Field::Number);
    let lacks_clock = layout.has(Field::SignupTime)
        && !layout.has(Field::SignupClock)
        && !Shape::Stamp.is_held_by(layout.sample(Field::SignupTime));
    let is_a_time = column.evidently_holds(Shape::Instant)
        || column.holds(Shape::Stamp)
        || column.is_called("date time timestamp") && column.has_any(|text| text.contains(char::is_numeric));
    Some(
        if lacks_clock
            && column.holds(Shape::TimeOfDay)
            && !column.is_called("prefer* want* appointment* booking* reserv* arriv* start* end* slot*")
        {
            (Field::SignupClock, "the time of day at which they signed up")
        } else if !has_time
            && is_a_time
            && !column.is_called("birth* dob geburt* nacimiento naissance expir* event")
            && column.has_several_values()
        {
            (Field::SignupTime, "when they signed up")
        } else if has_places || layout.has(Field::Priority) {
            return None;
        } else if column.is_called("position rank queue* place spot line")
            && column.holds(Shape::Whole)
            && column.has_several_values()
        {
            (Field::Position, "a place in line")
        } else if column.is_called("points score")
            && !column.is_called("spam risk credit")
            && column.holds(Shape::Whole)
            && column.has_several_values()
            || column.is_called("priority") && column.varies()
        {
            (Field::Priority, "who goes first")
        } else {
            return None;
        },
    )
}

/// Where nothing else gives an order, it is the file's, unless its rows are numbered in another.
fn numbering(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    let orders = [Field::SignupTime, Field::ConsentTime, Field::Position, Field::Number, Field::Priority];
    let numbers: Vec<u32> = column.sample().iter().map(|text| text.parse().ok()).collect::<Option<_>>()?;
    let is_numbering = column.is_called("number id sequence order index") && !column.is_called("phone mobile of");
    let span = (numbers.iter().max()? - numbers.iter().min()?) as usize;
    let is_a_run = span < 3 * layout.table().row_count() && BTreeSet::from_iter(&numbers).len() == numbers.len();
    (is_numbering && is_a_run && !numbers.is_sorted() && !orders.iter().any(|field| layout.has(*field)))
        .then_some((Field::Position, "an order other than the file's"))
}

fn seats(layout: &Layout, list: &List, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    let names_a_pool = |text: &String| {
        let key = name_key(text);
        list.pools()
            .take(1_000)
            .any(|pool| [&pool.spec.code].into_iter().chain(&pool.spec.title).any(|own| name_key(own) == key))
    };
    let has_ask = [Field::Pools, Field::Product, Field::Wants].iter().any(|field| layout.has(*field));
    Some(if !list.head().preset.has(Capability::ManyPools) {
        return None;
    } else if !layout.has(Field::PartySize)
        && column.is_called("party quantity guests tickets attendees seats people")
        && column.holds(Shape::Whole)
        && column.has_any(|size| !matches!(size, "0" | "1"))
    {
        (Field::PartySize, "how many seats they need")
    } else if !has_ask
        && list.pool_count() > 1
        && !column.holds(Shape::Whole)
        && column.sample().iter().take(20).all(names_a_pool)
    {
        (Field::Pools, "what they ask for")
    } else {
        return None;
    })
}
