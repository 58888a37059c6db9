//! The top referrers, for anyone to see. Only those who have agreed are named.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use seatline_core::{Head, Status};
use seatline_engine::Described;
use seatline_http::page::{Frame, render};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_http::{Routes, Shared, reader};
use seatline_words::Words;
use utoipa_axum::routes;

const SHOWN: usize = 20;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_leaderboard))
}

pub(super) fn path(head: &Head) -> Option<String> {
    head.settings.leaderboard.then(|| format!("/l/{}/leaderboard", head.slug))
}

#[derive(Template)]
#[template(path = "leaderboard.html")]
struct LeaderboardPage<'a> {
    frame: Frame,
    words: Words,
    slug: &'a str,
    /// Names, each with its referrals.
    rows: Vec<(String, u32)>,
}

/// The leaderboard
///
/// On a list that has `leaderboard`.
#[utoipa::path(get, path = "/l/{slug}/leaderboard", tag = "guests",
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_leaderboard(State(site): State<Shared>, path: Path) -> Result<Response> {
    let list = site.engine.list(&path.first).await?.state();
    let (head, words) = (list.head(), reader::words(list.head()));
    if !head.settings.leaderboard {
        return Err(Problem::not_found("leaderboard"));
    }
    let top = list.top_referrers().filter_map(|id| list.entry(id));
    let top = top.filter(|entry| entry.referral_count > 0 && entry.status != Status::Unconfirmed).take(SHOWN);
    let row = |Described { entry, contact, .. }| {
        let has_agreed = list.person(entry.person).is_some_and(|person| person.is_on_leaderboard);
        (contact.name.filter(|_| has_agreed).unwrap_or_else(|| words.leaderboard_anonymous()), entry.referral_count)
    };
    let mut rows = Vec::from_iter(site.engine.describe(&list, top.cloned().collect()).await?.into_iter().map(row));
    rows.sort_by_key(|(_, referrals)| std::cmp::Reverse(*referrals));
    let frame = Frame::of(head, &words.leaderboard());
    Ok(render(StatusCode::OK, &LeaderboardPage { frame, words, slug: &head.slug, rows }))
}
