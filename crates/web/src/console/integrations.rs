//! Webhooks, and the form for another site.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
