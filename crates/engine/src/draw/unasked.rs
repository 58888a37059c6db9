//! The draws that a server makes by itself: each window's, those whose time has come, and those whose job has died.

use seatline_core::draw::{Stage, Stakes, Step};
use seatline_core::{Actor, ListId};

use super::parts::Edition;
use super::submit;
use crate::parts::Draws;
use crate::timers::unless_it_panics;
use crate::{Engine, ListHandle, Result, Secret};

impl Draws<'_> {
    /// Drafts each window that is due, the earliest first. The writer keeps other requests back meanwhile.
    async fn open_windows(self, handle: &ListHandle, secret: &Secret) -> Result<()> {
        // A job that is already at it goes on until nothing is due, and the timer covers what falls due as it ends.
        let Ok(_alone) = handle.0.drawing.try_lock() else { return Ok(()) };
        loop {
            let list = self.apply(handle, self.engine.fresh(handle).await?, None).await?;
            let Some(opening) = list.due_window() else { return Ok(()) };
            let (draw, now) = (secret.draw_of_window(&list, opening), self.engine.now());
            let (edition, id, terms) = (Edition::new(list.head(), &draw), draw.id, draw.terms.clone());
            let seed = secret.draw_seed(list.head(), id);
            let stored = self.engine.blocking(move |engine| {
                let frozen = list.freeze(id, &terms, &Stakes::default(), now);
                Ok((edition.store_field(engine, &list, &frozen, now)?, frozen))
            });
            let (closing, frozen) = stored.await?;
            let list =
                submit(handle, Actor::System, Step::OpenWindow { draw: draw.into(), closing, seed }, None).await?;
            self.drop_other_editions(&list).await?;
            let is_ours = list.head().draw.as_ref().is_some_and(|draw| draw.closing == Some(closing));
            self.apply(handle, list, is_ours.then_some(frozen)).await?;
        }
    }

    async fn tend(self, list: ListId) -> Result<()> {
        let (handle, Some(secret)) = (self.engine.list_by_id(list).await?, self.engine.0.secret.get()) else {
            return Ok(());
        };
        if !self.engine.homes().is_or_becomes_home(&handle).await? {
            return Ok(());
        }
        let list = self.engine.fresh(&handle).await?;
        let closing = list.head().pending_draw().filter(|draw| draw.run.is_none()).map(|draw| &draw.terms);
        let Some(terms) = closing else { return self.open_windows(&handle, secret).await };
        if terms.closes_at.is_none_or(|closing| closing > self.engine.now()) {
            return Ok(());
        }
        if list.draw_at(Stage::Open).is_ok() {
            self.close_draw(&handle, Actor::System).await?;
        }
        if terms.at_opening {
            self.run_draw(&handle, secret, Actor::System, None, None).await?;
        }
        Ok(())
    }
}

impl Engine {
    /// Each list's on a task of its own, so that a long draft keeps no other list's waiting.
    pub(crate) async fn tend_draws(self) -> Result<()> {
        let now = self.now();
        let due = self.read(move |tx| tx.draws().lists_with_draws_due(now)).await?;
        due.into_iter().for_each(|list| self.tend_draws_of(list));
        Ok(())
    }

    /// Does nothing while an earlier call is at work.
    pub(crate) fn tend_draws_of(&self, list: ListId) {
        let (engine, mut stopping) = (self.clone(), self.stopping());
        tokio::spawn(async move {
            let Ok(handle) = engine.list_by_id(list).await else { return };
            let Ok(mut log) = handle.0.tending.try_lock() else { return };
            tokio::select! {
                _ = stopping.wait_for(|stopping| *stopping) => {}
                result = unless_it_panics(engine.draws().tend(list)) => log.note("tending the draws", &result),
            }
        });
    }
}
