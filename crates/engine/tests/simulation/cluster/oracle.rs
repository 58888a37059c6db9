//! One faultless list, which takes each committed command alone and holds every step to the naive model.

use std::collections::{BTreeSet, HashMap};
use std::mem::take;
use std::sync::Arc;

use seatline_core::{
    Actor, Batch, Changes, Command, EntryId, Event, Head, ListId, Moment, Outcome, Preset, Rare, RefusalCode,
    Rejection, Time,
};
use seatline_engine::{Idempotency, Request};
use seatline_store::{Digest, Loaded, MessageFilter, Result, Store, Transaction, Version};

use super::promises::Promises;
use super::trace;
use crate::harness::{List, STAFF, head};
use crate::rows::Rows;
use crate::{Decided, Scenario, check_nothing_is_left_to_grant, comparable, model, replies};

#[derive(Debug, PartialEq)]
pub enum Expected {
    First(Decided),
    Replay(Decided),
    KeyReused,
}

#[derive(Clone)]
pub struct Oracle<'a> {
    scenario: &'a Scenario,
    pub list: List,
    pub id: ListId,
    /// Every one that has been committed, oldest first.
    versions: Vec<Version>,
    /// Those that were committed, and then lost in a rewind.
    lost_versions: Vec<Version>,
    promises: Promises,
    first_answers: HashMap<Digest, (Digest, Decided)>,
    /// Entries that have changed since they were last compared with the database's.
    changed: BTreeSet<EntryId>,
}

impl<'a> Oracle<'a> {
    /// Makes the list, here and in the store.
    pub fn found(store: &Store, scenario: &'a Scenario, preset: Preset) -> Self {
        let founded = store.write(|tx| {
            let id = tx.site().new_list_id()?;
            let head = Head { id, slug: format!("list-{id}"), ..head(preset) };
            let moment = Moment { now: head.created_at, entropy: [0; 16] };
            let (list, changes) = Batch::founding(head.clone(), STAFF, moment).expect("a valid head").finish();
            Ok((tx.commit_batch(&list, &changes, Version::default(), 1, moment.now)?, head))
        });
        let (version, head) = founded.expect("a new list");
        let (id, list) = (head.id, List::with_head(head));
        Self {
            scenario,
            list,
            id,
            versions: vec![version],
            lost_versions: Vec::new(),
            promises: Promises::default(),
            first_answers: HashMap::new(),
            changed: BTreeSet::new(),
        }
    }

    pub fn rewind_to(&mut self, earlier: Self) {
        let lost = std::mem::replace(self, earlier);
        self.lost_versions = [lost.lost_versions, lost.versions].concat();
    }

    /// Asks the database itself whether a batch has been committed, and if so decides the same one.
    pub fn follow(&mut self, tx: &Transaction<'_>, now: Time, requests: &[&Request]) -> Result<Option<Vec<Expected>>> {
        let (version, latest) = (tx.version(self.id)?.expect("the list"), self.versions[self.versions.len() - 1]);
        if version == latest {
            return Ok(None);
        }
        assert_eq!(version.count, latest.count + 1, "a turn commits one batch at most");
        self.versions.push(version);

        (self.list.now, self.list.state) = (now, self.list.rows.load());
        self.step(None);
        let expected = requests.iter().map(|request| self.answer(request)).collect();
        check_nothing_is_left_to_grant(&self.list);
        self.compare_changed_entries(tx)?;
        Ok(Some(expected))
    }

    fn answer(&mut self, Request { actor, command, idempotency, .. }: &Request) -> Expected {
        match idempotency.and_then(|given| Some((given, self.first_answers.get(&given.key)?))) {
            Some((given, (fingerprint, _))) if given.fingerprint != *fingerprint => return Expected::KeyReused,
            Some((_, (_, first))) => {
                return Expected::Replay(comparable(first.clone().map(|first| self.as_of_now(first))));
            }
            None => {}
        }
        let decided = comparable(self.step(Some((*actor, command))).expect("an answer"));
        let is_kept = match &decided {
            Ok(_) => true,
            Err(Rejection::Refused(refusals)) => refusals.iter().all(|refusal| refusal.code != RefusalCode::NotOpen),
            Err(_) => false,
        };
        if let Some(Idempotency { key, fingerprint, .. }) = idempotency.filter(|_| is_kept) {
            self.first_answers.insert(key, (fingerprint, decided.clone()));
        }
        Expected::First(decided)
    }

