//! The staff console, through its forms.

mod lists;
mod privacy;
mod reports;
