//! The staff console, through its forms.

mod accounts;
mod activity;
mod entries;
mod invites;
mod lists;
mod privacy;
mod registrar;
mod reports;
mod settings;
