//! Writing a waitlist that has been planned, a step at a time.

use std::time::Duration;

use seatline_core::{Arrival, Arrivals, Command, EntryId, FileEntry, Landing, Outcome, Referrer, Rejection, limit};

use super::waitlist::Fate;
use super::{WaitlistPlan, pause, removal};
use crate::{Engine, Error, ListHandle, Request, Result};

/// Long enough for another process that waits for SQLite's lock to take it.
const BETWEEN_STEPS: Duration = Duration::from_millis(3);
const WHEN_OVERLOADED: Duration = Duration::from_millis(50);

/// Commands for single entries in one step.
const COMMANDS_STEP: usize = 500;

#[derive(Debug, Default)]
pub struct WaitlistApplied {
    pub created: usize,
    /// What was refused because the list has changed since it was planned.
    pub overtaken: Vec<(Option<usize>, Rejection)>,
    pub paused: bool,
}

impl WaitlistPlan {
    /// Writes it step by step, telling `progress` how many entries are in. After an error it can be planned again.
    pub async fn apply(
        mut self,
        engine: &Engine,
        handle: &ListHandle,
        progress: impl Fn(usize),
    ) -> Result<WaitlistApplied> {
        let mut applied = WaitlistApplied::default();
        self.run(handle, Vec::from_iter(self.keeps_seats.then(|| pause(true))), &mut applied).await?;
        for step in self.removed.chunks(COMMANDS_STEP) {
            self.run(handle, step.iter().map(|id| removal(*id)).collect(), &mut applied).await?;
        }
        self.take_in(handle, &mut applied, progress).await?;
        for step in self.supplements.chunks(COMMANDS_STEP) {
            let commands = self.supplements_of(engine, &handle.state(), step).await?;
            self.run(handle, commands.concat(), &mut applied).await?;
        }
        if self.keeps_seats {
            applied.paused = self.preview.pauses;
            self.run(handle, Vec::from_iter((!applied.paused).then(|| pause(false))), &mut applied).await?;
        } else if applied.paused && !self.preview.pauses {
            // Seats were free only until the rows that hold them had arrived.
            (_, applied.paused) = self.submit(handle, Arrivals { resume: true, ..Arrivals::default() }).await?;
        }
        Ok(applied)
    }

    async fn take_in(
        &mut self,
        handle: &ListHandle,
        applied: &mut WaitlistApplied,
        progress: impl Fn(usize),
    ) -> Result<()> {
        let is_new = |place: &u32| matches!(self.fates[*place as usize], Fate::New | Fate::Recoded);
        let wanted: Vec<_> = (0..self.fates.len() as u32).filter(is_new).collect();
        // New entries whose referrers had no number yet, and those referrers' places.
        let mut unlinked: Vec<(EntryId, usize)> = Vec::new();
        let steps: Vec<_> = wanted.chunks(Arrival::STEP).collect();
        let mut reading = self.file.entries(steps.first().unwrap_or(&&[][..]));
        for (index, step) in steps.iter().enumerate() {
            let rows = reading.await?;
            // The next step is read while this one is written.
            reading = self.file.entries(steps.get(index + 1).unwrap_or(&&[][..]));
            let later = |row: &FileEntry| (row.row, row.referrer.filter(|referrer| self.id_at(*referrer).is_none()));
            let later: Vec<_> = rows.iter().map(later).collect();
            let entries = step.iter().zip(rows).map(|(place, FileEntry { arrival, referrer, .. })| Arrival {
                referrer: referrer
                    .and_then(|referrer| self.id_at(referrer))
                    .map(Referrer::Counted)
                    .or(arrival.referrer),
                code: arrival.code.filter(|_| self.fates[*place as usize] != Fate::Recoded),
                ..arrival
            });
            let arrivals = Arrivals { entries: entries.collect(), ..Arrivals::default() };
            let (landings, paused) = self.submit(handle, arrivals).await?;
            applied.paused |= paused;
            for ((place, landing), (row, referrer)) in step.iter().zip(landings).zip(later) {
                match landing {
                    Landing::Created(id) => {
                        self.fates[*place as usize] = Fate::Known(id);
                        unlinked.extend(referrer.map(|referrer| (id, referrer)));
                        applied.created += 1;
                    }
                    Landing::Known(id) => self.fates[*place as usize] = Fate::Known(id),
                    Landing::Refused(reason) => applied.overtaken.push((Some(row), Rejection::Refused(reason))),
                }
            }
            let ready = unlinked.extract_if(.., |(_, referrer)| self.id_at(*referrer).is_some());
            let ready: Vec<_> = ready.filter_map(|(id, referrer)| Some((id, self.id_at(referrer)?))).collect();
            for referrals in ready.chunks(limit::BULK_STEP).map(<[_]>::to_vec) {
                self.submit(handle, Arrivals { referrals, ..Arrivals::default() }).await?;
            }
            progress(applied.created);
        }
        Ok(())
    }

    async fn run(&self, handle: &ListHandle, commands: Vec<Command>, applied: &mut WaitlistApplied) -> Result<()> {
        if commands.is_empty() {
            return Ok(());
        }
        wait_for_room(handle).await;
        for answer in
            handle.submit_in_order(commands.into_iter().map(|it| Request::new(self.actor, it)).collect()).await?
        {
            match answer {
                Ok(_) => {}
                Err(Error::Rejected(rejection)) => applied.overtaken.push((None, rejection)),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    async fn submit(&self, handle: &ListHandle, arrivals: Arrivals) -> Result<(Vec<Landing>, bool)> {
        wait_for_room(handle).await;
        match handle.submit(Request::new(self.actor, Command::Arrive(Box::new(arrivals)))).await?.outcome {
            Outcome::Arrived { landings, paused } => Ok((landings, paused)),
            _ => Err(Error::OutcomeUnknown("a step of the import had the wrong kind of outcome".into())),
        }
    }
}

/// Guests go first. A step is too large to keep a copy of in case it is turned away.
async fn wait_for_room(handle: &ListHandle) {
    tokio::time::sleep(BETWEEN_STEPS).await;
    while handle.0.queue.capacity() < handle.0.queue.max_capacity() / 2 {
        tokio::time::sleep(WHEN_OVERLOADED).await;
    }
}
