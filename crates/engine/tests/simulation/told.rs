//! Whoever is affected is told. This goes by what changed in the rows, and not by the core's own account of it.

use seatline_core::draw::Stage;
use seatline_core::{Action, Actor, Command, Entry, EventKind, PersonId, Reason, Status};

use crate::rows::Rows;

pub fn check(before: &Rows, after: &Rows, command: Option<&Command>) {
    let (events, messages) = (&after.events[before.events.len()..], &after.messages[before.messages.len()..]);
    let person_of = |entry| after.entries[&entry].person;
    let is_told = |person: PersonId| {
        messages.iter().any(|message| message.about.person().or(message.about.entry().map(person_of)) == Some(person))
    };
    // A backend redeems a token for its guest, and a synced file may say that the student dropped a section there.
    let relayed = match command {
        Some(Command::Entry { id, action: Action::Redeem { .. } | Action::Remove { tell: false, .. }, .. }) => {
            before.entries.get(id)
        }
        _ => None,
    };
    let did_it = |person: PersonId| {
        let own = events.iter().filter(|event| matches!(event.actor, Actor::Guest | Actor::Student(_)));
        let mut own = own.filter(|event| event.kind != EventKind::ReferralCredited);
        own.any(|event| event.entry.map(person_of) == Some(person)) || relayed.is_some_and(|it| it.person == person)
    };
    // A draw tells everyone once it is all written.
    if [before, after].iter().any(|rows| rows.head.draw.as_ref().is_some_and(|draw| draw.stage() == Stage::Applying)) {
        return;
    }
    for old in before.live_entries().filter(|entry| entry.status != Status::Unconfirmed) {
        let new = &after.entries[&old.id];
        let can_be_told =
            !new.is_erased() && after.head.settings.channel_to(&after.people[&new.person], true).is_some();
        if is_affected((before, old), (after, new)) && can_be_told && !did_it(new.person) {
            let steps = Vec::from_iter(events.iter().map(|event| (event.entry, event.kind, event.actor, event.reason)));
            assert!(is_told(new.person), "nobody was told what became of entry {} in {steps:?}", old.id);
        }
    }
}

fn is_affected((before, old): (&Rows, &Entry), (after, new): (&Rows, &Entry)) -> bool {
    let times = |rows: &Rows| Vec::from_iter(old.pools().iter().map(|pool| rows.pools[pool].spec.schedule()));
    let has_changed =
        (old.status, old.offered(), old.ask.party_size) != (new.status, new.offered(), new.ask.party_size);
    // Quiet hours put off an offer's message, and one that ends before then was never news.
    let is_put_off = |entry: &Entry| entry.offer.as_ref().is_some_and(|offer| offer.announce_at.is_some());
    let is_unheard_of = |entry: &Entry| entry.status == Status::Invited && is_put_off(entry);
    let has_come_to_nothing =
        new.status == Status::Waiting && old.offer.as_ref().is_some_and(|offer| offer.is_unreached());
    // A host has in front of them a party that is at its table, and calls one to the stand whichever table is free.
    let is_at_the_stand = after.head.settings.host_stand
        && ([old.status, new.status].contains(&Status::Joined)
            || old.status == Status::Invited && new.status == old.status);
    // Unsubscribing stops news of a place in line, and of a deadline that the offer itself gave.
    let is_in_line_news = new.status == Status::Waiting
        || matches!(new.end_reason, Some(Reason::NoResponse | Reason::NoShow))
        || old.status != Status::Joined && new.end_reason == Some(Reason::Swapped);
    let is_unwanted = after.people[&new.person].unsubscribed && is_in_line_news;
    let is_excused =
        is_unwanted || new.status == Status::Finished || is_unheard_of(new) || has_come_to_nothing || is_at_the_stand;
    (has_changed || times(before) != times(after)) && !is_excused
}
