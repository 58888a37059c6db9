//! An admissions office: claims to priority that wait to be checked, and the demand for each programme.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use axum::response::Response;
use seatline_app::records;
use seatline_core::{Action, Entry, EntryId, GuestField, Pool, PoolId, Role, Status};
use seatline_engine::Described;
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::ENGLISH;
use seatline_words::english::{counted, grouped};

use super::entries::{called, labels};
use super::ui::{Answers, Cell, Panel, Posted, Screen, Table, Tone};
use super::{Need, Pages, StaffRequest, pools};

const SHOWN: usize = 100;

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get("/staff/lists/{slug}/applications", Need::List(Role::Viewer), show_applications)
        .post("/staff/lists/{slug}/applications/{number}/verify", manager, verify_claim)
        .post("/staff/lists/{slug}/applications/{number}/reject", manager, reject_claim)
}

/// One entry for each confirmed application whose claim nobody has looked at, oldest first.
async fn claims(request: &StaffRequest) -> Result<Vec<Arc<Entry>>> {
    if request.list.settings().priorities().next().is_none() {
        return Ok(Vec::new());
    }
    let (list, mut seen) = (request.head().id, HashSet::new());
    let ids = records::unreviewed_claims(&request.site.engine, list).await?;
    let confirmed =
        ids.into_iter().filter_map(|id| request.list.entry(id)).filter(|entry| entry.status != Status::Unconfirmed);
    Ok(confirmed.filter(|entry| seen.insert(entry.person)).cloned().collect())
}

/// For the overview.
pub(super) async fn warning(request: &StaffRequest) -> Result<Option<String>> {
    let count = claims(request).await?.len();
    Ok((count > 0).then(|| {
        format!(
            "Applications has {} to priority to check. Until verified, a claim earns nothing.",
            counted(count, "claim")
        )
    }))
}

fn timing(request: &StaffRequest) -> &'static str {
    match request.list.settings().awaiting_draw {
        true if request.head().takes_entrants() => "Do it before the draw closes.",
        true => "The draw has closed, so the claims of those who are in it must wait for its result.",
        false => "It takes nobody's offer or place away.",
    }
}

async fn show_applications(request: StaffRequest, query: Answers) -> Result<Screen> {
    let (list, claims) = (&*request.list, claims(&request).await?);
    let people = |is_counted: fn(Status) -> bool| {
        list.entries().filter(|entry| is_counted(entry.status)).map(|entry| entry.person).collect::<HashSet<_>>().len()
    };
    let figures = [
        ("Applicants", people(|status| status != Status::Unconfirmed)),
        ("Yet to confirm", people(|status| status == Status::Unconfirmed)),
        ("With an offer", people(|status| status == Status::Invited)),
        ("With a place", people(|status| status == Status::Joined)),
        ("Claims to check", claims.len()),
    ];
    let queue = match request.role >= Role::Manager {
        true => Some(request.site.engine.describe(list, claims.into_iter().take(SHOWN).collect()).await?),
        false => None,
    };
    let queue = queue.map(|claims| {
        let effect = format!("Verifying a claim puts all of that child's choices in its tier. {}", timing(&request));
        Panel::new("Claims to priority").say(effect).table(claim_table(&request, &claims))
    });
    let last = query.whole("last")?.and_then(EntryId::new).and_then(|id| list.entry(id)).cloned();
    let last = request.site.engine.describe(list, Vec::from_iter(last)).await?.pop();
    Ok((request.screen("Applications"))
        .panel(Panel::bare().figures(figures.map(|(label, count)| (label, grouped(count), None))))
        .panels(last.and_then(|last| verdict_panel(&request, &last)))
        .panels(queue)
        .panels(lookalikes(&request).await?)
        .panel(Panel::new("Demand").table(demand(&request))))
}

fn claim_table(request: &StaffRequest, claims: &[Described]) -> Table {
    let list = &*request.list;
    let row = |one: &Described| {
        let (entry, details) = (&one.entry, &one.annotations.details);
        let reason = details.priority_reason.as_deref().unwrap_or_default();
        let (name, email) = (one.contact.name.clone(), one.contact.email.as_ref());
        let mut choices: Vec<_> = list.entries_of(entry.person).collect();
        choices.sort_by_key(|choice| choice.rank);
        let more = (choices.len() > 1).then(|| format!("and {} more", choices.len() - 1));
        let press = |label, verb| Cell::button(label, request.at(format_args!("/applications/{}/{verb}", entry.id)));
        [
            Cell::text(called(one)).to(request.entry_page(entry.id)).note(details.application_id.as_ref()),
            Cell::maybe(name).note(email),
            Cell::text(list.settings().priority(reason).map_or(reason, |(_, tier)| &tier.name)),
            Cell::maybe(choices.first().map(|first| labels(list, first.pools()))).note(more),
            press("Verify", "verify"),
            press("Reject", "reject"),
        ]
    };
    Table::new(["Child", "Parent", "Claim", "First choice", "If true", "If not"], "No claim is waiting to be checked.")
        .rows(claims.iter().map(row))
}

