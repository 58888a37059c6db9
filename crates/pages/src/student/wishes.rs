//! What a student tells the planner. Each form changes one thing, so a page that is out of date undoes nothing.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_core::plan::{Busy, MOST_BUSY_TIMES, MOST_COURSES, Wishes};
use seatline_core::{AccountChange, Day, List, Object, TimeOfDay, is_same_course, limit};
use seatline_http::body::Form;
use seatline_http::page::render;
use seatline_http::percent::encoded;
use seatline_http::problem::Result;
use seatline_words::Words;

use super::section::is_listed;
use super::{home, plan};
use crate::sign_in::Session;

pub(super) fn of(session: &Session) -> Arc<Wishes> {
    session.student().account.wishes.clone().unwrap_or_default()
}

pub(super) fn busy(session: &Session) -> &[Busy] {
    session.student().account.wishes.as_ref().map_or(&[], |wishes| &wishes.busy)
}

/// How a button names a busy time.
pub(super) fn name_of(Busy { days, start, end }: &Busy) -> String {
    format!("{} {start} {end}", Vec::from_iter(days.iter().map(|day| day.as_str())).join(" "))
}

fn course_named<'a>(list: &'a List, typed: &str) -> Option<&'a str> {
    list.sections_of(typed).find(|pool| is_listed(list, pool)).map(|pool| pool.spec.course_name())
}

/// The error is for the student to read.
fn change(words: Words, list: &List, wishes: &mut Wishes, form: &Object) -> Result<(), String> {
    let text = |name: &str| form.get(name).and_then(|value| value.as_str()).map(str::trim);
    let is_of = |code: &String, course: &str| {
        list.pool_by_code(code).is_none_or(|pool| is_same_course(pool.spec.course_name(), course))
    };
    if let Some(course) = text("add").and_then(|typed| course_named(list, typed)) {
        wishes.courses.retain(|own| !is_same_course(own, course));
        wishes.courses.push(course.into());
    } else if let Some(course) = text("remove") {
        wishes.courses.retain(|own| own != course);
        wishes.pinned.retain(|code| !is_of(code, course));
    } else if let Some(pool) = text("pin").and_then(|code| list.pool_by_code(code)) {
        wishes.pinned.retain(|code| {
            list.pool_by_code(code).is_some_and(|own| own.id != pool.id && !own.spec.is_section_beside(&pool.spec))
        });
        wishes.pinned.push(pool.spec.code.clone());
        wishes.pinned.truncate(limit::CART);
    } else if let Some(code) = text("unpin") {
        wishes.pinned.retain(|own| own != code);
    } else if let Some(name) = text("free") {
        wishes.busy.retain(|busy| name_of(busy) != name);
    } else if text("block").is_some() {
        let days = Vec::from_iter(Day::ALL.iter().copied().filter(|day| text(day.as_str()).is_some()));
        let time = |name| text(name)?.parse::<TimeOfDay>().ok();
        let times = time("start").zip(time("end")).filter(|(start, end)| start < end && !days.is_empty());
        let (start, end) = times.ok_or_else(|| words.busy_incomplete())?;
        let busy = Busy { days, start, end };
        wishes.busy.retain(|own| *own != busy);
        wishes.busy.push(busy);
    } else if text("prefer").is_some() {
        let flags = ["late_starts", "few_days", "open_only", "assume_approval"].map(|name| text(name).is_some());
        [wishes.late_starts, wishes.few_days, wishes.open_only, wishes.assume_approval] = flags;
    } else if text("assume").is_some() {
        wishes.assume_approval = true;
    }
    if wishes.courses.len() > MOST_COURSES || wishes.busy.len() > MOST_BUSY_TIMES {
        return Err(words.plan_too_much(MOST_COURSES, MOST_BUSY_TIMES));
    }
    Ok(())
}

pub(super) async fn change_wishes(session: Session, Form(form, key): Form<Object>) -> Result<Response> {
    let (here, mut wishes) = (format!("{}/plan", home(session.list.head())), Wishes::clone(&of(&session)));
    if let Some(typed) =
        form.get("add").and_then(|it| it.as_str()).filter(|it| course_named(&session.list, it).is_none())
    {
        return Ok(Redirect::to(&format!("{here}?q={}", encoded(&String::from_iter(typed.chars().take(limit::CODE)))))
            .into_response());
    }
    if let Err(fault) = change(session.words, &session.list, &mut wishes, &form) {
        return Ok(render(
            StatusCode::UNPROCESSABLE_ENTITY,
            &plan::page(&session, plan::View::default(), vec![fault]).await?,
        ));
    }
    session.change_account(AccountChange::SetWishes(wishes.into()), &key).await?;
    let is_about_plans = ["pin", "unpin", "prefer", "assume"].iter().any(|name| form.contains_key(*name));
    Ok(Redirect::to(&if is_about_plans { format!("{here}#plan") } else { here }).into_response())
}
