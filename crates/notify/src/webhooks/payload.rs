//! What a webhook says. It is written afresh for each attempt, so it never holds what has since been erased, and it
//! names each field that leaves the site, so no credential can slip in.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use seatline_core::{Contact, Entry, EntryId, Event, List, ListId, PersonId, PublicId, Role};
use seatline_engine::{Codes, Described, Engine, EntryView, Result};
use seatline_store::{Annotations, Transaction, Webhook, WebhookDelivery};
use serde_json::{Value, json};

use super::event_type;

#[rustfmt::skip]
const ENTRY_FIELDS: &[&str] = &[
    "id", "status", "person", "email", "phone", "name", "applicant", "language", "pools", "granted", "wants", "rank",
    "party_size", "group_reservation_id", "number", "position", "tier", "weight", "shares_draw", "draw_batch_id",
    "tie_breaker", "priority_score", "priority_boost", "referral_code", "referred_by", "referral_count", "source",
    "utm", "consent_given", "unsubscribed", "bounced", "metadata", "signup_time", "invited_at", "response_deadline", "reach",
    "responded_at", "joined_at", "ended_at", "ticket_class", "seat_category", "seating_area", "appointment_type",
    "term", "program_id", "grade", "accessibility_needs", "application_id", "priority_reason", "priority_verified",
    "capacity_snapshot",
];

/// All that payloads need from the database. It is read in the list's own snapshot, so the list has every pool and
/// person that it names.
struct Rows {
    events: Vec<Event>,
    /// The events' entries, and those who referred them.
    entries: HashMap<EntryId, Arc<Entry>>,
    contacts: HashMap<PersonId, Contact>,
    annotations: HashMap<EntryId, Annotations>,
}

impl Rows {
    fn read(tx: &Transaction<'_>, list: ListId, events: &[u64]) -> seatline_store::Result<Self> {
        let events = tx.events_by_id(list, events)?;
        let ids: Vec<_> = events.iter().filter_map(|event| event.entry).collect();
        let entries = tx.entries(list, &ids)?;
        let people: Vec<_> = entries.iter().map(|entry| entry.person).collect();
        let referrers = tx.entries(list, &entries.iter().filter_map(|entry| entry.referrer).collect::<Vec<_>>())?;
        Ok(Self {
            events,
            entries: entries.into_iter().chain(referrers).map(|entry| (entry.id, Arc::new(entry))).collect(),
            contacts: tx.contacts(list, &people)?,
            annotations: tx.annotations(list, &ids)?,
        })
    }

    fn describe(&self, list: &List, id: EntryId) -> Option<Described> {
        let entry = list.entry(id).or(self.entries.get(&id))?.clone();
        let contact =
            list.student_of(entry.person).map(|student| &student.contact).or(self.contacts.get(&entry.person));
        Some(Described {
            contact: contact.filter(|_| !entry.is_erased()).cloned().unwrap_or_default(),
            annotations: self.annotations.get(&id).cloned().unwrap_or_default(),
            referrer_code: entry
                .referrer
                .and_then(|referrer| self.entries.get(&referrer))
                .map(|referrer| referrer.code),
            entry,
        })
    }
}

/// A body for each delivery, in the same order. One that panics has none.
pub(super) async fn bodies(
    engine: &Engine,
    webhook: &Webhook,
    deliveries: &[WebhookDelivery],
) -> Result<Vec<Option<String>>> {
    if deliveries.is_empty() {
        return Ok(Vec::new());
    }
    let (id, ids) = (webhook.list, deliveries.iter().filter_map(|delivery| delivery.event).collect::<Vec<_>>());
    let (list, rows) = engine.read_with(&engine.list_by_id(id).await?, move |tx| Rows::read(tx, id, &ids)).await?;
    let role = if webhook.subscription.include_sensitive { Role::Owner } else { Role::Viewer };
    let body = |delivery: &WebhookDelivery| {
        let found = rows.events.iter().find(|event| Some(event.id) == delivery.event);
        json!({
            "type": event_type(delivery.kind),
            "timestamp": found.map_or(delivery.created_at, |event| event.at),
            "data": {
                "list": list.head().slug,
                "event": found.map(|found| event(&list, found)),
                "entry": delivery.entry.and_then(|id| rows.describe(&list, id)).map(|one| entry(&list, &one, role)),
            },
        })
        .to_string()
    };
    Ok(deliveries.iter().map(|delivery| catch_unwind(AssertUnwindSafe(|| body(delivery))).ok()).collect())
}

fn event(list: &List, event: &Event) -> Value {
    let mut body = json!({
        "id": PublicId::of_event(list.head().id, event),
        "sequence": event.sequence,
        "actor": event.actor.kind(),
        "reason_code": event.reason,
        "status": event.status,
        "position_before": list.shown(event.position_before),
        "position_after": list.shown(event.position_after),
        "granted": Codes::of(list, &event.facts.granted),
        "response_deadline": event.facts.deadline,
    });
    if let Some(referrals) = event.facts.milestone {
        let milestone = list.settings().milestones.iter().find(|milestone| milestone.referrals == referrals);
        body["milestone"] = json!({"referrals": referrals, "reward": milestone.map(|milestone| &milestone.reward)});
    }
    body
}

fn entry(list: &List, described: &Described, role: Role) -> Value {
    let mut body = json!(EntryView::new(list, &described.entry, Some(described), role));
    if let Value::Object(fields) = &mut body {
        fields.retain(|name, _| ENTRY_FIELDS.contains(&name.as_str()));
    }
    body
}
