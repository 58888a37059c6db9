//! `earlier_draws`; `draw_parts`, with each draw's frozen field and its results; and what freezing one has to read.

use std::ops::RangeInclusive;
use std::sync::Arc;

use seatline_core::draw::Draw;
use seatline_core::{EntryId, List, ListId, Time, words};

use crate::parts::DrawTables;
use crate::sql::{Conflict, Table, values};
use crate::value::Json;
use crate::{Error, Result};

const EARLIER: Table = Table { name: "earlier_draws", key_columns: 2, columns: &["list_id", "number", "draw"] };
const PARTS: Table =
    Table { name: "draw_parts", key_columns: 4, columns: &["list_id", "edition", "section", "number", "lines"] };

words! {
    pub enum DrawSection {
        Pools = "pools",
        Entrants = "entrants",
        Awards = "awards",
        /// Whom the pseudonyms stand for, which is never published.
        Holders = "holders",
    }
}

/// Some consecutive lines of one section.
#[derive(Clone, Copy, Debug)]
pub struct DrawPart {
    pub list: ListId,
    pub edition: u64,
    pub section: DrawSection,
    pub number: usize,
}

/// An entry that has a weight, or asks to share a number.
pub struct Stake {
    pub entry: EntryId,
    pub weight: Option<u16>,
    pub shares_draw: bool,
}

impl DrawTables<'_> {
    /// A part always comes out the same, so one that is there already is kept.
    pub fn put_draw_part(&self, DrawPart { list, edition, section, number }: DrawPart, lines: &str) -> Result<()> {
        self.tx.put(&PARTS, Conflict::Keep, [values![list, edition, section, number, lines]])
    }

    pub fn draw_part(&self, DrawPart { list, edition, section, number }: DrawPart) -> Result<Option<String>> {
        let statement =
            "SELECT lines FROM draw_parts WHERE list_id = ?1 AND edition = ?2 AND section = ?3 AND number = ?4";
        self.tx.one(statement, &values![list, edition, section, number], |row| row.take())
    }

    pub fn drop_draw_editions(&self, list: ListId, editions: RangeInclusive<u64>, kept: u64) -> Result<()> {
        let statement = "DELETE FROM draw_parts WHERE list_id = ?1 AND edition BETWEEN ?2 AND ?3 AND edition <> ?4";
        self.tx.sql.execute(statement, &values![list, *editions.start(), *editions.end(), kept]).map(drop)
    }

    pub(crate) fn put_earlier_draws(&self, list: ListId, draws: &[Arc<Draw>]) -> Result<()> {
        self.tx.put(&EARLIER, Conflict::Fail, draws.iter().map(|draw| values![list, draw.number, Json(draw)]))
    }

    /// Those that the list's head calls for, and that it does not have yet.
    pub(crate) fn load_earlier_draws(&self, list: &mut List) -> Result<()> {
        let (id, wanted) = (list.head().id, list.head().draw.as_ref().map_or(0, |draw| draw.number as usize));
        if list.earlier_draw_count() < wanted {
            let statement = "SELECT draw FROM earlier_draws WHERE list_id = ?1 AND number >= ?2 ORDER BY number";
            self.tx.each(statement, &values![id, list.earlier_draw_count()], |row| {
                row.take().map(|Json(draw)| list.put_earlier_draw(draw))
            })?;
        }
        if list.earlier_draw_count() == wanted {
            Ok(())
        } else {
            Err(Error::Damaged(format!("a draw of list {id} is missing")))
        }
    }

    pub fn lists_with_draws_due(&self, now: Time) -> Result<Vec<ListId>> {
        self.tx.all("SELECT id FROM lists WHERE draw_due_at <= ?1", &values![now], |row| row.take::<ListId>())
    }

    pub fn stakes(&self, list: ListId) -> Result<Vec<Stake>> {
        let statement = "SELECT entry_id, weight, coalesce(shares_draw, 0) FROM entry_details
                         WHERE list_id = ?1 AND (weight IS NOT NULL OR shares_draw IS NOT NULL)";
        self.tx.all(statement, &values![list], |row| {
            Ok(Stake { entry: row.take()?, weight: row.take()?, shares_draw: row.take()? })
        })
    }
}
