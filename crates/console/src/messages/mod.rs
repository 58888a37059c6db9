//! The outbox, and the words of messages.

pub(super) mod delivery;
mod language;
mod outbox;
pub(super) mod preview;
pub(super) mod reach;
mod templates;
mod text_editor;
pub(super) mod texts;

use crate::Pages;

pub(super) fn pages() -> Pages {
    outbox::pages().merge(templates::pages()).merge(texts::pages()).merge(text_editor::pages())
}
