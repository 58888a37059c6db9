//! Putting what came of offers' messages on the offers' own records. That is what starts an offer's window.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use seatline_core::{Action, Actor, Channel, Command, ListId, MessageKind};
use seatline_engine::{Engine, Error, Result};
use seatline_store::MessageId;

use crate::Composed;

/// A list that is busy for longer must not keep other lists' messages from being recorded.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) const UNRECORDED: &str = "It did not get through, and that could not yet be noted on its offer";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Taken(Channel),
    /// A text that mail takes over.
    HandedToMail,
    Undeliverable,
    Dropped,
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
pub(crate) async fn submit(engine: Engine, list: ListId, commands: Vec<Command>) -> Result<()> {
    let results = engine.list_by_id(list).await?.submit_each(Actor::System, commands, None).await?;
    results.into_iter().filter_map(Result::err).find(|error| !matches!(error, Error::Rejected(_))).map_or(Ok(()), Err)
}

fn commands(message: &Composed, fate: Fate) -> Vec<Command> {
    let Some((id, offer)) = message.queued.message.about.entry().zip(message.offer()) else { return Vec::new() };
    let channel = match fate {
        Fate::Taken(channel) => Some(channel),
        Fate::HandedToMail => Some(Channel::Email),
        Fate::Undeliverable => None,
        // The offer would otherwise wait for ever for a message that has nobody to go to.
        Fate::Dropped if offer.is_held() && offer.channel == Some(message.queued.message.channel) => None,
        Fate::Dropped => return Vec::new(),
    };
    // A reminder counts only if nothing got through before it.
    let is_only_a_reminder = message.queued.message.kind == MessageKind::Reminder && offer.channel.is_some();
    let is_rerouted = offer.channel != channel && !is_only_a_reminder;
    let is_reached = matches!(fate, Fate::Taken(_)) && (is_rerouted || offer.is_unreached());
    let reroute = is_rerouted.then_some(Action::Reroute { offer: offer.number, channel });
    let reach = is_reached.then_some(Action::Reach { offer: Some(offer.number) });
    reroute.into_iter().chain(reach).map(|action| Command::Entry { id, action, note: None }).collect()
}
