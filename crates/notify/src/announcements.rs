//! Turning an announcement into messages, a stretch at a time and only as fast as they go out.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use crate::particulars::Particulars;
use seatline_core::{About, Channel, Email, Head, Invalid, List, Message, MessageKind, Person, Time, input, limit};
use seatline_engine::{Engine, Links, Result, ThrottledLog};
use seatline_store::{
    Announcement, AnnouncementKind, AnnouncementState, Content, MessageState, Script, Transaction, Wording,
};
use seatline_words::Words;

use crate::audience::{Audience, STRETCH};
use crate::worker::isolated;
use crate::{Mail, templates, texts};

const POLL: Duration = Duration::from_millis(500);
/// No more of an announcement's messages are made while this many wait.
const MOST_PENDING: usize = 2_000;

/// Makes the messages of announcements that are due, until the engine shuts down.
pub fn start(engine: Engine) {
    let mut stopping = engine.stopping();
    tokio::spawn(async move {
        let mut log = ThrottledLog::default();
        loop {
            let round = async {
                tokio::time::sleep(POLL).await;
                isolated(advance_all(engine.clone())).await.and_then(|result| result)
            };
            tokio::select! {
                _ = stopping.wait_for(|stopping| *stopping) => return,
                result = round => log.note("sending announcements", &result),
            }
        }
    });
}

/// They take turns, so a long one holds up no other.
async fn advance_all(engine: Engine) -> Result<()> {
    loop {
        let (now, mut has_advanced) = (engine.now(), false);
        for announcement in engine.read(move |tx| tx.announcements().due(now)).await? {
            has_advanced |= advance(&engine, announcement).await?;
        }
        if !has_advanced {
            return Ok(());
        }
    }
}

/// Queues the messages of its next stretch of people. False if enough are waiting already.
pub async fn advance(engine: &Engine, announcement: Announcement) -> Result<bool> {
    let announcement = Arc::new(announcement);
    let own = announcement.clone();
    if engine.read(move |tx| tx.announcements().count(&own, MessageState::Pending)).await? >= MOST_PENDING {
        return Ok(false);
    }
    let list = engine.fresh(&engine.list_by_id(announcement.list).await?).await?;
    if list.settings().archived.is_some() && announcement.state == AnnouncementState::Scheduled {
        let now = engine.now();
        return engine.write(move |tx| tx.announcements().stop(announcement.list, announcement.number, now)).await;
    }
    let all = people_of(&announcement, &list);
    let first = all.start.max(announcement.reached);
    let people = first..all.end.min(first + STRETCH);
    let (reached, is_last) = (people.end, people.end >= all.end);
    let (own, can_text, now) = (announcement.clone(), engine.can_text(), engine.now());
    let messages = engine.read(move |tx| messages_for(tx, &list, &own, people, can_text, now)).await?;
    engine.write(move |tx| tx.announcements().advance(&announcement, reached, is_last, &messages)).await
}

/// How many would get it, as things stand.
pub async fn count(engine: &Engine, list: Arc<List>, announcement: &Announcement) -> Result<usize> {
    const STRETCHES_A_READ: usize = 20;
    let (all, own) = (people_of(announcement, &list), Arc::new(announcement.clone()));
    let (can_text, now, mut count) = (engine.can_text(), engine.now(), 0);
    for first in all.clone().step_by(STRETCH * STRETCHES_A_READ) {
        let (list, own, end) = (list.clone(), own.clone(), all.end);
        let counted = engine.read(move |tx| {
            let starts = (first..end).step_by(STRETCH).take(STRETCHES_A_READ);
            starts
                .map(|start| Ok(messages_for(tx, &list, &own, start..end.min(start + STRETCH), can_text, now)?.len()))
                .sum()
        });
        let counted: usize = counted.await?;
        count += counted;
    }
    Ok(count)
}

/// By their indexes.
fn people_of(announcement: &Announcement, list: &List) -> Range<usize> {
    announcement.person.map_or(0..list.next_person().index(), |person| person.index()..person.index() + 1)
}

