//! From outbox rows to finished mail and texts. Addresses, words and links exist only from here on, never in the outbox.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use seatline_core::{
    Channel, Contact, Entry, EntryId, EventKind, GuestField, List, ListId, Message, MessageKind, Offer, Person,
    PersonId, PublicId, Recipient, Rejection, Time,
};
use seatline_engine::{Engine, Error, Links, Result};
use seatline_store::{Queued, Transaction, Wording};
use seatline_words::Words;

use crate::letter::Letter;
use crate::mail::lay_out;
use crate::particulars::Particulars;
use crate::templates::Own;
use crate::{Mail, Text, templates, texts};

#[derive(Clone, Debug)]
pub struct Composed {
    pub queued: Queued,
    pub list_slug: String,
    /// Of the entry that it is about.
    pub entry_id: Option<PublicId>,
    /// The one of these that suits its channel is there, unless there is nobody to send it to.
    pub mail: Option<Mail>,
    pub text: Option<Text>,
    /// Whether it is still true, and wanted.
    pub is_owed: bool,
    pub(crate) could_be_mailed: bool,
    /// The deadline that it states. For an offer that has yet to reach them, that counts from now.
    pub(crate) deadline: Option<Time>,
    /// Writing it out panicked, so it has neither mail nor text.
    pub(crate) has_panicked: bool,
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

    /// Whether it has already gone out, and is pending only until its offer's record says so.
    pub(crate) fn was_taken(&self) -> bool {
        self.queued.finished_at.is_some()
    }
}

/// Writes out messages as things stand now, in the order given. Those of a list that is gone are left out.
pub async fn compose(engine: &Engine, links: &Links, messages: Vec<Queued>) -> Result<Vec<Composed>> {
    let mut by_list: BTreeMap<ListId, Vec<(usize, Queued)>> = BTreeMap::new();
    for (index, queued) in messages.into_iter().enumerate() {
        by_list.entry(queued.list).or_default().push((index, queued));
    }
    let mut composed = BTreeMap::new();
    for (id, messages) in by_list {
        let wanted = messages.iter().map(|(_, queued)| queued.message).collect();
        let material = match Material::gather(engine, id, wanted).await {
            Err(Error::Rejected(Rejection::NotFound(_))) => continue,
            gathered => gathered?,
        };
        for (index, queued) in messages {
            composed.insert(index, material.compose(links, queued, engine.now()));
        }
    }
    Ok(composed.into_values().collect())
}

/// All that it takes to write some of one list's messages.
struct Material {
    list: Arc<List>,
    rows: Rows,
}

struct Rows {
    entries: HashMap<EntryId, Arc<Entry>>,
    contacts: HashMap<PersonId, Contact>,
    consenting: HashSet<EntryId>,
    proven: HashSet<EntryId>,
    own_mails: Own<Wording>,
    own_texts: Own<String>,
}

impl Rows {
    fn read(
        tx: &Transaction<'_>,
        id: ListId,
        messages: &[Message],
        has_applicants: bool,
    ) -> seatline_store::Result<Self> {
        let subjects: Vec<_> = messages.iter().filter_map(|message| message.about.entry()).collect();
        let entries = tx.entries(id, &subjects)?;
        let people = messages.iter().filter_map(|message| message.about.person());
        let people: Vec<_> = people.chain(entries.iter().map(|entry| entry.person)).collect();
        let optional = messages.iter().filter(|message| message.kind.needs_consent());
        let optional: Vec<_> = optional.filter_map(|message| message.about.entry()).collect();
        let own_mails = tx.outbox().templates(id)?;
        // The default words use no name but an applicant's.
        let may_use_names = !own_mails.is_empty() || has_applicants;
        let has_texts = messages.iter().any(|message| message.channel == Channel::Sms);
        Ok(Self {
            entries: entries.into_iter().map(|entry| (entry.id, Arc::new(entry))).collect(),
            contacts: tx.contacts(id, &people)?,
            consenting: tx.consenting(id, &optional)?,
            proven: if may_use_names { proven_addresses(tx, id, &subjects)? } else { HashSet::new() },
            own_texts: Own(if has_texts { tx.outbox().text_templates(id)? } else { BTreeMap::new() }),
            own_mails: Own(own_mails),
        })
    }
}

