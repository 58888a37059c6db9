//! A list's own questions.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
