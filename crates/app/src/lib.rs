//! What Seatline does for the API, the pages, the console and the command line alike. It knows nothing of HTTP.

pub mod calendar;
pub mod catalog;
pub mod draw;
pub mod export;
pub mod ids;
pub mod import;
pub mod new_entry;
pub mod records;
pub mod report;
