//! Large jobs, applied in bounded steps so that other commands get their turns in between.
//!
//! A job that is interrupted can simply be run again: each step of an invite has its own idempotency key, and an
//! import changes only what still differs.

use std::collections::HashMap;

use seatline_core::{Actor, Command, EntryId, Invitees, Outcome, PoolSpec, Refusal, input, limit};

use crate::{Engine, Error, Idempotency, ListHandle, Request, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Invited {
    pub count: usize,
    pub skipped: Vec<(EntryId, Refusal)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub created: usize,
    pub changed: usize,
    pub unchanged: usize,
}

impl Imported {
    fn add(&mut self, outcome: &Outcome) {
        if let Outcome::Imported { created, changed, unchanged } = outcome {
            *self = Self {
                created: self.created + created,
                changed: self.changed + changed,
                unchanged: self.unchanged + unchanged,
            };
        }
    }
}

impl ListHandle {
    pub const MOST_INVITES: usize = 1_000_000;

    /// Runs to its end even if this future is dropped.
    pub async fn invite(
        &self,
        actor: Actor,
        whom: Invitees,
        note: Option<String>,
        idempotency: Option<Idempotency>,
    ) -> Result<Invited> {
        let steps = match whom {
            Invitees::Top(count) => {
                input::check_range("count", count, 1..=Self::MOST_INVITES)?;
                (0..count)
                    .step_by(limit::BULK_STEP)
                    .map(|done| Invitees::Top(limit::BULK_STEP.min(count - done)))
                    .collect()
            }
            chosen => vec![chosen],
        };
        let handle = self.clone();
        let job = tokio::spawn(async move {
            let mut invited = Invited::default();
            for (step, whom) in steps.into_iter().enumerate() {
                let command = Command::Invite { whom, note: note.clone() };
                let idempotency = idempotency.map(|key| key.of_step(step));
                let request = Request { idempotency, ..Request::new(actor, command) };
                let outcome = match handle.submit(request).await {
                    Ok(decided) => decided.outcome,
                    Err(error) if step == 0 => return Err(error),
                    Err(error) => {
                        return Err(Error::OutcomeUnknown(format!("{error}, after {} invites", invited.count)));
                    }
                };
                let Outcome::Invited { count, skipped } = outcome else { return Err(Error::KeyReused) };
                invited = Invited { count: invited.count + count, skipped };
                if count < limit::BULK_STEP {
                    break;
                }
            }
            Ok(invited)
        });
        job.await.map_err(|error| Error::OutcomeUnknown(error.to_string()))?
    }
}

impl Engine {
    /// Creates pools, and updates the named `fields` of those that exist. The whole import is rehearsed on a copy of
    /// the list first, so a bad pool anywhere in it stops it before anything is written.
    pub async fn import_pools(
        &self,
        handle: &ListHandle,
        actor: Actor,
        pools: Vec<PoolSpec>,
        fields: &[&'static str],
        dry_run: bool,
    ) -> Result<Imported> {
        let mut rehearsal = self.rehearse(&handle.state(), actor);
        let mut imported = Imported::default();
        for pools in parents_first(pools).chunks(limit::BULK_STEP) {
            imported.add(&rehearsal.attempt(Command::ImportPools { pools: pools.to_vec(), fields: fields.to_vec() })?);
        }
        if !dry_run {
            rehearsal.apply(handle).await?.into_iter().try_for_each(|result| result.map(drop))?;
        }
        Ok(imported)
    }
}

/// Keeps the given order, except that a pool comes after the one that it lies within.
pub(crate) fn parents_first(mut pools: Vec<PoolSpec>) -> Vec<PoolSpec> {
    let parents: HashMap<String, Option<String>> =
        pools.iter().map(|pool| (pool.code.clone(), pool.within.clone())).collect();
    pools.sort_by_cached_key(|pool| {
        let ancestors = std::iter::successors(pool.within.as_ref(), |code| parents.get(*code)?.as_ref());
        ancestors.take(limit::POOL_DEPTH).filter(|code| parents.contains_key(*code)).count()
    });
    pools
}
