//! What Seatline does for the API, the pages, the console and the command line alike. It knows nothing of HTTP.

mod access;
pub mod calendar;
mod caller;
pub mod catalog;
pub mod draw;
pub mod export;
pub mod ids;
pub mod import;
pub mod new_entry;
pub mod records;
pub mod report;
mod results;

pub use caller::{Caller, Identity};
pub use results::Results;
