//! The record of what staff have done, on the site or on one list.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use seatline_core::{EventKind, Head, Invalid, Role, Zone};
use seatline_notify::wording::grouped;
use seatline_store::{Deed, Mark, What};

use super::gate::HOME;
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
    let (list, before) = (desk.map(|desk| desk.head().id), answers.text("before").map_or(Ok(Mark::END), parse_mark)?);
    let (deeds, heads) = member
        .site
        .engine
        .read(move |tx| Ok((tx.activity(list, &actors, before, DEEDS)?, tx.heads(None, usize::MAX)?)))
        .await?;
    let runs: Vec<_> = deeds.chunk_by(is_same_action).take(ROWS).collect();
    let (mut rows, mut names) = (Vec::new(), BTreeMap::new());
    for run in &runs {
        let deed = &run[0];
        let who = (deed.actor.kind(), deed.actor.id());
        if let Entry::Vacant(unnamed) = names.entry(who) {
            unnamed.insert(member.name_of(deed.actor).await?);
        }
        let head = heads.iter().find(|head| Some(head.id) == deed.list);
        let zone = desk.map_or_else(Zone::default, |desk| desk.head().time_zone.clone());
        let when = zone.rules().to_datetime(deed.at().timestamp()).strftime("%-d %b %Y, %H:%M");
        let place = desk
            .is_none()
            .then(|| head.map_or_else(Cell::default, |head| Cell::text(&head.name).to(page_of(head, ""))));
        rows.push([Cell::text(when), Cell::maybe(names.get(&who)), told(run, head, desk)].into_iter().chain(place));
    }
    let shown: usize = runs.iter().map(|run| run.len()).sum();
    let older = deeds[..shown].last().filter(|_| shown < deeds.len() || shown == DEEDS).map(|deed| {
        let Mark { millis, source, id } = deed.mark;
        Link::new("Older", answers.query_with("before", Some(&format!("{millis}.{source}.{id}"))))
    });
    let newest = (before != Mark::END).then(|| Link::new("Newest", answers.query_with("before", None)));
    let columns = ["When", "Who", "What"].into_iter().chain(desk.is_none().then_some("List"));
    let by = Control::choice("menu", "by", "Done by", [("", "Anyone")].into_iter().chain(ACTORS));
    Ok(Panel::bare()
        .form(Form::get(&member.path).inline().with([by]).answered(answers).submit("Show"))
        .table(Table::new(columns, "Nothing is on the record here.").rows(rows).more(newest.into_iter().chain(older))))
}

fn parse_mark(text: &str) -> Result<Mark, Invalid> {
    let mut parts = text.split('.');
    let mut mark = || {
        Some(Mark {
            millis: parts.next()?.parse().ok()?,
            source: parts.next()?.parse().ok()?,
            id: parts.next()?.parse().ok()?,
        })
    };
    mark().ok_or_else(|| Invalid::new("before", "is not a place in the record"))
}

fn page_of(head: &Head, page: &str) -> String {
    format!("{HOME}/lists/{}{page}", head.slug)
}

fn is_same_action(later: &Deed, earlier: &Deed) -> bool {
    let kind = |deed: &Deed| match deed.what {
        What::Event { kind: EventKind::ListChanged, .. } | What::Action(_) => None,
        What::Event { kind, .. } => Some(kind),
    };
    kind(later).is_some()
        && (kind(later), later.actor, later.list) == (kind(earlier), earlier.actor, earlier.list)
        && later.mark.millis - earlier.mark.millis <= BULK_GAP
}

/// One action, or a run of like events, in words.
fn told(run: &[Deed], head: Option<&Head>, desk: Option<&Desk>) -> Cell {
    let (kind, entry, pool, positions) = match run[0].what {
        What::Action(ref what) => return Cell::text(what),
        What::Event { kind, entry, pool, positions } => (kind, entry, pool, positions),
    };
    let is_alone = run.iter().all(|deed| {
        matches!(deed.what, What::Event { entry: other, pool: its, .. } if (other, its) == (entry, pool))
            && (entry.is_some() || pool.is_some() || run.len() == 1)
    });
    let count = grouped(run.len());
    let (pool_name, pools) = head.map_or(("pool", "Pools"), |head| pool_word(head.preset));
    let object = match (entry, kind) {
        (Some(entry), _) if is_alone => format!("entry #{}", grouped(entry.get())),
        (Some(_), _) => format!("{count} entries"),
        (_, EventKind::PoolCreated | EventKind::PoolChanged) => match desk.zip(pool) {
            _ if !is_alone => format!("{count} {}", pools.to_lowercase()),
            // An event may be newer than the state that this page was begun with.
            Some((desk, pool)) => format!(
                "the {pool_name} {}",
                desk.handle.state().pools().find(|known| known.id == pool).map_or("", |known| &known.spec.code)
            ),
            None => format!("a {pool_name}"),
        },
        _ if is_alone => "a person".into(),
        _ => format!("{count} people"),
    };
    let cell = Cell::text(sentence(kind, &object));
    let moved = positions.filter(|(from, to)| run.len() == 1 && from != to);
    match entry.zip(head).filter(|_| is_alone) {
        Some((entry, head)) => cell
            .to(page_of(head, &format!("/entries/{entry}")))
            .note(moved.map(|(from, to)| format!("Position {} to {}", grouped(from), grouped(to)))),
        None => cell,
    }
}

fn sentence(kind: EventKind, object: &str) -> String {
    match kind {
        EventKind::ListCreated => "Created the list".into(),
        EventKind::ListChanged => "Changed the list's settings".into(),
        EventKind::Created | EventKind::PoolCreated => format!("Added {object}"),
        EventKind::Edited | EventKind::PoolChanged => format!("Edited {object}"),
        EventKind::PersonSaved => format!("Saved the record of {object}"),
        EventKind::OverrideGranted => format!("Granted an override to {object}"),
        EventKind::OverrideWithdrawn => format!("Withdrew an override from {object}"),
        EventKind::SignInsRevoked => format!("Signed out {object}"),
        EventKind::Queued => format!("Put {object} in line"),
        EventKind::Joined => format!("Gave a seat to {object}"),
        EventKind::Declined => format!("Declined for {object}"),
        EventKind::Extended => format!("Extended the deadline of {object}"),
        EventKind::TierChanged => format!("Changed the tier of {object}"),
        EventKind::ReferralCredited => format!("Credited a referral to {object}"),
        EventKind::ReferralRevoked => format!("Took back a referral from {object}"),
        // The other kinds are named by their verb.
        _ => {
            let words = kind.as_str().replace('_', " ");
            format!("{}{} {object}", words[..1].to_uppercase(), &words[1..])
        }
    }
}
