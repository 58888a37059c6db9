//! Erasing people, on request and by each list's retention schedule.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use seatline_core::{
    Action, Actor, Command, Effect, Entry, EntryId, Head, ListId, Outcome, Period, PersonId, Stage, Time, limit,
};
use seatline_store::{EntryFilter, Transaction};

use crate::throttled_log::ThrottledLog;
use crate::timers::unless_it_panics;
use crate::{Decided, Engine, ListHandle, Request, Result};

/// How soon a new schedule or an unfinished purge is noticed.
const POLL: Duration = Duration::from_secs(2);
/// The longest between two looks at a list, and so the most by which an entry outstays its period.
const LONGEST_REST: Duration = Duration::from_secs(3_600);
const ENTRIES_PER_STEP: usize = 200;
/// No list's backlog keeps the others waiting for longer than this.
const TURN: Duration = Duration::from_secs(1);

/// When each list is next to be looked at, unless its schedule is no longer this one.
type Rests = HashMap<ListId, (Time, Vec<Option<Period>>)>;

fn overdue(tx: &Transaction<'_>, head: &Head, now: Time) -> seatline_store::Result<Vec<EntryId>> {
    let mut entries = Vec::new();
    for stage in Stage::ALL {
        if let Some(cutoff) = head.retention_cutoff(*stage, now) {
            entries.extend(tx.overdue_entries(head.id, *stage, cutoff, ENTRIES_PER_STEP - entries.len())?);
        }
    }
    Ok(entries)
}

fn acting(actor: Actor, id: EntryId, action: Action) -> Request {
    Request::new(actor, Command::Entry { id, action, note: None })
}

impl Engine {
    /// Every entry that a person has had, oldest first.
    pub async fn history(&self, list: ListId, person: PersonId) -> Result<Vec<Entry>> {
        self.read(move |tx| history(tx, list, person)).await
    }

    /// Erases each of a person's entries, and then the person, from the roster too. Live entries go first, since only
    /// they can be refused.
    pub async fn erase_person(&self, handle: &ListHandle, actor: Actor, person: PersonId) -> Result<Decided> {
        let entries = self.history(handle.state().head().id, person).await?;
        let (mut live, ended): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.status.is_live());
        live.sort_by_key(|entry| !entry.status.holds_seats());
        for entry in live {
            handle.submit(acting(actor, entry.id, Action::Erase)).await?;
        }
        // Together, so that they share one reading of the history. Newest first, as each takes its earlier swaps with it.
        for step in ended.rchunks(limit::BULK_STEP) {
            let requests = step.iter().rev().map(|entry| acting(actor, entry.id, Action::Erase)).collect();
            handle.submit_in_order(requests).await?.into_iter().try_for_each(|decided| decided.map(drop))?;
        }
        handle.submit(Request::new(actor, Command::Forget(person))).await
    }

    /// Any number of nodes may do this at once: each list's writer decides afresh whether an entry is due.
    pub(crate) fn start_retention(&self) {
        let (engine, mut stopping) = (self.clone(), self.stopping());
        tokio::spawn(async move {
            let (mut rests, mut log) = (Rests::new(), ThrottledLog::default());
            loop {
                let result = tokio::select! {
                    _ = stopping.wait_for(|stopping| *stopping) => return,
                    result = async { tokio::time::sleep(POLL).await; unless_it_panics(engine.apply_schedules(&mut rests)).await } => result,
                };
                log.note("anonymising old entries", &result);
            }
        });
    }

    async fn apply_schedules(&self, rests: &mut Rests) -> Result<()> {
        let mut result = self.blocking(|engine| Ok(engine.0.store.finish_purge()?)).await;
        for head in self.read(|tx| tx.heads(None, usize::MAX)).await? {
            let (id, now) = (head.id, self.now());
            let schedule: Vec<_> = Stage::ALL.iter().map(|stage| head.settings.keeps(*stage).cloned()).collect();
            let Some(shortest) = schedule.iter().flatten().map(Period::duration).min() else { continue };
            if rests.get(&id).is_some_and(|(until, known)| now < *until && *known == schedule) {
                continue;
            }
            match self.anonymise(head).await {
                Ok(true) => drop(rests.insert(id, (now.plus(LONGEST_REST.min(shortest / 100)), schedule))),
                Ok(false) => {}
                Err(error) => result = Err(error),
            }
        }
        result
    }

    /// True once nothing is left. The list is loaded only if something is due.
    async fn anonymise(&self, head: Head) -> Result<bool> {
        let began = Instant::now();
        while began.elapsed() < TURN {
            let (own_head, now) = (head.clone(), self.now());
            let due = self.read(move |tx| overdue(tx, &own_head, now)).await?;
            if due.is_empty() {
                return Ok(true);
            }
            let requests = due.into_iter().map(|id| acting(Actor::System, id, Action::Anonymise)).collect();
            let mut has_moved = false;
            for decided in self.list_by_id(head.id).await?.submit_in_order(requests).await? {
                has_moved |= matches!(decided?.outcome, Outcome::Entry { effect: Effect::Changed, .. });
            }
            // Another node got there first, and will see it through.
            if !has_moved {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub(crate) fn history(tx: &Transaction<'_>, list: ListId, person: PersonId) -> seatline_store::Result<Vec<Entry>> {
    tx.find_entries(list, EntryFilter { person: Some(person), ..EntryFilter::default() }, usize::MAX)
}
