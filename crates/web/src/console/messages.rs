//! The outbox, and the words of messages.

mod outbox;
mod preview;
mod templates;

use crate::console::Pages;

pub(super) fn pages() -> Pages {
    outbox::pages().merge(templates::pages())
}
