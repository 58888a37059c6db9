//! The record of what staff have done, on the site or on one list.

mod sentences;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use seatline_app::records;
use seatline_app::records::{Act, Activity, Mark};
use seatline_core::{EventKind, Head, Role, Zone};
use seatline_http::problem::Result;
use seatline_words::english::capitalised;

use self::sentences::told;
use super::entries::Names;
use super::gate::HOME;
use super::ui::{Answers, Cell, Control, Form, Link, Panel, Screen, Table};
use super::{Member, Need, Pages, StaffRequest};

const ROWS: usize = 50;
/// A bulk action is many events and one row, so a page reads more than it shows.
const DEEDS: usize = 5_000;
/// Like events that follow each other within this many milliseconds are taken for one action.
const BULK_GAP: i64 = 2_000;
const ACTORS: [(&str, &str); 5] = [
    ("staff", "Staff"),
    ("key", "API keys"),
    ("command_line", "The command line"),
    ("faculty", "Instructors"),
    ("system", "Seatline"),
];

pub(super) fn pages() -> Pages {
    Pages::default().get("/staff/activity", Need::Site(Role::Owner), show_for_site).get(
        "/staff/lists/{slug}/activity",
        Need::List(Role::Manager),
        show_for_list,
    )
}

async fn show_for_site(member: Member, answers: Answers) -> Result<Screen> {
    let about = "What staff, API keys and the command line have done. Times are in UTC.";
    Ok(member.screen("Activity").about(about).panel(record(&member, None, &answers).await?))
}

async fn show_for_list(request: StaffRequest, answers: Answers) -> Result<Screen> {
    let about = "What staff, API keys and the command line have done on this list.";
    Ok(request.screen("Activity").about(about).panel(record(&request, Some(&request), &answers).await?))
}

async fn record(member: &Member, request: Option<&StaffRequest>, answers: &Answers) -> Result<Panel> {
    let is_wanted = |kind: &&str| answers.text("by").is_none_or(|wanted| wanted == *kind);
    let actors: Vec<_> = ACTORS.iter().map(|(kind, _)| *kind).filter(is_wanted).collect();
    let (list, before) = (request.map(|request| request.head().id), answers.parse("before")?.unwrap_or(Mark::END));
    let (items, heads) = records::activity(&member.site.engine, list, actors, before, DEEDS).await?;
    let runs: Vec<_> = items.chunk_by(is_same_action).take(ROWS).collect();
    let entries = runs.iter().filter_map(|run| run[0].list.zip(run[0].act()?.entry));
    let guests = Names::of(member, entries.collect()).await?;
    let (mut rows, mut names) = (Vec::new(), BTreeMap::new());
    for run in &runs {
        let item = &run[0];
        let who = (item.actor.kind(), item.actor.id());
        if let Entry::Vacant(unnamed) = names.entry(who) {
            let address = request.and_then(|request| request.list.faculty_name(item.actor));
            unnamed.insert(address.unwrap_or(capitalised(&member.name_of(item.actor).await?)));
        }
        let head = heads.iter().find(|head| Some(head.id) == item.list);
        let zone = request.map_or_else(Zone::default, |request| request.head().time_zone.clone());
        let when = zone.rules().to_datetime(item.at().timestamp()).strftime("%-d %b %Y, %H:%M");
        let place = request
            .is_none()
            .then(|| head.map_or_else(Cell::default, |head| Cell::text(&head.name).to(page_of(head, ""))));
        rows.push(
            [Cell::text(when), Cell::maybe(names.get(&who)), told(run, head, request, &guests)]
                .into_iter()
                .chain(place),
        );
    }
    let shown: usize = runs.iter().map(|run| run.len()).sum();
    let older = items[..shown]
        .last()
        .filter(|_| shown < items.len() || shown == DEEDS)
        .map(|item| Link::new("Older", answers.query_with("before", Some(&item.mark.to_string()))));
    let newest = (before != Mark::END).then(|| Link::new("Newest", answers.query_with("before", None)));
    let columns = ["When", "Who", "What"].into_iter().chain(request.is_none().then_some("List"));
    let by = Control::menu("by", "Done by", [("", "Anyone")].into_iter().chain(ACTORS));
    Ok(Panel::bare()
        .form(Form::get(&member.path).inline().with([by]).answered(answers).submit("Show"))
        .table(Table::new(columns, "Nothing is on the record here.").rows(rows).more(newest.into_iter().chain(older))))
}

fn page_of(head: &Head, page: &str) -> String {
    format!("{HOME}/lists/{}{page}", head.slug)
}

fn is_same_action(later: &Activity, earlier: &Activity) -> bool {
    let Some((act, other)) = later.act().zip(earlier.act()) else { return false };
    // Edits of one thing are told one by one, with what each changed.
    let is_edit_of_the_same = !act.revisions.is_empty() && (act.entry, &act.pool) == (other.entry, &other.pool);
    let fields = |act: &Act| Vec::from_iter(act.revisions.iter().map(|revision| revision.field.clone()));
    (act.kind, act.is_silent, later.actor, later.list) == (other.kind, other.is_silent, earlier.actor, earlier.list)
        && act.kind != EventKind::ListChanged
        && !is_edit_of_the_same
        && (act.entry.is_none() || fields(act) == fields(other))
        && later.mark.millis - earlier.mark.millis <= BULK_GAP
}
