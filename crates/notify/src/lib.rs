//! The outbox's way out: turning its rows into mail and texts, and getting those to an SMTP server and to Twilio.
//!
//! With neither set, nothing here runs by itself. The rows stay in the outbox, where [`compose`] shows them.

mod letter;
mod mail;
mod outbox;
mod particulars;
mod rate;
mod retry;
mod smtp;
pub mod templates;
pub mod texts;
pub mod wants;
pub mod webhooks;
pub mod wording;

pub use mail::{Composed, Mail, compose};
pub use outbox::Outbox;
pub use rate::Rate;
pub use retry::{retry_failed, retry_message};
pub use smtp::{Sender, Smtp};
pub use texts::{Text, Texts};
