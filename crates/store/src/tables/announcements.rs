//! `announcements`, and the messages that are made from them.

use std::collections::BTreeMap;

use seatline_core::{Channel, Language, ListId, Message, MessageKind, PersonId, Segment, Time, words};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::parts::AnnouncementTables;
use crate::sql::{Conflict, Row, Table, values};
use crate::value::{Json, Value};
use crate::{MessageState, Result};

const ANNOUNCEMENTS: Table = Table {
    name: "announcements",
    key_columns: 2,
    columns: &[
        "list_id",
        "number",
        "person_id",
        "content",
        "state",
        "created_at",
        "send_at",
        "recipients",
        "reached",
        "queued",
    ],
};

/// These two are spelled as their partial indexes are, which is what lets SQLite use those.
const IS_UNFINISHED: &str = "(state = 'scheduled' OR state = 'sending')";
const ITS_MESSAGES: &str = "list_id = ?1 AND occasion = ?2 AND (kind = 'announcement' OR kind = 'news')";

words! {
    pub enum AnnouncementKind {
        /// About what people hold or wait for. It goes to those who have unsubscribed too.
        Service = "service",
        /// It goes only by mail, to those who gave their consent and have not unsubscribed.
        News = "news",
    }
}

impl AnnouncementKind {
    pub fn of_messages(self) -> MessageKind {
        if self == Self::News { MessageKind::News } else { MessageKind::Announcement }
    }
}

words! {
    pub enum AnnouncementState {
        Scheduled = "scheduled",
        Sending = "sending",
        Sent = "sent",
        Stopped = "stopped",
    }
}

