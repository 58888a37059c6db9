//! The staff console, through its forms.

mod entries;
mod invites;
mod lists;
mod registrar;
mod settings;
mod privacy;
