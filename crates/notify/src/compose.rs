//! From outbox rows to finished mail and texts. Addresses, words and links exist only from here on, never in the outbox.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use seatline_core::{
    Action, Actor, Channel, Command, Contact, Entry, EntryId, EventKind, GuestField, List, ListId, Message,
    MessageKind, Offer, Person, PersonId, Recipient, Time,
};
use seatline_engine::{Engine, Links, Request, Result};
use seatline_store::{Queued, Transaction, Wording};

use crate::letter::Letter;
use crate::mail::lay_out;
use crate::particulars::Particulars;
use crate::{Mail, Text, templates, texts};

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

/// Writes out messages as things stand now, in the order given.
pub async fn compose(engine: &Engine, links: &Links, messages: Vec<Queued>) -> Result<Vec<Composed>> {
    let mut by_list: BTreeMap<ListId, Vec<(usize, Queued)>> = BTreeMap::new();
    for (index, queued) in messages.into_iter().enumerate() {
        by_list.entry(queued.list).or_default().push((index, queued));
    }
    let mut composed = BTreeMap::new();
    for (id, messages) in by_list {
        let material =
            Material::gather(engine, id, messages.iter().map(|(_, queued)| queued.message).collect()).await?;
        for (index, queued) in messages {
            composed.insert(index, material.compose(links, queued, engine.now()));
        }
    }
    Ok(composed.into_values().collect())
}

/// All that it takes to write some of one list's messages.
struct Material {
    list: Arc<List>,
    entries: HashMap<EntryId, Arc<Entry>>,
    contacts: HashMap<PersonId, Contact>,
    consenting: HashSet<EntryId>,
    proven: HashSet<EntryId>,
    own_mails: BTreeMap<MessageKind, Wording>,
    own_texts: BTreeMap<MessageKind, String>,
}

impl Material {
    async fn gather(engine: &Engine, id: ListId, messages: Vec<Message>) -> Result<Self> {
        // Published state may trail the row for a moment, and would then make a true message look false.
        let (list, ()) = engine.read_with(&engine.list_by_id(id).await?, |_| Ok(())).await?;
        let subjects: Vec<_> = messages.iter().filter_map(|message| message.about.entry()).collect();
        let entries = engine.entries(&list, subjects.clone()).await?;
        let gathered = engine.read(move |tx| {
            let people = messages.iter().filter_map(|message| message.about.person());
            let people: Vec<_> = people.chain(entries.values().map(|entry| entry.person)).collect();
            let optional = messages.iter().filter(|message| message.kind.needs_consent());
            let optional: Vec<_> = optional.filter_map(|message| message.about.entry()).collect();
            let own_mails = tx.templates(id)?;
            // The default words use no name but an applicant's.
            let may_use_names = !own_mails.is_empty() || list.settings().asks_for(GuestField::Applicant);
            let has_texts = messages.iter().any(|message| message.channel == Channel::Sms);
            Ok(Self {
                contacts: tx.contacts(id, &people)?,
                consenting: tx.consenting(id, &optional)?,
                proven: if may_use_names { proven_addresses(tx, id, &subjects)? } else { HashSet::new() },
                own_texts: if has_texts { tx.text_templates(id)? } else { BTreeMap::new() },
                own_mails,
                list,
                entries,
            })
        });
        gathered.await
    }

    fn compose(&self, links: &Links, queued: Queued, now: Time) -> Composed {
        let message = queued.message;
        let shared = message.about.entry().and_then(|entry| self.entries.get(&entry));
        let entry = shared.map(Arc::as_ref);
        let person = entry.map(|entry| entry.person).or(message.about.person()).and_then(|id| self.list.person(id));
        let (mail, text) = match person.and_then(|person| self.addressee(links, &message, entry, person)) {
            Some((contact, particulars)) if message.channel == Channel::Sms => {
                (None, self.text(&message, entry, contact, particulars, now))
            }
            Some((contact, particulars)) => (self.mail(contact, particulars), None),
            None => (None, None),
        };
        let is_allowed = !message.kind.needs_consent() || entry.is_some_and(|it| self.consenting.contains(&it.id));
        Composed {
            queued,
            list_slug: self.list.head().slug.clone(),
            mail,
            text,
            is_owed: is_allowed && person.is_some_and(|person| message.is_owed(entry, person, now)),
            could_be_mailed: message.kind.may_fall_back() && person.is_some_and(|person| person.has_email),
            entry: shared.cloned(),
        }
    }

    /// `None` if there is nobody left to write to.
    fn addressee(
        &self,
        links: &Links,
        message: &Message,
        entry: Option<&Entry>,
        person: &Person,
    ) -> Option<(&Contact, Particulars)> {
        let contact = self.contacts.get(&person.id)?;
        let mut particulars = match entry {
            Some(entry) if entry.is_erased() => None,
            Some(entry) => Particulars::of_entry(links, &self.list, entry, message),
            None => Particulars::of_person(links, &self.list, person, message),
        }?;
        if person.student.is_some() || entry.is_some_and(|entry| self.proven.contains(&entry.id)) {
            particulars.name = contact.name.clone().unwrap_or_default();
            particulars.applicant = contact.applicant.clone().unwrap_or_default();
        }
        Some((contact, particulars))
    }

    fn mail(&self, contact: &Contact, particulars: Particulars) -> Option<Mail> {
        let (head, kind) = (self.list.head(), particulars.kind);
        let to = if kind == MessageKind::MissedOffers { &head.settings.alert_email } else { &contact.email };
        let words = templates::fill_or_default(head, &particulars, self.own_mails.get(&kind));
        Some(lay_out(head, Letter::new(head, particulars, words), to.clone()?))
    }

    fn text(
        &self,
        message: &Message,
        entry: Option<&Entry>,
        contact: &Contact,
        particulars: Particulars,
        now: Time,
    ) -> Option<Text> {
        let offer = entry.and_then(|entry| entry.offer.as_ref()).filter(|offer| offer.number == message.occasion);
        let (head, own) = (self.list.head(), self.own_texts.get(&message.kind));
        let body = texts::words::write(head, particulars, offer.map(|offer| offer.deadline), own, now);
        Some(Text::new(head, contact.phone.as_ref()?, body))
    }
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
