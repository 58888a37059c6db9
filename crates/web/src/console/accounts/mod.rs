//! Signing staff in, and who may do what.

mod entrance;
mod first_run;
mod password;
mod sign_in;

use super::Pages;

pub(super) fn pages() -> Pages {
    [first_run::pages, password::pages, sign_in::pages]
        .into_iter()
        .fold(Pages::default(), |all, pages| all.merge(pages()))
}
