//! `draw_parts`: a draw's frozen field and its results, and what freezing one has to read.

use seatline_core::{EntryId, ListId, Time, words};

use crate::Result;
use crate::parts::DrawTables;
use crate::sql::{Conflict, Table, values};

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
    pub edition: u32,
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

    pub fn drop_other_draw_editions(&self, list: ListId, edition: u32) -> Result<()> {
        self.tx
            .sql
            .execute("DELETE FROM draw_parts WHERE list_id = ?1 AND edition <> ?2", &values![list, edition])
            .map(drop)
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
