//! Writing to many of a list's people at once.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use seatline_core::{Actor, Channel, Fault, Invalid, Language, ListId, Rejection, Role, Segment, Time};
use seatline_engine::{Engine, Links, Result};
use seatline_notify::announcements;
pub use seatline_store::{Announcement, AnnouncementKind, AnnouncementState, Content, Progress, Script};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{Caller, ids};

/// How many of the latest a repeated request's announcement is looked for among.
const LOOKED_BACK: usize = 1_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAnnouncement {
    /// This and `body` are templates, in the list's own language.
    pub subject: String,
    pub body: String,
    pub kind: AnnouncementKind,
    /// Left out, it is everyone on the list.
    pub filter: Option<Segment>,
    /// The id of the one person whom it is for.
    pub person: Option<String>,
    /// A reader whose language is not here gets it in the list's own.
    pub translations: Option<BTreeMap<Language, Script>>,
    /// What is tried first. Left out, it is what the list's other messages go by.
    pub channel: Option<Channel>,
    /// Left out, it is now. It goes to those who are in the filter then.
    pub send_at: Option<Time>,
}

/// An announcement, and what has become of its messages.
pub struct Tracked {
    pub announcement: Announcement,
    pub progress: Progress,
}

impl Tracked {
    /// It is `Sending` for as long as any of its messages waits.
    pub fn state(&self) -> AnnouncementState {
        match self.announcement.state {
            AnnouncementState::Sent if self.progress.pending > 0 => AnnouncementState::Sending,
            state => state,
        }
    }
}

impl Caller<'_> {
    /// Checks it and counts its recipients. Nothing is stored.
    pub async fn draft_announcement(&self, links: &Links, new: NewAnnouncement) -> Result<Announcement> {
        self.staff_with(Role::Manager)?;
        self.drafted(links, new).await
    }

    pub(crate) async fn drafted(&self, links: &Links, new: NewAnnouncement) -> Result<Announcement> {
        let (list, now) = (self.engine.fresh(self.list).await?, self.engine.now());
        if list.settings().archived.is_some() {
            return Err(Rejection::from(Fault::ListArchived).into());
        }
        let unknown = || Invalid::new("person", "is not on this list");
        let person = new.person.map(|id| ids::person(&list, &id).map(|person| person.id).ok_or_else(unknown));
        let content = Content {
            kind: new.kind,
            script: Script { subject: new.subject, body: new.body },
            translations: new.translations.unwrap_or_default(),
            filter: new.filter.unwrap_or_default(),
            channel: new.channel,
        };
        announcements::check(links, &list, &content, now)?;
        let draft = Announcement {
            list: list.head().id,
            number: 0,
            person: person.transpose()?,
            content,
            state: AnnouncementState::Scheduled,
            created_at: now,
            send_at: new.send_at.map_or(now, |time| time.max(now)),
            recipients: 0,
            reached: 0,
            queued: 0,
        };
        Ok(Announcement { recipients: announcements::count(self.engine, list, &draft).await?, ..draft })
    }

    /// Stores a draft. If it is for now, its first messages are in the outbox when this returns.
    pub async fn announce(&self, draft: Announcement) -> Result<Tracked> {
        self.announce_as(self.staff_with(Role::Manager)?, draft).await
    }

    pub(crate) async fn announce_as(&self, actor: Actor, draft: Announcement) -> Result<Tracked> {
        let (now, list) = (self.engine.now(), draft.list);
        let (own, number) = (draft.clone(), Arc::new(AtomicU32::new(0)));
        let given = number.clone();
        let written = self.engine.write_once(self.idempotency, move |tx| {
            let number = tx.announcements().add(&own)?;
            given.store(number, Ordering::Relaxed);
            tx.history().record_action(now, actor, Some(list), &format!("Wrote announcement {number}")).map(Ok)
        });
        written.await?;
        let number = match number.load(Ordering::Relaxed) {
            0 => self.repeated(draft).await?,
            number => {
                if draft.send_at <= now {
                    // If this fails, the worker makes them instead.
                    drop(announcements::advance(self.engine, Announcement { number, ..draft }).await);
                }
                number
            }
        };
        find(self.engine, list, number).await
    }

    /// The number of the announcement that an earlier request with this key made.
    async fn repeated(&self, draft: Announcement) -> Result<u32> {
        let earlier = self.engine.read(move |tx| tx.announcements().page(draft.list, None, LOOKED_BACK)).await?;
        let same = earlier.iter().find(|it| it.person == draft.person && it.content == draft.content);
        Ok(same.ok_or(Rejection::NotFound("announcement"))?.number)
    }

    /// Nobody who has yet to be sent it is. Stopping one that is over changes nothing.
    pub async fn stop_announcement(&self, number: u32) -> Result<Tracked> {
        let (actor, now, list) = (self.staff_with(Role::Manager)?, self.engine.now(), self.list.state().head().id);
        let stopped = self.engine.write(move |tx| {
            if !tx.announcements().stop(list, number, now)? {
                return Ok(());
            }
            tx.history().record_action(now, actor, Some(list), &format!("Stopped announcement {number}"))
        });
        stopped.await?;
        find(self.engine, list, number).await
    }
}

pub async fn find(engine: &Engine, list: ListId, number: u32) -> Result<Tracked> {
    let found = page(engine, list, Some(number.saturating_add(1)), 1).await?.pop();
    Ok(found.filter(|it| it.announcement.number == number).ok_or(Rejection::NotFound("announcement"))?)
}

/// Newest first.
pub async fn page(engine: &Engine, list: ListId, before: Option<u32>, limit: usize) -> Result<Vec<Tracked>> {
    let read = engine.read(move |tx| {
        let tracked =
            |announcement| Ok(Tracked { progress: tx.announcements().progress(&announcement)?, announcement });
        tx.announcements().page(list, before, limit)?.into_iter().map(tracked).collect()
    });
    read.await
}
