//! The append-only record of every change.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use crate::ask::Ask;
use crate::entry::is_default;
use crate::id::{EntryId, KeyId, PersonId, PoolId, Seats, StaffId};
use crate::list::WaitReason;
use crate::pool::{Counts, Schedule};
use crate::revision::Revision;
use crate::rules::Rule;
use crate::settings::OneEntryPer;
use crate::status::Status;
use crate::time::Time;
use crate::word::words;

/// Who did something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Guest,
    Student(PersonId),
    /// An instructor or an adviser.
    Faculty(PersonId),
    Key(KeyId),
    Staff(StaffId),
    CommandLine,
    /// A deadline, or a line moving by itself.
    System,
}

impl Actor {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Guest => "guest",
            Self::Student(_) => "student",
            Self::Faculty(_) => "faculty",
            Self::Key(_) => "key",
            Self::Staff(_) => "staff",
            Self::CommandLine => "command_line",
            Self::System => "system",
        }
    }

    pub fn id(self) -> Option<u32> {
        match self {
            Self::Student(person) | Self::Faculty(person) => Some(person.get()),
            Self::Key(key) => Some(key.get()),
            Self::Staff(staff) => Some(staff.get()),
            _ => None,
        }
    }

    /// The reverse of [`kind`](Self::kind) and [`id`](Self::id).
    pub fn from_parts(kind: &str, id: Option<u32>) -> Option<Self> {
        match kind {
            "student" => PersonId::new(id?).map(Self::Student),
            "faculty" => PersonId::new(id?).map(Self::Faculty),
            "key" => KeyId::new(id?).map(Self::Key),
            "staff" => StaffId::new(id?).map(Self::Staff),
            _ => [Self::Guest, Self::CommandLine, Self::System].into_iter().find(|actor| actor.kind() == kind),
        }
    }

    pub fn is_staff(self) -> bool {
        matches!(self, Self::Key(_) | Self::Staff(_) | Self::CommandLine)
    }
}

words! {
    pub enum EventKind {
        ListCreated = "list_created",
        ListChanged = "list_changed",
        PoolCreated = "pool_created",
        PoolChanged = "pool_changed",
        PersonSaved = "person_saved",
        /// A student left the roster.
        PersonWithdrawn = "person_withdrawn",
        OverrideGranted = "override_granted",
        OverrideWithdrawn = "override_withdrawn",
        SignInsRevoked = "sign_ins_revoked",
        /// A student entered their cart for their opening.
        CartEntered = "cart_entered",
        CartWithdrawn = "cart_withdrawn",
        /// A student asked for a rule to be lifted.
        PetitionMade = "petition_made",
        PetitionApproved = "petition_approved",
        PetitionDenied = "petition_denied",
        PetitionWithdrawn = "petition_withdrawn",
        PetitionClosed = "petition_closed",
        /// A student's advising holds were lifted.
        HoldLifted = "hold_lifted",
        CartApproved = "cart_approved",
        OverloadApproved = "overload_approved",
        /// Those three were taken back.
        AdviceWithdrawn = "advice_withdrawn",
        Created = "created",
        Confirmed = "confirmed",
        Queued = "queued",
        Invited = "invited",
        /// Quiet hours ended, and the message of an offer went out.
        Announced = "announced",
        /// The news of an offer went out, or was seen, and its window began.
        Reached = "reached",
        Reminded = "reminded",
        Joined = "joined",
        Declined = "declined",
        Lapsed = "lapsed",
        /// So many offers have lapsed that staff should ask whether a seat is still wanted.
        MissedOffers = "missed_offers",
        Expired = "expired",
        Cancelled = "cancelled",
        Finished = "finished",
        Disqualified = "disqualified",
        Reinstated = "reinstated",
        Moved = "moved",
        Undone = "undone",
        Extended = "extended",
        /// An offer went by another channel than was first recorded.
        Rerouted = "rerouted",
        /// No message could tell them of their offer.
        Unreached = "unreached",
        Boosted = "boosted",
        TierChanged = "tier_changed",
        Edited = "edited",
        /// What it asks for has changed: its party's size, its wants or the person's ranked choices.
        RequestChanged = "request_changed",
        /// Its address was replaced. The note has the old one.
        Readdressed = "readdressed",
        /// Mail to the person's address came back for good.
        Bounced = "bounced",
        /// Staff say that an address that bounced takes mail again.
        AddressMended = "address_mended",
        /// The person texted, and the note has their words.
        Replied = "replied",
        /// Staff wrote to the person, and the note has their words.
        Written = "written",
        /// They were told that they are next.
        Forewarned = "forewarned",
        /// Its referrals have earned a reward.
        MilestoneReached = "milestone_reached",
        ReferralCredited = "referral_credited",
        ReferralRevoked = "referral_revoked",
        ReferralHeld = "referral_held",
        ReferralApproved = "referral_approved",
        ReferralRejected = "referral_rejected",
        Unsubscribed = "unsubscribed",
        Resubscribed = "resubscribed",
        Erased = "erased",
        DrawCommitted = "draw_committed",
        DrawClosed = "draw_closed",
        DrawRun = "draw_run",
        /// A draw gave the entry its place.
        Drawn = "drawn",
    }
}

