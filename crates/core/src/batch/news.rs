//! Whoever is affected is told: what each kind of event owes, and to whom.

use super::Batch;
use crate::entry::Entry;
use crate::event::{Actor, Event, EventKind};
use crate::id::PoolId;
use crate::message::MessageKind;
use crate::status::Status;

/// Who is owed a message for a change that they did not make themselves.
enum Owed {
    /// It changes nothing that anyone holds or waits for, or only their position.
    Nobody,
    /// The rule that makes the change writes the message, since only it knows which and when.
    ByItsRule,
    /// The entry's person, of where it now stands.
    Entrant,
    Student(MessageKind),
    /// Everyone in the pool or in its line. They are told together, once the whole command is done.
    PeopleOfPool,
}

fn owed(event: &Event) -> Owed {
    use EventKind::*;
    // What has a reason follows from another change, such as a swap or a cancelled pool, and that one's rule tells.
    let is_by_hand = event.actor.is_staff() && event.reason.is_none();
    match event.kind {
        Cancelled | Disqualified | Declined | Moved | Undone if is_by_hand => Owed::Entrant,
        OverrideGranted if event.reason.is_some() => Owed::ByItsRule,
        PetitionMade | PetitionApproved | PetitionDenied | PetitionClosed => Owed::ByItsRule,
        PetitionWithdrawn => Owed::Nobody,
        HoldLifted | CartApproved | OverloadApproved | AdviceWithdrawn => Owed::Student(MessageKind::Advised),
        OverrideGranted => Owed::Student(MessageKind::OverrideGranted),
        OverrideWithdrawn => Owed::Student(MessageKind::OverrideWithdrawn),
        CartWithdrawn if !matches!(event.actor, Actor::Student(_)) => Owed::Student(MessageKind::CartWithdrawn),
        PoolChanged if event.facts.was.is_some() => Owed::PeopleOfPool,
        Cancelled | Disqualified | Declined | Moved | Undone => Owed::ByItsRule,
        RequestChanged | Readdressed | Written | Forewarned | MilestoneReached => Owed::ByItsRule,
        Bounced | AddressMended | Replied | CartEntered | CartWithdrawn => Owed::Nobody,
        Created | Confirmed | Queued | Invited | Announced | Reminded | Extended | Joined | Reinstated => {
            Owed::ByItsRule
        }
        Lapsed | MissedOffers | Expired | Edited | ReferralCredited | PersonWithdrawn | Drawn => Owed::ByItsRule,
        ListCreated | ListChanged | PoolCreated | PoolChanged | PersonSaved | SignInsRevoked => Owed::Nobody,
        Reached | Rerouted | Unreached | Finished | Boosted | TierChanged => Owed::Nobody,
        ReferralRevoked | ReferralHeld | ReferralApproved | ReferralRejected => Owed::Nobody,
        Unsubscribed | Resubscribed | Erased | DrawCommitted | DrawClosed | DrawRun => Owed::Nobody,
    }
}

impl Batch {
    /// Puts an event on the record, with the message that it owes. `before` is its entry as it was.
    pub(super) fn record(&mut self, event: Event, before: Option<&Entry>) {
        let (owed, id, person, pool) = (owed(&event), event.id, event.facts.person, event.pool);
        self.changes.events.push(event);
        match (owed, before, person) {
            (Owed::Entrant, Some(before), _) => self.tell_standing(before),
            (Owed::Student(kind), _, Some(person)) => self.tell_person(person, kind, pool.map_or(0, PoolId::get)),
            (Owed::PeopleOfPool, ..) => self.first_move = self.first_move.or(Some(id)),
            _ => {}
        }
    }

    fn tell_standing(&mut self, before: &Entry) {
        let (entry, at_the_stand) = (self.get(before.id), self.list.settings().host_stand);
        // A party that is at its table, or has left it, has the host in front of it.
        let is_present = at_the_stand && [before.status, entry.status].contains(&Status::Joined);
        if is_present || matches!(before.status, Status::Unconfirmed | Status::Finished) {
            return;
        }
        let lost = before.pools().first().map_or(0, |pool| pool.get());
        match entry.status {
            Status::Waiting => self.tell(entry.id, MessageKind::Waiting),
            // The call says to come to the stand, whichever table it is for.
            Status::Invited if at_the_stand && before.status == Status::Invited => {}
            Status::Invited => self.tell(entry.id, MessageKind::Offer),
            Status::Joined => self.tell(entry.id, MessageKind::Joined),
            _ if !before.status.is_live() => {}
            _ if before.status == Status::Joined && self.list.student_of(entry.person).is_none() => {
                self.tell_of(entry.id, MessageKind::BookingCancelled, lost);
            }
            _ => self.tell_of(entry.id, MessageKind::Removed, lost),
        }
    }

    /// Whether the message that is about to be written follows from a change for which staff chose silence.
    pub(super) fn is_hushed(&self) -> bool {
        self.is_silent && self.changes.events.last().is_some_and(|event| event.facts.is_silent)
    }
}
