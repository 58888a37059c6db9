//! The cart: checked each time it is shown, and submitted in one click.

use super::ask;
use super::entering::Entering;
use super::timetable::Timetable;
use super::wishes;
use askama::Template;
use axum::http::StatusCode;
use axum::response::{Redirect, Response};
use seatline_app::people;
use seatline_core::{AccountChange, CartItem, Checkout, List, Placement, Refusal, Status};
use seatline_http::body::Form;
use seatline_http::page::{Frame, render};
use seatline_http::problem::Result;
use seatline_words::Words;
use serde::Deserialize;

use super::section::Section;
use super::{Opening, Shell, Tab, Verdict, home};
use crate::sign_in::Session;

impl Verdict {
    fn new(words: Words, list: &List, placement: &Placement, is_done: bool) -> Self {
        let Placement { pools, granted, refusals, obstacles, .. } = placement;
        let backup = (!granted.is_empty() && granted != pools).then(|| words.sections(list, granted));
        let headline = if is_done { done(words, placement, backup) } else { foreseen(words, placement, backup) };
        let tone = match placement.queued {
            _ if placement.is_refused() => "closed",
            false if granted == pools => "open",
            _ => "tight",
        };
        let reasons = words.refusals(refusals.iter().chain(obstacles));
        Self { what: words.sections(list, pools), headline, tone, reasons }
    }
}

fn done(words: Words, placement: &Placement, backup: Option<String>) -> String {
    let outcome = match (backup, placement.queued, placement.position) {
        _ if placement.is_refused() => words.not_enrolled(),
        (None, _, Some(position)) => words.standing_in_line(position),
        (None, true, None) => words.you_wait(),
        (None, false, None) => words.enrolled(),
        (Some(backup), _, Some(position)) => words.got_backup_and_wait_at(backup, position),
        (Some(backup), true, None) => words.got_backup_and_wait(backup),
        (Some(backup), false, None) => words.got_backup(backup),
    };
    if placement.obstacles.is_empty() { outcome } else { words.will_be_passed_over(outcome) }
}

fn foreseen(words: Words, placement: &Placement, backup: Option<String>) -> String {
    let outcome = match (backup, placement.queued, placement.position) {
        _ if placement.is_refused() => words.would_be_refused(),
        (None, _, Some(position)) => words.would_wait_at(position),
        (None, true, None) => words.would_wait(),
        (None, false, None) => words.would_enroll(),
        (Some(backup), _, Some(position)) => words.would_get_backup_and_wait_at(backup, position),
        (Some(backup), true, None) => words.would_get_backup_and_wait(backup),
        (Some(backup), false, None) => words.would_get_backup(backup),
    };
    if placement.obstacles.is_empty() { outcome } else { words.would_be_passed_over(outcome) }
}

struct Item<'a> {
    section: Section<'a>,
    /// How it is asked for.
    terms: Vec<String>,
}

impl<'a> Item<'a> {
    fn new(words: Words, list: &'a List, item: &CartItem) -> Self {
        let backup = item.backup.map(|backup| words.backup_is(Section::new(words, list, list.pool(backup)).summary()));
        let terms = [
            item.credits.map(|credits| words.for_credits(words.credits(credits))),
            item.wait.then(|| words.wait_if_full()),
            backup,
        ];
        Self { section: Section::new(words, list, list.pool(item.pool)), terms: terms.into_iter().flatten().collect() }
    }
}

/// The answer to a submission.
struct Report {
    heading: String,
    refusals: Vec<String>,
    verdicts: Vec<Verdict>,
}

impl Report {
    fn of_refusal(words: Words, refusals: Vec<Refusal>) -> Self {
        Self { heading: words.cart_not_yet(), refusals: words.refusals(&refusals), verdicts: Vec::new() }
    }

    fn of(words: Words, list: &List, Checkout { applied, placements }: &Checkout) -> Self {
        let is_good = *applied && !placements.iter().any(Placement::is_refused);
        let heading = match applied {
            true if is_good => words.cart_done(),
            true => words.cart_partly_done(),
            false if placements.is_empty() => words.cart_was_empty(),
            false => words.nothing_was_changed(),
        };
        let told = placements.iter().filter(|placement| *applied || placement.is_refused());
        Self {
            heading,
            refusals: Vec::new(),
            verdicts: told.map(|placed| Verdict::new(words, list, placed, true)).collect(),
        }
    }
}

