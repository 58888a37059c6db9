//! Who is next for each pool, and why anyone ahead of them would be passed over.

use seatline_core::{Entry, List, OnFreeSeat, Pool, PoolId, Prospect, Role, Seats, WaitReason};
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use seatline_words::english::{capitalised, counted, grouped};

use super::entries::Names;
use super::nouns::nouns;
use super::pools::page_of;
use super::ui::{Answers, Cell, Link, Panel, Screen, Table, Tone};
use super::{Need, Pages, StaffRequest};

const PAGE: usize = 25;

pub(super) fn pages() -> Pages {
    Pages::default().get("/staff/lists/{slug}/next", Need::List(Role::Viewer), show_all)
}

pub(super) fn why_waiting(reason: WaitReason) -> &'static str {
    match reason {
        WaitReason::Paused => "The list is paused",
        WaitReason::AwaitingDraw => "Waiting for the draw",
        WaitReason::AwaitingInvite => "Waiting to be invited",
        WaitReason::NotEligible => "A rule stands in the way",
        WaitReason::BetterChoice => "They have a higher choice",
        WaitReason::Reserved => "The free seats are reserved for others",
        WaitReason::NoMatch => "Nothing suits what they want",
        WaitReason::Full => "No seat is free",
        WaitReason::DoesNotFit => "Not enough seats are free together",
        WaitReason::Passed => "They passed on the free seats",
        WaitReason::WithGroup => "Waiting for the rest of their group to fit",
        WaitReason::TooLate => "It is too close to the start for an offer",
        WaitReason::SavingUp => "The free seats are saved for someone ahead",
    }
}

/// Why free seats are not going to the line by themselves, if they are not.
fn standstill(list: &List) -> Option<&'static str> {
    let settings = list.settings();
    match settings.on_free_seat {
        _ if settings.awaiting_draw => Some("Nobody is next until the draw has settled the order."),
        _ if settings.paused => Some("Offers are paused, so free seats are kept for the line until you resume."),
        OnFreeSeat::Manual => Some("Free seats are kept for the line until staff invite someone."),
        _ => None,
    }
}

fn when(list: &List, prospect: &Prospect) -> String {
    match prospect.seats_needed {
        _ if prospect.next.is_empty() => String::new(),
        Seats::NONE if list.settings().paused => "When you resume".into(),
        Seats::NONE => "When you invite them".into(),
        Seats::ONE => "When a seat opens".into(),
        seats => format!("When {seats} more seats open"),
    }
}

async fn names<'a>(request: &StaffRequest, entries: impl Iterator<Item = &'a Entry>) -> Result<Names> {
    Names::of(request, entries.map(|entry| (request.head().id, entry.id)).collect()).await
}

fn who(request: &StaffRequest, names: &Names, entry: &Entry, others: usize) -> Cell {
    let position = request.list.position(entry).map(|position| format!("#{}", grouped(position)));
    let party = (entry.ask.party_size > Seats::ONE).then(|| format!("party of {}", entry.ask.party_size));
    let group = (others > 0).then(|| format!("with {} in their group", counted(others, "other")));
    let note = [position, party, group].into_iter().flatten().collect::<Vec<_>>().join(", ");
    Cell::text(names.get(request.head().id, entry.id)).to(request.entry_page(entry.id)).note(Some(note))
}

fn next(request: &StaffRequest, names: &Names, prospect: &Prospect) -> Cell {
    match prospect.next.split_first() {
        Some((first, others)) => who(request, names, first, others.len()),
        None => Cell::text("Nobody who waits could take a seat"),
    }
}

async fn show_all(request: StaffRequest, answers: Answers) -> Result<Screen> {
    let (list, now, word) = (&*request.list, request.site.engine.now(), nouns(request.head().preset).pool);
    let is_awaited = |pool: &&Pool| list.counts(pool.id).waiting > 0 && !list.has_begun(pool.id, now);
    let mut pools: Vec<_> = list.pools().filter(|_| !list.settings().awaiting_draw).filter(is_awaited).collect();
    pools.sort_by_key(|pool| (list.available(pool.id) == Some(Seats::NONE), pool.spec.starts_at));
    let skip = answers.skip()?;
    let more = (pools.len() > skip + PAGE).then(|| Link::new("More", answers.skipping(skip + PAGE)));
    let rows: Vec<_> = pools.into_iter().skip(skip).take(PAGE).map(|pool| (pool, list.up_next(pool.id, 0))).collect();
    let names = names(&request, rows.iter().filter_map(|(_, prospect)| Some(&**prospect.next.first()?))).await?;
    let row = |(pool, prospect): &(&Pool, Prospect)| {
        let page = page_of(&request, pool.id);
        let passed = Cell::count(prospect.total_passed_over);
        [
            Cell::text(ENGLISH.undated_label(list, pool.id))
                .to(&page)
                .note(pool.spec.starts_at.map(|start| request.when(start))),
            Cell::seats(list.available(pool.id)),
            next(&request, &names, prospect),
            Cell::text(when(list, prospect)),
            if prospect.total_passed_over > 0 { passed.to(page) } else { passed },
        ]
    };
    let columns = [&capitalised(word), "Free", "Next", "Their turn comes", "Passed over"];
    let table = Table::new(columns, format!("No {word} has a line to serve.")).rows(rows.iter().map(row)).more(more);
    Ok((request.screen("Who is next").about("Someone who cannot use a seat is passed over, and keeps their place."))
        .panel(Panel::bare().live("next").call_out(Tone::Warning, standstill(list)).table(table)))
}

/// For a pool's own page, if it has a line.
pub(super) async fn panel(request: &StaffRequest, pool: PoolId) -> Result<Option<Panel>> {
    let list = &*request.list;
    if list.counts(pool).waiting == 0 {
        return Ok(None);
    }
    let panel = Panel::new("Who is next").call_out(Tone::Warning, standstill(list));
    if list.settings().awaiting_draw {
        return Ok(Some(panel));
    }
    let prospect = list.up_next(pool, PAGE);
    let ahead = prospect.passed_over.iter().map(|(entry, _)| entry);
    let names = names(request, ahead.chain(prospect.next.first()).map(|entry| &**entry)).await?;
    let panel = panel
        .facts([("Next", next(request, &names, &prospect)), ("Their turn comes", Cell::text(when(list, &prospect)))]);
    let row = |(entry, reason): &(std::sync::Arc<Entry>, WaitReason)| {
        let rule = list
            .obstacles(entry, request.site.engine.now())
            .into_iter()
            .next()
            .map(|refusal| ENGLISH.refusal(&refusal));
        [who(request, &names, entry, list.companions(entry).count()), Cell::text(why_waiting(*reason)).note(rule)]
    };
    let table = Table::new(["Passed over", "Why"], "Nobody is passed over.").rows(prospect.passed_over.iter().map(row));
    let rest = prospect.total_passed_over - prospect.passed_over.len();
    let rest = (rest > 0).then(|| format!("{} more would be passed over too.", grouped(rest)));
    Ok(Some(panel.table(table).call_out(Tone::Plain, rest)))
}
