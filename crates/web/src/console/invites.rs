//! Inviting the top of the line, by hand or day by day.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
