//! A result in a few figures.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Award, Field};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = DrawSummary)]
pub struct Summary {
    pub entrants: usize,
    pub wishes: usize,
    /// How many of those wishes are in each tier.
    #[schema(value_type = std::collections::HashMap<String, usize>)]
    pub tiers: BTreeMap<i16, usize>,
    /// Wishes that won seats. A lottery gives none itself: its line does.
    pub granted: usize,
    /// Entrants who won the wish that they ranked first.
    pub first_choices: usize,
    /// Entrants who won any.
    pub placed: usize,
    /// The places in line that a draft makes.
    pub queued: usize,
    /// The pools that anyone wished for, the most oversubscribed first.
    pub pools: Vec<Demand>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = DrawDemand)]
pub struct Demand {
    pub code: String,
    pub free: Option<u32>,
    /// The wishes that name it, backups left out.
    pub wishes: usize,
    pub granted: usize,
}

impl Summary {
    pub fn of(field: &Field, awards: &[Award]) -> Self {
        let pools =
            field.pools.iter().map(|pool| Demand { code: pool.code.clone(), free: pool.free, wishes: 0, granted: 0 });
        let mut sum = Self { entrants: field.entrants.len(), pools: pools.collect(), ..Self::default() };
        for wish in field.entrants.iter().flat_map(|entrant| &entrant.wishes) {
            sum.wishes += 1;
            *sum.tiers.entry(wish.tier).or_default() += 1;
            wish.options.iter().take(1).flat_map(|option| &option.pools).for_each(|pool| sum.pools[*pool].wishes += 1);
        }
        for (entrant, award) in field.entrants.iter().zip(awards) {
            sum.placed += usize::from(!award.won.is_empty());
            sum.queued += award.queued.len();
            for (wish, option) in award.won.iter().filter_map(|won| entrant.options().nth(won.option)) {
                sum.granted += 1;
                sum.first_choices += usize::from(wish == 0);
                option.pools.iter().for_each(|pool| sum.pools[*pool].granted += 1);
            }
        }
        sum.pools.retain(|pool| pool.wishes + pool.granted > 0);
        sum.pools.sort_by_key(|pool| pool.free.map_or(i64::MAX, |free| i64::from(free) - pool.wishes as i64));
        sum
    }
}