fn messages_for(
    tx: &Transaction<'_>,
    list: &List,
    Announcement { content, number, send_at, .. }: &Announcement,
    people: Range<usize>,
    can_text: bool,
    now: Time,
) -> seatline_store::Result<Vec<Message>> {
    let (is_news, kind) = (content.kind == AnnouncementKind::News, content.kind.of_messages());
    let audience = Audience { segment: &content.filter, needs_consent: is_news, as_of: *send_at };
    let preferred = content.channel.unwrap_or(list.settings().channel);
    let may_text = can_text && fits_a_text(content);
    let channel_to = |person: &Person| {
        let channels = [preferred, Channel::Email, Channel::Sms].into_iter();
        channels.filter(|channel| may_text || *channel == Channel::Email).find(|channel| person.has(*channel))
    };
    let message = |(person, entry): (_, Option<_>)| {
        let channel = channel_to(list.person(person).filter(|person| !(is_news && person.unsubscribed))?)?;
        let about = entry.map_or(About::Person(person), About::Entry);
        Some(Message { at: now, kind, channel, about, occasion: *number, position: None })
    };
    Ok(audience.among(tx, list, people)?.into_iter().filter_map(message).collect())
}

/// Whether it can go as a text to those who get texts. A text has no subject, and no name.
pub fn fits_a_text(content: &Content) -> bool {
    let fits = |script: &Script| texts::words::could_be_announced(&script.body);
    content.kind == AnnouncementKind::Service && fits(&content.script) && content.translations.values().all(fits)
}

/// The language that a reader of `wanted` gets it in, and its words there. Nobody gets two languages in one message.
pub fn script_for<'a>(head: &Head, content: &'a Content, wanted: Words) -> (Words, &'a Script) {
    let is_theirs = |language| Words::nearest(language).is_some_and(|words| words.written_as() == wanted.written_as());
    let lists = Words::for_messages(&head.settings, None);
    match content.translations.iter().find(|(language, _)| is_theirs(language)) {
        Some((_, script)) => (wanted, script),
        None if wanted.written_as() == lists.written_as() => (wanted, &content.script),
        None => (lists, &content.script),
    }
}

pub(crate) fn wording(script: &Script) -> Wording {
    Wording { subject: script.subject.clone(), heading: script.subject.clone(), body: script.body.clone() }
}

/// The mail that a reader of `wanted` would get.
pub fn preview(
    links: &Links,
    head: &Head,
    content: &Content,
    wanted: Words,
    to: Email,
    now: Time,
) -> Result<Mail, Invalid> {
    let (words, script) = script_for(head, content, wanted);
    templates::preview(links, words, head, content.kind.of_messages(), &wording(script), to, now)
}

/// The text that a reader of the list's own language would get.
pub fn preview_text(links: &Links, head: &Head, content: &Content, now: Time) -> String {
    let sample = Particulars::sample(links, Words::of(&head.settings), head, MessageKind::Announcement, now);
    texts::words::write(head, sample, None, Some(&texts::words::announcing(&content.script.body)), now)
}

pub fn check(links: &Links, list: &List, content: &Content, now: Time) -> Result<(), Invalid> {
    let (head, kind) = (list.head(), content.kind.of_messages());
    templates::check(links, Words::of(&head.settings), head, kind, &wording(&content.script), now)?;
    input::check_count("translations", content.translations.len(), limit::ITEMS)?;
    for (language, script) in &content.translations {
        let checked =
            templates::check(links, Words::check("translations", language)?, head, kind, &wording(script), now);
        checked.map_err(|invalid| invalid.within(&format!("translations.{language}")))?;
    }
    content.filter.language.iter().try_for_each(|language| Words::check("filter.language", language).map(drop))?;
    if content.channel == Some(Channel::Sms) && !fits_a_text(content) {
        return Err(Invalid::new(
            "channel",
            "can be `sms` only for a `service` announcement that fits a text and has no name in it",
        ));
    }
    content.filter.check(list)
}
