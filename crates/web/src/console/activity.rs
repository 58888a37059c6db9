//! The record of what staff have done, on the site or on one list.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use seatline_core::{EventKind, Head, Preset, Role, Zone};
use seatline_notify::wording::{capitalised, grouped};
use seatline_store::{Act, Deed, Mark, What};

use super::entries::Names;
use super::gate::HOME;
use super::glossary::{Glossary, entry_fields, spoken};
use super::navigation::pool_word;
use super::ui::{Answers, Cell, Control, Form, Link, Panel, Screen, Table};
use super::{Desk, Member, Need, Pages};
use crate::problem::Result;

const ROWS: usize = 50;
/// A bulk action is many events and one row, so a page reads more than it shows.
const DEEDS: usize = 5_000;
/// Like events that follow each other within this many milliseconds are taken for one action.
const BULK_GAP: i64 = 2_000;
const ACTORS: [(&str, &str); 3] = [("staff", "Staff"), ("key", "API keys"), ("command_line", "The command line")];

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

async fn show_for_list(desk: Desk, answers: Answers) -> Result<Screen> {
    let about = "What staff, API keys and the command line have done on this list.";
    Ok(desk.screen("Activity").about(about).panel(record(&desk, Some(&desk), &answers).await?))
}

async fn record(member: &Member, desk: Option<&Desk>, answers: &Answers) -> Result<Panel> {
    let is_wanted = |kind: &&str| answers.text("by").is_none_or(|wanted| wanted == *kind);
    let actors: Vec<_> = ACTORS.iter().map(|(kind, _)| *kind).filter(is_wanted).collect();
    let (list, before) = (desk.map(|desk| desk.head().id), answers.parse("before")?.unwrap_or(Mark::END));
    let (deeds, heads) = member
        .site
        .engine
        .read(move |tx| Ok((tx.activity(list, &actors, before, DEEDS)?, tx.heads(None, usize::MAX)?)))
        .await?;
    let runs: Vec<_> = deeds.chunk_by(is_same_action).take(ROWS).collect();
    let entries = runs.iter().filter_map(|run| run[0].list.zip(run[0].act()?.entry));
    let guests = Names::of(member, entries.collect()).await?;
    let (mut rows, mut names) = (Vec::new(), BTreeMap::new());
    for run in &runs {
        let deed = &run[0];
        let who = (deed.actor.kind(), deed.actor.id());
        if let Entry::Vacant(unnamed) = names.entry(who) {
            unnamed.insert(capitalised(&member.name_of(deed.actor).await?));
        }
        let head = heads.iter().find(|head| Some(head.id) == deed.list);
        let zone = desk.map_or_else(Zone::default, |desk| desk.head().time_zone.clone());
        let when = zone.rules().to_datetime(deed.at().timestamp()).strftime("%-d %b %Y, %H:%M");
        let place = desk
            .is_none()
            .then(|| head.map_or_else(Cell::default, |head| Cell::text(&head.name).to(page_of(head, ""))));
        rows.push(
            [Cell::text(when), Cell::maybe(names.get(&who)), told(run, head, desk, &guests)].into_iter().chain(place),
        );
    }
    let shown: usize = runs.iter().map(|run| run.len()).sum();
    let older = deeds[..shown]
        .last()
        .filter(|_| shown < deeds.len() || shown == DEEDS)
        .map(|deed| Link::new("Older", answers.query_with("before", Some(&deed.mark.to_string()))));
    let newest = (before != Mark::END).then(|| Link::new("Newest", answers.query_with("before", None)));
    let columns = ["When", "Who", "What"].into_iter().chain(desk.is_none().then_some("List"));
    let by = Control::menu("by", "Done by", [("", "Anyone")].into_iter().chain(ACTORS));
    Ok(Panel::bare()
        .form(Form::get(&member.path).inline().with([by]).answered(answers).submit("Show"))
        .table(Table::new(columns, "Nothing is on the record here.").rows(rows).more(newest.into_iter().chain(older))))
}

fn page_of(head: &Head, page: &str) -> String {
    format!("{HOME}/lists/{}{page}", head.slug)
}

fn is_same_action(later: &Deed, earlier: &Deed) -> bool {
    let Some((act, other)) = later.act().zip(earlier.act()) else { return false };
    // Edits of one thing are told one by one, with what each changed.
    let is_edit_of_the_same = !act.revisions.is_empty() && (act.entry, &act.pool) == (other.entry, &other.pool);
    let fields = |act: &Act| Vec::from_iter(act.revisions.iter().map(|revision| revision.field.clone()));
    (act.kind, later.actor, later.list) == (other.kind, earlier.actor, earlier.list)
        && act.kind != EventKind::ListChanged
        && !is_edit_of_the_same
        && (act.entry.is_none() || fields(act) == fields(other))
        && later.mark.millis - earlier.mark.millis <= BULK_GAP
}

