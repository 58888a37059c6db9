//! What a row asks for: pools or wants, and for how many.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use seatline_core::{Ask, Choice, Invalid, Labels, List, Named, PoolId, Seats, Spelled, Wants};

use super::Cells;
use super::field::Field;
use crate::cell::{list, number};
use crate::sheet::Vocabulary;
use crate::table::name_key;

const NAMED: [(Field, Named); 6] = [
    (Field::SeatCategory, Named::SeatCategory),
    (Field::SeatingArea, Named::SeatingArea),
    (Field::AppointmentType, Named::AppointmentType),
    (Field::Term, Named::Term),
    (Field::ProgramId, Named::ProgramId),
    (Field::Grade, Named::Grade),
];

const MOST_REMEMBERED: usize = 10_000;

#[derive(Clone)]
pub struct Asked {
    pub ask: Arc<Ask>,
    pub labels: Labels,
    /// The same for all who stand in one line, whatever their party's size.
    pub line: u32,
}

pub struct AskReader {
    list: List,
    /// By the cells that they come from, so that a million rows share a few.
    known: HashMap<String, Asked>,
    lines: BTreeMap<Choice, u32>,
}

/// The cells that say what a row asks for, as one text.
pub fn key(cells: &Cells<'_>) -> String {
    let fields =
        [Field::Pools, Field::Product, Field::Variation, Field::Wants].into_iter().chain(NAMED.map(|(field, _)| field));
    fields.flat_map(|field| [cells.raw(field), "\0"]).collect()
}

impl AskReader {
    pub fn new(list: &List) -> Self {
        Self { list: list.clone(), known: HashMap::new(), lines: BTreeMap::new() }
    }

    /// `party_size` is given where several rows make one party.
    pub fn read(&mut self, cells: &mut Cells<'_>, party_size: Option<Seats>) -> Option<Asked> {
        let party_size =
            party_size.or_else(|| cells.read(Field::PartySize, number::whole).map(Seats)).unwrap_or(Seats::ONE);
        let texts = format!("{}{party_size}", key(cells));
        if let Some(asked) = self.known.get(&texts) {
            return Some(asked.clone());
        }
        let wants = cells.read(Field::Wants, |text| {
            serde_json::from_str::<Wants>(text).or(Err(r#"is not like {"day": ["mon", "tue"]}"#))
        });
        let codes: Vec<_> = self.pools(cells)?.iter().map(|pool| self.list.pool(*pool).spec.code.clone()).collect();
        let ask =
            self.spell_out(cells, codes, wants.unwrap_or_default()).and_then(|Spelled { pools, wants, labels }| {
                Ok((Arc::new(self.list.ask(&pools, Some(wants), party_size)?), labels))
            });
        let ask = ask.map_err(|invalid| match Field::named(&invalid.field) {
            Some(field) if cells.layout.has(field) => cells.refuse(field, invalid.flaw.to_string()),
            _ => cells.row_problem(format!("`{}` {}", invalid.field, invalid.flaw)),
        });
        let (ask, labels) = ask.ok().filter(|_| !cells.has_problems())?;
        let next = self.lines.len() as u32;
        let asked = Asked { line: *self.lines.entry(ask.choice.clone()).or_insert(next), ask, labels };
        if self.known.len() < MOST_REMEMBERED {
            self.known.insert(texts, asked.clone());
        }
        Some(asked)
    }

    fn spell_out(&self, cells: &Cells<'_>, pools: Vec<String>, wants: Wants) -> Result<Spelled, Invalid> {
        let values = |text: &str| text.split(';').map(|value| value.trim().to_owned()).collect();
        let named = NAMED.iter().filter_map(|(field, name)| Some((*name, values(cells.given(*field)?))));
        if !cells.layout.has(Field::Wants) {
            return self.list.spell_out(pools, wants, named.collect());
        }
        // Our own export says exactly what was asked for, and its named columns only describe that or what was granted.
        let described = self.list.spell_out(pools.clone(), Wants::default(), named.collect());
        Ok(Spelled { pools, wants, labels: described.map(|spelled| spelled.labels).unwrap_or_default() })
    }

    fn pools(&self, cells: &mut Cells<'_>) -> Option<Vec<PoolId>> {
        if let Some(text) = cells.given(Field::Pools) {
            let several = || list::items(text).iter().map(|name| self.pool_named(name)).collect();
            let pools = self.pool_named(text).map(|pool| vec![pool]).or_else(several);
            return pools.or_else(|| self.unknown(cells, Field::Pools));
        }
        let Some(product) = cells.given(Field::Product) else { return Some(Vec::new()) };
        let variation = cells.raw(Field::Variation);
        let names = [&format!("{product} {variation}"), variation, product];
        match names.into_iter().find_map(|name| self.pool_named(name)) {
            Some(pool) => Some(vec![pool]),
            None if self.list.innermost_pools().nth(1).is_none() => Some(Vec::new()),
            None => self.unknown(cells, Field::Product),
        }
    }

    /// By its code, or else by a code or title that only one pool has in any spelling.
    fn pool_named(&self, name: &str) -> Option<PoolId> {
        let loosely = || {
            let key = Some(name_key(name)).filter(|key| !key.is_empty())?;
            let mut named = self
                .list
                .pools()
                .filter(|pool| [&pool.spec.code].into_iter().chain(&pool.spec.title).any(|own| name_key(own) == key));
            named.next().filter(|_| named.next().is_none())
        };
        self.list.pool_by_code(name).or_else(loosely).map(|pool| pool.id)
    }

    fn unknown(&self, cells: &mut Cells<'_>, field: Field) -> Option<Vec<PoolId>> {
        let pools =
            || self.list.innermost_pools().take(100).map(|pool| (pool.spec.code.clone(), pool.spec.label())).collect();
        let reason = "is not the code or title of a pool of this list, so add the pool first if it is missing";
        cells.refuse_unknown(field, cells.layout.column(field)?, reason, pools);
        None
    }
}
