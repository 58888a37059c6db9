//! Everything that a draw's result depends on, apart from chance, and that result. Nothing here names a person.
//!
//! Pools are referred to by their index in the field, and an entrant's options by their index among all of that
//! entrant's options.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::{Hash, Method, Mix, Pseudonym, acceptance, draft, record};
use crate::entry::is_default;
use crate::input::limit;
use crate::pool::Counts;
use crate::rules::Rule;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub pools: Vec<Cap>,
    /// In the order of their pseudonyms, so that the order of arrival counts for nothing and is not disclosed.
    pub entrants: Vec<Entrant>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cap {
    pub code: String,
    /// What the draw may give out. `None` is unlimited.
    pub free: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub within: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub counts: Counts,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reserved: Vec<Kept>,
}

/// Those of a pool's free seats that are for one group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kept {
    pub group: String,
    pub free: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    pub pseudonym: Pseudonym,
    pub weight: u16,
    /// Whose tickets they use in place of their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shares: Option<Pseudonym>,
    /// Only those for which a pool that they wish for keeps seats.
    #[serde(default, skip_serializing_if = "is_default")]
    pub groups: Vec<String>,
    /// How many more hundredths of a credit they may take.
    #[serde(default, skip_serializing_if = "is_default")]
    pub credits: Option<u32>,
    /// How many more lines they may wait in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lines: Option<usize>,
    /// The most wanted first.
    pub wishes: Vec<Wish>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wish {
    #[serde(skip_serializing_if = "is_default")]
    pub tier: i16,
    /// The places that referrals and boosts have earned it.
    #[serde(skip_serializing_if = "is_default")]
    pub advance: i32,
    /// Orders the wishes of people who share a number.
    #[serde(skip_serializing_if = "is_default")]
    pub arrival: usize,
    /// How many come besides the entrant.
    #[serde(skip_serializing_if = "is_default")]
    pub companions: u32,
    /// The ways to grant it, the best first.
    pub options: Vec<Seating>,
}

/// Pools that are granted together, with what the rules have to say about them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seating {
    pub pools: ThinVec<usize>,
    /// In hundredths.
    #[serde(skip_serializing_if = "is_default")]
    pub credits: u32,
    /// Earlier options that are for the same thing, such as another section of its course.
    #[serde(skip_serializing_if = "is_default")]
    pub rivals: ThinVec<usize>,
    /// Earlier options that meet at the same time.
    #[serde(skip_serializing_if = "is_default")]
    pub clashes: ThinVec<usize>,
    /// Unless this is empty, every earlier option in one of these sets must be held.
    #[serde(skip_serializing_if = "is_default")]
    pub needs: ThinVec<ThinVec<usize>>,
    /// The limits on credits and lines, where staff have lifted them.
    #[serde(skip_serializing_if = "is_default")]
    pub waived: ThinVec<Rule>,
    /// Those of its pools that staff have let the entrant into, full or not.
    #[serde(skip_serializing_if = "is_default")]
    pub unbounded: ThinVec<usize>,
}

/// What one entrant drew.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Award {
    pub pseudonym: Pseudonym,
    /// The lowest of their tickets.
    pub ticket: Hash,
    /// That ticket's rank among everyone's, from one.
    pub number: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub won: Vec<Won>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub queued: Vec<Queued>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Won {
    pub option: usize,
    /// In a draft, how many wishes had come up, this one included.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reserved: ThinVec<Reserved>,
}

/// A seat that counts against a block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reserved {
    pub pool: usize,
    pub group: String,
}

/// A place in line for an option that was full when it came up in a draft.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Queued {
    pub option: usize,
    pub turn: u32,
    /// The option that was won instead, and is given up for this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces: Option<usize>,
}

impl Entrant {
    pub fn new(pseudonym: Pseudonym, wishes: Vec<Wish>) -> Self {
        Self { pseudonym, weight: 1, shares: None, groups: Vec::new(), credits: None, lines: None, wishes }
    }

    /// Each with the index of its wish.
    pub fn options(&self) -> impl Iterator<Item = (usize, &Seating)> {
        self.wishes.iter().enumerate().flat_map(|(index, wish)| wish.options.iter().map(move |option| (index, option)))
    }
}

impl Seating {
    pub fn of(pools: impl IntoIterator<Item = usize>) -> Self {
        Self { pools: pools.into_iter().collect(), ..Self::default() }
    }
}

impl Field {
    pub fn new(pools: Vec<Cap>, mut entrants: Vec<Entrant>) -> Self {
        entrants.sort_by_key(|entrant| entrant.pseudonym);
        Self { pools, entrants }
    }

    /// Leaves out the pools that share no cap with any that is wished for, and gives the former indexes of the rest.
    pub(crate) fn drop_unwanted_pools(&mut self) -> Vec<usize> {
        let roots: Vec<_> = (0..self.pools.len()).map(|pool| self.chain(pool).last().unwrap_or(pool)).collect();
        let mut is_wanted = vec![false; roots.len()];
        for (_, option) in self.entrants.iter().flat_map(Entrant::options) {
            option.pools.iter().for_each(|pool| is_wanted[roots[*pool]] = true);
        }
        let kept: Vec<_> = (0..roots.len()).filter(|pool| is_wanted[roots[*pool]]).collect();
        let renumber = |pool: &mut usize| *pool = kept.partition_point(|other| other < pool);
        self.pools = kept.iter().map(|pool| std::mem::take(&mut self.pools[*pool])).collect();
        self.pools.iter_mut().filter_map(|pool| pool.within.as_mut()).for_each(renumber);
        for option in
            self.entrants.iter_mut().flat_map(|entrant| &mut entrant.wishes).flat_map(|wish| &mut wish.options)
        {
            option.pools.iter_mut().chain(&mut option.unbounded).for_each(renumber);
        }
        kept
    }

    pub fn digest(&self) -> Hash {
        Hash::of_lines(record::lines(&self.pools).chain(record::lines(&self.entrants)))
    }

    /// An award for each entrant, in the same order.
    pub fn draw(&self, method: Method, mix: Mix) -> Vec<Award> {
        let mut awards = mix.numbers(&self.entrants);
        match method {
            Method::Lottery => {}
            Method::DeferredAcceptance => acceptance::allocate(self, &mut awards),
            Method::SnakeDraft => draft::allocate(self, &mut awards),
        }
        awards
    }

    /// A pool, then its parent, and so on outwards.
    pub(super) fn chain(&self, pool: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(pool), |pool| self.pools[*pool].within).take(limit::POOL_DEPTH)
    }

    /// How much of each pool a party uses by sitting in these, the innermost first.
    pub(super) fn load(&self, pools: impl Iterator<Item = usize>, party: u32) -> SmallVec<[(usize, u64); 4]> {
        let mut load = SmallVec::<[(usize, u64); 4]>::new();
        for cap in pools.flat_map(|pool| self.chain(pool)) {
            let need = if self.pools[cap].counts == Counts::Seats { party.into() } else { 1 };
            match load.iter_mut().find(|(other, _)| *other == cap) {
                Some((_, sum)) => *sum += need,
                None => load.push((cap, need)),
            }
        }
        load.sort_by_key(|(cap, _)| (std::cmp::Reverse(self.chain(*cap).count()), *cap));
        load
    }
}
