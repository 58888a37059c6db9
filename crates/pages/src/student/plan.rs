//! The planner: the courses that a student wants, and one of the best weeks that have them all.

use std::sync::Arc;

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::planner;
use seatline_core::input::check_line;
use seatline_core::plan::{Obstacle, Plan, Plans, Wishes};
use seatline_core::{AccountChange, CartItem, Day, Invalid, Pool, Search, limit};
use seatline_http::body::Form;
use seatline_http::page::{Frame, render};
use seatline_http::problem::Result;
use seatline_http::request::Query;
use serde::Deserialize;

use super::section::{Section, is_listed};
use super::timetable::Timetable;
use super::{Shell, Tab, ask, home, wishes};
use crate::sign_in::Session;

const SUGGESTIONS: usize = 8;

#[derive(Default, Deserialize)]
pub(super) struct View {
    /// Which plan, from 1.
    n: Option<usize>,
    /// What was typed that is no course's name.
    q: Option<String>,
}

struct Course<'a> {
    name: String,
    title: Option<&'a str>,
    is_held: bool,
}

struct Pick<'a> {
    section: Section<'a>,
    is_pinned: bool,
    notes: Vec<String>,
    ask: Option<String>,
}

struct Shown<'a> {
    number: usize,
    count: usize,
    summary: String,
    timetable: Option<Timetable>,
    picks: Vec<Pick<'a>>,
    /// As JSON, so that the cart gets the plan that was shown, whichever is best by then.
    items: String,
}

struct Hitch {
    headline: String,
    reasons: Vec<String>,
    ask: Option<String>,
}

#[derive(Template)]
#[template(path = "student/plan.html")]
pub(super) struct PlanPage<'a> {
    frame: Frame,
    shell: Shell,
    wishes: Arc<Wishes>,
    faults: Vec<String>,
    courses: Vec<Course<'a>>,
    typed: Option<String>,
    suggestions: Vec<Course<'a>>,
    /// Each as a button names it, and in words.
    busy: Vec<(String, String)>,
    pins: Vec<(String, String)>,
    shown: Option<Shown<'a>>,
    hitches: Vec<Hitch>,
    is_cut_short: bool,
    zone: String,
}

fn shown<'a>(session: &'a Session, wishes: &Wishes, plans: &Plans, wanted: usize) -> Option<Shown<'a>> {
    let (list, words, number) = (&*session.list, session.words, wanted.clamp(1, plans.best.len().max(1)));
    let plan: &Plan = plans.best.get(number - 1)?;
    let bundles = list.bundles(&Vec::from_iter(plan.pools()));
    let pick = |item: &CartItem| {
        let section = Section::new(words, list, list.pool(item.pool));
        let bundle =
            bundles.iter().find(|bundle| bundle.contains(&item.pool)).filter(|_| plan.to_ask.contains(&item.pool));
        let notes = [
            plan.full.contains(&item.pool).then(|| words.would_wait()),
            bundle.map(|_| words.plan_needs_exception()),
            item.backup.map(|backup| words.backup_is(Section::new(words, list, list.pool(backup)).summary())),
        ];
        Pick {
            is_pinned: wishes.pinned.contains(&section.spec.code),
            section,
            notes: notes.into_iter().flatten().collect(),
            ask: bundle.and_then(|bundle| ask::link(session, bundle, None)),
        }
    };
    let held = list.entries_of(session.person).flat_map(|entry| entry.granted.iter().copied());
    let sections = plan.pools().chain(held).map(|pool| &list.pool(pool).spec);
    let credits = (plan.credits.hundredths() > 0).then(|| words.credits(plan.credits));
    Some(Shown {
        number,
        count: plans.best.len(),
        summary: words.with_dots(credits.into_iter().chain([words.days_a_week(plan.days)])),
        timetable: Timetable::new(words, sections, &wishes.busy),
        picks: plan.items.iter().map(pick).collect(),
        items: serde_json::json!(planner::cart_items(list, plan)).to_string(),
    })
}

fn hitch(session: &Session, obstacle: &Obstacle) -> Hitch {
    let ask =
        if let Obstacle::Refused { nearest, .. } = obstacle { ask::link(session, &[*nearest], None) } else { None };
    Hitch { headline: session.words.obstacle(obstacle), reasons: session.words.refusals(obstacle.refusals()), ask }
}

fn suggestions<'a>(session: &'a Session, text: &str) -> Vec<Course<'a>> {
    let (list, mut found) = (&*session.list, Vec::<Course<'_>>::new());
    let matching = list.search(&Search { text, days: &[], from: None, until: None, open: false });
    for Pool { spec, .. } in matching.filter(|pool| is_listed(list, pool) && !list.is_cancelled(pool.id)) {
        if found.len() == SUGGESTIONS {
            break;
        } else if found.iter().all(|course| course.name != spec.course_name()) {
            found.push(Course { name: spec.course_name().into(), title: spec.title.as_deref(), is_held: false });
        }
    }
    found
}

pub(super) async fn page(session: &Session, view: View, faults: Vec<String>) -> Result<PlanPage<'_>> {
    check_line("q", view.q.as_deref().unwrap_or_default(), limit::LINE)?;
    let (list, words, wishes) = (&*session.list, session.words, wishes::of(session));
    let plans = planner::plans(&session.site.engine, session.list.clone(), session.person, wishes.clone()).await?;
    let course = |name: &String| Course {
        title: list.sections_of(name).find_map(|pool| pool.spec.title.as_deref()),
        is_held: plans.held.contains(name),
        name: name.clone(),
    };
    let pin = |code: &String| (code.clone(), list.pool_by_code(code).map_or(code.clone(), |pool| pool.spec.label()));
    let (frame, shell) = Shell::private(session, Tab::Plan, &words.plan_your_week());
    Ok(PlanPage {
        frame,
        shell,
        faults,
        courses: wishes.courses.iter().map(course).collect(),
        suggestions: view.q.as_ref().map(|text| suggestions(session, text)).unwrap_or_default(),
        typed: view.q,
        busy: wishes.busy.iter().map(|busy| (wishes::name_of(busy), words.meeting(&busy.as_meeting()))).collect(),
        pins: wishes.pinned.iter().map(pin).collect(),
        shown: shown(session, &wishes, &plans, view.n.unwrap_or(1)),
        hitches: plans.obstacles.iter().map(|obstacle| hitch(session, obstacle)).collect(),
        is_cut_short: !plans.is_exhaustive,
        zone: list.head().time_zone.to_string(),
        wishes,
    })
}

pub(super) async fn show_plan(session: Session, Query(view): Query<View>) -> Result<Response> {
    Ok(render(StatusCode::OK, &page(&session, view, Vec::new()).await?))
}

#[derive(Deserialize)]
pub(super) struct Chosen {
    items: String,
}

pub(super) async fn put_in_cart(session: Session, Form(chosen, key): Form<Chosen>) -> Result<Response> {
    let items = serde_json::from_str(&chosen.items).map_err(|_| Invalid::new("items", "is not a plan"))?;
    session.change_account(AccountChange::PutPlanInCart(items), &key).await?;
    Ok(Redirect::to(&format!("{}/cart", home(session.list.head()))).into_response())
}
