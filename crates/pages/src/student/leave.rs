//! Dropping a seat or leaving a line. Neither can be undone, so the student is asked first.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::entries;
use seatline_core::{Action, EntryId, Object, Refusal, Status};
use seatline_http::body::Form;
use seatline_http::page::{Frame, render};
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;

use super::{Shell, Tab, ask, home};
use crate::sign_in::Session;

#[derive(Template)]
#[template(path = "student/leave.html")]
struct LeavePage {
    frame: Frame,
    shell: Shell,
    question: String,
    consequence: String,
    verb: String,
    refusals: Vec<String>,
    ask: Option<String>,
}

fn number(path: &Path) -> Result<EntryId> {
    path.last.parse().ok().and_then(EntryId::new).ok_or_else(|| Problem::not_found("entry"))
}

/// An entry that has ended and one that is someone else's both lead back to the schedule.
fn page(session: &Session, id: EntryId, status: StatusCode, refusals: Option<Vec<Refusal>>) -> Response {
    let (list, words) = (&*session.list, session.words);
    let Some(entry) = list.entries_of(session.person).find(|entry| entry.id == id) else {
        return Redirect::to(&format!("{}/schedule", home(list.head()))).into_response();
    };
    let companions =
        list.dropped_with(entry).into_iter().filter_map(|id| list.entry(id)).flat_map(|entry| entry.pools());
    let what = words.sections(list, &Vec::from_iter(entry.pools().iter().chain(companions).copied()));
    let waiting = entry.pools().iter().map(|pool| list.counts(*pool).waiting).max().unwrap_or(0);
    let (verb, question, consequence) = match list.position(entry) {
        Some(position) => (words.leave_the_line(), words.leave_line_question(what), words.leave_line_effect(position)),
        None if entry.status == Status::Waiting => {
            (words.leave_the_line(), words.leave_line_question(what), words.leave_draw_effect())
        }
        None => (words.drop(), words.drop_question(what), words.drop_effect(waiting)),
    };
    let refusals = refusals.unwrap_or_else(|| list.objections_to_leaving(entry, session.site.engine.now()));
    let ask = (!refusals.is_empty()).then(|| ask::link(session, entry.pools(), entry.ask.credits)).flatten();
    let refusals = words.refusals(&refusals);
    let (frame, shell) = Shell::private(session, Tab::Schedule, &question);
    render(status, &LeavePage { frame, shell, question, consequence, verb, refusals, ask })
}

pub(super) async fn show_leave(session: Session, path: Path) -> Result<Response> {
    Ok(page(&session, number(&path)?, StatusCode::OK, None))
}

pub(super) async fn leave(mut session: Session, path: Path, Form(_, key): Form<Object>) -> Result<Response> {
    let id = number(&path)?;
    let left = match session.attempt(entries::act(id, Action::Cancel, None), &key).await? {
        Ok(acted) => acted.entry,
        Err(refusals) => return Ok(page(&session, id, StatusCode::CONFLICT, Some(refusals))),
    };
    let code = left.pools().first().map(|pool| encoded(&session.list.pool(*pool).spec.code)).unwrap_or_default();
    Ok(Redirect::to(&format!("{}/schedule?left={code}", home(session.list.head()))).into_response())
}
