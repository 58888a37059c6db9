//! Reads a course catalog, or any list of pools.

mod cells;
mod components;
mod field;
mod layout;
mod meetings;
mod packed;
mod pool;
mod prerequisites;
mod sections;

use seatline_core::PoolSpec;

use self::cells::Cells;
use self::field::Field;
use self::layout::Layout;
use self::pool::PoolReader;
use self::sections::Sections;
use crate::error::Error;
use crate::findings::{Findings, Note};
use crate::row::Row;
use crate::table::{Table, name_key};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catalog {
    /// One for each code, in the file's order, so a pool may come before the one that it is within.
    pub sections: Vec<PoolSpec>,
    /// The JSON fields of a pool that this file supplies. Importing it again should leave the others alone.
    pub fields: Vec<&'static str>,
    /// Each field that was read, as `--map` names it, and the header of its column.
    pub columns: Vec<(&'static str, String)>,
    pub unused_columns: Vec<String>,
    /// How many rows of data were read.
    pub rows: usize,
    pub notes: Vec<Note>,
}

/// Reads every pool in a file, or none. `map` holds pairs of a field and the name or `#position` of its column.
pub fn read_catalog(bytes: &[u8], map: &[(String, String)]) -> Result<Catalog, Error> {
    let mapped: Vec<_> =
        map.iter().map(|(_, name)| name_key(name)).filter(|key| key.contains(char::is_alphabetic)).collect();
    let is_name = |cell: &str| match Field::of_header(cell) {
        // Rows of data are full of these.
        Some((Field::Weekday(_), _)) => false,
        Some(_) => true,
        None => !mapped.is_empty() && mapped.contains(&name_key(cell)),
    };
    let table = Table::read_expecting(bytes, &is_name)?;
    if table.rows().is_empty() {
        return Err(Error::NoRows { header: table.header_row() });
    }
    let mut findings = Findings::default();
    let layout = Layout::new(&table, map, &mut findings)?;
    let rows = match table.rows() {
        [rows @ .., last] if is_total(last, rows, &layout) => {
            findings.note(Some(last.number()), None, "is a total and was skipped");
            rows
        }
        rows => rows,
    };

    let reader = PoolReader::new(&table, &layout, &mut findings);
    let mut sections = Sections::default();
    for row in rows {
        let mut cells = Cells::new(row, &layout, &mut findings);
        let spec = reader.read(&mut cells);
        sections.add(row, spec, &mut cells);
    }
    let sections = sections.finish(&layout, &mut findings);
    let notes = [table.notes(), &findings.finish()?].concat();

    let mut fields = vec![Field::Code.name()];
    fields.extend(layout.fields.keys().map(|field| field.supplies().name()));
    fields.dedup();
    fields.extend((!layout.attributes.is_empty()).then_some("attributes"));
    let unused = table.columns().iter().filter(|column| !layout.uses(column));
    let unused_columns = unused.map(|column| table.label(column)).collect();
    Ok(Catalog { sections, fields, columns: columns(&table, &layout), unused_columns, rows: rows.len(), notes })
}

fn columns(table: &Table, layout: &Layout<'_>) -> Vec<(&'static str, String)> {
    let fields = layout.fields.iter().map(|(field, column)| (field.name(), table.label(column)));
    let attributes = layout.attributes.values().map(|column| ("attributes", table.label(column)));
    let mut columns: Vec<_> = fields.chain(attributes).collect();
    if layout.column(Field::Code).is_none() {
        let parts = [Field::Course, Field::Subject, Field::Number, Field::Section];
        let parts: Vec<_> = parts.into_iter().filter_map(|field| Some(table.label(layout.column(field)?))).collect();
        columns.insert(0, (Field::Code.name(), parts.join(" + ")));
    }
    columns
}

/// A last row of the word "Total" and figures is no pool, unless other pools are within it.
fn is_total(row: &Row, above: &[Row], layout: &Layout<'_>) -> bool {
    let mut words = row.filled().filter(|cell| cell.contains(char::is_alphabetic));
    let (Some(word), None) = (words.next(), words.next()) else { return false };
    let is_parent = |position| above.iter().any(|row| row.cell(position) == word);
    // A total may add up a column of codes too, but then the word comes first.
    let has_own_code = layout.column(Field::Code).is_some_and(|code| ![word, ""].contains(&row.cell(code.position)));
    matches!(name_key(word).as_str(), "total" | "totals" | "grandtotal" | "sum")
        && !above.is_empty()
        && (!has_own_code || row.cell(1) == word)
        && !layout.column(Field::Within).is_some_and(|within| is_parent(within.position))
}
