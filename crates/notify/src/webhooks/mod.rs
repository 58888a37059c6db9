//! Signed webhooks, after the Standard Webhooks specification.
//!
//! Nothing is written for them when an entry changes. Each endpoint follows its list's events, whose ids have no gaps,
//! and its cursor moves in the transaction that makes its deliveries. So a crash loses none, and signups pay nothing.

mod courier;
mod endpoints;
mod payload;
mod reach;
mod signing;
mod worker;

pub use endpoints::Endpoints;
pub use reach::{Network, Reach};
use seatline_core::EventKind;
pub use signing::{message_id, signing_secret};
pub use worker::start;

/// The kinds of event that are about an entry.
pub fn kinds() -> impl Iterator<Item = EventKind> {
    use EventKind::*;
    let is_about_an_entry = |kind: &EventKind| {
        !matches!(
            kind,
            ListCreated
                | ListChanged
                | PoolCreated
                | PoolChanged
                | PersonSaved
                | PersonWithdrawn
                | OverrideGranted
                | OverrideWithdrawn
                | SignInsRevoked
                | CartEntered
                | CartWithdrawn
                | PetitionMade
                | PetitionApproved
                | PetitionDenied
                | PetitionWithdrawn
                | PetitionClosed
                | HoldLifted
                | CartApproved
                | OverloadApproved
                | AdviceWithdrawn
                | DrawCommitted
                | DrawClosed
                | DrawRun
        )
    };
    EventKind::ALL.iter().copied().filter(is_about_an_entry)
}

/// A payload's `type`. A test has no kind.
pub fn event_type(kind: Option<EventKind>) -> String {
    kind.map_or_else(|| "webhook.test".into(), |kind| format!("entry.{kind}"))
}

/// The reverse of [`event_type`], for those that can be subscribed to.
pub fn kind_of(name: &str) -> Option<EventKind> {
    kinds().find(|kind| event_type(Some(*kind)) == name)
}