/// One action, or a run of like events, in words.
fn told(run: &[Deed], head: Option<&Head>, desk: Option<&Desk>, guests: &Names) -> Cell {
    let (act, head) = match (&run[0].what, head) {
        (What::Action(words), _) => return Cell::text(words),
        (What::Event(act), Some(head)) => (act, head),
        (What::Event(_), None) => return Cell::default(),
    };
    let is_about_the_same = |deed: &Deed| deed.act().is_some_and(|it| (it.entry, &it.pool) == (act.entry, &act.pool));
    let is_alone = run.len() == 1 || (act.entry.is_some() || act.pool.is_some()) && run.iter().all(is_about_the_same);
    let (count, (pool_name, pools)) = (grouped(run.len()), pool_word(head.preset));
    let object = match (act.entry, act.kind) {
        (Some(entry), _) if is_alone => guests.in_a_sentence(head.id, entry).to_owned(),
        (Some(_), _) => format!("{count} entries"),
        (_, EventKind::PoolCreated | EventKind::PoolChanged) if is_alone => {
            let code = act.pool.as_deref().unwrap_or_default();
            let label = desk.and_then(|desk| desk.list.pool_by_code(code)).map(|pool| pool.spec.label());
            match label {
                Some(label) => format!("the {pool_name} {label}"),
                None if head.preset == Preset::Launch => format!("a {pool_name}"),
                None => format!("the {pool_name} {code}"),
            }
        }
        (_, EventKind::PoolCreated | EventKind::PoolChanged) => format!("{count} {}", pools.to_lowercase()),
        _ if is_alone => "a student".into(),
        _ => format!("{count} students"),
    };
    let cell = Cell::text(match act.kind {
        EventKind::Edited => format!("Changed the {} of {object}", entry_fields(&act.revisions)),
        kind => sentence(kind, &object),
    });
    let moved = act.positions.filter(|(from, to)| run.len() == 1 && from != to);
    let changes = match act.kind {
        EventKind::ListChanged => Some(Glossary::of_settings(head).lines(&act.revisions)),
        EventKind::PoolChanged if is_alone => Some(Glossary::of_pools(head).lines(&act.revisions)),
        _ => moved.map(|(from, to)| format!("Position {} to {}", grouped(from), grouped(to))),
    };
    let notes: Vec<_> = changes.into_iter().chain(act.note.clone()).filter(|note| !note.is_empty()).collect();
    let cell = cell.note((!notes.is_empty()).then(|| notes.join("\n")));
    match act.entry.filter(|_| is_alone) {
        Some(entry) => cell.to(page_of(head, &format!("/entries/{entry}"))),
        None => cell,
    }
}

fn sentence(kind: EventKind, object: &str) -> String {
    match kind {
        EventKind::ListCreated => "Created the list".into(),
        EventKind::DrawCommitted => "Committed to a draw".into(),
        EventKind::DrawClosed => "Closed entries to the draw".into(),
        EventKind::DrawRun => "Ran the draw".into(),
        EventKind::ListChanged => "Changed the list's settings".into(),
        EventKind::Created | EventKind::PoolCreated => format!("Added {object}"),
        EventKind::PoolChanged => format!("Edited {object}"),
        EventKind::PersonSaved => format!("Saved the record of {object}"),
        EventKind::OverrideGranted => format!("Granted an override to {object}"),
        EventKind::OverrideWithdrawn => format!("Withdrew an override from {object}"),
        EventKind::SignInsRevoked => format!("Signed out {object}"),
        EventKind::ReferralApproved => format!("Approved the referral of {object}"),
        EventKind::ReferralRejected => format!("Rejected the referral of {object}"),
        EventKind::ReferralHeld => format!("Held the referral of {object} for review"),
        EventKind::Erased => "Erased personal data".into(),
        EventKind::Queued => format!("Put {object} in line"),
        EventKind::Joined => format!("Gave a seat to {object}"),
        EventKind::Declined => format!("Declined for {object}"),
        EventKind::Extended => format!("Extended the deadline of {object}"),
        EventKind::TierChanged => format!("Changed the tier of {object}"),
        EventKind::ReferralCredited => format!("Credited a referral to {object}"),
        EventKind::ReferralRevoked => format!("Took back a referral from {object}"),
        // The other kinds are named by their verb.
        _ => format!("{} {object}", spoken(kind.as_str())),
    }
}
