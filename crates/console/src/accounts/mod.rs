//! Signing staff in, and who may do what.

mod entrance;
mod first_run;
mod keys;
mod own;
mod password;
pub mod provider;
mod sign_in;
mod team;

pub(crate) use entrance::enter;

use super::Pages;

pub(super) fn pages() -> Pages {
    [first_run::pages, keys::pages, own::pages, password::pages, sign_in::pages, team::pages]
        .into_iter()
        .fold(Pages::default(), |all, pages| all.merge(pages()))
}
