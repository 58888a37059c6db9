//! A student's own page: their week, their seats, their offers and their places in line.

use super::ask::{self, Asked};
use super::entering::Entering;
use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::{entries, people};
use seatline_core::{AccountChange, Action, Actor, Credits, Entry, EntryId, Invalid, Rule, Status, Time, WaitReason};
use seatline_http::body::Form;
use seatline_http::download::calendar;
use seatline_http::page::{Frame, render};
use seatline_http::percent::encoded;
use seatline_http::problem::Result;
use seatline_http::request::{Onlooker, Query};
use seatline_words::Words;
use serde::Deserialize;

use super::section::Section;
use super::timetable::Timetable;
use super::{Opening, Shell, Tab, home};
use crate::sign_in::Session;

struct Card<'a> {
    number: EntryId,
    /// The number of the offer that the card shows.
    offer_number: u32,
    label: String,
    sections: Vec<Section<'a>>,
    /// Given where the student chose them.
    credits: Option<String>,
    /// The search for the course's other sections.
    query: String,
    position: Option<u32>,
    /// Whether a rule has the student passed over.
    is_held_back: bool,
    notes: Vec<String>,
    /// What its seats need beside them and no longer have.
    gaps: Vec<String>,
    ask: Option<String>,
}

impl<'a> Card<'a> {
    fn new(session: &'a Session, entry: &Entry, now: Time) -> Self {
        let (list, words) = (&*session.list, session.words);
        let sections: Vec<_> = entry.pools().iter().map(|pool| Section::new(words, list, list.pool(*pool))).collect();
        let obstacles = words.refusals(&list.obstacles(entry, now));
        let replaced = entry.replaces.and_then(|old| list.entry(old)).map(|old| words.sections(list, old.pools()));
        let swap = replaced.map(|old| words.keep_until_swapped(old));
        let has_others = entry.status == Status::Waiting && list.alternatives_to(entry).next().is_some();
        let others = has_others.then(|| words.first_to_open());
        let offer = entry.offer.as_ref().filter(|_| entry.status == Status::Invited);
        let deadline = offer.map(|offer| words.seat_held_until(words.when(list.head().time_zone.at(offer.deadline))));
        let outlook = list.wait_reason(entry).filter(|_| obstacles.is_empty()).map(|reason| outlook(words, reason));
        let (least, most) = list.credit_range(entry.pools()).into_inner();
        Self {
            number: entry.id,
            offer_number: entry.offer.as_ref().map_or(0, |offer| offer.number),
            label: words.sections(list, entry.pools()),
            query: sections.first().map(|section| encoded(section.course)).unwrap_or_default(),
            sections,
            credits: (least < most).then(|| words.credits(list.credits_of(entry))),
            position: list.position(entry),
            is_held_back: !obstacles.is_empty(),
            notes: obstacles.into_iter().chain(outlook).chain(deadline).chain(swap).chain(others).collect(),
            gaps: words.refusals(&list.gaps_in(entry)),
            ask: (entry.status == Status::Waiting)
                .then(|| ask::link(session, entry.pools(), entry.ask.credits))
                .flatten(),
        }
    }
}

