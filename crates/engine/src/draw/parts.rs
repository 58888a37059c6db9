//! A draw's record in the database, a few thousand lines to a row, so that no write or read of it is long.

use seatline_core::draw::{Draw, Field, Frozen, Hash, Header, Holder, lines};
use seatline_core::{Head, ListId};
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
    pub list: ListId,
    pub number: u32,
}

impl Edition {
    pub fn new(list: ListId) -> Self {
        Self { list, number: u32::from_le_bytes(random()) }
    }

    /// The one that a list's draw was closed with.
    pub fn of(head: &Head) -> Option<Self> {
        Some(Self { list: head.id, number: head.draw.as_ref()?.closing?.edition })
    }

    fn part(self, section: DrawSection, number: usize) -> DrawPart {
        DrawPart { list: self.list, edition: self.number, section, number }
    }

    pub fn store_field(self, engine: &Engine, field: &Field, holders: &[Holder]) -> Result<Hash> {
        self.store(engine, DrawSection::Pools, lines(&field.pools))?;
        self.store(engine, DrawSection::Entrants, lines(&field.entrants))?;
        self.store(engine, DrawSection::Holders, lines(holders))?;
        Ok(field.digest())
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
    pub fn load(self, engine: &Engine, draw: &Draw) -> Result<Frozen> {
        let (pools, entrants) = (self.text(engine, DrawSection::Pools)?, self.text(engine, DrawSection::Entrants)?);
        let digest = Hash::of_lines(pools.lines().chain(entrants.lines()));
        let field = Field { pools: parse(&pools)?, entrants: parse(&entrants)? };
        let holders: Vec<Holder> = parse(&self.text(engine, DrawSection::Holders)?)?;
        let is_whole =
            draw.closing.is_some_and(|closing| closing.digest == digest && closing.entrants == holders.len());
        is_whole.then_some(Frozen { field, holders }).ok_or_else(damaged)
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
    /// `None` until the list's draw is published.
    pub fn draw_record(self, head: &Head) -> Option<DrawRecord> {
        let (edition, header) = (Edition::of(head)?, Some(Header::of(head)?));
        let sections = &[DrawSection::Pools, DrawSection::Entrants, DrawSection::Awards];
        Some(DrawRecord { engine: self.engine.clone(), edition, header, sections, number: 0 })
    }

    /// The field and the awards of a published draw.
    pub async fn draw_result(self, head: &Head) -> Result<Option<Drawn>> {
        let draw = head.draw.clone().filter(|draw| draw.published().is_some());
        let Some((draw, edition)) = draw.zip(Edition::of(head)) else { return Ok(None) };
        let _permit = self.engine.query_permit().await?;
        self.engine
            .blocking(move |engine| {
                let awards = parse(&edition.text(engine, DrawSection::Awards)?)?;
                Ok(Some(Drawn::new(draw.terms.method, edition.load(engine, &draw)?, awards)))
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
