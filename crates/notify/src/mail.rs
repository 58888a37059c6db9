//! From outbox rows to finished mail and texts. Addresses, words and links exist only from here on, never in the outbox.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use askama::Template;
use seatline_core::{
    Accent, Action, Actor, Channel, Command, Email, Entry, EntryId, EventKind, GuestField, Head, ListId, MessageKind,
    Offer, Recipient,
};
use seatline_engine::{Engine, Links, Request, Result};
use seatline_store::{Queued, Transaction};

use crate::letter::Letter;
use crate::particulars::Particulars;
use crate::{Text, templates, texts};

#[derive(Clone, Debug)]
pub struct Mail {
    pub to: Email,
    /// The sender's name, where the configured address has none.
    pub list_name: String,
    pub subject: String,
    pub text: String,
    pub html: String,
    pub unsubscribe_url: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Composed {
    pub queued: Queued,
    pub list_slug: String,
    /// The one of these that suits its channel is there, unless there is nobody to send it to.
    pub mail: Option<Mail>,
    pub text: Option<Text>,
    /// Whether it is still true, and wanted.
    pub is_owed: bool,
    pub(crate) could_be_mailed: bool,
    entry: Option<Arc<Entry>>,
}

impl Composed {
    pub fn recipient(&self) -> Option<Recipient> {
        let number = || self.text.as_ref().map(|text| Recipient::Number(text.to.clone()));
        self.mail.as_ref().map(|mail| Recipient::Address(mail.to.clone())).or_else(number)
    }

    /// The offer that it tells of, if that is still the entry's latest.
    pub(crate) fn offer(&self) -> Option<&Offer> {
        let (message, offer) = (&self.queued.message, self.entry.as_ref()?.offer.as_deref()?);
        (message.kind.is_about_an_open_offer() && offer.number == message.occasion).then_some(offer)
    }

    /// Puts the channel on its offer's record. A reminder counts only if nothing got through before it.
    ///
    /// A failure is only logged: the message has gone, and failing to record that would send it again.
    pub(crate) async fn went_by(&self, engine: &Engine, channel: Option<Channel>) {
        let Some((entry, offer)) = self.entry.as_ref().zip(self.offer()) else { return };
        if offer.channel == channel || self.queued.message.kind == MessageKind::Reminder && offer.channel.is_some() {
            return;
        }
        let action = Action::Reroute { offer: offer.number, channel };
        let request = Request::new(Actor::System, Command::Entry { id: entry.id, action, note: None });
        if let Err(error) = async { engine.list_by_id(self.queued.list).await?.submit(request).await }.await {
            tracing::error!(message_id = self.queued.id.0, %error, "an offer's channel could not be recorded");
        }
    }
}

#[derive(Template)]
#[template(path = "mail.txt")]
struct TextPart<'a> {
    letter: &'a Letter,
}

#[derive(Template)]
#[template(path = "mail.html")]
struct HtmlPart<'a> {
    letter: &'a Letter,
    accent: Accent,
}

