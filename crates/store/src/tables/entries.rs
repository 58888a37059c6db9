//! `entries`, with the `grants` that they hold and the `offers` made to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use seatline_core::{Ask, Choice, Entry, EntryChange, EntryId, ListId, Offer, PersonId, Place, PoolId, Rare, Status};

use super::Only;
use crate::sql::{Clause, Conflict, Row, Table, values};
use crate::value::{Json, Value};
use crate::{Result, Transaction};

#[rustfmt::skip]
const ENTRIES: Table = Table {
    name: "entries",
    key_columns: 2,
    columns: &[
        "list_id", "id", "person_id", "status", "pools", "wants", "party_size", "credits", "instead_of", "tier", "rank", "place",
        "drawn",
        "priority_boost", "referral_count", "referrer_id", "credited", "referral_hold",
        "referral_code", "nonce", "replaces_id",
        "entered_by", "entered_by_id", "signup_time", "joined_at", "ended_at", "end_reason", "lapses", "blocks",
        "passes", "group_reservation_id", "milestone", "annotated", "offer_count",
    ],
};

const GRANTS: Table =
    Table { name: "grants", key_columns: 3, columns: &["list_id", "entry_id", "pool_id", "party_size"] };

const OFFERS: Table = Table {
    name: "offers",
    key_columns: 3,
    columns: &[
        "list_id",
        "entry_id",
        "number",
        "state",
        "pools",
        "channel",
        "invited_at",
        "deadline",
        "responded_at",
        "announce_at",
        "remind_at",
        "reach",
        "by_hand",
        "held_by",
    ],
};

#[derive(Clone, Copy, Debug, Default)]
pub struct EntryFilter {
    pub status: Option<Status>,
    /// Asked for, or granted.
    pub pool: Option<PoolId>,
    pub person: Option<PersonId>,
    pub after: Option<EntryId>,
}

fn entry_row(list: ListId, entry: &Entry) -> [Value<'_>; 34] {
    let (pools, wants) = match &entry.ask.choice {
        Choice::Pools(pools) => (Some(Json(pools)), None),
        Choice::Wants(wants) => (None, Some(Json(wants))),
    };
    values![
        list,
        entry.id,
        entry.person,
        entry.status,
        pools,
        wants,
        entry.ask.party_size,
        entry.ask.credits,
        entry.ask.instead_of.as_ref().map(Json),
        entry.tier,
        entry.rank,
        entry.place.get(),
        entry.place.round().map_or(0, |round| round + 1),
        entry.boost,
        entry.referral_count,
        entry.referrer,
        entry.credited,
        entry.referral_hold,
        entry.code.to_string(),
        entry.nonce,
        entry.replaces,
        entry.entered_by.kind(),
        entry.entered_by.id(),
        entry.signup_time,
        entry.joined_at,
        entry.ended_at,
        entry.end_reason,
        entry.lapses,
        (!entry.blocks().is_empty()).then(|| Json(entry.blocks())),
        (!entry.passes().is_empty()).then(|| Json(entry.passes())),
        entry.group(),
        entry.milestone(),
        entry.annotated,
        entry.offer.as_ref().map_or(0, |offer| offer.number),
    ]
}

fn read_entry(row: &mut Row<'_>) -> Result<Entry> {
    let mut entry = Entry {
        id: row.take()?,
        person: row.take()?,
        status: row.take()?,
        ask: Arc::new(Ask {
            choice: match (row.json()?, row.json()?) {
                (Some(pools), _) => Choice::Pools(pools),
                (None, wants) => Choice::Wants(wants),
            },
            party_size: row.take()?,
            credits: row.take()?,
            instead_of: row.json()?,
        }),
        tier: row.take()?,
        rank: row.take()?,
        place: Place::new(row.take()?, row.take::<u8>()?.checked_sub(1)),
        boost: row.take()?,
        referral_count: row.take()?,
        referrer: row.take()?,
        credited: row.take()?,
        referral_hold: row.take()?,
        code: row.take()?,
        nonce: row.take()?,
        replaces: row.take()?,
        entered_by: row.actor()?,
        signup_time: row.take()?,
        joined_at: row.take()?,
        ended_at: row.take()?,
        end_reason: row.take()?,
        lapses: row.take()?,
        rare: Rare::new(row.json()?, row.json()?, row.take()?, row.take()?),
        annotated: row.take()?,
        granted: Default::default(),
        offer: None,
    };
    let _offer_count: u32 = row.take()?;
    entry.granted = row.json()?;
    let asked = entry.ask.choice.pools();
    entry.granted.sort_by_key(|pool| asked.iter().position(|other| other == pool));
    if !row.is_null()? {
        entry.offer = Some(Box::new(Offer {
            number: row.take()?,
            state: row.take()?,
            pools: row.json()?,
            channel: row.take()?,
            invited_at: row.take()?,
            deadline: row.take()?,
            responded_at: row.take()?,
            announce_at: row.take()?,
            remind_at: row.take()?,
            reach: row.take()?,
            by_hand: row.take()?,
            held_by: row.take()?,
        }));
    }
    Ok(entry)
}

