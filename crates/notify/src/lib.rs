//! The outbox's way out: turning its rows into mail, and getting that mail to an SMTP server.
//!
//! With no server set, nothing here runs by itself. The rows stay in the outbox, where [`compose`] shows them.

mod letter;
mod mail;
mod outbox;
mod rate;
mod smtp;
mod student_letter;
pub mod wording;

pub use mail::{Composed, Mail, compose};
pub use outbox::Outbox;
pub use rate::Rate;
pub use smtp::{Sender, Smtp};
