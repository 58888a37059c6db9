//! What Seatline does for the API, the pages, the console and the command line alike. It knows nothing of HTTP.
//!
//! A change to a list is a [`UseCase`], which a function of [`entries`], [`lists`], [`pools`] or [`people`] gives. A
//! [`Caller`] runs it or previews it. Jobs of many steps are the caller's own methods.

mod access;
pub mod announcements;
mod caller;
pub mod catalog;
mod classes;
pub mod draw;
pub mod entries;
pub mod export;
mod guests;
pub mod ids;
pub mod images;
pub mod import;
mod jobs;
pub mod lists;
pub mod new_entry;
pub mod people;
pub mod planner;
pub mod pools;
pub mod records;
pub mod replies;
pub mod report;
mod segments;
mod use_case;

pub use access::{least_role_for, least_role_to_edit};
pub use caller::{Caller, Guards, Identity};
pub use classes::ClassLetter;
pub use guests::Joining;
pub use jobs::Referred;
pub use segments::top_of_segment;
pub use use_case::{Done, Preview, Saved, UseCase};
