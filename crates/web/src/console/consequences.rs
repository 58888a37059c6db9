//! Asking first when a change would move the line, since those who get a seat are mailed.

use seatline_core::{Command, Status};
use seatline_words::english::counted;

use super::ui::{Answers, Form, Panel, Screen};
use super::{Desk, entries};
use crate::api::unexpected_outcome;
use crate::problem::Result;

const SHOWN: usize = 25;
const CONFIRMED: &str = "confirmed";

/// The page that shows whom the command would seat, unless that is nobody or they have been shown already.
pub(super) async fn question(
    desk: &Desk,
    command: &Command,
    answers: &Answers,
    back: String,
) -> Result<Option<Screen>> {
    if answers.flag(CONFIRMED) || desk.list.total_waiting() == 0 {
        return Ok(None);
    }
    let (mut rehearsal, before, command) =
        (desk.site.engine.rehearse(&desk.list, desk.actor()), desk.list.clone(), command.clone());
    let rehearse = move || -> Result<_> {
        rehearsal.attempt(command)?;
        let after = rehearsal.list();
        let count = before.total_waiting().saturating_sub(after.total_waiting());
        let waiting = before.entries().filter(|entry| entry.status == Status::Waiting);
        let seated = waiting.filter(|entry| after.entry(entry.id).is_some_and(|entry| entry.status.holds_seats()));
        Ok((count, seated.take(SHOWN.min(count)).cloned().collect::<Vec<_>>()))
    };
    let (count, first) = tokio::task::spawn_blocking(rehearse).await.map_err(|_| unexpected_outcome())??;
    if first.is_empty() {
        return Ok(None);
    }
    let first = desk.site.engine.describe(&desk.list, first).await?;
    let form =
        Form::post(&desk.path).hiding(answers.pairs().chain([(CONFIRMED, "yes")])).submit("Go ahead").or_back_to(back);
    let heading = if first.len() < count { format!("The first {}", first.len()) } else { "Who they are".into() };
    Ok(Some(
        (desk.screen(format!("This frees seats for {}", counted(count, "waiting guest"))))
            .about("Nothing has been changed yet. If you go ahead, each is given or offered a seat, and is told.")
            .panel(Panel::bare().form(form))
            .panel(Panel::new(heading).table(entries::table(desk, &desk.list, &first, None, ""))),
    ))
}
