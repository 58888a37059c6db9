//! A draw, as anyone may see it.

use seatline_core::draw::{BatchId, Hash, Method, Seed, Stage};
use seatline_core::{Head, Rejection, Time};
use seatline_engine::{Links, Result};
use serde::Serialize;
use utoipa::ToSchema;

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
    commitment: Hash,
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
    pub fn of(links: &Links, head: &Head) -> Result<Self> {
        let draw = head.draw.as_deref().ok_or(Rejection::NotFound("draw on this list"))?;
        let (closing, run) = (draw.closing, draw.published());
        Ok(Self {
            draw_batch_id: draw.id,
            method: draw.terms.method,
            stage: draw.stage(),
            set_aside: head.has_set_draw_aside(),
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
            record_url: run.map(|_| links.absolute(format_args!("/l/{}/draw/record", head.slug))),
        })
    }
}
