//! A line for every entry and offer that a list has ever had.
//!
//! Events tell which entries have changed, and supply what a row forgets, such as that it was once boosted. All else
//! is read from the rows, so that imported entries have their own times. Reading anything twice changes nothing, and
//! a ledger that has followed a list is the same as one built afresh.

use std::collections::BTreeMap;

use seatline_core::{Channel, EntryId, EventKind, Head, OfferState, Progress, Reason, Settings, Status, Time, Utm};
use seatline_store::{PastEntry, PastEvent, PastOffer, Result, Transaction};
use serde_json::Value;

use super::dictionary::{Bundles, Words};
use super::question::{Origin, cohort_fields};

const ENTRIES_PER_QUERY: usize = 2_000;

#[derive(Clone, Copy)]
pub(super) struct EntryLine {
    pub signup_time: Time,
    /// Its first offer or seat.
    served_at: Option<Time>,
    /// Its first seat, as far as the events know.
    seated_at: Option<Time>,
    pub bundle: u32,
    pub origins: [u16; Origin::ALL.len()],
    pub tier: i16,
    pub status: Status,
    /// Of its first offer.
    pub channel: Option<Channel>,
    is_imported: bool,
    pub is_referred: bool,
    /// Its referral awaits review, or was rejected.
    pub is_doubted: bool,
    pub was_confirmed: bool,
    pub was_offered: bool,
    pub was_seated: bool,
    pub was_expedited: bool,
}

impl EntryLine {
    const BLANK: Self = Self {
        signup_time: Time::EARLIEST,
        served_at: None,
        seated_at: None,
        bundle: 0,
        origins: [0; Origin::ALL.len()],
        tier: 0,
        status: Status::Unconfirmed,
        channel: None,
        is_imported: false,
        is_referred: false,
        is_doubted: false,
        was_confirmed: false,
        was_offered: false,
        was_seated: false,
        was_expedited: false,
    };

    /// When its wait ended. An import that lacks that time gives the signup's, which must not pass for no wait at all.
    pub fn wait_ended_at(&self) -> Option<Time> {
        self.served_at.filter(|at| !self.is_imported || *at > self.signup_time)
    }
}

#[derive(Clone, Copy)]
pub(super) struct OfferLine {
    pub invited_at: Time,
    pub bundle: u32,
    pub state: OfferState,
    pub channel: Option<Channel>,
}

/// Every entry's answer to one question on the form.
pub(super) struct Column {
    pub key: String,
    pub words: Words,
    pub answers: Vec<u16>,
}

#[derive(Default)]
pub(super) struct Ledger {
    /// The last event read, and its time, by which a database that has gone back in time is found out.
    read_until: (u64, Option<Time>),
    pub entries: Vec<EntryLine>,
    pub offers: BTreeMap<(EntryId, u32), OfferLine>,
    pub bundles: Bundles,
    pub origins: [Words; Origin::ALL.len()],
    pub fields: Vec<Column>,
}

pub(super) fn field_keys(settings: &Settings) -> Vec<String> {
    let mut keys: Vec<_> = cohort_fields(settings).map(|field| field.key.clone()).collect();
    keys.sort();
    keys
}

fn earliest(first: Option<Time>, second: Option<Time>) -> Option<Time> {
    first.into_iter().chain(second).min()
}

impl Ledger {
    pub fn catch_up(&mut self, tx: &Transaction<'_>, head: &Head, progress: Progress) -> Result<()> {
        let keys = field_keys(&head.settings);
        let (last, last_time) = self.read_until;
        if !self.fields.iter().map(|column| &column.key).eq(&keys)
            || tx.history().time_of_event(head.id, last)? != last_time
        {
            let column = |key| Column { key, words: Words::default(), answers: Vec::new() };
            *self = Self { fields: keys.into_iter().map(column).collect(), ..Self::default() };
        }
        if self.read_until.0 == progress.events {
            return Ok(());
        }
        self.entries.resize(progress.entries as usize, EntryLine::BLANK);
        self.fields.iter_mut().for_each(|column| column.answers.resize(progress.entries as usize, 0));

        let mut changed = Vec::new();
        tx.history().each_past_event(head.id, self.read_until.0, |event| {
            changed.extend((changed.last() != Some(&event.entry)).then_some(event.entry));
            self.note_event(&event);
        })?;
        changed.sort_unstable();
        changed.dedup();
        for ids in changed.chunks(ENTRIES_PER_QUERY) {
            tx.history().each_past_entry(head.id, ids, !self.fields.is_empty(), |entry| self.note_entry(entry))?;
            tx.history().each_past_offer(head.id, ids, |offer| self.note_offer(&offer))?;
        }
        self.read_until = (progress.events, tx.history().time_of_event(head.id, progress.events)?);
        Ok(())
    }

    fn note_event(&mut self, event: &PastEvent) {
        let Some(line) = self.entries.get_mut(event.entry.index()) else { return };
        let is_imported = event.reason == Some(Reason::Imported);
        line.is_imported |= is_imported && event.kind == EventKind::Created;
        line.was_confirmed |= match event.status {
            None | Some(Status::Unconfirmed) => false,
            Some(status) => status.is_live() || is_imported,
        };
        let jumped = event.reason == Some(Reason::Chosen) && event.position_before.is_some_and(|position| position > 1);
        line.was_expedited |= jumped || event.facts.priority_boost.is_some_and(|boost| boost > 0);
        if event.kind == EventKind::Joined && !is_imported {
            line.seated_at = earliest(line.seated_at, Some(event.at));
        }
        if !event.facts.granted.is_empty() {
            line.bundle = self.bundles.number_of(&event.facts.granted);
        }
    }

    fn note_entry(&mut self, entry: PastEntry) {
        let Some(line) = self.entries.get_mut(entry.id.index()) else { return };
        (line.signup_time, line.status, line.tier) = (entry.signup_time, entry.status, entry.tier);
        line.served_at = earliest(line.seated_at, entry.joined_at);
        line.was_seated = line.served_at.is_some() || matches!(entry.status, Status::Joined | Status::Finished);
        line.was_expedited |= entry.boost > 0;
        (line.is_referred, line.is_doubted) = (entry.referrer.is_some(), entry.referral_hold.is_some());
        if !entry.pools.is_empty() {
            line.bundle = self.bundles.number_of(&entry.pools);
        }
        let Utm { source, medium, campaign, term, content } = entry.utm;
        let origins = [entry.source.or_else(|| source.clone()), campaign, source, medium, term, content];
        line.origins = std::array::from_fn(|index| self.origins[index].number_of(origins[index].as_deref()));
        for column in &mut self.fields {
            column.answers[entry.id.index()] = match entry.metadata.get(&column.key) {
                None | Some(Value::Null) => column.words.number_of(None),
                Some(Value::String(text)) => column.words.number_of(Some(text)),
                Some(other) => column.words.number_of(Some(&other.to_string())),
            };
        }
    }

    fn note_offer(&mut self, offer: &PastOffer) {
        let &PastOffer { entry, number, state, channel, invited_at, .. } = offer;
        let Some(line) = self.entries.get_mut(entry.index()) else { return };
        (line.served_at, line.was_offered) = (earliest(line.served_at, Some(invited_at)), true);
        if number == 1 {
            line.channel = channel;
        }
        let bundle = self.bundles.number_of(&offer.pools);
        self.offers.insert((entry, number), OfferLine { invited_at, bundle, state, channel });
    }
}
