//! A list's pools.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
