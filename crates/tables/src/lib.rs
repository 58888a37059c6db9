//! Reads and writes people's spreadsheets for Seatline.
//!
//! [`Table`] turns bytes into rows of tidy text, `cell` reads the values in them, `sheet` finds each field's column,
//! and [`Catalog`], [`Roster`], [`Enrollments`] and [`Waitlist`] give them meaning. A file is read whole or not at
//! all, unless its bad rows are to be skipped, and what could mean two things is asked about, not guessed.

mod catalog;
mod cell;
mod delimited;
mod encoding;
mod enrollments;
mod error;
mod findings;
mod manner;
mod roster;
mod row;
mod sheet;
mod survey;
mod table;
mod waitlist;
mod workbook;
mod workbook_writer;
mod writer;

pub use catalog::{Catalog, read_catalog};
pub use cell::date::Order as DateOrder;
pub use enrollments::{Enrollment, Enrollments, Matched, Section, Wanted, read_enrollments};
pub use error::Error;
pub use findings::{Note, Problem, Skipped};
pub use manner::Manner;
pub use roster::{Listed, Roster, read_people};
pub use row::Row;
pub use sheet::{Map, Reading};
pub use survey::{Sampled, Survey};
pub use table::{Column, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, Table};
pub use waitlist::Waitlist;
pub use workbook_writer::Workbook;
pub use writer::Csv;
