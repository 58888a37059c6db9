//! Reads people's spreadsheets for Seatline.
//!
//! [`Table`] turns bytes into rows of tidy text, `cell` reads the values in them, and [`read_catalog`] gives them
//! meaning. A file is read whole or not at all, and what could mean two things is asked about rather than guessed.

mod catalog;
mod cell;
mod delimited;
mod encoding;
mod error;
mod findings;
mod row;
mod table;

pub use catalog::{Catalog, read_catalog};
pub use error::Error;
pub use findings::{Note, Problem};
pub use row::Row;
pub use table::{Column, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, Table};
