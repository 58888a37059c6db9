//! Closing the line before its hours would.

use axum::response::Response;
use seatline_core::{Command, Status};
use seatline_http::problem::Result;
use seatline_words::english::grouped;

use crate::ui::{Form, Panel, Posted, Screen};
use crate::{StaffRequest, entries};

const SHOWN: usize = 50;

pub(super) async fn show_close(desk: StaffRequest) -> Result<Screen> {
    let (list, stand) = (&*desk.list, desk.at("/stand"));
    let (seated, unserved): (Vec<_>, Vec<_>) = list.entries().partition(|entry| entry.status == Status::Joined);
    let about = format!(
        "Nobody else can join. Those who wait or have been called ({}) lose their places and are told, and those who \
         are seated ({}) are marked as finished. You can open the line again, but it will be empty.",
        grouped(unserved.len()),
        grouped(seated.len())
    );
    let first = desk.site.engine.describe(list, unserved.into_iter().take(SHOWN).cloned().collect()).await?;
    Ok((desk.screen("Close the line now?").within("Host stand", &stand).about(about))
        .panel(Panel::bare().form(Form::post(&desk.path).submit_gravely("Close the line").or_back_to(stand)))
        .panel(Panel::bare().table(entries::table(&desk, list, &first, None, "Nobody is waiting."))))
}

pub(super) async fn close_line(desk: StaffRequest, Posted(_, key): Posted) -> Result<Response> {
    desk.submit(Command::Close, &key).await?;
    Ok(desk.done(&desk.at("/stand"), "The line is closed."))
}
