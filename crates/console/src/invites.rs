//! Inviting the top of the line, by hand or day by day.

use std::sync::Arc;

use crate::segment;
use axum::response::{IntoResponse, Response};
use jiff::civil::Time as WallClock;
use seatline_app::entries::{invite_chosen, invite_top};
use seatline_app::top_of_segment;
use seatline_app::{Done, Preview};
use seatline_core::input::check_range;
use seatline_core::{Actor, Entry, Invalid, Invitees, List, Role, Status, limit};
use seatline_core::{Capability, Segment};
use seatline_engine::{Engine, Error, ListHandle};
use seatline_http::body::Key;
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use seatline_words::english::{grouped, people};
use serde_json::json;

use super::ui::{Answers, Control, Form, Link, Panel, Posted, Screen, Tone};
use super::{Need, Pages, StaffRequest, entries};
use crate::shown::{self, SHOWN_AS};

const SHOWN: usize = 25;

pub(super) fn pages() -> Pages {
    let host = Need::List(Role::Host);
    Pages::default()
        .get("/staff/lists/{slug}/invite", host, show_invite)
        .post("/staff/lists/{slug}/invite", host, invite)
        .post("/staff/lists/{slug}/invite/drip", Need::List(Role::Manager), set_drip)
}

fn count(request: &StaffRequest, answers: &Answers) -> Result<Option<usize>, Invalid> {
    let most = request.role.most_at_once().unwrap_or(ListHandle::MOST_INVITES);
    answers.whole("count")?.map(|count| check_range("count", count, 1..=most).map(|()| count)).transpose()
}

fn screen(request: &StaffRequest) -> Screen {
    let settings = request.list.settings();
    let how_many = Control::of("number", "count", "How many").attribute("min", 1).required();
    let by_hand = Panel::new("Invite the top of the line")
        .say(format!(
            "Each is sent an offer that lasts {}. You see who they are first. To invite only from among some, say which.",
            ENGLISH.period(&settings.offer_window)
        ))
        .form(Form::get(request.at("/invite")).inline().with([how_many]).with(segment::controls(request)).submit("Preview"));
    // With one line, these are not in the menu.
    let is_one_line = request.role >= Role::Manager && !request.head().preset.has(Capability::ManyPools);
    let more = [Link::new("Capacity", request.at("/pools")), Link::new("Draw", request.at("/draw"))];
    (request.screen("Invite").about(format!("{} waiting.", people(request.list.total_waiting()))))
        .aside(more.into_iter().filter(|_| is_one_line))
        .panel(by_hand)
        .panels((request.role >= Role::Manager).then(|| drip_panel(request)))
}

fn drip_panel(request: &StaffRequest) -> Panel {
    let (head, drip) = (request.head(), request.list.settings().drip);
    let next = drip.map(|drip| {
        let whom = if drip.count == 1 { "person".into() } else { people(drip.count) };
        format!("The next {whom} will be invited on {}.", ENGLISH.when(head.time_zone.at(drip.next_at)))
    });
    let paused = (drip.is_some() && head.settings.is_on_hold())
        .then_some("While the list is paused, each day's invites are skipped.");
    let time = drip.map_or("09:00".into(), |drip| {
        head.time_zone.rules().to_datetime(drip.next_at.timestamp()).strftime("%R").to_string()
    });
    let form = Form::edit(request.at("/invite/drip")).inline().with([
        Control::of("number", "drip", "Invites a day")
            .maybe(drip.map(|drip| drip.count))
            .attribute("min", 1)
            .required(),
        Control::of("time", "time", "At").value(time).required(),
    ]);
    let form = if drip.is_some() { form.submit("Change").or("Stop", "stop") } else { form.or("Start", "start") };
    (Panel::new("Invite some every day").say("The top of the line is invited and told at the same time each day."))
        .call_out(Tone::Good, next)
        .call_out(Tone::Warning, paused)
        .form(form)
}

async fn show_invite(request: StaffRequest, answers: Answers) -> Result<Response> {
    Ok(match count(&request, &answers).and_then(|count| Ok((count, segment::read(&request, &answers)?))) {
        Ok((Some(count), segment)) => preview(&request, count, &segment, &answers).await?.into_response(),
        Ok((None, _)) => screen(&request).into_response(),
        Err(invalid) => screen(&request).refused(&answers, invalid.into()),
    })
}

/// Those whom the confirmation names.
fn first_invited(engine: &Engine, list: &List, actor: Actor, count: usize) -> Vec<Arc<Entry>> {
    let Ok(Done { list: after, .. }) = Preview::of(engine, list, actor).run(invite_top(count.min(SHOWN))) else {
        return Vec::new();
    };
    let line = list.line(None, None, limit::BULK_STEP).into_iter();
    let first = line.filter(|entry| after.entry(entry.id).is_some_and(|entry| entry.status == Status::Invited));
    first.take(SHOWN).cloned().collect()
}

