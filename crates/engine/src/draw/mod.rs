//! Running a draw. Freezing the field and working out the result happen off the writer, which is given the changes
//! in bounded steps.
//!
//! Once the seed is revealed the result follows from stored rows alone. So after a crash any process can work it out
//! again, and carry on from the count of tasks that the list's row holds.

mod parts;
mod unasked;

use std::sync::Arc;

use seatline_core::draw::{
    self, Award, BatchId, Draw, Frozen, Method, Mix, Seed, Stage, Stakes, Step, Summary, Task, Terms,
};
use seatline_core::{Actor, Command, Head, List, Status, Time};
use seatline_store::DrawSection;

pub use self::parts::DrawRecord;
use self::parts::Edition;
use crate::parts::Draws;
use crate::{Condition, Error, Idempotency, ListHandle, Request, Result, Secret, random, run_to_end};

/// The result of a draw, or of a practice run.
pub struct Drawn {
    pub method: Method,
    pub tiers: Vec<String>,
    pub frozen: Frozen,
    pub awards: Vec<Award>,
    pub summary: Summary,
}

impl Drawn {
    fn new(Terms { method, tiers, .. }: Terms, frozen: Frozen, awards: Vec<Award>) -> Self {
        Self { method, tiers, summary: Summary::of(&frozen.field, &awards), frozen, awards }
    }
}

impl Secret {
    /// Derived and not stored, so that a copy of the database does not tell the result early.
    fn draw_seed(&self, head: &Head, id: BatchId) -> Seed {
        Seed(self.sign("draw seed", &[&head.salt.0, &id.0]))
    }

    /// The draw of a window that is ahead, with its commitment.
    pub fn draw_of_window(&self, list: &List, opening: Time) -> Draw {
        list.draw_of_window(opening, |id| self.draw_seed(list.head(), id))
    }
}

async fn submit(handle: &ListHandle, actor: Actor, step: Step, idempotency: Option<Idempotency>) -> Result<Arc<List>> {
    Ok(handle.submit(Request { idempotency, ..Request::new(actor, Command::Draw(Box::new(step))) }).await?.list)
}

