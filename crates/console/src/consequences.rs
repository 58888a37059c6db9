//! Asking first when a change would move the line, or move a pool that people are in, since they are mailed.

use std::sync::Arc;

use seatline_app::Done;
use seatline_app::UseCase;
use seatline_core::Status;
use seatline_core::{Entry, List, Refusal, RefusalCode, Time};
use seatline_engine::Described;
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use seatline_words::english::counted;
use seatline_words::english::people;

use super::ui::{Answers, Control, Form, Panel, Screen, Tone};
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

/// Whom a change would reach.
struct Reached {
    seated: usize,
    /// How many waits it leaves with nothing to wait for.
    ended: usize,
    /// How many are told of a new time or place.
    moved: usize,
    /// Of all three.
    first: Vec<Arc<Entry>>,
    /// Students' seats that would clash, and did not.
    clashes: Vec<(Arc<Entry>, Refusal)>,
}

impl Reached {
    fn of<T>(before: &List, done: &Done<T>, now: Time) -> Self {
        let after = &done.list;
        let ended = done.ended_waits(before);
        let were_in_line = ended.iter().filter(|entry| before.is_in_line(entry)).count();
        let seated = before.total_waiting().saturating_sub(after.total_waiting() + were_in_line);
        let waiting = before.entries().filter(|entry| entry.status == Status::Waiting);
        let served = waiting.filter(|entry| after.entry(entry.id).is_some_and(|entry| entry.status.holds_seats()));
        let mut moved = done.moved_entries(before);
        moved.retain(|entry| after.entry(entry.id).is_some());
        let served = Vec::from_iter(served.take(SHOWN.min(seated)).cloned());
        let first = moved.iter().chain(&ended).cloned().chain(served).take(SHOWN).collect();
        let clash = |list: &List, entry: &Arc<Entry>| {
            list.objections_to_holding(entry, now).into_iter().find(|refusal| refusal.code == RefusalCode::TimeConflict)
        };
        let new_clash =
            |entry: &Arc<Entry>| Some((entry.clone(), clash(after, entry).filter(|_| clash(before, entry).is_none())?));
        let clashes = moved.iter().filter(|entry| entry.status.holds_seats()).filter_map(new_clash).collect();
        Self { seated, ended: ended.len(), moved: moved.len(), first, clashes }
    }
}

/// The page that shows whom the change would seat or move, unless that is nobody or just these people have been shown.
pub(super) async fn question<T: 'static>(
    request: &StaffRequest,
    use_case: &UseCase<T>,
    answers: &Answers,
    back: String,
) -> Result<Option<Screen>> {
    if request.list.entries().next().is_none() {
        return Ok(None);
    }
    let (mut preview, before, use_case) = (request.preview(), request.list.clone(), use_case.clone());
    let now = request.site.engine.now();
    let preview = move || preview.run(use_case).map(|done| Reached::of(&before, &done, now));
    let Reached { seated, ended, moved, first, clashes } =
        tokio::task::spawn_blocking(preview).await.map_err(seatline_engine::Error::from)??;
    let (named, count) =
        (crate::shown::digest(first.iter().chain(clashes.iter().map(|(entry, _)| entry))), seated + moved + ended);
    if first.is_empty() || was_agreed(answers, &named, count) {
        return Ok(None);
    }
    let (engine, clashing) =
        (&request.site.engine, clashes.iter().take(SHOWN).map(|(entry, _)| entry.clone()).collect());
    let (first, clashing) =
        (engine.describe(&request.list, first).await?, engine.describe(&request.list, clashing).await?);
    let clash =
        |(one, (_, why)): (&Described, &(_, Refusal))| format!("{}: {}", entries::called(one), ENGLISH.refusal(why));
    let clash_count = format!("It makes a clash for {}, who keep their seats.", counted(clashes.len(), "student"));
    let warnings =
        (!clashes.is_empty()).then_some(clash_count).into_iter().chain(clashing.iter().zip(&clashes).map(clash));
    let form = Form::post(&request.path)
        .hiding(
            answers
                .pairs()
                .filter(|(name, _)| *name != CONFIRMED && (*name != "silent" || moved == 0))
                .chain([(CONFIRMED, format!("{named} {count}").as_str())]),
        )
        .with((moved > 0).then(Control::silence))
        .submit("Go ahead")
        .or_back_to(back);
    let again = answers.flag(CONFIRMED).then_some("The line has changed since you were asked, so look again.");
    let heading = if first.len() < count { format!("The first {}", first.len()) } else { "Who they are".into() };
    let effects = [
        (moved > 0).then(|| format!("changes the time or place for {}", people(moved))),
        (ended > 0).then(|| format!("ends the wait of {}", people(ended))),
        (seated > 0).then(|| format!("frees seats for {}", counted(seated, "waiting guest"))),
    ];
    let title = format!("This {}", ENGLISH.all_of(effects.into_iter().flatten()));
    let effect = match (moved, ended, seated) {
        (0, 0, _) => "each is given or offered a seat, and is told",
        (_, 0, 0) => "each is told what it was and what it is now",
        _ => "each is told",
    };
    Ok(Some(
        (request.screen(title).about(format!("Nothing has been changed yet. If you go ahead, {effect}.")))
            .panel(Panel::bare().call_out(Tone::Warning, again).call_out(Tone::Warning, warnings).form(form))
            .panel(Panel::new(heading).table(entries::table(request, &request.list, &first, None, ""))),
    ))
}
