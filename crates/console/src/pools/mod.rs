//! A list's pools: finding, making, editing and cancelling them.

mod form;

use axum::response::{IntoResponse, Response};
use seatline_app::{Saved, UseCase, pools};
use seatline_core::{Capability, List, Pool, PoolId, Role, Search, Seats};
use seatline_engine::Error;
use seatline_http::body::{Key, typed};
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::ENGLISH;
use seatline_words::english::grouped;

pub(super) use self::form::controls;
use super::nouns::{Nouns, nouns};
use super::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use super::{Need, Pages, StaffRequest, consequences, entries, up_next};
use crate::shown::{self, SHOWN_AS};

const PAGE: usize = 50;
const SHOWN: usize = 200;

pub(super) fn pages() -> Pages {
    let (viewer, manager) = (Need::List(Role::Viewer), Need::List(Role::Manager));
    Pages::default()
        .get("/staff/lists/{slug}/pools", viewer, list_pools)
        .get("/staff/lists/{slug}/pools/new", manager, show_new)
        .post("/staff/lists/{slug}/pools/new", manager, create_pool)
        .get("/staff/lists/{slug}/pools/{number}", viewer, show_pool)
        .get("/staff/lists/{slug}/pools/{number}/edit", manager, show_edit)
        .post("/staff/lists/{slug}/pools/{number}/edit", manager, update_pool)
        .get("/staff/lists/{slug}/pools/{number}/cancel", manager, show_cancel)
        .post("/staff/lists/{slug}/pools/{number}/cancel", manager, cancel_pool)
}

pub(super) fn page_of(request: &StaffRequest, pool: PoolId) -> String {
    request.at(format_args!("/pools/{pool}"))
}

fn pool<'a>(list: &'a List, path: &Path) -> Result<&'a Pool> {
    let id = path.last.parse().ok().and_then(PoolId::new).filter(|id| id.index() < list.pool_count());
    id.map(|id| list.pool(id)).ok_or_else(|| Problem::not_found("pool"))
}

async fn list_pools(request: StaffRequest, answers: Answers) -> Result<Screen> {
    let (list, Nouns { pool: word, pools: title, .. }) = (&*request.list, nouns(request.head().preset));
    let (skip, text) = (answers.skip()?, answers.text("q").unwrap_or_default());
    let mut pools: Vec<_> = list.search(&Search { text, ..Search::default() }).skip(skip).take(PAGE + 1).collect();
    let more = (pools.len() > PAGE).then(|| Link::new("Next", answers.skipping(skip + PAGE)));
    pools.truncate(PAGE);
    let row = |pool: &Pool| {
        let (spec, counts) = (&pool.spec, list.counts(pool.id));
        let about =
            if spec.cancelled { Some("Cancelled") } else { spec.title.as_deref().filter(|_| spec.course.is_some()) };
        let when = spec
            .meetings
            .first()
            .map(|meeting| ENGLISH.meeting(meeting))
            .or(spec.starts_at.map(|time| request.when(time)));
        let name = Cell::text(ENGLISH.undated_label(list, pool.id)).to(page_of(&request, pool.id)).note(about);
        [
            name,
            Cell::maybe(when),
            Cell::seats(spec.capacity),
            Cell::count(counts.taken.0),
            Cell::count(counts.held.0),
            Cell::count(counts.waiting),
        ]
    };
    let when_empty = if text.is_empty() {
        format!("There is no {word} yet. Add one, or import them from a file.")
    } else {
        "Nothing matches.".into()
    };
    let table = Table::new(["Name", "When", "Capacity", "Taken", "On offer", "Waiting"], when_empty)
        .rows(pools.into_iter().map(row))
        .more(more);
    let search =
        Form::get(request.at("/pools")).inline().with([Control::of("search", "q", "Code or title")]).submit("Search");
    Ok((request.screen(title).aside(
        (request.role >= Role::Manager).then(|| Link::new(format!("New {word}"), request.at("/pools/new")).main()),
    ))
    .panels((list.pool_count() > PAGE / 2).then(|| Panel::bare().form(search.answered(&answers))))
    .panel(Panel::bare().table(table)))
}

