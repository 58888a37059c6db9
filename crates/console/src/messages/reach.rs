//! Whether messages are getting through to people, for the staff who look after them. None of it shows a link.

use seatline_app::records;
use seatline_app::records::{MessageState, Queued, TextState};
use seatline_core::{Channel, Contact, Entry, Offer};
use seatline_http::problem::Result;
use seatline_notify::templates::described;
use seatline_notify::texts::{explained, state_of};

use super::delivery;
use crate::StaffRequest;
use crate::entries::called;
use crate::ui::{Cell, Panel, Table, Tone};

const MOST_MESSAGES: usize = 20;
const MOST_UNREACHED: usize = 10;

/// How it went, with the reason if it began as a text.
pub(super) fn channel(queued: &Queued) -> Cell {
    match queued.message.channel {
        Channel::Sms => Cell::text("Text"),
        Channel::Email => {
            let why = queued.text_state.map(|state| format!("In place of a text. {}.", explained(state)));
            Cell::text("Email").note(why)
        }
    }
}

pub(super) fn state(queued: &Queued) -> Cell {
    let text_state = queued.text_state.filter(|_| queued.message.channel == Channel::Sms);
    let badge = match (queued.state, text_state) {
        (MessageState::Sent, Some(TextState::Delivered)) => return Cell::badge("Delivered", Tone::Good),
        (MessageState::Sent, _) => return Cell::badge("Sent", Tone::Good),
        (MessageState::Dropped, Some(state)) => {
            return Cell::badge("Not sent", Tone::Plain).note(Some(explained(state)));
        }
        (MessageState::Dropped, None) => {
            return Cell::badge("Dropped", Tone::Plain).note(Some("No longer true, or not wanted"));
        }
        (MessageState::Pending, _) if queued.attempts == 0 => Cell::badge("Waiting", Tone::Plain),
        (MessageState::Pending, _) => Cell::badge("Retrying", Tone::Warning),
        (MessageState::Failed, _) => Cell::badge("Failed", Tone::Wrong),
    };
    badge.note(queued.last_error.as_ref())
}

/// A number, with whatever keeps texts from it.
pub(crate) async fn phone(request: &StaffRequest, contact: &Contact) -> Result<Cell> {
    let Some(phone) = &contact.phone else { return Ok(Cell::default()) };
    let note = match request.site.texts.opted_out_at(request.head(), phone).await? {
        Some(time) => Some(format!("Opted out of texts on {}. Only their own START undoes it.", request.when(time))),
        None => request.head().textable(phone).err().map(|refusal| explained(state_of(refusal)).to_owned()),
    };
    Ok(Cell::text(phone).note(note))
}

pub(crate) fn warning(entry: &Entry) -> Option<String> {
    let offer = entry.offer.as_ref().filter(|offer| offer.is_unreached())?;
    Some(if offer.is_held() {
        "No message has told them of this offer yet. It is held, and their time to answer has not begun.".into()
    } else {
        "No message has told them of this offer, and none can. Tell them yourself before the deadline, or it goes to \
         the next in line and they keep their place."
            .into()
    })
}

pub(crate) async fn messages_panel(request: &StaffRequest, entry: &Entry) -> Result<Panel> {
    let (list, entry) = (request.head().id, entry.id);
    let messages = records::messages_about(&request.site.engine, list, entry, MOST_MESSAGES).await?;
    let rows = messages.iter().map(|queued| {
        let (kind, written) = (described(queued.message.kind).0, request.when(queued.message.at));
        [Cell::text(kind), channel(queued), Cell::text(written), state(queued)]
    });
    Ok(Panel::new("Messages").table(Table::new(["Message", "By", "Written", "State"], "None yet.").rows(rows)))
}

pub(crate) async fn unreached_panel(request: &StaffRequest) -> Result<Option<Panel>> {
    // A held offer is no news while its message is simply on its way.
    let shows_held = request.list.unreached().len() > 0 && !delivery::warnings(request).await?.is_empty();
    let is_shown = |offer: &Offer| !offer.is_held() || shows_held && offer.announce_at.is_none();
    let unreached = request.list.unreached().filter_map(|id| request.list.entry(id));
    let mut unreached = unreached.filter(|entry| entry.offer.as_deref().is_some_and(is_shown)).cloned();
    let entries: Vec<_> = unreached.by_ref().take(MOST_UNREACHED).collect();
    let has_more = unreached.next().is_some();
    if entries.is_empty() {
        return Ok(None);
    }
    let described = request.site.engine.describe(&request.list, entries).await?;
    let rows = described.iter().map(|described| {
        let entry = &described.entry;
        [
            Cell::text(called(described)).to(request.entry_page(entry.id)),
            Cell::maybe(described.contact.phone.as_ref()),
            match entry.offer.as_ref().filter(|offer| !offer.is_held()) {
                Some(offer) => {
                    Cell::text(request.when(offer.deadline)).note(Some("Then it moves on, and they keep their place"))
                }
                None => Cell::text("Held until its message goes out"),
            },
        ]
    });
    let panel = Panel::new("Offers that reached nobody")
        .say("No text or email has told these people. If you tell someone yourself, say so on their page.")
        .table(Table::new(["Who", "Phone", "Deadline"], "There are none.").rows(rows))
        .call_out(Tone::Plain, has_more.then_some("There are more than these."));
    Ok(Some(panel))
}
