//! Reads a course catalog, or any list of pools.

mod components;
mod cross_lists;
mod field;
mod layout;
mod meetings;
mod packed;
mod pool;
mod prerequisites;
mod sections;

use seatline_core::{PoolSpec, Zone};

use self::cross_lists::CrossLists;
use self::field::Field;
use self::pool::PoolReader;
use self::sections::Sections;
use crate::error::Error;
use crate::findings::Findings;
use crate::manner::Manner;
use crate::sheet::{self, Map, Reading, Vocabulary};
use crate::survey::Survey;
use crate::table::Table;

type Cells<'a> = sheet::Cells<'a, Field>;
type Layout<'a> = sheet::Layout<'a, Field>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catalog {
    /// One for each code, in the file's order, so a pool may come before the one that it is within.
    pub sections: Vec<PoolSpec>,
    /// The JSON fields of a pool that this file supplies. Importing it again should leave the others alone.
    pub fields: Vec<&'static str>,
    pub reading: Reading,
}

/// Reads every pool in a file, or none. Times without an offset are in `zone`.
pub fn read_catalog(bytes: &[u8], map: &Map, zone: &Zone) -> Result<Catalog, Error> {
    Catalog::read(bytes, &Manner::new(map, zone), &mut Survey::default())
}

impl Catalog {
    pub fn read(bytes: &[u8], manner: &Manner, survey: &mut Survey) -> Result<Self, Error> {
        sheet::read::<Field, _>(bytes, manner, survey, |table| understand(table, &manner.map, &manner.zone))
    }
}

impl sheet::Understood for Catalog {
    fn reading(&self) -> &Reading {
        &self.reading
    }
}

fn understand(table: &Table, map: &Map, zone: &Zone) -> Result<Catalog, Error> {
    let mut findings = Findings::default();
    let layout = layout::choose(table, map, &mut findings)?;
    let rows = sheet::rows(&layout, Field::Code, &mut findings);

    let reader = PoolReader::new(&layout, zone, &mut findings);
    let (mut sections, mut cross_lists) = (Sections::default(), CrossLists::default());
    for row in rows {
        let mut cells = Cells::new(row, &layout, &mut findings);
        let spec = reader.read(&mut cells);
        sections.add(row, spec, &mut cells);
        if let Some(parent) = cross_lists.add(row, &mut cells) {
            sections.add(row, parent, &mut cells);
        }
    }
    let sections = sections.finish(&layout, &mut findings);
    let mut reading = Reading::finish(&layout, rows.len(), findings)?;

    let mut fields: Vec<_> = layout.supplied().into_iter().map(Field::name).collect();
    fields.extend((!layout.attributes.is_empty()).then_some("attributes"));
    if !layout.has(Field::Code) {
        let parts = layout.parts(Field::Course).chain(layout.column(Field::Section));
        let parts: Vec<_> = parts.map(|column| table.label(column)).collect();
        reading.columns.insert(0, (Field::Code.name(), parts.join(" + ")));
        fields.insert(0, Field::Code.name());
    }
    Ok(Catalog { sections, fields, reading })
}
