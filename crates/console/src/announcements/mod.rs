//! Writing to many at once, and seeing how that is going.

mod composer;

use axum::response::Response;
use seatline_app::announcements::{self, AnnouncementKind, AnnouncementState, Progress, Tracked};
use seatline_core::Role;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::english::grouped;

use crate::ui::{Answers, Cell, Form, Link, Panel, Posted, Screen, Table, Tone};
use crate::{Need, Pages, StaffRequest, languages, segment};

const SHOWN: usize = 50;

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get("/staff/lists/{slug}/announcements", manager, show_all)
        .get("/staff/lists/{slug}/announcements/new", manager, composer::show)
        .post("/staff/lists/{slug}/announcements/new", manager, composer::submit)
        .get("/staff/lists/{slug}/announcements/{number}", manager, show_one)
        .post("/staff/lists/{slug}/announcements/{number}", manager, stop)
}

fn badge(tracked: &Tracked) -> Cell {
    match tracked.state() {
        AnnouncementState::Scheduled => Cell::badge("Scheduled", Tone::Plain),
        AnnouncementState::Sending => Cell::badge("Sending", Tone::Warning),
        AnnouncementState::Sent => Cell::badge("Sent", Tone::Good),
        AnnouncementState::Stopped => Cell::badge("Stopped", Tone::Plain),
    }
}

fn audience(request: &StaffRequest, Tracked { announcement, .. }: &Tracked) -> Cell {
    let some = segment::in_words(request, &announcement.content.filter);
    let whom = announcement.person.map(|_| "One person".into()).or(some).unwrap_or_else(|| "Everyone".into());
    Cell::text(whom).note((announcement.content.kind == AnnouncementKind::News).then_some("Who agreed to news"))
}

async fn show_all(request: StaffRequest, query: Answers) -> Result<Screen> {
    let all = announcements::page(&request.site.engine, request.head().id, query.whole("before")?, SHOWN).await?;
    let row = |tracked: &Tracked| {
        let own = &tracked.announcement;
        let subject = Some(own.content.script.subject.as_str()).filter(|it| !it.is_empty()).unwrap_or("Erased");
        [
            Cell::text(subject).to(request.at(format_args!("/announcements/{}", own.number))),
            audience(&request, tracked),
            badge(tracked),
            Cell::text(request.when(own.send_at)),
            Cell::count(tracked.progress.sent).note(Some(format!("of {}", grouped(own.recipients)))),
        ]
    };
    let last = all.last().map(|last| last.announcement.number).filter(|number| *number > 1);
    let table = Table::new(["Subject", "To", "State", "When", "Sent"], "Nothing has been announced yet.");
    let table =
        table.rows(all.iter().map(row)).more(last.map(|number| Link::new("Older", format!("?before={number}"))));
    Ok((request.screen("Announcements").about("Write to everyone on the list, or to some of them."))
        .aside([Link::new("Write one", request.at("/announcements/new")).main()])
        .panel(Panel::bare().table(table)))
}

fn number(path: &Path) -> Result<u32> {
    path.last.parse().map_err(|_| Problem::not_found("announcement"))
}

async fn show_one(request: StaffRequest, path: Path) -> Result<Screen> {
    let tracked = announcements::find(&request.site.engine, request.head().id, number(&path)?).await?;
    let (own, Progress { sent, pending, failed, dropped }) = (&tracked.announcement, tracked.progress);
    let is_going = matches!(tracked.state(), AnnouncementState::Scheduled | AnnouncementState::Sending);
    let to_come =
        if own.state == AnnouncementState::Sent || !is_going { 0 } else { own.recipients.saturating_sub(own.queued) };
    let figures = [("Sent", sent), ("Yet to go", pending + to_come), ("Failed", failed), ("Not sent", dropped)];
    let progress =
        Panel::bare().live("progress").figures(figures.map(|(label, count)| (label, grouped(count), None))).facts([
            ("State", badge(&tracked)),
            ("To", audience(&request, &tracked)),
            ("When", Cell::text(request.when(own.send_at))),
        ]);
    let stop = Form::post(&request.path).submit_gravely("Stop it");
    let stop = Panel::default().say("Stopping it keeps it from everyone who has yet to be sent it.").form(stop);
    let translated = own.content.translations.iter().map(|(language, script)| (languages::name(language), script));
    let scripts = [("What it says".to_owned(), &own.content.script)].into_iter().chain(translated);
    Ok((request.screen(format!("Announcement {}", own.number)).within("Announcements", request.at("/announcements")))
        .panel(progress)
        .panels(is_going.then_some(stop))
        .panels(scripts.map(|(heading, script)| {
            Panel::new(heading).facts([("Subject", Cell::text(&script.subject)), ("Message", Cell::text(&script.body))])
        })))
}

async fn stop(request: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    let stopped = request.caller(&key).stop_announcement(number(&path)?).await?;
    let was_in_time = stopped.state() == AnnouncementState::Stopped;
    Ok(request.done(&request.path, if was_in_time { "Stopped." } else { "It had already gone to everyone." }))
}