/// A claim that has been settled, with the way to settle it otherwise.
pub(super) fn verdict_panel(request: &StaffRequest, one: &Described) -> Option<Panel> {
    let is_open_to_them = request.role >= Role::Manager && one.entry.status.is_live();
    let (verdict, label, verb) = match one.annotations.details.priority_verified.filter(|_| is_open_to_them)? {
        true => ("Verified", "Reject it instead", "reject"),
        false => ("Rejected", "Verify it instead", "verify"),
    };
    let change = Cell::button(label, request.at(format_args!("/applications/{}/{verb}", one.entry.id)));
    let row = [Cell::text(called(one)), Cell::text(verdict), change];
    Some(Panel::bare().table(Table::new(["Child", "Claim to priority", "If that was a mistake"], "").rows([row])))
}

/// Two applications for one child would be two chances in the draw.
pub(super) async fn lookalikes(request: &StaffRequest) -> Result<Option<Panel>> {
    let (engine, list) = (&request.site.engine, &*request.list);
    if !list.settings().asks_for(GuestField::Applicant) {
        return Ok(None);
    }
    let alike = records::lookalikes(engine, list).await?.into_iter().take(SHOWN).flatten().collect();
    let alike = engine.describe(list, alike).await?;
    let row = |one: &Described| {
        [
            Cell::text(called(one)).to(request.entry_page(one.entry.id)),
            Cell::maybe(one.contact.email.as_ref()).note(one.contact.phone.as_ref()),
            Cell::text(labels(list, one.entry.pools())),
            Cell::text(request.when(one.entry.signup_time)),
        ]
    };
    let table = Table::new(["Child", "Contact", "First choice", "Applied"], "").rows(alike.iter().map(row));
    let advice = "These share a contact and nearly a name. If they are one child, cancel the choices of all but one.";
    Ok((!alike.is_empty()).then(|| Panel::new("Possible duplicates").call_out(Tone::Warning, [advice]).table(table)))
}

fn demand(request: &StaffRequest) -> Table {
    let list = &*request.list;
    let mut firsts: HashMap<PoolId, usize> = HashMap::new();
    let is_first = |entry: &&Arc<Entry>| entry.status != Status::Unconfirmed && entry.rank.unwrap_or(1) == 1;
    list.entries()
        .filter(is_first)
        .flat_map(|entry| entry.pools())
        .for_each(|pool| *firsts.entry(*pool).or_default() += 1);
    let row = |pool: &Pool| {
        let counts = list.counts(pool.id);
        [
            Cell::text(ENGLISH.choice_label(list, pool.id)).to(pools::page_of(request, pool.id)),
            Cell::seats(pool.spec.capacity),
            Cell::count(firsts.get(&pool.id).copied().unwrap_or(0)),
            Cell::count(counts.held.0),
            Cell::count(counts.taken.0),
            Cell::count(counts.waiting),
        ]
    };
    Table::new(
        ["Programme", "Places", "First choices", "Offered", "Accepted", "In line"],
        "There are no programmes yet.",
    )
    .rows(list.open_pools(request.site.engine.now()).into_iter().map(row))
}

async fn review(request: &StaffRequest, path: &Path, key: &Key, is_verified: bool) -> Result<Response> {
    let entry = path.last.parse().ok().and_then(EntryId::new).and_then(|id| request.list.entry(id));
    let described = request.site.engine.describe(&request.list, Vec::from_iter(entry.cloned())).await?.pop();
    let claim = described.and_then(|one| Some((one.annotations.details.priority_reason.clone()?, one)));
    let (reason, one) = claim.ok_or_else(|| Problem::not_found("claim"))?;
    let action = Action::ReviewPriority { reason, is_verified };
    request.act(one.entry.id, action, None, key).await?;
    let verdict = if is_verified { "verified" } else { "rejected" };
    let was_settled = one.annotations.details.priority_verified.is_some();
    let back = if was_settled {
        request.entry_page(one.entry.id)
    } else {
        request.at(format_args!("/applications?last={}", one.entry.id))
    };
    Ok(request.done(&back, format!("The claim for {} is {verdict}.", called(&one))))
}

async fn verify_claim(request: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    review(&request, &path, &key, true).await
}

async fn reject_claim(request: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    review(&request, &path, &key, false).await
}
