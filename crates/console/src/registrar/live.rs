//! Registration as it happens, minute by minute.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use seatline_app::records::{self, Backlog};
use seatline_core::{List, PoolId, RefusalCode, Seats, Time};
use seatline_engine::Minute;
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use seatline_words::english::{capitalised, counted, grouped};

use super::rule_name;
use crate::StaffRequest;
use crate::pools::page_of;
use crate::ui::{Answers, Bars, Cell, Columns, Link, Panel, Screen, Table, Tone, Unit};

const MINUTES: u32 = 30;
const SPAN: Duration = Duration::from_secs(60 * MINUTES as u64);
const SECTIONS_SHOWN: usize = 10;

pub(super) async fn show_live(request: StaffRequest, answers: Answers) -> Result<Screen> {
    let (engine, list) = (&request.site.engine, request.head().id);
    let past: Option<Time> = answers.parse("until")?.filter(|until| *until < engine.now());
    let until = past.unwrap_or_else(|| engine.now());
    let (minutes, backlog) = (engine.traffic(list, until, MINUTES).await?, records::backlog(engine, list).await?);
    // The sections are looked through one by one.
    let screen = move || {
        let page = |label, until: Time| Link::new(label, format!("?until={until}"));
        let later = past.map(|until| page("Later", until.plus(SPAN)));
        let span =
            past.map_or("The last half hour".into(), |until| format!("The half hour until {}", request.when(until)));
        (request.screen("Live").about(format!("{span}, over all servers. It is at most a few seconds behind.")))
            .aside([page("Earlier", until.minus(SPAN))].into_iter().chain(later))
            .panel(now(&request, &minutes, backlog).live("now"))
            .panel(chart(&request, "Students signed in", &minutes, |minute| minute.counts.students).live("students"))
            .panel(chart(&request, "Seats given", &minutes, |minute| minute.counts.seats_given).live("seats"))
            .panel(refusals(&minutes).half().live("refusals"))
            .panel(filling(&request).half().live("filling"))
            .panel(by_the_minute(&request, &minutes).live("minutes"))
    };
    Ok(tokio::task::spawn_blocking(screen).await.map_err(seatline_engine::Error::from)?)
}

fn label(request: &StaffRequest, minute: &Minute) -> String {
    ENGLISH.time_of_day(request.head().time_zone.at(minute.begins_at))
}

fn speed(minute: &Minute, share: f64) -> Option<String> {
    let millis = minute.answered_within(share)?.as_millis();
    Some(if millis < 1_000 { format!("{millis} ms") } else { format!("{} s", millis / 1_000) })
}

/// What is about to happen, or is happening, to the entered carts.
fn opening(request: &StaffRequest) -> Option<(Tone, String)> {
    let (list, now) = (&*request.list, request.site.engine.now());
    if list.is_opening() {
        return Some((Tone::Good, "Entered carts are being drafted. Other requests wait their turn meanwhile.".into()));
    }
    let next = list.windows_ahead(now).next()?;
    let (carts, when) = (counted(list.entered_for(next).count(), "cart"), request.when(next));
    Some(if now < next {
        (Tone::Good, format!("The next window opens on {when}, with {carts} entered so far."))
    } else {
        (
            Tone::Warning,
            format!("The window of {when}, with {carts} entered, waits until the term is open and gives seats."),
        )
    })
}

fn now(request: &StaffRequest, minutes: &[Minute], backlog: Backlog) -> Panel {
    let recent = || minutes.iter().rev().take(2);
    let sum = |count: fn(&Minute) -> u64| grouped(minutes.iter().map(count).sum::<u64>());
    let students = recent().map(|minute| minute.counts.students).max().unwrap_or(0);
    let waited = backlog.since.map(|since| request.site.engine.now().since(since).as_secs_f64());
    let at_least = if backlog.pending >= Backlog::MOST_COUNTED { "+" } else { "" };
    let figures = [
        ("Students signed in", grouped(students), Some("in a minute".into())),
        ("Carts entered", grouped(request.list.entered().len()), Some("and yet to be drafted".into())),
        ("Seats given", sum(|minute| minute.counts.seats_given), Some("in the half hour".into())),
        (
            "Mail owed",
            format!("{}{at_least}", grouped(backlog.pending)),
            waited.map(|it| format!("the oldest for {}", Unit::Seconds.show(it))),
        ),
        ("99% answered within", recent().find_map(|minute| speed(minute, 0.99)).unwrap_or("–".into()), None),
        ("Turned away", sum(|minute| minute.counts.turned_away), Some("and asked to try again".into())),
    ];
    let panel = opening(request).into_iter().fold(Panel::bare(), |panel, (tone, news)| panel.call_out(tone, [news]));
    panel.figures(figures)
}