#[derive(Template)]
#[template(path = "student/cart.html")]
struct CartPage<'a> {
    frame: Frame,
    shell: Shell,
    opening: Option<Opening>,
    entering: Option<Entering>,
    has_result: bool,
    report: Option<Report>,
    /// Each with where to ask about what is refused.
    bundles: Vec<(Vec<Item<'a>>, Verdict, Option<String>)>,
    /// With what they hold.
    timetable: Option<Timetable>,
    is_all_or_nothing: bool,
}

fn page(session: &Session, report: Option<Report>, is_all_or_nothing: bool) -> CartPage<'_> {
    let (list, now) = (&*session.list, session.site.engine.now());
    let words = session.words;
    let cart = list.student_of(session.person).map_or(&[][..], |student| &student.account.cart);
    let bundle = |placement: &Placement| {
        let items = cart.iter().filter(|item| placement.pools.contains(&item.pool));
        let credits = items
            .clone()
            .any(|item| item.credits.is_some())
            .then(|| items.clone().map(|item| item.credits.unwrap_or(*list.credit_range(&[item.pool]).start())).sum());
        let ask = (!placement.refusals.is_empty()).then(|| ask::link(session, &placement.pools, credits)).flatten();
        (items.map(|item| Item::new(words, list, item)).collect(), Verdict::new(words, list, placement, false), ask)
    };
    let title = report.as_ref().map_or_else(|| words.your_cart(), |report| report.heading.clone());
    let (frame, shell) = Shell::private(session, Tab::Cart, &title);
    let bundles = list.preview_cart(session.person, now).placements.iter().map(bundle).collect();
    let held =
        list.entries_of(session.person).filter(|entry| entry.status == Status::Joined).flat_map(|entry| &entry.granted);
    let wanted = cart.iter().map(|item| &item.pool).filter(|pool| !list.is_cancelled(**pool));
    let sections = held.chain(wanted).map(|pool| &list.pool(*pool).spec);
    let timetable = (!cart.is_empty()).then(|| Timetable::new(words, sections, wishes::busy(session))).flatten();
    let entering = Entering::of(session);
    let has_result = session.student().account.drafted.is_some() && list.head().pending_draft().is_none();
    CartPage {
        frame,
        shell,
        opening: Opening::of(session, now),
        entering,
        has_result,
        report,
        bundles,
        timetable,
        is_all_or_nothing,
    }
}

pub(super) fn refused(session: &Session, refusals: &[Refusal]) -> Response {
    let words = session.words;
    let report =
        Report { heading: words.nothing_was_changed(), refusals: words.refusals(refusals), verdicts: Vec::new() };
    render(StatusCode::CONFLICT, &page(session, Some(report), false))
}

pub(super) async fn show_cart(session: Session) -> Response {
    render(StatusCode::OK, &page(&session, None, false))
}

#[derive(Deserialize)]
pub(super) struct Submission {
    all_or_nothing: Option<String>,
}

/// The answer is the page itself and not a redirect, so that reloading it asks again with the same key.
pub(super) async fn submit_cart(mut session: Session, Form(form, key): Form<Submission>) -> Result<Response> {
    let all_or_nothing = form.all_or_nothing.is_some();
    let submitting = people::submit_cart(session.person, all_or_nothing);
    let (is_applied, report) = match session.attempt(submitting, &key).await? {
        Ok(checkout) => (checkout.applied, Report::of(session.words, &session.list, &checkout)),
        Err(refusals) => (false, Report::of_refusal(session.words, refusals)),
    };
    let status = if is_applied { StatusCode::OK } else { StatusCode::CONFLICT };
    Ok(render(status, &page(&session, Some(report), all_or_nothing)))
}

#[derive(Deserialize)]
pub(super) struct Removal {
    pool: String,
}

pub(super) async fn remove_item(session: Session, Form(form, key): Form<Removal>) -> Result<Redirect> {
    session.change_account(AccountChange::TakeFromCart(form.pool), &key).await?;
    Ok(Redirect::to(&format!("{}/cart", home(session.list.head()))))
}
