//! `entry_details`, and the other things about an entry that only showing it needs.

use std::collections::{HashMap, HashSet};

use seatline_core::{Actor, Consent, Details, DetailsChange, EntryId, Event, EventKind, ListId, Time};

use crate::sql::{Conflict, Table, values};
use crate::value::{Json, Value};
use crate::{Result, Transaction};

const DETAILS: Table = Table {
    name: "entry_details",
    key_columns: 2,
    columns: &[
        "list_id",
        "entry_id",
        "source",
        "utm",
        "consent_at",
        "consent_text",
        "ip_hash",
        "metadata",
        "weight",
        "shares_draw",
        "accessibility_needs",
        "application_id",
        "priority_reason",
        "priority_verified",
        "capacity_snapshot",
        "labels",
    ],
};

/// An entry's details, and the notes on the events that explain how it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotations {
    pub details: Details,
    pub entry_reason: Option<String>,
    pub end_reason: Option<String>,
    pub boosted_by: Option<Actor>,
    pub boost_reason: Option<String>,
    /// The last few things that were said between the guest and staff, oldest first.
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub kind: EventKind,
    pub at: Time,
    pub text: Option<String>,
}

impl Annotations {
    /// Takes in the entry's next event.
    pub fn note(&mut self, event: &Event) {
        match event.kind {
            EventKind::Created => self.entry_reason.clone_from(&event.note),
            EventKind::Boosted => (self.boosted_by, self.boost_reason) = (Some(event.actor), event.note.clone()),
            EventKind::Replied | EventKind::Written | EventKind::Forewarned => {
                const KEPT: usize = 3;
                self.remarks.push(Remark { kind: event.kind, at: event.at, text: event.note.clone() });
                self.remarks.drain(..self.remarks.len().saturating_sub(KEPT));
            }
            EventKind::Cancelled
            | EventKind::Declined
            | EventKind::Disqualified
            | EventKind::Expired
            | EventKind::Finished => {
                self.end_reason.clone_from(&event.note);
            }
            _ => {}
        }
    }
}

fn details_row(list: ListId, entry: EntryId, details: &Details) -> [Value<'_>; 16] {
    let consent = details.consent.as_ref();
    values![
        list,
        entry,
        details.source.as_deref(),
        details.utm.as_ref().map(Json),
        consent.map(|consent| consent.at),
        consent.and_then(|consent| consent.text.as_deref()),
        details.ip_hash.as_deref(),
        details.metadata.as_ref().map(Json),
        details.weight,
        details.shares_draw,
        details.accessibility_needs.as_deref(),
        details.application_id.as_deref(),
        details.priority_reason.as_deref(),
        details.priority_verified,
        details.capacity_snapshot.as_ref().map(Json),
        details.labels.as_ref().map(Json),
    ]
}

impl Transaction<'_> {
    pub(crate) fn put_details(&self, list: ListId, changes: &[(EntryId, DetailsChange)]) -> Result<()> {
        let (mut rows, mut fills) = (Vec::new(), Vec::new());
        for (entry, change) in changes {
            match change {
                DetailsChange::Merge(details) => rows.push(details_row(list, *entry, details)),
                DetailsChange::Fill(details) => fills.push((*entry, &**details)),
                DetailsChange::ClearSource | DetailsChange::ClearConsent => {
                    self.put(&DETAILS, Conflict::Merge, rows.drain(..))?;
                    let is_source = *change == DetailsChange::ClearSource;
                    let cleared = if is_source { "source = NULL" } else { "consent_at = NULL, consent_text = NULL" };
                    let statement = format!("UPDATE entry_details SET {cleared} WHERE list_id = ?1 AND entry_id = ?2");
                    self.sql.execute(&statement, &values![list, *entry])?;
                }
                DetailsChange::CopyOf(original) => {
                    self.put(&DETAILS, Conflict::Merge, rows.drain(..))?;
                    let statement = format!(
                        "INSERT INTO entry_details ({}) SELECT list_id, ?2, {} FROM entry_details WHERE list_id = ?1 AND entry_id = ?3",
                        DETAILS.columns.join(", "),
                        DETAILS.select(2),
                    );
                    self.sql.execute(&statement, &values![list, *entry, *original])?;
                }
            }
        }
        self.put(&DETAILS, Conflict::Merge, rows)?;
        self.fill_details(list, &fills)
    }

    fn fill_details(&self, list: ListId, fills: &[(EntryId, &Details)]) -> Result<()> {
        if fills.is_empty() {
            return Ok(());
        }
        let entries: Vec<_> = fills.iter().map(|(entry, _)| *entry).collect();
        let (stored, none) = (self.details(list, &entries)?, Details::default());
        let new = |(entry, details): &(EntryId, &Details)| {
            Some((*entry, details.new_to(stored.get(entry).unwrap_or(&none))?))
        };
        let added: HashMap<_, _> = fills.iter().filter_map(new).collect();
        self.put(&DETAILS, Conflict::Merge, added.iter().map(|(entry, details)| details_row(list, *entry, details)))
    }

    /// Those of these entries that were made with consent.
    pub fn consenting(&self, list: ListId, entries: &[EntryId]) -> Result<HashSet<EntryId>> {
        if entries.is_empty() {
            return Ok(HashSet::new());
        }
        let statement = "SELECT entry_id FROM entry_details
                         WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2)) AND consent_at IS NOT NULL";
        self.all(statement, &[list.into(), Value::ids(entries.iter().copied())], |row| row.take::<EntryId>())
    }

    pub fn details(&self, list: ListId, entries: &[EntryId]) -> Result<HashMap<EntryId, Details>> {
        let parameters = [list.into(), Value::ids(entries.iter().copied())];
        let statement = format!(
            "SELECT {} FROM entry_details WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2))",
            DETAILS.select(1)
        );
        self.all(&statement, &parameters, |row| {
            let entry = row.take()?;
            let details = Details {
                source: row.take()?,
                utm: row.json()?,
                consent: match (row.take()?, row.take()?) {
                    (Some(at), text) => Some(Consent { at, text }),
                    (None, _) => None,
                },
                ip_hash: row.take()?,
                metadata: row.json()?,
                weight: row.take()?,
                shares_draw: row.take()?,
                accessibility_needs: row.take()?,
                application_id: row.take()?,
                priority_reason: row.take()?,
                priority_verified: row.take()?,
                capacity_snapshot: row.json()?,
                labels: row.json()?,
            };
            Ok((entry, details))
        })
    }

    pub fn annotations(&self, list: ListId, entries: &[EntryId]) -> Result<HashMap<EntryId, Annotations>> {
        let bare = |(entry, details)| (entry, Annotations { details, ..Annotations::default() });
        let mut all: HashMap<_, _> = self.details(list, entries)?.into_iter().map(bare).collect();
        self.each_event_of(list, entries, |event| {
            if let Some(entry) = event.entry {
                all.entry(entry).or_default().note(&event);
            }
        })?;
        Ok(all)
    }
}
