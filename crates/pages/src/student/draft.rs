//! A term's draft, as a student sees it: ranking their cart, and then what came of it.

use super::entering::Entering;
use seatline_app::draw;
use std::sync::Arc;

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_core::draw::{Draw, Method, Stage, WishResult};
use seatline_core::{AccountChange, CartItem, Entry, Fault, Head, List, PoolId, RefusalCode, Rejection, Status};
use seatline_http::body::Form;
use seatline_http::page::{Frame, render};
use seatline_http::problem::{Problem, Result};
use seatline_http::reader;
use seatline_words::Words;
use serde::Deserialize;

use super::section::Section;
use super::{Shell, Tab, Verdict, home};
use crate::sign_in::Session;

/// What every page of a term says while its draft is pending.
pub(crate) fn banner(head: &Head) -> Option<String> {
    let draw = head.pending_draft()?;
    let words = reader::words(head);
    Some(match (draw.stage(), draw.terms.closes_at) {
        (Stage::Open, Some(closing)) => words.draft_rank_by(words.when(head.time_zone.at(closing))),
        (Stage::Open, None) => words.draft_rank(),
        _ => words.draft_ranking_closed(),
    })
}

fn stage(words: Words, head: &Head, draw: &Draw) -> String {
    let when = |time| words.when(head.time_zone.at(time));
    match (draw.stage(), draw.terms.closes_at, draw.published()) {
        (.., Some(run)) => words.draft_made(when(run.at)),
        (Stage::Open, Some(closing), _) => words.draft_closes(when(closing)),
        (Stage::Open, None, _) => words.draft_open(),
        (Stage::Closed, ..) => words.draft_closed(),
        _ => words.draft_running(),
    }
}

pub(super) fn has_draft(head: &Head) -> bool {
    head.draw.as_ref().is_some_and(|draw| draw.terms.method == Method::SnakeDraft && !draw.terms.at_opening)
        && !head.has_set_draw_aside()
}

struct Wish<'a> {
    /// The code of its first section, which is how a button names it.
    code: &'a str,
    label: String,
    sections: Vec<Section<'a>>,
    backups: Vec<String>,
    /// What stands against it, if all that is ranked above it is won.
    doubts: Vec<String>,
}

#[derive(Template)]
#[template(path = "student/draft.html")]
struct DraftPage<'a> {
    frame: Frame,
    shell: Shell,
    stage: String,
    is_open: bool,
    is_drawn: bool,
    pseudonym: String,
    /// Theirs, where there are tiers.
    tier: Option<String>,
    number: Option<u32>,
    wishes: Vec<Wish<'a>>,
    results: Vec<Verdict>,
    draw_path: String,
    entering: Option<Entering>,
}

impl Verdict {
    fn of(session: &Session, wish: &WishResult) -> Self {
        let (list, words) = (&*session.list, session.words);
        let mut in_line =
            list.entries_of(session.person).filter(|entry| wish.is_queued && *entry.pools() == *wish.pools);
        let (headline, tone) = match in_line.find_map(|entry| list.position(entry)) {
            Some(position) => (words.in_line_at(position), "tight"),
            None if wish.miss.is_none() => (words.draft_wish_won(), "open"),
            None => (words.draft_wish_missed(), if wish.backup.is_empty() { "closed" } else { "tight" }),
        };
        Self { what: words.sections(list, &wish.pools), headline, tone, reasons: words.why_missed(list, wish) }
    }

    /// Schema 12 kept no results, so those of its drafts are read from the entries that they made.
    fn of_entries(session: &Session) -> Vec<Self> {
        let (list, words) = (&*session.list, session.words);
        let mut drafted: Vec<_> = list.entries_of(session.person).filter(|entry| entry.place.is_drawn()).collect();
        drafted.sort_by_key(|entry| entry.place);
        let verdict = |entry: &Arc<Entry>| {
            let (headline, tone) = match (entry.status, list.position(entry)) {
                (Status::Joined, _) => (words.enrolled(), "open"),
                (Status::Invited, _) => (words.draft_on_offer(), "open"),
                (_, position) => (words.in_line_at(position.unwrap_or_default()), "tight"),
            };
            Self { what: words.sections(list, entry.pools()), headline, tone, reasons: Vec::new() }
        };
        drafted.into_iter().map(verdict).collect()
    }
}

/// The cart as wishes, the most wanted first. Sections that must be taken together are one wish.
fn ranking(list: &List, cart: &[CartItem]) -> Vec<Vec<PoolId>> {
    list.bundles(&cart.iter().map(|item| item.pool).collect::<Vec<_>>())
}

