//! What a message about a new time or place says has changed.

use std::collections::BTreeMap;

use seatline_core::{Event, List, ListId, Message, MessageKind, PersonId, PoolId, PoolSpec, Status, Time, limit};
use seatline_store::Transaction;
use seatline_words::Words;

/// The events that moved pools, by the `occasion` of their messages.
pub(crate) struct Moves(BTreeMap<u32, Vec<Event>>);

/// One person's share of a change, as things stand now.
#[derive(Default)]
pub(crate) struct Moved {
    /// A paragraph for each pool. Empty if all have moved back, or are no longer theirs.
    pub paragraphs: Vec<String>,
    pub starts_at: Option<Time>,
    /// Of an offer of one of them.
    pub deadline: Option<Time>,
}

impl Moves {
    pub fn read(tx: &Transaction<'_>, list: ListId, messages: &[Message]) -> seatline_store::Result<Self> {
        let mut moves = BTreeMap::new();
        for message in messages.iter().filter(|message| message.kind == MessageKind::Rescheduled) {
            if moves.contains_key(&message.occasion) {
                continue;
            }
            // A command saves its pools one after another, before it changes any entry.
            let events = tx.events_after(list, u64::from(message.occasion).saturating_sub(1), limit::BULK_STEP)?;
            let own = events.into_iter().take_while(|event| event.at == message.at && event.entry.is_none());
            moves.insert(message.occasion, own.filter(|event| event.facts.was.is_some()).collect());
        }
        Ok(Self(moves))
    }

    pub fn of(&self, words: Words, list: &List, person: PersonId, message: &Message, now: Time) -> Moved {
        let as_it_was = |event: &Event| -> Option<(PoolId, PoolSpec)> {
            Some((event.pool?, list.pool(event.pool?).spec.with_schedule(*event.facts.was.clone()?)))
        };
        let mut old =
            BTreeMap::from_iter(self.0.get(&message.occasion).into_iter().flatten().rev().filter_map(as_it_was));
        old.retain(|id, was| was.schedule() != list.pool(*id).spec.schedule() && !list.is_cancelled(*id));
        let (mut moved, mut pools) = (Moved::default(), Vec::new());
        for entry in list.entries_of(person).filter(|entry| entry.status != Status::Unconfirmed) {
            for pool in list.moves_concerning(entry, &old) {
                pools.extend((!pools.contains(&pool)).then_some(pool));
                let offer = entry.open_offer(None, now).ok();
                moved.deadline = moved.deadline.or(offer.map(|offer| list.deadline_to_tell(offer, now)));
            }
        }
        moved.starts_at = pools.iter().find_map(|pool| list.pool(*pool).spec.starts_at);
        moved.paragraphs = pools.iter().map(|pool| words.moved(list, *pool, &old[pool])).collect();
        moved
    }
}