words! {
    /// Why something happened, as a code. Free text is a note, stored apart.
    pub enum Reason {
        /// A newcomer took a free seat.
        WalkIn = "walk_in",
        /// A seat came free and the entry was next.
        NextInLine = "next_in_line",
        /// Staff invited the top of the line.
        TopOfLine = "top_of_line",
        /// It was among the day's invites.
        Drip = "drip",
        /// Staff invited this entry, whatever its position.
        Chosen = "chosen",
        Redeemed = "redeemed",
        NoResponse = "no_response",
        /// Nothing told the person of their offer, so it ended at no cost to them.
        Undelivered = "undelivered",
        /// It was never confirmed, and another entry of the same person was.
        Superseded = "superseded",
        /// The person left of their own accord.
        Left = "left",
        NoShow = "no_show",
        /// The service ended.
        Closed = "closed",
        /// It had been seated for as long as the list allows.
        LongestStay = "longest_stay",
        Swapped = "swapped",
        /// The person took a seat that they ranked higher.
        BetterChoice = "better_choice",
        /// The student got a seat in another of the sections that they waited for in its place.
        OtherSection = "other_section",
        /// The student asked for it.
        Petition = "petition",
        PermissionCode = "permission_code",
        PoolCancelled = "pool_cancelled",
        /// What it holds or waits for has moved to another time.
        Rescheduled = "rescheduled",
        /// What it waited for has begun or closed, or the time of its appointment has come.
        TimePassed = "time_passed",
        Archived = "archived",
        /// The seat was put to several people, and another took it.
        Taken = "taken",
        /// It is no longer part of what the person asks for.
        RequestChanged = "request_changed",
        /// Mail to the person was marked as spam.
        Complaint = "complaint",
        ThrowawayDomain = "throwaway_domain",
        SameIp = "same_ip",
        Burst = "burst",
        /// It was already so in another system.
        Imported = "imported",
        /// The system that the list is kept in step with no longer has it.
        Synced = "synced",
        /// The list's retention period ran out.
        Retention = "retention",
        Draw = "draw",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// Counts a list's events from one, without gaps.
    pub id: u64,
    /// What the outside world knows it by. It rises with `id` and keeps up with the clock, so a database that has
    /// gone back in time does not give the same one again.
    pub sequence: u64,
    pub at: Time,
    pub kind: EventKind,
    pub actor: Actor,
    pub reason: Option<Reason>,
    pub entry: Option<EntryId>,
    pub pool: Option<PoolId>,
    /// The entry's status afterwards.
    pub status: Option<Status>,
    pub position_before: Option<u32>,
    pub position_after: Option<u32>,
    pub facts: Facts,
    pub note: Option<String>,
}

/// What an event changed: enough to replay seats and order from the log alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// The pools in which seats were granted.
    #[serde(skip_serializing_if = "is_default")]
    pub granted: ThinVec<PoolId>,
    #[serde(skip_serializing_if = "is_default")]
    pub deadline: Option<Time>,
    /// The first few who stood ahead of a grant, and why each did not get it.
    #[serde(skip_serializing_if = "is_default")]
    pub passed_over: ThinVec<(EntryId, WaitReason)>,
    #[serde(skip_serializing_if = "is_default")]
    pub tier: Option<i16>,
    #[serde(skip_serializing_if = "is_default")]
    pub priority_boost: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub referral_count: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub spots_per_referral: Option<u16>,
    /// The place that a draw assigned.
    #[serde(skip_serializing_if = "is_default")]
    pub place: Option<u32>,
    /// The round of that draw, from zero.
    #[serde(skip_serializing_if = "is_default")]
    pub round: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub awaiting_draw: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub one_entry_per: Option<OneEntryPer>,
    #[serde(skip_serializing_if = "is_default")]
    pub limit: Option<PoolLimit>,
    /// The tables that the pool combines. It comes with every `limit`.
    #[serde(skip_serializing_if = "is_default")]
    pub combines: ThinVec<PoolId>,
    /// The pool moved to another course or component.
    #[serde(skip_serializing_if = "is_default")]
    pub regrouped: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub person: Option<PersonId>,
    /// The rule of an override or a petition.
    #[serde(skip_serializing_if = "is_default")]
    pub rule: Option<Rule>,
    /// The fields that an edit to a list, a pool or an entry changed.
    #[serde(skip_serializing_if = "is_default")]
    pub revisions: ThinVec<Revision>,
    /// When and where the pool was, if that has changed.
    #[serde(skip_serializing_if = "is_default")]
    pub was: Option<Box<Schedule>>,
    /// What the entry asked for, if that has changed.
    #[serde(skip_serializing_if = "is_default")]
    pub asked: Option<Arc<Ask>>,
    /// The entry's rank, if that has changed.
    #[serde(skip_serializing_if = "is_default")]
    pub ranked: Option<u8>,
    /// The person's choices, best first, if those have changed.
    #[serde(skip_serializing_if = "is_default")]
    pub chose: ThinVec<PoolId>,
    /// How many referrals the milestone that was reached takes.
    #[serde(skip_serializing_if = "is_default")]
    pub milestone: Option<u32>,
    /// Staff chose to tell nobody.
    #[serde(skip_serializing_if = "is_default")]
    pub is_silent: bool,
}

/// The fields of a pool that bound its grants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PoolLimit {
    pub capacity: Option<Seats>,
    pub counts: Counts,
    pub parent: Option<PoolId>,
}
