//! Finding entries, and acting on them.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
