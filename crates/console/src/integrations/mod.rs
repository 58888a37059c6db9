//! Webhooks: where a list's events are sent, and what came of sending them.

mod deliveries;
mod event_names;
mod webhooks;

use crate::Pages;

pub(super) fn pages() -> Pages {
    webhooks::pages().merge(deliveries::pages())
}
