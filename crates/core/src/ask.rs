//! What an entry asks for.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use crate::course::Credits;
use crate::flaw::Flaw;
use crate::id::{PoolId, Seats};
use crate::input::{Invalid, check_code, check_count, check_range, limit};
use crate::list::List;
use crate::pool::{PoolSpec, check_attributes};
use crate::time::Zone;

/// For each attribute, the values that would do. With none, any pool will.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Wants(pub BTreeMap<String, BTreeSet<String>>);

impl Wants {
    /// The attributes that a pool with a `starts_at` has without being given them.
    pub const OF_THE_START: [&str; 3] = ["date", "day", "time_of_day"];

    pub fn are_met_by(&self, pool: &PoolSpec, zone: &Zone) -> bool {
        self.0.iter().all(|(name, wanted)| pool.values_of(name, zone).any(|value| wanted.contains(&value)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// All of these, or none.
    Pools(ThinVec<PoolId>),
    /// Any one pool that matches.
    Wants(Wants),
}

impl Choice {
    /// The pools asked for by name.
    pub fn pools(&self) -> &[PoolId] {
        match self {
            Self::Pools(pools) => pools,
            Self::Wants(_) => &[],
        }
    }

    /// Equality that ignores the order in which a bundle was listed.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Pools(ours), Self::Pools(theirs)) => {
                ours.len() == theirs.len() && ours.iter().all(|pool| theirs.contains(pool))
            }
            _ => self == other,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ask {
    pub choice: Choice,
    pub party_size: Seats,
    /// Chosen, where its pools' credits are variable. `None` is the least.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credits: Option<Credits>,
}

impl List {
    /// Resolves what a signup asks for against the list's pools.
    pub fn ask(&self, codes: &[String], wants: Option<Wants>, party_size: Seats) -> Result<Ask, Invalid> {
        check_range("party_size", party_size.0, 1..=limit::PARTY_SIZE)?;
        check_count("pools", codes.len(), limit::POOLS_PER_ENTRY)?;
        let wants = wants.unwrap_or_default();
        check_attributes("wants", wants.0.iter().map(|(name, values)| (name, values.iter())))?;
        if let Some((name, _)) = wants.0.iter().find(|(_, values)| values.is_empty()) {
            return Err(Invalid::new(format!("wants.{name}"), Flaw::NoValue));
        }
        let mut pools = Vec::with_capacity(codes.len());
        for code in codes {
            let pool = self.named_pool("pools", code)?;
            if pools.contains(&pool) {
                return Err(Invalid::new("pools", Flaw::PoolTwice(code.clone())));
            }
            pools.push(pool);
        }
        let choice = match (pools.is_empty(), wants.0.is_empty()) {
            (false, false) => return Err(Invalid::new("wants", Flaw::WantsWithPools)),
            (false, true) => Choice::Pools(pools.into()),
            (true, true) if !self.settings().any_pool => match self.innermost_pools().take(2).collect::<Vec<_>>()[..] {
                [] => Choice::Wants(wants),
                [only] => Choice::Pools([only.id].into()),
                _ => return Err(Invalid::new("pools", Flaw::PoolNeeded)),
            },
            (true, _) => Choice::Wants(wants),
        };
        Ok(Ask { choice, party_size, credits: None })
    }

    /// The ask, for a number of credits that its pools must allow.
    pub(crate) fn for_credits(&self, ask: Ask, credits: Option<Credits>) -> Result<Ask, Invalid> {
        let Some(credits) = credits else { return Ok(ask) };
        let allowed = self.credit_range(ask.choice.pools());
        check_range("credits", credits, allowed.clone())?;
        Ok(Ask { credits: Some(credits).filter(|credits| credits != allowed.start()), ..ask })
    }

    /// The pool that a field of a request names.
    pub(crate) fn named_pool(&self, field: &str, code: &str) -> Result<PoolId, Invalid> {
        check_code(field, code)?;
        let pool = self.pool_by_code(code).ok_or_else(|| Invalid::new(field, Flaw::NoSuchPool(code.to_owned())))?;
        Ok(pool.id)
    }
}
