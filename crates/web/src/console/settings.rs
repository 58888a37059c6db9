//! A list's settings and branding.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
