//! Backups, and how the site is doing.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
