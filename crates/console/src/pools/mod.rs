//! A list's pools: finding, making, editing and cancelling them.

mod form;

use axum::response::{IntoResponse, Response};
use seatline_app::Results;
use seatline_core::{Capability, Command, List, Object, Pool, PoolId, Role, Search, Seats};
use seatline_engine::Error;
use seatline_http::body::{Key, typed};
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::ENGLISH;
use seatline_words::english::grouped;

pub(super) use self::form::controls;
use super::navigation::pool_word;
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

pub(super) fn page_of(desk: &StaffRequest, pool: PoolId) -> String {
    desk.at(format_args!("/pools/{pool}"))
}

fn pool<'a>(list: &'a List, path: &Path) -> Result<&'a Pool> {
    let id = path.last.parse().ok().and_then(PoolId::new).filter(|id| id.index() < list.pool_count());
    id.map(|id| list.pool(id)).ok_or_else(|| Problem::not_found("pool"))
}

async fn list_pools(desk: StaffRequest, answers: Answers) -> Result<Screen> {
    let (list, (word, title)) = (&*desk.list, pool_word(desk.head().preset));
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
            .or(spec.starts_at.map(|time| desk.when(time)));
        let name = Cell::text(ENGLISH.undated_label(list, pool.id)).to(page_of(&desk, pool.id)).note(about);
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
        Form::get(desk.at("/pools")).inline().with([Control::of("search", "q", "Code or title")]).submit("Search");
    Ok((desk
        .screen(title)
        .aside((desk.role >= Role::Manager).then(|| Link::new(format!("New {word}"), desk.at("/pools/new")).main())))
    .panels((list.pool_count() > PAGE / 2).then(|| Panel::bare().form(search.answered(&answers))))
    .panel(Panel::bare().table(table)))
}

