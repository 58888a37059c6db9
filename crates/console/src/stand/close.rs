//! Closing the line before its hours would.

use axum::response::Response;
use seatline_core::List;
use seatline_core::{Command, Status};
use seatline_engine::Error;
use seatline_http::problem::Result;
use seatline_words::english::grouped;

use crate::shown::{self, SHOWN_AS};
use crate::ui::{Form, Panel, Posted, Screen};
use crate::{StaffRequest, entries};

const SHOWN: usize = 50;

fn unserved_in(list: &List) -> String {
    shown::digest(list.entries().filter(|entry| entry.status != Status::Joined))
}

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
        .panel(
            Panel::bare().form(
                Form::post(&desk.path)
                    .hiding([(SHOWN_AS, unserved_in(list))])
                    .submit_gravely("Close the line")
                    .or_back_to(stand),
            ),
        )
        .panel(Panel::bare().table(entries::table(&desk, list, &first, None, "Nobody is waiting."))))
}

pub(super) async fn close_line(mut desk: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    let decided = desk.caller(&key).submit_if(shown::still(&answers, SHOWN_AS, unserved_in), Command::Close).await;
    if let Err(Error::Changed) = decided {
        desk.refresh().await?;
        return Ok(show_close(desk).await?.refused(&answers, Error::Changed.into()));
    }
    decided?;
    Ok(desk.done(&desk.at("/stand"), "The line is closed."))
}
