//! How a list is doing, at a glance.

use seatline_core::Role;
use seatline_notify::wording::grouped;

use super::ui::{Link, Panel, Screen};
use super::{Desk, Need, Pages};

pub(super) fn pages() -> Pages {
    Pages::default().get("/staff/lists/{slug}", Need::List(Role::Viewer), show_overview)
}

async fn show_overview(desk: Desk) -> Screen {
    let counts = [("Waiting", desk.list.total_waiting()), ("Signups", desk.list.next_entry().index())];
    let page = desk.site.links.absolute(format_args!("/l/{}", desk.head().slug));
    desk.screen("Overview")
        .aside((desk.role >= Role::Host).then(|| Link::new("Invite", desk.at("/invite")).main()))
        .panel(Panel::bare().live("counts").figures(counts.map(|(label, count)| (label, grouped(count), None))))
        .panel(Panel::new("Share your link").code(page))
}