async fn show_pool(desk: StaffRequest, path: Path) -> Result<Screen> {
    let (list, engine) = (&*desk.list, &desk.site.engine);
    let pool = pool(list, &path)?;
    let (spec, counts, here) = (&pool.spec, list.counts(pool.id), page_of(&desk, pool.id));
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
    let all = |status| [Link::new("See all", desk.at(format_args!("/entries?pool={code}&status={status}")))];
    let seated = list.entries_within(pool.id).filter(|entry| entry.status.holds_seats());
    let seated = engine
        .describe(list, seated.take(SHOWN.min((counts.taken + counts.held).0 as usize)).cloned().collect())
        .await?;
    let line = engine.describe(list, list.line(Some(pool.id), None, PAGE / 2).into_iter().cloned().collect()).await?;
    let is_term = desk.head().preset.has(Capability::Roster);
    let actions = [
        Some(Link::new("Edit", format!("{here}/edit")).main()),
        is_term.then(|| Link::new("Download the roster", desk.at(format_args!("/export?by_section=true&pool={code}")))),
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
    Ok((desk
        .screen(ENGLISH.choice_label(list, pool.id))
        .within(pool_word(desk.head().preset).1, desk.at("/pools"))
        .about(about.join(" · ")))
    .aside(actions.into_iter().flatten().filter(|_| desk.role >= Role::Manager))
    .panel(Panel::bare().call_out(Tone::Wrong, spec.cancelled.then_some("It has been cancelled.")).figures(figures))
    .panels(up_next::panel(&desk, pool.id).await?)
    .panel(Panel::new("In line").aside(all("waiting")).table(entries::table(
        &desk,
        list,
        &line,
        None,
        "Nobody is waiting.",
    )))
    .panel(
        Panel::new(if is_term { "Class roster" } else { "Holding a seat" }).aside(all("joined")).table(entries::table(
            &desk,
            list,
            &seated,
            None,
            "Nobody has a seat.",
        )),
    ))
}

async fn show_new(desk: StaffRequest) -> Screen {
    let (word, title) = pool_word(desk.head().preset);
    let form =
        Form::post(&desk.path).with([Control::text("code", "Code").hint("Short, and never changed.").required()]);
    let form = form.with(form::controls(desk.head(), &Default::default())).submit(format!("Add {word}"));
    desk.screen(format!("New {word}")).within(title, desk.at("/pools")).panel(Panel::default().form(form))
}

async fn create_pool(desk: StaffRequest, Posted(answers, key): Posted) -> Response {
    let created = async {
        let mut fields = form::read(desk.head(), &answers)?;
        fields.insert("code".into(), answers.require::<String>("code")?.into());
        save_asking(&desk, Command::CreatePool(typed(&fields)?), &answers, &key, "Added.").await
    };
    match created.await {
        Ok(response) => response,
        Err(problem) => show_new(desk.clone()).await.refused(&answers, form::placed(problem)),
    }
}

async fn save_asking(
    desk: &StaffRequest,
    command: Command,
    answers: &Answers,
    key: &Key,
    news: &str,
) -> Result<Response> {
    Ok(match consequences::question(desk, &command, answers, desk.at("/pools")).await? {
        Some(question) => question.into_response(),
        None => desk.done(&page_of(desk, save(desk, command, key).await?), news),
    })
}

async fn save(desk: &StaffRequest, command: Command, key: &Key) -> Result<PoolId> {
    Ok(desk.submit(command, key).await?.outcome.pool()?.0)
}

fn edit_screen(desk: &StaffRequest, pool: &Pool) -> Screen {
    let doubts = desk.list.unsettled_rules().filter(|rule| rule.pool.id == pool.id);
    let doubts = doubts.map(|rule| format!("Its {} are not enforced, because {}.", rule.requisite, rule.doubt));
    let form = Form::edit(&desk.path).with(form::controls(desk.head(), &pool.spec)).submit("Save");
    (desk.screen(format!("Edit {}", pool.spec.label())).within(pool.spec.label(), page_of(desk, pool.id)))
        .about("Nobody loses a seat by an edit. New seats go to the line at once, and those who get one are told.")
        .panel(Panel::default().call_out(Tone::Warning, doubts).form(form))
}

async fn show_edit(desk: StaffRequest, path: Path) -> Result<Screen> {
    Ok(edit_screen(&desk, pool(&desk.list, &path)?))
}

async fn update_pool(desk: StaffRequest, path: Path, Posted(mut answers, key): Posted) -> Result<Response> {
    let pool = pool(&desk.list, &path)?;
    let mut page = edit_screen(&desk, pool);
    let saved = async {
        page.merge(&mut answers)?;

        let stored = Form::default().with(form::controls(desk.head(), &pool.spec)).untouched();
        let (stored, mut patch) =
            (form::read(desk.head(), &stored).unwrap_or_default(), form::read(desk.head(), &answers)?);
        patch.retain(|name, value| stored.get(name) != Some(value));
        save_asking(&desk, Command::UpdatePool { code: pool.spec.code.clone(), patch }, &answers, &key, "Saved.").await
    };
    Ok(match saved.await {
        Ok(response) => response,
        Err(problem) => page.refused(&answers, problem),
    })
}

async fn show_cancel(desk: StaffRequest, path: Path) -> Result<Screen> {
    let (list, form) = (&*desk.list, Form::post(&desk.path));
    let pool = pool(list, &path)?;
    let (label, back) = (pool.spec.label(), page_of(&desk, pool.id));
    if pool.spec.cancelled {
        let form = form.hiding([("reopen", "yes")]).submit("Reopen");
        let screen = desk.screen(format!("Reopen {label}?")).within(label, back);
        return Ok(screen.about("It opens empty, and nobody is told.").panel(Panel::bare().form(form)));
    }
    let count = list.entries_within(pool.id).count();
    let first = desk.site.engine.describe(list, list.entries_within(pool.id).take(SHOWN).cloned().collect()).await?;
    let about = format!(
        "Everyone who holds a seat in it or waits for one ({}) is taken out and told. That cannot be undone.",
        grouped(count)
    );
    Ok((desk.screen(format!("Cancel {label}?")).within(&label, back).about(about))
        .panel(
            Panel::bare().form(
                form.hiding([(SHOWN_AS, shown::digest(list.entries_within(pool.id)))])
                    .submit_gravely(format!("Cancel {label}")),
            ),
        )
        .panel(Panel::bare().table(entries::table(&desk, list, &first, None, "Nobody is affected."))))
}

async fn cancel_pool(mut desk: StaffRequest, path: Path, Posted(answers, key): Posted) -> Result<Response> {
    let (pool, cancelled) = (pool(&desk.list, &path)?, !answers.flag("reopen"));
    let (id, code, patch) =
        (pool.id, pool.spec.code.clone(), Object::from_iter([("cancelled".into(), cancelled.into())]));
    let as_shown = shown::still(&answers, SHOWN_AS, move |list| shown::digest(list.entries_within(id)));
    let decided = desk.caller(&key).submit_if(as_shown, Command::UpdatePool { code, patch }).await;
    if let Err(Error::Changed) = decided {
        desk.refresh().await?;
        return Ok(show_cancel(desk, path).await?.refused(&answers, Error::Changed.into()));
    }
    decided?;
    Ok(desk.done(&page_of(&desk, id), if cancelled { "Cancelled." } else { "Reopened." }))
}
