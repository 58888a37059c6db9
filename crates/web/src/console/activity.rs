//! The record of what staff have done.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
