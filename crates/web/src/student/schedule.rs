//! A student's own page: their week, their seats, their offers and their places in line.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_core::{
    AccountChange, Action, Actor, Command, Credits, Entry, EntryId, Invalid, List, Rule, Status, Time, WaitReason,
};
use seatline_notify::wording::grouped;
use serde::Deserialize;

use super::section::{Section, credits_in_words};
use super::timetable::Timetable;
use super::{Opening, Shell, Tab, attempt, calendar, home, in_words, labels};
use crate::body::Form;
use crate::page::{Frame, render};
use crate::percent::encoded;
use crate::problem::Result;
use crate::request::{Onlooker, Query};
use crate::sign_in::Session;

struct Card<'a> {
    number: EntryId,
    label: String,
    sections: Vec<Section<'a>>,
    /// Given where the student chose them.
    credits: Option<String>,
    /// The search for the course's other sections.
    query: String,
    position: Option<String>,
    /// Whether a rule has the student passed over.
    is_held_back: bool,
    notes: Vec<String>,
}

impl<'a> Card<'a> {
    fn new(list: &'a List, entry: &Entry, now: Time) -> Self {
        let sections: Vec<_> = entry.pools().iter().map(|pool| Section::new(list, list.pool(*pool))).collect();
        let obstacles = in_words(list.obstacles(entry, now));
        let replaced = entry.replaces.and_then(|old| list.entry(old)).map(|old| labels(list, old.pools()));
        let swap = replaced.map(|old| format!("You keep {old} until this seat is yours."));
        let offer = entry.offer.as_ref().filter(|_| entry.status == Status::Invited);
        let deadline =
            offer.map(|offer| format!("It is held until {}.", list.head().time_zone.describe(offer.deadline)));
        let outlook = list.wait_reason(entry).filter(|_| obstacles.is_empty()).map(|reason| outlook(reason).to_owned());
        let (least, most) = list.credit_range(entry.pools()).into_inner();
        Self {
            number: entry.id,
            label: labels(list, entry.pools()),
            query: sections.first().map(|section| encoded(section.course)).unwrap_or_default(),
            sections,
            credits: (least < most).then(|| credits_in_words(list.credits_of(entry))),
            position: list.position(entry).map(grouped),
            is_held_back: !obstacles.is_empty(),
            notes: obstacles.into_iter().chain(outlook).chain(deadline).chain(swap).collect(),
        }
    }
}

fn outlook(reason: WaitReason) -> &'static str {
    match reason {
        WaitReason::Paused => "The line is paused for now. You keep your place.",
        WaitReason::AwaitingDraw => "Places will be settled by a draw.",
        WaitReason::AwaitingInvite => "The registrar gives out these seats by hand.",
        WaitReason::Reserved => {
            "The free seats are reserved for other students. You keep your place for the next open one."
        }
        WaitReason::DoesNotFit => "Some of these sections have room, but not yet all of them.",
        WaitReason::Passed => "You passed on the last opening, and keep your place for the next.",
        WaitReason::WithGroup => "You get a seat when there is one for each of your group.",
        WaitReason::TooLate => "This has already begun.",
        WaitReason::SavingUp => "The free seats are being saved for someone ahead of you.",
        WaitReason::NotEligible | WaitReason::NoMatch => "No section that you can take has a seat yet.",
        WaitReason::BetterChoice => "You have a seat that you ranked higher.",
        WaitReason::Full => "We'll email you as soon as a seat is yours.",
    }
}

#[derive(Template)]
#[template(path = "student/schedule.html")]
struct SchedulePage<'a> {
    frame: Frame,
    shell: Shell,
    who: &'a str,
    load: String,
    holds: String,
    opening: Option<Opening>,
    news: Option<String>,
    refusals: Vec<String>,
    timetable: Option<Timetable<'a>>,
    offers: Vec<Card<'a>>,
    enrolled: Vec<Card<'a>>,
    lines: Vec<Card<'a>>,
    zone: String,
}

