//! An instructor's sections: who is in each and who waits, writing to them, and permission codes.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::export::ExportFilter;
use seatline_app::{ClassLetter, people};
use seatline_core::{AccountChange, Entry, Pool, Refusal, Status, limit};
use seatline_http::body::{Form, Key};
use seatline_http::download::Download;
use seatline_http::page::{Frame, render};
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Path, Query};
use serde::Deserialize;

use super::{Shell, Tab, Who, home};
use crate::sign_in::{Faculty, Session};
use crate::student::section::Section;

/// The export has the rest.
const MOST_IN_LINE: usize = 500;

#[derive(Template)]
#[template(path = "faculty/sections.html")]
struct SectionsPage<'a> {
    frame: Frame,
    shell: Shell,
    sections: Vec<Section<'a>>,
}

pub(super) async fn list_sections(Faculty(session): Faculty) -> Response {
    let (list, words) = (&*session.list, session.words);
    let sections =
        list.sections_taught_by(session.person).map(|pool| Section::new(words, list, list.pool(pool))).collect();
    let (frame, shell) = Shell::new(&session, Tab::Sections, &words.tab_sections());
    render(StatusCode::OK, &SectionsPage { frame, shell, sections })
}

/// To an instructor, another's section is not there.
fn taught<'a>(session: &'a Session, path: &Path) -> Result<&'a Pool> {
    let pool = session.list.pool_by_code(&path.last).filter(|pool| session.list.teaches(session.person, pool.id));
    pool.ok_or_else(|| Problem::not_found("section"))
}

#[derive(Template)]
#[template(path = "faculty/class.html")]
struct ClassPage<'a> {
    frame: Frame,
    shell: Shell,
    section: Section<'a>,
    news: Option<String>,
    refusals: Vec<String>,
    /// Each with whether the seat is only on offer.
    seated: Vec<(Who<'a>, bool)>,
    line: Vec<(Who<'a>, Option<u32>)>,
    gives_codes: bool,
    /// Each with whoever has used it.
    codes: Vec<(String, Option<Who<'a>>)>,
    address: &'a str,
}

fn page<'a>(session: &'a Session, pool: &'a Pool, news: Option<String>, refusals: &[Refusal]) -> ClassPage<'a> {
    let (list, words) = (&*session.list, session.words);
    let seated = list.entries().filter(|entry| entry.granted.contains(&pool.id));
    let mut seated =
        Vec::from_iter(seated.map(|entry| (Who::of(session, entry.person), entry.status == Status::Invited)));
    seated.sort_by_cached_key(|(who, _)| (who.name.to_lowercase(), who.id));
    let in_line =
        |(entry, position): (&std::sync::Arc<Entry>, u32)| (Who::of(session, entry.person), list.shown(Some(position)));
    let codes =
        list.signer(session.person).into_iter().flat_map(|own| &own.account.codes).filter(|code| code.pool == pool.id);
    let (frame, shell) = Shell::new(session, Tab::Sections, &pool.spec.label());
    ClassPage {
        frame,
        shell,
        section: Section::new(words, list, pool),
        news,
        refusals: words.refusals(refusals),
        seated,
        line: list.line(Some(pool.id), None, MOST_IN_LINE).into_iter().zip(1..).map(in_line).collect(),
        gives_codes: list.settings().lets_instructors_give_codes(),
        codes: codes.map(|it| (it.code.to_string(), it.used_by.map(|person| Who::of(session, person)))).collect(),
        address: session.student().contact.email.as_ref().map_or("", |email| email.as_str()),
    }
}

/// How many the page before this one wrote to.
#[derive(Deserialize)]
pub(super) struct Just {
    sent: Option<usize>,
}

pub(super) async fn show_class(Faculty(session): Faculty, path: Path, Query(just): Query<Just>) -> Result<Response> {
    let news = just.sent.map(|count| session.words.news_written(count));
    Ok(render(StatusCode::OK, &page(&session, taught(&session, &path)?, news, &[])))
}

pub(super) async fn export_class(Faculty(session): Faculty, path: Path, key: Key) -> Result<Response> {
    let export = session.caller(&key).export_class(taught(&session, &path)?.id).await?;
    Ok(export.into_download(&ExportFilter::of_class(&path.last).file_name(&path.first)))
}

/// With neither `make` nor `withdraw`, it is a letter.
#[derive(Deserialize)]
pub(super) struct Pressed {
    make: Option<String>,
    withdraw: Option<String>,
    #[serde(default)]
    subject: String,
    #[serde(default)]
    body: String,
    line: Option<String>,
}

pub(super) async fn act(Faculty(mut session): Faculty, path: Path, Form(form, key): Form<Pressed>) -> Result<Response> {
    let (pool, here) =
        (taught(&session, &path)?.id, format!("{}/faculty/sections/{}", home(&session), encoded(&path.last)));
    let change = match (form.make, form.withdraw) {
        (Some(_), _) => AccountChange::MakeCodes { pool: path.last.clone(), count: 1 },
        (_, Some(code)) => AccountChange::WithdrawCode(code),
        _ => {
            let letter = ClassLetter {
                subject: form.subject,
                body: form.body.replace("\r\n", "\n"),
                includes_line: form.line.is_some(),
            };
            let sent = session.caller(&key).write_to_class(&session.site.links, pool, letter).await?;
            return Ok(Redirect::to(&format!("{here}?sent={}", sent.announcement.recipients)).into_response());
        }
    };
    Ok(match session.attempt(people::change_account(session.person, change), &key).await? {
        Ok(_) => Redirect::to(&format!("{here}#codes")).into_response(),
        Err(refusals) => render(StatusCode::CONFLICT, &page(&session, taught(&session, &path)?, None, &refusals)),
    })
}
