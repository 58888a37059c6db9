//! Erasing an entry at its guest's request, once staff have seen what that does.

use std::sync::Arc;

use axum::response::Response;
use seatline_core::{Action, Entry, EntryId, Role, Status};
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;

use super::sharers::Sharers;
use crate::ui::{Answers, Cell, Control, Form, Panel, Posted, Screen, Tone};
use crate::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    const ERASE: &str = "/staff/lists/{slug}/entries/{number}/erase";
    Pages::default().get(ERASE, Need::List(Role::Manager), show_erasure).post(ERASE, Need::List(Role::Manager), erase)
}

async fn entry(request: &mut StaffRequest, path: &Path) -> Result<Arc<Entry>> {
    let id = path.last.parse().ok().and_then(EntryId::new).ok_or_else(|| Problem::not_found("entry"))?;
    request.member.site.engine.entry(&mut request.list, id).await?.ok_or_else(|| Problem::not_found("entry"))
}

async fn screen(request: &StaffRequest, entry: &Arc<Entry>) -> Result<Screen> {
    let (engine, back) = (&request.site.engine, request.entry_page(entry.id));
    let screen = request.screen("Erase their data?").within("The entry", &back);
    let (_, history) = engine.entries_of(&request.handle, entry.person).await?;
    let others = history.iter().filter(|other| other.id != entry.id && !other.is_erased()).count();
    let is_student = request.list.student_of(entry.person).is_some();
    if entry.is_erased() && !entry.status.is_live() && others == 0 && !is_student {
        return Ok(screen.panel(Panel::default().say("This entry has already been erased.")));
    }
    let contact = engine.describe(&request.list, vec![entry.clone()]).await?.pop().map(|described| described.contact);
    let contact = contact.unwrap_or_default();
    let place = match entry.status {
        Status::Invited | Status::Joined => Some("The entry is cancelled first, so its seat goes to the line."),
        Status::Unconfirmed | Status::Waiting => Some("The entry is cancelled first, and loses its place."),
        _ => None,
    };
    let referral = entry.credited.then_some("Whoever referred them loses the credit for it.");
    let whole = (others > 0 || is_student).then(|| {
        let roster = if is_student { ", and takes them off the roster" } else { "" };
        Control::check("whole_person", "Erase everything about this person", false).hint(format!(
            "That cancels and erases their other entries ({others}){roster}. Otherwise their contact details stay."
        ))
    });
    let sharers = Sharers::of(request, entry).await?;
    let deleted =
        if whole.is_some() { "This entry's notes and answers" } else { "Their contact details, notes and answers" };
    let panel = Panel::default()
        .facts([
            ("Name", Cell::maybe(contact.name)),
            ("Applicant", Cell::maybe(contact.applicant)),
            ("Email", Cell::maybe(contact.email)),
            ("Phone", Cell::maybe(contact.phone)),
            ("Signed up", Cell::text(request.when(entry.signup_time))),
        ])
        .say(format!("{deleted} are deleted. The entry's links stop working. It still counts in reports, and imports leave it out. This cannot be undone."))
        .call_out(Tone::Warning, place.into_iter().chain(referral))
        .form(Form::post(format!("{back}/erase")).with(whole).with(sharers.controls()).submit_gravely("Erase").or_back_to(back));
    Ok(sharers.panel(request).await?.into_iter().fold(screen.panel(panel), Screen::panel))
}

async fn show_erasure(mut request: StaffRequest, path: Path) -> Result<Screen> {
    let entry = entry(&mut request, &path).await?;
    screen(&request, &entry).await
}

async fn erase(mut request: StaffRequest, path: Path, Posted(answers, key): Posted) -> Result<Response> {
    let entry = entry(&mut request, &path).await?;
    Ok(match erase_chosen(&request, &entry, &answers, &key).await {
        Ok(()) => request.done(&request.entry_page(entry.id), "The personal data is erased."),
        Err(problem) => screen(&request, &entry).await?.refused(&answers, problem),
    })
}

/// The entry's own person goes last, so that the others can still be found by their contact if one of them fails.
async fn erase_chosen(request: &StaffRequest, entry: &Arc<Entry>, answers: &Answers, key: &Key) -> Result<()> {
    let sharers = Sharers::of(request, entry).await?.chosen(answers);
    if sharers.is_none() && !answers.flag("whole_person") {
        return request.act(entry.id, Action::Erase, None, key).await.map(drop);
    }
    for person in sharers.into_iter().flatten().chain([entry.person]) {
        request.caller(key).erase_person(person).await?;
    }
    Ok(())
}
