//! Putting what came of offers' messages on the offers' own records.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use seatline_core::{Action, Actor, Channel, Command, ListId, MessageKind};
use seatline_engine::{Engine, Error, Result};
use seatline_store::MessageId;

use crate::Composed;

/// A list that is busy for longer must not keep other lists' messages from being recorded.
const TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) const UNRECORDED: &str = "It did not get through, and that could not yet be noted on its offer";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Taken(Channel),
    /// A text that mail takes over.
    HandedToMail,
    Undeliverable,
}

/// Gives the messages whose offers may not have been changed. Those must stay pending, to be recorded again.
pub(crate) async fn record(engine: &Engine, fates: Vec<(&Composed, Fate)>) -> HashSet<MessageId> {
    let mut by_list: BTreeMap<ListId, (Vec<MessageId>, Vec<Command>)> = BTreeMap::new();
    for (message, fate) in fates {
        for command in commands(message, fate) {
            let (ids, commands) = by_list.entry(message.queued.list).or_default();
            ids.push(message.queued.id);
            commands.push(command);
        }
    }
    let submit = |(list, (ids, commands))| {
        (ids, tokio::spawn(tokio::time::timeout(TIMEOUT, submit(engine.clone(), list, commands))))
    };
    let mut unrecorded = HashSet::new();
    for (ids, submitted) in by_list.into_iter().map(submit).collect::<Vec<_>>() {
        if !matches!(submitted.await, Ok(Ok(Ok(()) | Err(Error::Rejected(_))))) {
            tracing::warn!(messages = ids.len(), "what came of some offers' messages will be recorded later");
            unrecorded.extend(ids);
        }
    }
    unrecorded
}

/// A rejection means that the list or the entry is gone, and nothing is left to record.
async fn submit(engine: Engine, list: ListId, commands: Vec<Command>) -> Result<()> {
    let results = engine.list_by_id(list).await?.submit_each(Actor::System, commands, None).await?;
    results.into_iter().filter_map(Result::err).find(|error| !matches!(error, Error::Rejected(_))).map_or(Ok(()), Err)
}

/// A reminder counts only if nothing got through before it.
fn commands(message: &Composed, fate: Fate) -> Vec<Command> {
    let Some((id, offer)) = message.queued.message.about.entry().zip(message.offer()) else { return Vec::new() };
    let channel = match fate {
        Fate::Taken(channel) => Some(channel),
        Fate::HandedToMail => Some(Channel::Email),
        Fate::Undeliverable if !message.is_owed => return Vec::new(),
        Fate::Undeliverable => None,
    };
    if offer.channel == channel || message.queued.message.kind == MessageKind::Reminder && offer.channel.is_some() {
        return Vec::new();
    }
    vec![Command::Entry { id, action: Action::Reroute { offer: offer.number, channel }, note: None }]
}
