//! What the journal keeps of a list's batch.

use seatline_core::{Actor, Changes, Entry, Event, EventKind, List, Time};

use super::{Fact, Mark, Row};
use crate::Result;
use crate::parts::JournalTables;

impl JournalTables<'_> {
    /// For a batch that took the list from `before` to `after`.
    pub fn journal_batch(&self, before: &List, after: &List, changes: &Changes, now: Time) -> Result<()> {
        let of_events = changes.events.iter().filter_map(|event| of_event(before, changes, event));
        self.journal_at(now, of_events.chain(of_sign_ins(before, after, changes)))
    }
}

/// What the system erases by itself is left out, since retention runs again on a restored site.
fn of_event(before: &List, changes: &Changes, event: &Event) -> Option<Fact> {
    let head = before.head();
    let row = |entry: &Entry| Row { list: head.id, id: entry.id, mark: Mark::of_entry(head, entry) };
    // An entry that the batch itself made is in no backup.
    let stored = || changes.entries.get(&event.entry?)?.before.as_deref();
    match event.kind {
        EventKind::Erased if event.actor == Actor::System => None,
        EventKind::Erased if event.entry.is_some() => Some(Fact::EntryErased { entry: row(stored()?) }),
        EventKind::Erased => {
            let id = event.facts.person?;
            let mark = Mark::of_student(head, id, before.person(id)?.student.as_ref()?);
            Some(Fact::StudentErased { student: Row { list: head.id, id, mark } })
        }
        EventKind::Edited => {
            let entry = stored()?;
            let after = &changes.entries.get(&entry.id)?.after;
            (after.nonce != entry.nonce && !after.is_erased()).then(|| Fact::ContactCorrected { entry: row(entry) })
        }
        EventKind::Unsubscribed => Some(Fact::Subscribed { entry: row(stored()?), is_subscribed: false }),
        EventKind::Resubscribed => Some(Fact::Subscribed { entry: row(stored()?), is_subscribed: true }),
        _ => None,
    }
}

fn of_sign_ins(before: &List, after: &List, changes: &Changes) -> Vec<Fact> {
    let mut facts = Vec::new();
    for &id in &changes.people {
        let [old, new] = [before, after].map(|list| list.signer(id));
        let Some((old, new)) = old.zip(new) else { continue };
        let student = || Row { list: before.head().id, id, mark: Mark::of_student(before.head(), id, old) };
        if new.account.revocations != old.account.revocations {
            facts.push(Fact::SignInsRevoked { student: student(), revocations: new.account.revocations });
        }
        let spent = new.account.spent.iter().filter(|token| !old.account.has_spent(**token));
        facts.extend(spent.map(|token| Fact::SignInSpent { student: student(), token: *token }));
    }
    facts
}