fn wishes(session: &Session) -> Vec<Wish<'_>> {
    let (list, cart) = (&*session.list, &session.student().account.cart);
    let words = session.words;
    let placements = list.preview_cart(session.person, session.site.engine.now()).placements;
    let wish = |pools: Vec<PoolId>| {
        let backups = cart.iter().filter(|item| pools.contains(&item.pool)).filter_map(|item| item.backup);
        let refusals = placements.iter().filter(|placed| placed.pools == pools).flat_map(|placed| &placed.refusals);
        Wish {
            code: &list.pool(pools[0]).spec.code,
            label: words.sections(list, &pools),
            sections: pools.iter().map(|pool| Section::new(words, list, list.pool(*pool))).collect(),
            backups: backups.map(|backup| Section::new(words, list, list.pool(backup)).summary()).collect(),
            doubts: words.refusals(refusals.filter(|refusal| refusal.code != RefusalCode::Full)),
        }
    };
    ranking(list, cart).into_iter().map(wish).collect()
}

pub(super) async fn show_draft(session: Session) -> Result<Response> {
    let (list, student) = (&*session.list, session.student());
    let (head, words) = (list.head(), session.words);
    let (entering, latest) = (Entering::of(&session), head.draw.as_ref().filter(|_| has_draft(head)));
    let own = student.account.drafted.as_ref().and_then(|drafted| list.draw_by_id(drafted.draw));
    let drafting =
        head.draw.as_ref().filter(|_| head.is_drafting_window() && matches!(entering, Some(Entering::Drafting)));
    // Until their window's draft has begun, their cart says how it stands.
    let Some(draw) = drafting
        .or(latest)
        .or(own)
        .filter(|_| drafting.is_some() || student.account.entered_at.is_none() || head.pending_draft().is_some())
    else {
        return if entering.is_some() {
            Ok(Redirect::to(&format!("{}/cart", home(head))).into_response())
        } else {
            Err(Problem::not_found("draft"))
        };
    };
    let (number, results) = match student.account.drafted.as_ref().filter(|drafted| drafted.draw == draw.id) {
        Some(drafted) => {
            (Some(drafted.number), drafted.wishes.iter().map(|wish| Verdict::of(&session, wish)).collect())
        }
        None => (student.account.draw_number.filter(|_| draw.assigns_places()), Verdict::of_entries(&session)),
    };
    let (frame, shell) = Shell::private(&session, Tab::Draft, &words.draft_heading());
    let tiers = draw.terms.tiers.len();
    let page = DraftPage {
        frame,
        shell,
        stage: stage(words, head, draw),
        is_open: draw.stage() == Stage::Open,
        is_drawn: draw.stage() == Stage::Drawn,
        pseudonym: head.pseudonym(draw.id, session.person).to_string(),
        tier: (tiers > 0).then(|| words.draft_your_tier(draw.terms.tier_of(student) + 1, tiers + 1)),
        number,
        wishes: wishes(&session),
        results,
        draw_path: draw::path(head, draw.id),
        entering,
    };
    Ok(render(StatusCode::OK, &page))
}

/// The button that was pressed, whose value names a wish.
#[derive(Deserialize)]
pub(super) struct Move {
    up: Option<String>,
    down: Option<String>,
}

pub(super) async fn move_wish(session: Session, Form(pressed, key): Form<Move>) -> Result<Response> {
    let (list, cart) = (&*session.list, &session.student().account.cart);
    let page = if list.head().pending_draft().is_some() { "draft" } else { "cart" };
    if list.draw_at(Stage::Open).is_err() && page == "draft" {
        return Err(Rejection::from(Fault::RankingClosed).into());
    }
    let code = |pool: PoolId| list.pool(pool).spec.code.clone();
    let mut ranking = ranking(list, cart);
    let named = pressed.up.as_ref().or(pressed.down.as_ref());
    let from = ranking
        .iter()
        .position(|pools| pools.iter().any(|pool| Some(&code(*pool)) == named))
        .ok_or_else(|| Problem::not_found("wish"))?;
    let to = if pressed.up.is_some() { from.saturating_sub(1) } else { (from + 1).min(ranking.len() - 1) };
    ranking.swap(from, to);
    let items = ranking.iter().flatten().filter_map(|pool| cart.iter().find(|item| item.pool == *pool)).map(|item| {
        CartItem { pool: code(item.pool), wait: item.wait, backup: item.backup.map(code), credits: item.credits }
    });
    let change = AccountChange::ReplaceCart(items.collect());
    session.change_account(change, &key).await?;
    Ok(Redirect::to(&format!("{}/{page}#wish-{}", home(list.head()), to + 1)).into_response())
}
