//! Finding, in an entry's record, the last thing that staff did to it and could take back.

use thin_vec::ThinVec;

use crate::event::{Event, EventKind, Reason};
use crate::id::{EntryId, PoolId};
use crate::status::Status;
use crate::time::Time;

/// An entry's status, and the seats that go with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footing {
    pub status: Status,
    pub seats: ThinVec<PoolId>,
}

/// It can be made only from the record, so undoing cannot put an entry anywhere that it has not been.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UndoableAction {
    pub entry: EntryId,
    /// The `sequence` of its event.
    pub event: u64,
    pub kind: EventKind,
    pub at: Time,
    pub before: Footing,
    pub after: Footing,
}

impl UndoableAction {
    /// Given all of one entry's events, oldest first. Undoing one action uncovers the one before it, but nothing is
    /// undone across a change that the guest or the clock made.
    pub fn latest<'a>(events: impl IntoIterator<Item = &'a Event>) -> Option<Self> {
        let mut footing = Footing { status: Status::Unconfirmed, seats: ThinVec::new() };
        let (mut undoable, mut was_added_by_staff) = (Vec::new(), false);
        for event in events {
            let (entry, status) = (event.entry?, event.status?);
            let keeps_seats = status.holds_seats() && event.facts.granted.is_empty();
            let after =
                Footing { status, seats: if keeps_seats { &footing.seats } else { &event.facts.granted }.clone() };
            let before = std::mem::replace(&mut footing, after.clone());
            match event.kind {
                EventKind::Created => was_added_by_staff = event.actor.is_staff(),
                EventKind::Confirmed => was_added_by_staff = false,
                EventKind::Undone => drop(undoable.pop()),
                EventKind::RequestChanged => undoable.clear(),
                _ if before == after => {}
                _ if is_a_hosts(event)
                    && (before.status != Status::Unconfirmed || was_added_by_staff && status.is_live()) =>
                {
                    undoable.push(Self { entry, event: event.sequence, kind: event.kind, at: event.at, before, after });
                }
                _ => undoable.clear(),
            }
        }
        undoable.pop()
    }
}

fn is_a_hosts(event: &Event) -> bool {
    use EventKind::{Cancelled, Expired, Finished, Invited, Joined, Moved, Queued};
    use Reason::{Chosen, NoShow, TopOfLine, WalkIn};
    event.actor.is_staff()
        && matches!(event.kind, Queued | Invited | Joined | Moved | Expired | Finished | Cancelled)
        && matches!(event.reason, None | Some(Chosen | TopOfLine | WalkIn | NoShow))
}
