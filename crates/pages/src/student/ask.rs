//! Asking for a rule to be lifted, or typing an instructor's code in place of asking.

use askama::Template;
use axum::extract::RawQuery;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::people;
use seatline_core::{
    AccountChange, Credits, Invalid, NewPetition, Petition, PetitionState, PoolId, Refusal, RefusalCode, limit,
};
use seatline_http::body::Form;
use seatline_http::page::{Frame, render};
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use serde::Deserialize;

use super::section::listed;
use super::{Shell, Tab, home};
use crate::sign_in::Session;

/// A petition, as its student sees it.
pub(super) struct Asked {
    pub id: u64,
    pub what: String,
    pub state: String,
    pub tone: &'static str,
    pub is_open: bool,
    pub notes: Vec<String>,
}

impl Asked {
    /// Newest first.
    pub fn all(session: &Session, is_meant: impl Fn(&Petition) -> bool) -> Vec<Self> {
        let (list, words) = (&*session.list, session.words);
        let Some(student) = list.student_of(session.person) else { return Vec::new() };
        let asked = |petition: &Petition| {
            let decider = || words.decided_by(list.decider_of(student, petition.rule, petition.pool).0);
            let reply = petition.reply.as_ref().map(|reply| words.petition_reply(reply));
            Self {
                id: petition.id,
                what: words.waiver(list, petition.rule, petition.pool),
                state: words.petition_state(petition.state),
                tone: match petition.state {
                    PetitionState::Open => "tight",
                    PetitionState::Approved => "open",
                    _ => "closed",
                },
                is_open: petition.is_open(),
                notes: petition.is_open().then(decider).into_iter().chain(reply).collect(),
            }
        };
        let shown =
            student.account.petitions.iter().rev().filter(|it| it.state != PetitionState::Withdrawn && is_meant(it));
        shown.map(asked).collect()
    }
}

pub(super) fn path(session: &Session, pools: &[PoolId], credits: Option<Credits>) -> String {
    let pools = pools.iter().map(|pool| format!("pool={}", encoded(&session.list.pool(*pool).spec.code)));
    let query = Vec::from_iter(pools.chain(credits.map(|credits| format!("credits={credits}"))));
    format!("{}/ask?{}", home(session.list.head()), query.join("&"))
}

/// The page's path, if there is anything to do there.
pub(super) fn link(session: &Session, pools: &[PoolId], credits: Option<Credits>) -> Option<String> {
    let (list, person, now) = (&*session.list, session.person, session.site.engine.now());
    let is_of_use = !list.askable(person, pools, credits, now).is_empty()
        || !list.open_to_codes(person, pools, credits, now).is_empty();
    is_of_use.then(|| path(session, pools, credits))
}

/// What the page's query names.
struct Wanted {
    pools: Vec<PoolId>,
    credits: Option<Credits>,
}

impl Wanted {
    fn read(session: &Session, query: Option<String>) -> Result<Self> {
        let mut wanted = Self { pools: Vec::new(), credits: None };
        for (name, value) in form_urlencoded::parse(query.unwrap_or_default().as_bytes()).take(limit::CART) {
            match &*name {
                "pool" => {
                    wanted.pools.extend(Some(listed(&session.list, &value)?.id).filter(|it| !wanted.pools.contains(it)))
                }
                "credits" => {
                    let credits = Credits::new(value.parse().unwrap_or(f64::NAN));
                    wanted.credits = Some(credits.map_err(|message| Invalid::new("credits", message))?);
                }
                _ => {}
            }
        }
        if wanted.pools.is_empty() { Err(Problem::not_found("section")) } else { Ok(wanted) }
    }
}

#[derive(Template)]
#[template(path = "student/ask.html")]
struct AskPage {
    frame: Frame,
    shell: Shell,
    what: String,
    /// The first section's code, as part of an address.
    segment: String,
    refusals: Vec<String>,
    objections: Vec<String>,
    /// Each rule that would be asked about, and who decides it.
    askable: Vec<(String, String)>,
    /// The code and the name of each section for which an instructor's code would do.
    coded: Vec<(String, String)>,
    petitions: Vec<Asked>,
    is_to_drop: bool,
    /// The sections that they would leave.
    given_up: Option<String>,
    note: String,
}

fn page(session: &Session, Wanted { pools, credits }: &Wanted, refusals: &[Refusal], note: String) -> AskPage {
    let (list, words, person, now) = (&*session.list, session.words, session.person, session.site.engine.now());
    let (frame, shell) = Shell::private(session, Tab::Courses, &words.ask_for_exception());
    let objections = list.objections_to(person, pools, *credits, now);
    let routed = |(rule, pool)| {
        (words.waiver(list, rule, pool), words.decided_by(list.decider_of(session.student(), rule, pool).0))
    };
    let named = |pool| (list.pool(pool).spec.code.clone(), list.pool(pool).spec.label());
    AskPage {
        frame,
        shell,
        what: words.sections(list, pools),
        segment: encoded(&list.pool(pools[0]).spec.code),
        refusals: words.refusals(refusals),
        objections: words.refusals(objections.iter().filter(|refusal| refusal.code != RefusalCode::NotOpen)),
        askable: list.askable(person, pools, *credits, now).into_iter().map(routed).collect(),
        coded: list.open_to_codes(person, pools, *credits, now).into_iter().map(named).collect(),
        petitions: Asked::all(session, |petition| pools.contains(&petition.pool)),
        is_to_drop: list.entries_of(person).any(|entry| pools.iter().all(|pool| entry.granted.contains(pool))),
        given_up: Some(list.given_up_for(person, pools))
            .filter(|it| !it.is_empty())
            .map(|it| words.sections(list, &it)),
        note,
    }
}

pub(super) async fn show_ask(session: Session, RawQuery(query): RawQuery) -> Result<Response> {
    Ok(render(StatusCode::OK, &page(&session, &Wanted::read(&session, query)?, &[], String::new())))
}

/// With `pool` it is a code's form.
#[derive(Deserialize)]
pub(super) struct Asking {
    note: Option<String>,
    enroll: Option<String>,
    pool: Option<String>,
    code: Option<String>,
}

pub(super) async fn ask(
    mut session: Session,
    RawQuery(query): RawQuery,
    Form(form, key): Form<Asking>,
) -> Result<Response> {
    let (wanted, home) = (Wanted::read(&session, query)?, home(session.list.head()));
    let (change, onward) = match form.pool {
        Some(pool) => {
            let onward = format!("{home}/enroll/{}", encoded(&pool));
            (AccountChange::UseCode { pool, code: form.code.unwrap_or_default() }, onward)
        }
        None => {
            let pools = wanted.pools.iter().map(|pool| session.list.pool(*pool).spec.code.clone()).collect();
            let note = form.note.as_ref().map(|note| note.replace("\r\n", "\n"));
            let new = NewPetition { pools, credits: wanted.credits, enrolls: form.enroll.is_some(), note };
            (AccountChange::Petition(new), format!("{home}/schedule#requests"))
        }
    };
    Ok(match session.attempt(people::change_account(session.person, change), &key).await? {
        Ok(_) => Redirect::to(&onward).into_response(),
        Err(refusals) => {
            render(StatusCode::CONFLICT, &page(&session, &wanted, &refusals, form.note.unwrap_or_default()))
        }
    })
}
