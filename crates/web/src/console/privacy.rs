//! What is kept, and for how long.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
