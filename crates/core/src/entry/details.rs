//! What an entry records beside the facts that the rules go by. Much of it is personal data.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::input::{Invalid, Object, check_lines, check_metadata, check_range, limit};
use crate::named::{CapacitySnapshot, Labels};
use crate::time::Time;

/// What is recorded about an entry but decides nothing, and so stays in the database.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub source: Option<String>,
    pub utm: Option<Utm>,
    pub consent: Option<Consent>,
    pub ip_hash: Option<String>,
    pub metadata: Option<Object>,
    /// How many chances the person has in a draw. `None` is one.
    pub weight: Option<u16>,
    /// Whether they ask for one draw number with the others who use their contact and ask the same.
    pub shares_draw: Option<bool>,
    pub accessibility_needs: Option<String>,
    pub application_id: Option<String>,
    pub priority_reason: Option<String>,
    /// `None` until staff have looked at the claim.
    pub priority_verified: Option<bool>,
    pub capacity_snapshot: Option<CapacitySnapshot>,
    pub labels: Option<Labels>,
}

impl Details {
    /// What these would add to the stored ones, if anything, with the metadata of both. Nothing that is stored is
    /// replaced, and nothing that decides an order is added.
    pub fn new_to(&self, stored: &Self) -> Option<Self> {
        fn added<T: Clone>(new: &Option<T>, stored: &Option<T>) -> Option<T> {
            new.clone().filter(|_| stored.is_none())
        }
        let known = stored.metadata.clone().unwrap_or_default();
        let mut metadata = self.metadata.clone().unwrap_or_default();
        metadata.retain(|key, _| !known.contains_key(key));
        let metadata = (!metadata.is_empty()).then(|| known.into_iter().chain(metadata).collect());
        let new = Self {
            source: added(&self.source, &stored.source),
            utm: added(&self.utm, &stored.utm),
            consent: added(&self.consent, &stored.consent),
            accessibility_needs: added(&self.accessibility_needs, &stored.accessibility_needs),
            application_id: added(&self.application_id, &stored.application_id),
            metadata: metadata.filter(|metadata| check_metadata(metadata).is_ok()),
            ..Self::default()
        };
        (new != Self::default()).then_some(new)
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        check_lines([
            ("source", &self.source),
            ("accessibility_needs", &self.accessibility_needs),
            ("application_id", &self.application_id),
            ("priority_reason", &self.priority_reason),
        ])?;
        check_range("weight", self.weight.unwrap_or(1), 1..=limit::WEIGHT)?;
        if let Some(Utm { source, medium, campaign, term, content }) = &self.utm {
            let fields =
                [("source", source), ("medium", medium), ("campaign", campaign), ("term", term), ("content", content)];
            check_lines(fields).map_err(|invalid| invalid.within("utm"))?;
        }
        self.metadata.as_ref().map_or(Ok(()), check_metadata)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Consent {
    pub at: Time,
    /// The words that the person agreed to.
    pub text: Option<String>,
}

/// Campaign parameters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Utm {
    #[serde(alias = "utm_source", skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(alias = "utm_medium", skip_serializing_if = "Option::is_none")]
    pub medium: Option<String>,
    #[serde(alias = "utm_campaign", skip_serializing_if = "Option::is_none")]
    pub campaign: Option<String>,
    #[serde(alias = "utm_term", skip_serializing_if = "Option::is_none")]
    pub term: Option<String>,
    #[serde(alias = "utm_content", skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
}
