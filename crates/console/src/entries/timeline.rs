//! Events as sentences: "12 to 3: boosted by Dana, press".

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use seatline_core::{Actor, Ask, Choice, Event, EventKind, Facts, List, Reason, Role};
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use seatline_words::english::{self, capitalised, counted, grouped};

use super::{Names, labels};
use crate::StaffRequest;
use crate::glossary::entry_fields;
use crate::registrar::rule_name;
use crate::ui::{Cell, Table};
use crate::up_next::why_waiting;

/// Newest first.
pub(crate) async fn timeline(request: &StaffRequest, list: &List, events: &[Event]) -> Result<Table> {
    let passed_over = events.iter().flat_map(|event| &event.facts.passed_over);
    let others = Names::of(request, passed_over.map(|(entry, _)| (list.head().id, *entry)).collect()).await?;
    let mut names = HashMap::new();
    let mut rows = Vec::with_capacity(events.len());
    for event in events.iter().rev() {
        let actor = (event.actor.kind(), event.actor.id());
        if let Entry::Vacant(unnamed) = names.entry(actor) {
            unnamed.insert(request.name_of(event.actor).await?);
        }
        rows.push([
            Cell::text(request.when(event.at)),
            Cell::text(sentence(request, list, event, &names[&actor])).note(ahead_of(list, event, &others)),
        ]);
    }
    Ok(Table::new(["When", "What happened"], "Nothing has happened yet.").rows(rows))
}

fn ahead_of(list: &List, event: &Event, names: &Names) -> Option<String> {
    let named = event.facts.passed_over.iter().map(|(entry, reason)| {
        format!("{} ({})", names.get(list.head().id, *entry), why_waiting(*reason).to_lowercase())
    });
    Some(format!("Passed over: {}", named.reduce(|all, next| format!("{all}; {next}"))?))
}

fn sentence(request: &StaffRequest, list: &List, event: &Event, actor: &str) -> String {
    let mut words = what_was_done(request, list, event);
    // A referral is credited in the name of whoever confirmed the friend, which is no business of this timeline.
    let is_referral = matches!(event.kind, EventKind::ReferralCredited | EventKind::ReferralRevoked);
    if event.actor != Actor::System
        && (event.kind != EventKind::Created || event.actor.is_staff())
        && (event.actor.is_staff()
            || !is_referral && !matches!(event.kind, EventKind::Queued | EventKind::ReferralHeld))
    {
        words += &format!(" by {actor}");
    }
    words.extend(event.reason.and_then(because).map(|why| format!(", {why}")));
    words.extend(event.note.as_ref().map(|note| match event.kind {
        EventKind::Replied | EventKind::Written => format!(": “{note}”"),
        EventKind::Readdressed => format!(", which was {note}"),
        _ => format!(", {note}"),
    }));
    if event.facts.is_silent {
        words += ", with nobody told";
    }
    match (list.shown(event.position_before).map(grouped), list.shown(event.position_after).map(grouped)) {
        (Some(before), Some(after)) if before != after => format!("{before} to {after}: {words}"),
        (None, Some(after)) => format!("{}, at position {after}", capitalised(&words)),
        (Some(before), None) => format!("{}, from position {before}", capitalised(&words)),
        _ => capitalised(&words),
    }
}

