//! What a webhook says. It is written afresh for each attempt, so it never holds what has since been erased, and it
//! names each field that leaves the site, so no credential can slip in.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use seatline_core::{Contact, Entry, EntryId, Event, List, ListId, PersonId, PoolId, PublicId, Role};
use seatline_engine::{Described, Engine, Result};
use seatline_store::{Annotations, Transaction, Webhook, WebhookDelivery};
use serde_json::{Value, json};

use super::event_type;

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
                "entry": delivery.entry.and_then(|id| rows.describe(&list, id)).map(|one| entry(&list, one, role)),
            },
        })
        .to_string()
    };
    Ok(deliveries.iter().map(|delivery| catch_unwind(AssertUnwindSafe(|| body(delivery))).ok()).collect())
}

fn codes<'a>(list: &'a List, pools: &[PoolId]) -> Vec<&'a str> {
    pools.iter().map(|pool| list.pool(*pool).spec.code.as_str()).collect()
}

fn event(list: &List, event: &Event) -> Value {
    json!({
        "id": PublicId::of_event(list.head().id, event),
        "sequence": event.sequence,
        "actor": event.actor.kind(),
        "reason_code": event.reason,
        "status": event.status,
        "position_before": list.shown(event.position_before),
        "position_after": list.shown(event.position_after),
        "granted": codes(list, &event.facts.granted),
        "response_deadline": event.facts.deadline,
    })
}

fn entry(list: &List, described: Described, role: Role) -> Value {
    let Described { entry, contact, annotations, referrer_code, .. } = described;
    let (details, offer) = (annotations.details, entry.offer.as_deref());
    let named = json!(list.named_fields(&entry, &details, role));
    let mut metadata = details.metadata.unwrap_or_default();
    list.settings().redact(&mut metadata, role);
    let drawn = list.tie_breaker(&entry);
    let student = list.student_of(entry.person);
    let mut body = json!({
        "id": list.entry_id(entry.id),
        "status": entry.status,
        "person": student.map_or_else(|| list.person_id(entry.person).to_string(), |student| student.id.to_string()),
        "email": contact.email,
        "phone": contact.phone,
        "name": contact.name,
        "applicant": contact.applicant,
        "language": student.and_then(|student| student.language()).filter(|_| !entry.is_erased()).or(contact.language.as_ref()),
        "pools": codes(list, entry.ask.choice.pools()),
        "granted": codes(list, &entry.granted),
        "wants": entry.wants_shown_to(role),
        "rank": entry.rank,
        "party_size": entry.ask.party_size,
        "group_reservation_id": entry.group(),
        "number": entry.id,
        "position": list.position(&entry),
        "tier": entry.tier,
        "weight": details.weight.unwrap_or(1),
        "shares_draw": details.shares_draw.unwrap_or(false),
        "draw_batch_id": drawn.map(|(draw, _)| draw),
        "tie_breaker": drawn.map(|(_, number)| number),
        "priority_score": list.order(&entry).score,
        "priority_boost": entry.boost,
        "referral_code": entry.code,
        "referred_by": referrer_code,
        "referral_count": entry.referral_count,
        "source": details.source,
        "utm": details.utm.unwrap_or_default(),
        "consent_given": details.consent.is_some(),
        "unsubscribed": list.person(entry.person).is_some_and(|person| person.unsubscribed),
        "metadata": metadata,
        "signup_time": entry.signup_time,
        "invited_at": offer.map(|offer| offer.invited_at),
        "response_deadline": offer.map(|offer| offer.deadline),
        "reach": offer.map(|offer| offer.reach),
        "responded_at": offer.and_then(|offer| offer.responded_at),
        "joined_at": entry.joined_at,
        "ended_at": entry.ended_at,
    });
    if let (Value::Object(body), Value::Object(named)) = (&mut body, named) {
        body.extend(named);
    }
    body
}