    /// A replay shows nothing personal that the entry no longer has.
    fn as_of_now(&self, mut first: Outcome) -> Outcome {
        if let Outcome::Entry { entry, position, .. } = &mut first {
            let (now, entry) = (&self.list.rows.entries[&entry.id], Arc::make_mut(entry));
            let (blocks, passes) = (entry.blocks().into(), entry.passes().into());
            (entry.person, entry.rare) =
                (now.person, Rare::new(blocks, passes, now.group().map(Into::into), entry.milestone()));
            if now.is_erased() {
                (*entry, *position) = (now.clone(), None);
            }
        }
        first
    }

    /// One command, or else whatever is due. Earlier events and messages are set aside meanwhile, because the model
    /// copies the rows and needs only the new ones.
    fn step(&mut self, request: Option<(Actor, &Command)>) -> Option<Decided> {
        let mut batch = self.list.batch();
        assert!(batch.catch_up(), "a small list is never more than one batch behind");
        assert!(request.is_none_or(|(_, command)| !batch.must_wait(command)), "{request:?} was not kept back");
        let decided = request.map(|(actor, command)| self.list.decide(&mut batch, actor, command.clone()));
        let (state, changes) = batch.finish();
        request.zip(decided.as_ref()).inspect(|(request, decided)| trace(format_args!("  {request:?}: {decided:?}")));
        changes.events.iter().for_each(|event| trace(format_args!("    {event:?}")));
        let rows = &mut self.list.rows;
        let (events, messages) = (take(&mut rows.events), take(&mut rows.messages));
        let before = (changes != Changes::default() || state.progress() != rows.progress).then(|| rows.clone());
        rows.commit(&state, &changes);

        if let Some((request, decided)) = request.zip(decided.as_ref()) {
            assert!(decided.is_ok() || before.is_none(), "{request:?} was refused, and changed something");
            replies::check(before.as_ref().unwrap_or(rows), rows, request, decided);
            (self.scenario.check_answer)(before.as_ref().unwrap_or(rows), request.1, decided);
        }
        if let Some(before) = &before {
            (self.scenario.check_step)(before, rows);
            self.promises.check(before, rows, request.zip(decided.as_ref()));
        }

        (rows.events, rows.messages) = (events, messages);
        rows.events.extend(changes.events);
        rows.messages.extend(changes.messages);
        self.changed.extend(changes.entries.keys());
        self.list.state = state;
        decided
    }

    /// An entry's random values are whatever the node drew for it.
    fn compare_changed_entries(&mut self, tx: &Transaction<'_>) -> Result<()> {
        let changed = Vec::from_iter(take(&mut self.changed));
        let stored = if changed.is_empty() { Vec::new() } else { tx.entries(self.id, &changed)? };
        assert_eq!(stored.len(), changed.len(), "the database lacks some of entries {changed:?}");
        for stored in stored {
            let own = self.list.rows.entries.get_mut(&stored.id).expect("an entry that was asked for");
            assert_eq!(own.nonce.0 == 0, stored.nonce.0 == 0, "whether entry {} is erased", own.id);
            (own.nonce, own.code) = (stored.nonce, stored.code);
            assert_eq!(*own, stored, "the stored entry");
        }
        Ok(())
    }

    /// Says whether it is the latest state. Any other must at least have been committed.
    pub fn check_published(&self, published: &Loaded) -> bool {
        let was_committed =
            self.versions.contains(&published.version) || self.lost_versions.contains(&published.version);
        assert!(was_committed, "readers were shown a state that was never committed");
        let is_latest = self.versions.last() == Some(&published.version);
        if is_latest {
            model::check_answers(&published.list, &self.list.rows);
        }
        is_latest
    }

    /// The database holds exactly what the faultless list does.
    pub fn check_stored(self, tx: &Transaction<'_>) -> Result<Rows> {
        assert!(self.check_published(&tx.load(self.id)?.expect("the list")));
        assert_eq!(tx.audit(self.id)?, []);
        let rows = self.list.rows;

        let events = tx.events_by_id(self.id, &Vec::from_iter(1..=rows.progress.events + 1))?;
        // Erasure takes notes away.
        let without_notes =
            |events: &[Event]| Vec::from_iter(events.iter().map(|it| Event { note: None, ..it.clone() }));
        assert_eq!(without_notes(&events), without_notes(&rows.events));

        let newest = tx.outbox().messages(&MessageFilter::default(), rows.messages.len() + 1)?;
        let messages = newest.iter().rev().filter(|queued| queued.list == self.id).map(|queued| queued.message);
        assert_eq!(Vec::from_iter(messages), rows.messages);
        Ok(rows)
    }
}
