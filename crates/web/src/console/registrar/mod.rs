//! A registrar's tools.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
