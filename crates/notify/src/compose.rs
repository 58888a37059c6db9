//! From outbox rows to finished mail and texts. Addresses, words and links exist only from here on, never in the outbox.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use seatline_core::MessageKind::{AddressChanged, MissedOffers};
use seatline_core::{
    Channel, Contact, Entry, EntryId, Event, EventKind, GuestField, List, ListId, Message, MessageKind, Offer,
    OfferState, Person, PersonId, PoolId, PublicId, Recipient, Rejection, Status, Time,
};
use seatline_engine::{Engine, Error, Links, Result};
use seatline_store::{Announcement, Content, Queued, Script, Transaction, Wording};
use seatline_words::{ENGLISH, Words};

use crate::announcements::{self, script_for};
use crate::letter::Letter;
use crate::mail::lay_out;
use crate::moves::Moves;
use crate::particulars::Particulars;
use crate::templates::Own;
use crate::{Mail, Text, calendar, templates, texts};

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
    /// Unless it goes to another address than theirs.
    pub(crate) person: Option<PersonId>,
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
    moves: Moves,
    /// Those that messages are of, by their ids.
    events: HashMap<u64, Event>,
    announcements: HashMap<u32, Content>,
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
        let occasions = |is_meant: fn(MessageKind) -> bool| {
            BTreeSet::from_iter(
                messages.iter().filter(|message| is_meant(message.kind)).map(|message| message.occasion),
            )
        };
        let announced =
            occasions(MessageKind::is_announced).into_iter().map(|number| tx.announcements().find(id, number));
        let announced: Vec<_> = announced.filter_map(Result::transpose).collect::<Result<_, _>>()?;
        let names_anyone = |it: &Announcement| {
            let mut scripts = it.content.translations.values().chain([&it.content.script]);
            scripts.any(|script| script.body.contains("name"))
        };
        let may_use_names = !own_mails.is_empty() || has_applicants || announced.iter().any(names_anyone);
        let events = Vec::from_iter(occasions(MessageKind::is_of_an_event).into_iter().map(u64::from));
        let events = if events.is_empty() { Vec::new() } else { tx.events_by_id(id, &events)? };
        let has_texts = messages.iter().any(|message| message.channel == Channel::Sms);
        Ok(Self {
            entries: entries.into_iter().map(|entry| (entry.id, Arc::new(entry))).collect(),
            contacts: tx.contacts(id, &people)?,
            consenting: tx.consenting(id, &optional)?,
            proven: if may_use_names { proven_addresses(tx, id, &subjects)? } else { HashSet::new() },
            own_texts: Own(if has_texts { tx.outbox().text_templates(id)? } else { BTreeMap::new() }),
            own_mails: Own(own_mails),
            moves: Moves::read(tx, id, messages)?,
            events: events.into_iter().map(|event| (event.id, event)).collect(),
            announcements: announced.into_iter().map(|it| (it.number, it.content)).collect(),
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
        let moved = |person: &Person| self.rows.moves.of(ENGLISH, &self.list, person.id, &message, now);
        let moved = person.filter(|_| message.kind == MessageKind::Rescheduled).map(moved);
        let write = || match person.and_then(|person| self.addressee(links, &message, entry, person, deadline, now)) {
            Some((contact, particulars)) if message.channel == Channel::Sms => {
                let deadline = deadline.or(moved.as_ref().and_then(|moved| moved.deadline));
                (None, self.text(&message, deadline, contact, particulars, now))
            }
            Some((contact, particulars)) => {
                let calendar = entry.and_then(|entry| self.calendar(particulars.words, entry, &message, now));
                (self.mail(links, &message, contact, particulars).map(|mail| Mail { calendar, ..mail }), None)
            }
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
            is_owed: is_allowed
                && moved.is_none_or(|moved| !moved.paragraphs.is_empty())
                && person.is_some_and(|person| message.is_owed(entry, person, now)),
            could_be_mailed: message.kind.may_fall_back() && person.is_some_and(|person| person.has(Channel::Email)),
            deadline,
            has_panicked,
            person: person.map(|it| it.id).filter(|_| !matches!(message.kind, AddressChanged | MissedOffers)),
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
        now: Time,
    ) -> Option<(&Contact, Particulars)> {
        let contact = self.rows.contacts.get(&person.id)?;
        let (head, chosen) = (self.list.head(), person.signer().and_then(|signer| signer.language()));
        let wanted = Words::for_messages(&head.settings, chosen.or(contact.language.as_ref()));
        let words = match message.channel {
            _ if message.kind.is_announced() => {
                script_for(head, self.rows.announcements.get(&message.occasion)?, wanted).0
            }
            Channel::Sms => self.rows.own_texts.language_for(head, message.kind, wanted),
            Channel::Email => self.rows.own_mails.language_for(head, message.kind, wanted),
        };
        let mut particulars = match entry {
            Some(entry) if entry.is_erased() => None,
            Some(entry) => Particulars::of_entry(links, words, &self.list, entry, message, deadline),
            None => Particulars::of_person(links, words, &self.list, person, message, now),
        }?;
        if message.kind == MessageKind::Rescheduled {
            let moved = self.rows.moves.of(words, &self.list, person.id, message, now);
            (particulars.changes, particulars.starts_at) = (moved.paragraphs.join("\n\n"), moved.starts_at);
            particulars.deadline = moved.deadline.map(|at| words.when(head.time_zone.at(at))).unwrap_or_default();
        }
        if let Some((event, entry)) = self.event_of(message).zip(entry) {
            particulars.changes = words.changed_request(&self.list, entry, &event.facts).unwrap_or_default();
            particulars.note = event.note.clone().filter(|_| message.kind == MessageKind::Note).unwrap_or_default();
        }
        if message.kind == AddressChanged {
            return Some((contact, particulars));
        }
        if person.student.is_some() || entry.is_some_and(|entry| self.rows.proven.contains(&entry.id)) {
            particulars.name = contact.name.clone().unwrap_or_default();
            particulars.applicant = contact.applicant.clone().unwrap_or_default();
        }
        Some((contact, particulars))
    }

    fn event_of(&self, message: &Message) -> Option<&Event> {
        self.rows.events.get(&message.occasion.into()).filter(|_| message.kind.is_of_an_event())
    }

    fn script_of(&self, message: &Message, words: Words) -> Option<&Script> {
        let content = self.rows.announcements.get(&message.occasion).filter(|_| message.kind.is_announced())?;
        Some(script_for(self.list.head(), content, words).1)
    }

    fn mail(&self, links: &Links, message: &Message, contact: &Contact, particulars: Particulars) -> Option<Mail> {
        let (head, kind, words) = (self.list.head(), particulars.kind, particulars.words);
        let to = match kind {
            MissedOffers => head.settings.alert_email.clone(),
            AddressChanged => self.event_of(message)?.note.as_ref()?.parse().ok(),
            _ => contact.email.clone(),
        };
        let announced = self.script_of(message, words).map(announcements::wording);
        let filled =
            templates::fill_or_default(head, &particulars, announced.as_ref().or(self.rows.own_mails.get(kind, words)));
        Some(lay_out(links, head, Letter::new(head, particulars, filled), to?))
    }

    /// For a message that makes, moves or ends a guest's booking.
    fn calendar(&self, words: Words, entry: &Entry, message: &Message, now: Time) -> Option<String> {
        let was_booked =
            entry.joined_at.is_some() || entry.offer.as_ref().is_some_and(|it| it.state == OfferState::Accepted);
        let lost = PoolId::new(message.occasion).filter(|_| was_booked && entry.status != Status::Joined);
        let pools = match message.kind {
            MessageKind::Joined | MessageKind::Rescheduled if entry.status == Status::Joined => entry.granted.to_vec(),
            MessageKind::BookingCancelled | MessageKind::PoolCancelled => Vec::from_iter(lost),
            _ => return None,
        };
        calendar::of_booking(words, &self.list, entry, &pools, now)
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
        let announced = self.script_of(message, particulars.words).map(|script| texts::words::announcing(&script.body));
        let own = announced.as_ref().or(own);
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
        EventKind::Created if event.actor.is_staff() && event.status != Some(Status::Unconfirmed) => {
            proven.extend(event.entry)
        }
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
