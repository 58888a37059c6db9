//! An entry's statuses, and the one table of moves between them.

use crate::word::words;

words! {
    pub enum Status {
        Unconfirmed = "unconfirmed",
        Waiting = "waiting",
        Invited = "invited",
        Joined = "joined",
        Finished = "finished",
        Declined = "declined",
        Expired = "expired",
        Cancelled = "cancelled",
        Disqualified = "disqualified",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transition {
    Queue,
    Offer,
    Admit,
    Accept,
    /// An offer lapsed or was declined, and the entry keeps its place.
    Return,
    Decline,
    Expire,
    /// It ends unserved, with no offer running out.
    Dismiss,
    Cancel,
    Finish,
    Disqualify,
    Reinstate,
    /// Staff undo an action, and it has this status again.
    Restore(Status),
}

impl Status {
    pub(crate) fn after(self, transition: Transition) -> Option<Self> {
        use Status::*;
        use Transition::*;
        Some(match (self, transition) {
            (Unconfirmed, Queue) => Waiting,
            (Unconfirmed | Waiting, Offer) => Invited,
            (Unconfirmed | Waiting, Admit) => Joined,
            (Invited, Accept) => Joined,
            (Invited, Return) => Waiting,
            (Invited, Decline) => Declined,
            (Invited, Expire) => Expired,
            (Unconfirmed | Waiting | Invited, Dismiss) => Expired,
            (Joined, Finish) => Finished,
            (Unconfirmed | Waiting | Invited | Joined, Cancel) => Cancelled,
            (status, Disqualify) if status != Disqualified => Disqualified,
            (Finished | Declined | Expired | Cancelled | Disqualified, Reinstate) => Waiting,
            (Invited | Joined | Expired | Cancelled, Restore(Waiting)) => Waiting,
            (Invited | Joined | Expired | Cancelled, Restore(Invited)) => Invited,
            (Joined | Finished | Cancelled, Restore(Joined)) => Joined,
            _ => return None,
        })
    }

    pub fn is_live(self) -> bool {
        matches!(self, Self::Unconfirmed | Self::Waiting | Self::Invited | Self::Joined)
    }

    pub fn holds_seats(self) -> bool {
        matches!(self, Self::Invited | Self::Joined)
    }

    /// Whether an entry that stands so can count for whoever referred it.
    pub fn earns_credit(self) -> bool {
        !matches!(self, Self::Unconfirmed | Self::Cancelled | Self::Disqualified)
    }
}
