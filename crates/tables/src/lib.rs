//! Reads and writes people's spreadsheets for Seatline.
//!
//! [`Table`] turns bytes into rows of tidy text, `cell` reads the values in them, `sheet` finds each field's column,
//! and [`read_catalog`], [`read_people`] and [`read_enrollments`] give them meaning. A file is read whole or not at
//! all, and what could mean two things is asked about rather than guessed.

mod catalog;
mod cell;
mod delimited;
mod encoding;
mod enrollments;
mod error;
mod findings;
mod roster;
mod row;
mod sheet;
mod table;
mod writer;

pub use catalog::{Catalog, read_catalog};
pub use enrollments::{Enrollment, Enrollments, Matched, Section, Wanted, read_enrollments};
pub use error::Error;
pub use findings::{Note, Problem};
pub use roster::{Listed, Roster, read_people};
pub use row::Row;
pub use sheet::{Map, Reading};
pub use table::{Column, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, Table};
pub use writer::Csv;
