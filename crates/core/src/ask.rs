//! What an entry asks for.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use crate::course::Credits;
use crate::flaw::Flaw;
use crate::id::{PoolId, Seats};
use crate::input::{Invalid, check_code, check_count, check_range, limit};
use crate::list::List;
use crate::pool::{Pool, PoolSpec, check_attributes};
use crate::time::{Time, Zone};

/// For each attribute, the values that would do. With none, any pool will.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Wants(pub BTreeMap<String, BTreeSet<String>>);

impl Wants {
    /// The attributes that a pool with a `starts_at` has without being given them.
    pub const OF_THE_START: [&str; 3] = ["date", "day", "time_of_day"];

    fn check(&self) -> Result<(), Invalid> {
        check_attributes("wants", self.0.iter().map(|(name, values)| (name, values.iter())))?;
        let blank = self.0.iter().find(|(_, values)| values.is_empty());
        blank.map_or(Ok(()), |(name, _)| Err(Invalid::new(format!("wants.{name}"), Flaw::NoValue)))
    }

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
    /// Of a swap that asks by wants.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead_of: Option<Booking>,
}

/// The seat that a swap is to improve on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Booking {
    pub pool: PoolId,
    /// Its start, if only an earlier one will do.
    pub before: Option<Time>,
}

impl Ask {
    pub fn new(choice: Choice, party_size: Seats) -> Self {
        Self { choice, party_size, credits: None, instead_of: None }
    }

    /// Whether it asks by wants, and this pool is what it wants.
    pub fn is_met_by(&self, pool: &Pool, zone: &Zone) -> bool {
        let is_better = |held: Booking| {
            let is_earlier = |before| pool.spec.starts_at.is_some_and(|start| start < before);
            held.pool != pool.id && held.before.is_none_or(is_earlier)
        };
        matches!(&self.choice, Choice::Wants(wants) if wants.are_met_by(&pool.spec, zone))
            && self.instead_of.is_none_or(is_better)
    }
}

impl List {
    /// Resolves what a signup asks for against the list's pools.
    pub fn ask(&self, codes: &[String], wants: Option<Wants>, party_size: Seats) -> Result<Ask, Invalid> {
        check_range("party_size", party_size.0, 1..=limit::PARTY_SIZE)?;
        check_count("pools", codes.len(), limit::POOLS_PER_ENTRY)?;
        let wants = wants.unwrap_or_default();
        wants.check()?;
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
        Ok(Ask::new(choice, party_size))
    }

    /// An ask that any pool which is as wanted can serve, however many the list has.
    pub(crate) fn ask_for_any(wants: Wants, party_size: Seats) -> Result<Ask, Invalid> {
        wants.check().map(|()| Ask::new(Choice::Wants(wants), party_size))
    }

    /// The ask, for a number of credits that its pools must allow.
    pub(crate) fn for_credits(&self, ask: Ask, credits: Option<Credits>) -> Result<Ask, Invalid> {
        let Some(credits) = credits else { return Ok(ask) };
        let allowed = self.credit_range(ask.choice.pools());
        check_range("credits", credits, allowed.clone())?;
        Ok(Ask { credits: Some(credits).filter(|credits| credits != allowed.start()), ..ask })
    }

    /// Credits that are chosen here, and not brought from another system, go up in the pools' own steps.
    pub(crate) fn check_credit_step(&self, pools: &[PoolId], credits: Option<Credits>) -> Result<(), Invalid> {
        let Some(credits) = credits else { return Ok(()) };
        let steps = pools.iter().filter_map(|pool| self.pool(*pool).spec.step_of_credits());
        let (least, most) = self.credit_range(pools).into_inner();
        let added = credits.hundredths().saturating_sub(least.hundredths());
        match steps.reduce(Credits::shared_step) {
            Some(step) if credits < most && !added.is_multiple_of(step.hundredths()) => {
                Err(Invalid::new("credits", Flaw::OffStep { least, step }))
            }
            _ => Ok(()),
        }
    }

    /// The pool that a field of a request names.
    pub(crate) fn named_pool(&self, field: &str, code: &str) -> Result<PoolId, Invalid> {
        check_code(field, code)?;
        let pool = self.pool_by_code(code).ok_or_else(|| Invalid::new(field, Flaw::NoSuchPool(code.to_owned())))?;
        Ok(pool.id)
    }
}
