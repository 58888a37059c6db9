//! What makes a referral doubtful, and the settings that keep a list's form from being misused.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::contact::Email;
use crate::event::Reason;
use crate::flaw::Flaw;
use crate::input::{Invalid, check_count, check_line, check_range, limit};
use crate::settings::Settings;
use crate::word::words;

words! {
    /// Why a referral earns nothing. Until it is `rejected`, it awaits review.
    pub enum ReferralHold {
        ThrowawayDomain = "throwaway_domain",
        /// It came from the IP address that the referrer signed up from.
        SameIp = "same_ip",
        Burst = "burst",
        Rejected = "rejected",
    }
}

impl ReferralHold {
    pub fn awaits_review(self) -> bool {
        self != Self::Rejected
    }

    pub(crate) fn reason(self) -> Option<Reason> {
        match self {
            Self::ThrowawayDomain => Some(Reason::ThrowawayDomain),
            Self::SameIp => Some(Reason::SameIp),
            Self::Burst => Some(Reason::Burst),
            Self::Rejected => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Approve,
    Reject,
}

/// What a signup's IP hash stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Network {
    /// There is no hash, or it is a proxy's.
    #[default]
    Unknown,
    Visitors,
    /// The visitor's, and their referrer's too. Hashes stay in the database, so it is the writer that finds this out.
    Referrers,
}

impl Email {
    /// Whether its domain, or one that its domain lies under, hands out mailboxes to anyone for a moment.
    pub(crate) fn is_throwaway(&self) -> bool {
        static DOMAINS: LazyLock<HashSet<&str>> = LazyLock::new(|| mailchecker::blacklist().into_iter().collect());
        std::iter::successors(Some(self.domain()), |domain| Some(domain.split_once('.')?.1))
            .any(|domain| DOMAINS.contains(domain))
    }
}

impl Settings {
    pub(crate) fn check_protection(&self) -> Result<(), Invalid> {
        check_range("referral_burst", self.referral_burst.unwrap_or(1), 1..=1_000)?;
        for (field, most) in [
            ("limit_per_ip", self.limit_per_ip),
            ("limit_unconfirmed_per_ip", self.limit_unconfirmed_per_ip),
            ("limit_per_address", self.limit_per_address),
            ("limit_per_account", self.limit_per_account),
        ] {
            check_range(field, most.unwrap_or(1), 1..=10_000_000)?;
        }
        check_count("allowed_origins", self.allowed_origins.len(), limit::ITEMS)?;
        self.allowed_origins.iter().try_for_each(|origin| check_origin(origin))
    }
}

/// A browser spells an origin in exactly one way, and any other spelling would silently match nothing.
fn check_origin(text: &str) -> Result<(), Invalid> {
    const FIELD: &str = "allowed_origins";
    check_line(FIELD, text, limit::LINE)?;
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https") && !text.contains('*'));
    match url.map(|url| url.origin().ascii_serialization()) {
        Some(origin) if origin == text => Ok(()),
        Some(origin) => {
            Err(Invalid::new(FIELD, Flaw::MoreThanOrigin { origin: origin.to_string(), given: text.to_string() }))
        }
        None => Err(Invalid::new(FIELD, Flaw::NotAnOrigin(text.to_string()))),
    }
}
