//! A draw's published record, and checking one. It is lines of JSON: a header, the pools, the entrants, the awards.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Award, BatchId, Draw, Field, Hash, Method, Mix, Pseudonym, Seed};
use crate::input::limit;
use crate::list::Head;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub format: String,
    pub list: String,
    pub draw_batch_id: BatchId,
    pub method: Method,
    pub public_source: Option<String>,
    pub commitment: Hash,
    pub digest: Hash,
    pub seed: Seed,
    pub public_value: Option<String>,
    pub pools: usize,
    pub entrants: usize,
}

impl Header {
    pub const FORMAT: &str = "seatline-draw-1";

    /// `None` until the draw is published.
    pub fn of(head: &Head, draw: &Draw) -> Option<Self> {
        let (closing, run) = draw.closing.zip(draw.published())?;
        Some(Self {
            format: Self::FORMAT.into(),
            list: head.slug.clone(),
            draw_batch_id: draw.id,
            method: draw.terms.method,
            public_source: draw.terms.public_source.clone(),
            commitment: draw.commitment,
            digest: closing.digest,
            seed: run.seed,
            public_value: run.public_value.clone(),
            pools: closing.pools,
            entrants: closing.entrants,
        })
    }
}

/// Why a record proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Discrepancy {
    #[error("line {line} cannot be read: {why}")]
    Unreadable { line: usize, why: String },
    #[error("it has {found} lines, and its first line calls for {expected}")]
    Length { expected: usize, found: usize },
    #[error("the seed, list, draw, method or public source is not what the commitment was made to")]
    Commitment,
    #[error("it must have a public value if, and only if, one was promised")]
    PublicValue,
    #[error("the pools and entrants are not those that were frozen: their digest is {0}")]
    Digest(Hash),
    #[error("line {line} is not what the draw gives {pseudonym}, which is {replayed}")]
    Result { line: usize, pseudonym: Pseudonym, replayed: String },
}

/// Each item as a line, without its ending.
pub fn lines<T: Serialize>(items: &[T]) -> impl Iterator<Item = String> {
    items.iter().map(|item| serde_json::to_string(item).expect("a record has only text keys, so it serialises"))
}

/// Replays a draw from its record alone.
pub fn verify(record: &str) -> Result<(Header, Field, Vec<Award>), Discrepancy> {
    let all: Vec<_> = record.lines().collect();
    let header: Header = read(all.first().unwrap_or(&""), 0)?;
    if header.format != Header::FORMAT {
        return Err(unreadable(0, format!("its format is not {}", Header::FORMAT)));
    }
    let expected = header.entrants.saturating_mul(2).saturating_add(header.pools).saturating_add(1);
    if all.len() != expected {
        return Err(Discrepancy::Length { expected, found: all.len() });
    }
    let Header { list, draw_batch_id, method, public_source, seed, public_value, .. } = &header;
    if seed.commitment(list, *draw_batch_id, *method, public_source.as_deref()) != header.commitment {
        return Err(Discrepancy::Commitment);
    }
    if public_source.is_some() != public_value.is_some() {
        return Err(Discrepancy::PublicValue);
    }
    let (first_entrant, first_award) = (1 + header.pools, 1 + header.pools + header.entrants);
    let digest = Hash::of_lines(&all[1..first_award]);
    if digest != header.digest {
        return Err(Discrepancy::Digest(digest));
    }
    let field = Field {
        pools: (1..first_entrant).map(|index| read(all[index], index)).collect::<Result<_, _>>()?,
        entrants: (first_entrant..first_award).map(|index| read(all[index], index)).collect::<Result<_, _>>()?,
    };
    field.check().map_err(|(index, why)| unreadable(1 + index, why))?;

    let awards = field.draw(*method, Mix::new(*seed, digest, public_value.as_deref()));
    for (index, award) in (first_award..).zip(&awards) {
        if read::<Award>(all[index], index)? != *award {
            let replayed = lines(&[award]).collect();
            return Err(Discrepancy::Result { line: index + 1, pseudonym: award.pseudonym, replayed });
        }
    }
    Ok((header, field, awards))
}

fn unreadable(index: usize, why: impl ToString) -> Discrepancy {
    Discrepancy::Unreadable { line: index + 1, why: why.to_string() }
}

fn read<T: DeserializeOwned>(line: &str, index: usize) -> Result<T, Discrepancy> {
    serde_json::from_str(line).map_err(|error| unreadable(index, error.to_string().replace(" line 1", "")))
}

impl Field {
    /// What every frozen field satisfies, and the draw relies on. A fault comes with its offset among the lines.
    pub fn check(&self) -> Result<(), (usize, &'static str)> {
        let is_pool = |pool: &usize| *pool < self.pools.len();
        if let Some(index) = self.pools.iter().position(|pool| !pool.within.iter().all(is_pool)) {
            return Err((index, "it lies within a pool that is not there"));
        }
        let is_too_deep = |pool| self.chain(pool).last().is_some_and(|last| self.pools[last].within.is_some());
        if let Some(index) = (0..self.pools.len()).position(is_too_deep) {
            return Err((index, "it lies within itself, or too many others"));
        }
        for (index, entrant) in self.entrants.iter().enumerate() {
            let fault = if index > 0 && self.entrants[index - 1].pseudonym >= entrant.pseudonym {
                "its pseudonym is repeated or out of order"
            } else if !(1..=limit::WEIGHT).contains(&entrant.weight) {
                "its weight is out of range"
            } else if !entrant.options().flat_map(|(_, option)| &option.pools).all(is_pool) {
                "it wishes for a pool that is not there"
            } else {
                continue;
            };
            return Err((self.pools.len() + index, fault));
        }
        Ok(())
    }
}
