//! An adviser's students: each one's record, and what the adviser can allow them.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::{people, records};
use seatline_core::{Actor, Credits, Decision, Entry, Invalid, PersonId, Refusal, Status, Student};
use seatline_http::body::Form;
use seatline_http::page::{Frame, render};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use serde::Deserialize;

use super::{Shell, Tab, Who, home};
use crate::sign_in::{Faculty, Session};
use crate::student::section::Section;

#[derive(Template)]
#[template(path = "faculty/advisees.html")]
struct AdviseesPage<'a> {
    frame: Frame,
    shell: Shell,
    /// Those with an advising hold come first.
    advisees: Vec<(PersonId, Who<'a>, bool)>,
}

fn has_advising_hold(session: &Session, student: &Student) -> bool {
    student.holds().any(|hold| session.list.settings().is_advising_hold(hold))
}

pub(super) async fn list_advisees(Faculty(session): Faculty) -> Response {
    let is_held = |person| session.list.student_of(person).is_some_and(|student| has_advising_hold(&session, student));
    let advisees =
        session.list.advisees_of(session.person).map(|person| (person, Who::of(&session, person), is_held(person)));
    let mut advisees = Vec::from_iter(advisees);
    advisees.sort_by_cached_key(|(_, who, is_held)| (!is_held, who.name.to_lowercase()));
    let (frame, shell) = Shell::new(&session, Tab::Advisees, &session.words.tab_advisees());
    render(StatusCode::OK, &AdviseesPage { frame, shell, advisees })
}

/// To an adviser, another's student is not there.
fn advisee<'a>(session: &'a Session, path: &Path) -> Result<(PersonId, &'a Student)> {
    let person =
        path.last.parse().ok().and_then(PersonId::new).filter(|person| session.list.advises(session.person, *person));
    person
        .and_then(|person| Some((person, session.list.student_of(person)?)))
        .ok_or_else(|| Problem::not_found("student"))
}

#[derive(Template)]
#[template(path = "faculty/advisee.html")]
struct AdviseePage<'a> {
    frame: Frame,
    shell: Shell,
    who: Who<'a>,
    refusals: Vec<String>,
    facts: Vec<(String, String)>,
    advice: Vec<String>,
    has_advising_hold: bool,
    /// Each with how the student stands in it.
    schedule: Vec<(Section<'a>, String)>,
    /// Each with whether it is approved.
    cart: Vec<(Section<'a>, bool)>,
    /// The codes of the cart's sections and their backups as JSON, so that what is approved is what was shown.
    shown: String,
    backups: Vec<String>,
    /// Where there is one.
    usual_limit: Option<Credits>,
}

async fn page(session: &Session, path: &Path, status: StatusCode, refusals: &[Refusal]) -> Result<Response> {
    let (list, words, (person, student)) = (&*session.list, session.words, advisee(session, path)?);
    records::note_view(&session.site.engine, list, person, Actor::Faculty(session.person)).await?;
    let (Student { record, account, .. }, section) = (student, |pool| Section::new(words, list, list.pool(pool)));
    let standing = |entry: &Entry| match (entry.status, list.position(entry)) {
        (Status::Joined, _) => words.enrolled(),
        (Status::Invited, _) => words.seat_on_offer(),
        (_, position) => position.map_or_else(|| words.class_line(), |position| words.in_line_at(position)),
    };
    let schedule =
        list.entries_of(person).flat_map(|entry| entry.pools().iter().map(|pool| (section(*pool), standing(entry))));
    let credits: Credits =
        list.entries_of(person).filter(|it| it.status == Status::Joined).map(|it| list.credits_of(it)).sum();
    let limit = list.settings().credit_limit_for(Some(student));
    let facts = [
        (
            words.record_credits(),
            limit.map_or_else(|| words.credits(credits), |limit| words.credits_of_limit(credits, words.credits(limit))),
        ),
        (
            words.record_opening(),
            list.opening_for(student).map(|time| words.when(list.head().time_zone.at(time))).unwrap_or_default(),
        ),
        (words.record_holds(), words.with_commas(student.holds())),
        (words.record_groups(), words.with_commas(&record.groups)),
        (words.record_completed(), words.with_commas(record.completed_with_grades())),
        (words.record_in_progress(), words.with_commas(&record.in_progress)),
    ];
    let shown = account
        .cart
        .iter()
        .flat_map(|item| [Some(item.pool), item.backup])
        .flatten()
        .map(|pool| &list.pool(pool).spec.code);
    let who = Who::of(session, person);
    let (frame, shell) = Shell::new(session, Tab::Advisees, who.name);
    let page = AdviseePage {
        frame,
        shell,
        who,
        refusals: words.refusals(refusals),
        facts: facts.into_iter().filter(|(_, text)| !text.is_empty()).collect(),
        advice: words.advice(list, student),
        has_advising_hold: has_advising_hold(session, student),
        schedule: schedule.collect(),
        cart: account
            .cart
            .iter()
            .map(|item| (section(item.pool), account.advice.approved.contains(&item.pool)))
            .collect(),
        shown: serde_json::json!(Vec::from_iter(shown)).to_string(),
        backups: account
            .cart
            .iter()
            .filter_map(|item| Some(words.backup_is(list.pool(item.backup?).spec.label())))
            .collect(),
        usual_limit: list.settings().usual_credit_limit_for(Some(student)),
    };
    Ok(render(status, &page))
}

pub(super) async fn show_advisee(Faculty(session): Faculty, path: Path) -> Result<Response> {
    page(&session, &path, StatusCode::OK, &[]).await
}

/// Each form has one of these.
#[derive(Deserialize)]
pub(super) struct Advising {
    lift: Option<String>,
    approve: Option<String>,
    overload: Option<String>,
    withdraw: Option<String>,
}

impl Advising {
    fn decision(self) -> Result<Decision, Invalid> {
        Ok(match self {
            Self { lift: Some(_), .. } => Decision::LiftAdvisingHolds,
            Self { withdraw: Some(_), .. } => Decision::WithdrawAdvice,
            Self { approve: Some(codes), .. } => Decision::ApproveCart(
                serde_json::from_str(&codes).map_err(|_| Invalid::new("approve", "is not a cart"))?,
            ),
            Self { overload, .. } => {
                let credits = Credits::new(overload.and_then(|text| text.parse().ok()).unwrap_or(f64::NAN));
                Decision::ApproveOverload(credits.map_err(|message| Invalid::new("overload", message))?)
            }
        })
    }
}

pub(super) async fn advise(
    Faculty(mut session): Faculty,
    path: Path,
    Form(form, key): Form<Advising>,
) -> Result<Response> {
    let (person, _) = advisee(&session, &path)?;
    match session.attempt(people::decide(person, form.decision()?), &key).await? {
        Ok(_) => Ok(Redirect::to(&format!("{}/faculty/advisees/{person}", home(&session))).into_response()),
        Err(refusals) => page(&session, &path, StatusCode::CONFLICT, &refusals).await,
    }
}
