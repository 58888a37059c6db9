//! The staff console, through its forms.

mod accounts;
mod activity;
mod entries;
mod invites;
mod lists;
mod outbox;
mod privacy;
mod registrar;
mod reports;
mod settings;
mod templates;
