//! Entries that were made in another system, and arrive with their history.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::ask::Ask;
use crate::code::ReferralCode;
use crate::contact::Contact;
use crate::entry::Details;
use crate::flaw::Flaw;
use crate::id::{EntryId, PersonId, PoolId};
use crate::input::{Invalid, check_line, check_range, limit};
use crate::list::List;
use crate::status::Status;
use crate::time::Time;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub contact: Contact,
    pub unsubscribed: bool,
    pub status: Status,
    pub ask: Arc<Ask>,
    /// Which of the pools that suit its wants it holds.
    pub seat: Option<PoolId>,
    pub tier: i16,
    pub rank: Option<u8>,
    pub group: Option<Box<str>>,
    pub boost: i32,
    /// It gets a new one if a live entry has this.
    pub code: Option<ReferralCode>,
    pub referral_count: u32,
    pub referrer: Option<Referrer>,
    pub history: History,
    pub details: Option<Box<Details>>,
}

/// An arrival, and how it stands to the rest of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileEntry {
    pub row: usize,
    pub arrival: Arrival,
    /// The place of its referrer in the file's order, who arrives with this referral counted.
    pub referrer: Option<usize>,
    /// An earlier entry has the code that it gave, so it has none.
    pub lost_code: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referrer {
    /// An entry that arrived with this referral already in its count.
    Counted(EntryId),
    /// A live entry, which is credited now.
    Code(ReferralCode),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History {
    pub signup_time: Option<Time>,
    pub invited_at: Option<Time>,
    pub deadline: Option<Time>,
    pub responded_at: Option<Time>,
    pub joined_at: Option<Time>,
    pub ended_at: Option<Time>,
}

/// One bounded step of an import.
#[derive(Clone, Debug, Default)]
pub struct Arrivals {
    /// They are numbered in this order.
    pub entries: Vec<Arrival>,
    /// Entries of earlier steps, each with a [counted](Referrer::Counted) referrer that had no number then.
    pub referrals: Vec<(EntryId, EntryId)>,
    /// Ends the pause that an earlier step began.
    pub resume: bool,
}

/// What became of one arrival.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    Created(EntryId),
    /// The person already has this live entry for the same thing.
    Known(EntryId),
    Refused(Vec<Refusal>),
}

impl Arrival {
    /// The most in one step, which on SQLite every other list waits for.
    pub const STEP: usize = 2_000;

    /// How many places its referrals and its boost move it up.
    pub fn places_gained(&self, spots_per_referral: u16) -> i64 {
        i64::from(self.referral_count) * i64::from(spots_per_referral) + i64::from(self.boost)
    }

    pub fn check(&self) -> Result<(), Invalid> {
        self.contact.check()?;
        // What has ended may have been anonymised.
        if self.status.is_live() && matches!(self.contact, Contact { email: None, phone: None, name: None, .. }) {
            return Err(Invalid::new("email", Flaw::NobodyInRow));
        }
        check_range("rank", self.rank.unwrap_or(1), 1..=100)?;
        check_line("group_reservation_id", self.group.as_deref().unwrap_or_default(), limit::CODE)?;
        check_range("priority_boost", self.boost, -limit::BOOST..=limit::BOOST)?;
        check_range("referral_count", self.referral_count, 0..=limit::CAPACITY)?;
        let Some(details) = &self.details else { return Ok(()) };
        let wording = details.consent.as_ref().and_then(|consent| consent.text.as_deref());
        check_line("consent_text", wording.unwrap_or_default(), limit::NOTE)?;
        details.check()
    }
}

impl List {
    /// Whom an import means by a normalised contact: the owner of its address or, where it has none, of its number.
    pub fn owner_of(&self, contact: &Contact) -> Option<PersonId> {
        let owner = match contact.email_key(self.head().salt) {
            None => self.person_with_phone(contact),
            key => self.person_with(key),
        };
        owner.map(|person| person.id)
    }

    /// The live entry whose own code this is.
    pub fn holder_of(&self, code: ReferralCode) -> Option<EntryId> {
        self.referrer(code).filter(|entry| entry.code == code).map(|entry| entry.id)
    }
}
