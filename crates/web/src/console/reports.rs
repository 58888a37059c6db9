//! A list's figures, by cohort.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
