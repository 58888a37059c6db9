//! Doing again the erasures and revocations that a database has lost by going back in time.

mod lists;
mod salts;
mod site;

use std::collections::{BTreeSet, HashSet};

use seatline_core::{Actor, Email, EntryId};
use seatline_store::journal::{Fact, Line};

pub(crate) use self::salts::{salt_for, seal};
use crate::{Engine, Result};

/// What the journal changed, and what it leaves for someone to see to.
#[derive(Debug, Default)]
pub struct Reapplied {
    /// Of entries and students.
    pub erasures: usize,
    pub deleted_lists: usize,
    pub revoked_keys: usize,
    /// Removals and demotions.
    pub staff_changes: usize,
    /// Of staff and students.
    pub ended_sign_ins: usize,
    /// Of mail and texts.
    pub subscriptions: usize,
    pub webhook_changes: usize,
    /// Staff who had changed their password, and now have none.
    pub without_password: Vec<Email>,
    /// The slug and id of each webhook that was turned off because it had been pointed elsewhere.
    pub paused_webhooks: Vec<(String, i64)>,
    /// Entries whose address or number is again one that had been corrected.
    pub uncorrected: BTreeSet<(String, EntryId)>,
}

impl Reapplied {
    /// Such as "erasures: 2, revoked API keys: 1". `None` if nothing was changed.
    pub fn summary(&self) -> Option<String> {
        let counts = [
            ("erasures", self.erasures),
            ("deleted lists", self.deleted_lists),
            ("revoked API keys", self.revoked_keys),
            ("staff removed or demoted", self.staff_changes),
            ("passwords ended", self.without_password.len()),
            ("sign-ins ended", self.ended_sign_ins),
            ("choices about mail and texts", self.subscriptions),
            ("changes to webhooks", self.webhook_changes + self.paused_webhooks.len()),
        ];
        let said = counts.iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!("{what}: {count}"));
        Some(said.collect::<Vec<_>>().join(", ")).filter(|summary| !summary.is_empty())
    }
}

/// What a line decides, if a later line can decide it otherwise.
fn subject(fact: &Fact) -> Option<String> {
    match fact {
        Fact::RoleSet { staff, list, .. } => Some(format!("role {staff:?} {list:?}")),
        Fact::Subscribed { entry, .. } => Some(format!("mail {:?}", entry.mark)),
        Fact::TextsAllowed { number, .. } => Some(format!("texts {number:?}")),
        Fact::WebhookRotated { webhook, .. } => Some(format!("secret {webhook:?}")),
        _ => None,
    }
}

/// The facts of the `lost` lines that no later line overrules, oldest first.
fn standing(known: &[Line], lost: &[Line]) -> Vec<Fact> {
    let mut all: Vec<_> = known.iter().map(|line| (line, false)).chain(lost.iter().map(|line| (line, true))).collect();
    all.sort_by_key(|(line, _)| line.at);
    let mut decided = HashSet::new();
    let latest = all.iter().rev().filter(|(line, _)| subject(&line.fact).is_none_or(|subject| decided.insert(subject)));
    let mut facts: Vec<_> = latest.filter(|(_, is_lost)| *is_lost).map(|(line, _)| line.fact.clone()).collect();
    facts.reverse();
    facts
}

impl Engine {
    /// Applies the lines that the database lacks. They join its own journal last, so work that is cut short is redone.
    pub async fn apply_journal(&self, mut lines: Vec<Line>) -> Result<Reapplied> {
        let known: Vec<_> =
            self.read(|tx| tx.journal().journal_from(0)).await?.into_iter().map(|(_, line)| line).collect();
        let (texts, now) = (known.iter().map(Line::text).collect::<HashSet<_>>(), self.now());
        let barred = self.read(|tx| tx.journal().barred_keys()).await?;
        lines.retain(|line| match line.fact {
            Fact::BarredFromImports { .. } => barred.lacks(line),
            _ => !line.has_expired(now) && !texts.contains(&line.text()),
        });
        if lines.is_empty() {
            return Ok(Reapplied::default());
        }
        let facts = standing(&known, &lines);

        let own_facts = facts.clone();
        let mut done = self.write(move |tx| site::apply(tx, &own_facts, now)).await?;
        self.keys().reread_keys().await?;
        self.clone().clear_deleted_lists().await?;
        self.apply_to_lists(&facts, &mut done).await?;

        if let Some(summary) = done.summary() {
            let what = format!("Applied the journal to a database that had gone back in time ({summary})");
            self.record_action(Actor::CommandLine, None, what).await?;
        }
        lines.retain(|line| !matches!(line.fact, Fact::BarredFromImports { .. }));
        for lines in lines.chunks(2_000).map(<[_]>::to_vec) {
            self.write(move |tx| tx.journal().add_journal_lines(&lines)).await?;
        }
        Ok(done)
    }
}