fn outlook(words: Words, reason: WaitReason) -> String {
    match reason {
        WaitReason::Paused => words.line_paused(),
        WaitReason::AwaitingDraw => words.wait_for_draw(),
        WaitReason::AwaitingInvite => words.line_by_hand(),
        WaitReason::Reserved => words.line_reserved(),
        WaitReason::DoesNotFit => words.line_does_not_fit(),
        WaitReason::Passed => words.wait_passed(),
        WaitReason::WithGroup => words.line_with_group(),
        WaitReason::TooLate => words.line_too_late(),
        WaitReason::SavingUp => words.line_saving_up(),
        WaitReason::NotEligible | WaitReason::NoMatch => words.line_no_match(),
        WaitReason::BetterChoice => words.line_better_choice(),
        WaitReason::Full => words.line_full(),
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
    hold_effect: String,
    advice: Vec<String>,
    petitions: Vec<Asked>,
    opening: Option<Opening>,
    entering: Option<Entering>,
    has_cart: bool,
    news: Option<String>,
    refusals: Vec<String>,
    timetable: Option<Timetable>,
    offers: Vec<Card<'a>>,
    enrolled: Vec<Card<'a>>,
    lines: Vec<Card<'a>>,
    zone: String,
}

fn page(session: &Session, news: Option<String>, refusals: Vec<String>) -> SchedulePage<'_> {
    let (list, student, now) = (&*session.list, session.student(), session.site.engine.now());
    let words = session.words;
    let with_status = |status| list.entries_of(session.person).filter(move |entry| entry.status == status);
    let cards = |status| with_status(status).map(|entry| Card::new(session, entry, now)).collect();
    let credits: Credits = with_status(Status::Joined).map(|entry| list.credits_of(entry)).sum();
    let sections = with_status(Status::Joined).flat_map(|entry| &entry.granted).map(|pool| &list.pool(*pool).spec);
    let (frame, shell) = Shell::private(session, Tab::Schedule, &words.your_schedule());
    SchedulePage {
        frame,
        shell,
        who: student.contact.name.as_deref().unwrap_or(&student.id),
        load: match list.settings().credit_limit_for(Some(student)) {
            Some(limit) => words.credits_of_limit(credits, words.credits(limit)),
            None => words.credits(credits),
        },
        holds: if student.account.waives(Rule::Hold, &[]) { String::new() } else { words.with_commas(student.holds()) },
        hold_effect: match student.account.advice.approved.is_empty()
            || !student.holds().all(|hold| list.settings().is_advising_hold(hold))
        {
            true => words.hold_effect(),
            false => words.hold_effect_but_approved(),
        },
        advice: words.advice(list, student),
        petitions: Asked::all(session, |_| true),
        opening: Opening::of(session, now),
        entering: Entering::of(session),
        has_cart: !student.account.cart.is_empty(),
        news,
        refusals,
        timetable: Timetable::new(words, sections, &[]),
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
        let (list, words) = (&*session.list, session.words);
        if self.mailed.is_some() {
            return Some(words.schedule_mailed(session.student().contact.email.as_ref()?.as_str()));
        }
        let pool = list.pool_by_code(self.asked.as_ref().or(self.left.as_ref())?)?;
        let entry = list.entries_of(session.person).filter(|entry| entry.pools().contains(&pool.id)).last();
        let Some(entry) = entry else {
            return self.left.is_some().then(|| words.news_left(pool.spec.label()));
        };
        let what = words.sections(list, entry.pools());
        match list.position(entry) {
            _ if self.asked.is_none() => None,
            Some(position) => Some(words.news_in_line(position, what)),
            None if entry.status == Status::Waiting => Some(words.news_draw(what)),
            None => (entry.status == Status::Joined).then(|| words.news_enrolled(what)),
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

/// The button that was pressed. Its value is an entry's number and its offer's, or a petition's. With none, it is the one that mails the schedule.
#[derive(Deserialize)]
pub(super) struct Pressed {
    accept: Option<String>,
    decline: Option<String>,
    withdraw: Option<String>,
}

pub(super) async fn act(mut session: Session, Form(pressed, key): Form<Pressed>) -> Result<Response> {
    let answer = |pressed: &str, action: fn(Option<u32>) -> Action| {
        let (number, offer) = pressed.split_once('.').unwrap_or((pressed, ""));
        let action = action(offer.parse().ok());
        let id = number.parse().ok().and_then(EntryId::new).ok_or_else(|| Invalid::new("entry", "is not a number"))?;
        Ok::<_, Invalid>(entries::act(id, action, None).without_value())
    };
    let (use_case, query) = match (pressed.accept, pressed.decline, pressed.withdraw) {
        (.., Some(id)) => {
            let change =
                AccountChange::WithdrawPetition(id.parse().map_err(|_| Invalid::new("withdraw", "is not a number"))?);
            (people::change_account(session.person, change).without_value(), "")
        }
        (Some(number), ..) => (answer(&number, |offer| Action::Accept { offer })?, ""),
        (_, Some(number), _) => (answer(&number, |offer| Action::Decline { offer })?, ""),
        _ => (people::change_account(session.person, AccountChange::MailSchedule).without_value(), "?mailed=1"),
    };
    Ok(match session.attempt(use_case, &key).await? {
        Ok(_) => Redirect::to(&format!("{}/schedule{query}", home(session.list.head()))).into_response(),
        Err(refusals) => render(StatusCode::CONFLICT, &page(&session, None, session.words.refusals(&refusals))),
    })
}

pub(super) async fn export_calendar(session: Session) -> Response {
    calendar(&session.list, session.person, session.site.engine.now())
}