async fn show_pool(request: StaffRequest, path: Path) -> Result<Screen> {
    let (list, engine) = (&*request.list, &request.site.engine);
    let pool = pool(list, &path)?;
    let (spec, counts, here) = (&pool.spec, list.counts(pool.id), page_of(&request, pool.id));
    let reserved = (counts.reserved.0 > 0).then(|| format!("{} reserved", counts.reserved));
    let or_no_limit = |seats: Option<Seats>| seats.map_or("No limit".into(), |seats| grouped(seats.0));
    let figures = [
        (
            "Capacity",
            or_no_limit(spec.capacity),
            pool.parent.map(|parent| format!("Within {}", list.pool(parent).spec.label())),
        ),
        ("Taken", grouped(counts.taken.0), None),
        ("On offer", grouped(counts.held.0), None),
        ("Free", or_no_limit(counts.available), reserved),
        ("Waiting", grouped(counts.waiting), None),
    ];
    let code = encoded(&spec.code);
    let all = |status| [Link::new("See all", request.at(format_args!("/entries?pool={code}&status={status}")))];
    let seated = list.entries_within(pool.id).filter(|entry| entry.status.holds_seats());
    let seated = engine
        .describe(list, seated.take(SHOWN.min((counts.taken + counts.held).0 as usize)).cloned().collect())
        .await?;
    let line = engine.describe(list, list.line(Some(pool.id), None, PAGE / 2).into_iter().cloned().collect()).await?;
    let is_term = request.head().preset.has(Capability::Roster);
    let actions = [
        Some(Link::new("Edit", format!("{here}/edit")).main()),
        is_term
            .then(|| Link::new("Download the roster", request.at(format_args!("/export?by_section=true&pool={code}")))),
        Some(Link::new(if spec.cancelled { "Reopen" } else { "Cancel it" }, format!("{here}/cancel"))),
    ];
    let about: Vec<_> = spec
        .title
        .clone()
        .filter(|title| *title != spec.label())
        .into_iter()
        .chain(spec.meetings.iter().map(|meeting| ENGLISH.meeting(meeting)))
        .chain(spec.instructor.clone())
        .collect();
    Ok((request
        .screen(ENGLISH.choice_label(list, pool.id))
        .within(nouns(request.head().preset).pools, request.at("/pools"))
        .about(about.join(" · ")))
    .aside(actions.into_iter().flatten().filter(|_| request.role >= Role::Manager))
    .panel(Panel::bare().call_out(Tone::Wrong, spec.cancelled.then_some("It has been cancelled.")).figures(figures))
    .panels(up_next::panel(&request, pool.id).await?)
    .panel(Panel::new("In line").aside(all("waiting")).table(entries::table(
        &request,
        list,
        &line,
        None,
        "Nobody is waiting.",
    )))
    .panel(
        Panel::new(if is_term { "Class roster" } else { "Holding a seat" }).aside(all("joined")).table(entries::table(
            &request,
            list,
            &seated,
            None,
            "Nobody has a seat.",
        )),
    ))
}

async fn show_new(request: StaffRequest) -> Screen {
    let Nouns { pool: word, pools: title, .. } = nouns(request.head().preset);
    let form =
        Form::post(&request.path).with([Control::text("code", "Code").hint("Short, and never changed.").required()]);
    let form = form.with(form::controls(request.head(), &Default::default())).submit(format!("Add {word}"));
    request.screen(format!("New {word}")).within(title, request.at("/pools")).panel(Panel::default().form(form))
}

async fn create_pool(request: StaffRequest, Posted(answers, key): Posted) -> Response {
    let created = async {
        let mut fields = form::read(request.head(), &answers)?;
        fields.insert("code".into(), answers.require::<String>("code")?.into());
        save_asking(&request, pools::create(typed(&fields)?), &answers, &key, "Added.").await
    };
    match created.await {
        Ok(response) => response,
        Err(problem) => show_new(request.clone()).await.refused(&answers, form::placed(problem)),
    }
}

