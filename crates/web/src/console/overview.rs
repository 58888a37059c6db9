//! How a list is doing, at a glance.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
