//! Closing the line before its hours would.

use axum::response::Response;
use seatline_app::lists;
use seatline_core::List;
use seatline_core::Status;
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

pub(super) async fn show_close(request: StaffRequest) -> Result<Screen> {
    let (list, stand) = (&*request.list, request.at("/stand"));
    let (seated, unserved): (Vec<_>, Vec<_>) = list.entries().partition(|entry| entry.status == Status::Joined);
    let about = format!(
        "Nobody else can join. Those who wait or have been called ({}) lose their places and are told, and those who \
         are seated ({}) are marked as finished. You can open the line again, but it will be empty.",
        grouped(unserved.len()),
        grouped(seated.len())
    );
    let first = request.site.engine.describe(list, unserved.into_iter().take(SHOWN).cloned().collect()).await?;
    Ok((request.screen("Close the line now?").within("Host stand", &stand).about(about))
        .panel(
            Panel::bare().form(
                Form::post(&request.path)
                    .hiding([(SHOWN_AS, unserved_in(list))])
                    .submit_gravely("Close the line")
                    .or_back_to(stand),
            ),
        )
        .panel(Panel::bare().table(entries::table(&request, list, &first, None, "Nobody is waiting."))))
}

pub(super) async fn close_line(mut request: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    let decided = request.caller(&key).run(lists::close().only_if(shown::still(&answers, SHOWN_AS, unserved_in))).await;
    if let Err(Error::Changed) = decided {
        request.refresh().await?;
        return Ok(show_close(request).await?.refused(&answers, Error::Changed.into()));
    }
    decided?;
    Ok(request.done(&request.at("/stand"), "The line is closed."))
}
