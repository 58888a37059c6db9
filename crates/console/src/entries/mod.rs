//! Finding entries, and acting on them.

mod act;
pub(crate) mod action;
mod add;
mod edit;
mod named;
mod names;
mod page;
mod request;
mod search;
mod timeline;
mod wants;

pub(super) use names::{Names, called};
pub(super) use search::pool_control;
use seatline_core::{Entry, List, PoolId, Role, Status};
use seatline_engine::Described;
use seatline_words::english::{capitalised, grouped};
use seatline_words::{ENGLISH, english};
pub(super) use timeline::timeline;

use super::ui::{Cell, Table, Tone};
use super::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    let (viewer, host) = (Need::List(Role::Viewer), Need::List(Role::Host));
    Pages::default()
        .get("/staff/lists/{slug}/entries", viewer, search::search_entries)
        .get("/staff/lists/{slug}/entries/new", host, add::show_form)
        .post("/staff/lists/{slug}/entries/new", host, add::add_entry)
        .get("/staff/lists/{slug}/entries/act", host, act::ask_first)
        .post("/staff/lists/{slug}/entries/act", host, act::act)
        .get("/staff/lists/{slug}/entries/{number}", viewer, page::show_entry)
        .get("/staff/lists/{slug}/entries/{number}/edit", host, edit::show_form)
        .post("/staff/lists/{slug}/entries/{number}/edit", host, edit::edit_entry)
        .get("/staff/lists/{slug}/entries/{number}/request", host, request::show_form)
        .post("/staff/lists/{slug}/entries/{number}/request", host, request::change_request)
        .post("/staff/lists/{slug}/entries/{number}/unsuppress", host, edit::unsuppress)
}

pub(super) fn status_badge(status: Status) -> Cell {
    let tone = match status {
        Status::Joined => Tone::Good,
        Status::Invited => Tone::Warning,
        Status::Disqualified => Tone::Wrong,
        _ => Tone::Plain,
    };
    Cell::badge(capitalised(status.as_str()), tone)
}

pub(super) fn labels(list: &List, pools: &[PoolId]) -> String {
    pools.iter().map(|pool| ENGLISH.choice_label(list, *pool)).collect::<Vec<_>>().join(" and ")
}

fn asked_for(list: &List, entry: &Entry, role: Role) -> Cell {
    let words = match entry.pools() {
        [] => entry.wants_shown_to(role).map(|wants| english::wants(&wants).join(" · ")).unwrap_or_default(),
        pools => labels(list, pools),
    };
    let rank = entry.rank.filter(|_| list.settings().ranks_choices());
    Cell::text(words).note(rank.map(|rank| ENGLISH.choice_rank(rank)))
}

fn place(list: &List, entry: &Entry) -> Cell {
    Cell::figure(list.position(entry).map(|position| format!("#{}", grouped(position))).unwrap_or_default())
}

/// With the id of a form, each row can be ticked for it.
pub(super) fn table(
    request: &StaffRequest,
    list: &List,
    entries: &[Described],
    form: Option<&'static str>,
    when_empty: &str,
) -> Table {
    let (has_pools, has_referrals) = (list.pool_count() > 1, list.settings().takes_referrals());
    let columns = [
        form.map(|_| "Choose"),
        Some("Who"),
        Some("Status"),
        Some("Position"),
        has_pools.then_some("For"),
        has_referrals.then_some("Referrals"),
        Some("Source"),
        Some("Signed up"),
    ];
    let row = |described: &Described| {
        let (entry, name) = (&described.entry, called(described));
        let email = described.contact.email.as_ref().map(|email| email.as_str()).filter(|email| *email != name);
        let party = (entry.ask.party_size.0 > 1).then(|| format!("Party of {}", entry.ask.party_size));
        let cells = [
            form.map(|form| Cell::checkbox(form, entry.id, format!("Choose {name}"))),
            Some(Cell::text(&name).to(request.entry_page(entry.id)).note(email)),
            Some(status_badge(entry.status).note(party)),
            Some(place(list, entry)),
            has_pools.then(|| asked_for(list, entry, request.role)),
            has_referrals.then(|| Cell::count(entry.referral_count)),
            Some(Cell::maybe(described.annotations.details.source.as_ref())),
            Some(Cell::text(request.when(entry.signup_time))),
        ];
        cells.into_iter().flatten()
    };
    Table::new(columns.into_iter().flatten(), when_empty).rows(entries.iter().map(row))
}