/// An announcement's words in one language. Both are templates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Script {
    pub subject: String,
    pub body: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content {
    pub kind: AnnouncementKind,
    /// In the list's own language.
    pub script: Script,
    pub translations: BTreeMap<Language, Script>,
    pub filter: Segment,
    /// What is tried first. `None` is what the list's other messages go by.
    pub channel: Option<Channel>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Announcement {
    pub list: ListId,
    /// Counts a list's announcements from one.
    pub number: u32,
    /// The one person whom it is for.
    pub person: Option<PersonId>,
    pub content: Content,
    /// `Sent` once all of its messages are made, whatever has become of them.
    pub state: AnnouncementState,
    pub created_at: Time,
    pub send_at: Time,
    /// As counted when it was written.
    pub recipients: usize,
    /// How many of the list's people have been looked at, and how many messages were made for them.
    pub reached: usize,
    pub queued: usize,
}

/// What has become of an announcement's messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = AnnouncementProgress)]
pub struct Progress {
    pub sent: usize,
    pub pending: usize,
    pub failed: usize,
    /// Stopped, or no longer wanted when their turn came.
    pub dropped: usize,
}

fn read_announcement(row: &mut Row<'_>) -> Result<Announcement> {
    Ok(Announcement {
        list: row.take()?,
        number: row.take()?,
        person: row.take()?,
        content: row.take::<Json<_>>()?.0,
        state: row.take()?,
        created_at: row.take()?,
        send_at: row.take()?,
        recipients: row.take()?,
        reached: row.take()?,
        queued: row.take()?,
    })
}

impl AnnouncementTables<'_> {
    /// Gives it the list's next number.
    pub fn add(&self, new: &Announcement) -> Result<u32> {
        let Announcement { list, person, content, state, created_at, send_at, recipients, reached, queued, .. } = new;
        self.tx.lock(*list)?;
        let statement = "SELECT max(number) FROM announcements WHERE list_id = ?1";
        let number =
            self.tx.one(statement, &values![*list], |row| row.take::<Option<u32>>())?.flatten().unwrap_or(0) + 1;
        let row = values![
            *list,
            number,
            *person,
            Json(content),
            *state,
            *created_at,
            *send_at,
            *recipients,
            *reached,
            *queued
        ];
        self.tx.put(&ANNOUNCEMENTS, Conflict::Fail, [row]).map(|()| number)
    }

    fn select(&self, rest: &str, parameters: &[Value<'_>]) -> Result<Vec<Announcement>> {
        let statement = format!("SELECT {} FROM announcements WHERE {rest}", ANNOUNCEMENTS.select(0));
        self.tx.all(&statement, parameters, read_announcement)
    }

    pub fn find(&self, list: ListId, number: u32) -> Result<Option<Announcement>> {
        Ok(self.select("list_id = ?1 AND number = ?2", &values![list, number])?.pop())
    }

    /// Newest first.
    pub fn page(&self, list: ListId, before: Option<u32>, limit: usize) -> Result<Vec<Announcement>> {
        self.select(
            "list_id = ?1 AND number < ?2 ORDER BY number DESC LIMIT ?3",
            &values![list, before.unwrap_or(u32::MAX), limit],
        )
    }

    /// Those of any list that have messages left to make.
    pub fn due(&self, now: Time) -> Result<Vec<Announcement>> {
        self.select(&format!("{IS_UNFINISHED} AND send_at <= ?1 ORDER BY send_at"), &values![now])
    }

    pub fn count(&self, of: &Announcement, state: MessageState) -> Result<usize> {
        let statement = format!("SELECT count(*) FROM messages WHERE {ITS_MESSAGES} AND state = ?3");
        Ok(self.tx.one(&statement, &values![of.list, of.number, state], |row| row.take())?.unwrap_or(0))
    }

    /// Those that were sent are not counted, since they are many and are pruned in time.
    pub fn progress(&self, of: &Announcement) -> Result<Progress> {
        let (pending, failed) = (self.count(of, MessageState::Pending)?, self.count(of, MessageState::Failed)?);
        let dropped = self.count(of, MessageState::Dropped)?;
        Ok(Progress { sent: of.queued.saturating_sub(pending + failed + dropped), pending, failed, dropped })
    }

    /// Queues the messages for the next people, unless another node has done so or staff have stopped it.
    pub fn advance(&self, from: &Announcement, reached: usize, is_last: bool, messages: &[Message]) -> Result<bool> {
        // The earlier stretches' pages are never read again, and would fill the cache.
        self.tx.sql.free_cache()?;
        let state = if is_last { AnnouncementState::Sent } else { AnnouncementState::Sending };
        let statement = format!(
            "UPDATE announcements SET state = ?4, reached = ?5, queued = queued + ?6
             WHERE list_id = ?1 AND number = ?2 AND reached = ?3 AND {IS_UNFINISHED}"
        );
        let parameters = values![from.list, from.number, from.reached, state, reached, messages.len()];
        let is_ours = self.tx.sql.execute(&statement, &parameters)? == 1;
        if is_ours {
            self.tx.outbox().put_messages(from.list, messages)?;
        }
        Ok(is_ours)
    }

    /// False if there was nothing left to stop. A message that is with a mail server at this moment still goes.
    pub fn stop(&self, list: ListId, number: u32, now: Time) -> Result<bool> {
        let stop = |condition: &str| {
            let statement = format!(
                "UPDATE announcements SET state = 'stopped' WHERE list_id = ?1 AND number = ?2 AND {condition}"
            );
            self.tx.sql.execute(&statement, &values![list, number])
        };
        let was_unfinished = stop(IS_UNFINISHED)? > 0;
        let statement = format!(
            "UPDATE messages SET state = 'dropped', finished_at = ?3 WHERE {ITS_MESSAGES} AND state = 'pending'"
        );
        let had_pending = self.tx.sql.execute(&statement, &values![list, number, now])? > 0;
        Ok(had_pending && stop("TRUE").map(|_| true)? || was_unfinished)
    }

    /// What was written to one person is theirs. Its row stays, so that its number names nothing else.
    pub(crate) fn erase_for(&self, list: ListId, people: impl Iterator<Item = PersonId>) -> Result<()> {
        let script = Script { subject: String::new(), body: String::new() };
        let (translations, filter) = Default::default();
        let blank = Content { kind: AnnouncementKind::Service, script, translations, filter, channel: None };
        let statement =
            "UPDATE announcements SET content = ?3, state = CASE state WHEN 'sent' THEN state ELSE 'stopped' END
                         WHERE list_id = ?1 AND person_id = ANY(?2)";
        self.tx.sql.execute(statement, &[list.into(), Value::ids(people), Json(blank).into()]).map(drop)
    }
}
