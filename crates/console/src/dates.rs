//! An event's box office: each date with its ticket classes, and putting on another date.

use std::collections::HashSet;

use axum::response::{IntoResponse, Response};
use seatline_app::pools;
use seatline_core::input::check_line;
use seatline_core::{Attribute, Invalid, Named, Pool, PoolSpec, Prospect, Role, Scalar, Seats, Time, limit};
use seatline_http::body::Key;
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use seatline_words::english::grouped;

use super::entries::Names;
use super::pools::page_of;
use super::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use super::{Need, Pages, StaffRequest, consequences};

/// Ticket classes on one page. Each costs a look at who is next.
const SHOWN: usize = 60;

pub(super) fn pages() -> Pages {
    Pages::default().get("/staff/lists/{slug}/dates", Need::List(Role::Viewer), show_dates).post(
        "/staff/lists/{slug}/dates",
        Need::List(Role::Manager),
        add_date,
    )
}

async fn show_dates(request: StaffRequest) -> Result<Screen> {
    let (list, id) = (&*request.list, request.head().id);
    let open = list.open_pools(request.site.engine.now());
    let shown = &open[..open.len().min(SHOWN)];
    let prospects: Vec<_> = shown.iter().map(|pool| (*pool, list.up_next(pool.id, 0))).collect();
    let firsts = prospects.iter().filter_map(|(_, prospect)| Some((id, prospect.next.first()?.id)));
    let names = Names::of(&request, firsts.collect()).await?;

    let row = |(pool, prospect): &(&Pool, Prospect)| {
        let counts = list.counts(pool.id);
        let left = match counts.available {
            Some(Seats::NONE) => Cell::figure("Sold out"),
            seats => Cell::seats(seats),
        };
        let next = prospect.next.first().map(|first| {
            let size: u32 = prospect.next.iter().map(|member| member.ask.party_size.0).sum();
            let whom = if prospect.next.len() > 1 { "Group" } else { "Party" };
            let needs =
                (prospect.seats_needed > Seats::NONE).then(|| format!(", needing {} more", prospect.seats_needed));
            (Cell::text(names.get(id, first.id)).to(request.entry_page(first.id)))
                .note(Some(format!("{whom} of {size}{}", needs.unwrap_or_default())))
        });
        [
            Cell::text(pool.spec.label()).to(page_of(&request, pool.id)),
            Cell::count(counts.taken.0).note(pool.spec.capacity.map(|seats| format!("of {}", grouped(seats.0)))),
            Cell::count(counts.held.0),
            left,
            Cell::count(counts.waiting),
            next.unwrap_or_else(|| Cell::text("Nobody")),
        ]
    };
    let panel = |classes: &[(&Pool, Prospect)]| {
        let heading = classes[0]
            .0
            .spec
            .starts_at
            .map_or("With no date".into(), |start| ENGLISH.when(request.head().time_zone.at(start)));
        let table = Table::new(["Class", "Taken", "On offer", "Left", "Waiting", "Next in line"], "");
        Panel::new(heading).table(table.in_series().rows(classes.iter().map(row)))
    };
    let notes = [
        open.is_empty().then(|| "No date is coming up, so guests have nothing to ask for.".to_owned()),
        (open.len() > SHOWN).then(|| format!("These are the next {SHOWN} ticket classes, of {}.", grouped(open.len()))),
    ];
    let notes: Vec<_> = notes.into_iter().flatten().collect();
    Ok((request.screen("Dates").aside([Link::new("Past dates and all classes", request.at("/pools"))]))
        .about("Someone who would take any of several dates is counted as waiting in each.")
        .panels((!notes.is_empty()).then(|| Panel::bare().call_out(Tone::Plain, notes)))
        .panels(prospects.chunk_by(|(a, _), (b, _)| a.spec.starts_at == b.spec.starts_at).map(panel))
        .panels((request.role >= Role::Manager).then(|| Panel::new("Add a date").form(form(&request)))))
}

