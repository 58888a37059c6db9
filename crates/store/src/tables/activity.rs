//! What staff, keys and the command line have done: `actions` and their share of `events`, as one record.
//!
//! Each list's events by each kind of actor are one run of an index, and so are the actions. A page merges the few
//! runs that reach into it, and so costs the same however long the record is.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use seatline_core::{Actor, EntryId, EventKind, Facts, ListId, Revision, Time};

use crate::Result;
use crate::parts::HistoryTables;
use crate::sql::values;

/// The condition of the index `events_by_staff`, which a query must repeat to use it.
const BY_STAFF: &str =
    "actor IN ('staff', 'key', 'command_line') AND coalesce(reason, '') <> 'imported' AND kind <> 'queued'";

/// A place in the record, which is ordered by these fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub millis: i64,
    /// The list, for an event, and zero for an action.
    pub source: u32,
    pub id: i64,
}

impl Mark {
    pub const END: Self = Self { millis: i64::MAX, source: 0, id: 0 };

    /// Among this source's rows of the same instant, those before the mark have ids below this.
    fn id_bound(self, source: u32) -> i64 {
        match source.cmp(&self.source) {
            std::cmp::Ordering::Less => i64::MAX,
            std::cmp::Ordering::Equal => self.id,
            std::cmp::Ordering::Greater => 0,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.millis, self.source, self.id)
    }
}

impl FromStr for Mark {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.splitn(3, '.');
        let mut mark = || {
            let (millis, source, id) = (parts.next()?, parts.next()?, parts.next()?);
            Some(Self { millis: millis.parse().ok()?, source: source.parse().ok()?, id: id.parse().ok()? })
        };
        mark().ok_or("is not a place in the record")
    }
}

pub struct Activity {
    pub mark: Mark,
    pub actor: Actor,
    pub list: Option<ListId>,
    pub what: What,
}

pub enum What {
    Action(String),
    Event(Act),
}

/// An event that staff caused.
pub struct Act {
    pub sequence: u64,
    pub kind: EventKind,
    pub entry: Option<EntryId>,
    /// Its code.
    pub pool: Option<String>,
    pub positions: Option<(u32, u32)>,
    pub revisions: Vec<Revision>,
    pub is_silent: bool,
    pub note: Option<String>,
}

impl Activity {
    /// The kinds of actor whose actions are in the record. The system's own are the sign-ins that it refused.
    pub const ACTORS: [&str; 5] = ["staff", "key", "command_line", "faculty", "system"];

    pub fn act(&self) -> Option<&Act> {
        if let What::Event(act) = &self.what { Some(act) } else { None }
    }

    pub fn at(&self) -> Time {
        Time::from_millis(self.mark.millis)
    }
}

impl HistoryTables<'_> {
    /// Newest first, on one list or on the whole site, by these kinds of actor.
    pub fn activity(&self, list: Option<ListId>, actors: &[&str], before: Mark, limit: usize) -> Result<Vec<Activity>> {
        let (mut items, mut runs) = (Vec::new(), Vec::new());
        for &actor in actors {
            items.extend(self.actions_by(list, actor, before, limit)?);
            runs.extend(self.latest_events_by(list, actor, before)?.into_iter().map(|(at, list)| (at, list, actor)));
        }
        runs.sort_by_key(|run| Reverse(*run));
        let keep_newest = |items: &mut Vec<Activity>| {
            items.sort_by_key(|item| Reverse(item.mark));
            items.truncate(limit);
            items.last().filter(|_| items.len() == limit).map_or(0, |item| item.mark.millis)
        };
        let mut floor = keep_newest(&mut items);
        for (latest, list, actor) in runs {
            if latest < floor {
                break;
            }
            items.extend(self.events_by(list, actor, floor, before, limit)?);
            floor = keep_newest(&mut items);
        }
        Ok(items)
    }

    fn actions_by(&self, list: Option<ListId>, actor: &str, before: Mark, limit: usize) -> Result<Vec<Activity>> {
        let parameters = values![actor, before.millis, before.id_bound(0), limit, list];
        let (on_list, used) = if list.is_some() { ("list_id = ?5 AND", 5) } else { ("", 4) };
        let statement = format!(
            "SELECT at, id, actor, actor_id, list_id, what FROM actions
             WHERE {on_list} actor = ?1 AND (at, id) < (?2, ?3) ORDER BY at DESC, id DESC LIMIT ?4"
        );
        self.tx.all(&statement, &parameters[..used], |row| {
            let mark = Mark { millis: row.take()?, source: 0, id: row.take()? };
            Ok(Activity { mark, actor: row.actor()?, list: row.take()?, what: What::Action(row.take()?) })
        })
    }

    fn latest_events_by(&self, list: Option<ListId>, actor: &str, before: Mark) -> Result<Vec<(i64, ListId)>> {
        let statement = format!(
            "SELECT (SELECT at FROM events WHERE list_id = lists.id AND actor = ?1 AND {BY_STAFF} AND at <= ?2
                     ORDER BY at DESC LIMIT 1), id
             FROM lists WHERE id = coalesce(?3, id)"
        );
        let latest: Vec<_> = self.tx.all(&statement, &values![actor, before.millis, list], |row| {
            Ok(row.take::<Option<i64>>()?.zip(row.take::<Option<ListId>>()?))
        })?;
        Ok(latest.into_iter().flatten().collect())
    }

    fn events_by(&self, list: ListId, actor: &str, floor: i64, before: Mark, limit: usize) -> Result<Vec<Activity>> {
        let statement = format!(
            "SELECT at, id, actor, actor_id, kind, entry_id,
                 (SELECT code FROM pools WHERE pools.list_id = events.list_id AND pools.id = events.pool_id),
                 position_before, position_after, facts,
                 (SELECT text FROM notes WHERE notes.list_id = events.list_id AND notes.event_id = events.id),
                 coalesce(sequence, id)
             FROM events WHERE list_id = ?1 AND actor = ?2 AND {BY_STAFF} AND at >= ?3 AND (at, id) < (?4, ?5)
             ORDER BY at DESC, id DESC LIMIT ?6"
        );
        self.tx.all(
            &statement,
            &values![list, actor, floor, before.millis, before.id_bound(list.get()), limit],
            |row| {
                let (mark, actor) = (Mark { millis: row.take()?, source: list.get(), id: row.take()? }, row.actor()?);
                let (kind, entry, pool) = (row.take()?, row.take()?, row.take()?);
                let positions = row.take::<Option<u32>>()?.zip(row.take::<Option<u32>>()?);
                let Facts { revisions, is_silent, .. } = row.json()?;
                let (revisions, note) = (revisions.into(), row.take()?);
                let what = What::Event(Act {
                    sequence: row.take()?,
                    kind,
                    entry,
                    pool,
                    positions,
                    revisions,
                    is_silent,
                    note,
                });
                Ok(Activity { mark, actor, list: Some(list), what })
            },
        )
    }
}
