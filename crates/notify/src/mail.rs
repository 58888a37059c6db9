//! From outbox rows to finished mail. Addresses, words and links exist only from here on, never in the outbox.

use std::collections::BTreeMap;

use askama::Template;
use seatline_core::{Accent, Email, Entry, List, ListId};
use seatline_engine::{Engine, Links, Result};
use seatline_store::Queued;

use crate::letter::Letter;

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
    /// `None` if there is no address to write to.
    pub mail: Option<Mail>,
    /// Whether it is still true, and wanted.
    pub is_owed: bool,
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
        let (contacts, consenting) =
            engine.read(move |tx| Ok((tx.contacts(id, &people)?, tx.consenting(id, &optional)?))).await?;
        for (index, queued) in messages {
            let message = &queued.message;
            let entry = message.about.entry().and_then(|entry| entries.get(&entry)).map(|entry| &**entry);
            let person = entry.map(|entry| entry.person).or(message.about.person()).and_then(|id| list.person(id));
            let mail = person.filter(|_| !entry.is_some_and(Entry::is_erased)).and_then(|person| {
                let letter = match entry {
                    Some(entry) => Letter::about_entry(links, &list, entry, message),
                    None => Letter::about_person(links, &list, person, message),
                };
                Some(lay_out(&list, letter?, contacts.get(&person.id)?.email.clone()?))
            });
            let is_allowed = !message.kind.needs_consent() || entry.is_some_and(|entry| consenting.contains(&entry.id));
            let is_owed = is_allowed && person.is_some_and(|person| message.is_owed(entry, person, engine.now()));
            composed.insert(index, Composed { queued, list_slug: list.head().slug.clone(), mail, is_owed });
        }
    }
    Ok(composed.into_values().collect())
}

fn lay_out(list: &List, letter: Letter, to: Email) -> Mail {
    lay_out_in(list.settings().accent_color.unwrap_or_default(), letter, to)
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