/// The classes of the last date, which the next is likely to repeat.
fn latest(request: &StaffRequest) -> impl Iterator<Item = &PoolSpec> {
    let last = request.list.innermost_pools().filter_map(|pool| pool.spec.starts_at).max();
    request.list.innermost_pools().map(|pool| &pool.spec).filter(move |spec| last.is_some() && spec.starts_at == last)
}

fn form(request: &StaffRequest) -> Form {
    let lines: Vec<_> =
        latest(request).filter_map(|spec| Some(format!("{}, {}", spec.label(), spec.capacity?))).collect();
    let classes = Control::area("classes", "Ticket classes").value(lines.join("\n")).attribute("rows", 3);
    Form::post(request.at("/dates"))
        .with([
            Control::instant("starts_at", "Starts at", &request.head().time_zone, None).required(),
            classes.hint("One to a line, with its seats, like: Stalls, 120").required(),
        ])
        .submit("Add the date")
}

/// "1200" or "1,200".
fn number(text: &str) -> Option<u32> {
    let is_grouped = text.trim().split(',').skip(1).all(|group| group.len() == 3);
    text.trim().replace(',', "").parse().ok().filter(|_| is_grouped)
}

fn class(request: &StaffRequest, line: &str, start: Time) -> Result<PoolSpec, Invalid> {
    let parts =
        line.match_indices(',').find_map(|(comma, _)| Some((line[..comma].trim(), number(&line[comma + 1..])?)));
    let (title, seats) = (parts.filter(|(title, seats)| !title.is_empty() && *seats <= limit::CAPACITY))
        .ok_or_else(|| Invalid::new("classes", "must have a name, a comma and a number of seats on each line"))?;
    check_line("classes", title, 40)?;
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let when = request.head().time_zone.rules().to_datetime(start.timestamp()).strftime("%F-%H%M").to_string();
    let earlier = latest(request).find(|spec| spec.label() == title).cloned().unwrap_or_default();
    let mut spec = PoolSpec {
        title: Some(title.into()),
        starts_at: Some(start),
        description: earlier.description,
        attributes: earlier.attributes,
        min_party: earlier.min_party,
        max_party: earlier.max_party,
        ..PoolSpec::new(format!("{}-{when}", words.join("-").to_lowercase()), Some(Seats(seats)))
    };
    spec.attributes.entry(Named::TicketClass.to_string()).or_insert_with(|| Attribute::One(Scalar::Text(title.into())));
    Ok(spec)
}

async fn add(request: &StaffRequest, answers: &Answers, key: &Key) -> Result<Response> {
    let start =
        answers.instant("starts_at", &request.head().time_zone)?.filter(|start| *start > request.site.engine.now());
    let start = start.ok_or_else(|| Invalid::new("starts_at", "must be a time to come"))?;
    let lines = answers.require::<String>("classes")?;
    let lines = lines.lines().filter(|line| !line.trim().is_empty());
    let pools: Vec<_> = lines.map(|line| class(request, line, start)).collect::<Result<_, _>>()?;
    if pools.iter().map(|pool| &pool.code).collect::<HashSet<_>>().len() < pools.len() {
        return Err(Invalid::new("classes", "must all have different names").into());
    }
    let adding = pools::create_missing(pools);
    if let Some(question) = consequences::question(request, &adding, answers, request.path.clone()).await? {
        return Ok(question.into_response());
    }
    let news = match request.run(adding, key).await?.value {
        0 => "That date already has those classes, so nothing was changed.".into(),
        _ => format!("Added {}.", ENGLISH.when(request.head().time_zone.at(start))),
    };
    Ok(request.done(&request.path, news))
}

async fn add_date(request: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    match add(&request, &answers, &key).await {
        Ok(response) => Ok(response),
        Err(problem) => Ok(show_dates(request).await?.refused(&answers, problem)),
    }
}