/// Writes out messages as things stand now, in the order given.
pub async fn compose(engine: &Engine, links: &Links, messages: Vec<Queued>) -> Result<Vec<Composed>> {
    let mut by_list: BTreeMap<ListId, Vec<(usize, Queued)>> = BTreeMap::new();
    for (index, queued) in messages.into_iter().enumerate() {
        by_list.entry(queued.list).or_default().push((index, queued));
    }
    let mut composed = BTreeMap::new();
    for (id, messages) in by_list {
        // Published state may trail the row for a moment, and would then make a true message look false.
        let (list, ()) = engine.read_with(&engine.list_by_id(id).await?, |_| Ok(())).await?;
        let subjects: Vec<_> = messages.iter().map(|(_, queued)| queued.message.about).collect();
        let entries =
            engine.entries(&list, subjects.iter().filter_map(|about| about.entry()).collect::<Vec<_>>()).await?;
        let people: Vec<_> = entries
            .values()
            .map(|entry| entry.person)
            .chain(subjects.iter().filter_map(|about| about.person()))
            .collect();
        let optional = messages.iter().map(|(_, queued)| queued.message).filter(|message| message.kind.needs_consent());
        let optional: Vec<_> = optional.filter_map(|message| message.about.entry()).collect();
        let entry_ids: Vec<_> = entries.keys().copied().collect();
        let has_applicants = list.settings().asks_for(GuestField::Applicant);
        let has_texts = messages.iter().any(|(_, queued)| queued.message.channel == Channel::Sms);
        let stored = engine.read(move |tx| {
            let templates = tx.templates(id)?;
            // The default words use no name but an applicant's.
            let proven = if templates.is_empty() && !has_applicants {
                HashSet::new()
            } else {
                proven_addresses(tx, id, &entry_ids)?
            };
            let own_texts = if has_texts { tx.text_templates(id)? } else { BTreeMap::new() };
            Ok((tx.contacts(id, &people)?, tx.consenting(id, &optional)?, templates, own_texts, proven))
        });
        let (contacts, consenting, templates, own_texts, proven) = stored.await?;
        for (index, queued) in messages {
            let message = &queued.message;
            let shared = message.about.entry().and_then(|entry| entries.get(&entry)).cloned();
            let entry = shared.as_deref();
            let person = entry.map(|entry| entry.person).or(message.about.person()).and_then(|id| list.person(id));
            let known = person.filter(|_| !entry.is_some_and(Entry::is_erased)).and_then(|person| {
                let contact = contacts.get(&person.id)?;
                let mut particulars = match entry {
                    Some(entry) => Particulars::of_entry(links, &list, entry, message),
                    None => Particulars::of_person(links, &list, person, message),
                }?;
                if person.student.is_some() || entry.is_some_and(|entry| proven.contains(&entry.id)) {
                    particulars.name = contact.name.clone().unwrap_or_default();
                    particulars.applicant = contact.applicant.clone().unwrap_or_default();
                }
                Some((contact, particulars))
            });
            let (for_text, for_mail) = if message.channel == Channel::Sms { (known, None) } else { (None, known) };
            let text = for_text.and_then(|(contact, particulars)| {
                let offer = entry.and_then(|entry| entry.offer.as_ref()).filter(|it| it.number == message.occasion);
                let (deadline, own) = (offer.map(|offer| offer.deadline), own_texts.get(&message.kind));
                let body = texts::words::write(list.head(), particulars, deadline, own, engine.now());
                Some(Text::new(list.head(), contact.phone.as_ref()?, body))
            });
            let mail = for_mail.and_then(|(contact, particulars)| {
                let words = templates::fill_or_default(list.head(), &particulars, templates.get(&message.kind));
                let to = if message.kind == MessageKind::MissedOffers {
                    &list.settings().alert_email
                } else {
                    &contact.email
                };
                Some(lay_out(list.head(), Letter::new(list.head(), particulars, words), to.clone()?))
            });
            let is_allowed = !message.kind.needs_consent() || entry.is_some_and(|entry| consenting.contains(&entry.id));
            let is_owed = is_allowed && person.is_some_and(|person| message.is_owed(entry, person, engine.now()));
            let could_be_mailed = message.kind.may_fall_back() && person.is_some_and(|person| person.has_email);
            let list_slug = list.head().slug.clone();
            composed.insert(index, Composed { queued, list_slug, mail, text, is_owed, could_be_mailed, entry: shared });
        }
    }
    Ok(composed.into_values().collect())
}

/// The entries whose address is known to belong to whoever filled in the form: its owner confirmed it, or staff put it
/// straight in line. An entry's status does not tell, since a list may ask for no confirmation, and staff may invite
/// someone who gave none.
fn proven_addresses(
    tx: &Transaction<'_>,
    list: ListId,
    entries: &[EntryId],
) -> seatline_store::Result<HashSet<EntryId>> {
    let (mut proven, mut entered_by_staff) = (HashSet::new(), HashSet::new());
    tx.each_event_of(list, entries, |event| match event.kind {
        EventKind::Created if event.actor.is_staff() => entered_by_staff.extend([(event.entry, event.at)]),
        EventKind::Confirmed => proven.extend(event.entry),
        EventKind::Queued | EventKind::Joined | EventKind::Invited
            if entered_by_staff.contains(&(event.entry, event.at)) =>
        {
            proven.extend(event.entry)
        }
        _ => {}
    })?;
    Ok(proven)
}

pub(crate) fn lay_out(head: &Head, letter: Letter, to: Email) -> Mail {
    lay_out_in(head.settings.accent_color.unwrap_or_default(), letter, to)
}

pub(crate) fn lay_out_in(accent: Accent, letter: Letter, to: Email) -> Mail {
    Mail {
        to,
        text: TextPart { letter: &letter }.to_string(),
        html: HtmlPart { letter: &letter, accent }.to_string(),
        list_name: letter.list_name,
        subject: letter.subject,
        unsubscribe_url: letter.unsubscribe_url,
    }
}
