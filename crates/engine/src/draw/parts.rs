//! A draw's record in the database, a few thousand lines to a row, so that no write or read of it is long.

use std::sync::Arc;

use seatline_core::draw::{Closing, Draw, Field, Frozen, Hash, Header, Holder, lines};
use seatline_core::{Head, List, ListId, Time};
use seatline_store::{DrawPart, DrawSection};
use serde::de::DeserializeOwned;

use super::Drawn;
use crate::parts::Draws;
use crate::{Engine, Error, Result, random};

const PART_BYTES: usize = 1 << 20;

pub(super) fn damaged() -> Error {
    seatline_store::Error::Damaged("the draw's stored field is not the one that was frozen".into()).into()
}

/// One stored copy of a field. Its methods block.
#[derive(Clone, Copy)]
pub(super) struct Edition {
    list: ListId,
    draw: u32,
    pub number: u32,
}

impl Edition {
    pub fn new(head: &Head, draw: &Draw) -> Self {
        Self { list: head.id, draw: draw.number, number: u32::from_le_bytes(random()) }
    }

    /// The one that a draw was closed with.
    pub fn of(head: &Head, draw: &Draw) -> Option<Self> {
        Some(Self { list: head.id, draw: draw.number, number: draw.closing?.edition })
    }

    fn key(self) -> u64 {
        u64::from(self.draw) << 32 | u64::from(self.number)
    }

    fn part(self, section: DrawSection, number: usize) -> DrawPart {
        DrawPart { list: self.list, edition: self.key(), section, number }
    }

    /// Deletes the copies that other jobs made for the same draw.
    pub fn drop_others(self, engine: &Engine) -> Result<()> {
        let all = Self { number: 0, ..self }.key()..=Self { number: u32::MAX, ..self }.key();
        Ok(engine.0.store.write(|tx| tx.draws().drop_draw_editions(self.list, all, self.key()))?)
    }

    pub fn store_field(self, engine: &Engine, list: &List, frozen: &Frozen, at: Time) -> Result<Closing> {
        let (pools, entrants): (Vec<_>, Vec<_>) =
            (lines(&frozen.field.pools).collect(), lines(&frozen.field.entrants).collect());
        let digest = Hash::of_lines(pools.iter().chain(&entrants));
        let closing = Closing {
            at,
            digest,
            edition: self.number,
            pools: pools.len(),
            entrants: entrants.len(),
            next_entry: list.next_entry(),
        };
        self.store(engine, DrawSection::Pools, pools.into_iter())?;
        self.store(engine, DrawSection::Entrants, entrants.into_iter())?;
        self.store(engine, DrawSection::Holders, lines(&frozen.holders))?;
        Ok(closing)
    }

    pub fn store(self, engine: &Engine, section: DrawSection, lines: impl Iterator<Item = String>) -> Result<()> {
        let mut lines = lines.peekable();
        for number in 0.. {
            let mut text = String::new();
            while let Some(line) = lines.next_if(|_| text.len() < PART_BYTES) {
                text.extend([&line, "\n"]);
            }
            if text.is_empty() {
                break;
            }
            engine.0.store.write(|tx| tx.draws().put_draw_part(self.part(section, number), &text))?;
        }
        Ok(())
    }

    fn text(self, engine: &Engine, section: DrawSection) -> Result<String> {
        let part = |number| engine.0.store.read(|tx| tx.draws().draw_part(self.part(section, number))).transpose();
        Ok((0..).map_while(part).collect::<Result<_, _>>()?)
    }

    /// Refuses a field that does not have the digest which was published.
    pub fn load(self, engine: &Engine, list: &List, draw: &Draw) -> Result<Frozen> {
        let (pools, entrants) = (self.text(engine, DrawSection::Pools)?, self.text(engine, DrawSection::Entrants)?);
        let digest = Hash::of_lines(pools.lines().chain(entrants.lines()));
        let field = Field { pools: parse(&pools)?, entrants: parse(&entrants)? };
        let holders: Vec<Holder> = parse(&self.text(engine, DrawSection::Holders)?)?;
        let is_whole =
            draw.closing.is_some_and(|closing| closing.digest == digest && closing.entrants == holders.len());
        let pools: Option<_> = field.pools.iter().map(|pool| Some(list.pool_by_code(&pool.code)?.id)).collect();
        pools.filter(|_| is_whole).map(|pools| Frozen { field, holders, pools }).ok_or_else(damaged)
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<Vec<T>> {
    text.lines().map(|line| serde_json::from_str(line).map_err(|_| damaged())).collect()
}

/// A published record, a piece at a time.
pub struct DrawRecord {
    engine: Engine,
    edition: Edition,
    header: Option<Header>,
    sections: &'static [DrawSection],
    number: usize,
}

impl Draws<'_> {
    /// `None` until the draw is published.
    pub fn draw_record(self, head: &Head, draw: &Draw) -> Option<DrawRecord> {
        let (edition, header) = (Edition::of(head, draw)?, Some(Header::of(head, draw)?));
        let sections = &[DrawSection::Pools, DrawSection::Entrants, DrawSection::Awards];
        Some(DrawRecord { engine: self.engine.clone(), edition, header, sections, number: 0 })
    }

    /// The field and the awards of a published draw.
    pub async fn draw_result(self, list: Arc<List>, draw: Arc<Draw>) -> Result<Option<Drawn>> {
        let Some(edition) = draw.published().and(Edition::of(list.head(), &draw)) else { return Ok(None) };
        let _permit = self.engine.query_permit().await?;
        self.engine
            .blocking(move |engine| {
                let awards = parse(&edition.text(engine, DrawSection::Awards)?)?;
                Ok(Some(Drawn::new(draw.terms.clone(), edition.load(engine, &list, &draw)?, awards)))
            })
            .await
    }
}

impl DrawRecord {
    /// `None` after the last.
    pub async fn next(&mut self) -> Result<Option<String>> {
        if let Some(header) = self.header.take() {
            return Ok(lines(&[header]).next().map(|line| line + "\n"));
        }
        while let [section, later @ ..] = self.sections {
            let part = self.edition.part(*section, self.number);
            self.number += 1;
            match self.engine.read(move |tx| tx.draws().draw_part(part)).await? {
                None => (self.sections, self.number) = (later, 0),
                text => return Ok(text),
            }
        }
        Ok(None)
    }
}