impl Draws<'_> {
    pub async fn commit_to_draw(
        self,
        handle: &ListHandle,
        secret: &Secret,
        actor: Actor,
        terms: Terms,
        idempotency: Option<Idempotency>,
    ) -> Result<Arc<List>> {
        let (list, id) = (handle.state(), BatchId(random()));
        let seed = secret.draw_seed(list.head(), id);
        let commitment = seed.commitment(&list.head().slug, id, terms.method, terms.public_source.as_deref());
        submit(handle, actor, Step::Commit { id, terms, commitment }, idempotency).await
    }

    /// Freezes the field, with everything that was acknowledged before now. Closing twice changes nothing.
    pub async fn close_draw(self, handle: &ListHandle, actor: Actor) -> Result<Arc<List>> {
        let _alone = handle.0.drawing.lock().await;
        let at = self.engine.now();
        let list = self.engine.fresh(handle).await?;
        if list.draw_at(Stage::Closed).is_ok() {
            return Ok(list);
        }
        let draw = list.draw_at(Stage::Open).map_err(|refusal| Error::Rejected(refusal.into()))?;
        let (edition, id) = (Edition::new(list.head(), draw), draw.id);
        let (list, frozen) = self.freeze(handle, id, draw.terms.clone()).await?;
        let closing = self.engine.blocking(move |engine| edition.store_field(engine, &list, &frozen, at)).await?;
        let step = Request::new(actor, Command::Draw(Box::new(Step::Close(closing))));
        // Another process may have made this draw meanwhile, and staff committed to the next.
        let is_same = Condition(Arc::new(move |list| list.head().draw.as_ref().is_some_and(|draw| draw.id == id)));
        let list = match handle.submit(Request { only_if: Some(is_same), ..step }).await {
            // Another process may have closed it meanwhile.
            Err(Error::Rejected(_)) if handle.state().draw_at(Stage::Closed).is_ok() => handle.state(),
            closed => closed?.list,
        };
        self.drop_other_editions(&list).await.map_err(Error::after_commit)?;
        Ok(list)
    }

    async fn drop_other_editions(self, list: &List) -> Result<()> {
        match list.head().draw.as_ref().and_then(|draw| Edition::of(list.head(), draw)) {
            Some(edition) => self.engine.blocking(move |engine| edition.drop_others(engine)).await,
            None => Ok(()),
        }
    }

    /// Runs to its end even if this future is dropped, and is taken up by any server should this process die.
    pub async fn run_draw(
        self,
        handle: &ListHandle,
        secret: &Secret,
        actor: Actor,
        public_value: Option<String>,
        idempotency: Option<Idempotency>,
    ) -> Result<Arc<List>> {
        let list = self.engine.fresh(handle).await?;
        // With no draw there is no seed, and the writer says so.
        let id = list.head().draw.as_ref().map_or(BatchId([0; 8]), |draw| draw.id);
        let step = Step::Run { seed: secret.draw_seed(list.head(), id), public_value };
        let (engine, handle) = (self.engine.clone(), handle.clone());
        run_to_end(async move {
            submit(&handle, actor, step, idempotency).await?;
            engine.draws().finish_draw(&handle).await.map_err(Error::after_commit)
        })
        .await
    }

    /// Applies whatever is left of a draw that has been run.
    pub async fn finish_draw(self, handle: &ListHandle) -> Result<Arc<List>> {
        let _alone = handle.0.drawing.lock().await;
        self.apply(handle, self.engine.fresh(handle).await?, None).await
    }

    /// `frozen` is the field of the list's latest draw, if that is at hand.
    async fn apply(self, handle: &ListHandle, mut list: Arc<List>, frozen: Option<Frozen>) -> Result<Arc<List>> {
        let Some(draw) = list.head().draw.clone() else { return Ok(list) };
        let (Some(edition), Some((run_at, _)), id) = (Edition::of(list.head(), &draw), draw.resumes_from(), draw.id)
        else {
            return Ok(list);
        };
        let at_closing = list.clone();
        let tasks = self.engine.blocking(move |engine| {
            let frozen = frozen.map_or_else(|| edition.load(engine, &at_closing, &draw), Ok)?;
            let awards = frozen.field.draw(draw.terms.method, draw.mix().ok_or_else(parts::damaged)?);
            edition.store(engine, DrawSection::Awards, draw::lines(&awards))?;
            Ok(frozen.tasks(&draw, &awards))
        });
        let tasks = tasks.await?;
        let unfinished = |list: &List| list.head().draw.as_ref().filter(|draw| draw.id == id)?.resumes_from();
        while let Some((_, from)) = unfinished(&list).filter(|(at, _)| *at == run_at) {
            let left = tasks.get(from..).filter(|left| !left.is_empty()).ok_or_else(parts::damaged)?;
            let step = Step::Apply { draw: id, run_at, from, tasks: Task::step(left).to_vec() };
            list = submit(handle, Actor::System, step, None).await?;
        }
        Ok(list)
    }

    /// On the frozen field if there is one, and otherwise on the list as it stands. `terms` count only where none have
    /// been committed to. It never touches the real seed.
    pub async fn practise_draw(self, handle: &ListHandle, terms: Terms) -> Result<Drawn> {
        let list = self.engine.fresh(handle).await?;
        let draw = list.head().draw.clone().filter(|draw| draw.run.is_none());
        let (terms, frozen) = match (draw.clone(), draw.and_then(|draw| Edition::of(list.head(), &draw))) {
            (Some(draw), Some(edition)) => {
                (draw.terms.clone(), self.engine.blocking(move |engine| edition.load(engine, &list, &draw)).await?)
            }
            (Some(draw), None) => (draw.terms.clone(), self.freeze(handle, draw.id, draw.terms.clone()).await?.1),
            (None, _) => {
                terms.check(self.engine.now())?;
                (terms.clone(), self.freeze(handle, BatchId(random()), terms).await?.1)
            }
        };
        // Each takes a core for a while, so no more run at once than queries do.
        let _permit = self.engine.query_permit().await?;
        self.engine
            .blocking(move |_| {
                let awards = frozen.field.draw(terms.method, Mix::new(Seed(random()), draw::Hash(random()), None));
                Ok(Drawn::new(terms, frozen, awards))
            })
            .await
    }

    async fn freeze(self, handle: &ListHandle, id: BatchId, terms: Terms) -> Result<(Arc<List>, Frozen)> {
        let list_id = handle.state().head().id;
        let (list, stored) = self.engine.read_with(handle, move |tx| tx.draws().stakes(list_id)).await?;
        let asking = stored.iter().filter(|stake| stake.shares_draw).filter_map(|stake| list.entry(stake.entry));
        let sharers: Vec<_> =
            asking.filter(|entry| entry.status == Status::Waiting).map(|entry| entry.person).collect();
        let stakes = Stakes {
            weights: stored.iter().filter_map(|stake| Some((stake.entry, stake.weight?))).collect(),
            sharers: self.engine.read(move |tx| tx.contacts(list_id, &sharers)).await?,
        };
        self.engine.blocking(move |engine| Ok((list.clone(), list.freeze(id, &terms, &stakes, engine.now())))).await
    }
}
