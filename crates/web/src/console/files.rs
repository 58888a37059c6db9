//! Importing and exporting in the browser.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
