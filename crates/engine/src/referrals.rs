//! Referrals: comparing a signup's IP hash with its referrer's, and dealing with many entries at once.

use std::collections::{BTreeSet, VecDeque};

use seatline_core::input::check_prose;
use seatline_core::{Action, Actor, Command, Effect, EntryId, List, Network, Outcome, Verdict, limit};
use seatline_store::Transaction;

use crate::handle::Job;
use crate::parts::Referrals;
use crate::replay::Replays;
use crate::{Error, Idempotency, ListHandle, Request, Result, run_to_end};

/// Entries changed in one turn of the writer.
const STEP: usize = 250;

/// Marks the signups that come from their referrer's own address. They cost one query between them.
pub(crate) fn compare_networks<'a>(
    tx: &Transaction<'_>,
    list: &List,
    jobs: impl Iterator<Item = &'a mut Job>,
) -> seatline_store::Result<()> {
    let referred = jobs.filter_map(|job| match &mut job.request.command {
        Command::Join(signup) if signup.network == Network::Visitors => {
            Some((list.referrer(signup.referred_by?)?.id, signup))
        }
        _ => None,
    });
    let (referrers, signups): (Vec<_>, Vec<_>) = referred.unzip();
    if !referrers.is_empty() {
        let hashes = tx.ip_hashes(list.head().id, &referrers)?;
        for (referrer, signup) in referrers.iter().zip(signups) {
            if hashes.get(referrer).is_some_and(|hash| signup.details.ip_hash.as_ref() == Some(hash)) {
                signup.network = Network::Referrers;
            }
        }
    }
    Ok(())
}

/// A referrer, those whom they referred, those whom they referred in turn, and so on.
#[derive(Clone, Debug, Default)]
pub struct Ring {
    /// The live entries, oldest first. Ended ones are followed, but have nothing left to lose.
    pub members: Vec<EntryId>,
    /// There are more than [`MOST`](Self::MOST), and the rest are found once these have gone.
    pub is_partial: bool,
}

impl Ring {
    pub const MOST: usize = 20_000;
}

/// A job that staff ask for on many entries.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub actor: Actor,
    pub referrer: EntryId,
    /// The newest entry that there was when they were shown whom it affects. Later ones are left alone.
    pub through: Option<EntryId>,
    pub note: Option<String>,
    pub idempotency: Option<Idempotency>,
}

impl Referrals<'_> {
    pub async fn ring(self, list: &List, referrer: EntryId, through: Option<EntryId>) -> Result<Ring> {
        let (mut seen, mut members) = (BTreeSet::new(), Vec::new());
        let (mut found, mut unqueried) = (VecDeque::from([referrer]), Vec::new());
        while members.len() <= Ring::MOST {
            if let Some(id) = found.pop_front() {
                if through.is_none_or(|newest| id <= newest) && seen.insert(id) {
                    members.extend(list.entry(id).map(|entry| entry.id));
                    found.extend(list.referred_by(id).take(Ring::MOST + 1));
                    unqueried.push(id);
                }
            } else if unqueried.is_empty() {
                break;
            } else {
                let (id, referrers) = (list.head().id, std::mem::take(&mut unqueried));
                found.extend(self.engine.read(move |tx| tx.ended_referrals(id, &referrers)).await?);
            }
        }
        let is_partial = members.len() > Ring::MOST;
        members.truncate(Ring::MOST);
        members.sort();
        Ok(Ring { members, is_partial })
    }

    /// Says how many entries were disqualified.
    pub async fn disqualify_ring(self, handle: &ListHandle, sweep: Sweep) -> Result<usize> {
        let list = handle.state();
        let mut members = self.ring(&list, sweep.referrer, sweep.through).await?.members;
        // Seats are freed last, so that none is offered to another of the ring.
        members.sort_by_key(|id| list.entry(*id).is_some_and(|entry| entry.status.holds_seats()));
        self.sweep(handle, sweep, members, Action::Disqualify).await
    }

    /// Gives one verdict on all of a referrer's held referrals, and says how many there were.
    pub async fn review_referrals(self, handle: &ListHandle, sweep: Sweep, verdict: Verdict) -> Result<usize> {
        let was_shown = |id: &EntryId| sweep.through.is_none_or(|newest| *id <= newest);
        let held = handle.state().held_referrals_of(sweep.referrer).take_while(was_shown).collect();
        self.sweep(handle, sweep, held, Action::ReviewReferral(verdict)).await
    }

    /// Runs to its end even if this future is dropped. One that fails midway can be asked for again, and does the rest.
    async fn sweep(self, handle: &ListHandle, sweep: Sweep, entries: Vec<EntryId>, action: Action) -> Result<usize> {
        let Sweep { actor, note, idempotency, .. } = sweep;
        check_prose("reason", note.as_deref().unwrap_or_default().trim(), limit::NOTE)?;
        match self.engine.first_outcome(idempotency).await?.transpose()? {
            Some(Outcome::Swept { count }) => return Ok(count),
            Some(_) => return Err(Error::KeyReused),
            None => {}
        }
        let (engine, handle) = (self.engine.clone(), handle.clone());
        run_to_end(async move {
            // A ring is mostly made-up addresses, and mail to those harms the sender.
            let new_request = if matches!(action, Action::Disqualify) { Request::silent } else { Request::new };
            let request =
                |&id: &EntryId| new_request(actor, Command::Entry { id, action: action.clone(), note: note.clone() });
            let mut count = 0;
            for step in entries.chunks(STEP) {
                let answers = handle.submit_in_order(step.iter().map(request).collect()).await;
                for answer in answers.unwrap_or_else(|error| vec![Err(error)]) {
                    let decided = answer.map_err(|error| if count > 0 { error.after_commit() } else { error })?;
                    count += usize::from(matches!(decided.outcome, Outcome::Entry { effect: Effect::Changed, .. }));
                }
            }
            let now = engine.now();
            let remembered = engine.write(move |tx| {
                let mut replays = Replays::fetch(tx, None, now)?;
                let _outcome = replays.remember(idempotency, Ok(Outcome::Swept { count }));
                replays.store(tx, idempotency.and_then(|key| key.list), now)
            });
            remembered.await.map(|()| count).map_err(Error::after_commit)
        })
        .await
    }
}
