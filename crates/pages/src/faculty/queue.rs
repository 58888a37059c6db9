//! The petitions that are one instructor's or adviser's to answer.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::people;
use seatline_core::{Actor, Decision, PersonId, Petition, PetitionState, Refusal, limit};
use seatline_http::body::Form;
use seatline_http::page::{Frame, render};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use serde::Deserialize;

use super::{Shell, Tab, Who, home};
use crate::sign_in::{Faculty, Session};
use crate::student::section::Section;

const MOST_OPEN: usize = 100;
const MOST_ANSWERED: usize = 20;

struct Request<'a> {
    petition: &'a Petition,
    who: Who<'a>,
    /// Given if the reader advises them.
    advisee: Option<PersonId>,
    what: String,
    section: Section<'a>,
    asked: String,
    /// Only about the rule that is the reader's to lift.
    objections: Vec<String>,
}

impl<'a> Request<'a> {
    fn new(session: &'a Session, (person, petition): (PersonId, &'a Petition)) -> Self {
        let (list, words) = (&*session.list, session.words);
        let objections = list.objections_to(person, &petition.wanted, petition.credits, session.site.engine.now());
        let is_theirs = |refusal: &&Refusal| petition.is_open() && refusal.code.as_str() == petition.rule.as_str();
        Self {
            petition,
            who: Who::of(session, person),
            advisee: list.advises(session.person, person).then_some(person),
            what: words.waiver(list, petition.rule, petition.pool),
            section: Section::new(words, list, list.pool(petition.pool)),
            asked: words.when(list.head().time_zone.at(petition.asked_at)),
            objections: words.refusals(objections.iter().filter(is_theirs)),
        }
    }
}

#[derive(Template)]
#[template(path = "faculty/queue.html")]
struct QueuePage<'a> {
    frame: Frame,
    shell: Shell,
    news: Option<String>,
    refusals: Vec<String>,
    waiting: usize,
    open: Vec<Request<'a>>,
    answered: Vec<Request<'a>>,
}

fn is_theirs(session: &Session, (person, petition): &(PersonId, &Petition)) -> bool {
    session.list.may_answer(Actor::Faculty(session.person), *person, petition)
}

fn page<'a>(session: &'a Session, news: Option<String>, refusals: &[Refusal]) -> QueuePage<'a> {
    let (list, words) = (&*session.list, session.words);
    let own = Vec::from_iter(list.petitions().filter(|found| is_theirs(session, found)));
    let open = || own.iter().copied().filter(|(_, petition)| petition.is_open());
    let answered =
        own.iter().copied().rev().filter(|(_, it)| matches!(it.state, PetitionState::Approved | PetitionState::Denied));
    let (frame, shell) = Shell::new(session, Tab::Requests, &words.tab_requests());
    QueuePage {
        frame,
        shell,
        news,
        refusals: words.refusals(refusals),
        waiting: open().count(),
        open: open().take(MOST_OPEN).map(|found| Request::new(session, found)).collect(),
        answered: answered.take(MOST_ANSWERED).map(|found| Request::new(session, found)).collect(),
    }
}

fn find<'a>(session: &'a Session, id: &str) -> Option<(PersonId, &'a Petition)> {
    session.list.petition(id.parse().ok()?).filter(|found| is_theirs(session, found))
}

/// The petition that the page before this one answered.
#[derive(Deserialize)]
pub(super) struct Just {
    answered: Option<String>,
}

pub(super) async fn show_queue(Faculty(session): Faculty, Query(just): Query<Just>) -> Response {
    let news = just.answered.and_then(|id| find(&session, &id)).and_then(|(person, petition)| {
        let (name, words) = (Who::of(&session, person).name, session.words);
        let is_seated = session.list.entries_of(person).any(|entry| entry.granted.contains(&petition.pool));
        match petition.state {
            PetitionState::Approved if is_seated && petition.enrolls => Some(words.news_approved_and_enrolled(name)),
            PetitionState::Approved => Some(words.news_approved(name)),
            PetitionState::Denied => Some(words.news_denied(name)),
            _ => None,
        }
    });
    render(StatusCode::OK, &page(&session, news, &[]))
}

/// The button that was pressed has the petition's id.
#[derive(Deserialize)]
pub(super) struct Answer {
    approve: Option<String>,
    deny: Option<String>,
    reply: Option<String>,
}

pub(super) async fn answer(Faculty(mut session): Faculty, Form(form, key): Form<Answer>) -> Result<Response> {
    session.list = session.site.engine.fresh(&session.handle).await?;
    let found = form.approve.as_ref().or(form.deny.as_ref()).and_then(|id| find(&session, id));
    let (person, petition) =
        found.map(|(person, petition)| (person, petition.id)).ok_or_else(|| Problem::not_found("petition"))?;
    let note = form.reply.map(|reply| reply.replace("\r\n", "\n"));
    let decision = Decision::Answer { petition, approves: form.approve.is_some(), note };
    Ok(match session.attempt(people::decide(person, decision), &key).await? {
        Ok(_) => Redirect::to(&format!("{}/faculty?answered={petition}", home(&session))).into_response(),
        Err(refusals) => render(StatusCode::CONFLICT, &page(&session, None, &refusals)),
    })
}
