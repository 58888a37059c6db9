//! Asking first when a change would move the line, since those who get a seat are mailed.

use seatline_app::UseCase;
use seatline_core::Status;
use seatline_http::problem::Result;
use seatline_words::english::counted;

use super::ui::{Answers, Form, Panel, Screen, Tone};
use super::{StaffRequest, entries};

const SHOWN: usize = 25;
const CONFIRMED: &str = "confirmed";

/// Whether these are the people who were agreed to. A long line that is still growing could never be agreed to
/// exactly, so one more in a hundred is let through.
fn was_agreed(answers: &Answers, named: &str, count: usize) -> bool {
    let agreed = answers.text(CONFIRMED).and_then(|text| text.split_once(' '));
    let most = agreed.filter(|(shown, _)| *shown == named).and_then(|(_, count)| count.parse::<usize>().ok());
    most.is_some_and(|most| count <= most.saturating_add(most / 100))
}

/// The page that shows whom the change would seat, unless that is nobody or just these people have been shown already.
pub(super) async fn question<T: 'static>(
    request: &StaffRequest,
    use_case: &UseCase<T>,
    answers: &Answers,
    back: String,
) -> Result<Option<Screen>> {
    if request.list.total_waiting() == 0 {
        return Ok(None);
    }
    let (mut preview, before, use_case) = (request.preview(), request.list.clone(), use_case.clone());
    let preview = move || -> Result<_> {
        let after = preview.run(use_case)?.list;
        let count = before.total_waiting().saturating_sub(after.total_waiting());
        let waiting = before.entries().filter(|entry| entry.status == Status::Waiting);
        let seated = waiting.filter(|entry| after.entry(entry.id).is_some_and(|entry| entry.status.holds_seats()));
        Ok((count, seated.take(SHOWN.min(count)).cloned().collect::<Vec<_>>()))
    };
    let (count, first) = tokio::task::spawn_blocking(preview).await.map_err(seatline_engine::Error::from)??;
    let named = crate::shown::digest(&first);
    if first.is_empty() || was_agreed(answers, &named, count) {
        return Ok(None);
    }
    let first = request.site.engine.describe(&request.list, first).await?;
    let form = Form::post(&request.path)
        .hiding(
            answers
                .pairs()
                .filter(|(name, _)| *name != CONFIRMED)
                .chain([(CONFIRMED, format!("{named} {count}").as_str())]),
        )
        .submit("Go ahead")
        .or_back_to(back);
    let moved = answers.flag(CONFIRMED).then_some("The line has changed since you were asked, so look again.");
    let heading = if first.len() < count { format!("The first {}", first.len()) } else { "Who they are".into() };
    Ok(Some(
        (request.screen(format!("This frees seats for {}", counted(count, "waiting guest"))))
            .about("Nothing has been changed yet. If you go ahead, each is given or offered a seat, and is told.")
            .panel(Panel::bare().call_out(Tone::Warning, moved).form(form))
            .panel(Panel::new(heading).table(entries::table(request, &request.list, &first, None, ""))),
    ))
}
