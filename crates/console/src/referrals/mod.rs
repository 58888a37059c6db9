//! Who refers whom, and referrals that are held for review.

mod referrer;
mod rows;

use axum::response::Response;
use seatline_core::{Action, EntryId, Role, Verdict};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::english::grouped;

use self::rows::{Page, People};
use super::ui::{Answers, Cell, Panel, Posted, Screen, Table};
use super::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    let (viewer, manager) = (Need::List(Role::Viewer), Need::List(Role::Manager));
    Pages::default()
        .get("/staff/lists/{slug}/referrals", viewer, show_referrals)
        .get("/staff/lists/{slug}/referrals/{number}", viewer, referrer::show_referrer)
        .post("/staff/lists/{slug}/referrals/{number}", manager, referrer::review_all)
        .post("/staff/lists/{slug}/referrals/{number}/review", manager, review_one)
        .get("/staff/lists/{slug}/referrals/{number}/ring", manager, referrer::show_ring)
        .post("/staff/lists/{slug}/referrals/{number}/ring", manager, referrer::disqualify_ring)
}

/// The entry whose number ends the path.
fn entry_in(request: &StaffRequest, path: &Path) -> Result<EntryId> {
    let id = path.last.parse().ok().and_then(EntryId::new);
    id.filter(|id| *id < request.list.next_entry()).ok_or_else(|| Problem::not_found("entry"))
}

fn verdict_in(answers: &Answers) -> Result<Verdict> {
    match answers.text("intent") {
        Some("approve") => Ok(Verdict::Approve),
        Some("reject") => Ok(Verdict::Reject),
        _ => Err(Problem::malformed("Choose whether to approve or reject.")),
    }
}

async fn show_referrals(request: StaffRequest, query: Answers) -> Result<Screen> {
    let list = &request.list;
    let (held, top) = (
        Page::of(&request, &query, "held", list.held_referrals()),
        Page::of(&request, &query, "top", list.top_referrers()),
    );
    let people = People::find(&request, held.ids.iter().chain(&top.ids).copied()).await?;

    let queue = held.entries(&request).map(|entry| {
        let referrer = entry.referrer.map(|id| people.name(id).to(request.at(format!("/referrals/{id}"))));
        let cells = [
            people.link(entry.id),
            referrer.unwrap_or_default(),
            rows::credit(entry),
            Cell::text(request.when(entry.signup_time)),
        ];
        cells.into_iter().chain(rows::verdicts(&request, entry, None))
    });
    let columns = ["Person", "Referred by", "Why", "Signed up"].into_iter().chain(rows::verdict_columns(&request));
    let queue = Table::new(columns, "Nothing is waiting for review.").rows(queue);

    let leaders = top.entries(&request).zip(top.skipped + 1..).map(|(entry, rank)| {
        [
            Cell::count(rank),
            people.link(entry.id),
            Cell::count(entry.referral_count),
            Cell::count(list.held_referrals_of(entry.id).count()),
            rows::standing(&request, entry),
            Cell::text("See them").to(request.at(format!("/referrals/{}", entry.id))),
        ]
    });
    let columns = ["Rank", "Person", "Referrals", "Held", "Standing", "Friends"];
    let leaders =
        Table::new(columns, "Nobody has referred a friend yet. Each guest gets a link to share when they join.")
            .rows(leaders);

    let figures = [
        ("Came by referral", list.total_referred()),
        ("Referrers", list.top_referrers().len()),
        ("Held for review", list.held_referrals().len()),
    ];
    let worth = match list.settings().spots_per_referral {
        1 => "A confirmed referral moves its referrer up one place.".to_owned(),
        spots => format!("A confirmed referral moves its referrer up {} places.", grouped(spots)),
    };
    Ok(request.screen("Referrals").about(worth).panels([
        Panel::bare().figures(figures.map(|(label, count)| (label, grouped(count), None))),
        Panel::new("Held for review")
            .say("These people have their own places, but earn their referrers nothing unless you approve. Open a referrer to settle all of theirs at once.")
            .table(queue.more(held.links)),
        Panel::new("Leaderboard").table(leaders.more(top.links)),
    ]))
}

async fn review_one(request: StaffRequest, path: Path, query: Answers, Posted(_, key): Posted) -> Result<Response> {
    let (id, verdict) = (entry_in(&request, &path)?, verdict_in(&query)?);
    request.act(id, Action::ReviewReferral(verdict), None, &key).await?;
    let back = query.whole::<u32>("back").ok().flatten().map(|referrer| format!("/{referrer}")).unwrap_or_default();
    let name = People::find(&request, [id]).await?.called(id);
    let news = match verdict {
        Verdict::Approve => format!("The referral of {name} is approved."),
        Verdict::Reject => format!("The referral of {name} is rejected. They keep their own place."),
    };
    Ok(request.done(&request.at(format!("/referrals{back}")), news))
}
