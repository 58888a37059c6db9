//! A list's join form: its questions, and reading the answers. Guests' pages show it, and the console gives it out.

mod embedded;
pub mod field;
pub mod form;
pub mod questions;
pub mod seats_left;

pub use embedded::EmbeddedForm;