fn page(session: &Session, news: Option<String>, refusals: Vec<String>) -> SchedulePage<'_> {
    let (list, student, now) = (&*session.list, session.student(), session.site.engine.now());
    let with_status = |status| list.entries_of(session.person).filter(move |entry| entry.status == status);
    let cards = |status| with_status(status).map(|entry| Card::new(list, entry, now)).collect();
    let credits: Credits = with_status(Status::Joined).map(|entry| list.credits_of(entry)).sum();
    let sections = with_status(Status::Joined).flat_map(|entry| &entry.granted).map(|pool| &list.pool(*pool).spec);
    let (frame, shell) = Shell::private(list, Tab::Schedule, "Your schedule");
    SchedulePage {
        frame,
        shell,
        who: student.contact.name.as_deref().unwrap_or(&student.id),
        load: match list.settings().credit_limit_for(Some(student)) {
            Some(limit) => format!("{credits} of {}", credits_in_words(limit)),
            None => credits_in_words(credits),
        },
        holds: if student.account.waives(Rule::Hold, &[]) { String::new() } else { student.record.holds.join(", ") },
        opening: Opening::of(session, now),
        news,
        refusals,
        timetable: Timetable::new(sections),
        offers: cards(Status::Invited),
        enrolled: cards(Status::Joined),
        lines: cards(Status::Waiting),
        zone: list.head().time_zone.to_string(),
    }
}

/// What the page before this one did. It is told only if it is still true.
#[derive(Deserialize)]
pub(super) struct Just {
    asked: Option<String>,
    left: Option<String>,
    mailed: Option<String>,
}

impl Just {
    fn news(&self, session: &Session) -> Option<String> {
        let list = &*session.list;
        if self.mailed.is_some() {
            return Some(format!(
                "Your schedule is on its way to {}.",
                session.student().contact.email.as_ref()?.as_str()
            ));
        }
        let pool = list.pool_by_code(self.asked.as_ref().or(self.left.as_ref())?)?;
        let entry = list.entries_of(session.person).filter(|entry| entry.pools().contains(&pool.id)).last();
        let Some(entry) = entry else {
            return self.left.is_some().then(|| format!("You have left {}.", pool.spec.label()));
        };
        let what = labels(list, entry.pools());
        match list.position(entry) {
            _ if self.asked.is_none() => None,
            Some(position) => Some(format!("You're #{} in line for {what}.", grouped(position))),
            None if entry.status == Status::Waiting => Some(format!("You're waiting for the draw for {what}.")),
            None => (entry.status == Status::Joined).then(|| format!("You're enrolled in {what}.")),
        }
    }
}

pub(super) async fn show_schedule(mut session: Session, onlooker: Onlooker, Query(just): Query<Just>) -> Response {
    let shown = session.list.entries_of(session.person).collect();
    if onlooker == Onlooker::Person
        && let Some(list) = session.handle.see_offers(Actor::Student(session.person), shown).await
    {
        session.list = list;
    }
    render(StatusCode::OK, &page(&session, just.news(&session), Vec::new()))
}

/// The button that was pressed. With no entry's number, it is the one that mails the schedule.
#[derive(Deserialize)]
pub(super) struct Pressed {
    accept: Option<String>,
    decline: Option<String>,
}

pub(super) async fn act(mut session: Session, Form(pressed, key): Form<Pressed>) -> Result<Response> {
    let answer = |number: &str, action| {
        let id = number.parse().ok().and_then(EntryId::new).ok_or_else(|| Invalid::new("entry", "is not a number"))?;
        Ok::<_, Invalid>(Command::Entry { id, action, note: None })
    };
    let (command, query) = match (pressed.accept, pressed.decline) {
        (Some(number), _) => (answer(&number, Action::Accept { offer: None })?, ""),
        (_, Some(number)) => (answer(&number, Action::Decline { offer: None })?, ""),
        _ => (Command::Account { person: session.person, change: AccountChange::MailSchedule }, "?mailed=1"),
    };
    Ok(match attempt(&mut session, command, &key).await? {
        Ok(_) => Redirect::to(&format!("{}/schedule{query}", home(session.list.head()))).into_response(),
        Err(refusals) => render(StatusCode::CONFLICT, &page(&session, None, in_words(refusals))),
    })
}

pub(super) async fn export_calendar(session: Session) -> Response {
    calendar(&session.list, session.person, session.site.engine.now())
}