fn what_was_done(
    request: &StaffRequest,
    list: &List,
    Event { kind, facts, pool, actor, reason, .. }: &Event,
) -> String {
    let seats = Some(&facts.granted).filter(|granted| !granted.is_empty() && list.pool_count() > 1);
    let seats = seats.map(|granted| format!(" for {}", labels(list, granted))).unwrap_or_default();
    let until = facts.deadline.map(|deadline| format!(" until {}", request.when(deadline))).unwrap_or_default();
    let rule = facts.rule.map(|rule| rule_name(rule).to_lowercase()).unwrap_or_default();
    let within = pool.map(|pool| format!(" in {}", ENGLISH.choice_label(list, pool))).unwrap_or_default();
    match kind {
        EventKind::Created if actor.is_staff() => "added".into(),
        EventKind::Edited if !facts.revisions.is_empty() => format!("{} changed", entry_fields(&facts.revisions)),
        EventKind::Created => "signed up".into(),
        EventKind::Drawn => format!("drew number {}", grouped(facts.place.unwrap_or_default())),
        EventKind::Edited if facts.weight.is_some() => format!("given a weight of {}", facts.weight.unwrap_or(1)),
        EventKind::Queued => "put in line".into(),
        // Its deadline was only the earliest possible. Being reached is what sets one.
        EventKind::Invited => format!("invited{seats}"),
        EventKind::Joined => format!("given a seat{seats}"),
        EventKind::Moved => format!("moved to {}", labels(list, &facts.granted)),
        EventKind::RequestChanged => request_change(request, list, facts),
        EventKind::Readdressed => "address replaced".into(),
        EventKind::Bounced => "mail came back undelivered".into(),
        EventKind::AddressMended => "address marked as working".into(),
        EventKind::Replied => "text sent".into(),
        EventKind::Written => "written to".into(),
        EventKind::Forewarned => "told that they are next".into(),
        EventKind::MilestoneReached => {
            format!("earned the reward for {}", counted(facts.milestone.unwrap_or(0) as usize, "referral"))
        }
        EventKind::Undone => "last step undone".into(),
        EventKind::Announced => "told of the offer, as quiet hours ended".into(),
        EventKind::Rerouted => "offer sent another way".into(),
        EventKind::Unreached => "could not be told of the offer".into(),
        EventKind::Reached => format!("reached with the offer{until}"),
        EventKind::Reminded => "reminded of the offer".into(),
        EventKind::MissedOffers => "flagged for missing several offers".into(),
        EventKind::Lapsed => "offer lapsed".into(),
        EventKind::Extended if *reason == Some(Reason::Rescheduled) => format!("offer shortened{until}"),
        EventKind::Extended => format!("offer extended{until}"),
        EventKind::TierChanged => format!("moved to tier {}", facts.tier.unwrap_or(0)),
        EventKind::ReferralCredited => "a friend joined through their link".into(),
        EventKind::ReferralRevoked => "a referral was taken back".into(),
        EventKind::PersonWithdrawn => "withdrawn".into(),
        EventKind::PersonSaved => "record saved".into(),
        EventKind::OverrideGranted => format!("rule lifted ({rule}){within}"),
        EventKind::OverrideWithdrawn => format!("override withdrawn ({rule}){within}"),
        EventKind::SignInsRevoked => "signed out everywhere".into(),
        EventKind::PetitionMade
        | EventKind::PetitionApproved
        | EventKind::PetitionDenied
        | EventKind::PetitionClosed
        | EventKind::PetitionWithdrawn => format!("{} ({rule}){within}", kind.as_str().replace('_', " ")),
        EventKind::HoldLifted => "advising hold lifted".into(),
        other => other.as_str().replace('_', " "),
    }
}

/// It says what was asked for before, as far as the reader may see that.
fn request_change(request: &StaffRequest, list: &List, facts: &Facts) -> String {
    let wanted = |ask: &Ask| match &ask.choice {
        Choice::Wants(wants) if request.role >= Role::Manager => english::wants(wants),
        _ => Vec::new(),
    };
    let asked =
        facts.asked.iter().flat_map(|ask| wanted(ask).into_iter().chain([format!("a party of {}", ask.party_size)]));
    let before: Vec<_> = asked.chain(facts.chose.iter().map(|pool| ENGLISH.choice_label(list, *pool))).collect();
    if before.is_empty() { "request changed".into() } else { format!("request changed from {}", before.join(" · ")) }
}

fn because(reason: Reason) -> Option<&'static str> {
    Some(match reason {
        Reason::WalkIn => "as one was free",
        Reason::NextInLine => "as next in line",
        Reason::TopOfLine => "from the top of the line",
        Reason::Drip => "among the day's invites",
        Reason::Chosen => "out of turn",
        Reason::Redeemed => "through their activation link",
        Reason::NoResponse => "with no answer in time",
        Reason::Undelivered => "at no cost to them, as nothing had told them of it",
        Reason::Superseded => "as they confirmed another signup",
        Reason::NoShow => "as a no-show",
        Reason::Closed => "as the line closed",
        Reason::LongestStay => "after the longest stay",
        Reason::Rescheduled => "as its time changed",
        Reason::TimePassed => "as its time had come",
        Reason::Archived => "as the list was archived",
        Reason::Taken => "as someone else accepted first",
        Reason::RequestChanged => "as their request changed",
        Reason::Complaint => "as they marked a mail as spam",
        Reason::Swapped => "in a swap",
        Reason::BetterChoice => "for a higher choice",
        Reason::OtherSection => "as they got another section",
        Reason::Petition => "on their petition",
        Reason::PermissionCode => "through a permission code",
        Reason::Synced => "as a synced file no longer had it",
        Reason::PoolCancelled => "as what they had was cancelled",
        Reason::Imported => "from an imported file",
        Reason::ThrowawayDomain => "as the address is a throwaway one",
        Reason::SameIp => "as it came from the referrer's own network",
        Reason::Burst => "as it came in a burst",
        Reason::Retention => "under the retention schedule",
        Reason::Draw => "in the draw",
        Reason::Left => return None,
    })
}
