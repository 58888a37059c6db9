//! The staff console, through its forms.

mod accounts;
mod activity;
mod corrections;
mod embed;
mod entries;
mod files;
mod invites;
mod lists;
mod outbox;
mod privacy;
mod reception;
mod referrals;
mod registrar;
mod reports;
mod settings;
mod stand;
mod templates;
