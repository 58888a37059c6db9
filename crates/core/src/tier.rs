//! Tiers in words, and the reasons for which an applicant may claim one.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::flaw::Flaw;
use crate::input::{Invalid, check_code, check_count, limit};
use crate::settings::Settings;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NamedTier {
    /// A lower tier goes ahead of a higher one. Everyone begins in 0.
    pub tier: i16,
    pub name: String,
    /// The claim that earns it, once staff have verified that. Without one, only staff put people in it.
    #[serde(default)]
    pub priority_reason: Option<String>,
}

impl Settings {
    pub fn tier_name(&self, tier: i16) -> Option<&str> {
        self.tiers.iter().find(|named| named.tier == tier).map(|named| named.name.as_str())
    }

    /// The tiers that can be claimed, each with its reason.
    pub fn priorities(&self) -> impl Iterator<Item = (&str, &NamedTier)> {
        self.tiers.iter().filter_map(|named| Some((named.priority_reason.as_deref()?, named)))
    }

    /// `staff child` is taken for `staff_child`.
    pub fn priority(&self, reason: &str) -> Result<(&str, &NamedTier), Invalid> {
        self.priorities().find(|(known, _)| spelling(known) == spelling(reason)).ok_or_else(|| {
            let known: Vec<_> = self.priorities().map(|(known, _)| known.to_owned()).collect();
            match known.is_empty() {
                true => Invalid::new("priority_reason", Flaw::NoPriorities),
                false => Invalid::new("priority_reason", Flaw::NotOneOf(known)),
            }
        })
    }

    pub(crate) fn check_tiers(&self) -> Result<(), Invalid> {
        check_count("tiers", self.tiers.len(), limit::ITEMS)?;
        for (index, NamedTier { name, priority_reason, .. }) in self.tiers.iter().enumerate() {
            check_code(&format!("tiers[{index}].name"), name)?;
            let Some(reason) = priority_reason else { continue };
            let field = format!("tiers[{index}].priority_reason");
            check_code(&field, reason)?;
            let mut earlier = self.tiers[..index].iter().filter_map(|earlier| earlier.priority_reason.as_deref());
            if earlier.any(|earlier| spelling(earlier) == spelling(reason)) {
                return Err(Invalid::new(field, Flaw::TierTaken));
            }
        }
        Ok(())
    }
}

fn spelling(reason: &str) -> String {
    reason.trim().to_lowercase().replace([' ', '-'], "_")
}
