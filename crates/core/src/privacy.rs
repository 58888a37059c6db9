//! What a list holds about people, why, and for how long.

use serde_json::Value;

use crate::entry::Entry;
use crate::field::{CustomField, FieldKind};
use crate::input::Object;
use crate::list::{Head, List};
use crate::settings::{Confirm, GuestField, Settings};
use crate::status::Status;
use crate::time::{Period, Time};
use crate::word::words;

words! {
    /// Something that a list can hold about a person, other than the answer to a custom field.
    pub enum Datum {
        Email = "email",
        Phone = "phone",
        Name = "name",
        Applicant = "applicant",
        AccessibilityNeeds = "accessibility_needs",
        /// An application's id, and any claim to priority.
        Application = "application",
        /// A student's id, groups, courses and holds.
        Record = "record",
        Consent = "consent",
        IpHash = "ip_hash",
        Notes = "notes",
        Language = "language",
        /// What the entry asked for, and what became of it.
        Request = "request",
        /// The source and campaign parameters.
        Source = "source",
    }
}

impl Datum {
    /// Reports are made from these, so they stay, with nothing left to say whose they were.
    pub fn outlives_erasure(self) -> bool {
        matches!(self, Self::Request | Self::Source)
    }
}

words! {
    /// The entries that one retention period governs. Those that wait or hold an offer are in none.
    pub enum Stage {
        /// Counted from the signup.
        Unconfirmed = "unconfirmed",
        /// Declined, expired, cancelled or disqualified, counted from then.
        Ended = "ended",
        /// Finished, counted from then; or still seated, counted from joining or from its pools' start if later.
        Joined = "joined",
    }
}

impl CustomField {
    /// Which of a few answers someone gave does not say who they were, and reports are made from it.
    pub fn outlives_erasure(&self) -> bool {
        !self.sensitive && matches!(self.kind, FieldKind::Choice | FieldKind::YesNo)
    }
}

impl Settings {
    /// Leaves only the answers that outlive erasure. One that is not on offer may be anything, and goes.
    pub fn anonymise(&self, metadata: &mut Object) {
        metadata.retain(|key, answer| {
            self.field(key).filter(|field| field.outlives_erasure()).is_some_and(|field| match answer {
                Value::String(text) => field.options.contains(text),
                other => other.is_boolean(),
            })
        });
    }

    /// What this list gathers, as its settings stand.
    pub fn data(&self) -> impl Iterator<Item = Datum> {
        let has_form = self.confirm != Confirm::SignIn;
        Datum::ALL.iter().copied().filter(move |datum| match datum {
            Datum::Phone => self.asks_for(GuestField::Phone),
            Datum::Name => self.asks_for(GuestField::Name),
            Datum::Applicant => self.asks_for(GuestField::Applicant),
            Datum::AccessibilityNeeds => self.asks_for(GuestField::AccessibilityNeeds),
            Datum::Application => self.asks_for(GuestField::Rank) || self.asks_for(GuestField::PriorityReason),
            Datum::Record => !has_form,
            Datum::Consent => self.consent_text.is_some(),
            Datum::IpHash | Datum::Source => has_form,
            Datum::Language => self.languages.iter().any(|language| *language != self.language),
            Datum::Email | Datum::Notes | Datum::Request => true,
        })
    }

    /// `None` is until someone erases them.
    pub fn keeps(&self, stage: Stage) -> Option<&Period> {
        match stage {
            Stage::Unconfirmed => self.keep_unconfirmed.as_ref(),
            Stage::Ended => self.keep_ended.as_ref(),
            Stage::Joined => self.keep_joined.as_ref(),
        }
    }
}

impl Head {
    /// Entries that reached the stage by this instant are due to be anonymised. None is until the list itself is that
    /// old, so that history brought in from elsewhere does not vanish on arrival.
    pub fn retention_cutoff(&self, stage: Stage, now: Time) -> Option<Time> {
        Some(now.minus(self.settings.keeps(stage)?.duration())).filter(|cutoff| *cutoff >= self.created_at)
    }
}

impl List {
    pub(crate) fn has_outlived_retention(&self, entry: &Entry, now: Time) -> bool {
        let (stage, since) = match entry.status {
            Status::Waiting | Status::Invited => return false,
            Status::Unconfirmed => (Stage::Unconfirmed, Some(entry.signup_time)),
            Status::Joined => {
                let starts = entry.granted.iter().map(|pool| self.pool(*pool).spec.starts_at);
                (Stage::Joined, starts.fold(entry.joined_at, Option::max))
            }
            Status::Finished => (Stage::Joined, entry.ended_at),
            _ => (Stage::Ended, entry.ended_at),
        };
        let cutoff = self.head().retention_cutoff(stage, now);
        !entry.is_erased() && since.zip(cutoff).is_some_and(|(since, cutoff)| since <= cutoff)
    }
}
