//! Reads and writes people's spreadsheets for Seatline.
//!
//! [`Table`] turns a file into rows of tidy text, which it keeps on disk. `cell` reads the values in them, `sheet` finds
//! each field's column by its header and its values, and [`Catalog`], [`Roster`], [`Enrollments`] and [`Waitlist`] give
//! them meaning. A file is read whole or not at all, unless its bad rows are to be skipped. What could mean two things
//! is a [`Question`], and is not guessed.

mod catalog;
mod cell;
mod delimited;
mod enrollments;
mod error;
mod findings;
mod memory;
mod options;
mod question;
mod roster;
mod row;
mod sheet;
mod spool;
mod survey;
mod table;
mod text;
mod waitlist;
mod workbook;
mod workbook_writer;
mod writer;

pub use catalog::{Catalog, catalog_rows};
pub use cell::date::Order as DateOrder;
pub use enrollments::{Enrollment, Enrollments, Matched, Removal, Section, Wanted};
pub use error::Error;
pub use findings::{Note, Problem, Skipped};
pub use memory::Remembered;
pub use options::{ImportOptions, Mapping, Replacement};
pub use question::{Question, Topic};
pub use roster::{Listed, Roster, roster_rows};
pub use row::Row;
pub use sheet::Reading;
pub use survey::{Sampled, Survey};
pub use table::{Column, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, Source, Table};
pub use waitlist::Waitlist;
pub use workbook_writer::Workbook;
pub use writer::Csv;
