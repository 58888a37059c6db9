//! A list's draws, as anyone may see them.

use std::sync::Arc;

use seatline_core::draw::{BatchId, Draw, Hash, Method, Seed, Stage};
use seatline_core::{Head, List, Rejection, Student, Time};
use seatline_engine::{Links, Result};
use serde::Serialize;
use utoipa::ToSchema;

const NONE: Rejection = Rejection::NotFound("draw on this list");
/// The record of a window's draft with fewer entrants than this would show whoever knows a student's time their cart.
const SMALLEST_PUBLIC: usize = 10;

/// Of its public page.
pub fn path(head: &Head, id: BatchId) -> String {
    format!("/l/{}/draws/{id}", head.slug)
}

/// Those that have been committed to, oldest first, and then those of the windows ahead. Only the ones that are
/// taken cost anything.
pub fn all<'a>(links: &'a Links, list: &'a List, now: Time, skip: usize) -> impl Iterator<Item = Arc<Draw>> + 'a {
    let ahead = list.windows_ahead(now).skip(skip.saturating_sub(list.draws().count()));
    list.draws().skip(skip).cloned().chain(ahead.map(|opening| links.secret().draw_of_window(list, opening).into()))
}

/// By its id or, with none, the latest.
pub fn find(links: &Links, list: &List, id: Option<&str>, now: Time) -> Result<Arc<Draw>> {
    let Some(id) = id else { return Ok(list.head().draw.clone().ok_or(NONE)?) };
    let id = id.parse().map_err(|_| NONE)?;
    let ahead = || Some(links.secret().draw_of_window(list, list.window_with_id(id, now)?).into());
    Ok(list.draw_by_id(id).cloned().or_else(ahead).ok_or(NONE)?)
}

/// The draw of the student's window, as it is published beforehand.
pub fn awaiting(links: &Links, list: &List, student: &Student) -> Option<Draw> {
    Some(links.secret().draw_of_window(list, list.opening_for(student)?))
}

/// Otherwise it is for staff, and for the students who were in it.
pub fn has_public_record(draw: &Draw) -> bool {
    draw.terms.window().is_none() || draw.closing.is_some_and(|closing| closing.entrants >= SMALLEST_PUBLIC)
}

/// All of it is public.
#[derive(Serialize, ToSchema)]
#[schema(as = Draw)]
pub struct DrawView {
    draw_batch_id: BatchId,
    method: Method,
    stage: Stage,
    /// Whether `awaiting_draw` was switched off by hand before the draw was run.
    set_aside: bool,
    public_source: Option<String>,
    tiers: Vec<String>,
    /// Whether it is made by itself at `closes_at`, as the list or one of a term's windows opens.
    at_opening: bool,
    commitment: Hash,
    /// Of a window's draw, when its first cart was entered or, until it is made, when the term was.
    committed_at: Time,
    closes_at: Option<Time>,
    closed_at: Option<Time>,
    /// Of the pools and entrants as they were frozen.
    digest: Option<Hash>,
    entrants: Option<usize>,
    /// This and the fields below are null until the stage is `drawn`.
    run_at: Option<Time>,
    seed: Option<Seed>,
    public_value: Option<String>,
    /// Seats that were won but not given, because the person had left or no longer qualified.
    withheld: Option<usize>,
    record_url: Option<String>,
}

impl DrawView {
    pub fn of_latest(links: &Links, head: &Head) -> Result<Self> {
        Ok(Self::of(links, head, head.draw.as_deref().ok_or(NONE)?))
    }

    pub fn of(links: &Links, head: &Head, draw: &Draw) -> Self {
        let is_only = draw.number == 0 && draw.terms.window().is_none() && head.draw.as_deref() == Some(draw);
        let page = if is_only { format!("/l/{}/draw", head.slug) } else { path(head, draw.id) };
        let (closing, run) = (draw.closing, draw.published());
        Self {
            at_opening: draw.terms.at_opening,
            draw_batch_id: draw.id,
            method: draw.terms.method,
            stage: draw.stage(),
            set_aside: head.has_set_aside(draw),
            public_source: draw.terms.public_source.clone(),
            tiers: draw.terms.tiers.clone(),
            commitment: draw.commitment,
            committed_at: draw.committed_at,
            closes_at: draw.terms.closes_at,
            closed_at: closing.map(|closing| closing.at),
            digest: closing.map(|closing| closing.digest),
            entrants: closing.map(|closing| closing.entrants),
            run_at: run.map(|run| run.at),
            seed: run.map(|run| run.seed),
            public_value: run.and_then(|run| run.public_value.clone()),
            withheld: run.map(|run| run.withheld),
            record_url: run.map(|_| links.absolute(format_args!("{page}/record"))),
        }
    }
}
