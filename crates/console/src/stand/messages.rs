//! Whether the parties who have been called have been sent word of it.

use std::collections::HashMap;
use std::time::Duration;

use seatline_app::records;
use seatline_app::records::{MessageState, Queued};
use seatline_core::{Channel, Entry, EntryId, MessageKind, Offer, Time};
use seatline_http::problem::Result;

use crate::StaffRequest;

/// A message that has waited for longer than this is no use to a host who has a table ready.
const USUAL_DELAY: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unsent {
    OnItsWay,
    /// It is late, and may yet go.
    Stuck,
    /// It has failed, or there is nowhere to send it.
    Lost,
}

pub(super) struct Messages {
    pub unsent: HashMap<EntryId, Unsent>,
    /// What the host is told while a provider takes nothing.
    pub outage: Option<&'static str>,
}

impl Messages {
    pub async fn about<'a>(request: &StaffRequest, entries: impl Iterator<Item = &'a Entry>) -> Result<Self> {
        let (site, list) = (&request.site, request.head().id);
        let called = entries.filter(|_| !request.list.settings().own_notifications);
        let called: Vec<_> = called.filter_map(|entry| Some((entry.id, entry.offer.as_ref()?))).collect();
        let (sends_mail, sends_texts, now) = (site.delivers_mail, site.texts.twilio().is_some(), site.engine.now());
        let ids = called.iter().map(|(id, _)| *id).collect();
        let (down, messages) = records::calls(&site.engine, list, ids).await?;
        let (is_mail_down, are_texts_down) =
            (sends_mail && down.contains(&Channel::Email), sends_texts && down.contains(&Channel::Sms));
        let works = |channel| match channel {
            Channel::Email => sends_mail && !is_mail_down,
            Channel::Sms => sends_texts && !are_texts_down,
        };
        let states = called.iter().zip(&messages);
        let unsent =
            states.filter_map(|((id, offer), messages)| Some((*id, state_of(offer, messages, works, now)?))).collect();
        let outage = match (is_mail_down, are_texts_down) {
            (true, true) => Some("Emails and texts are not going out. Call parties aloud."),
            (true, false) => Some("Emails are not going out. Call aloud any party that is not messaged."),
            (false, true) => Some("Texts are not going out. Call aloud any party that is not messaged."),
            (false, false) => None,
        };
        Ok(Self { unsent, outage })
    }
}

/// `None` once a message about the offer has gone.
fn state_of(offer: &Offer, messages: &[Queued], works: impl Fn(Channel) -> bool, now: Time) -> Option<Unsent> {
    let own =
        || messages.iter().filter(|it| it.message.kind == MessageKind::Offer && it.message.occasion == offer.number);
    if offer.channel.is_some() && own().any(|queued| queued.state == MessageState::Sent) {
        return None;
    }
    let is_prompt = |queued: &Queued| {
        queued.attempts == 0 && works(queued.message.channel) && now.since(offer.invited_at) < USUAL_DELAY
    };
    Some(match own().find(|queued| queued.state == MessageState::Pending) {
        Some(queued) if is_prompt(queued) => Unsent::OnItsWay,
        Some(_) => Unsent::Stuck,
        None => Unsent::Lost,
    })
}