/// `seated` says for which rows it is worth looking for grants.
fn select(seated: &str, clause: &str) -> String {
    format!(
        "SELECT {}, CASE WHEN {seated} THEN (
             SELECT '[' || string_agg(CAST(pool_id AS TEXT), ',') || ']' FROM grants
             WHERE grants.list_id = entries.list_id AND grants.entry_id = entries.id
         ) END, {}
         FROM entries LEFT JOIN offers ON offers.list_id = entries.list_id AND offers.entry_id = entries.id
             AND offers.number = nullif(entries.offer_count, 0)
         WHERE {clause} ORDER BY entries.id",
        ENTRIES.select(1),
        OFFERS.select(2),
    )
}

fn held_before(change: &EntryChange) -> &[PoolId] {
    change.before.as_ref().map_or(&[], |before| &before.granted)
}

/// Asked for, or granted. `?n` is the pool.
pub(crate) const IN_POOL: &str =
    "(replace(replace(entries.pools, '[', ','), ']', ',') LIKE '%,' || CAST(?n AS BIGINT) || ',%'
    OR entries.pools IS NULL AND EXISTS (SELECT 1 FROM grants WHERE grants.list_id = entries.list_id
        AND grants.entry_id = entries.id AND grants.pool_id = ?n))";

/// A subquery, so that the planner uses the person's index and does not walk the list in id order. `?n` is the person.
pub(crate) const OF_PERSON: &str = "entries.id IN (SELECT id FROM entries WHERE list_id = ?1 AND person_id = ?n)";

const HOLDS_SEATS: &str = "entries.status = 'invited' OR entries.status = 'joined'";

impl Transaction<'_> {
    pub(crate) fn put_entries(&self, list: ListId, changes: &BTreeMap<EntryId, EntryChange>) -> Result<()> {
        // Entries that ended go first, to make way in the index of live entries for those that succeed them.
        let (mut stored, new): (Vec<_>, Vec<_>) = changes.values().partition(|change| change.before.is_some());
        stored.sort_by_key(|change| change.after.status.is_live());
        self.put(&ENTRIES, Conflict::Replace, stored.iter().map(|change| entry_row(list, &change.after)))?;
        self.put(&ENTRIES, Conflict::Fail, new.iter().map(|change| entry_row(list, &change.after)))?;

        let is_resized = |change: &EntryChange| {
            change.before.as_ref().is_some_and(|before| before.ask.party_size != change.after.ask.party_size)
        };
        let reseated =
            || changes.values().filter(|change| *held_before(change) != *change.after.granted || is_resized(change));
        let vacating: Vec<_> =
            reseated().filter(|change| !held_before(change).is_empty()).map(|change| change.after.id).collect();
        if !vacating.is_empty() {
            self.sql.execute(
                "DELETE FROM grants WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2))",
                &[list.into(), Value::ids(vacating)],
            )?;
        }
        let grants = reseated().map(|change| &change.after).flat_map(|entry| {
            entry.granted.iter().map(move |pool| values![list, entry.id, *pool, entry.ask.party_size])
        });
        self.put(&GRANTS, Conflict::Fail, grants)
    }

    pub(crate) fn put_offers(&self, list: ListId, offers: &BTreeMap<(EntryId, u32), Offer>) -> Result<()> {
        let rows = offers.iter().map(|((entry, number), offer)| {
            let Offer { state, channel, invited_at, deadline, responded_at, announce_at, remind_at, .. } = *offer;
            values![
                list,
                *entry,
                *number,
                state,
                Json(&offer.pools),
                channel,
                invited_at,
                deadline,
                responded_at,
                announce_at,
                remind_at,
                offer.reach.as_str(),
                offer.by_hand,
                offer.held_by,
            ]
        });
        self.put(&OFFERS, Conflict::Replace, rows)
    }

    pub(crate) fn each_live_entry(&self, list: ListId, mut each: impl FnMut(Entry) -> Result<()>) -> Result<()> {
        let statement = select(HOLDS_SEATS, "entries.list_id = ?1 AND entries.ended_at IS NULL");
        self.each(&statement, &values![list], |row| each(read_entry(row)?))
    }

    /// Every entry with whatever grants name it, even ones that it should not have.
    pub(crate) fn entries_for_audit(&self, list: ListId) -> Result<Vec<Entry>> {
        self.all(&select("TRUE", "entries.list_id = ?1"), &values![list], read_entry)
    }

    /// Those of these entries that exist, live or ended, in the order of their ids.
    pub fn entries(&self, list: ListId, ids: &[EntryId]) -> Result<Vec<Entry>> {
        let (clause, parameters) = Only::These(ids).clause("entries", list);
        self.all(&select(HOLDS_SEATS, &clause), &parameters, read_entry)
    }

    /// A page of entries, in the order of their ids.
    pub fn find_entries(&self, list: ListId, filter: EntryFilter, limit: usize) -> Result<Vec<Entry>> {
        let mut clause = Clause {
            text: "entries.list_id = ?1 AND entries.id > ?2".into(),
            parameters: values![list, filter.after.map_or(0, EntryId::get), limit].into(),
        };
        if let Some(status) = filter.status {
            clause.and("entries.status = ?n", status);
        }
        if let Some(person) = filter.person {
            clause.and(OF_PERSON, person);
        }
        if let Some(pool) = filter.pool {
            clause.and(IN_POOL, pool);
        }
        self.all(&format!("{} LIMIT ?3", select(HOLDS_SEATS, &clause.text)), &clause.parameters, read_entry)
    }
}