impl Material {
    /// The rows and the list are of one moment, so the list has every pool and person that the rows name.
    async fn gather(engine: &Engine, id: ListId, messages: Vec<Message>) -> Result<Self> {
        let handle = engine.list_by_id(id).await?;
        let has_applicants = handle.state().settings().asks_for(GuestField::Applicant);
        let gathered = engine.read_with(&handle, move |tx| Rows::read(tx, id, &messages, has_applicants));
        let (list, rows) = gathered.await?;
        Ok(Self { list, rows })
    }

    fn compose(&self, links: &Links, queued: Queued, now: Time) -> Composed {
        let message = queued.message;
        let shared = message.about.entry().and_then(|id| self.list.entry(id).or(self.rows.entries.get(&id)));
        let entry = shared.map(Arc::as_ref);
        let person = entry.map(|entry| entry.person).or(message.about.person()).and_then(|id| self.list.person(id));
        let offer = entry.and_then(|entry| entry.offer.as_deref()).filter(|offer| offer.number == message.occasion);
        let offer = offer.filter(|_| message.kind.is_about_an_open_offer());
        let deadline = offer.map(|offer| self.list.deadline_to_tell(offer, now));
        let write = || match person.and_then(|person| self.addressee(links, &message, entry, person, deadline)) {
            Some((contact, particulars)) if message.channel == Channel::Sms => {
                (None, self.text(&message, deadline, contact, particulars, now))
            }
            Some((contact, particulars)) => (self.mail(contact, particulars), None),
            None => (None, None),
        };
        let written = catch_unwind(AssertUnwindSafe(write)).ok();
        let has_panicked = written.is_none();
        let (mail, text) = written.unwrap_or_default();
        let is_allowed = !message.kind.needs_consent() || entry.is_some_and(|it| self.rows.consenting.contains(&it.id));
        Composed {
            queued,
            list_slug: self.list.head().slug.clone(),
            entry_id: message.about.entry().map(|id| self.list.entry_id(id)),
            mail,
            text,
            is_owed: is_allowed && person.is_some_and(|person| message.is_owed(entry, person, now)),
            could_be_mailed: message.kind.may_fall_back() && person.is_some_and(|person| person.has_email),
            deadline,
            has_panicked,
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
        deadline: Option<Time>,
    ) -> Option<(&Contact, Particulars)> {
        let contact = self.rows.contacts.get(&person.id)?;
        let (head, chosen) = (self.list.head(), person.student.as_ref().and_then(|student| student.language()));
        let wanted = Words::for_messages(&head.settings, chosen.or(contact.language.as_ref()));
        let words = match message.channel {
            Channel::Sms => self.rows.own_texts.language_for(head, message.kind, wanted),
            Channel::Email => self.rows.own_mails.language_for(head, message.kind, wanted),
        };
        let mut particulars = match entry {
            Some(entry) if entry.is_erased() => None,
            Some(entry) => Particulars::of_entry(links, words, &self.list, entry, message, deadline),
            None => Particulars::of_person(links, words, &self.list, person, message),
        }?;
        if person.student.is_some() || entry.is_some_and(|entry| self.rows.proven.contains(&entry.id)) {
            particulars.name = contact.name.clone().unwrap_or_default();
            particulars.applicant = contact.applicant.clone().unwrap_or_default();
        }
        Some((contact, particulars))
    }

    fn mail(&self, contact: &Contact, particulars: Particulars) -> Option<Mail> {
        let (head, kind) = (self.list.head(), particulars.kind);
        let to = if kind == MessageKind::MissedOffers { &head.settings.alert_email } else { &contact.email };
        let filled = templates::fill_or_default(head, &particulars, self.rows.own_mails.get(kind, particulars.words));
        Some(lay_out(head, Letter::new(head, particulars, filled), to.clone()?))
    }

    fn text(
        &self,
        message: &Message,
        deadline: Option<Time>,
        contact: &Contact,
        particulars: Particulars,
        now: Time,
    ) -> Option<Text> {
        let (head, own) = (self.list.head(), self.rows.own_texts.get(message.kind, particulars.words));
        let body = texts::words::write(head, particulars, deadline, own, now);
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
