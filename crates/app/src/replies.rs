//! What guests text back. Staff see every reply, and a clear yes or no answers the open offer.

use seatline_core::{
    Action, Channel, Entry, EntryId, List, ListId, OfferReach, OfferState, Phone, Status, Time, limit,
};
use seatline_engine::{Engine, Error, Idempotency, Result};
use seatline_store::{MessageState, Transaction};
use seatline_words::Words;

use crate::{Caller, Identity, entries};

/// How many of an entry's messages are looked through for its latest text.
const LOOKED_BACK: usize = 20;

/// An entry whose person has the number.
struct Candidate {
    list: ListId,
    entry: Entry,
    last_texted: Option<Time>,
}

impl Candidate {
    /// The number of its open offer, if a text has told of that.
    fn texted_offer(&self) -> Option<u32> {
        let offer = self.entry.offer.as_ref().filter(|offer| offer.state == OfferState::Open)?;
        (offer.channel == Some(Channel::Sms) && offer.reach != OfferReach::Pending).then_some(offer.number)
    }
}

fn candidates(tx: &Transaction<'_>, number: &Phone) -> seatline_store::Result<Vec<Candidate>> {
    let mut found = Vec::new();
    for (list, person) in tx.recipients().with_number(number)? {
        for entry in tx.recipients().entries_of(list, [person])? {
            // Anyone can type a number, and must not get to read what its owner texts.
            if entry.is_erased() || entry.status == Status::Unconfirmed {
                continue;
            }
            let messages = tx.outbox().messages_about(list, entry.id, LOOKED_BACK)?.into_iter();
            let texts = messages.filter(|it| it.message.channel == Channel::Sms && it.state == MessageState::Sent);
            let last_texted = texts.map(|it| it.finished_at.unwrap_or(it.message.at)).max();
            found.push(Candidate { list, entry, last_texted });
        }
    }
    Ok(found)
}

/// The reply goes to the entry that was texted last. It answers an offer only if the number has just one, since
/// otherwise nobody can tell which is meant.
pub async fn hear(engine: &Engine, from: Phone, body: &str, idempotency: Option<Idempotency>) -> Result<()> {
    let words: Vec<_> = body.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty()).collect();
    let text: String = words.join(" ").chars().take(limit::NOTE).collect();
    let found = engine.read(move |tx| candidates(tx, &from)).await?;
    let offered: Vec<_> = found.iter().filter(|it| it.texted_offer().is_some()).collect();
    let known = found.iter().filter(|it| it.last_texted.is_some() || it.entry.status.is_live());
    let latest = known.max_by_key(|it| (it.texted_offer().is_some(), it.last_texted, it.entry.signup_time));
    let Some(meant) = latest.filter(|_| !text.is_empty()) else { return Ok(()) };

    let list = engine.list_by_id(meant.list).await?;
    let act = async |step: usize, id: EntryId, action: Action, note: Option<String>| {
        let idempotency = idempotency.map(|key| Idempotency { list: Some(meant.list), ..key.of_step(step) });
        let guest = Caller { engine, list: &list, identity: Identity::Guest, idempotency, guards: None };
        match guest.run(entries::act(id, action, note)).await {
            Ok(_) | Err(Error::Rejected(_)) => Ok(()),
            Err(error) => Err(error),
        }
    };
    act(0, meant.entry.id, Action::Reply, Some(text.clone())).await?;
    let offer = meant.texted_offer().filter(|_| offered.len() == 1);
    match offer.and_then(|offer| answer(&list.state(), &text, offer)) {
        Some(action) => act(1, meant.entry.id, action, None).await,
        None => Ok(()),
    }
}

/// A yes seats nobody at a door, where the host does that, and opens no account on the operator's own site.
fn answer(list: &List, text: &str, offer: u32) -> Option<Action> {
    let (settings, offer) = (list.settings(), Some(offer));
    // "Yes?" is a question.
    let word = text.trim_matches(['.', '!', '¡', '。', '！', ' ']).to_lowercase();
    let languages = Words::offered(settings);
    let is_one_of = |all: fn(Words) -> String| languages.iter().any(|it| all(*it).split(' ').any(|own| own == word));
    if is_one_of(Words::reply_no) {
        Some(Action::Decline { offer })
    } else {
        let can_accept = !settings.host_stand && settings.activation_url.is_none();
        (can_accept && is_one_of(Words::reply_yes)).then_some(Action::Accept { offer })
    }
}