async fn save_asking(
    request: &StaffRequest,
    saving: UseCase<Saved<PoolId>>,
    answers: &Answers,
    key: &Key,
    news: &str,
) -> Result<Response> {
    Ok(match consequences::question(request, &saving, answers, request.at("/pools")).await? {
        Some(question) => question.into_response(),
        None => {
            request.done(&page_of(request, request.run(saving.notify(answers.notifies()), key).await?.value.id), news)
        }
    })
}

fn edit_screen(request: &StaffRequest, pool: &Pool) -> Screen {
    let doubts = request.list.unsettled_rules().filter(|rule| rule.pool.id == pool.id);
    let doubts = doubts.map(|rule| format!("Its {} are not enforced, because {}.", rule.requisite, rule.doubt));
    let form = Form::edit(&request.path).with(form::controls(request.head(), &pool.spec)).submit("Save");
    (request.screen(format!("Edit {}", pool.spec.label())).within(pool.spec.label(), page_of(request, pool.id)))
        .about("Nobody loses a seat by an edit. New seats go to the line at once, and those who get one are told. So is everyone for whom the time or place changes.")
        .panel(Panel::default().call_out(Tone::Warning, doubts).form(form))
}

async fn show_edit(request: StaffRequest, path: Path) -> Result<Screen> {
    Ok(edit_screen(&request, pool(&request.list, &path)?))
}

async fn update_pool(request: StaffRequest, path: Path, Posted(mut answers, key): Posted) -> Result<Response> {
    let pool = pool(&request.list, &path)?;
    let mut page = edit_screen(&request, pool);
    let saved = async {
        page.merge(&mut answers)?;

        let stored = Form::default().with(form::controls(request.head(), &pool.spec)).untouched();
        let (stored, mut patch) =
            (form::read(request.head(), &stored).unwrap_or_default(), form::read(request.head(), &answers)?);
        patch.retain(|name, value| stored.get(name) != Some(value));
        save_asking(&request, pools::update(pool.spec.code.clone(), patch), &answers, &key, "Saved.").await
    };
    Ok(match saved.await {
        Ok(response) => response,
        Err(problem) => page.refused(&answers, problem),
    })
}

async fn show_cancel(request: StaffRequest, path: Path) -> Result<Screen> {
    let (list, form) = (&*request.list, Form::post(&request.path));
    let pool = pool(list, &path)?;
    let (label, back) = (pool.spec.label(), page_of(&request, pool.id));
    if pool.spec.cancelled {
        let form = form.hiding([("reopen", "yes")]).submit("Reopen");
        let screen = request.screen(format!("Reopen {label}?")).within(label, back);
        return Ok(screen.about("It opens empty, and nobody is told.").panel(Panel::bare().form(form)));
    }
    let count = list.entries_within(pool.id).count();
    let first = request.site.engine.describe(list, list.entries_within(pool.id).take(SHOWN).cloned().collect()).await?;
    let about = format!(
        "Everyone who holds a seat in it or waits for one ({}) is taken out and told. That cannot be undone.",
        grouped(count)
    );
    Ok((request.screen(format!("Cancel {label}?")).within(&label, back).about(about))
        .panel(
            Panel::bare().form(
                form.hiding([(SHOWN_AS, shown::digest(list.entries_within(pool.id)))])
                    .submit_gravely(format!("Cancel {label}")),
            ),
        )
        .panel(Panel::bare().table(entries::table(&request, list, &first, None, "Nobody is affected."))))
}

async fn cancel_pool(mut request: StaffRequest, path: Path, Posted(answers, key): Posted) -> Result<Response> {
    let (pool, cancelled) = (pool(&request.list, &path)?, !answers.flag("reopen"));
    let (id, change) = (pool.id, pools::set_cancelled(pool.spec.code.clone(), cancelled));
    let as_shown = shown::still(&answers, SHOWN_AS, move |list| shown::digest(list.entries_within(id)));
    let decided = request.caller(&key).run(change.only_if(as_shown)).await;
    if let Err(Error::Changed) = decided {
        request.refresh().await?;
        return Ok(show_cancel(request, path).await?.refused(&answers, Error::Changed.into()));
    }
    decided?;
    Ok(request.done(&page_of(&request, id), if cancelled { "Cancelled." } else { "Reopened." }))
}
