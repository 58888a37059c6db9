//! The staff console, through its forms.

mod accounts;
mod activity;
mod as_shown;
mod corrections;
mod embed;
mod entries;
mod files;
mod invites;
mod lists;
mod outbox;
mod presets;
mod privacy;
mod reception;
mod referrals;
mod registrar;
mod reports;
mod searching;
mod settings;
mod stand;
mod templates;
