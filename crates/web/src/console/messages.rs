//! The outbox, and the words of messages.

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    Pages::default()
}
