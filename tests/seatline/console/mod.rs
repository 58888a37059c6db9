//! The staff console, through its forms.

mod lists;
mod outbox;
mod privacy;
mod templates;