fn chart(request: &StaffRequest, name: &str, minutes: &[Minute], count: fn(&Minute) -> u64) -> Panel {
    let points = minutes.iter().map(|minute| (label(request, minute), Some(count(minute) as f64))).collect();
    Panel::new(name).half().embed(&Columns::new(name, Unit::Count, points))
}

fn refusals(minutes: &[Minute]) -> Panel {
    let mut counts = BTreeMap::<RefusalCode, u64>::new();
    minutes
        .iter()
        .flat_map(|minute| &minute.counts.refusals)
        .for_each(|(code, count)| *counts.entry(*code).or_default() += count);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| Reverse(*count));
    let panel = Panel::new("Refusals, by reason");
    if counts.is_empty() {
        return panel.say("Nobody has been refused.");
    }
    panel.embed(&Bars::new(
        Unit::Count,
        counts.into_iter().map(|(code, count)| (reason(code), Some(count as f64), None)),
    ))
}

fn reason(code: RefusalCode) -> String {
    match code.rule() {
        Some(rule) if code != RefusalCode::Full => rule_name(rule).into(),
        _ => capitalised(&code.as_str().replace('_', " ")),
    }
}

/// Those that the most want for each seat that they have, by seats, lines and entered carts.
fn fullest(list: &List) -> Vec<(PoolId, usize)> {
    let demand = list.innermost_pools().filter(|pool| !list.is_cancelled(pool.id)).filter_map(|pool| {
        let (counts, entered) = (list.counts(pool.id), list.carts_entered_with(pool.id));
        let (seated, left) = ((counts.taken + counts.held).0 as usize, counts.available?.0 as usize);
        let wanting = seated + counts.waiting + entered;
        (wanting > 0).then(|| (Reverse(wanting * 1_000 / (seated + left).max(1)), pool.id, entered))
    });
    let mut demand: Vec<_> = demand.collect();
    demand.sort_unstable();
    demand.into_iter().take(SECTIONS_SHOWN).map(|(_, pool, entered)| (pool, entered)).collect()
}

fn filling(request: &StaffRequest) -> Panel {
    let list = &*request.list;
    let rows = fullest(list).into_iter().map(|(pool, entered)| {
        let counts = list.counts(pool);
        let left =
            if counts.available == Some(Seats::NONE) { Cell::figure("Full") } else { Cell::seats(counts.available) };
        [
            Cell::text(list.pool(pool).spec.label()).to(page_of(request, pool)),
            left,
            Cell::count(counts.waiting),
            Cell::count(entered),
        ]
    });
    let table = Table::new(["Section", "Left", "Waiting", "Entered"], "Nobody has asked for a section yet.").rows(rows);
    Panel::new("Sections that are filling").table(table)
}

fn by_the_minute(request: &StaffRequest, minutes: &[Minute]) -> Panel {
    let rows = minutes.iter().rev().filter(|minute| minute.counts != Default::default()).map(|minute| {
        let counts = &minute.counts;
        let commonest = counts.refusals.iter().max_by_key(|(_, count)| **count).map(|(code, _)| reason(*code));
        let time = |share| Cell::figure(speed(minute, share).unwrap_or_default());
        [
            Cell::text(label(request, minute)),
            Cell::count(counts.students),
            Cell::count(counts.carts_entered),
            Cell::count(counts.seats_given),
            Cell::count(counts.refusals.values().sum::<u64>()).note(commonest),
            Cell::count(minute.answered()),
            time(0.5),
            time(0.99),
            Cell::count(counts.turned_away),
        ]
    });
    let columns = [
        "Minute",
        "Students",
        "Carts entered",
        "Seats given",
        "Refusals",
        "Answers",
        "Half within",
        "99% within",
        "Turned away",
    ];
    Panel::new("By the minute").table(Table::new(columns, "Nobody has come in this half hour.").rows(rows))
}
