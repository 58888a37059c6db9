//! Inviting the top of the line among some of those who wait.

use std::sync::Arc;

use seatline_core::{Command, Entry, Invitees, List, Order, Outcome, Segment, input, limit};
use seatline_engine::{Engine, Error, ListHandle, Result};
use seatline_notify::audience::{Audience, STRETCH};

use crate::Caller;
use crate::access::least_role;

/// Up to `count` of those who wait and are in the segment, in line order. Nobody who cannot be told is among them.
pub async fn top_of_segment(
    engine: &Engine,
    list: &Arc<List>,
    segment: &Segment,
    mut after: Option<Order>,
    count: usize,
) -> Result<Vec<Arc<Entry>>> {
    segment.check(list)?;
    let (mut found, as_of) = (Vec::new(), engine.now());
    while found.len() < count {
        let mut stretch: Vec<_> = list.line(None, after, STRETCH).into_iter().cloned().collect();
        let Some(last) = stretch.last() else { break };
        after = Some(list.order(last));
        stretch.retain(|entry| !list.is_cut_off(entry));
        let (list, segment) = (list.clone(), segment.clone());
        let read = engine.read(move |tx| {
            Audience { segment: &segment, needs_consent: false, as_of }.entries_among(tx, &list, stretch)
        });
        found.extend(read.await?);
    }
    found.truncate(count);
    Ok(found)
}

impl Caller<'_> {
    /// Gives how many it invited. `is_as_shown` is asked of the first of them, before anything is done.
    ///
    /// Each step has its own idempotency key, so a batch that is interrupted can simply be asked for again.
    pub async fn invite_among(
        &self,
        segment: &Segment,
        count: usize,
        note: Option<String>,
        is_as_shown: impl Fn(&[Arc<Entry>]) -> bool,
    ) -> Result<usize> {
        input::check_range("count", count, 1..=ListHandle::MOST_INVITES)?;
        let whom = Invitees::Top(count);
        self.staff_with(least_role(&self.list.state(), &Command::Invite { whom, note: None }))?;
        let (mut invited, mut after) = (0, None);
        for step in 0.. {
            if invited >= count {
                break;
            }
            let caller = Self { idempotency: self.idempotency.map(|key| key.of_step(step)), ..*self };
            if let Some(first) = self.engine.first_outcome(caller.idempotency).await? {
                let Outcome::Invited { count, .. } = first? else { return Err(Error::KeyReused) };
                invited += count;
                continue;
            }
            let list = self.engine.fresh(self.list).await?;
            let chosen =
                top_of_segment(self.engine, &list, segment, after, limit::BULK_STEP.min(count - invited)).await?;
            if step == 0 && !is_as_shown(&chosen) {
                return Err(Error::Changed);
            }
            let Some(last) = chosen.last() else { break };
            after = Some(list.order(last));
            let whom = Invitees::Chosen(chosen.iter().map(|entry| entry.id).collect());
            match caller.invite(whom, note.clone(), None).await?.count {
                // The seats have run out.
                0 => break,
                more => invited += more,
            }
        }
        Ok(invited)
    }
}
