//! The outbox's way out: turning its rows into mail, and getting that mail to an SMTP server.
//!
//! With no server set, nothing here runs by itself. The rows stay in the outbox, where [`compose`] shows them.

mod letter;
mod mail;
mod outbox;
mod particulars;
mod rate;
mod retry;
mod smtp;
pub mod templates;
pub mod webhooks;
pub mod wording;

pub use mail::{Composed, Mail, compose};
pub use outbox::Outbox;
pub use rate::Rate;
pub use retry::{retry_failed, retry_message};
pub use smtp::{Sender, Smtp};