/// How many would be invited, the first of them, and how many there are to choose from. It previews the first step,
/// which shows who is passed over and whether the seats run out.
async fn reach(request: &StaffRequest, count: usize, segment: &Segment) -> Result<(usize, Vec<Arc<Entry>>, usize)> {
    let (list, step) = (&request.list, count.min(limit::BULK_STEP));
    if *segment == Segment::default() {
        let invited = request.preview().run(invite_top(step))?.value;
        let reached = if invited < step { invited } else { count.min(list.total_waiting()) };
        return Ok((
            reached,
            first_invited(&request.site.engine, list, request.actor(), reached),
            list.total_waiting(),
        ));
    }
    let mut top = top_of_segment(&request.site.engine, list, segment, None, count).await?;
    let (found, first) = (top.len(), Vec::from_iter(top.iter().take(step).map(|entry| entry.id)));
    let invited = if first.is_empty() { 0 } else { request.preview().run(invite_chosen(first))?.value };
    let reached = if invited < step.min(found) { invited } else { found };
    top.truncate(SHOWN.min(reached));
    Ok((reached, top, found))
}

async fn preview(request: &StaffRequest, count: usize, segment: &Segment, answers: &Answers) -> Result<Screen> {
    let (list, (reached, first, waiting)) = (&*request.list, reach(request, count, segment).await?);
    let among = segment::in_words(request, segment).map(|words| format!("Only from among: {words}."));
    if reached == 0 {
        let why = if waiting == 0 { "Nobody is waiting." } else { "Nobody who waits can have a seat that is free." };
        let panel = Panel::bare()
            .call_out(Tone::Plain, among)
            .say(why)
            .links([Link::new("See the capacities", request.at("/pools"))]);
        return Ok(request.screen("Nobody can be invited now").within("Invite", request.at("/invite")).panel(panel));
    }
    let named = shown::digest(&first);
    let first = request.site.engine.describe(list, first).await?;

    let screen = request.screen(format!("Invite {}?", people(reached))).within("Invite", request.at("/invite"));
    let short = (reached < count).then(|| match reached < waiting {
        true => format!("You asked for {}, but there are free seats for only {}.", grouped(count), grouped(reached)),
        false => format!("You asked for {}, but the line has only {}.", grouped(count), grouped(reached)),
    });
    let panel = Panel::default().call_out(Tone::Plain, among).call_out(Tone::Warning, short);
    let undelivered =
        (!request.site.delivers_mail).then_some("No mail server is set, so their offers will wait in the outbox.");
    let from = if list.settings().own_notifications { "now" } else { "when it reaches them" };
    let form = (Form::post(request.at("/invite")).hiding([("count", reached.to_string()), (SHOWN_AS, named)]))
        .hiding(answers.pairs().filter(|(name, _)| segment::FIELDS.contains(name)))
        .with([Control::reason()])
        .submit(format!("Invite {}", people(reached)))
        .or_back_to(request.at("/invite"));
    let heading = if first.len() < reached { format!("The first {}", first.len()) } else { "Who they are".into() };
    Ok((screen.about(format!(
        "Each is sent an offer, and has {} to take it up, from {from}.",
        ENGLISH.period(&list.settings().offer_window)
    )))
    .panel(panel.call_out(Tone::Warning, undelivered).form(form))
    .panel(Panel::new(heading).table(entries::table(
        request,
        list,
        &first,
        None,
        "They stand further down the line.",
    ))))
}

async fn invite(request: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    let count = count(&request, &answers).and_then(|count| count.ok_or_else(|| Invalid::missing("count")));
    let (count, segment) = match count.and_then(|count| Ok((count, segment::read(&request, &answers)?))) {
        Ok(read) => read,
        Err(invalid) => return Ok(screen(&request).refused(&answers, invalid.into())),
    };
    let (engine, actor, reason) = (request.site.engine.clone(), request.actor(), answers.string("reason"));
    let invited = if segment == Segment::default() {
        let as_shown =
            shown::still(&answers, SHOWN_AS, move |list| shown::digest(&first_invited(&engine, list, actor, count)));
        request.caller(&key).invite(Invitees::Top(count), reason, as_shown).await.map(|invited| invited.count)
    } else {
        let shown = answers.text(SHOWN_AS);
        let is_as_shown = |top: &[Arc<Entry>]| shown.is_none_or(|shown| shown == shown::digest(top.iter().take(SHOWN)));
        request.caller(&key).invite_among(&segment, count, reason, is_as_shown).await
    };
    Ok(match invited {
        Ok(invited) => request.done(&request.at(""), format!("Invited {}.", people(invited))),
        Err(Error::Changed) => {
            let request = StaffRequest { list: request.site.engine.fresh(&request.handle).await?, ..request };
            preview(&request, count, &segment, &answers).await?.refused(&answers, Error::Changed.into())
        }
        Err(error) => screen(&request).refused(&answers, error.into()),
    })
}

async fn set_drip(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = screen(&request);
    let saved = async {
        page.merge(&mut answers)?;
        save_drip(&request, &answers, &key).await
    };
    match saved.await {
        Ok(news) => request.done(&request.at("/invite"), news),
        Err(problem) => page.refused(&answers, problem),
    }
}

async fn save_drip(request: &StaffRequest, answers: &Answers, key: &Key) -> Result<&'static str> {
    if answers.text("intent") == Some("stop") {
        request.change_settings(json!({"drip": null}), key).await?;
        return Ok("The daily invites have stopped.");
    }
    let time: WallClock = answers.require("time").map_err(|_| Invalid::new("time", "must be a time of day"))?;
    let next_at = request.head().time_zone.next(time, request.site.engine.now());
    let count: usize = answers.require_whole("drip")?;
    request.change_settings(json!({"drip": {"count": count, "next_at": next_at}}), key).await?;
    Ok("The daily invites are set.")
}
